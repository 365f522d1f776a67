"""What one more chip is worth.

The same deals are played three ways: as they are, with one more chip from outside the game, and with one
point off the score instead. The point is the chip's face value; the rest is the power to refuse a card.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from analysis.advice import WIN
from analysis.cache import settled
from analysis.evaluation.exact import solve_exactly, solved_styles
from analysis.evaluation.simulation import Simulation
from analysis.evaluation.tally import Estimate, mean_of
from analysis.evaluation.workers import workers
from analysis.kernels.arrays import Array
from analysis.question import Question
from engine import Action, InputError, Seat
from engine.rules import MAX_CHIPS

DEALS = 16_000
_PIECE = 1000
_GIFTS = ((0, 0), (1, 0), (0, 1))  # (chips, points)


@dataclass(frozen=True)
class ChipValue:
    """`points` includes the 1 that a chip counts at the end, and `win` includes `win_face`."""

    points: Estimate
    win: Estimate
    win_face: Estimate
    stuck: Estimate  # without the chip: the chance of having to take a card at a loss


def gifted(simulation: Simulation, deals: Array) -> Array:
    """Outcomes by [gift, action, deal]. Without a chip of its own, seat 0 can only take."""
    found = []
    for chips, points in _GIFTS:
        table = simulation.table.copy()
        dealt = deals.copy()
        table["penalty"][0, 0] -= points
        dealt["chips"][:, 0] += chips
        actions = simulation.actions if dealt["chips"][0, 0] else 1
        outcomes = replace(simulation, table=table, actions=actions).play(dealt)
        found.append(np.broadcast_to(outcomes, (simulation.actions, len(deals))))
    return np.stack(found)


def value_of(plain: Array, with_chip: Array, with_point: Array) -> ChipValue:
    """From the outcomes of the same deals under each gift."""
    win, win_face = (mean_of(each["wins"][:, 0] - plain["wins"][:, 0]) for each in (with_chip, with_point))
    return ChipValue(mean_of(plain["score"] - with_chip["score"]), win, win_face, mean_of(plain["stuck"]))


def _best(question: Question, wins: Sequence[float], scores: Sequence[float]) -> int:
    """The index of the better action, by the question's objective."""
    by_win = question.objective is WIN and abs(wins[0] - wins[-1]) > 1e-9
    return int(np.argmax(wins) if by_win else np.argmin(scores))


def _exact(question: Question) -> ChipValue:
    position = question.position
    found = []
    if position.pot + sum(seat.stack for seat in position.seats) == MAX_CHIPS:
        raise InputError(f"One more chip would pass the limit of {MAX_CHIPS} on the table.")
    for chips, points in _GIFTS:
        seats = (Seat(position.mover.cards, position.mover.stack + chips), *position.seats[1:])
        solved = solve_exactly(
            replace(position, seats=seats), question.objective, solved_styles(question.styles), bonus=points
        )
        wins, scores = solved.values[:, :, 0].T
        found.append(solved.values[_best(question, wins, scores), :, 0].tolist())
    (win, score), with_chip, with_point = found
    advice = settled(question)
    exactly = (score - with_chip[1], with_chip[0] - win, with_point[0] - win, advice.tally.stuck_chance(advice.best))
    return ChipValue(*(Estimate(value, 0.0) for value in exactly))


def chip_value(question: Question) -> ChipValue:
    """For the mover, who makes the better move in each case."""
    if question.is_exact:
        return _exact(question)
    simulation = replace(Simulation.of(question.position, question.styles, question.seed), actions=len(Action))
    total = question.rollouts or DEALS
    pieces = list[Array]()
    for first in range(0, total, 2 * _PIECE):  # two pieces at a time, so that other callers get their turn
        starts = range(first, min(first + 2 * _PIECE, total), _PIECE)
        pieces += workers().map(lambda start: gifted(simulation, simulation.draw(start, _PIECE)), starts)
    outcomes = np.concatenate(pieces, axis=-1)
    return value_of(*(each[_best(question, each["wins"][..., 0].mean(1), each["score"].mean(1))] for each in outcomes))
