"""Gradient descent for the small networks.

The update is SOAP: Adam in the eigenbasis of each layer's gradient covariances. On layers this small the
eigenvectors cost next to nothing, and no library offers it without a deep-learning framework.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from analysis.kernels.arrays import Float32s
from analysis.players.networks import Layers, activations

_MOMENTUM = 0.9
_MEMORY = 0.99
_STEPS_PER_BASIS = 40
_DECAY = 0.003


def initial_layers(rng: np.random.Generator, shape: Sequence[int]) -> list[Float32s]:
    layers = [rng.normal(0, (1 / inputs) ** 0.5, (inputs + 1, units)) for inputs, units in pairwise(shape)]
    layers[-1] *= 0.1
    return [layer.astype(np.float32) for layer in layers]


def gradients(layers: Layers, rows: Float32s, loss_gradient: Callable[[Float32s], Float32s]) -> list[Float32s]:
    """The mean loss's gradient for each layer; `loss_gradient` gives the loss's derivative at the outputs."""
    *inputs, outputs = activations(layers, rows)
    error = (loss_gradient(outputs) / len(rows)).astype(rows.dtype)
    found = []
    for layer, signal in zip(layers[::-1], inputs[::-1], strict=True):
        found.append(np.vstack([signal.T @ error, error.sum(axis=0)]))
        if signal is not rows:
            error = error @ layer[:-1].T
            error *= signal > 0
    return found[::-1]


class _Adam:
    def __init__(self, layer: Float32s) -> None:
        self.mean = np.zeros_like(layer)
        self.square = np.zeros_like(layer)

    def _spread(self, gradient: Float32s, turned: Float32s, steps: int) -> Float32s:
        """Updates the running mean of the gradient, and the running square of its `turned` form."""
        self.mean += (1 - _MOMENTUM) * (gradient - self.mean)
        self.square += (1 - _MEMORY) * (turned**2 - self.square)
        return np.sqrt(self.square / (1 - _MEMORY**steps)) + 1e-8

    def direction(self, gradient: Float32s, steps: int) -> Float32s:
        spread = self._spread(gradient, gradient, steps)
        return self.mean / spread


class _Soap(_Adam):
    def __init__(self, layer: Float32s) -> None:
        super().__init__(layer)
        self.covariances = [np.zeros((size, size), np.float32) for size in layer.shape]
        self.bases = [np.eye(size, dtype=np.float32) for size in layer.shape]

    def direction(self, gradient: Float32s, steps: int) -> Float32s:
        for covariance, side in zip(self.covariances, (gradient, gradient.T), strict=True):
            covariance += (1 - _MEMORY) * (side @ side.T - covariance)
        if steps % _STEPS_PER_BASIS == 1:
            self._turn_bases()
        left, right = self.bases
        spread = self._spread(gradient, left.T @ gradient @ right, steps)
        return np.asarray(left @ ((left.T @ self.mean @ right) / spread) @ right.T)

    def _turn_bases(self) -> None:
        bases = [np.linalg.eigh(c.astype(np.float64))[1].astype(np.float32) for c in self.covariances]
        left, right = ((new.T @ old) ** 2 for new, old in zip(bases, self.bases, strict=True))
        self.square = left @ self.square @ right.T
        self.bases = bases


class Learner:
    """A network in training. Each step makes new arrays, so earlier `layers` stay valid as snapshots.

    With `adam_only` it does without SOAP.
    """

    def __init__(self, layers: Layers, *, ignored_inputs: Sequence[int] = (), adam_only: bool = False) -> None:
        self.layers = list(layers)
        self._ignored = list(ignored_inputs)
        self._states = [(_Adam if adam_only else _Soap)(layer) for layer in layers]
        self._steps = 0

    def step(self, rows: Float32s, loss_gradient: Callable[[Float32s], Float32s], rate: float) -> None:
        self._steps += 1
        rate = float(rate) * min(self._steps / 50, 1)
        found = gradients(self.layers, rows, loss_gradient)
        found[0][self._ignored] = 0
        self.layers = [
            (1 - rate * _DECAY) * layer - rate * state.direction(gradient, self._steps)
            for layer, state, gradient in zip(self.layers, self._states, found, strict=True)
        ]
        self.layers[0][self._ignored] = 0
