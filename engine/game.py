"""A whole game: a table plus the hidden order of the deck."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence

from engine.position import Position
from engine.rules import CARDS, MIN_PLAYERS, Action, Rules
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
