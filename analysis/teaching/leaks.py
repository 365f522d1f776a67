"""What a player gives up, split by kind of mistake, with a rule of the advice's that mends each."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from analysis.advice.question import Question
from analysis.advice.words.wording import counted
from analysis.evaluation.tally import Estimate
from analysis.players.model import Model
from analysis.players.styles import Style
from analysis.review.grading import SHORT_STACK, Kind, Mark, kind_at
from analysis.review.rating import weighted_mean
from analysis.what_if.prices import price_of
from engine import Action, Position, Seat
from engine.table import Table

_LEAST_SHARE = 0.05  # that is worth a rule
_LEAST_MENDED = 0.3  # of a leak's loss, by a rule that is worth giving
_QUOTED = (15, 30)  # cards
_LATE = 8  # cards to come, from which a lone card is worth a longer wait
TITLES = {
    Kind.TOOK_EARLY: "Taking too early",
    Kind.HELD_OUT: "Holding out too long",
    Kind.RAN_OUT: "Running out of chips",
    Kind.NOT_SENT_ROUND: "Not sending a card round",
    Kind.SENT_TOO_OFTEN: "Sending a card round too often",
    Kind.FED_A_RUN: "Feeding a rival’s run",
}
_RULES = {
    Kind.TOOK_EARLY: f"With more than {SHORT_STACK} chips, pass a card that joins none of yours until it has {{}}.",
    Kind.HELD_OUT: "Until the last eight cards, take a card that joins none of yours once it has {}.",
    Kind.RAN_OUT: f"Down to {SHORT_STACK} chips, and until the last eight cards, take a card once it has {{}}.",
    Kind.NOT_SENT_ROUND: "If a card joins only your run and all can pay, send it round until it has {}.",
    Kind.SENT_TOO_OFTEN: "Take a card that joins your run once it has {}.",
    Kind.FED_A_RUN: "Take a card that joins a rival’s run if it joins yours too, or if its chips pay for it.",
}
_NO_RULE = "No one price would have mended these: they turned on the hands and stacks. Open one to see why."


@dataclass(frozen=True)
class Rule:
    """When to make the other move, in situations of one kind. Its `prices` are the advice's for the quoted cards."""

    kind: Kind
    prices: tuple[int, ...]

    def __str__(self) -> str:
        quoted = (f"{counted(price, 'chip')} on a {card}" for card, price in zip(_QUOTED, self.prices, strict=False))
        return _RULES[self.kind].format(" or ".join(quoted))

    def overrules(self, position: Position, move: Action) -> bool:
        """Whether the rule calls for the other move. Other cards' prices lie on a line through the quoted ones."""
        if Action.PASS not in position.actions or kind_at(position, move) is not self.kind:
            return False
        if self.kind is Kind.FED_A_RUN:
            return position.cost() <= position.pot
        has_price = position.pot >= round(float(np.polyval(np.polyfit(_QUOTED, self.prices, 1), position.card)))
        if self.kind is Kind.TOOK_EARLY:
            return not has_price and position.mover.stack > SHORT_STACK
        if self.kind is Kind.NOT_SENT_ROUND:
            rivals = range(1, position.players)
            return not has_price and all(position.cost(at) > 0 and position.seats[at].chips != 0 for at in rivals)
        return has_price and (self.kind is Kind.SENT_TOO_OFTEN or position.cards_left >= _LATE)


def plain_tables(kind: Kind, card: int, opening: Table) -> list[Position]:
    """A game's first card in the plainest situation of this kind, as it first reaches each seat in turn."""
    positions = []
    for table in opening.reveal(card).going_round()[: opening.players]:
        held = {card - 1} if kind in (Kind.NOT_SENT_ROUND, Kind.SENT_TOO_OFTEN) else set()
        spent = max(table.mover.stack - SHORT_STACK, 0) if kind is Kind.RAN_OUT else 0
        own = table.with_seat(table.turn, Seat(held, table.mover.stack - spent))
        for chip in range(spent):
            rival = (table.turn + 1 + chip % (table.players - 1)) % table.players
            own = own.with_seat(rival, own.seats[rival].plus_chips(1))
        positions.append(own.position())
    return positions


@lru_cache(maxsize=64)
def rule_for(kind: Kind, opening: Table, rivals: Style, model: Model) -> Rule | None:
    """The rule at such a table. A card reaches each seat at other pots, and its price is the lowest of theirs.

    A lone card is often worth a longer wait than a game's first, so the rule for holding out quotes the highest.
    """
    prices = []
    for card in () if kind is Kind.FED_A_RUN else _QUOTED:
        questions = (Question.against(each, rivals, model=model) for each in plain_tables(kind, card, opening))
        is_latest = kind is Kind.HELD_OUT
        found = (price.high if is_latest else price.pot for price in map(price_of, questions))
        if not (pots := [pot for pot in found if pot is not None]):
            return None
        prices.append(max(pots) if is_latest else min(pots))
    return Rule(kind, tuple(prices))


class Leak(NamedTuple):
    kind: Kind
    share: Estimate  # of all that the player gives up
    marks: list[Mark]  # costliest first


class Remedy(NamedTuple):
    rule: Rule | None  # None where no rule mends enough of the leak
    examples: list[Mark]  # those that the rule mends, if there is one

    def __str__(self) -> str:
        return str(self.rule or _NO_RULE)


def remedy_for(leak: Leak, opening: Table, rivals: Style, model: Model) -> Remedy:
    rule = rule_for(leak.kind, opening, rivals, model)
    mended = [mark for mark in leak.marks if rule and rule.overrules(Position.parse(mark.position), leak.kind.played)]
    is_enough = sum(mark.loss for mark in mended) >= _LEAST_MENDED * sum(mark.loss for mark in leak.marks)
    return Remedy(rule, mended) if is_enough else Remedy(None, leak.marks)


def losses_by_kind(marks: Sequence[Mark]) -> dict[Kind, Estimate]:
    """Each kind's part of the mean mark, costliest first."""
    weights = [mark.weight for mark in marks]
    made = (kind for kind in Kind if any(mark.kind is kind for mark in marks))
    parts = {kind: weighted_mean([mark.loss * (mark.kind is kind) for mark in marks], weights) for kind in made}
    return dict(sorted(parts.items(), key=lambda item: -item[1].mean))


def leaks_in(marks: Sequence[Mark]) -> list[Leak]:
    """The kinds whose loss is beyond its error, costliest first."""
    parts = losses_by_kind(marks)
    total = sum(part.mean for part in parts.values())
    costly = sorted(marks, key=lambda mark: -mark.loss)
    return [
        Leak(kind, Estimate(part.mean / total, part.error / total), [mark for mark in costly if mark.kind is kind])
        for kind, part in parts.items()
        if part.mean > max(part.margin, _LEAST_SHARE * total)
    ]


def no_leak_sentence(marks: Sequence[Mark]) -> str:
    """Why no kind of mistake is listed."""
    kinds = [mark.kind for mark in marks if mark.kind]
    if not kinds:
        return f"No leak: none of the {counted(len(marks), 'decision')} was clearly worse than the advice’s."
    spread = f", of {len(set(kinds))} different kinds" * (len(set(kinds)) > 1)
    return (
        f"No leak stands out yet. Of {counted(len(marks), 'decision')}, {len(kinds)} went wrong{spread}, which is too "
        "few of one kind to tell a habit from chance."
    )
