"""Teaches the network that guesses hidden stacks."""

from collections.abc import Iterator

import numpy as np

from analysis.hidden_chips import STACKS_SHAPE, stack_curves, stack_features
from analysis.kernels.jit import Array
from analysis.kernels.network import pack
from analysis.kernels.table import SEATS
from analysis.networks import Layers, softmax
from analysis.training.games import new_tables, play_games
from analysis.training.league import league_seats
from analysis.training.optimiser import Learner, fresh_layers

_GAMES_A_ROUND = 192
_SAMPLE = 0.06
_RATE = 0.004


def _guesses(rng: np.random.Generator, tables: Array) -> tuple[Array, Array, Array]:
    """For each table: a rival to guess, the later rivals who are unknown too, and their chips together."""
    rows, players = np.arange(len(tables)), tables["players"][:, None]
    distance = (np.arange(SEATS) - tables["mover"][:, None]) % players
    guessed = rng.integers(1, players - 1)
    later = (distance > guessed) & (np.arange(SEATS) < players)
    fewer = later & (rng.random(later.shape) < 0.85)
    later = np.where(fewer.any(axis=1, keepdims=True), fewer, later)
    seats = (tables["mover"] + guessed[:, 0]) % players[:, 0]
    return seats, later, tables["chips"][rows, seats] + (tables["chips"] * later).sum(axis=1)


def _teach(learner: Learner, rng: np.random.Generator, tables: Array, rate: float) -> None:
    seats, later, spare = _guesses(rng, tables)
    curves, possible = stack_curves(spare)
    rows = np.arange(len(tables))

    def slope(outputs: Array) -> Array:
        chances = softmax(np.einsum("nkc,nc->nk", curves, outputs), possible)
        return np.einsum("nk,nkc->nc", chances, curves) - curves[rows, tables["chips"][rows, seats]]

    learner.step(stack_features(tables, seats, later, spare), slope, rate)


def learn_stacks(policies: list[Layers], *, rounds: int, seed: int) -> Iterator[Layers]:
    """Fit by maximum likelihood on league games, reporting after each round."""
    rng, networks = np.random.default_rng(seed), pack(policies)
    learner = Learner(fresh_layers(rng, STACKS_SHAPE))
    for number in range(rounds):
        tables = new_tables(rng, _GAMES_A_ROUND)
        habits, _ = league_seats(rng, tables, len(policies) - 1)
        seen = play_games(tables, habits, networks, int(rng.integers(2**62))).moves["table"]
        _teach(learner, rng, seen[rng.random(len(seen)) < _SAMPLE], _RATE * (1 - number / rounds))
        yield learner.layers
