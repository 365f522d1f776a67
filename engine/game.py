"""A whole game: a position plus the hidden order of the deck."""

import random
from collections.abc import Iterable, Sequence

from engine import rules
from engine.errors import IllegalMoveError, ImpossiblePositionError
from engine.position import Position, Seat
from engine.rules import Action


def shuffled_deck(rng: random.Random, removed: Iterable[int] = ()) -> list[int]:
    """The 24 cards that will be played, in order."""
    return rng.sample(sorted(set(rules.CARDS) - set(removed)), rules.CARDS_PLAYED)


class Game:
    """The referee. Players are shown `position`, which holds nothing of the deck.

    Seats are numbered from the first player; `turn` is the seat to move.
    """

    def __init__(
        self, players: int, deck: Sequence[int], *, removed: Iterable[int] = (), start: int | None = None
    ) -> None:
        if len(rules.checked_cards(deck)) != rules.CARDS_PLAYED:
            raise ImpossiblePositionError(f"A deck has {rules.CARDS_PLAYED} cards, not {len(deck)}.")
        chips = rules.starting_chips(players) if start is None else start
        self.position = Position(deck[0], 0, [Seat((), chips)] * players, removed=removed, start=chips)
        self.turn = 0
        self.over = False
        self._coming = iter(deck[1:])

    def play(self, action: Action) -> None:
        if self.over:
            raise IllegalMoveError(f"The game is over: all {rules.CARDS_PLAYED} cards are taken.")
        if Action(action) is Action.PASS:
            self.position = self.position.after_pass()
            self.turn = (self.turn + 1) % self.position.players
        elif self.position.cards_left:
            self.position = self.position.after_take(next(self._coming))
        else:
            self.over = True

    @property
    def seats(self) -> tuple[Seat, ...]:
        seats = self.position.seats_after_take() if self.over else self.position.seats
        return seats[-self.turn :] + seats[: -self.turn]

    @property
    def scores(self) -> list[int]:
        return [seat.score for seat in self.seats]
