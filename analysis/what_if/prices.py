"""A card's price: the chips at which the advice takes it as it goes round, with everyone paying in turn.

It is the verdict's own plan. Every lap is valued on the same deals, so one run finds it.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from analysis.advice.advising import Advice
from analysis.advice.cache import settled
from analysis.advice.question import Method, Question, checked_choice
from analysis.advice.words.wording import card_list, chips_between, counted
from analysis.evaluation.exact import check_total_size
from analysis.players.model import Model
from analysis.players.styles import EXPERIENCED, MIXED, NEWCOMER, Prior, Style
from analysis.what_if.study import Snapshot, Study, Survey, origin_of
from analysis.what_if.sweeps import by_score_sentence
from analysis.what_if.variations import Axis, moved, present_value
from engine import Action, InputError, Position
from engine.position import after_laps
from engine.rules import checked_number
from engine.table import Table

_STACKS = (1, 3, 5, 8, 11, 15)  # that a price is shown for, beside the present one
_LAPS_PAST = 2  # the price, that its chart shows


@dataclass(frozen=True)
class Price:
    """The pot at which the advice takes a card.

    `pot` is None if the advice lets the card go. The pots from `low` to `high` cannot be told from it.
    """

    pot: int | None
    low: int | None
    high: int | None
    advice: Advice

    def __str__(self) -> str:
        """The price as the verdict words it, such as “9 or 12 chips”."""
        if self.low is None or self.high is None:
            return "let it go"
        return chips_between(self.low, self.high, self.advice.position.players) if self.high else "at once"


def price_of(question: Question) -> Price:
    """The price from here on, which is the present pot if the verdict is to take."""
    advice = settled(question.settling)
    now = advice.position.pot
    plans = advice.level_plans
    chosen = advice.plan
    if advice.laps is None and advice.plans[1:]:  # the mover follows a style, so no plan was chosen
        measure = advice.decided_by
        chosen = max(advice.plans[1:], key=lambda plan: measure.sign * getattr(plan, measure))
        plans = (chosen,)
    pots = [plan.chips for plan in plans] if advice.best is Action.PASS or not advice.is_firm else []
    if advice.best is Action.TAKE:
        return Price(now, now, max([now, *pots[:1]]), advice)
    if chosen is None:
        return Price(None, None, None, advice)
    return Price(chosen.chips, pots[0] if advice.is_firm else now, pots[-1], advice)


def prices_by_table(question: Question) -> dict[Prior, Price]:
    """The price with every rival of each kind."""
    own, *rivals = question.styles
    kinds = (NEWCOMER, MIXED, EXPERIENCED)
    return {kind: price_of(replace(question, styles=(own, *[kind] * len(rivals)))) for kind in kinds}


def opening_question(card: int, players: int, rivals: Style, model: Model | None = None) -> Question:
    """The question about a standard game's first card, at which a card's price is quoted where no table is given."""
    return Question.against(Table.new(players).reveal(card).position(), rivals, model=model)


def _first_offered(position: Position) -> Position:
    """The position when the card first reached the mover."""
    return after_laps(position, -(position.pot // position.players)) or position


@dataclass(frozen=True)
class BreakEven(Survey):
    """Take against pass each time that the card reaches the mover."""

    view = "break-even"

    def points(self) -> list[tuple[dict[str, Any], Question]]:
        position = self.question.position
        high = price_of(self.question).high
        last = position.mover.stack if high is None else (high - position.pot) // position.players + _LAPS_PAST
        laps = range(-(position.pot // position.players), last + 1)
        found = filter(None, (after_laps(position, lap) for lap in laps))
        return [
            ({"pot": each.pot}, self.question.settling if each == position else replace(self.question, position=each))
            for each in found
        ]

    def finding(self, frame: pd.DataFrame) -> str:
        price = price_of(self.question)
        position = price.advice.position
        if not position.mover.chips:
            return f"With no chips to pay, you must take the {position.card} whatever lies on it."
        if price.pot is None:
            main = f"Let the {position.card} go: it is not worth taking at any pot that is likely to reach you."
        elif price.high == position.pot:
            main = f"Take the {position.card} now, with {counted(position.pot, 'chip')} on it."
        else:
            main = f"Take the {position.card} at {price}."
        return main + by_score_sentence(frame, Axis.POT, self.question)


@dataclass(frozen=True)
class PriceList(Study):
    """The price of each card that could have been revealed, or of this one at other stacks of the mover or a `seat`."""

    view = "prices"
    vary: Axis = Axis.CARD
    seat: int = 1

    def __post_init__(self) -> None:
        object.__setattr__(self, "vary", checked_choice(self.vary, Axis, "something to vary"))
        checked_number(self.seat, "The rival's seat", 1, self.question.position.players - 1)
        if self.vary is Axis.POT:
            raise InputError("A price is a pot, so it can be listed by the card or by a stack.")

    @property
    def here(self) -> int | None:
        return present_value(self.question.position, self.vary, seat=self.seat)

    def _positions(self) -> dict[int, Position]:
        """The position for each point of the list, the present one first.

        A verdict to take goes back to the card's start.
        """
        position = self.question.position
        is_waiting = settled(self.question.settling).best is Action.PASS
        first = _first_offered(position)
        if self.vary is Axis.CARD:
            others = {card: moved(first, {Axis.CARD: card}) for card in position.unseen}
            here = position if is_waiting else first
        else:
            others = {stack: moved(position, {self.vary: stack}, seat=self.seat) for stack in _STACKS}
            here = position
        own = {} if self.here is None else {self.here: here}
        return own | {value: each for value, each in others.items() if each and value not in own}

    def snapshots(self) -> Iterator[Snapshot]:
        positions = self._positions() or {0: self.question.position}
        if self.question.method is Method.EXACT:
            check_total_size(positions.values())
        rows = list[dict[str, Any]]()
        for value, position in positions.items():
            price = price_of(replace(self.question, position=position))
            pots = {"price": price.pot, "price_low": price.low, "price_high": price.high}
            place = {self.vary.value: value, "card": position.card, "cost": position.cost()}
            rows.append({**place, **pots, **origin_of(price.advice)})
            frame = pd.DataFrame(rows).astype(dict.fromkeys(pots, "Int64"))
            frame = frame.sort_values(self.vary.value, ignore_index=True)
            done = len(rows) / len(positions)
            yield Snapshot(frame, done, self._finding(frame) if done == 1 else None)

    def _finding(self, frame: pd.DataFrame) -> str:
        position = self.question.position
        if self.vary is not Axis.CARD:
            holder = "you hold" if self.vary is Axis.CHIPS else "the rival holds"
            ends = (
                f"{'let it go' if pd.isna(row['price']) else f'take it {self._at(row)}'} if {holder} {row[self.vary]}"
                for row in frame.iloc[[0, -1]].to_dict("records")
            )
            return f"With the {position.card}, {', and '.join(dict.fromkeys(ends))}."
        first = _first_offered(position)
        if not first.mover.chips:
            return "With no chips to pay, you must take whichever card is revealed."
        priced = frame.dropna(subset="price")
        found = []
        if free := list(priced.card[priced.price == first.pot]):
            found.append(f"Take at once: {card_list(free)}.")
        if not priced.empty and (dearest := priced.price.max()) > first.pot:
            cards = card_list(priced.card[priced.price == dearest])
            found.append(f"The longest wait is for about {counted(int(dearest), 'chip')}, on the {cards}.")
        if never := list(frame.card[frame.price.isna()]):
            found.append(f"Let these go: {card_list(never)}.")
        return " ".join(found)

    def _at(self, row: dict[Any, Any]) -> str:
        position = self.question.position
        if row["price_high"] == position.pot:
            return "now"
        return f"at {chips_between(row['price_low'], row['price_high'], position.players)}"
