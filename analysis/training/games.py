"""Batches of recorded games."""

from dataclasses import dataclass

import numpy as np

from analysis.habits import traits
from analysis.kernels.bits import mask_of
from analysis.kernels.features import POLICY_INPUTS, VALUE_INPUTS
from analysis.kernels.jit import Array
from analysis.kernels.outlook import OUTLOOK
from analysis.kernels.selfplay import MOVE, record_games
from analysis.kernels.table import SEATS, TABLE
from engine import rules

TABLE_SIZES = {3: 0.52, 4: 0.18, 5: 0.12, 6: 0.09, 7: 0.09}
_TACTICAL_SHARE = 0.12
_ODD_STACKS_SHARE = 0.04
_MOVES_A_GAME = 220


@dataclass(frozen=True)
class Games:
    moves: Array
    policy_rows: Array
    value_rows: Array

    @property
    def free(self) -> Array:
        """Which moves were not forced."""
        tables = self.moves["table"]
        return tables["chips"][np.arange(len(tables)), tables["mover"]] > 0


def new_tables(rng: np.random.Generator, count: int, *, players: int | None = None) -> Array:
    """Tables before the first card: of every size and variant, or standard ones of a given size."""
    tables = np.zeros(count, TABLE)
    tables["players"] = players or rng.choice(list(TABLE_SIZES), count, p=list(TABLE_SIZES.values()))
    tables["left"] = rules.CARDS_PLAYED
    tables["unseen"] = mask_of(rules.CARDS)
    stacks = np.array([rules.starting_chips(size) for size in tables["players"]])
    if players is None:
        variant = rng.random(count)
        tactical, odd = variant < _TACTICAL_SHARE, variant > 1 - _ODD_STACKS_SHARE
        tables["unseen"][tactical] &= ~mask_of(rules.TACTICAL_REMOVED)
        stacks[tactical] = rules.TACTICAL_CHIPS
        stacks[odd] = rng.integers(3, rules.MAX_CHIPS // tables["players"][odd] + 1)
    tables["chips"] = stacks[:, None] * (np.arange(SEATS) < tables["players"][:, None])
    return tables


def play_games(tables: Array, habits: Array, networks: Array, seed: int, learns: Array | None = None) -> Games:
    """Play the tables out, with `habits[game, seat]`. Giving the seats that learn turns exploring on."""
    room = len(tables) * _MOVES_A_GAME + 2000
    moves = np.zeros(room, MOVE)
    policy_rows = np.empty((room, POLICY_INPUTS), np.float32)
    value_rows = np.empty((3, room, VALUE_INPUTS), np.float32)
    seats = habits, traits(habits), np.zeros(habits.shape, bool) if learns is None else learns
    space = np.zeros(1, TABLE), np.zeros(2, OUTLOOK), np.zeros(len(rules.CARDS), np.int8)
    count = record_games(
        tables.copy(), *seats, networks, seed, learns is not None, moves, policy_rows, value_rows, *space
    )
    return Games(moves[:count], policy_rows[:count], value_rows[:, :count])
