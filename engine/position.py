"""What everyone at the table can know when a card is on offer."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine import rules
from engine.errors import IllegalMoveError, ImpossiblePositionError
from engine.position_text import NO_OFFER, Fields, SeatFields, read_fields, write_fields
from engine.rules import Action
from engine.scoring import card_cost, score


@dataclass(frozen=True, init=False)
class Seat:
    """One player's cards and stack. `chips` is None when the stack is unknown."""

    cards: frozenset[int]
    chips: int | None

    def __init__(self, cards: Iterable[int] = (), chips: int | None = None) -> None:
        object.__setattr__(self, "cards", rules.checked_cards(cards))
        object.__setattr__(self, "chips", None if chips is None else rules.checked_chips(chips))

    @property
    def stack(self) -> int:
        """The chips, for callers that cannot go on without them."""
        if self.chips is None:
            raise IllegalMoveError("This needs a stack that is unknown; give every player's chips.")
        return self.chips

    @property
    def score(self) -> int:
        return score(self.cards, self.stack)


@dataclass(frozen=True, init=False, repr=False)
class Position:
    """The offered card, the chips on it, and the seats in turn order from the player to move.

    `removed` holds only the cards that everyone knows to be out; `start` is the starting stack. In a match,
    `totals` are the seats' points from earlier rounds, and `rounds` are still to come after this one.

    >>> str(Position.parse("21:3 / 22,20:5 / 7,8,9,30:? / 14:?"))
    '21:3/20,22:5/7-9,30/14'
    """

    card: int
    pot: int
    seats: tuple[Seat, ...]
    removed: frozenset[int]
    start: int
    cards_removed: int
    totals: tuple[int, ...]
    rounds: int

    def __init__(
        self,
        card: int,
        pot: int,
        seats: Iterable[Seat],
        *,
        removed: Iterable[int] = (),
        start: int | None = None,
        cards_removed: int = rules.CARDS_REMOVED,
        totals: Iterable[int] = (),
        rounds: int = 0,
    ) -> None:
        seats = tuple(seats)
        standard = rules.starting_chips(len(seats))
        object.__setattr__(self, "card", rules.checked_card(card))
        object.__setattr__(self, "pot", rules.checked_chips(pot))
        object.__setattr__(self, "seats", seats)
        object.__setattr__(self, "removed", rules.checked_cards(removed))
        object.__setattr__(self, "start", standard if start is None else rules.checked_chips(start))
        terms = rules.checked_terms(len(seats), cards_removed, totals, rounds)
        vars(self).update(zip(("cards_removed", "totals", "rounds"), terms, strict=True))
        self._check_cards()
        self._check_chips()
        if len(self.hidden_seats) == 1:
            deduced = (Seat(s.cards, self.hidden_chips) if s.chips is None else s for s in seats)
            object.__setattr__(self, "seats", tuple(deduced))

    @staticmethod
    def parse(text: str) -> "Position":
        """Read position text, as the product writes it or as people type it."""
        fields = read_fields(text)
        if fields.card is None:
            raise ImpossiblePositionError(NO_OFFER)
        seats = (Seat(*seat) for seat in fields.seats)
        return Position(
            fields.card,
            fields.pot,
            seats,
            removed=fields.removed,
            start=fields.start,
            cards_removed=fields.cards_removed,
            totals=fields.totals,
            rounds=fields.rounds,
        )

    def __str__(self) -> str:
        seats = tuple(SeatFields(seat.cards, seat.chips) for seat in self.seats)
        terms = (self.cards_removed, self.totals, self.rounds)
        return write_fields(Fields(self.card, self.pot, seats, self.removed, self.start, *terms))

    def __repr__(self) -> str:
        return f"Position.parse({str(self)!r})"

    @property
    def players(self) -> int:
        return len(self.seats)

    @property
    def mover(self) -> Seat:
        return self.seats[0]

    @property
    def cards_played(self) -> int:
        return len(rules.CARDS) - self.cards_removed

    @property
    def is_match(self) -> bool:
        return bool(self.totals or self.rounds)

    @property
    def cards_left(self) -> int:
        """How many cards are still to be revealed after the offered one."""
        return self.cards_played - 1 - sum(len(seat.cards) for seat in self.seats)

    @property
    def unseen(self) -> tuple[int, ...]:
        """The cards that may still appear, ascending."""
        placed = self.removed.union({self.card}, *(seat.cards for seat in self.seats))
        return tuple(card for card in rules.CARDS if card not in placed)

    @property
    def hidden_seats(self) -> tuple[int, ...]:
        return tuple(index for index, seat in enumerate(self.seats) if seat.chips is None)

    @property
    def hidden_chips(self) -> int:
        """The chips that the unknown stacks hold between them."""
        return self._starting_total - self._visible_chips if self.hidden_seats else 0

    @property
    def actions(self) -> tuple[Action, ...]:
        return (Action.TAKE, Action.PASS) if self.mover.chips else (Action.TAKE,)

    @property
    def warnings(self) -> tuple[str, ...]:
        """What looks like a slip, but can be analysed as given."""
        if self.hidden_seats or self._visible_chips == self._starting_total:
            return ()
        return (
            f"The chips add up to {self._visible_chips}, but {self.players} players start with "
            f"{self._starting_total} in all. The table is analysed as given.",
        )

    def cost(self, seat: int = 0) -> int:
        """The points that the offered card would add to a seat's hand, before chips."""
        return card_cost(self.seats[seat].cards, self.card)

    @property
    def _starting_total(self) -> int:
        return self.start * self.players

    @property
    def _visible_chips(self) -> int:
        return self.pot + sum(seat.chips or 0 for seat in self.seats)

    def _check_cards(self) -> None:
        held = [card for seat in self.seats for card in seat.cards]
        rules.check_places([self.card, *held], self.removed)
        if len(self.removed) > self.cards_removed:
            raise ImpossiblePositionError(
                f"{len(self.removed)} cards are marked as removed, but only {self.cards_removed} are."
            )
        if self.cards_left < 0:
            raise ImpossiblePositionError(
                f"The hands hold {len(held)} cards, {len(held) + 1} with the offered one, "
                f"but only {self.cards_played} are played."
            )

    def _check_chips(self) -> None:
        if self.mover.chips is None:
            raise ImpossiblePositionError("The stack of the player to move must be given, as in 20,22:5.")
        if self._visible_chips > rules.MAX_CHIPS:
            raise ImpossiblePositionError(
                f"The chips add up to {self._visible_chips}; the limit is {rules.MAX_CHIPS} in all."
            )
        if self._starting_total > rules.MAX_CHIPS:
            raise ImpossiblePositionError(
                f"{self.players} players starting with {self.start} chips makes {self._starting_total}; "
                f"the limit is {rules.MAX_CHIPS} in all."
            )
        if self.hidden_chips < 0:
            raise ImpossiblePositionError(
                f"The known chips already add up to {self._visible_chips}, but {self.players} players "
                f"start with only {self._starting_total} in all."
            )
