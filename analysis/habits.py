"""Ways of deciding, in the form that the kernels read."""

import numpy as np

from analysis.kernels.jit import Array
from analysis.kernels.policy import HABIT, NETWORK


def habit(kind: int, **fields: float) -> Array:
    """An array of one habit; fields that are not given are 0."""
    made = np.zeros(1, HABIT)
    for name, value in {"kind": kind, **fields}.items():
        made[name] = value
    return made


def quirks(rng: np.random.Generator, count: int, *, spread: float = 1.0) -> Array:
    """Network players who each misjudge prices in their own way, by a chip or two at a spread of 1."""
    drawn = habit(NETWORK).repeat(count)
    drawn["eager"] = spread * rng.normal(-0.2, 0.7, count)
    drawn["bold"] = spread * rng.normal(-0.1, 0.9, count)
    drawn["thrifty"] = spread * rng.normal(0, 1.0, count)
    drawn["hasty"] = spread * rng.normal(0.3, 1.2, count)
    drawn["hopeful"] = spread * rng.normal(0, 0.7, count)
    # Networks learn to leave the blocking of a run to others, the more so the larger the table. People do not.
    drawn["spiteful"] = rng.normal(1.0, 0.9, count)
    drawn["erratic"] = spread * rng.uniform(0, 2.5, count)
    return drawn
