"""The facts of a decision in plain sentences: what the card costs, and where a pass leads."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from analysis.advice.assessment import Assessment
from analysis.advice.words.reason import reason
from analysis.advice.words.wording import counted, numeral, percent, rivals_names, sentence, whole_percents
from analysis.evaluation.plans import FEWEST_DEALS, Branch, pot_after
from analysis.evaluation.tally import Objective
from engine import Action, Position
from engine.lines import Line

_RARE_WAY = 0.02


@dataclass(frozen=True)
class AfterPass:
    """What becomes of the offered card if the mover passes."""

    returns: float  # the chance that it comes round to the mover again
    returns_with: int
    snapped: tuple[float, ...]  # by seat: the chance of taking it before it comes round


def after_pass(advice: Assessment) -> AfterPass:
    position = advice.position
    round_trip = pot_after(position, 1)
    chances = {branch.chips: branch.chance for branch in advice.branches}
    snapped = tuple(chances.pop(position.pot + seat, 0.0) for seat in range(position.players))
    return AfterPass(sum(chances.values()) if any(snapped) else 1.0, round_trip, snapped)


class Way(NamedTuple):
    """One way in which the first lap after a pass can end, and the moves that lead there, if it is just one."""

    text: str
    chance: float
    line: Line


def first_lap(advice: Assessment, names: Sequence[str] | None = None) -> list[Way]:
    """The ways in which the first lap after a pass can end. The likeliest come first, and the rare ones last."""
    position = advice.position
    names = rivals_names(names, position.players)
    fate = after_pass(advice)
    chances = dict(enumerate([*fate.snapped[1:], fate.returns], 1)) if advice.branches else {}
    least = max(_RARE_WAY, FEWEST_DEALS / advice.rollouts if advice.rollouts else 0)
    common = sorted((passes for passes in chances if chances[passes] >= least), key=lambda passes: -chances[passes])
    if not common:
        return []
    rest = max(1 - sum(chances[passes] for passes in common), 0)
    *percents, others = whole_percents([*(chances[passes] for passes in common), rest])
    ways = []
    for passes, share in zip(common, percents, strict=True):
        chips = counted(position.pot + passes, "chip")
        line = (Action.PASS,) * passes
        often = f"{share}% of the time" if share < 100 else "Every time" if rest < 1e-9 else "Nearly every time"
        if passes == position.players:  # its figure is that of a new decision
            ways.append(Way(f"{often}, it comes back with {chips} on it, and you decide again.", chances[passes], line))
        else:
            (branch,) = (each for each in advice.branches if each.chips == position.pot + passes)
            text = f"{often}, {names[passes]} takes it and its {chips}. Then {_worth(advice, branch)}"
            ways.append(Way(sentence(text), branch.chance, (*line, Action.TAKE)))
    return ways + [Way(f"{others}% of the time, something else happens.", rest, ())] * bool(others)


def _worth(advice: Assessment, branch: Branch) -> str:
    is_by_score = advice.decided_by is Objective.SCORE
    return f"you score {numeral(branch.score)}" if is_by_score else f"you win {percent(branch.win)} of games"


def appearance_chance(position: Position) -> float:
    """The chance that a given unseen card will be revealed."""
    return position.cards_left / max(len(position.unseen), 1)


def reasons(advice: Assessment, names: Sequence[str] | None = None) -> list[str]:
    """The reason, and then the facts: what the card costs, and what a pass leads to."""
    position = advice.position
    found = [reason(advice, names), cost_sentence(position)]
    return found + ([pass_sentence(advice, rivals_names(names, position.players))] if advice.branches else [])


def cost_sentence(position: Position) -> str:
    card = position.card
    cost = position.cost()
    pot = position.pot
    hand = position.mover.cards
    if cost < -1:
        effect = f"joins your {card - 1} and {card + 1}, saving {-cost} points"
    elif cost <= 0:
        effect = f"sits next to your {card + 1 if cost else card - 1}, so it "
        effect += "saves 1 point" if cost else "costs nothing"
    else:
        effect = f"{'touches none of your cards, so it ' if hand else ''}costs {cost} points"
    if not pot:
        return f"The {card} {effect}, and carries no chips yet."
    net = cost - pot
    total = f"{counted(abs(net), 'point')} {'worse' if net > 0 else 'better'} off" if net else "level"
    return f"The {card} {effect}; with its {counted(pot, 'chip')} you are {total} for now."


def pass_sentence(advice: Assessment, names: Sequence[str]) -> str:
    position = advice.position
    fate = after_pass(advice)
    rival = max(range(1, position.players), key=lambda seat: fate.snapped[seat])
    motive = ", who has no chips," if position.seats[rival].chips == 0 else ""
    if position.cost(rival) <= 0:
        motive = ", whose run it extends," if position.cost(rival) >= -1 else ", whose runs it joins,"
    comes_back = f"it comes back with {counted(fate.returns_with, 'chip')}"
    if fate.returns > 0.995:
        return f"If you pass, {comes_back} {'every' if fate.returns == 1 else 'nearly every'} time."
    takes = f"{names[rival]}{motive} takes it {percent(fate.snapped[rival])} of the time"
    if fate.returns < 0.005:
        return f"If you pass, do not expect it back: {takes}."
    return f"If you pass, {comes_back} {percent(fate.returns)} of the time; {takes}."
