"""Batches of recorded games."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from analysis.kernels.arrays import Bools, Float32s, Int16s, Structs
from analysis.kernels.features import POLICY_FEATURES, VALUE_FEATURES, as_rows
from analysis.kernels.policy import Players
from analysis.kernels.self_play import MOVE, Recording, Seating, record_games
from analysis.kernels.table import SEATS, TABLE, opening_tables, position_of
from analysis.kernels.workspace import new_workspace
from analysis.players import styles
from analysis.players.model import current_model
from analysis.players.population import traits
from engine import Position, rules
from engine.table import Table

TABLE_SIZES = {3: 0.42, 4: 0.19, 5: 0.15, 6: 0.12, 7: 0.12}
_TACTICAL_SHARE = 0.12
_ODD_STACKS_SHARE = 0.04
_MOVES_A_GAME = 220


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


def new_tables(rng: np.random.Generator, count: int, *, players: int | None = None) -> Structs:
    """Tables at which any seat may start: of every size and variant, or standard ones of a given size."""
    if players:
        tables = _opening(players, None, frozenset()).repeat(count)
    else:
        sizes = rng.choice(list(TABLE_SIZES), count, p=list(TABLE_SIZES.values())).tolist()
        tables = np.array([_opening(size, *_variant(rng, size))[0] for size in sizes], TABLE)
    tables["mover"] = rng.integers(tables["players"])
    return tables


def _variant(rng: np.random.Generator, players: int) -> tuple[int | None, frozenset[int]]:
    draw = rng.random()
    if draw < _TACTICAL_SHARE:
        return rules.TACTICAL_CHIPS, rules.TACTICAL_REMOVED
    odd = draw > 1 - _ODD_STACKS_SHARE
    return int(rng.integers(3, rules.MAX_CHIPS // players + 1)) if odd else None, frozenset()


@cache
def _opening(players: int, start: int | None, removed: frozenset[int]) -> Structs:
    return opening_tables([Table.new(players, start=start, removed=removed)])


def play_games(tables: Structs, habits: Structs, networks: Int16s, seed: int, learns: Bools | None = None) -> Games:
    """Play the tables out, with `habits[game, seat]`. Giving the seats that learn turns exploring on."""
    room = len(tables) * _MOVES_A_GAME + 2000
    recording = Recording(np.zeros(room, MOVE), np.empty(room, POLICY_FEATURES), np.zeros((3, room), VALUE_FEATURES))
    learners = np.zeros(habits.shape, bool) if learns is None else learns
    seating = Seating(Players(habits, networks), traits(habits), learners)
    count = record_games(tables.copy(), seating, seed, recording, new_workspace())
    rows = (as_rows(shown[..., :count]) for shown in (recording.policy_features, recording.value_features))
    return Games(recording.moves[:count], *rows)


def games_between(rng: np.random.Generator, tables: Structs, seat_styles: Sequence[str]) -> Games:
    """Games in which seat n plays the n-th style, or the last one named."""
    named = [*seat_styles, *[seat_styles[-1]] * SEATS][:SEATS]
    habits = np.stack([rng.choice(styles.pool(style), len(tables)) for style in named], axis=1)
    return play_games(tables, habits, current_model().networks, int(rng.integers(2**62)))


def one_a_game(rng: np.random.Generator, moves: Structs) -> Structs:
    """A random one of these moves from each game, which makes them independent."""
    moves = rng.permutation(moves)
    return moves[np.unique(moves["game"], return_index=True)[1]]


def real_positions(rng: np.random.Generator, count: int, *, players: int | None = None) -> list[Position]:
    """One unforced decision from each of some standard games between `mixed` players; table sizes take turns."""
    sizes = [players] if players else list(TABLE_SIZES)
    tables = opening_tables([Table.new(sizes[game % len(sizes)]) for game in range(count)])
    games = games_between(rng, tables, [styles.MIXED])
    return list(map(position_of, one_a_game(rng, games.moves[games.free])["table"]))
