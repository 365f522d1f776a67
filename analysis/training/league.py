"""Whom the learner plays against."""

import numpy as np

from analysis.habits import formulas, habit, quirks
from analysis.kernels.jit import Array
from analysis.kernels.policy import COIN, NETWORK
from analysis.kernels.table import SEATS

_MIRROR_GAMES = 0.2
_SIMPLE_GAMES = 0.05
_SEAT_SHARES = {"learner": 0.25, "quirky": 0.42, "past": 0.28, "simple": 0.05}


def league_seats(rng: np.random.Generator, tables: Array, past_versions: int) -> tuple[Array, Array]:
    """Habits by [game, seat], and which seats are the learner. Network 0 learns; the rest are its past."""
    shape = (len(tables), SEATS)
    role = rng.choice(list(_SEAT_SHARES), shape, p=list(_SEAT_SHARES.values()))
    kind_of_game = rng.random(len(tables))
    role[kind_of_game < _MIRROR_GAMES] = "learner"
    role[kind_of_game > 1 - _SIMPLE_GAMES] = "simple"
    role[np.arange(len(tables)), rng.integers(tables["players"])] = "learner"

    habits = habit(NETWORK).repeat(role.size).reshape(shape)
    quirky, past, simple = (role == name for name in ("quirky", "past", "simple"))
    habits[quirky] = quirks(rng, quirky.sum())
    habits[past] = quirks(rng, past.sum(), spread=0.5)
    habits["network"][past] = rng.integers(1, past_versions + 1, past.sum())
    habits[simple] = formulas(rng, simple.sum())
    habits[simple & (rng.random(shape) < 0.04)] = habit(COIN)
    return habits, role == "learner"


def exploiter_seats(rng: np.random.Generator, tables: Array, _past_versions: int) -> tuple[Array, Array]:
    """One learner a table, against network 1 exactly as it plays."""
    learns = np.arange(SEATS) == rng.integers(tables["players"])[:, None]
    return np.where(learns, habit(NETWORK), habit(NETWORK, network=1)), learns
