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


def quirks(rng: np.random.Generator, count: int) -> Array:
    """Network players who each misjudge prices in their own way, by a chip or two."""
    drawn = habit(NETWORK).repeat(count)
    drawn["eager"] = rng.uniform(-2.2, 2.0, count)
    drawn["bold"] = rng.normal(-0.05, 0.55, count)
    drawn["thrifty"] = rng.normal(0, 0.6, count)
    drawn["hasty"] = rng.normal(0.2, 0.7, count)
    drawn["hopeful"] = rng.normal(0, 0.4, count)
    # Networks learn to leave the blocking of a run to others, the more so the larger the table. People do not.
    drawn["spiteful"] = rng.normal(1.0, 0.9, count)
    drawn["erratic"] = rng.uniform(0, 1.5, count)
    return drawn
