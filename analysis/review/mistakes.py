"""The kinds of mistake."""

from enum import StrEnum

from analysis.review.grading import GradedMove
from analysis.text.explain import after_pass
from engine import Action

_LIKELY = 0.5
_SHORT_STACK = 3
_NOTABLY_STUCK = 0.1  # how much more often a pass has to lead to a forced take


class Kind(StrEnum):
    TOOK_EARLY = "took too early"
    HELD_OUT = "held out too long"
    NOT_SENT_ROUND = "did not send it round"
    SENT_TOO_OFTEN = "sent it round once too often"
    RAN_OUT = "ran out of chips"
    FED_A_RUN = "fed a rival’s run"


def kind_of(graded: GradedMove) -> Kind:
    """What was wrong with a move that was an error."""
    advice = graded.advice
    position = advice.position
    fits = position.cost() <= 0
    if graded.played is Action.TAKE:
        return Kind.NOT_SENT_ROUND if fits else Kind.TOOK_EARLY
    snapped = after_pass(advice).snapped
    if sum(snapped[seat] for seat in range(1, position.players) if position.cost(seat) <= 0) >= _LIKELY:
        return Kind.FED_A_RUN
    if fits:
        return Kind.SENT_TOO_OFTEN
    stuck = advice.tally.stuck_chance(Action.PASS) - advice.tally.stuck_chance(Action.TAKE)
    return Kind.RAN_OUT if position.mover.stack <= _SHORT_STACK and stuck >= _NOTABLY_STUCK else Kind.HELD_OUT
