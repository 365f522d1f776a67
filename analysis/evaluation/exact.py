"""Runs the endgame solver, within a limit on its size."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, permutations
from math import factorial, perm, prod

import numpy as np

from analysis.evaluation.evaluator import Evaluation, Value
from analysis.evaluation.plans import LEAST_RETURN, Plan, branch_at, pot_after
from analysis.evaluation.simulation import Simulation, table_in_match
from analysis.evaluation.tally import Estimate, Objective, Tally
from analysis.evaluation.workers import give_way
from analysis.kernels.arrays import Floats
from analysis.kernels.bits import mask_of
from analysis.kernels.deals import OUTCOME
from analysis.kernels.endgame import TOLERANCE, Solver, replay, solve
from analysis.kernels.habits import HABIT, JUDGING, Players, habit
from analysis.kernels.logistic import JUDGEMENT_NETWORK, MIXTURE
from analysis.kernels.table import SEATS, TABLE
from analysis.kernels.workspace import new_workspace
from analysis.players.model import Model
from analysis.players.pools import with_visible_passes
from analysis.players.reading import reading_of
from analysis.players.styles import EXPERT, PERFECT, PLANNER, RANDOM, Drawn, Style
from engine import Action, InputError, Position, score
from engine.rules import MAX_CHIPS

AUTO_CARDS = 2
MAX_NODES = 4_000_000
MAX_NODES_IN_ALL = 2 * MAX_NODES
_MAX_CARDS = 5  # past this, even a table without chips has too many orders of cards to replay
_SAMPLED_DEALS = 1000
_REPLAYS_A_SLICE = 2000
_ROUND = MAX_CHIPS + 1
_JUDGING = habit(JUDGING, network=JUDGEMENT_NETWORK)  # whose weights the solver takes from the seat's mixture


def solved_styles(seat_styles: tuple[Style, ...]) -> tuple[Style, ...]:
    return tuple(PERFECT if style in (EXPERT, PLANNER) else style for style in seat_styles)


def leaves_to_chance(seat_styles: tuple[Style, ...]) -> bool:
    """Whether any of these solved styles decides by chance."""
    return any(style == RANDOM or isinstance(style, Drawn) for style in seat_styles)


def _takes(stacks: tuple[int, ...], mover: int, pot: int) -> list[tuple[tuple[int, ...], int]]:
    """Every pair of stacks and taker with which a card's trip round the table can end."""
    chips = list(stacks)
    endings = []
    while True:
        endings.append(((*chips[:mover], chips[mover] + pot, *chips[mover + 1 :]), mover))
        if not chips[mover]:
            return endings
        chips[mover] -= 1
        pot = pot + 1
        mover = (mover + 1) % len(chips)


@lru_cache(maxsize=256)
def count_nodes(position: Position) -> int:
    """How many tables can arise just after a take, at most; refuses as soon as that passes the limit.

    Chips move the same way whatever the cards are, so only stacks and takers are listed, and each entry is
    multiplied by the ways of giving those takers their cards.
    """
    if position.face_down:
        raise InputError(f"Exact solving needs every card, but {position.face_down} lie face down. Use rollouts.")
    if position.hidden_seats:
        raise InputError(
            f"Exact solving needs every stack, but {len(position.hidden_seats)} are unknown. "
            "Give them, or use rollouts."
        )
    left = position.cards_left
    total = 0
    refusal = InputError(
        f"With {left} cards still to be revealed, this table has more than {MAX_NODES:,} nodes, the limit "
        f"for exact solving. Use rollouts; auto solves exactly once {AUTO_CARDS} cards remain."
    )
    if left > _MAX_CARDS:
        raise refusal
    first = _takes(tuple(seat.stack for seat in position.seats), 0, position.pot)
    level: set[tuple[tuple[int, ...], int, int, tuple[int, ...]]] = {(s, t, t, ()) for s, t in first}
    for revealed in range(1, left):
        total += len(level) if revealed == 1 else 0
        previous = level
        level = set()
        orders = perm(left + position.cards_removed, revealed)
        ways = {}
        for stacks, mover, first_taker, takers in previous:
            for after, taker in _takes(stacks, mover, 0):
                entry = (after, taker, first_taker, later := tuple(sorted((*takers, taker))))
                if entry not in level:
                    level.add(entry)
                    if later not in ways:
                        ways[later] = orders // prod(map(factorial, Counter(later).values()))
                    total += ways[later]
            if total > MAX_NODES:
                raise refusal
    return max(total, len(first))


def check_total_size(positions: Iterable[Position]) -> None:
    """Refuse a study whose positions, each within the limit, are too much to solve together."""
    if any(total > MAX_NODES_IN_ALL for total in accumulate(map(count_nodes, positions))):
        raise InputError(
            f"Solving all these positions exactly takes more than {MAX_NODES_IN_ALL:,} nodes, the limit for one "
            "study. Use rollouts, or auto."
        )


def _exactly(means: Floats) -> Value:
    return Value(Estimate(float(means[0]), 0.0), Estimate(float(means[1]), 0.0))


def _reached(chances: Floats) -> Floats:
    """The chance that the card gets as far as each step, given each step's chance of a take."""
    return np.cumprod([1, *(1 - chances[:-1])])


