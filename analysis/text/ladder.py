"""The ladder: what taking is worth now, and on each lap."""

from typing import NamedTuple

from analysis.advice import Advice
from analysis.evaluation.evaluator import Value
from analysis.evaluation.tally import Estimate
from engine import Action

_MOST_RUNGS = 5


class Rung(NamedTuple):
    label: str
    worth: Value
    action: Action | None  # whose worth it is; None for a plan that was not chosen
    lost: float | None = None  # the chance that a rival takes the card first, if it is wanted back


def rungs_of(advice: Advice) -> list[Rung]:
    """Where there are too many plans: all that the headline recommends, the one after those, and the first laps."""
    chosen = advice.plan
    level = [plan.laps for plan in (advice.level_plans if advice.best is Action.PASS else filter(None, [chosen]))]
    near = (*level, level[-1] + 1) if level else ()
    ranked = sorted(advice.plans[1:], key=lambda plan: (plan.laps not in near, plan.laps))
    rungs = [Rung("Take now", advice.taking, Action.TAKE)]
    for plan in sorted(ranked[: max(_MOST_RUNGS - 1 - (chosen is None), len(level))]):
        worth = advice.passing if plan == chosen else Value(Estimate(plan.win, 0), Estimate(plan.score, 0))
        label = f"Wait until {plan.chips} are on it"
        rungs.append(Rung(label, worth, Action.PASS if plan == chosen else None, 1 - plan.returns))
    if chosen is None and advice.plans:
        rungs.append(Rung("Keep passing" if advice.laps and rungs[1:] else "Pass", advice.passing, Action.PASS))
    return rungs
