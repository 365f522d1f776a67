"""Small dense networks in NumPy. A layer is one matrix whose last row holds the biases."""

from collections.abc import Sequence
from typing import TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from analysis.kernels.arrays import Bools, Float32s, Structs
from analysis.kernels.features import SCORE_SCALE, TRAITS, VALUE_FEATURES, VALUE_INPUTS, as_rows, by_name
from analysis.kernels.self_play import write_value_features
from analysis.kernels.table import SEATS
from analysis.kernels.workspace import new_workspace

Layers: TypeAlias = Sequence[Float32s]
_Float = TypeVar("_Float", bound=np.floating)

VALUE_SHAPE = (VALUE_INPUTS, 160, 96, 2 * SEATS)
SCORE_UNIT = 30  # points for each unit of the value network's score outputs


def activations(layers: Layers, rows: Float32s) -> list[Float32s]:
    """The input, each hidden layer after its rectifier, and the output."""
    found = [rows]
    for depth, layer in enumerate(layers, 1):
        sums = found[-1] @ layer[:-1]
        sums += layer[-1]
        found.append(sums if depth == len(layers) else np.maximum(sums, 0, out=sums))
    return found


def evaluate(layers: Layers, rows: Float32s) -> Float32s:
    return activations(layers, rows)[-1]


def sigmoid(logits: NDArray[_Float]) -> NDArray[_Float]:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2), logits.dtype)


def softmax(logits: Float32s, allowed: Bools | bool) -> Float32s:
    logits = np.where(allowed, logits, np.float32(-1e9))
    weights = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)


def seated(rows: Float32s) -> Bools:
    """Which of the value network's seats are occupied."""
    players = 2 * by_name(rows, VALUE_FEATURES)["players"] + 3
    return np.arange(SEATS) < players[:, None]


def values_from(outputs: Float32s, rows: Float32s) -> Float32s:
    """The value network's outputs as [row, (win share, final score), places after the mover]."""
    wins = softmax(outputs[:, :SEATS], seated(rows))
    shown = by_name(rows, VALUE_FEATURES)
    scores = SCORE_SCALE * (shown["seats"]["score"] + shown["mean_score"][:, None])
    return np.stack([wins, scores + SCORE_UNIT * outputs[:, SEATS:]], axis=1)


def values(layers: Layers, rows: Float32s) -> Float32s:
    return values_from(evaluate(layers, rows), rows)


def value_rows(tables: Structs) -> Float32s:
    """The value network's inputs, with every seat an expert."""
    features = np.zeros(len(tables), VALUE_FEATURES)
    write_value_features(tables, np.zeros(SEATS, TRAITS), features, new_workspace())
    return as_rows(features)
