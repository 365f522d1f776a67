"""The table as it lies, in seating order, and the moves that change it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from engine import rules
from engine.errors import IllegalMoveError, ImpossiblePositionError
from engine.position import Position, Seat
from engine.position_text import NO_OFFER
from engine.rules import Action
from engine.scoring import win_shares

OFFERED = "offered"
REMOVED = "removed"
Place = int | str  # a seat, OFFERED or REMOVED

_Item = TypeVar("_Item")


@dataclass(frozen=True)
class Table:
    """Unlike a Position, a table may be between cards, over, or only half entered.

    >>> table = Table.of(Position.parse("21:3/20,22:5/7-9,30:12/14:13"))
    >>> str(table.after(Action.PASS).position())
    '21:4/7-9,30:12/14:13/20,22:4'
    """

    seats: tuple[Seat, ...]
    start: int
    turn: int = 0
    card: int | None = None
    pot: int = 0
    removed: frozenset[int] = frozenset()
    cards_removed: int = rules.CARDS_REMOVED
    totals: tuple[int, ...] = ()  # by seat, as in Position
    rounds: int = 0

    def __post_init__(self) -> None:
        rules.starting_chips(self.players)
        rules.check_places(self._on_table, self.removed)
        object.__setattr__(self, "totals", rules.checked_terms(self.players, *self.terms)[1])
        if not 0 <= self.turn < self.players:
            raise ImpossiblePositionError(f"There is no seat {self.turn + 1} at a table of {self.players}.")

    @staticmethod
    def new(players: int, *, turn: int = 0, start: int | None = None, removed: Iterable[int] = ()) -> "Table":
        """The table before the first card is revealed."""
        chips = rules.starting_chips(players) if start is None else start
        return Table((Seat((), chips),) * players, chips, turn, removed=rules.checked_cards(removed))

    @staticmethod
    def standard(players: int, *, tactical: bool = False) -> "Table":
        if tactical:
            return Table.new(players, start=rules.TACTICAL_CHIPS, removed=rules.TACTICAL_REMOVED)
        return Table.new(players)

    @staticmethod
    def of(position: Position) -> "Table":
        return Table(
            position.seats,
            position.start,
            0,
            position.card,
            position.pot,
            position.removed,
            position.cards_removed,
            position.totals,
            position.rounds,
        )

    def opening(self) -> "Table":
        """The table before the first card, under the same rules and with the same player to move."""
        return replace(self, seats=(Seat((), self.start),) * self.players, card=None, pot=0)

    def next_round(self) -> "Table":
        """The opening of a match's next round, with this one's scores added to the totals."""
        if not (self.is_over and self.rounds):
            raise IllegalMoveError("There is no next round until this one is over, or after the last.")
        if (standings := self.standings) is None:
            raise IllegalMoveError("The totals need every stack. Enter those that are unknown first.")
        return replace(self.opening(), totals=standings, rounds=self.rounds - 1)

    def position(self) -> Position:
        """The decision before the player to move. Refuses, saying why, if there is none to analyse."""
        if self.card is None:
            raise ImpossiblePositionError(NO_OFFER)
        seats = self.in_turn_order(self.seats)
        return Position(
            self.card,
            self.pot,
            seats,
            removed=self.removed,
            start=self.start,
            cards_removed=self.cards_removed,
            totals=self.in_turn_order(self.totals),
            rounds=self.rounds,
        )

    def in_turn_order(self, by_seat: Sequence[_Item]) -> tuple[_Item, ...]:
        return (*by_seat[self.turn :], *by_seat[: self.turn])

    def in_seating_order(self, from_mover: Sequence[_Item]) -> tuple[_Item, ...]:
        return (*from_mover[-self.turn :], *from_mover[: -self.turn])

    @property
    def players(self) -> int:
        return len(self.seats)

    @property
    def mover(self) -> Seat:
        return self.seats[self.turn]

    @property
    def cards_taken(self) -> int:
        return sum(len(seat.cards) for seat in self.seats)

    @property
    def cards_played(self) -> int:
        """How many cards the whole game has."""
        return len(rules.CARDS) - self.cards_removed

    @property
    def cards_left(self) -> int:
        """How many cards are still to be revealed."""
        return max(self.cards_played - self.cards_taken - (self.card is not None), 0)

    @property
    def is_over(self) -> bool:
        return self.cards_taken >= self.cards_played

    @property
    def unseen(self) -> list[int]:
        return sorted(set(rules.CARDS).difference(self._on_table, self.removed))

    @property
    def spare_chips(self) -> int:
        """The chips of the starting total that are in no known stack and not on the card."""
        return self.start * self.players - self.pot - sum(seat.chips or 0 for seat in self.seats)

    @property
    def miscount(self) -> str | None:
        """A warning, if every stack is known and they do not add up to the starting total."""
        if not self.spare_chips or any(seat.chips is None for seat in self.seats):
            return None
        total = self.start * self.players
        return f"The chips add up to {total - self.spare_chips}, but {self.players} players start with {total} in all."

    @property
    def places(self) -> dict[int, Place]:
        """Where each card lies that is not unseen."""
        places: dict[int, Place] = {card: at for at, seat in enumerate(self.seats) for card in seat.cards}
        return places | dict.fromkeys(self.removed, REMOVED) | ({self.card: OFFERED} if self.card else {})

    def with_places(self, places: Mapping[int, Place]) -> "Table":
        def cards_at(wanted: Place) -> frozenset[int]:
            return frozenset(card for card, place in places.items() if place == wanted)

        seats = tuple(Seat(cards_at(index), seat.chips) for index, seat in enumerate(self.seats))
        return replace(self, seats=seats, card=min(cards_at(OFFERED), default=None), removed=cards_at(REMOVED))

    def with_card(self, card: int, place: Place | None) -> "Table":
        """The table with a card moved, or unseen again. A card that was on offer makes way for it."""
        places = {each: at for each, at in self.places.items() if each != card and not at == place == OFFERED}
        return self.with_places(places if place is None else places | {card: place})

    @property
    def can_pass(self) -> bool:
        return self.card is not None and (self.spare_chips if self.mover.chips is None else self.mover.chips) > 0

    @property
    def win_shares(self) -> list[float] | None:
        """Each seat's share of the win, once the game or the whole match is over and if every stack is known."""
        return win_shares(self.standings) if self.is_over and self.standings and not self.rounds else None

    @property
    def standings(self) -> tuple[int, ...] | None:
        """Each seat's score plus its total from earlier rounds, if every stack is known."""
        if any(seat.chips is None for seat in self.seats):
            return None
        return tuple(seat.score + self.total_of(index) for index, seat in enumerate(self.seats))

    def total_of(self, seat: int) -> int:
        return self.totals[seat] if self.totals else 0

    @property
    def terms(self) -> tuple[int, tuple[int, ...], int]:
        return self.cards_removed, self.totals, self.rounds

    @property
    def is_match(self) -> bool:
        return bool(self.totals or self.rounds)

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
        unknown = [index for index, seat in enumerate(self.seats) if seat.chips is None]
        if len(unknown) != 1 or not 0 <= self.spare_chips <= rules.MAX_CHIPS:
            return self
        return self.with_seat(unknown[0], Seat(self.seats[unknown[0]].cards, self.spare_chips))

    def seen_by(self, viewer: int | None) -> "Table":
        """The table with every stack but the viewer's hidden. With no viewer, nothing is."""
        seats = (seat if viewer in (None, index) else Seat(seat.cards) for index, seat in enumerate(self.seats))
        return replace(self, seats=tuple(seats))

    def reveal(self, card: int) -> "Table":
        if self.is_over:
            raise IllegalMoveError(f"The game is over: all {self.cards_played} cards are taken.")
        if self.card is not None:
            raise IllegalMoveError(f"The {self.card} has to be taken before the {card} is revealed.")
        return replace(self, card=card)

    def after(self, action: Action) -> "Table":
        """A pass pays a chip and moves the turn on. A take collects card and chips, and keeps the turn."""
        cards = self.mover.cards
        chips = self.mover.chips
        if self.card is None:
            raise IllegalMoveError("No card is on offer.")
        if Action(action) is Action.TAKE:
            taker = Seat(cards | {self.card}, None if chips is None else chips + self.pot)
            return replace(self, card=None, pot=0).with_seat(self.turn, taker)
        if not self.can_pass:
            raise IllegalMoveError(f"A player with no chips cannot pass; they must take the {self.card}.")
        paid = self.with_seat(self.turn, Seat(cards, None if chips is None else chips - 1))
        return replace(paid, pot=self.pot + 1, turn=(self.turn + 1) % self.players)

    @property
    def _on_table(self) -> list[int]:
        held = [card for seat in self.seats for card in seat.cards]
        return held if self.card is None else [self.card, *held]
