"""Fits the value network, which gives everyone's chances between equal players for a review's chart."""

from collections.abc import Iterator

import jax
import jax.numpy as jnp
import numpy as np

from analysis.dev.training.learner import Learner, initial_network, outputs
from analysis.kernels.arrays import Bools, Float32s, Floats, Structs
from analysis.kernels.table import SEATS
from analysis.players.model import Model
from analysis.players.networks import VALUE_SHAPE, Layers, value_rows
from analysis.players.self_play import new_tables, play_games
from analysis.players.styles import EXPERIENCED, EXPERT, expert_among

_GAMES_A_ROUND = 256
_BATCH = 3072
_RATE = 0.004


def _loss(layers: Layers, rows: Float32s, seated: Bools, wins: Floats) -> jax.Array:
    return -(wins * jax.nn.log_softmax(jnp.where(seated, outputs(layers, rows), -1e9))).sum(axis=1).mean()


def learn_value(model: Model, *, rounds: int, seed: int) -> Iterator[Layers]:
    """The network after each round of fitting it to who won games between experts, from each card's reveal."""
    rng = np.random.default_rng(seed)
    learner = Learner.of(initial_network(rng, VALUE_SHAPE))
    experts: Structs = np.concatenate([EXPERT.habit, expert_among(EXPERIENCED).habit])
    for number in range(rounds):
        habits = np.tile(rng.choice(experts, (_GAMES_A_ROUND, 1)), SEATS)
        games = play_games(new_tables(rng, _GAMES_A_ROUND), habits, model.networks, int(rng.integers(2**62)))
        seen = rng.choice(games.moves[games.moves["table"]["pot"] == 0], _BATCH)
        tables = seen["table"]
        players = tables["players"][:, None]
        seated = np.arange(SEATS) < players
        wins = games.wins[seen["game"][:, None], (tables["mover"][:, None] + np.arange(SEATS)) % players] * seated
        learner = learner.step(_loss, _RATE * (1 - number / rounds), value_rows(tables), seated, wins)
        yield learner.learnt
