"""Small dense networks in NumPy. A layer is one matrix whose last row holds the biases."""

from collections.abc import Sequence
from typing import TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from analysis.kernels.arrays import Bools, Float32s, Floats, Structs
from analysis.kernels.features import POLICY_FEATURES, VALUE_FEATURES, VALUE_INPUTS, as_rows
from analysis.kernels.habits import Players
from analysis.kernels.policy import write_policy_features, write_take_chances, write_value_features
from analysis.kernels.table import SEATS
from analysis.kernels.workspace import new_workspace

Layers: TypeAlias = Sequence[Float32s]
_Float = TypeVar("_Float", bound=np.floating)

VALUE_SHAPE = (VALUE_INPUTS, 160, 96, SEATS)


def evaluate(layers: Layers, rows: Float32s) -> Float32s:
    for layer in layers[:-1]:
        rows = np.maximum(rows @ layer[:-1] + layer[-1], 0)
    return rows @ layers[-1][:-1] + layers[-1][-1]


def sigmoid(logits: NDArray[_Float]) -> NDArray[_Float]:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2), logits.dtype)


def softmax(logits: Float32s, allowed: Bools | bool) -> Float32s:
    logits = np.where(allowed, logits, np.float32(-1e9))
    weights = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)


def take_chances(tables: Structs, players: Players) -> Floats:
    """The chance of a take, by [table, habit]."""
    chances = np.zeros((len(tables), len(players.habits)))
    write_take_chances(tables, players, chances, new_workspace())
    return chances


def policy_rows(tables: Structs, habit: Structs) -> Float32s:
    """The expert network's inputs at each table, as one NETWORK habit is shown them."""
    features = np.zeros(len(tables), POLICY_FEATURES)
    write_policy_features(np.ascontiguousarray(tables), habit[0], features, new_workspace())
    return as_rows(features)


def value_rows(tables: Structs) -> Float32s:
    features = np.zeros(len(tables), VALUE_FEATURES)
    write_value_features(np.ascontiguousarray(tables), features, new_workspace())
    return as_rows(features)


def win_shares(layers: Layers, tables: Structs) -> Float32s:
    """The value network's guess at each share of the win, by [table, places after the mover]."""
    return softmax(evaluate(layers, value_rows(tables)), np.arange(SEATS) < tables["players"][:, None])
