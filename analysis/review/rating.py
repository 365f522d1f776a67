"""A rating: the points that a player gives up to the expert for each decision, and what that means at a table."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from analysis.evaluation.playouts import play_on
from analysis.evaluation.tally import Estimate
from analysis.evaluation.workers import give_way
from analysis.kernels.arrays import Floats
from analysis.kernels.table import opening_tables
from analysis.players.model import Model
from analysis.players.networks import sigmoid
from analysis.players.sample_games import games_between
from analysis.players.styles import EXPERT, RIVALS, Style
from analysis.review.marks import Mark
from analysis.text.wording import percent
from analysis.tournament import share_against
from engine.table import Table

# A few decisions may all have missed a player's rare blunder, so the error is taken as if they held one this large.
_UNSEEN_LOSS = 10.0
_MARKED = ("expert", "careful", "beginner")
# For each bot on the scale:
_WIN_GAMES = 4200
_LEAD_GAMES = 2100
_COUNTED_GAMES = 40


def _log_odds(share: float | Floats) -> Floats:
    return np.asarray(np.log(share / (1 - share)))


class Landmark(NamedTuple):
    bot: Style
    rating: float
    win: float


class Scale(NamedTuple):
    """Ratings at one kind of table. The log odds of winning fall in a line from the expert's, fitted to the bots."""

    landmarks: tuple[Landmark, ...]  # the expert first
    slope: float

    @property
    def marked(self) -> dict[str, float]:
        """The ratings of the bots that pages name, by title: three that lie well apart."""
        return {str(each.bot).capitalize(): each.rating for each in self.landmarks if str(each.bot) in _MARKED}

    def win(self, rating: float) -> float:
        return float(sigmoid(_log_odds(self.landmarks[0].win) - self.slope * rating))

    def rating(self, win: float) -> float:
        return float((_log_odds(self.landmarks[0].win) - _log_odds(win)) / self.slope)

    def wins(self, rating: Estimate) -> tuple[float, float, float]:
        """The share of games that such a player would win: the least, the likeliest and the most, at 95%."""
        return self.win(rating.mean + rating.margin), self.win(rating.mean), self.win(rating.mean - rating.margin)


def weighted_mean(losses: Sequence[float], weights: Sequence[float], unseen: float = 0.0) -> Estimate:
    values, weight = np.asarray(losses), np.asarray(weights)
    mean = float(np.average(values, weights=weight))
    return Estimate(mean, float(np.sqrt(np.sum((weight * (values - mean)) ** 2) + unseen**2) / weight.sum()))


def rating_of(marks: Sequence[Mark]) -> Estimate:
    """The mean of one or more marks, in points. 0 is the expert, and less is better."""
    return weighted_mean([mark.loss for mark in marks], [mark.weight for mark in marks], _UNSEEN_LOSS)


def improvement(before: Estimate, after: Estimate) -> Estimate:
    """How far a rating has fallen, between two that share no decision."""
    return Estimate(before.mean - after.mean, float(np.hypot(before.error, after.error)))


def _record_of(bot: Style, opening: Table, rivals: Style, model: Model) -> tuple[float, float, float]:
    """A bot's share of the wins, its mean final lead, and its decisions in a game."""
    give_way()
    players = opening.players
    styles = (bot, *[rivals] * (players - 1))
    openings = (Table.new(players, opening.rules, turn=turn) for turn in range(players))
    played = [play_on(each, 0, styles, range(_LEAD_GAMES // players), each.turn, model) for each in openings]
    scores = np.concatenate([each.scores for each in played])
    tables = opening_tables([opening]).repeat(_COUNTED_GAMES)
    tables["mover"] = np.arange(_COUNTED_GAMES) % players
    games = games_between(np.random.default_rng(0), tables, styles, model, opening.rules.cards_removed)
    own = games.moves[games.free & (games.moves["table"]["mover"] == 0)]
    decisions = len(set(zip(own["game"], own["table"]["card"], strict=True))) / _COUNTED_GAMES
    win = np.clip(share_against(bot, rivals, opening, model, _WIN_GAMES).mean, 1 / _WIN_GAMES, 1 - 1 / _WIN_GAMES)
    return float(win), float(np.mean(scores[:, 1:].min(axis=1) - scores[:, 0])), max(decisions, 1)


@lru_cache(maxsize=32)
def scale_at(opening: Table, rivals: Style, model: Model) -> Scale:
    """A game's marks add up to its gap in lead, so a bot's rating follows from plain games, without marking any."""
    bots = (EXPERT, *RIVALS)
    wins, leads, decisions = np.array([_record_of(bot, opening, rivals, model) for bot in bots]).T
    ratings = (leads[0] - leads) / decisions
    odds = _log_odds(wins)
    slope = max(float(ratings @ (odds[0] - odds) / max(ratings @ ratings, 1e-9)), 1e-9)
    return Scale(tuple(map(Landmark, bots, ratings.tolist(), wins.tolist())), slope)


def rating_words(rating: Estimate) -> str:
    """
    >>> rating_words(Estimate(1.42, 0.25))
    '1.4 ± 0.5 points a decision'
    """
    return f"{round(rating.mean, 1) + 0:.1f} ± {rating.margin:.1f} points a decision".replace("-", "−")


def would_win_words(rating: Estimate, scale: Scale) -> str:
    """Such as “about 24% of games (18% to 31%)”."""
    low, likeliest, high = map(percent, scale.wins(rating))
    return f"about {likeliest} of games ({low} to {high})"
