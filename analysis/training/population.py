"""Fits the population: weights for each of many players, and then a distribution of weights for each kind."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from analysis.kernels.arrays import Bools, Float32s, Floats, Int16s, Structs
from analysis.kernels.features import JUDGEMENTS, LOGISTIC_FEATURES, LOGISTIC_INPUTS, by_name
from analysis.kernels.habits import FORMULA, NETWORK, habit
from analysis.kernels.network import JUDGEMENT_SHAPE, pack
from analysis.kernels.table import SEATS, table_of
from analysis.players.hidden_chips import TYPICAL_OFFER
from analysis.players.networks import Layers, evaluate, sigmoid
from analysis.players.population import Population
from analysis.players.self_play import new_tables, play_games
from analysis.training.members import habits_of
from analysis.training.optimiser import Learner, initial_layers
from engine import Action
from engine.names import name_key
from engine.record import Record

_PLAYERS_OF_A_SORT = 200
_GAMES_A_PLAYER = 16
_DISTILLING_STEPS = 6000
_REAL_WEIGHT = 40  # a real player counts for this many made-up ones
_WAVERING = 0.04  # the share of its moves that a made-up person makes the other way, as real ones do
_RIDGE = 1 / 2.5**2  # keeps finite the weights of a player who never wavers
_PATIENT_SHARE = 0.6  # of the players who are not strong
_TRIMMINGS = 2
_WIDENING = 0.3**2  # added to every weight's variance, since real players are none of those seen here
_STRONG_WIDENING = 0.2**2
_OBVIOUS_WEIGHT = 25  # each obvious move counts for this many of a network's own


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
    drawn = habit(NETWORK).repeat(count)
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


def _strong(rng: np.random.Generator, count: int, networks: int) -> Structs:
    """The members with their biases, and now and then the expert as it is."""
    drawn = habits_of(rng, rng.integers(networks, size=count))
    drawn[::12] = habit(NETWORK)
    return drawn


def _watch(rng: np.random.Generator, player: Structs, rivals: Structs, networks: Int16s) -> tuple[Moves, Float32s]:
    """A player's moves in some games, and the policy features of the networks' moves there."""
    habits = rng.choice(rivals, (_GAMES_A_PLAYER, SEATS))
    habits[:, 0] = player
    games = play_games(new_tables(rng, _GAMES_A_PLAYER), habits, networks, int(rng.integers(2**62)))
    movers = games.moves["table"]["mover"]
    own = games.moves[games.free & (movers == 0)]
    by_network = games.free & (habits["rule"][games.moves["game"], movers] == NETWORK)
    return Moves(own["table"].copy(), own["played"]), games.policy_rows[by_network]


def _distil(rng: np.random.Generator, policies: Sequence[Layers], rows: Float32s, steps: int) -> Layers:
    """A network taught to imitate all the policies at once, cut down to its principal components."""
    targets = sigmoid(np.column_stack([evaluate(policy, rows) for policy in policies]))
    learner = Learner(initial_layers(rng, (*JUDGEMENT_SHAPE[:-1], len(policies))))
    for step in range(steps):
        batch = rng.integers(len(rows), size=512)
        learner.step(rows[batch], lambda logits, y=targets[batch]: sigmoid(logits) - y, 0.006 * (1 - step / steps))  # type: ignore[misc]
    logits = evaluate(learner.layers, rows)
    doubtful = logits[np.argsort(np.abs(logits.mean(axis=1)))[: len(logits) // 4]]
    _, sizes, components = np.linalg.svd(doubtful, full_matrices=False)
    whitening = (components.T / sizes * len(doubtful) ** 0.5)[:, :JUDGEMENTS]
    return [learner.layers[0], (learner.layers[1] @ whitening).astype(np.float32)]


def _fit_weights(features: Float32s, took: Bools | Floats) -> Floats:
    """Ridge logistic regression, by damped Newton steps."""
    weights = np.zeros(LOGISTIC_INPUTS)
    for _ in range(30):
        chances = sigmoid(features @ weights)
        hessian = (features.T * chances * (1 - chances)) @ features + _RIDGE * np.eye(LOGISTIC_INPUTS)
        step = np.linalg.solve(hessian, features.T @ (took - chances) - _RIDGE * weights)
        weights += step / max(1, np.abs(features @ step).max() / 8)
    return weights


def _distribution(fits: Floats, importance: Floats, used: Float32s, widening: float) -> tuple[Floats, Floats]:
    """The mean and covariance of one kind's weights."""
    covariance = np.cov(fits.T, aweights=importance, bias=True) + widening * np.diag(used)
    return np.average(fits, axis=0, weights=importance), covariance


