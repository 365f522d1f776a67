"""Why: a few plain sentences, each built from the position or from the counted outcomes."""

from collections.abc import Sequence
from dataclasses import dataclass

from analysis.advice import Advice
from analysis.evaluation.plans import pot_after
from analysis.text.wording import counted, joined, percent, seat_names
from engine import Action, Position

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


def appearance_chance(position: Position) -> float:
    """The chance that a given unseen card will be revealed."""
    return position.cards_left / max(len(position.unseen), 1)


def reasons(advice: Advice, names: Sequence[str] | None = None) -> list[str]:
    """Two or three sentences. `names` are in position order; the mover is always “you”."""
    position = advice.position
    found = [cost_sentence(position)]
    if Action.PASS in position.actions:
        found.append(pass_sentence(advice, names or seat_names(position.players)))
    risk_matters = abs(_stuck(advice)[0] - _stuck(advice)[1]) >= 2 * _NOTABLE_RISK
    extras = [_risk(advice), _gap(advice)] if risk_matters else [_gap(advice), _risk(advice)]
    found += [extra for extra in extras if extra][:1]
    return found if len(found) > 1 else [*found, f"{counted(position.cards_left, 'card')} will follow it."]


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


def _stuck(advice: Advice) -> tuple[float, float]:
    return advice.tally.stuck_chance(Action.TAKE), advice.tally.stuck_chance(Action.PASS)


def _risk(advice: Advice) -> str | None:
    taken, passed = _stuck(advice)
    if Action.PASS not in advice.position.actions or max(taken, passed) < _NOTABLE_RISK:
        return None
    return (
        f"You run out of chips and have to take a card at a loss in {percent(passed)} of games "
        f"after passing, and {percent(taken)} after taking."
    )


def _gap(advice: Advice) -> str | None:
    position = advice.position
    card = position.card
    hand = position.mover.cards
    gaps = [card + step for step in (1, -1) if card + step in position.unseen and card + 2 * step in hand]
    if not gaps or not position.cards_left:
        return None
    gap = gaps[0]
    ends = joined([str(end) for end in (gap - 1, gap + 1)])
    return (
        f"Taking leaves a gap between {ends}: the {gap} has a {percent(appearance_chance(position))} chance "
        f"of appearing, and you get it in {percent(advice.tally.held_chance(Action.TAKE, gap))} of games."
    )
