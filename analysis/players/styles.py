"""The named ways of playing a seat."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from analysis.kernels.arrays import Array
from analysis.kernels.policy import COIN, FORMULA, NETWORK, PERFECT
from analysis.players.habits import habit
from analysis.players.model import current_model
from analysis.players.population import POOL_SIZE, weighted_pool
from engine import InputError
from engine.errors import quoted

EXPERT = "expert"
MIXED = "mixed"
RANDOM = "random"
PERFECT_STYLE = "perfect"
MAX_THRESHOLD = 999


@dataclass(frozen=True)
class NamedStyle:
    """A player whom people know from their own table."""

    title: str
    description: str
    habit: Array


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
_FIXED = {EXPERT: habit(NETWORK), RANDOM: habit(COIN)} | {name: r.habit for name, r in RIVALS.items()}


@lru_cache(maxsize=64)
def pool(style: str) -> Array:
    """The equally likely habits of a style; one, repeated, for all but `mixed`."""
    if style == MIXED:
        return weighted_pool()
    if style == PERFECT_STYLE:
        return habit(PERFECT).repeat(POOL_SIZE)
    if style in _FIXED:
        return _FIXED[style].repeat(POOL_SIZE)
    return habit(FORMULA, chip_worth=1, threshold=int(style.removeprefix("threshold-"))).repeat(POOL_SIZE)


@lru_cache(maxsize=64)
def pools(styles: tuple[str, ...]) -> Array:
    return np.stack([pool(style) for style in styles])


def checked_style(style: object) -> str:
    """A style's name as results write it."""
    name = str(style).strip().lower()
    if name == MIXED or name in _FIXED:
        return name
    if match := re.fullmatch(r"threshold-(-?[0-9]{1,9})", name):
        if abs(int(match[1])) > MAX_THRESHOLD:
            raise InputError(f"The threshold in {quoted(style)} is past the limit of {MAX_THRESHOLD}.")
        return f"threshold-{int(match[1])}"
    known = ", ".join([EXPERT, MIXED, *RIVALS, RANDOM, "threshold-N"])
    hint = " It is a bot for matches only." if name == "advisor" else ""
    raise InputError(f"{quoted(style)} is not a style for a seat.{hint} The styles are {known}.")


def seat_styles(styles: str | Sequence[str] | None, players: int) -> tuple[str, ...]:
    """One style a seat, from none (the defaults), one for all, or one each."""
    if styles is None:
        return (EXPERT, *[MIXED] * (players - 1))
    names = tuple(map(checked_style, styles.split(",") if isinstance(styles, str) else styles))
    if len(names) not in (1, players):
        raise InputError(f"{len(names)} styles were given for {players} players; give one, or one each.")
    return names * (players // len(names))


@cache
def model_name() -> str:
    """Names the weights and the habits built on them, which together fix every number."""
    habits = b"".join(pool(style).tobytes() for style in (MIXED, *RIVALS))
    return f"net-{hashlib.sha256(current_model().fingerprint + habits).hexdigest()[:8]}"