def _trimmed(
    rng: np.random.Generator, mean: Floats, covariance: Floats, used: Float32s, population: Population
) -> tuple[Floats, Floats]:
    """The distribution drawn in, so that few of its players do what nobody would."""
    for _ in range(_TRIMMINGS):
        drawn = rng.multivariate_normal(mean, covariance, 20_000, method="eigh") * used
        if (sensible := population.are_sensible(drawn)).sum() > LOGISTIC_INPUTS**2:
            mean = drawn[sensible].mean(axis=0)
            covariance = np.cov(drawn[sensible].T)
    return mean, covariance


def _strong_weights(moves: Moves, population: Population) -> Floats:
    """A network's weights, fitted as if it had also been seen to make the obvious moves."""
    obvious = population.obvious_moves.repeat(_OBVIOUS_WEIGHT, axis=0)
    features = np.vstack([population.features(moves.tables), obvious], dtype=np.float32)
    return _fit_weights(features, np.concatenate([moves.took, np.ones(len(obvious), bool)]))


def learn_population(policies: Sequence[Layers], real: Sequence[Moves], *, scale: float, seed: int) -> Population:
    """The population, from the expert's and the members' `policies`, made-up people, and real players' moves."""
    rng = np.random.default_rng(seed)
    networks = pack(policies)
    count = max(round(_PLAYERS_OF_A_SORT * scale), 8)
    strong = _strong(rng, count, len(networks))
    simple = np.concatenate([_hesitant(rng, count), _formulas(rng, count)])
    rivals = np.concatenate([simple, strong, strong])
    watched, rows = zip(*(_watch(rng, player, rivals, networks) for player in (*strong, *simple)), strict=True)
    network = _distil(rng, policies, np.concatenate(rows), max(round(_DISTILLING_STEPS * scale), 2))
    unfitted = Population(network, np.zeros(0, np.float32), np.zeros(0, np.float32))

    plain = np.ones(LOGISTIC_INPUTS, np.float32)
    by_name(plain, LOGISTIC_FEATURES)["judgements"] = 0

    def fitted(moves: Moves, wavering: float = 0.0) -> Floats:
        return _fit_weights(unfitted.features(moves.tables) * plain, np.abs(moves.took - wavering))

    fits = np.array([fitted(moves, _WAVERING) for moves in watched[count:]] + [fitted(moves) for moves in real])
    importance = np.array([1.0] * len(simple) + [_REAL_WEIGHT] * len(real))
    logits = fits @ unfitted.features(table_of(TYPICAL_OFFER))[0]
    kinds = [
        _trimmed(rng, *_distribution(fits[part], importance[part], plain, _WIDENING), plain, unfitted)
        for part in np.split(np.argsort(logits), [round(_PATIENT_SHARE * len(fits))])
    ]
    # Strong players take early. Trimming would make them seem to wait, and the advice would then pass too often.
    strong_fits = np.array([_strong_weights(moves, unfitted) for moves in watched[:count]])
    kinds.append(_distribution(strong_fits, np.ones(count), np.ones_like(plain), _STRONG_WIDENING))
    means, covariances = zip(*kinds, strict=True)
    return Population(network, np.array(means, np.float32), np.array(covariances, np.float32))
