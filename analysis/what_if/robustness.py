"""Whether a verdict survives other guesses about the rivals' hidden stacks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from analysis.advice.advising import Advice
from analysis.advice.assessment import Confidence
from analysis.advice.cache import follow
from analysis.advice.question import Method, Question
from analysis.advice.words.wording import chip_ranges, joined, percent, seat_names
from analysis.evaluation.exact import count_nodes
from analysis.players.hidden_chips import likely_stacks
from analysis.players.pools import take_rates
from engine import Position
from engine.names import doing
from engine.scoring import runs
from engine.table import Table

_PLAUSIBLE = 0.01
_BUDGET = 102  # stacks to try, times the players: all of them at a table of three, the likeliest at a large one
_FEWEST_STACKS = 4
_SOLVING_BUDGET = 12_000_000  # where each split is an endgame: nodes, times the chips that can go round at each
_PROBE_DEALS = 3000  # a stack that has not turned the verdict by then makes little difference


@dataclass(frozen=True)
class Reversal:
    """The stacks of one rival at which the other action is clearly better."""

    seat: int
    stacks: tuple[int, ...]
    chance: float
    highest_tried: int


def probe(question: Question) -> Advice:
    """A run cut short, for telling clear verdicts from the rest."""
    return next(advice for advice in follow(question) if advice.finished or advice.rollouts >= _PROBE_DEALS)


def _with_stack(position: Position, seat: int, chips: int) -> Position:
    return Table.of(position).with_seat(seat, position.seats[seat].with_chips(chips)).position()


def stack_reversals(advice: Advice) -> Iterator[list[Reversal]]:
    """Try each plausible stack of each unknown rival. Yields the reversals found so far after every try."""
    position = advice.position
    reversals = list[Reversal]()
    model = advice.question.model
    rates = take_rates(advice.question.styles, model)
    likely = {} if advice.confidence is Confidence.FORCED else likely_stacks(position, model.stacks, rates)
    # Of two unknown stacks, one fixes the other.
    seats = list(likely.items())[: 1 if len(likely) == 2 else None]
    question = replace(advice.question.first_look, method=Method.AUTO)
    for seat, chances in seats:
        plausible = [n for n, chance in enumerate(chances) if chance >= _PLAUSIBLE / (10 if len(likely) == 2 else 1)]
        affordable = max(_BUDGET // position.players // len(seats), _FEWEST_STACKS)
        likeliest = replace(question, position=_with_stack(position, seat, int(chances.argmax())))
        if likeliest.is_exact:
            steps = count_nodes(likeliest.position) * max(position.start * position.players, 1)
            affordable = min(affordable, max(_SOLVING_BUDGET // steps, 2))
        tried = sorted({min(plausible), *sorted(plausible, key=lambda n: -chances[n])[:affordable]})
        leaning = []
        clear = set()
        for stack in tried:
            found = probe(replace(question, position=_with_stack(position, seat, stack)))
            if found.best is not advice.best:
                leaning.append(stack)
                clear |= {stack} if found.is_sure_of(found.decided_by) else set()
            yield reversals
        # A stack that only leans the other way counts between two that are clear, or noise would leave holes.
        spans = ([stack for stack in run if stack in clear] for run in runs(leaning))
        reversing = [stack for span in spans if span for stack in range(span[0], span[-1] + 1)]
        if chances[reversing].sum() >= _PLAUSIBLE:
            reversals = [*reversals, Reversal(seat, tuple(reversing), float(chances[reversing].sum()), tried[-1])]
    yield reversals


def unless(advice: Advice, reversals: Sequence[Reversal], names: Sequence[str] | None = None) -> str | None:
    """A sentence on the stacks that would turn the verdict, such as “Pass, unless the next player has no chips”."""
    if not advice.position.hidden_seats or advice.confidence is Confidence.FORCED:
        return None
    if not reversals:
        return "No likely stack of a rival’s turns this."
    names = names or seat_names(advice.position.players)
    cases = [
        f"{doing(names[reversal.seat], 'have', opening=False)} "
        f"{chip_ranges(reversal.stacks, highest=reversal.highest_tried)} (chance: {percent(reversal.chance)})"
        for reversal in reversals
    ]
    return f"{advice.best.capitalize()}, unless {joined(cases, 'or')}."
