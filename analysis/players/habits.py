"""The styles that are one fixed habit each, in the form that the kernels read."""

import re
from dataclasses import dataclass

import numpy as np

from analysis.kernels.arrays import Structs
from analysis.kernels.policy import COIN, FORMULA, HABIT, NETWORK, PERFECT, PRICES
from analysis.players import strategy
from engine import InputError
from engine.errors import quoted

EXPERT = "expert"
RANDOM = "random"
PERFECT_STYLE = "perfect"  # only in the results of the endgame solver
MAX_THRESHOLD = 999


def habit(rule: int, **fields: float) -> Structs:
    """An array of one habit; fields that are not given are 0."""
    made = np.zeros(1, HABIT)
    for name, value in {"rule": rule, **fields}.items():
        made[name] = value
    return made


@dataclass(frozen=True)
class NamedStyle:
    """A player whom people know from their own table."""

    title: str
    description: str
    habit: Structs


RIVALS = {
    "beginner": NamedStyle(
        "Beginner",
        "Waits until a card nearly pays for itself, and often runs out of chips.",
        habit(FORMULA, chip_worth=1.25, threshold=4),
    ),
    "hoarder": NamedStyle(
        "Chip hoarder",
        "Hates a short stack, and takes cards early to refill it.",
        habit(NETWORK, bias=1, cost_bias=1, low_stack_bias=4),
    ),
    "chaser": NamedStyle(
        "Run chaser",
        "Grabs any card near their own, hoping that the gap will fill.",
        habit(NETWORK, bridge_bias=7, profit_bias=2),
    ),
    "careful": NamedStyle(
        "Careful player",
        "Judges prices well, but never sends a good card round for more chips.",
        habit(NETWORK, profit_bias=15),
    ),
}
_FIXED = {EXPERT: habit(NETWORK), RANDOM: habit(COIN)} | {name: style.habit for name, style in RIVALS.items()}


def fixed_name(style: str) -> str | None:
    """The name as results write it, if this is a fixed style."""
    name = style.strip().lower()
    if match := re.fullmatch(r"threshold-(-?[0-9]{1,9})", name):
        if abs(int(match[1])) > MAX_THRESHOLD:
            raise InputError(f"The threshold in {quoted(style)} is past the limit of {MAX_THRESHOLD}.")
        return f"threshold-{int(match[1])}"
    if name.startswith(strategy.PREFIX):
        return str(strategy.Strategy.parse(name))
    return name if name in _FIXED else None


def fixed_habit(name: str) -> Structs:
    if name == PERFECT_STYLE:
        return habit(PERFECT)
    if name in _FIXED:
        return _FIXED[name]
    if name.startswith(strategy.PREFIX):
        written = strategy.Strategy.parse(name)
        made = habit(PRICES)
        made["prices"] = written.prices
        made["laps"] = written.laps
        return made
    return habit(FORMULA, chip_worth=1, threshold=int(name.removeprefix("threshold-")))
