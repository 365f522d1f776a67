"""A player's gap to the expert, split by kind of mistake, with a rule that mends each."""

from collections.abc import Sequence
from statistics import median_high, median_low
from typing import NamedTuple

from analysis.evaluation.tally import Estimate
from analysis.players.strategy import Strategy, cell_of
from analysis.review.marks import Mark
from analysis.review.mistakes import SHORT_STACK, Kind
from analysis.review.rating import weighted_mean
from analysis.text.wording import counted
from engine import Action, Position

_HIGH_COST = 20
_LEAST_SHARE = 0.05  # that is worth a rule
# By kind: the habit, and what to do instead.
_RULES = {
    Kind.TOOK_EARLY: ("You take {card} with {pot} on it.", "At your table, wait for {price}."),
    Kind.HELD_OUT: ("You still pass {card} with {pot} on it.", "At your table, take it {at}."),
    Kind.RAN_OUT: (
        f"Down to {SHORT_STACK} chips or fewer, you still pass {{card}} with {{pot}} on it.",
        "Take it {at}, before you are forced to take a worse one.",
    ),
    Kind.NOT_SENT_ROUND: (
        "You take a card that joins your run with {pot} on it.",
        "If no rival wants it and all can pay, send it round until it has {price}.",
    ),
    Kind.SENT_TOO_OFTEN: (
        "You still send round a card that joins your run with {pot} on it.",
        "At your table, take it {at}.",
    ),
    Kind.FED_A_RUN: ("You pass a card that joins a rival’s run with {pot} on it.", "Take it {at}, before they do."),
}
TITLES = {
    Kind.TOOK_EARLY: "Taking too early",
    Kind.HELD_OUT: "Holding out too long",
    Kind.RAN_OUT: "Running out of chips",
    Kind.NOT_SENT_ROUND: "Not sending a card round",
    Kind.SENT_TOO_OFTEN: "Sending a card round too often",
    Kind.FED_A_RUN: "Feeding a rival’s run",
}


class Leak(NamedTuple):
    kind: Kind
    share: Estimate  # of the gap to the expert; all kinds' shares add up to 1 at most
    marks: list[Mark]  # those that lost points, costliest first

    def _mended_by(self, guide: Strategy) -> list[Mark]:
        """Those on a lone card that the guide would have got right, with its price in place of the expert's."""
        lone = (mark for mark in self.marks if mark.cost > 0 and self.kind is not Kind.FED_A_RUN)
        priced = (mark._replace(price=guide.cells[cell_of(Position.parse(mark.position))]) for mark in lone)
        return [mark for mark in priced if (mark.price > mark.pot) == (self.kind.played is Action.TAKE)]

    def rule(self, guide: Strategy | None = None) -> str:
        """The habit and its cure, each at the middle one of the player's own mistakes.

        A guide's price holds for all such cards, and the expert's only where those were made, so a guide comes first.
        """
        made = (guide and self._mended_by(guide)) or self.marks
        high = [mark for mark in made if mark.cost >= _HIGH_COST]
        low = [mark for mark in made if mark.cost < _HIGH_COST]
        marks = max(high, low, key=lambda some: sum(mark.loss for mark in some))
        of_pots, of_prices = (median_low, median_high) if self.kind.played is Action.TAKE else (median_high, median_low)
        pot, price = of_pots(mark.pot for mark in marks), of_prices(mark.price for mark in marks)
        card = f"a {'high' if marks is high else 'low'} card (about {median_high(mark.cost for mark in marks)})"
        at = f"at {counted(price, 'chip')}" if price else "at once"
        return " ".join(_RULES[self.kind]).format(card=card, pot=counted(pot, "chip"), price=price, at=at)


def losses_by_kind(marks: Sequence[Mark]) -> dict[Kind, Estimate]:
    """Each kind's part of the rating, costliest first. Kinds that lost nothing on the whole are left out."""
    weights = [mark.weight for mark in marks]
    made = (kind for kind in Kind if any(mark.kind is kind for mark in marks))
    parts = {kind: weighted_mean([mark.loss * (mark.kind is kind) for mark in marks], weights) for kind in made}
    return {kind: part for kind, part in sorted(parts.items(), key=lambda item: -item[1].mean) if part.mean > 0}


def leaks_in(marks: Sequence[Mark]) -> list[Leak]:
    """The kinds whose loss is beyond its error, costliest first."""
    parts = losses_by_kind(marks)
    total = sum(part.mean for part in parts.values())
    costly = sorted((mark for mark in marks if mark.loss > 0), key=lambda mark: -mark.loss)
    return [
        Leak(kind, Estimate(part.mean / total, part.error / total), [mark for mark in costly if mark.kind is kind])
        for kind, part in parts.items()
        if part.mean > max(part.margin, _LEAST_SHARE * total)
    ]
