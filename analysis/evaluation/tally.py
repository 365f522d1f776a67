"""Means, errors and distributions from counted outcomes."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum
from math import sqrt
from typing import NamedTuple

import numpy as np

from analysis.kernels.arrays import Array
from analysis.kernels.counts import ALL_DEALS, COUNTS, LOWEST_SCORE, WHOLE_WIN, count_outcomes
from engine import Action

Z95 = 1.959964


class Objective(StrEnum):
    """What is measured or aimed at: the share of the win, or the final score."""

    WIN = "win"
    SCORE = "score"

    @property
    def sign(self) -> int:
        """Turns a difference into one where more is better."""
        return 1 if self is Objective.WIN else -1


class Column(IntEnum):
    TAKE = 0
    PASS = 1
    EDGE = 2


class Estimate(NamedTuple):
    mean: float
    error: float  # one standard error

    @property
    def margin(self) -> float:
        """Half the width of the 95% interval."""
        return Z95 * self.error


def mean_of(samples: Array) -> Estimate:
    samples = np.asarray(samples, float)
    return Estimate(float(samples.mean()), float(samples.std(ddof=1) / len(samples) ** 0.5))


# One deal shows no spread, so its error is put at the size of a whole result.
_LONE_DEAL_ERROR = {Objective.WIN: 1.0, Objective.SCORE: 100.0}


def _side(action: Action) -> int:
    return Column.TAKE if action is Action.TAKE else Column.PASS


@dataclass(frozen=True, eq=False)
class Tally:
    """What happened over some deals, each played after both actions. Tallies add."""

    counts: Array

    @staticmethod
    def empty() -> "Tally":
        return Tally(np.zeros(1, COUNTS))

    @staticmethod
    def of(players: int, deals: Array, outcomes: Array) -> "Tally":
        tally = Tally.empty()
        count_outcomes(players, deals, outcomes, tally.counts[0])
        return tally

    def __add__(self, other: "Tally") -> "Tally":
        return Tally((self.counts.view(np.int64) + other.counts.view(np.int64)).view(COUNTS))

    @property
    def deals(self) -> int:
        return self.deals_with(ALL_DEALS)

    def deals_with(self, card: int) -> int:
        return int(self.counts["deals"][0, card])

    def estimate(self, measure: Objective, column: Column, *, card: int = ALL_DEALS, in_deck: bool = True) -> Estimate:
        """A mean over all deals, or over those with a card in the deck, or those without it."""
        part, unit = (0, WHOLE_WIN) if measure is Objective.WIN else (1, 1)
        series = [self.counts["deals"][0], *(self.counts[f][0, :, part, column] for f in ("sums", "squares"))]
        deals, total, squares = (int(s[card] if in_deck else s[ALL_DEALS] - s[card]) for s in series)
        if deals < 2:
            return Estimate(total / unit if deals else float("nan"), _LONE_DEAL_ERROR[measure])
        return Estimate(total / deals / unit, sqrt((deals * squares - total**2) / (deals - 1)) / deals / unit)

    def win_shares(self, action: Action) -> Array:
        """Every seat's share of the win, in position order."""
        return self.counts["wins"][0, _side(action)] / (WHOLE_WIN * self.deals)

    def score_chances(self, action: Action) -> dict[int, float]:
        found = self.counts["scores"][0, _side(action)]
        return {int(at) + LOWEST_SCORE: float(found[at] / self.deals) for at in np.flatnonzero(found)}

    def held_chance(self, action: Action, card: int) -> float:
        """The chance that the mover ends the game with a card."""
        return float(self.counts["held"][0, _side(action), card] / self.deals)

    def stuck_chance(self, action: Action) -> float:
        """The chance that the mover has to take a card at a loss, for want of chips."""
        return float(self.counts["stuck"][0, _side(action)] / self.deals)

    def taker_chances(self) -> Array:
        """[seat, chips on the card]: how the offered card is taken after a pass."""
        return self.counts["takers"][0] / self.deals
