"""Evaluates a position by playing deals: first to choose the plan for a pass, then to value it against the take."""

from dataclasses import dataclass
from functools import lru_cache, reduce
from operator import add

import numpy as np

from analysis.evaluation import stopping
from analysis.evaluation.evaluator import Evaluation, Value
from analysis.evaluation.plans import Planning, branch_at
from analysis.evaluation.simulation import Simulation
from analysis.evaluation.tally import Column, Objective, Tally
from analysis.evaluation.workers import thread_count
from analysis.kernels.arrays import Ints, Structs
from analysis.players.model import Model
from analysis.players.styles import PLANNER, Style
from engine import Action, Position

_FIRST_PLANNING_DEAL = 2**40  # far past the last deal that is counted
_simulation_of = lru_cache(maxsize=64)(Simulation.of)  # room for a whole class, whose runs take turns


@dataclass(frozen=True)
class Rollouts:
    """The evaluator that plays deals. Without a number of `rollouts`, it stops by itself."""

    position: Position
    objective: Objective
    styles: tuple[Style, ...]
    rollouts: int | None
    seed: int
    model: Model
    settles: bool = False

    @property
    def _simulation(self) -> Simulation:
        return _simulation_of(self.position, self.styles, self.seed, self.model)

    def improve(self, earlier: Evaluation | None) -> Evaluation:
        simulation = self._simulation
        planning = earlier.planning if earlier else self._plan()
        plans = [0, planning.laps] if planning else [0]
        tally = earlier.tally if earlier else Tally.empty()
        least = self.rollouts or (stopping.first_look(planning, self.objective) if planning else 0)
        least = max(least, stopping.SETTLED_DEALS[0]) if self.settles else least
        goal = least if tally.deals < least else stopping.next_look(tally.deals)
        # A run that stops by itself may stop after any step, so its steps cannot depend on the cores.
        count = min(goal - tally.deals, 4 * simulation.piece * (thread_count() if self.rollouts else 1))

        def counted(deals: Structs) -> Tally:
            outcomes = simulation.play(deals, simulation.pots(deals, plans))
            return Tally.of(deals, outcomes, self.position.players, planning.luck_weight if planning else 0.0)

        return self._evaluation(reduce(add, simulation.in_pieces(counted, tally.deals, count), tally), planning, least)

    def _plan(self) -> Planning | None:
        """The planning deals' result; None for a forced take."""
        if Action.PASS not in self.position.actions:
            return None
        chooses = self.styles[0] == PLANNER
        goal = stopping.planning_deals(self.rollouts) if self.rollouts else stopping.STEP
        goal = stopping.SETTLED_DEALS[0] if self.settles else goal
        is_planned = stopping.is_plan_settled if self.settles else stopping.is_planned
        pieces: list[tuple[Ints, Structs]] = []
        played = 0
        while True:
            first = _FIRST_PLANNING_DEAL + played
            pieces += self._simulation.in_pieces(self._play_every_plan, first, goal - played, games=4)
            last_pots, outcomes = (np.concatenate(parts, axis=-1) for parts in zip(*pieces, strict=True))
            planning = Planning.of(self.position, self.objective, last_pots, outcomes, chooses=chooses)
            if self.rollouts or is_planned(planning, self.objective):
                return planning
            played = goal
            goal *= 2

    def _play_every_plan(self, deals: Structs) -> tuple[Ints, Structs]:
        """Play every plan on these deals, for `Planning.of`. Plans that a rival cuts short at one pot share a game."""
        simulation = self._simulation
        position = self.position
        last_pots = simulation.pots(deals, [position.mover.stack])[0]
        pots = np.minimum(position.pot + position.players * np.arange(position.mover.stack + 1)[:, None], last_pots)
        if self.styles[0] != PLANNER:
            pots = np.vstack([pots, simulation.pots(deals, [None])])
        return last_pots, simulation.play(deals, pots)

    def _evaluation(self, tally: Tally, planning: Planning | None, least: int) -> Evaluation:
        taking, passing, edge = (Value(*(tally.estimate(measure, c) for measure in Objective)) for c in Column)
        decided = stopping.is_decided(taking.win.mean, passing.win.mean)
        decided_by = Objective.SCORE if decided else self.objective
        sure_of = frozenset(measure for measure in Objective if stopping.is_clear(edge[measure], tally.deals))
        # Where the two measures favour different moves, it must also be beyond noise which of them decides.
        if edge.win.mean * edge.score.mean > 0 and self.objective is Objective.WIN:
            sure_of -= {decided_by} if stopping.may_be_either(taking.win, passing.win, tally.deals) else set()
        clear = decided_by in sure_of
        precise = all(edge[m].error < stopping.TARGET_ERROR[m] for m in (Objective.WIN, decided_by))
        is_seen = tally.deals >= stopping.DEALS_TO_SEE_RARE_WINS and (clear or precise)
        enough = self.rollouts is not None or is_seen or (clear and decided_by is self.objective)
        if self.settles and tally.deals < stopping.SETTLED_DEALS[-1]:
            enough &= all(each[decided_by].error < stopping.SETTLED_ERROR[decided_by] for each in (taking, passing))
        branches = [branch_at(self.position, pot, *found) for pot, found in tally.branches().items() if planning]
        plans = planning.plans(self.position, taking.means, passing.means, branches) if planning else []
        return Evaluation(
            taking=taking,
            passing=passing,
            edge=edge,
            decided_by=decided_by,
            sure_of=sure_of,
            plans=tuple(plans),
            branches=tuple(branches),
            laps=planning.laps if planning else None,
            level_laps=planning.level_laps(decided_by, len(plans)) if planning else range(0),
            rollouts=tally.deals,
            finished=tally.deals >= least and enough,
            tally=tally,
            planning=planning,
        )
