"""The table as it lies, in seating order, and the moves that change it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from engine.errors import InputError
from engine.layout import Layout, Seat
from engine.position import Position
from engine.position_text import read_layout, write_layout
from engine.rules import SINGLE_GAME, TACTICAL, Action, Rules, Standing
from engine.scoring import win_shares

OFFERED = "offered"
REMOVED = "removed"
Place = int | str  # a seat, OFFERED or REMOVED

_Item = TypeVar("_Item")


@dataclass(frozen=True)
class Table(Layout):
    """The table in seating order. Unlike a Position, it may be between cards, over, or only half entered.

    >>> table = Table.of(Position.parse("21:3/20,22:5/7-9,30:12/14:13"))
    >>> str(table.after(Action.PASS).position())
    '21:4/7-9,30:12/14:13/20,22:4'
    """

    turn: int = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 0 <= self.turn < self.players:
            raise InputError(f"There is no seat {self.turn + 1} at a table of {self.players}.")

    @staticmethod
    def new(players: int, rules: Rules | None = None, standing: Standing = SINGLE_GAME, *, turn: int = 0) -> "Table":
        """The table before the first card is revealed. Refuses rules under which no game can be played."""
        rules = rules or Rules.of(players)
        table = Table((Seat((), rules.start),) * players, rules, standing=standing, turn=turn)
        table.position_from(turn)
        return table

    @staticmethod
    def of(layout: Layout, *, turn: int = 0) -> "Table":
        """A layout as a table. Its first seat is to move, and becomes seat number `turn`."""
        return replace(Table(**vars(layout)).rotated(-turn), turn=turn)

    def rotated(self, first: int) -> "Table":
        """The same table with its seats counted from another."""
        seats = self.seats[first:] + self.seats[:first]
        return replace(
            self, seats=seats, standing=self.standing.seen_from(first), turn=(self.turn - first) % self.players
        )

    def position(self) -> Position:
        """The decision before the player to move. Refuses, saying why, if there is none to analyse."""
        standing = self.standing.seen_from(self.turn)
        seats = self.in_turn_order(self.seats)
        return Position(self.card, self.pot, seats, rules=self.rules, standing=standing, unplaced=self.unplaced)

    def position_from(self, seat: int) -> Position:
        """The position as if that seat were to move. Between cards, an unseen one stands in for the offer."""
        return replace(self, turn=seat, card=self.card or next(iter(self.unseen), None)).position()

    def in_turn_order(self, by_seat: Sequence[_Item]) -> tuple[_Item, ...]:
        return (*by_seat[self.turn :], *by_seat[: self.turn])

    def in_seating_order(self, from_mover: Sequence[_Item]) -> tuple[_Item, ...]:
        return (*from_mover[-self.turn :], *from_mover[: -self.turn])

    @property
    def mover(self) -> Seat:
        return self.seats[self.turn]

    @property
    def knows_movers_cards(self) -> bool:
        return not (self.mover.face_down or self.unplaced)

    @property
    def is_over(self) -> bool:
        return self.cards_taken >= self.rules.cards_played

    @property
    def places(self) -> dict[int, Place]:
        """Where each card lies that is not unseen."""
        places: dict[int, Place] = {card: at for at, seat in enumerate(self.seats) for card in seat.cards}
        return places | dict.fromkeys(self.rules.removed, REMOVED) | ({self.card: OFFERED} if self.card else {})

    def with_places(self, places: Mapping[int, Place]) -> "Table":
        def cards_at(wanted: Place) -> frozenset[int]:
            return frozenset(card for card, place in places.items() if place == wanted)

        seats = tuple(replace(seat, cards=cards_at(index)) for index, seat in enumerate(self.seats))
        rules = replace(self.rules, removed=cards_at(REMOVED))
        return replace(self, seats=seats, card=min(cards_at(OFFERED), default=None), rules=rules)

    def with_card(self, card: int, place: Place | None) -> "Table":
        """The table with a card moved, or unseen again. A card that was on offer makes way for it."""
        places = {each: at for each, at in self.places.items() if each != card and not at == place == OFFERED}
        return self.with_places(places if place is None else places | {card: place})

    def with_take(self, card: int, chips: int, seat: int) -> "Table":
        """The table as it is entered once a seat is said to have taken a card. Chips still lying there go with it."""
        moved = chips if self.pot == chips else 0
        table = replace(self.with_card(card, seat), pot=self.pot - moved)
        return table.with_seat(seat, table.seats[seat].plus_chips(moved))

    def with_rules(self, **changes: Any) -> "Table":
        """The table under other rules. The stacks follow another starting stack if play has not touched them."""
        rules = replace(self.rules, **changes)
        if self.cards_taken or any(seat.chips not in (None, self.rules.start) for seat in self.seats):
            return replace(self, rules=rules)
        seats = tuple(seat if seat.chips is None else Seat((), rules.start) for seat in self.seats)
        return replace(self, seats=seats, rules=rules)

    def with_variant(self, variant: Rules) -> "Table":
        """The table under TACTICAL, or under the `Rules.variant` that it had before."""
        removed = self.rules.removed - TACTICAL.removed | variant.removed
        if variant == TACTICAL:
            rule = "The tactical variant takes out the 10, 20 and 30"
            if seen := sorted(card for card in variant.removed if self.places.get(card, REMOVED) != REMOVED):
                raise InputError(f"{rule}, but the {seen[0]} is on the table.")
            if len(removed) > (most := self.rules.cards_removed):
                raise InputError(f"{rule}, which would make more than the {most} cards that are removed.")
        return self.with_rules(start=variant.start, removed=removed)

    @property
    def can_pass(self) -> bool:
        if self.mover.chips is not None:
            return self.card is not None and self.mover.chips > 0
        others = sum(self.seats[seat].possible_chips[0] for seat in self.hidden_seats if seat != self.turn)
        return self.card is not None and self.spare_chips > others

    @property
    def final_totals(self) -> tuple[int, ...] | None:
        """Each seat's score plus its total from earlier rounds, if every hand and stack is known."""
        if not self.is_known:
            return None
        return tuple(seat.score + self.standing.total_of(index) for index, seat in enumerate(self.seats))

    @property
    def win_shares(self) -> list[float] | None:
        """Each seat's share of the win, once the game or the whole match is over and if every stack is known."""
        totals = self.final_totals
        return win_shares(totals) if self.is_over and totals and not self.standing.rounds else None

    def awaits(self, seat: int) -> bool:
        """Whether that seat has a card before it, to take or pass."""
        return self.turn == seat and self.card is not None

    def going_round(self) -> list["Table"]:
        """Every table at which the offered card could be taken: this one, then one a pass until a take is forced."""
        tables = [self]
        while tables[-1].can_pass:
            tables.append(tables[-1].after(Action.PASS))
        return tables

    def with_seat(self, index: int, seat: Seat) -> "Table":
        return replace(self, seats=(*self.seats[:index], seat, *self.seats[index + 1 :]))

    def counted(self) -> "Table":
        """The table with a lone unknown stack deduced."""
        unknown = self.hidden_seats
        if len(unknown) != 1 or self.spare_chips not in self.seats[unknown[0]].possible_chips:
            return self
        return self.with_seat(unknown[0], self.seats[unknown[0]].with_chips(self.spare_chips))

    def seen_by(self, viewer: int | None) -> "Table":
        """The table with every stack but the viewer's hidden. With no viewer, nothing is."""
        seats = (seat if viewer in (None, index) else seat.with_chips(None) for index, seat in enumerate(self.seats))
        return replace(self, seats=tuple(seats))

    def reveal(self, card: int) -> "Table":
        if self.is_over:
            raise InputError(f"The game is over: all {self.rules.cards_played} cards are taken.")
        if self.card is not None:
            raise InputError(f"The {self.card} has to be taken before the {card} is revealed.")
        return replace(self, card=card)

    def after(self, action: Action) -> "Table":
        """The table after a move.

        A pass pays a chip and moves the turn on; a take collects card and chips, and stays.
        """
        if self.card is None:
            raise InputError("No card is on offer.")
        if Action(action) is Action.TAKE:
            taker = replace(self.mover.plus_chips(self.pot), cards=self.mover.cards | {self.card})
            return replace(self, card=None, pot=0).with_seat(self.turn, taker)
        if not self.can_pass:
            raise InputError(f"A player with no chips cannot pass; they must take the {self.card}.")
        paid = self.with_seat(self.turn, self.mover.plus_chips(-1))
        return replace(paid, pot=self.pot + 1, turn=(self.turn + 1) % self.players)


def write_table(table: Table) -> str:
    """The position text, with `?` for the offered card if there is none yet."""
    return write_layout(table.rotated(table.turn))


def read_table(text: str, *, turn: int = 0) -> Table:
    """A table from position text, whose first seat becomes seat number `turn`."""
    return Table.of(read_layout(text), turn=turn)
