"""What is believed about one player's weights, and how a move changes that.

A belief is a normal distribution for each kind of player, with the chance of each kind. A move updates it by
assumed density filtering: the exact posterior of that move's logit is replaced by the normal with its moments.
A strong player may instead be near equilibrium. Such a player has no weights, and the expert's network predicts them.
"""

from typing import NamedTuple

import numpy as np
from numpy.polynomial.hermite_e import hermegauss

from analysis.kernels.arrays import Float32s, Floats
from analysis.kernels.logistic import STRONG

_NODES, _NODE_WEIGHTS = hermegauss(40)
_MOMENTS = np.vander(_NODES, 3, increasing=True) * (_NODE_WEIGHTS / _NODE_WEIGHTS.sum())[:, None]
_SLIP = 0.01  # the chance that a move says nothing of its player, which limits what one odd move can do
_LEAST_SHARE = 1e-9  # so that a kind which was ruled out can come back


class Belief(NamedTuple):
    """What is believed about one player. The first three fields have an entry for each kind of player."""

    shares: Floats
    means: Floats
    covariances: Floats
    equilibrium: float  # the chance that they are near equilibrium, if they are strong

    def after(self, features: Float32s, at_equilibrium: float, took: bool) -> "Belief":
        """The belief after a move. A player near equilibrium would have taken with the chance `at_equilibrium`."""
        signed = features.astype(float) if took else -features.astype(float)
        directions = self.covariances @ signed
        spreads = np.sqrt(np.maximum(directions @ signed, 1e-12))
        logits = (self.means @ signed)[:, None] + spreads[:, None] * _NODES
        evidence, first, second = ((0.5 + (0.5 - _SLIP / 2) * np.tanh(logits / 2)) @ _MOMENTS).T
        shift = first / evidence
        narrowing = np.maximum(1 - second / evidence + shift**2, 0)
        directions /= spreads[:, None]
        near = self.equilibrium * (_SLIP / 2 + (1 - _SLIP) * (at_equilibrium if took else 1 - at_equilibrium))
        evidence[STRONG] = near + (1 - self.equilibrium) * evidence[STRONG]
        shares = self.shares * evidence
        return Belief(
            np.maximum(shares / shares.sum(), _LEAST_SHARE),
            self.means + shift[:, None] * directions,
            self.covariances - narrowing[:, None, None] * directions[:, :, None] * directions[:, None, :],
            min(max(float(near / evidence[STRONG]), _LEAST_SHARE), 1 - _LEAST_SHARE),
        )
