"""Batches of recorded games."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from analysis.kernels.arrays import Bools, Float32s, Int16s, Structs
from analysis.kernels.bits import mask_of
from analysis.kernels.features import POLICY_FEATURES, TRAITS, VALUE_FEATURES, as_rows
from analysis.kernels.habits import Players
from analysis.kernels.self_play import MOVE, Recording, Seating, record_games
from analysis.kernels.table import TABLE, opening_tables
from analysis.kernels.workspace import new_workspace
from engine import rules
from engine.rules import Rules
from engine.table import Table

TABLE_SIZES = {3: 0.42, 4: 0.19, 5: 0.15, 6: 0.12, 7: 0.12}
_TACTICAL_SHARE = 0.12
_ODD_STACKS_SHARE = 0.04
_MOVES_A_GAME = 500


@dataclass(frozen=True)
class Games:
    moves: Structs
    policy_rows: Float32s
    value_rows: Float32s

    @property
    def endings(self) -> Structs:
        """Each game's last move, whose `wins` and `scores` are the result."""
        return self.moves[self.moves["played"] & (self.moves["table"]["left"] == 0)]

    @property
    def free(self) -> Bools:
        """Which moves were not forced."""
        tables = self.moves["table"]
        return tables["chips"][np.arange(len(tables)), tables["mover"]] > 0


def new_tables(
    rng: np.random.Generator, count: int, *, players: int | None = None, cards_removed: int | None = None
) -> Structs:
    """Tables at which any seat may start: of every size and variant, or standard ones of a given size.

    With `cards_removed`, they follow that house rule, and none is tactical.
    """
    if players:
        tables = _opening(players, Rules.of(players)).repeat(count)
    else:
        sizes = rng.choice(list(TABLE_SIZES), count, p=list(TABLE_SIZES.values())).tolist()
        tables = np.array([_opening(size, _variant(rng, size))[0] for size in sizes], TABLE)
    if cards_removed is not None:
        tables["unseen"] = mask_of(rules.CARDS)
        tables["left"] = len(rules.CARDS) - cards_removed
    tables["mover"] = rng.integers(tables["players"])
    return tables


def _variant(rng: np.random.Generator, players: int) -> Rules:
    draw = rng.random()
    if draw < _TACTICAL_SHARE:
        return rules.TACTICAL
    odd = draw > 1 - _ODD_STACKS_SHARE
    return Rules.of(players, start=int(rng.integers(3, rules.MAX_CHIPS // players + 1)) if odd else None)


@cache
def _opening(players: int, played_by: Rules) -> Structs:
    return opening_tables([Table.new(players, played_by)])


def play_games(tables: Structs, habits: Structs, networks: Int16s, seed: int) -> Games:
    """Play the tables out, with `habits[game, seat]`."""
    seating = Seating(Players(habits, networks), np.zeros(habits.shape, TRAITS), np.zeros(habits.shape, bool))
    return play_seated(tables, seating, seed)


def play_seated(tables: Structs, seating: Seating, seed: int) -> Games:
    room = len(tables) * _MOVES_A_GAME + 2000
    recording = Recording(np.zeros(room, MOVE), np.empty(room, POLICY_FEATURES), np.zeros((3, room), VALUE_FEATURES))
    count = record_games(tables.copy(), seating, seed, recording, new_workspace())
    rows = (as_rows(shown[..., :count]) for shown in (recording.policy_features, recording.value_features))
    return Games(recording.moves[:count], *rows)


def one_a_game(rng: np.random.Generator, moves: Structs) -> Structs:
    """A random one of these moves from each game, which makes them independent."""
    moves = rng.permutation(moves)
    return moves[np.unique(moves["game"], return_index=True)[1]]
