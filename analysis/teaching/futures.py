"""The rollouts behind a verdict, laid open: single futures, and the averages that many of them settle to."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from analysis.advice.cache import settled
from analysis.advice.question import Method, Question
from analysis.evaluation.playouts import Outcomes
from analysis.evaluation.tally import Z95
from analysis.kernels.arrays import Floats
from analysis.kernels.bits import cards_of
from engine import Action

MAX_FUTURES = 10_000
_SEARCHED = 500  # futures, for an upset


class Ending(NamedTuple):
    """How a game ended for the mover."""

    cards: tuple[int, ...]
    score: int
    win: float


class Future(NamedTuple):
    removed: tuple[int, ...]
    deck: tuple[int, ...]  # in the order of play
    endings: dict[Action, Ending]


class Settling(NamedTuple):
    """The mean win share after each number of futures, with its 95% interval; by [take or pass, futures - 1]."""

    means: Floats
    low: Floats
    high: Floats


def _played(question: Question, first: int, count: int) -> list[Outcomes]:
    """The outcomes after a take and after a pass, which follows the plan that the verdict chose."""
    laps = settled(replace(question, method=Method.ROLLOUTS)).laps
    return question.play([0, laps if Action.PASS in question.position.actions else 0], range(first, first + count))


@lru_cache(maxsize=256)
def wins_in(question: Question, first: int, count: int) -> Floats:
    """The mover's share of the win in the futures numbered from `first`, by [take or pass, future]."""
    return np.array([outcomes.win for outcomes in _played(question, first, count)], float)


@lru_cache(maxsize=256)
def future(question: Question, number: int) -> Future:
    outcomes = _played(question, number, 1)
    position = question.position
    deck = tuple(outcomes[0].deck[0].tolist())
    endings = {
        action: Ending(tuple(cards_of(int(outcome.hand[0]))), int(outcome.score[0]), float(outcome.win[0]))
        for action, outcome in zip(Action, outcomes, strict=True)
    }
    return Future(tuple(sorted({*position.unseen, *position.removed} - set(deck))), deck, endings)


def upsets(question: Question, first: int) -> tuple[list[int], int]:
    """The futures in which the better move does worse than the other, and how many were searched."""
    taken, passed = wins_in(question, first, _SEARCHED)
    worse = taken < passed if settled(question).best is Action.TAKE else passed < taken
    return (first + np.flatnonzero(worse)).tolist(), _SEARCHED


def settling(wins: Floats) -> Settling:
    """The running means of some futures' wins, with Wilson's intervals, which hold for few futures too."""
    counts = np.arange(1, wins.shape[1] + 1)
    means = wins.cumsum(axis=1) / counts
    spread = Z95**2 / counts
    centre = (means + spread / 2) / (1 + spread)
    margin = np.sqrt(spread * (means * (1 - means) + spread / 4)) / (1 + spread)
    return Settling(means, centre - margin, centre + margin)
