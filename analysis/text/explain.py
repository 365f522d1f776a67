"""Why: a few plain sentences, each built from the position or from the counted outcomes."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from analysis.advice import Advice
from analysis.evaluation.plans import FEWEST_DEALS, RARE_BRANCH, Branch, joined_branch, pot_after
from analysis.evaluation.tally import Objective
from analysis.text.wording import counted, numeral, percent, seat_names, sentence
from engine import Action, Position
from engine.lines import Line
from engine.names import is_you

_NOTABLE_RISK = 0.05


@dataclass(frozen=True)
class AfterPass:
    """What becomes of the offered card if the mover passes."""

    returns: float  # the chance that it comes round to the mover again
    returns_with: int
    snapped: tuple[float, ...]  # by seat: the chance of taking it before it comes round


def after_pass(advice: Advice) -> AfterPass:
    position = advice.position
    round_trip = pot_after(position, 1)
    chances = {branch.chips: branch.chance for branch in advice.branches}
    snapped = tuple(chances.pop(position.pot + seat, 0.0) for seat in range(position.players))
    return AfterPass(sum(chances.values()) if any(snapped) else 1.0, round_trip, snapped)


class Way(NamedTuple):
    """One way in which the first lap after a pass can end, and the moves that lead there."""

    text: str
    chance: float
    line: Line


def first_lap(advice: Advice, names: Sequence[str] | None = None) -> list[Way]:
    """Such as “Bo takes it at 5 chips (35%): you win 31%.” The branches of later laps are joined."""
    position = advice.position
    names = _rivals_names(advice, names)
    ways = []
    for passes in range(1, position.players + 1):
        pot = position.pot + passes
        returns = passes == position.players
        branches = [each for each in advice.branches if each.chips == pot or (returns and (each.chips or 0) > pot)]
        branch = joined_branch(branches) if branches else None
        if branch is None or branch.chance < RARE_BRANCH:
            continue
        chips = counted(pot, "chip")
        event = f"It comes back with {chips}" if returns else f"{names[passes]} takes it at {chips}"
        text = f"{event} ({percent(branch.chance)}): {_worth(advice, branch)}."
        ways.append(Way(text, branch.chance, (Action.PASS,) * passes + (() if returns else (Action.TAKE,))))
    return ways


def _worth(advice: Advice, branch: Branch) -> str:
    is_rough = 0 < advice.rollouts * branch.chance < FEWEST_DEALS
    if advice.decided_by is Objective.SCORE:
        return f"you score {'about ' * is_rough}{numeral(branch.score)}"
    if not is_rough:
        return f"you win {percent(branch.win)}"
    tenths = round(10 * branch.win)
    return {0: "you seldom win", 10: "you nearly always win"}.get(tenths, f"you win about {10 * tenths}%")


def appearance_chance(position: Position) -> float:
    """The chance that a given unseen card will be revealed."""
    return position.cards_left / max(len(position.unseen), 1)


class Fact(NamedTuple):
    weight: float  # roughly the points of score that are at stake, for ranking
    text: str


def _rivals_names(advice: Advice, names: Sequence[str] | None) -> list[str]:
    """The mover is “you” in these sentences, so no other player can be."""
    plain = seat_names(advice.position.players)
    return [spare if is_you(name) else name for name, spare in zip(names or plain, plain, strict=False)]


def drivers(advice: Advice, names: Sequence[str] | None = None) -> list[str]:
    """The one or two facts with most at stake. `names` are in position order; the mover is always “you”."""
    position = advice.position
    cost = position.cost()
    price = Fact(position.card - cost if cost <= 0 else abs(cost - position.pot) / 3, cost_sentence(position))
    return [fact.text for fact in sorted([price, *_other_facts(advice, names)], reverse=True)[:2]]


def reasons(advice: Advice, names: Sequence[str] | None = None) -> list[str]:
    """Two or three sentences: what the card costs, what a pass leads to, and what else weighs most."""
    position = advice.position
    found = [cost_sentence(position)]
    if Action.PASS in position.actions:
        found.append(pass_sentence(advice, _rivals_names(advice, names)))
    found += [fact.text for fact in sorted(filter(None, [_risk(advice), _gap(advice)]), reverse=True)[:1]]
    return found if len(found) > 1 else [*found, sentence(f"{counted(position.cards_left, 'card')} will follow it")]


def _other_facts(advice: Advice, names: Sequence[str] | None) -> list[Fact]:
    return list(filter(None, [_risk(advice), _gap(advice), _rivals_run(advice, _rivals_names(advice, names))]))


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


def pass_sentence(advice: Advice, names: Sequence[str]) -> str:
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


def _rivals_run(advice: Advice, names: Sequence[str]) -> Fact | None:
    position = advice.position
    if Action.PASS not in position.actions:
        return None
    snapped = after_pass(advice).snapped
    rival = max(range(1, position.players), key=lambda seat: snapped[seat] * (position.cost(seat) <= 0))
    cost = position.cost(rival)
    if cost > 0 or snapped[rival] < _NOTABLE_RISK:
        return None
    gain = position.pot + rival - cost
    fit = "bridge two runs" if cost < -1 else "extend a run"
    text = f"It would {fit} for {names[rival]}, who would gain {counted(gain, 'point')} with its chips."
    return Fact(snapped[rival] * (gain + max(position.card - position.cost(), 0)), text)


def _risk(advice: Advice) -> Fact | None:
    taken, passed = map(advice.tally.stuck_chance, (Action.TAKE, Action.PASS))
    if Action.PASS not in advice.position.actions or abs(taken - passed) < _NOTABLE_RISK:
        return None
    return Fact(
        abs(taken - passed) * fmean([advice.position.card, *advice.position.unseen]),
        f"You run out of chips and have to take a card at a loss in {percent(passed)} of games "
        f"after passing, and {percent(taken)} after taking.",
    )


def _gap(advice: Advice) -> Fact | None:
    position = advice.position
    card = position.card
    hand = position.mover.cards
    gaps = [card + step for step in (1, -1) if card + step in position.unseen and card + 2 * step in hand]
    if not gaps or not position.cards_left:
        return None
    gap = gaps[0]
    filled = advice.tally.held_chance(Action.TAKE, gap)
    return Fact(
        filled * (gap + 1),
        f"If you take it, the {gap} would bridge your {gap - 1} and {gap + 1}. There is a "
        f"{percent(1 - appearance_chance(position))} chance that the {gap} is among the removed cards, "
        f"and you get it in {percent(filled)} of games.",
    )
