"""A rating: the share of games that a player would win at a kind of table, going by their marks."""

from collections.abc import Sequence
from functools import lru_cache
from math import hypot, log, tanh
from typing import NamedTuple

import numpy as np

from analysis.advice.words.wording import percent
from analysis.evaluation.tally import Z95, Estimate
from analysis.play.tournament import share_against
from analysis.players.model import Model
from analysis.players.styles import EXPERT, Style, expert_among, parse_style
from analysis.review.grading import Mark
from engine.table import Table

_MARKED = ("expert", "careful", "beginner")  # bots that can be played against
_GAMES = 4200  # for each of those
# `nothanks measure rating` gives the bias and the coverage that these four leave.
_FAULTLESS = 0.1  # the log odds of winning that a player with no mark has over the expert
_SLOPE = 1.2  # how far a mean mark of 1 point lowers them
_UNSEEN_LOSS = 10.0  # a few decisions may all have missed a rare blunder, so their error allows for one this large
_MISFIT = 0.35  # in log odds: how far players with the same marks differ in their wins


def _log_odds(share: float) -> float:
    share = min(max(share, 1 / _GAMES), 1 - 1 / _GAMES)
    return log(share / (1 - share))


class Rating(NamedTuple):
    """A share of the wins, and the two ends of its 95% interval."""

    win: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{percent(self.win)} ({percent(self.low)} to {percent(self.high)})"

    @property
    def estimate(self) -> Estimate:
        """The rating as a mean, with the error that covers the longer side of its interval."""
        return Estimate(self.win, max(self.high - self.win, self.win - self.low) / Z95)


class Scale(NamedTuple):
    """What marks mean at one kind of table."""

    bots: dict[str, float]  # by title, the share of its games that each wins there

    @property
    def _top(self) -> float:
        return _log_odds(self.bots["Expert"]) + _FAULTLESS

    def mean_mark_for(self, win: float) -> float:
        return (self._top - _log_odds(win)) / _SLOPE

    def rating(self, marks: Sequence[Mark]) -> Rating:
        """The rating that one or more marks give."""
        given_up = mean_mark(marks)
        middle = self._top - _SLOPE * given_up.mean
        margin = Z95 * hypot(_SLOPE * given_up.error, _MISFIT)
        return Rating(*(0.5 + 0.5 * tanh((middle + side * margin) / 2) for side in (0, -1, 1)))


def weighted_mean(losses: Sequence[float], weights: Sequence[float], unseen: float = 0.0) -> Estimate:
    values, weight = np.asarray(losses), np.asarray(weights)
    mean = float(np.average(values, weights=weight))
    return Estimate(mean, float(np.sqrt(np.sum((weight * (values - mean)) ** 2) + unseen**2) / weight.sum()))


def mean_mark(marks: Sequence[Mark]) -> Estimate:
    return weighted_mean([mark.loss for mark in marks], [mark.weight for mark in marks], _UNSEEN_LOSS)


def improvement(before: Sequence[Mark], after: Sequence[Mark]) -> Estimate:
    """How far the mean mark has fallen, between two sets that share no decision."""
    first, last = mean_mark(before), mean_mark(after)
    return Estimate(first.mean - last.mean, hypot(first.error, last.error))


@lru_cache(maxsize=32)
def scale_at(opening: Table, rivals: Style, model: Model) -> Scale:
    bots = (expert_among(rivals) if bot == EXPERT.name else parse_style(bot) for bot in _MARKED)
    shares = (share_against(bot, rivals, opening, model, _GAMES).mean for bot in bots)
    return Scale(dict(zip(map(str.capitalize, _MARKED), shares, strict=True)))
