"""What lies on the table. Positions, tables and position text all hold one such layout."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from engine.errors import InputError
from engine.rules import (
    CARDS,
    MAX_CHIPS,
    SINGLE_GAME,
    Rules,
    Standing,
    checked_cards,
    checked_chips,
    checked_number,
    starting_chips,
)
from engine.scoring import score


@dataclass(frozen=True, init=False)
class Seat:
    """One player's cards and stack. `chips` is None for a stack that is unknown, or only `between` two sizes.

    The player also holds so many `face_down` cards, which have been forgotten.
    """

    cards: frozenset[int]
    chips: int | None
    face_down: int
    between: tuple[int, int] | None

    def __init__(
        self,
        cards: Iterable[int] = (),
        chips: int | None = None,
        face_down: int = 0,
        between: tuple[int, int] | None = None,
    ) -> None:
        if between and chips is None:
            least, most = map(checked_chips, between)
            if least > most:
                raise InputError(f"The range of chips {least}-{most} goes downwards; did you mean {most}-{least}?")
            chips = least if least == most else None
        vars(self).update(
            cards=checked_cards(cards),
            chips=None if chips is None else checked_chips(chips),
            face_down=face_down and checked_number(face_down, "The number of face-down cards", 0, len(CARDS)),
            between=between if chips is None and between != (0, MAX_CHIPS) else None,
        )

    def with_chips(self, chips: int | None, between: tuple[int, int] | None = None) -> "Seat":
        return Seat(self.cards, chips, self.face_down, between)

    def plus_chips(self, chips: int) -> "Seat":
        """The seat with so many more chips, or fewer. An open range stays open."""
        if self.between is None:
            return self.with_chips(None if self.chips is None else self.chips + chips)
        least, most = (min(max(end + chips, 0), MAX_CHIPS) for end in self.between)
        return self.with_chips(None, (least, MAX_CHIPS if self.between[1] == MAX_CHIPS else most))

    @property
    def possible_chips(self) -> range:
        least, most = (self.between or (0, MAX_CHIPS)) if self.chips is None else (self.chips, self.chips)
        return range(least, most + 1)

    @property
    def stack(self) -> int:
        """The seat's chips, for callers that cannot go on without them. An unknown stack is refused."""
        if self.chips is None:
            raise InputError("This needs a stack that is unknown; give every player's chips.")
        return self.chips

    @property
    def score(self) -> int:
        if self.face_down:
            raise InputError("This needs a card that lies face down; give every player's cards.")
        return score(self.cards, self.stack)


@dataclass(frozen=True)
class Layout:
    """The seats and the offered card, if there is one, with the rules and the standing under which they are played."""

    seats: tuple[Seat, ...]
    rules: Rules
    card: int | None = None
    pot: int = 0
    standing: Standing = SINGLE_GAME
    unplaced: int = field(default=0, kw_only=True)  # face-down cards of which even the holder is forgotten

    def __post_init__(self) -> None:
        starting_chips(self.players)
        if clash := checked_cards(self._face_up) & self.rules.removed:
            raise InputError(f"Card {min(clash)} is on the table, so it cannot be removed too.")
        totals = self.standing.totals
        if totals and len(totals) != self.players:
            raise InputError(f"There are {len(totals)} totals for {self.players} players.")
        if totals and not any(totals):  # so that level totals equal none
            vars(self).update(standing=Standing((), self.standing.rounds))

    @property
    def players(self) -> int:
        return len(self.seats)

    @property
    def is_match(self) -> bool:
        return self.standing != SINGLE_GAME

    @property
    def cards_taken(self) -> int:
        return sum(len(seat.cards) for seat in self.seats) + self.face_down

    @property
    def face_down(self) -> int:
        """How many cards have been taken, and forgotten."""
        return sum(seat.face_down for seat in self.seats) + self.unplaced

    @property
    def is_known(self) -> bool:
        """Whether every hand and every stack is known."""
        return not (self.hidden_seats or self.face_down)

    @property
    def scores(self) -> tuple[int | None, ...]:
        """Each seat's score as it stands, or None where a stack or a card is unknown."""
        return tuple(None if s.chips is None or s.face_down or self.unplaced else s.score for s in self.seats)

    @property
    def cards_left(self) -> int:
        """How many cards are still to be revealed."""
        return max(self.rules.cards_played - self.cards_taken - (self.card is not None), 0)

    @property
    def unseen(self) -> tuple[int, ...]:
        """The cards that may still appear, or lie face down, ascending."""
        return tuple(sorted(set(CARDS).difference(self._face_up, self.rules.removed)))

    @property
    def hidden_seats(self) -> tuple[int, ...]:
        return tuple(index for index, seat in enumerate(self.seats) if seat.chips is None)

    @property
    def visible_chips(self) -> int:
        return self.pot + sum(seat.chips or 0 for seat in self.seats)

    @property
    def spare_chips(self) -> int:
        """The chips of the starting total that are in no known stack and not on the card."""
        return self.rules.start * self.players - self.visible_chips

    @property
    def miscount(self) -> str | None:
        """A warning, if every stack is known and they do not add up to the starting total."""
        if self.hidden_seats or not self.spare_chips:
            return None
        total = self.rules.start * self.players
        return f"The chips add up to {self.visible_chips}, but {self.players} players start with {total} in all."

    @property
    def _face_up(self) -> list[int]:
        held = [card for seat in self.seats for card in seat.cards]
        return held if self.card is None else [self.card, *held]
