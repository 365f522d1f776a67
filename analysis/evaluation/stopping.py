"""When a verdict is clear, and when a run has done enough."""

from math import hypot, log, sqrt

from analysis.evaluation.tally import Estimate, Objective

RISK = 0.05
FIRST_LOOK = 256
TARGET_ERROR = {Objective.WIN: 0.005, Objective.SCORE: 0.2}
DECIDED = 0.005

# Rare wins look like none in a small sample, so nothing but a clear edge in wins ends a run sooner.
SETTLING_DEALS = 2048
_TIGHTEST_NEAR = 300
_ONE_SURPRISE = {Objective.WIN: 1.0, Objective.SCORE: 10.0}


def clear_at(deals: int, *, risk: float = RISK) -> float:
    """How many standard errors make an edge clear.

    This is Robbins' normal-mixture boundary: with no true edge, the chance that a run *ever* crosses it
    is at most `risk`, however often one looks. It is about 3 over the sizes in use.
    """
    ratio = deals / _TIGHTEST_NEAR
    return sqrt((1 + 1 / ratio) * (log(1 + ratio) - 2 * log(risk)))


def is_clear(edge: Estimate, measure: Objective, deals: int, *, risk: float = RISK) -> bool:
    # A sample with no spread yet is allowed one surprise.
    return abs(edge.mean) > clear_at(deals, risk=risk) * hypot(edge.error, _ONE_SURPRISE[measure] / deals)


def is_decided(take_win: float, pass_win: float) -> bool:
    """Whether the win is out of reach, or safe, either way."""
    return max(take_win, pass_win) < DECIDED or min(take_win, pass_win) > 1 - DECIDED


def next_look(deals: int, piece: int) -> int:
    """The number of deals at which to look again. It depends on nothing else, such as the cores or a clock."""
    return deals + min(max(deals // 3 // FIRST_LOOK, 1) * FIRST_LOOK, 4 * piece)
