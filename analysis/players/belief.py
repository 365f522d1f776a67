"""What is believed about one player's weights, and how a move changes that.

A belief is a normal distribution for each kind of player, with the chance of each kind. A move updates it by
assumed density filtering: the exact posterior of that move's logit is replaced by the normal with its moments.
A strong player may instead be one of a few experts, who have no weights. Bayes' rule updates the chance of each.
"""

from typing import NamedTuple

import numpy as np
from numpy.polynomial.hermite_e import hermegauss

from analysis.kernels.arrays import Float32s, Floats, Ints
from analysis.kernels.logistic import STRONG

_NODES, _NODE_WEIGHTS = hermegauss(40)
_MOMENTS = np.vander(_NODES, 3, increasing=True) * (_NODE_WEIGHTS / _NODE_WEIGHTS.sum())[:, None]
_SLIP = 0.01  # the chance that a move says nothing of its player, which limits what one odd move can do
_LEAST_SHARE = 1e-9  # so that a kind which was ruled out can come back


def apportioned(shares: Floats, whole: int) -> Ints:
    """Each share of a whole number, rounded so that the errors do not add up."""
    return np.diff(np.rint(np.cumsum([0, *shares]) * whole).astype(int))


def kept_possible(experts: Floats, least: float) -> Floats:
    """The experts' chances, raised so that each of them, and none of them, has about the `least` chance or more."""
    chances = np.maximum(np.append(experts, 1 - experts.sum()), least)
    return np.asarray(chances[:-1] / chances.sum())


class Belief(NamedTuple):
    """What is believed about one player. The first three fields have an entry for each kind of player."""

    shares: Floats
    means: Floats
    covariances: Floats
    experts: Floats  # the chance that they are each expert, if they are strong

    def after(self, features: Float32s, expert_chances: Floats, took: bool) -> "Belief":
        """The belief after a move. The experts would have taken with `expert_chances`."""
        signed = features.astype(float) if took else -features.astype(float)
        directions = self.covariances @ signed
        spreads = np.sqrt(np.maximum(directions @ signed, 1e-12))
        logits = (self.means @ signed)[:, None] + spreads[:, None] * _NODES
        evidence, first, second = ((0.5 + (0.5 - _SLIP / 2) * np.tanh(logits / 2)) @ _MOMENTS).T
        shift = first / evidence
        narrowing = np.maximum(1 - second / evidence + shift**2, 0)
        directions /= spreads[:, None]
        experts = self.experts * (_SLIP / 2 + (1 - _SLIP) * (expert_chances if took else 1 - expert_chances))
        evidence[STRONG] = experts.sum() + (1 - self.experts.sum()) * evidence[STRONG]
        shares = self.shares * evidence
        return Belief(
            np.maximum(shares / shares.sum(), _LEAST_SHARE),
            self.means + shift[:, None] * directions,
            self.covariances - narrowing[:, None, None] * directions[:, :, None] * directions[:, None, :],
            kept_possible(experts / evidence[STRONG], _LEAST_SHARE),
        )
