"""Ways of deciding, in the form that the kernels read."""

import numpy as np

from analysis.kernels.jit import Array
from analysis.kernels.policy import COIN, FORMULA, HABIT, NETWORK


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
    drawn["erratic"] = spread * rng.uniform(0, 2.5, count)
    return drawn


def formulas(rng: np.random.Generator, count: int) -> Array:
    """Players with a fixed price for a chip, from those who take late to those who take early."""
    drawn = habit(FORMULA).repeat(count)
    drawn["worth"] = rng.uniform(1, 3.5, count)
    drawn["limit"] = rng.uniform(0, 14, count) / drawn["worth"]
    return drawn


def traits(habits: Array) -> Array:
    """Two numbers a habit for the value network: how early it takes, and how crude it is."""
    kind = habits["kind"]
    network_haste = habits["eager"] + habits["bold"] + 0.3 * habits["thrifty"] + 0.3 * habits["hasty"]
    formula_haste = 8 - (22 - habits["limit"]) / np.maximum(habits["worth"], 1)
    haste = np.select([kind == NETWORK, kind == COIN], [network_haste, 8], formula_haste)
    crude = np.where(kind == NETWORK, habits["erratic"] / 6 + 0.3 * (habits["network"] > 0), 2)
    return np.stack([haste / 3, crude], axis=-1).astype(np.float32)
