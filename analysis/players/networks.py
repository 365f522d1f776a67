"""Small dense networks in NumPy. A layer is one matrix whose last row holds the biases."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from analysis.kernels.features import VALUE_INPUTS, players_shown, scores_shown
from analysis.kernels.jit import Array
from analysis.kernels.table import SEATS

Layers: TypeAlias = Sequence[Array]

VALUE_SHAPE = (VALUE_INPUTS, 160, 96, 2 * SEATS)
SCORE_UNIT = 30  # points for each unit of the value network's score outputs


def activations(layers: Layers, rows: Array) -> list[Array]:
    """The input, each hidden layer after its rectifier, and the output."""
    found = [rows]
    for depth, layer in enumerate(layers, 1):
        sums = found[-1] @ layer[:-1]
        sums += layer[-1]
        found.append(sums if depth == len(layers) else np.maximum(sums, 0, out=sums))
    return found


def evaluate(layers: Layers, rows: Array) -> Array:
    return activations(layers, rows)[-1]


def softmax(logits: Array, allowed: Array) -> Array:
    logits = np.where(allowed, logits, np.float32(-1e9))
    weights = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)


def seated(rows: Array) -> Array:
    """Which of the value network's seats are occupied."""
    return np.arange(SEATS) < players_shown(rows)[:, None]


def values_from(outputs: Array, rows: Array) -> Array:
    """The value network's outputs as [row, (win share, final score), places after the mover]."""
    wins = softmax(outputs[:, :SEATS], seated(rows))
    return np.stack([wins, scores_shown(rows) + SCORE_UNIT * outputs[:, SEATS:]], axis=1)


def values(layers: Layers, rows: Array) -> Array:
    return values_from(evaluate(layers, rows), rows)
