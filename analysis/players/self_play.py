"""Batches of recorded games."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from analysis.kernels.arrays import Bools, Floats, Int16s, Structs
from analysis.kernels.deals import DEAL, NONE_HIDDEN, draw_deals
from analysis.kernels.habits import Players
from analysis.kernels.table import SEATS, TABLE, opening_tables
from analysis.kernels.whole_games import DECISION, NO_ANSWER, play_until_asked
from analysis.kernels.workspace import new_workspace
from engine import rules
from engine.rules import Rules
from engine.table import Table

TABLE_SIZES = {3: 0.42, 4: 0.19, 5: 0.15, 6: 0.12, 7: 0.12}
_TACTICAL_SHARE = 0.12
_ODD_STACKS_SHARE = 0.04


@dataclass(frozen=True)
class Games:
    moves: Structs
    ends: Structs  # each game's last table

    @property
    def wins(self) -> Floats:
        """By [game, seat]: the share of the win."""
        return win_shares_in(self.ends)

    @property
    def free(self) -> Bools:
        """Which moves were not forced."""
        tables = self.moves["table"]
        return tables["chips"][np.arange(len(tables)), tables["mover"]] > 0


def win_shares_in(ends: Structs) -> Floats:
    """By [game, seat]: the share of the win at each of these last tables."""
    seated = np.arange(SEATS)[:, None] < ends["players"]
    scores = np.where(seated, (ends["penalty"] - ends["chips"]).T, np.inf)  # NumPy is slow along a short last axis
    lowest = scores == scores.min(axis=0)
    return (lowest / lowest.sum(axis=0)).T


def new_tables(rng: np.random.Generator, count: int, *, players: int | None = None) -> Structs:
    """Tables at which any seat may start: of every size and variant, or standard ones of a given size."""
    if players:
        tables = opening_of(players, Rules.of(players)).repeat(count)
    else:
        sizes = rng.choice(list(TABLE_SIZES), count, p=list(TABLE_SIZES.values())).tolist()
        tables = np.array([opening_of(size, _variant(rng, size))[0] for size in sizes], TABLE)
    tables["mover"] = rng.integers(tables["players"])
    return tables


def _variant(rng: np.random.Generator, players: int) -> Rules:
    draw = rng.random()
    if draw < _TACTICAL_SHARE:
        return rules.TACTICAL
    odd = draw > 1 - _ODD_STACKS_SHARE
    return Rules.of(players, start=int(rng.integers(3, rules.MAX_CHIPS // players + 1)) if odd else None)


@cache
def opening_of(players: int, played_by: Rules) -> Structs:
    return opening_tables([Table.new(players, played_by)])


def play_games(tables: Structs, habits: Structs, networks: Int16s, seed: int) -> Games:
    """Play the tables out, with `habits[game, seat]`."""
    deals = np.zeros(len(tables), DEAL)
    for game, table in enumerate(tables):
        draw_deals(table, 1, NONE_HIDDEN, seed, game, deals[game : game + 1])
    deals["habit"] = np.arange(len(tables))[:, None]
    players = Players(np.ascontiguousarray(habits.T), networks)
    unshifted, unasked = np.zeros(len(tables), np.int64), np.zeros(SEATS, bool)
    room = np.empty((tables["left"] * (tables["chips"].sum(axis=1) + 1)).sum(), DECISION)
    ends = tables.copy()
    count = play_until_asked(ends, deals, unshifted, players, unasked, NO_ANSWER, False, room, new_workspace())
    return Games(room[:count].copy(), ends)


def one_a_game(rng: np.random.Generator, moves: Structs) -> Structs:
    """A random one of these moves from each game, which makes them independent."""
    moves = rng.permutation(moves)
    return moves[np.unique(moves["game"], return_index=True)[1]]
