"""What the expert is told of its table."""

import numpy as np
from numpy.typing import ArrayLike

from analysis.kernels.arrays import Structs
from analysis.kernels.features import TABLE_KIND
from analysis.kernels.logistic import BRISK, PATIENT, STRONG


def table_kind(shares: ArrayLike, equilibrium: ArrayLike) -> Structs:
    """A TABLE_KIND. `shares` is by [..., rival, kind], and `equilibrium` by [..., rival], as in a Belief."""
    shares = np.asarray(shares)
    strong = shares[..., STRONG] + 1e-9
    kind = np.zeros(shares.shape[:-2], TABLE_KIND)
    kind["patient"] = shares[..., PATIENT].mean(axis=-1)
    kind["brisk"] = shares[..., BRISK].mean(axis=-1)
    kind["not_strong"] = 1 - strong.max(axis=-1)
    kind["off_equilibrium"] = 1 - (strong * equilibrium).sum(axis=-1) / strong.sum(axis=-1)
    return kind
