"""Strong players: the expert's network, with the ways in which good players differ from it and from each other."""

import numpy as np

from analysis.kernels.arrays import Structs
from analysis.kernels.habits import NETWORK, habit


def strong_habits(rng: np.random.Generator, count: int) -> Structs:
    """Players who each misjudge prices in their own way, by under a chip for a 3 and about two for a 25."""
    drawn = habit(NETWORK).repeat(count)
    eagerness = rng.uniform(-1, 1, count)
    drawn["bias"] = 0.4 * eagerness - 0.1
    drawn["cost_bias"] = 0.9 * eagerness + rng.normal(-0.3, 0.5, count)
    drawn["low_stack_bias"] = rng.normal(0, 0.6, count)
    drawn["profit_bias"] = rng.normal(0.2, 0.7, count)
    drawn["bridge_bias"] = rng.normal(0, 0.4, count)
    # Networks learn to leave the blocking of a run to others, the more so the larger the table. People do not.
    drawn["block_bias"] = rng.normal(0.7, 0.8, count)
    drawn["noise"] = rng.uniform(0, 1.5, count)
    drawn["logit_noise"] = 1
    drawn["is_human"] = True
    return drawn
