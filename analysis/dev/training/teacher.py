"""The teacher: a network that values a table between two cards for every seat. It is too slow for rollouts.

Every seat goes through the same layers, which also hear from the next seat and from the table as a whole. So one
network serves three to seven players, and what it learns of one seat holds for all.
"""

from functools import reduce
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from analysis.dev.training.learner import affine, initial_layers
from analysis.kernels.arrays import Float32s
from analysis.kernels.teacher_features import SEAT_FEATURES, TABLE_FEATURES
from analysis.players.networks import Layers

_UNITS = 64
_SCORE_UNIT = 30  # points
_SCORE_WEIGHT = 0.1
_CHUNK = 2048  # tables in one call; JAX compiles anew for each size


def initial_teacher(rng: np.random.Generator) -> list[Float32s]:
    inputs = [(layout.itemsize // 4, _UNITS) for layout in (SEAT_FEATURES, TABLE_FEATURES)]
    layers = initial_layers(rng, [*inputs, *[(_UNITS, _UNITS)] * 5, (_UNITS, 2)])
    return [0.7 * layer for layer in layers]


def _outputs(layers: Layers, tables: Any, seats: Any) -> jax.Array:
    """The teacher's raw outputs, by [seat, table, (logit of the win, points still to come)]."""
    of_seat, of_table, own, of_next, of_mean, own_again, of_greatest, last = layers
    hidden = jax.nn.relu(affine(of_seat, seats) + affine(of_table, tables))
    mean = reduce(jnp.add, hidden) / len(hidden)
    hidden = jax.nn.relu(affine(own, hidden) + affine(of_next, jnp.roll(hidden, -1, 0)) + affine(of_mean, mean))
    hidden += jax.nn.relu(affine(own_again, hidden) + affine(of_greatest, reduce(jnp.maximum, hidden)))
    return affine(last, hidden)


@jax.jit
def _values(layers: Layers, tables: Any, seats: Any) -> jax.Array:
    found = _outputs(layers, tables, seats.swapaxes(0, 1))
    return jnp.stack([jax.nn.softmax(found[..., 0], axis=0).T, _SCORE_UNIT * found[..., 1].T], axis=-1)


def values(layers: Layers, tables: Float32s, seats: Float32s) -> Float32s:
    """The teacher's values by [table, seat, (win share, points to come)], from TABLE_FEATURES and SEAT_FEATURES."""
    chunks = (np.arange(first, first + _CHUNK) for first in range(0, len(tables), _CHUNK))
    found = [_values(layers, *(rows.take(chunk, 0, mode="clip") for rows in (tables, seats))) for chunk in chunks]
    return np.concatenate(found)[: len(tables)]


def loss(layers: Layers, *batches: tuple[Float32s, Float32s, Float32s]) -> jax.Array:
    """The teacher's loss on some batches.

    Each batch is of one table size, and holds the two inputs of `values` and the targets for its result.
    """
    total = jnp.zeros(())
    for tables, seats, targets in batches:
        found = _outputs(layers, tables, seats.swapaxes(0, 1))
        total -= (targets[..., 0].T * jax.nn.log_softmax(found[..., 0], axis=0)).sum()
        total += _SCORE_WEIGHT * ((found[..., 1] - targets[..., 1].T / _SCORE_UNIT) ** 2).sum()
    return total / sum(len(batch[0]) for batch in batches)
