"""What one more chip is worth.

The same deals are played three ways: as they are, with one more chip from outside the game, and with one
point off the score instead. The point is the chip's face value; the rest is the power to refuse a card.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from analysis.advice.assessment import WIN
from analysis.advice.cache import settled
from analysis.advice.question import Question
from analysis.evaluation.exact import Exact, solved_styles
from analysis.evaluation.playouts import NO_GIFT, Gift, Outcomes
from analysis.evaluation.tally import Estimate, mean_of
from engine import InputError, Seat
from engine.rules import MAX_CHIPS

DEALS = 16_000
GIFTS = (NO_GIFT, Gift(chips=1), Gift(points=1))


@dataclass(frozen=True)
class ChipValue:
    """A chip's worth. `points` includes the 1 that it counts at the end, and `win` includes `win_face`."""

    points: Estimate
    win: Estimate
    win_face: Estimate
    stuck: Estimate  # without the chip: the chance of having to take a card at a loss


def value_of(plain: Outcomes, with_chip: Outcomes, with_point: Outcomes) -> ChipValue:
    """A chip's worth, from the outcomes of the same deals under each of GIFTS."""
    win, win_face = (mean_of(each.win - plain.win) for each in (with_chip, with_point))
    return ChipValue(mean_of(plain.score - with_chip.score), win, win_face, mean_of(plain.stuck))


def _best(question: Question, wins: Sequence[float], scores: Sequence[float]) -> int:
    """The index of the better action, by the question's objective."""
    by_win = question.objective is WIN and abs(wins[0] - wins[-1]) > 1e-9
    return int(np.argmax(wins) if by_win else np.argmin(scores))


def _exact(question: Question) -> ChipValue:
    position = question.position
    found = []
    if position.pot + sum(seat.stack for seat in position.seats) == MAX_CHIPS:
        raise InputError(f"One more chip would pass the limit of {MAX_CHIPS} on the table.")
    for chips, points in GIFTS:
        seats = (Seat(position.mover.cards, position.mover.stack + chips), *position.seats[1:])
        gifted_position = replace(position, seats=seats)
        solved = Exact(
            gifted_position, question.objective, solved_styles(question.styles), question.model, points
        ).improve()
        values = [solved.taking.means.tolist(), solved.passing.means.tolist()]
        found.append(values[_best(question, *zip(*values, strict=True))])
    (win, score), with_chip, with_point = found
    advice = settled(question)
    exactly = (score - with_chip[1], with_chip[0] - win, with_point[0] - win, advice.tally.stuck_chance(advice.best))
    return ChipValue(*(Estimate(value, 0.0) for value in exactly))


def chip_value(question: Question) -> ChipValue:
    """A chip's worth to the mover, who makes the better move with it and without."""
    if question.is_exact:
        return _exact(question)
    plans = [0, settled(question).laps]
    chosen = []
    for gift in GIFTS:
        played = question.play(plans, range(question.rollouts or DEALS), gift)
        chosen.append(
            played[_best(question, [each.win.mean() for each in played], [each.score.mean() for each in played])]
        )
    return value_of(*chosen)
