"""What is believed about one player's weights, and how a move changes that.

A belief is a normal distribution for each kind of player, with the chance of each kind. A move updates it by
assumed density filtering: the exact posterior of that move's logit is replaced by the normal with its moments.
"""

from typing import NamedTuple

import numpy as np
from numpy.polynomial.hermite_e import hermegauss

from analysis.kernels.arrays import Float32s, Floats

_NODES, _NODE_WEIGHTS = hermegauss(40)
_MOMENTS = np.vander(_NODES, 3, increasing=True) * (_NODE_WEIGHTS / _NODE_WEIGHTS.sum())[:, None]
_SLIP = 0.01  # the chance that a move says nothing of its player, which limits what one odd move can do
_LEAST_SHARE = 1e-9  # so that a kind which was ruled out can come back


class Belief(NamedTuple):
    """Each field is by kind."""

    shares: Floats
    means: Floats
    covariances: Floats

    def after(self, features: Float32s, took: bool) -> "Belief":
        signed = features.astype(float) if took else -features.astype(float)
        directions = self.covariances @ signed
        spreads = np.sqrt(np.maximum(directions @ signed, 1e-12))
        logits = (self.means @ signed)[:, None] + spreads[:, None] * _NODES
        evidence, first, second = ((0.5 + (0.5 - _SLIP / 2) * np.tanh(logits / 2)) @ _MOMENTS).T
        shift = first / evidence
        narrowing = np.maximum(1 - second / evidence + shift**2, 0)
        directions /= spreads[:, None]
        shares = self.shares * evidence
        return Belief(
            np.maximum(shares / shares.sum(), _LEAST_SHARE),
            self.means + shift[:, None] * directions,
            self.covariances - narrowing[:, None, None] * directions[:, :, None] * directions[:, None, :],
        )
