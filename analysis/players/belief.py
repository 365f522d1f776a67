"""What is believed about one player's weights, and how a move changes that.

A belief is a normal distribution for each kind of player, with the chance of each kind. A move updates it by
assumed density filtering: the exact posterior of that move's logit is replaced by the normal with its moments.
A strong player may instead be one of a few experts, who have no weights. Bayes' rule updates the chance of each.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.polynomial.hermite_e import hermegauss

from analysis.kernels.arrays import Float32s, Floats, Ints
from analysis.kernels.logistic import KINDS, STRONG

_NODES, _NODE_WEIGHTS = hermegauss(40)
_MOMENTS = np.vander(_NODES, 3, increasing=True) * (_NODE_WEIGHTS / _NODE_WEIGHTS.sum())[:, None]
_SLIP = 0.01  # the chance that a move says nothing of its player, which limits what one odd move can do
_LEAST_SHARE = 1e-9  # so that a kind which was ruled out can come back
_JITTER = 1e-6  # added to each variance, as a kind has none in the weights that it does not use
_NARROWEST = 1e-3  # of the prior's variance; a rounded reading may have none left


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

    @property
    def chances(self) -> Floats:
        """The chance of each kind's weights, and then that of each expert."""
        experts = self.shares[STRONG] * self.experts
        return np.concatenate([self.shares - np.eye(KINDS)[STRONG] * experts.sum(), experts])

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


def joint_belief(prior: Belief, beliefs: Sequence[Belief]) -> tuple[Belief, float]:
    """The belief if one player had made all the moves that turned the `prior` into each of these `beliefs`.

    It comes with the log of the Bayes factor for that, against their being independent players. A belief over the
    prior is the likelihood of its moves, so the joint belief is the prior times the product of those ratios.
    """
    # Arrays are by [player, kind, ...], in axes in which the prior is the standard normal distribution.
    unit = np.eye(prior.means.shape[-1])
    axes = np.linalg.cholesky(prior.covariances + _JITTER * unit)
    inverse = np.linalg.inv(axes)
    means = inverse @ np.array([each.means - prior.means for each in beliefs])[..., None]
    covariances = inverse @ (np.array([each.covariances for each in beliefs]) + _JITTER * unit) @ inverse.mT
    variances, directions = np.linalg.eigh(covariances)
    variances = variances.clip(_NARROWEST, 1)  # moves never widen a belief, but rounding may
    precisions = directions / variances[..., None, :] @ directions.mT
    pulls = precisions @ means
    covariance = np.linalg.inv(unit + (precisions - unit).sum(axis=0))
    mean = covariance @ pulls.sum(axis=0)

    apart = np.log(variances).sum(axis=(0, 2)) + (means * pulls).sum(axis=(0, 2, 3))
    together = np.linalg.slogdet(covariance)[1] + (mean * pulls.sum(axis=0)).sum(axis=(1, 2))
    logs = np.log(prior.chances) + np.log([each.chances / prior.chances for each in beliefs]).sum(axis=0)
    logs[:KINDS] += (together - apart) / 2
    evidence = np.logaddexp.reduce(logs)
    shares, experts = np.split(np.exp(logs - evidence).clip(_LEAST_SHARE), [KINDS])
    shares[STRONG] += experts.sum()
    joint = Belief(shares, prior.means + (axes @ mean)[..., 0], axes @ covariance @ axes.mT, experts / shares[STRONG])
    return joint, float(evidence)
