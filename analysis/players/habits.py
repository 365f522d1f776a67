"""Ways of deciding, in the form that the kernels read."""

import numpy as np

from analysis.kernels.arrays import Structs
from analysis.kernels.policy import HABIT, NETWORK


def habit(kind: int, **fields: float) -> Structs:
    """An array of one habit; fields that are not given are 0."""
    made = np.zeros(1, HABIT)
    for name, value in {"kind": kind, **fields}.items():
        made[name] = value
    return made


def biased_players(rng: np.random.Generator, count: int) -> Structs:
    """Network players who each misjudge prices in their own way, by under a chip for a 3 and about two for a 25."""
    drawn = habit(NETWORK).repeat(count)
    keenness = rng.uniform(-1, 1, count)
    drawn["bias"] = 0.5 * keenness - 0.1
    drawn["cost_bias"] = 1.1 * keenness + rng.normal(0, 0.55, count)
    drawn["low_stack_bias"] = rng.normal(0, 0.6, count)
    drawn["profit_bias"] = rng.normal(0.2, 0.7, count)
    drawn["bridge_bias"] = rng.normal(0, 0.4, count)
    # Networks learn to leave the blocking of a run to others, the more so the larger the table. People do not.
    drawn["block_bias"] = rng.normal(1.0, 0.9, count)
    drawn["noise"] = rng.uniform(0, 1.5, count)
    return drawn
