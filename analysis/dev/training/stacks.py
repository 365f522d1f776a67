"""Fits the network that guesses hidden stacks."""

from collections.abc import Iterator

import jax
import jax.numpy as jnp
import numpy as np

from analysis.dev.training.learner import Learner, initial_network, outputs
from analysis.kernels.arrays import Bools, Float32s, Floats, Ints, Structs
from analysis.kernels.habits import Players
from analysis.kernels.table import SEATS, table_of
from analysis.players.hidden_chips import STACKS_SHAPE, TYPICAL_OFFER, Sharing, stack_curves, stack_features
from analysis.players.model import Model
from analysis.players.networks import Layers, take_chances
from analysis.players.pools import pool
from analysis.players.population import POOL_SIZE
from analysis.players.self_play import new_tables, play_games
from analysis.players.styles import EXPERT, MIXED
from engine.rules import MAX_CHIPS

_GAMES_A_ROUND = 192
_BATCH = 2048
_EXPERT_SHARE = 0.6  # of movers: someone who follows the advice plays like the expert, whoever else is there
_READ_SHARE = 0.5  # of tables, at which the rivals' take rates are known
_TAKE_RATE_ERROR = 0.15  # of a reading
_RATE = 0.006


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


def _loss(layers: Layers, rows: Float32s, curves: Float32s, possible: Bools, stacks: Ints) -> jax.Array:
    logits = jnp.where(possible, jnp.einsum("nkc,nc->nk", curves, outputs(layers, rows)), -1e9)
    return -jnp.take_along_axis(jax.nn.log_softmax(logits), stacks[:, None], axis=1).mean()


def learn_stacks(model: Model, *, rounds: int, seed: int) -> Iterator[Layers]:
    """The network after each round of fitting it, by maximum likelihood, to games within the population."""
    rng = np.random.default_rng(seed)
    learner = Learner.of(initial_network(rng, STACKS_SHAPE))
    players = Players(pool(MIXED, model), model.networks)
    chances = take_chances(table_of(TYPICAL_OFFER), players)
    for number in range(rounds):
        members = rng.integers(POOL_SIZE, size=(_GAMES_A_ROUND, SEATS))
        habits = players.habits[members]
        habits[rng.random(_GAMES_A_ROUND) < _EXPERT_SHARE, 0] = EXPERT.habit
        take_rates = rng.normal(chances[0, members], _TAKE_RATE_ERROR).clip(0, 1) - chances.mean()
        take_rates[rng.random(_GAMES_A_ROUND) > _READ_SHARE] = 0
        moves = play_games(new_tables(rng, _GAMES_A_ROUND), habits, model.networks, int(rng.integers(2**62))).moves
        seen = rng.choice(moves[moves["table"]["mover"] == 0], _BATCH)
        tables = seen["table"]
        sharing = _sharing(rng, tables, take_rates[seen["game"]])
        # One more row makes every batch's curves as long, which saves compiling anew.
        curves, possible = (each[:-1] for each in stack_curves(np.append(sharing.spare, MAX_CHIPS)))
        stacks = tables["chips"][np.arange(_BATCH), sharing.seats]
        rate = _RATE * (1 - number / rounds)
        learner = learner.step(_loss, rate, stack_features(tables, sharing), curves, possible, stacks)
        yield learner.learnt
