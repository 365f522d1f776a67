"""The kinds of mistake."""

from enum import StrEnum

from analysis.review.grading import GradedMove
from engine import Action, Position

SHORT_STACK = 3


class Kind(StrEnum):
    TOOK_EARLY = "took too early"
    HELD_OUT = "held out too long"
    NOT_SENT_ROUND = "did not send it round"
    SENT_TOO_OFTEN = "sent it round once too often"
    RAN_OUT = "ran out of chips"
    FED_A_RUN = "fed a rival’s run"

    @property
    def played(self) -> Action:
        return Action.TAKE if self in (Kind.TOOK_EARLY, Kind.NOT_SENT_ROUND) else Action.PASS


def kind_at(position: Position, played: Action) -> Kind:
    """The kind of mistake that a move is, if it is one."""
    fits = [position.cost(seat) <= 0 for seat in range(position.players)]
    if played is Action.TAKE:
        return Kind.NOT_SENT_ROUND if fits[0] else Kind.TOOK_EARLY
    if any(fits[1:]):
        return Kind.FED_A_RUN
    if fits[0]:
        return Kind.SENT_TOO_OFTEN
    return Kind.RAN_OUT if position.mover.stack <= SHORT_STACK else Kind.HELD_OUT


def kind_of(graded: GradedMove) -> Kind:
    """What was wrong with a move that was an error."""
    return kind_at(graded.advice.position, graded.played)
