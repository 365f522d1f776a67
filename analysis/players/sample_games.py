"""Games between named styles, and positions from them."""

from collections.abc import Sequence

import numpy as np

from analysis.kernels.arrays import Structs
from analysis.kernels.table import SEATS, opening_tables, position_of
from analysis.players.model import Model
from analysis.players.pools import pool
from analysis.players.self_play import TABLE_SIZES, Games, one_a_game, play_games
from analysis.players.styles import MIXED, Style, at_table
from engine import Position
from engine.rules import CARDS_REMOVED, MIN_PLAYERS
from engine.table import Table


def games_between(
    rng: np.random.Generator,
    tables: Structs,
    seat_styles: Sequence[Style],
    model: Model,
    cards_removed: int = CARDS_REMOVED,
) -> Games:
    """Games in which seat n plays the n-th style, or the last one named."""
    named = [*seat_styles, *[seat_styles[-1]] * SEATS][:SEATS]
    pools = (pool(at_table(style, int(tables["players"].max(initial=MIN_PLAYERS))), model) for style in named)
    habits = np.stack([rng.choice(each, len(tables)) for each in pools], axis=1)
    return play_games(tables, habits, model.networks_for(cards_removed), int(rng.integers(2**62)))


def real_positions(rng: np.random.Generator, count: int, model: Model) -> list[Position]:
    """One unforced decision from each of some standard games between `mixed` players; table sizes take turns."""
    sizes = list(TABLE_SIZES)
    tables = opening_tables([Table.new(sizes[game % len(sizes)]) for game in range(count)])
    games = games_between(rng, tables, [MIXED], model)
    return list(map(position_of, one_a_game(rng, games.moves[games.free])["table"]))