@dataclass(frozen=True)
class Exact:
    """The evaluator that solves an endgame. Only `perfect` seats choose. `bonus` takes points off the mover's score."""

    position: Position
    objective: Objective
    styles: tuple[Style, ...]  # as `solved_styles` gives them
    model: Model
    bonus: int = 0
    later: tuple[Style, ...] = ()  # the styles in a match's rounds to come; experts, if none are given

    def improve(self, earlier: Evaluation | None = None) -> Evaluation:
        position = self.position
        simulation, solver, steps = self._solved()
        # The mover's (win, score) if the card is taken at each step. Sums of tenths can pass 1 by rounding.
        values = np.minimum(solver.line[:steps, :, 0], [1, np.inf])
        chances = solver.chances[:steps].copy()
        can_pass = Action.PASS in position.actions
        chances[0] = not can_pass
        ends = _reached(chances) * chances
        passing = np.minimum(ends @ values, [1, np.inf])
        edge = _exactly(values[0] - passing)
        sure_of = frozenset(measure for measure in Objective if abs(edge[measure].mean) > TOLERANCE)
        branches = (
            branch_at(position, position.pot + step, float(ends[step]), *values[step].tolist())
            for step in np.flatnonzero(ends).tolist()
        )
        turns = np.flatnonzero(chances[:: position.players]).tolist()
        return Evaluation(
            taking=_exactly(values[0]),
            passing=_exactly(passing),
            edge=edge,
            decided_by=self.objective if Objective.WIN in sure_of else Objective.SCORE,
            sure_of=sure_of,
            plans=self._plans(values, chances) if can_pass else (),
            branches=tuple(branches) if can_pass else (),
            laps=next(iter(turns), position.mover.stack) if can_pass and self.styles[0] == PERFECT else None,
            rollouts=0,
            finished=True,
            tally=self._replayed(simulation, solver, ends),
        )

    def for_seat(self, seat: int) -> tuple[float, Value]:
        """The chance that the mover takes the card now, and what a seat can expect."""
        simulation, solver, _ = self._solved()
        other_rounds = simulation.table["penalty"][0, seat] - score(self.position.seats[seat].cards)
        return float(solver.chances[0]), _exactly(
            np.minimum(solver.round_value[:, seat] - [0, other_rounds], [1, np.inf])
        )

    def _solved(self) -> tuple[Simulation, Solver, int]:
        seat_styles = with_visible_passes(self.position, self.styles, self.model)
        table = table_in_match(self.position, self.later or (EXPERT,) * self.position.players, self.model)
        habits = np.array([_JUDGING if isinstance(style, Drawn) else style.habit for style in seat_styles], HABIT)
        simulation = Simulation(table, Players(habits, self.model.networks_for(self.position.cards_removed)), 0)
        simulation.table["penalty"][0, 0] -= self.bonus
        solver = self._solver(simulation.players, seat_styles)
        while not (steps := solve(solver, simulation.table[0])):
            give_way()
        return simulation, solver, steps

    def _solver(self, players: Players, seat_styles: tuple[Style, ...]) -> Solver:
        position = self.position
        nodes = count_nodes(position) + 1
        mixtures = np.zeros(position.players, MIXTURE)
        for seat, style in enumerate(seat_styles):
            if isinstance(style, Drawn):
                mixtures[seat] = reading_of(style, self.model).mixture[0]
        return Solver(
            cards=mask_of([position.card, *position.unseen]),
            to_win=self.objective is Objective.WIN,
            players=Players(players.habits[:, 0].copy(), players.networks),
            mixtures=mixtures,
            slots=np.full(1 << (2 * nodes).bit_length(), -1, np.int32),
            keys=np.empty((nodes, 2), np.int64),
            values=np.empty((nodes, 2, position.players)),
            pending=np.empty((position.cards_left + 1) * (len(position.unseen) + 1) * _ROUND, TABLE),
            sizes=np.zeros(2, np.int64),
            line=np.zeros((_ROUND, 2, SEATS)),
            chances=np.zeros(_ROUND),
            round_value=np.zeros((2, SEATS)),
            space=new_workspace(),
        )

    def _plans(self, values: Floats, chances: Floats) -> tuple[Plan, ...]:
        rivals = np.where(np.arange(len(chances)) % self.position.players, chances, 0)
        reached = _reached(rivals)
        plans = []
        for laps, step in enumerate(range(0, len(chances), self.position.players)):
            if reached[step] >= LEAST_RETURN:
                win, score = ((reached * rivals)[:step] @ values[:step] + reached[step] * values[step]).tolist()
                plans.append(Plan(laps, pot_after(self.position, laps), float(reached[step]), min(win, 1.0), score))
        return tuple(plans)

    def _replayed(self, simulation: Simulation, solver: Solver, ends: Floats) -> Tally:
        """The solved game played out: a deal for each order of the last cards, or several if seats use chance."""
        position = self.position
        orders = list(permutations(position.unseen, position.cards_left))
        if leaves_to_chance(self.styles):
            orders *= -(-_SAMPLED_DEALS // len(orders))
        deals = simulation.draw(0, len(orders))
        deals["deck"][:, : position.cards_left] = orders
        deals["dealt"] = [mask_of(order) for order in orders]
        passes = np.random.default_rng(0).choice(len(ends), len(deals), p=ends / ends.sum())
        pots = position.pot + np.stack([0 * passes, passes])
        outcomes = np.zeros(pots.shape, OUTCOME)
        for first in range(0, len(deals), _REPLAYS_A_SLICE):
            part = slice(first, first + _REPLAYS_A_SLICE)
            played = outcomes[:, part].copy()
            replay(solver, simulation.table[0], deals[part], pots[:, part].copy(), played)
            outcomes[:, part] = played
        return Tally.of(deals, outcomes, position.players)
