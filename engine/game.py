"""A whole game: a table plus the hidden order of the deck."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence

from engine.drawing import table_html, table_text
from engine.errors import InputError, quoted
from engine.position import Position
from engine.rules import (
    CARDS,
    CARDS_REMOVED,
    MAX_PLAYERS,
    MAX_SEED,
    MIN_PLAYERS,
    Action,
    Rules,
    checked_cards,
    checked_number,
)
from engine.scoring import win_shares
from engine.table import Table

Player = Callable[[Position], Action]


def shuffled_deck(rng: random.Random, rules: Rules | None = None) -> list[int]:
    """The cards that will be played, in order."""
    rules = rules or Rules.of(MIN_PLAYERS)
    return rng.sample(sorted(set(CARDS) - rules.removed), rules.cards_played)


def play(table: Table, deck: Iterable[int], players: Sequence[Player]) -> Iterator[Table]:
    """Referee a game: yields the table at each decision, and last as it ends.

    The players are shown a Position, which holds nothing of the deck.
    """
    coming = iter(deck)
    while not table.is_over:
        if table.card is None:
            table = table.reveal(next(coming))
        yield table
        table = table.after(players[table.turn](table.position()) if table.can_pass else Action.TAKE)
    yield table


class Game:
    """A game to step through. Seat 0 starts. Show a player its `position`, which holds nothing of the deck.

    The `deck` is the cards in the order of play; without one they are shuffled, by the `seed` if there is one.
    `tactical`, `removed` and `start` vary the rules. With `hidden_stacks`, positions hold no rival's stack.

    >>> game = Game(players=3, deck=range(3, 27))
    >>> game.play("pass")
    >>> game.turn, str(game.position)
    (1, '3:1/-:11/-:11/-:10')
    """

    def __init__(
        self,
        players: int = MIN_PLAYERS,
        *,
        seed: int | None = None,
        deck: Iterable[int] | None = None,
        hidden_stacks: bool = False,
        tactical: bool = False,
        removed: int = CARDS_REMOVED,
        start: int | None = None,
    ) -> None:
        players = checked_number(players, "The number of players", MIN_PLAYERS, MAX_PLAYERS)
        rules = Rules.of(players, tactical=tactical, removed=removed, start=start)
        rng = random.Random(None if seed is None else checked_number(seed, "The seed", 0, MAX_SEED))
        self._deck = shuffled_deck(rng, rules) if deck is None else _checked_deck(deck, rules)
        self._hidden_stacks = hidden_stacks
        self._tables = [Table.new(players, rules).reveal(self._deck[0])]

    @property
    def position(self) -> Position:
        """The decision before the player to move."""
        if self.is_over:
            raise InputError("The game is over, so nobody is to move. Its `scores` are the result.")
        return self.seen_by(self.turn).position()

    @property
    def turn(self) -> int:
        """The seat that is to move."""
        return self._tables[-1].turn

    @property
    def is_over(self) -> bool:
        return self._tables[-1].is_over

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's points so far. They count every stack, so they are not for a player's eyes."""
        return tuple(seat.score for seat in self._tables[-1].seats)

    @property
    def wins(self) -> tuple[float, ...]:
        """Each seat's share of the win, which is 0 for all until the game is over."""
        return tuple(share * self.is_over for share in win_shares(self.scores))

    def seen_by(self, seat: int) -> Table:
        """The table in seating order, as that seat sees it."""
        table = self._tables[-1]
        seat = checked_number(seat, "The seat", 0, table.players - 1)
        return table.seen_by(seat) if self._hidden_stacks else table

    def play(self, action: Action | str) -> None:
        """Take or pass for the player to move. A take reveals the next card."""
        table = self._tables[-1]
        move = str(action).strip().lower()
        if table.is_over:
            raise InputError(f"The game is over: all {len(self._deck)} cards are taken.")
        if move not in list(Action):
            raise InputError(f"{quoted(action)} is not a move; choose from {', '.join(Action)}.")
        table = table.after(Action(move))
        self._tables.append(table if table.card or table.is_over else table.reveal(self._deck[table.cards_taken]))

    def undo(self) -> Action:
        """Take back the last move, and return it. The deck keeps its order."""
        if len(self._tables) == 1:
            raise InputError("There is no move to undo.")
        return Action.PASS if self._tables.pop().pot else Action.TAKE

    def __copy__(self) -> "Game":
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _tables=list(self._tables))
        return twin

    def __repr__(self) -> str:
        return table_text(*self._shown())

    def _repr_html_(self) -> str:
        return table_html(*self._shown())

    def _shown(self) -> tuple[Table, list[str], int]:
        table = self._tables[-1] if self.is_over else self.seen_by(self.turn)
        return table, [f"Seat {seat}" for seat in range(table.players)], self.turn


def _checked_deck(deck: Iterable[int], rules: Rules) -> list[int]:
    if not isinstance(deck, Iterable):
        raise InputError(f"The deck has to be a list of cards, not {quoted(deck)}.")
    cards = list(deck)
    if out := checked_cards(cards) & rules.removed:
        raise InputError(f"The {min(out)} is removed under these rules, so it cannot be in the deck.")
    if len(cards) != rules.cards_played:
        raise InputError(f"The deck has {len(cards)} cards, but {rules.cards_played} are played.")
    return list(map(int, cards))
