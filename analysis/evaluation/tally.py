"""Means, errors and distributions from counted outcomes."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum
from math import sqrt
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from analysis.kernels.arrays import Structs
from analysis.kernels.counts import (
    ALL_DEALS,
    COUNTS,
    LOWEST_SCORE,
    SCORES,
    WHOLE_WIN,
    WINS,
    WINS_LESS_LUCK,
    count_outcomes,
)
from engine import Action

Z95 = 1.959964


class Objective(StrEnum):
    """What is measured or aimed at: the share of the win, or the final score."""

    WIN = "win"
    SCORE = "score"

    @property
    def sign(self) -> int:
        """The factor that turns a difference in this measure into one where more is better."""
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


def mean_of(samples: ArrayLike) -> Estimate:
    values = np.asarray(samples, float)
    return Estimate(float(values.mean()), float(values.std(ddof=1) / len(values) ** 0.5))


# One deal shows no spread, so its error is put at the size of a whole result.
_LONE_DEAL_ERROR = {Objective.WIN: 1.0, Objective.SCORE: 100.0}
# A sample may have missed a rare outcome altogether. So, as in Agresti and Coull's interval, its variance is
# taken as if it also held one deal this much above the mean and one this much below.
UNSEEN_DEVIATION = {Objective.WIN: 1.0, Objective.SCORE: 10.0}


def _side(action: Action) -> int:
    return Column.TAKE if action is Action.TAKE else Column.PASS


@dataclass(frozen=True, eq=False)
class Tally:
    """What happened over some deals, each played after both actions. Tallies add."""

    counts: Structs

    @staticmethod
    def empty() -> "Tally":
        return Tally(np.zeros(1, COUNTS))

    @staticmethod
    def of(deals: Structs, outcomes: Structs, players: int, luck_weight: float = 0.0) -> "Tally":
        tally = Tally.empty()
        count_outcomes(deals, outcomes, luck_weight, players, tally.counts[0])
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
        if measure is Objective.SCORE:
            return self._estimate(SCORES, column, card, in_deck)
        # Luck averages to nothing only over all deals, so a part of them gets the correction of the whole.
        mean, error = self._estimate(WINS_LESS_LUCK if card == ALL_DEALS else WINS, column, card, in_deck)
        whole = self._win(column)
        return Estimate(whole if card == ALL_DEALS else mean + (whole - self._mean(WINS, column)), error)

    def _mean(self, part: int, column: Column) -> float:
        return int(self.counts["sums"][0, ALL_DEALS, part, column]) / self.deals / WHOLE_WIN

    def _win(self, column: Column) -> float:
        if column is Column.EDGE:
            return self._win(Column.TAKE) - self._win(Column.PASS)
        return min(max(self._mean(WINS_LESS_LUCK, column), 0.0), 1.0)

    def _estimate(self, part: int, column: Column, card: int, in_deck: bool) -> Estimate:
        measure, unit = (Objective.SCORE, 1) if part == SCORES else (Objective.WIN, WHOLE_WIN)
        series = [self.counts["deals"][0], *(self.counts[f][0, :, part, column] for f in ("sums", "squares"))]
        deals, total, squares = (int(s[card] if in_deck else s[ALL_DEALS] - s[card]) for s in series)
        if deals < 2:
            return Estimate(total / unit if deals else float("nan"), _LONE_DEAL_ERROR[measure])
        spread = (deals * squares - total**2) / (deals - 1) / unit**2 + 2 * UNSEEN_DEVIATION[measure] ** 2
        return Estimate(total / deals / unit, sqrt(spread) / deals)

    def score_quantile(self, action: Action, share: float) -> int:
        """The mover's score at this quantile of the deals."""
        return int(np.searchsorted(self.counts["scores"][0, _side(action)].cumsum(), share * self.deals)) + LOWEST_SCORE

    def difference(self, points: Literal["runs", "forced", "best_rival"]) -> float:
        """The mean of some points after a take, less their mean after a pass."""
        taken, passed = self.counts[points][0].tolist()
        return float((taken - passed) / self.deals)

    def places(self, action: Action, players: int, win: float) -> list[float]:
        """The mover's chance of each finishing place, with ties shared. The first is `win`, which is more precise."""
        chances = np.zeros(players)
        for (ahead, level), deals in np.ndenumerate(self.counts["places"][0, _side(action)]):
            chances[ahead : ahead + level + 1] += deals / (level + 1)
        rest = chances[1:] if chances[1:].any() else np.eye(players - 1)[0]
        return [win, *((1 - win) * rest / rest.sum()).tolist()]

    def held_chance(self, action: Action, card: int) -> float:
        """The chance that the mover ends the game with a card."""
        return float(self.counts["held"][0, _side(action), card] / self.deals)

    def stuck_chance(self, action: Action) -> float:
        """The chance that the mover has to take a card at a loss, for want of chips."""
        return float(self.counts["stuck"][0, _side(action)] / self.deals)

    def branches(self) -> dict[int, tuple[float, float, float]]:
        """The chance, mean win and mean score of each way that a pass ends, by the chips on the taken card."""
        deals = self.counts["branch_deals"][0].tolist()
        sums = self.counts["branch_sums"][0].tolist()
        counted = self._mean(WINS, Column.PASS)
        corrected = self._win(Column.PASS)
        # The correction for luck moves every branch the same share of the way to 0 or to 1.
        bound = float(corrected > counted)
        share = 0.0 if corrected == counted else (corrected - counted) / (bound - counted)
        return {
            pot: (
                count / self.deals,
                (1 - share) * sums[pot][0] / WHOLE_WIN / count + share * bound,
                sums[pot][1] / count,
            )
            for pot, count in enumerate(deals)
            if count
        }
