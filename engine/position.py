"""What everyone at the table can know when a card is on offer."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from engine.drawing import table_html
from engine.errors import InputError
from engine.layout import Layout, Seat
from engine.position_text import read_layout, write_layout
from engine.rules import MAX_CHIPS, SINGLE_GAME, Action, Rules, Standing, checked_card, checked_chips
from engine.scoring import card_cost


@dataclass(frozen=True, init=False, repr=False)
class Position(Layout):
    """The offered card, the chips on it, and the seats in turn order from the player to move.

    The options are the fields of `rules` and of `standing`, and take their place where both are given.

    >>> str(Position.parse("21:3 / 22,20:5 / 7,8,9,30:? / 14:?"))
    '21:3/20,22:5/7-9,30/14'
    """

    card: int

    def __init__(
        self,
        card: int | None,
        pot: int,
        seats: Iterable[Seat],
        *,
        removed: Iterable[int] | None = None,
        start: int | None = None,
        cards_removed: int | None = None,
        totals: Iterable[int] | None = None,
        rounds: int | None = None,
        rules: Rules | None = None,
        standing: Standing = SINGLE_GAME,
        unplaced: int = 0,
    ) -> None:
        if card is None:
            raise InputError("No card is on offer: “?” has to be a card from 3 to 35.")
        seats = tuple(seats)
        rules = _changed(rules or Rules.of(len(seats)), removed=removed, start=start, cards_removed=cards_removed)
        standing = _changed(standing, totals=totals, rounds=rounds)
        super().__init__(seats, rules, checked_card(card), checked_chips(pot), standing, unplaced=unplaced)
        self._check_cards()
        self._check_chips()
        if len(self.hidden_seats) == 1:
            vars(self).update(seats=tuple(s.with_chips(self.spare_chips) if s.chips is None else s for s in seats))

    @staticmethod
    def parse(text: str) -> "Position":
        """Read position text, as the product writes it or as people type it."""
        return Position(**vars(read_layout(text)))

    def __str__(self) -> str:
        return write_layout(self)

    def __repr__(self) -> str:
        return f"Position.parse({str(self)!r})"

    def _repr_html_(self) -> str:
        return table_html(self)

    @property
    def removed(self) -> frozenset[int]:
        return self.rules.removed

    @property
    def start(self) -> int:
        return self.rules.start

    @property
    def cards_removed(self) -> int:
        return self.rules.cards_removed

    @property
    def cards_played(self) -> int:
        return self.rules.cards_played

    @property
    def totals(self) -> tuple[int, ...]:
        return self.standing.totals

    @property
    def rounds(self) -> int:
        return self.standing.rounds

    @property
    def mover(self) -> Seat:
        return self.seats[0]

    @property
    def hidden_chips(self) -> int:
        """The chips that the unknown stacks hold between them."""
        return self.spare_chips if self.hidden_seats else 0

    @property
    def actions(self) -> tuple[Action, ...]:
        return (Action.TAKE, Action.PASS) if self.mover.chips else (Action.TAKE,)

    @property
    def warnings(self) -> tuple[str, ...]:
        """What looks like a slip, but can be analysed as given."""
        return (f"{self.miscount} The table is analysed as given.",) if self.miscount else ()

    def cost(self, seat: int = 0) -> int:
        """The points that the offered card would add to a seat's hand, before chips."""
        return card_cost(self.seats[seat].cards, self.card)

    def _check_cards(self) -> None:
        if self.mover.face_down:
            raise InputError("The cards of the player to move must all be given: only a rival's can be an x.")
        if len(self.removed) > self.cards_removed:
            raise InputError(f"{len(self.removed)} cards are marked as removed, but only {self.cards_removed} are.")
        if (held := self.cards_taken) >= self.cards_played:
            raise InputError(
                f"The hands hold {held} cards, {held + 1} with the offered one, "
                f"but only {self.cards_played} are played."
            )

    def _check_chips(self) -> None:
        total = self.start * self.players
        if self.mover.chips is None:
            given = " {}-{} is a range.".format(*self.mover.between) if self.mover.between else ""
            raise InputError(f"The stack of the player to move must be given, as in 20,22:5.{given}")
        if self.visible_chips > MAX_CHIPS:
            raise InputError(f"The chips add up to {self.visible_chips}; the limit is {MAX_CHIPS} in all.")
        if total > MAX_CHIPS:
            raise InputError(
                f"{self.players} players starting with {self.start} chips makes {total}; "
                f"the limit is {MAX_CHIPS} in all."
            )
        if self.hidden_chips < 0:
            raise InputError(
                f"The known chips already add up to {self.visible_chips}, but {self.players} players "
                f"start with only {total} in all."
            )
        ranges = [self.seats[seat].possible_chips for seat in self.hidden_seats]
        least, most = (sum(each[end] for each in ranges) for end in (0, -1))
        if not least <= self.hidden_chips <= most:
            allowed = f"at least {least}" if least > self.hidden_chips else f"at most {most}"
            raise InputError(
                f"The unknown stacks share {self.hidden_chips} of the {total} chips, but their ranges hold {allowed}."
            )


def _changed(value: Any, **fields: object) -> Any:
    given = {name: each for name, each in fields.items() if each is not None}
    return replace(value, **given) if given else value


def after_laps(position: Position, laps: int) -> Position | None:
    """The position once the card has gone round so many more times, or fewer. None if someone could not pay."""
    if any(seat.possible_chips[-1] < laps for seat in position.seats):
        return None
    try:
        seats = tuple(seat.plus_chips(-laps) for seat in position.seats)
        return replace(position, pot=position.pot + laps * position.players, seats=seats)
    except InputError:
        return None
