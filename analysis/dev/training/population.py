"""Fits the population to real games: weights for each of many players, and then a distribution for each kind.

The judgements and the strong kind stay as they are from model to model, because stored readings weigh them.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from analysis.kernels.arrays import Bools, Float32s, Floats, Int16s, Structs
from analysis.kernels.features import LOGISTIC_FEATURES, LOGISTIC_INPUTS, by_name
from analysis.kernels.habits import FORMULA, habit
from analysis.kernels.logistic import BRISK, PATIENT
from analysis.kernels.table import SEATS, table_of
from analysis.players.hidden_chips import TYPICAL_OFFER
from analysis.players.model import Model
from analysis.players.networks import sigmoid
from analysis.players.pools import pool
from analysis.players.population import Population
from analysis.players.self_play import new_tables, play_games
from analysis.players.styles import EXPERIENCED, with_biases
from engine import Action
from engine.names import name_key
from engine.record import Record

_PLAYERS_OF_A_SORT = 200
_GAMES_A_PLAYER = 16
_REAL_WEIGHT = 40  # a real player counts for this many made-up ones
_WAVERING = 0.04  # the share of its moves that a made-up person makes the other way, as real ones do
_RIDGE = 1 / 2.5**2  # keeps finite the weights of a player who never wavers
_PATIENT_SHARE = 0.6  # of the players who are not strong
_TRIMMINGS = 2
_WIDENING = 0.3**2  # added to every weight's variance, since real players are none of those seen here


class Moves(NamedTuple):
    """One player's unforced decisions."""

    tables: Structs
    took: Bools


def real_players(records: Sequence[Record]) -> list[Moves]:
    """Each name's decisions in these games, where its stack was known."""
    by_name: dict[str, list[tuple[Structs, bool]]] = {}
    for record in records:
        for move in record.moves:
            if move.table.mover.chips and not (position := move.table.position()).hidden_seats:
                seen = (table_of(position), move.action is Action.TAKE)
                by_name.setdefault(name_key(record.names[move.table.turn]), []).append(seen)
    columns = (zip(*seen, strict=True) for seen in by_name.values())
    return [Moves(np.concatenate(tables), np.array(took)) for tables, took in columns]


def _hesitant(rng: np.random.Generator, count: int) -> Structs:
    """Players with the expert's sense of the table, who want more chips for a card and waver as people do."""
    drawn = with_biases().repeat(count)
    drawn["bias"] = rng.normal(0, 1, count)
    drawn["cost_bias"] = -rng.uniform(1, 12, count)
    drawn["low_stack_bias"] = rng.normal(1, 3, count)
    drawn["profit_bias"] = rng.uniform(-5, 15, count).clip(0)
    drawn["bridge_bias"] = rng.normal(0, 2, count)
    drawn["block_bias"] = rng.normal(0, 1, count)
    drawn["noise"] = rng.uniform(1, 4, count)
    return drawn


def _formulas(rng: np.random.Generator, count: int) -> Structs:
    drawn = habit(FORMULA).repeat(count)
    drawn["chip_worth"] = np.exp(rng.uniform(-0.4, 1.5, count).clip(0))
    drawn["threshold"] = rng.uniform(-2, 12, count)
    return drawn


def _watch(rng: np.random.Generator, player: Structs, rivals: Structs, networks: Int16s) -> Moves:
    habits = rng.choice(rivals, (_GAMES_A_PLAYER, SEATS))
    habits[:, 0] = player
    games = play_games(new_tables(rng, _GAMES_A_PLAYER), habits, networks, int(rng.integers(2**62)))
    own = games.moves[games.free & (games.moves["table"]["mover"] == 0)]
    return Moves(own["table"].copy(), own["took"])


def _fit_weights(features: Float32s, took: Bools | Floats) -> Floats:
    """Ridge logistic regression, by damped Newton steps."""
    weights = np.zeros(LOGISTIC_INPUTS)
    for _ in range(30):
        chances = sigmoid(features @ weights)
        hessian = (features.T * chances * (1 - chances)) @ features + _RIDGE * np.eye(LOGISTIC_INPUTS)
        step = np.linalg.solve(hessian, features.T @ (took - chances) - _RIDGE * weights)
        weights += step / max(1, np.abs(features @ step).max() / 8)
    return weights


def _trimmed(
    rng: np.random.Generator, mean: Floats, covariance: Floats, used: Float32s, population: Population
) -> tuple[Floats, Floats]:
    """The distribution, narrowed so that few of its players do what nobody would."""
    for _ in range(_TRIMMINGS):
        drawn = rng.multivariate_normal(mean, covariance, 20_000, method="eigh") * used
        if (sensible := population.are_sensible(drawn)).sum() > LOGISTIC_INPUTS**2:
            mean = drawn[sensible].mean(axis=0)
            covariance = np.cov(drawn[sensible].T)
    return mean, covariance


def fitted_to(real: Sequence[Moves], model: Model, *, scale: float, seed: int) -> Population:
    """The model's population, with its patient and brisk kinds fitted afresh to real players and made-up ones."""
    rng = np.random.default_rng(seed)
    population = model.population
    count = max(round(_PLAYERS_OF_A_SORT * scale), 8)
    made_up = np.concatenate([_hesitant(rng, count), _formulas(rng, count)])
    rivals = np.concatenate([made_up, rng.choice(pool(EXPERIENCED, model), len(made_up))])
    plain = np.ones(LOGISTIC_INPUTS, np.float32)
    by_name(plain, LOGISTIC_FEATURES)["judgements"] = 0

    def fitted(moves: Moves, wavering: float = 0.0) -> Floats:
        return _fit_weights(population.features(moves.tables) * plain, np.abs(moves.took - wavering))

    watched = (_watch(rng, player, rivals, model.networks) for player in made_up)
    fits = np.array([fitted(moves, _WAVERING) for moves in watched] + [fitted(moves) for moves in real])
    importance = np.array([1.0] * len(made_up) + [_REAL_WEIGHT] * len(real))
    logits = fits @ population.features(table_of(TYPICAL_OFFER))[0]
    means, covariances = population.means.copy(), population.covariances.copy()
    parts = np.split(np.argsort(logits), [round(_PATIENT_SHARE * len(fits))])
    for kind, part in zip((PATIENT, BRISK), parts, strict=True):
        covariance = np.cov(fits[part].T, aweights=importance[part], bias=True) + _WIDENING * np.diag(plain)
        mean = np.average(fits[part], axis=0, weights=importance[part])
        means[kind], covariances[kind] = _trimmed(rng, mean, covariance, plain, population)
    return Population(population.network, means, covariances)
