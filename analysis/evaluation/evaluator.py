"""What an evaluator's `improve` returns within a fraction of a second, whether it plays deals or solves the game."""

from dataclasses import dataclass, field

import numpy as np

from analysis.evaluation.plans import Branch, Plan, Planning
from analysis.evaluation.tally import Estimate, Objective, Tally
from analysis.kernels.arrays import Floats


@dataclass(frozen=True)
class Value:
    """The mover's expected share of the win and final score, or a difference of two such."""

    win: Estimate
    score: Estimate

    def __getitem__(self, measure: Objective) -> Estimate:
        return self.win if measure is Objective.WIN else self.score

    @property
    def means(self) -> Floats:
        return np.array([self.win.mean, self.score.mean])

    def to_dict(self) -> dict[str, float]:
        return {"win": self.win.mean, "score": self.score.mean}


@dataclass(frozen=True)
class Evaluation:
    """What an evaluator has found so far.

    When the take is forced, `passing` repeats it, `edge` is 0, and there are no plans or branches.
    """

    taking: Value
    passing: Value
    edge: Value  # taking minus passing
    decided_by: Objective  # the objective; or the score, once the win does not depend on the action
    sure_of: frozenset[Objective]  # the measures in which the edge is more than noise
    plans: tuple[Plan, ...]
    branches: tuple[Branch, ...]
    laps: int | None  # of the plan that `passing` values; None if the mover just follows a style
    rollouts: int  # 0 if solved
    finished: bool
    tally: Tally = field(repr=False, compare=False)
    level_laps: range = range(0)  # of the listed plans that cannot be told from the chosen one
    planning: Planning | None = field(default=None, repr=False, compare=False)
