"""Plans and branches. Nothing is drawn while a card goes round, so the mover's whole choice is a number of laps."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from analysis.evaluation.tally import UNSEEN_DEVIATION, Z95, Estimate, Objective
from analysis.kernels.arrays import Floats, Ints, Structs
from engine import Position
from engine.scoring import runs

LEAST_RETURN = 0.01  # a plan whose card comes back less often is not listed
RARE_BRANCH = 0.005
FEWEST_DEALS = 100  # the worth of a branch that fewer deals took is only rough
_FEWEST_OF_A_RESULT = 20
_UNSEEN = np.array([UNSEEN_DEVIATION[measure] for measure in Objective])


class Plan(NamedTuple):
    """Pass `laps` times, then take the card with `chips` on it. `win` and `score` include the times that it is gone."""

    laps: int
    chips: int
    returns: float  # the chance that it is still there
    win: float
    score: float


class Branch(NamedTuple):
    """Who gets the card after a pass, seat 0 being the mover, and what the mover can then expect."""

    seat: int | None
    chips: int | None
    chance: float
    win: float
    score: float


def pot_after(position: Position, laps: int) -> int:
    return position.pot + laps * position.players


def branch_at(position: Position, pot: int, chance: float, win: float, score: float) -> Branch:
    return Branch((pot - position.pot) % position.players, pot, chance, win, score)


def joined_branch(branches: Sequence[Branch]) -> Branch:
    chance = sum(branch.chance for branch in branches)
    win = sum(branch.chance * branch.win for branch in branches) / chance
    return Branch(None, None, chance, win, sum(branch.chance * branch.score for branch in branches) / chance)


def with_rare_joined(branches: Sequence[Branch]) -> list[Branch]:
    common = [branch for branch in branches if branch.chance >= RARE_BRANCH]
    rare = [branch for branch in branches if branch.chance < RARE_BRANCH]
    return [*common, joined_branch(rare)] if len(rare) > 1 else list(branches)


def _luck_weight(outcomes: Structs) -> float:
    """The slope of wins on luck after a take; 0 where wins or losses are too rare to show it."""
    wins = outcomes["wins"][0, :, 0].astype(float)
    luck = outcomes["luck"][0].astype(float)
    if min(wins.sum(), (1 - wins).sum()) < _FEWEST_OF_A_RESULT or not luck.any():
        return 0.0
    return round(float(((wins - wins.mean()) * luck).sum() / (luck**2).sum()), 4)


@dataclass(frozen=True, eq=False)
class Planning:
    """Every plan, played on deals that are used for nothing else.

    Of many noisy values the best flatters itself, so these deals only choose the plan, and fresh ones value it.
    """

    laps: int | None  # the choice; the mover's whole stack means letting the card go
    edges: dict[Objective, Estimate]  # taking minus the choice
    deals: int
    returns: Floats  # by laps
    gains: Floats  # by [laps, (win, score)]: that plan less the choice
    errors: Floats  # of those
    luck_weight: float  # the win share that a unit of luck brings
    regret: float  # how much better another plan could well be, in the objective

    @staticmethod
    def of(
        position: Position, objective: Objective, last_pots: Ints, outcomes: Structs, *, chooses: bool
    ) -> "Planning":
        """Choose the plan from every plan's outcomes.

        `outcomes` is by [laps, deal]. Unless the mover `chooses`, a last row follows their style.

        `last_pots` is where each deal's card would go to a rival, or be forced on the mover.
        """
        deals = len(last_pots)
        stack = position.mover.stack
        returns = (last_pots >= position.pot + position.players * np.arange(stack + 1)[:, None]).mean(axis=1)
        luck_weight = _luck_weight(outcomes)
        results = np.stack(
            [outcomes["wins"][..., 0] - luck_weight * outcomes["luck"], outcomes["score"]], 1, dtype=float
        )
        part = int(objective is Objective.SCORE)
        means = results.mean(axis=-1)
        # Wins that are level within one deal's worth are told apart by the score.
        utilities = -means[:, 1] if part else means[:, 0] - means[:, 1] / (4 * deals)
        candidates = [laps for laps in range(1, stack + 1) if returns[laps] >= LEAST_RETURN or laps == stack]
        row = max(candidates, key=lambda laps: (utilities[laps], laps)) if chooses else -1
        gains = means - means[row]
        errors = np.sqrt(((results - results[row]).var(axis=-1) + 2 * _UNSEEN**2 / deals) / deals)
        edges = {measure: Estimate(gains[0, at], errors[0, at]) for at, measure in enumerate(Objective)}
        bounds = [objective.sign * gains[laps, part] + errors[laps, part] for laps in candidates if chooses]
        listed = (gains[: stack + 1], errors[: stack + 1])
        return Planning(row if chooses else None, edges, deals, returns, *listed, luck_weight, max(bounds, default=0.0))

    def level_laps(self, measure: Objective, plans: int) -> range:
        """The laps next to the chosen plan, among the listed `plans`, whose worth is within the noise of its own."""
        part = list(Objective).index(measure)
        level = (laps for laps in range(1, plans) if abs(self.gains[laps, part]) < Z95 * self.errors[laps, part])
        return next((run for run in runs(level) if self.laps in run), range(0))

    def plans(self, position: Position, taking: Floats, passing: Floats, branches: Sequence[Branch]) -> list[Plan]:
        """The listed plans, shifted to agree with the fresh deals' values, so that no two figures differ."""
        plans = [Plan(0, position.pot, 1.0, *taking.tolist())]
        for laps in range(1, len(self.returns)):
            returns = self.returns[laps]
            if self.laps is not None:
                seen = min(laps, self.laps)
                returns = sum(branch.chance for branch in branches if (branch.chips or 0) >= pot_after(position, seen))
                returns *= 1 if laps == seen else self.returns[laps] / self.returns[seen]
            if returns < LEAST_RETURN:
                break
            win, score = (passing + self.gains[laps]).tolist()
            plans.append(
                Plan(laps, pot_after(position, laps), min(float(returns), 1.0), min(max(win, 0.0), 1.0), score)
            )
        return plans
