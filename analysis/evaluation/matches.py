"""A match's rounds to come, in the form that the kernels take: a softmax of this round's scores."""

import numpy as np

from analysis.kernels.arrays import Floats, Ints
from analysis.kernels.table import spread_of

_MATCHES = 6000
_THIS_ROUND = 0.6  # of a whole round's luck is still to come at a typical decision
_ANCHOR = 5.0  # the normal approximation counts for so many matches, which settles a seat that never wins
_STEPS = 8


def rounds_to_come(totals: Ints, rounds: int, scores: Floats) -> tuple[Floats, float]:
    """Points for each seat and a spread, such that softmax(−(points + this round's scores) / spread) are the chances.

    They are fitted, by Newton's method, to the winners of matches summed from `scores`, which are by [game, seat].
    """
    players = len(totals)
    drawn = scores[np.random.default_rng(0).integers(len(scores), size=(rounds + 1, _MATCHES))]
    now = _THIS_ROUND * (drawn[0] - scores.mean(axis=0))
    won = np.eye(players)[(totals + now + drawn[1:].sum(axis=0)).argmin(axis=1)]

    leads = scores[:, :, None] - scores[:, None, :]
    spread = spread_of(rounds * max(leads.var(axis=0).sum() / (players * (players - 1)), 1))
    start = np.append((totals + rounds * scores.mean(axis=0)) / spread, 1)
    # By [match, seat, parameter]. The parameters are each seat's points, and the weight of this round, in spreads.
    inputs = -np.concatenate([np.broadcast_to(np.eye(players), (*now.shape, players)), now[..., None] / spread], -1)
    fitted = start.copy()
    for _ in range(_STEPS):
        logits = inputs @ fitted
        chances = np.exp(logits - logits.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        centred = (inputs - (chances[..., None] * inputs).sum(axis=1, keepdims=True)).reshape(-1, players + 1)
        curvature = centred.T @ (chances.reshape(-1, 1) * centred) + _ANCHOR * np.eye(players + 1)
        fitted += np.linalg.solve(curvature, won.ravel() @ centred - _ANCHOR * (fitted - start))
    spread = round(spread / fitted[-1], 2)
    return fitted[:-1] * spread, spread
