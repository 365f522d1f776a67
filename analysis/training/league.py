"""Whom a learner plays against. Network 0 learns, the members come next, and then its past versions."""

from collections.abc import Callable

import numpy as np

from analysis.kernels.arrays import Bools, Structs
from analysis.kernels.habits import COIN, FORMULA, NETWORK, habit
from analysis.kernels.table import SEATS
from analysis.training.members import NETWORK_KINDS, habits_of, kinds_at_tables

# Given tables and the number of networks: habits by [game, seat], and which seats are the learner.
# Seat 0 always is.
Matchmaker = Callable[[np.random.Generator, Structs, int], tuple[Structs, Bools]]

_MIRROR_GAMES = 0.06
_EXTRA_LEARNERS = 0.1
_THRESHOLD_GAMES = 0.3  # under a house rule
_COIN_TOSSERS = 0.03  # of those who follow a rule of thumb


def _first_seat(tables: Structs) -> Bools:
    return np.tile(np.arange(SEATS) == 0, (len(tables), 1))


def mirror(noise: float) -> Matchmaker:
    """A matchmaker that puts the learner in every seat."""

    def seats(_rng: np.random.Generator, tables: Structs, _networks: int) -> tuple[Structs, Bools]:
        shape = (len(tables), SEATS)
        return np.tile(habit(NETWORK, noise=noise), shape), np.ones(shape, bool)

    return seats


def league(rng: np.random.Generator, tables: Structs, networks: int) -> tuple[Structs, Bools]:
    """The members, with past versions in the expert's place, and a few copies of the learner."""
    kinds = kinds_at_tables(rng, len(tables))
    habits = habits_of(rng, kinds)
    habits["network"][kinds == 0] = rng.integers(NETWORK_KINDS, networks, (kinds == 0).sum())
    habits[(habits["rule"] == FORMULA) & (rng.random(kinds.shape) < _COIN_TOSSERS)] = habit(COIN)
    learns = _first_seat(tables) | (rng.random(kinds.shape) < _EXTRA_LEARNERS)
    learns |= rng.random((len(tables), 1)) < _MIRROR_GAMES
    habits[learns] = habit(NETWORK)
    return habits, learns


def exploiter(_rng: np.random.Generator, tables: Structs, networks: int) -> tuple[Structs, Bools]:
    """One learner a table, against the last network exactly as it plays."""
    learns = _first_seat(tables)
    return np.where(learns, habit(NETWORK), habit(NETWORK, network=networks - 1)), learns


def house_league(rng: np.random.Generator, tables: Structs, networks: int) -> tuple[Structs, Bools]:
    """Versions of the learner, as no member knows the house rule; or thresholds, mostly ones that take nearly all."""
    learns = _first_seat(tables)
    habits = habit(NETWORK).repeat(learns.size).reshape(learns.shape)
    habits["network"] = rng.integers(1, networks, habits.shape) * ~learns
    simple = (rng.random((len(tables), 1)) < _THRESHOLD_GAMES) & ~learns
    habits[simple] = habit(FORMULA, chip_worth=1)
    thresholds = rng.triangular(0, 25, 30, (len(tables), 1)).round() + rng.integers(-1, 2, habits.shape)
    habits["threshold"][simple] = thresholds[simple]
    return habits, learns
