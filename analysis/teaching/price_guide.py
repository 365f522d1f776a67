"""A price guide that fits on a page, and common rules to set beside it."""

from collections.abc import Callable
from itertools import product

import numpy as np

from analysis.kernels.arrays import Floats, Ints
from analysis.kernels.policy import FORMULA, habit
from analysis.players.strategy import HIGHEST, Strategy
from analysis.players.styles import Named, Prior
from analysis.teaching.figures import shipped

# The bands of a Strategy, in words.
STAGES = ("The first eight cards", "The middle eight", "The last eight")
STACKS = ("1–3 chips", "4–9 chips", "10 or more")
COSTS = ("3–9", "10–15", "16–21", "22–27", "28–31", "32–35")
GUIDE = "This guide"

# Each also takes at once a card that joins one's own.
COMMON_RULES = (
    Named("Take at a quarter of face value", habit(FORMULA, chip_worth=4)),
    Named("Take at a third of face value", habit(FORMULA, chip_worth=3)),
    Named("Take at half of face value", habit(FORMULA, chip_worth=2)),
    Named("Take only when the chips cover the card", habit(FORMULA, chip_worth=1)),
)

_MIDDLE_COSTS = np.array([6, 12.5, 18.5, 24.5, 29.5, 33.5])
# Prices fitted one by one follow the noise. So each row is a line, and each stage has these whole numbers:
_SLOPES = slice(len(STACKS))  # by stack: chips for 30 points
_ALLOWANCE = len(STACKS)  # the points that are accepted for no chips
_LAPS = _ALLOWANCE + 1
_START = (10, 12, 14, 2, 2)
_STEPS = (-3, -1, 1, 3)


def price_guide(rivals: Prior) -> Strategy:
    return Strategy.parse(shipped("rules")["guides"][rivals.name])


def _strategy(stages: Ints) -> Strategy:
    points: Floats = _MIDDLE_COSTS - stages[:, _ALLOWANCE, None, None]
    prices = np.rint(stages[:, _SLOPES, None] * points / 30).clip(0, HIGHEST).astype(int)
    return Strategy((*prices.ravel().tolist(), *stages[:, _LAPS].tolist()))


def best_guide(win_share: Callable[[Strategy, int], float], sweeps: int) -> Strategy:
    """The guide that wins most, by coordinate descent. `win_share` is also given a seed, a new one for each sweep."""
    stages = np.tile(_START, (len(STAGES), 1))
    for sweep in range(1, sweeps + 1):
        best = win_share(_strategy(stages), sweep)
        for place, step in product(np.ndindex(stages.shape), _STEPS):
            tried = stages.copy()
            tried[place] += step
            if tried[place] >= 0 and (share := win_share(_strategy(tried), sweep)) > best:
                best = share
                stages = tried
    return _strategy(stages)
