"""A rating: the points that a player gives up to the expert for each decision, and what that means at a table."""

from collections.abc import Sequence
from functools import lru_cache
from math import log, tanh
from typing import NamedTuple

import numpy as np

from analysis.evaluation.tally import Estimate
from analysis.players.model import Model
from analysis.players.styles import Style, parse_style
from analysis.review.marks import Mark
from analysis.text.wording import percent
from analysis.tournament import share_against
from engine.table import Table

# A few decisions may all have missed a player's rare blunder, so the error is taken as if they held one this large.
_UNSEEN_LOSS = 10.0
_MARKED = ("expert", "careful", "beginner")  # bots that can be played against
_GAMES = 4200  # for each of those
# How far a point of rating lowers the log odds of winning. `nothanks measure rating` gives the bias that is left.
_SLOPE = 1.2


def _log_odds(share: float) -> float:
    share = min(max(share, 1 / _GAMES), 1 - 1 / _GAMES)
    return log(share / (1 - share))


class Scale(NamedTuple):
    """What ratings mean at one kind of table."""

    bots: dict[str, float]  # by title, the share of its games that each wins there

    @property
    def marked(self) -> dict[str, float]:
        """By title, the rating that each bot's wins stand for."""
        return {title: self.rating(win) for title, win in self.bots.items()}

    def win(self, rating: float) -> float:
        return 0.5 + 0.5 * tanh((_log_odds(self.bots["Expert"]) - _SLOPE * rating) / 2)

    def rating(self, win: float) -> float:
        return (_log_odds(self.bots["Expert"]) - _log_odds(win)) / _SLOPE

    def wins(self, rating: Estimate) -> tuple[float, float, float]:
        """The share of games that such a player would win: the least, the likeliest and the most, at 95%."""
        return self.win(rating.mean + rating.margin), self.win(rating.mean), self.win(rating.mean - rating.margin)


def weighted_mean(losses: Sequence[float], weights: Sequence[float], unseen: float = 0.0) -> Estimate:
    values, weight = np.asarray(losses), np.asarray(weights)
    mean = float(np.average(values, weights=weight))
    return Estimate(mean, float(np.sqrt(np.sum((weight * (values - mean)) ** 2) + unseen**2) / weight.sum()))


def rating_of(marks: Sequence[Mark]) -> Estimate:
    """The mean of one or more marks, in points. A gain counts as 0, since it depends on who the rivals were."""
    return weighted_mean([max(mark.loss, 0) for mark in marks], [mark.weight for mark in marks], _UNSEEN_LOSS)


def improvement(before: Estimate, after: Estimate) -> Estimate:
    """How far a rating has fallen, between two that share no decision."""
    return Estimate(before.mean - after.mean, float(np.hypot(before.error, after.error)))


@lru_cache(maxsize=32)
def scale_at(opening: Table, rivals: Style, model: Model) -> Scale:
    shares = (share_against(parse_style(bot), rivals, opening, model, _GAMES).mean for bot in _MARKED)
    return Scale(dict(zip(map(str.capitalize, _MARKED), shares, strict=True)))


def rating_words(rating: Estimate) -> str:
    """
    >>> rating_words(Estimate(1.42, 0.25))
    '1.4 ± 0.5 points a decision'
    """
    return f"{rating.mean:.1f} ± {rating.margin:.1f} points a decision"


def would_win_words(rating: Estimate, scale: Scale) -> str:
    """Such as “about 24% of games (18% to 31%)”."""
    low, likeliest, high = map(percent, scale.wins(rating))
    return f"about {likeliest} of games ({low} to {high})"
