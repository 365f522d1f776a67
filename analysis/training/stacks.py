"""Fits the network that guesses hidden stacks."""

from collections.abc import Iterator

import numpy as np

from analysis.kernels.arrays import Float32s, Floats, Int16s, Structs
from analysis.kernels.features import as_rows
from analysis.kernels.table import SEATS, table_of
from analysis.players.hidden_chips import STACKS_SHAPE, TYPICAL_OFFER, Sharing, stack_curves, stack_features
from analysis.players.networks import Layers, sigmoid, softmax
from analysis.players.population import Population
from analysis.players.reading_text import Rounded
from analysis.players.self_play import new_tables, play_games
from analysis.players.styles import EXPERT, MIXED
from analysis.training.optimiser import Learner, initial_layers

_GAMES_A_ROUND = 192
_SAMPLE = 0.2
_EXPERT_SHARE = 0.6  # of movers: someone who follows the advice plays like the expert, whoever else is there
_READ_SHARE = 0.5  # of tables, at which the rivals' take rates are known
_TAKE_RATE_ERROR = 0.15  # of a reading
_RATE = 0.003


def _sharing(rng: np.random.Generator, tables: Structs, take_rates: Floats) -> Sharing:
    """For each table: a rival to guess, and some later rivals who are unknown too."""
    players = tables["players"][:, None]
    distance = (np.arange(SEATS) - tables["mover"][:, None]) % players
    guessed = rng.integers(1, players - 1)
    later = (distance > guessed) & (np.arange(SEATS) < players)
    fewer = later & (rng.random(later.shape) < 0.85)
    later = np.where(fewer.any(axis=1, keepdims=True), fewer, later)
    seats = (tables["mover"] + guessed[:, 0]) % players[:, 0]
    spare = tables["chips"][np.arange(len(tables)), seats] + (tables["chips"] * later).sum(axis=1)
    return Sharing(seats, later, spare, take_rates)


def _fit(learner: Learner, tables: Structs, sharing: Sharing, rate: float) -> None:
    curves, possible = stack_curves(sharing.spare)
    rows = np.arange(len(tables))

    def loss_gradient(outputs: Float32s) -> Float32s:
        chances = softmax(np.einsum("nkc,nc->nk", curves, outputs), possible)
        return np.einsum("nk,nkc->nc", chances, curves) - curves[rows, tables["chips"][rows, sharing.seats]]

    learner.step(stack_features(tables, sharing), loss_gradient, rate)


def learn_stacks(population: Population, networks: Int16s, *, rounds: int, seed: int) -> Iterator[Layers]:
    """The network after each round of fitting it, by maximum likelihood, to games within the population."""
    rng = np.random.default_rng(seed)
    learner = Learner(initial_layers(rng, STACKS_SHAPE))
    pool = population.pool(Rounded.of(population.belief(MIXED)).mixture())
    chances = sigmoid(as_rows(pool["weights"]) @ population.features(table_of(TYPICAL_OFFER))[0])
    for number in range(rounds):
        members = rng.integers(len(pool), size=(_GAMES_A_ROUND, SEATS))
        habits = pool[members]
        habits[rng.random(_GAMES_A_ROUND) < _EXPERT_SHARE, 0] = EXPERT.habit
        take_rates = rng.normal(chances[members], _TAKE_RATE_ERROR).clip(0, 1) - chances.mean()
        take_rates[rng.random(_GAMES_A_ROUND) > _READ_SHARE] = 0
        moves = play_games(new_tables(rng, _GAMES_A_ROUND), habits, networks, int(rng.integers(2**62))).moves
        seen = moves[(moves["table"]["mover"] == 0) & (rng.random(len(moves)) < _SAMPLE)]
        _fit(
            learner,
            seen["table"],
            _sharing(rng, seen["table"], take_rates[seen["game"]]),
            _RATE * (1 - number / rounds),
        )
        yield learner.layers
