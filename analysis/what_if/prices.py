"""The pot at which a card becomes worth taking."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count, takewhile
from typing import Any

import pandas as pd

from analysis.advice import Advice
from analysis.cache import settled
from analysis.evaluation.exact import check_total_size
from analysis.question import Method, Question
from analysis.text.wording import card_list, counted
from analysis.what_if.study import Snapshot, Study, origin_of
from analysis.what_if.variations import varied
from engine import Action, Position


@dataclass(frozen=True)
class Price:
    """`pot` is where the verdict first turns to take, None if it never does; from `low` to `high` it could."""

    pot: int | None
    low: int
    high: int | None
    advice: Advice  # at `pot`, or at the highest pot that the rivals can pay


def _at_every_pot(position: Position, card: int) -> list[Position]:
    return list(filter(None, takewhile(bool, (varied(position, card=card, pot=pot) for pot in count()))))


def price_of(question: Question, card: int) -> Price:
    positions = _at_every_pot(question.position, card)

    def at(pot: int) -> Advice:
        return settled(replace(question, position=positions[pot]))

    top = len(positions) - 1
    # Every pot is tried, since a take can lie between two passes.
    pot = next((pot for pot in range(top + 1) if at(pot).best is Action.TAKE), None)
    low = top + 1 if pot is None else pot
    while low and not at(low - 1).is_firm:
        low -= 1
    if pot is None:
        return Price(None, low, None, at(top))
    high = next((n for n in range(pot, top + 1) if at(n).is_firm and at(n).best is Action.TAKE), None)
    return Price(pot, low, high, at(pot))


@dataclass(frozen=True)
class PriceList(Study):
    """The price of the offered card and of each unseen one, had it been revealed instead."""

    view = "prices"

    def snapshots(self) -> Iterator[Snapshot]:
        position = self.question.position
        rows = list[dict[str, Any]]()
        cards = sorted([position.card, *position.unseen], key=lambda card: (card != position.card, card))
        if self.question.method is Method.EXACT:
            check_total_size(each for card in cards for each in _at_every_pot(position, card))
        for card in cards:
            price = price_of(self.question, card)
            pots = {"price": price.pot, "price_low": price.low, "price_high": price.high}
            rows.append({"card": card, "cost": price.advice.position.cost(), **pots, **origin_of(price.advice)})
            frame = pd.DataFrame(rows).astype(dict.fromkeys(pots, "Int64")).sort_values("card", ignore_index=True)
            done = len(rows) / len(cards)
            yield Snapshot(frame, done, self._finding(frame) if done == 1 else None)

    def _finding(self, frame: pd.DataFrame) -> str:
        if not self.question.position.mover.chips:
            return "With no chips to pay, you must take whichever card is revealed."
        priced = frame.dropna(subset="price")
        found = []
        if free := list(priced.card[priced.price == 0]):
            found.append(f"Take at once: {card_list(free)}.")
        if not priced.empty and (dearest := priced.price.max()):
            cards = card_list(priced.card[priced.price == dearest])
            found.append(f"The longest wait is for {counted(int(dearest), 'chip')}, on the {cards}.")
        if never := list(frame.card[frame.price.isna()]):
            found.append(f"No pot that the rivals can pay is enough for the {card_list(never)}.")
        return " ".join(found)
