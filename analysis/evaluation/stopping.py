"""When a verdict is clear, and when a run has done enough. Nothing here depends on the cores or a clock."""

from math import ceil, log, sqrt

import numpy as np

from analysis.evaluation.plans import LEAST_RETURN, Planning
from analysis.evaluation.tally import Estimate, Objective

RISK = 0.05
STEP = 256  # deals
TARGET_ERROR = {Objective.WIN: 0.005, Objective.SCORE: 0.2}
DECIDED = 0.005

# Rare wins look like none in a small sample, so nothing but a clear edge in wins ends a run sooner.
DEALS_TO_SEE_RARE_WINS = 2048
_TIGHTEST_NEAR = 300

_MOST_PLANNING = 2048  # deals, in a run that stops by itself
_PLANNED_AT = 2.0  # standard errors of the edge
_TOLERABLE_REGRET = {Objective.WIN: 0.03, Objective.SCORE: 1.5}
_AIM = 3.5  # standard errors that the edge should have at the first look
# A run that settles goes on until its figures have such errors, within these numbers of deals.
SETTLED_ERROR = {Objective.WIN: 0.0045, Objective.SCORE: 0.25}
SETTLED_DEALS = range(2048, 16_385)


def clear_at(deals: int) -> float:
    """How many standard errors make an edge clear.

    This is Robbins' normal-mixture boundary: with no true edge, the chance that a run *ever* crosses it
    is at most RISK, however often one looks. It is about 3 over the sizes in use.
    """
    ratio = deals / _TIGHTEST_NEAR
    return sqrt((1 + 1 / ratio) * (log(1 + ratio) - 2 * log(RISK)))


def is_clear(edge: Estimate, deals: int) -> bool:
    return abs(edge.mean) > clear_at(deals) * edge.error


def is_decided(take_win: float, pass_win: float) -> bool:
    """Whether the win is out of reach, or safe, either way."""
    return max(take_win, pass_win) < DECIDED or min(take_win, pass_win) > 1 - DECIDED


def may_be_either(take_win: Estimate, pass_win: Estimate, deals: int) -> bool:
    """Whether it is within the noise that the win is decided, and also that it is not."""
    means = np.array([take_win.mean, pass_win.mean])
    margins = clear_at(deals) * np.array([take_win.error, pass_win.error])
    return len({is_decided(*(means + side * margins)) for side in (-1, 0, 1)}) > 1


def planning_deals(rollouts: int) -> int:
    """How many deals choose the plan, in a run of a given size."""
    return min(max(min(rollouts, 3072), rollouts // 50), 16_384)


def is_planned(planning: Planning, objective: Objective) -> bool:
    """Whether the planning deals are enough: taking seems best, or else no other plan is likely to be much better."""
    edge = planning.edges[objective]
    lead = objective.sign * edge.mean / edge.error
    good_plan = planning.regret < _TOLERABLE_REGRET[objective]
    return planning.deals >= _MOST_PLANNING or lead > _PLANNED_AT or (lead < -_PLANNED_AT and good_plan)


def is_plan_settled(planning: Planning, objective: Objective) -> bool:
    """Whether every plan that could be listed is valued precisely against the chosen one."""
    errors = planning.errors[planning.returns >= LEAST_RETURN, list(Objective).index(objective)]
    return planning.deals >= SETTLED_DEALS[-1] or bool(errors[1:].max(initial=0) < SETTLED_ERROR[objective])


def first_look(planning: Planning, objective: Objective) -> int:
    """The deals to play before a run may stop.

    A run that stopped as soon as its edge looked clear would stop on lucky streaks, and overstate small edges.
    So the planning deals, which are not counted, say how many the edge should need.
    """
    edge = planning.edges[objective]
    wanted = max(abs(edge.mean) / _AIM, TARGET_ERROR[objective])
    return STEP * ceil(planning.deals * (edge.error / wanted) ** 2 / STEP)


def next_look(deals: int) -> int:
    return deals + max(deals // 3 // STEP, 1) * STEP
