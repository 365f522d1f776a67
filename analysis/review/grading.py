"""The one judge of a move: the advice, against the rivals at that table. Grades, ratings and leaks come from here."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from analysis.advice.advising import Advice
from analysis.advice.assessment import SCORE, WIN
from analysis.advice.cache import settled
from analysis.advice.ledger import ledger_of
from analysis.advice.question import Question
from analysis.advice.words.wording import points, wins_in_100
from analysis.evaluation.tally import Objective
from engine import Action, Position
from engine.table import Table

SHORT_STACK = 3
# Among simulated players, a point lost by passing goes with about half as many lost games as one lost by taking.
WORTH = {Action.TAKE: 1.0, Action.PASS: 0.5}
_POINTS_A_WIN = 20.0  # so that a move is charged even where it loses by its risk, and not on average


class Grade(StrEnum):
    BEST = "best"
    CLOSE = "close"  # the other action leads, but within the noise
    MISSED = "missed chance"  # worse against these rivals, but not against strong players
    SLIP = "slip"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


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


# The least loss that is a mistake, and a blunder.
THRESHOLDS = {WIN: (0.03, 0.10), SCORE: (3.0, 10.0)}


@dataclass(frozen=True)
class GradedMove:
    advice: Advice
    played: Action

    @property
    def win(self) -> float:
        """The mover's chance of winning with the best move, as the verdict gives it."""
        return self.advice.value(self.advice.best).win.mean

    @property
    def loss(self) -> float:
        """The win share given up."""
        return 0.0 if self.played is self.advice.best else max(-self._gain(WIN), 0.0)

    @property
    def loss_against_strong(self) -> float:
        """The win share given up against strong players.

        It is worked out only for a move that is clearly worse here.
        """
        if not self.advice.rules_out(self.played):
            return 0.0
        return GradedMove(self.advice.against_strong, self.played).loss

    @property
    def points_lost(self) -> float:
        """The points given up, where the win did not depend on the decision."""
        by_score = self.advice.decided_by is SCORE and self.played is not self.advice.best
        return max(-self._gain(SCORE), 0.0) if by_score else 0.0

    @property
    def mark(self) -> float:
        """What the rating charges for a clearly worse move: the points of final lead that it gave up.

        Unlike the chance of winning, the lead still moves in a game that is nearly lost.
        """
        if not self.advice.rules_out(self.played):
            return 0.0
        lead = ledger_of(self.advice).lead * (-1 if self.played is Action.TAKE else 1)
        return WORTH[self.played] * max(lead, _POINTS_A_WIN * self.loss, self.points_lost)

    @property
    def kind(self) -> Kind:
        return kind_at(self.advice.position, self.played)

    @property
    def grade(self) -> Grade:
        measure = self.advice.decided_by
        lost = self.loss if measure is WIN else self.points_lost
        if self.played is self.advice.best or (self.advice.question.is_exact and not self.advice.is_sure_of(measure)):
            return Grade.BEST
        if not self.advice.is_firm:
            return Grade.CLOSE
        if not self.advice.against_strong.rules_out(self.played):
            return Grade.MISSED
        mistake, blunder = THRESHOLDS[measure]
        lost = round(lost, 3 if measure is WIN else 1)  # as it is shown
        return Grade.BLUNDER if lost >= blunder else Grade.MISTAKE if lost >= mistake else Grade.SLIP

    @property
    def is_error(self) -> bool:
        return self.grade not in (Grade.BEST, Grade.CLOSE, Grade.MISSED)

    @property
    def matters(self) -> bool:
        return self.grade in (Grade.MISTAKE, Grade.BLUNDER)

    @property
    def cost(self) -> str:
        if self.advice.decided_by is SCORE:
            return points(self.points_lost)
        return wins_in_100(self.loss)

    @property
    def missed_sentence(self) -> str:
        return f"That would do against strong players, but against these rivals it missed {self.cost}."

    def _gain(self, measure: Objective) -> float:
        edge = measure.sign * self.advice.edge[measure].mean
        return edge if self.played is Action.TAKE else -edge


def is_choice_of(seat: int, table: Table) -> bool:
    """Whether that seat is to move, and is known to have a choice, with all its cards known."""
    return table.turn == seat and bool(table.mover.chips) and table.knows_movers_cards


def judged(question: Question, played: Action, ask: Callable[[Question], Advice] = settled) -> GradedMove:
    """Grade a move. One that differs from the first verdict is graded on the settled figures, as Position shows."""
    advice = ask(question)
    return GradedMove(
        advice if advice.best is played or question == question.settling else ask(question.settling), played
    )


def luck_of(moves: Sequence[GradedMove], result: float | None) -> float:
    """How far the cards and the rivals moved a player's chance: all of its change but what their own moves lost."""
    if not moves:
        return 0.0
    end = moves[-1].win - moves[-1].loss if result is None else result
    return end - moves[0].win + sum(move.loss for move in moves)


class Mark(NamedTuple):
    """What the rating charges for one card, however many laps it took. Without a `kind`, that is nothing."""

    loss: float = 0.0
    kind: Kind | None = None  # of the costliest move, like the next two
    position: str = ""
    move: int | None = None  # its place in a game
    weight: float = 1.0  # how many cards of a game it counts for


def marks_of_moves(moves: Iterable[tuple[int, GradedMove]]) -> list[Mark]:
    """The marks for one player's unforced moves, which come numbered and in the order of play."""
    marks = []
    for _, on_one_card in groupby(
        moves, key=lambda move: (move[1].advice.position.card, move[1].advice.position.unseen)
    ):
        own = dict(on_one_card)
        number, worst = max(own.items(), key=lambda item: item[1].mark)
        loss = sum(move.mark for move in own.values())
        marks.append(Mark(round(loss, 5), worst.kind, str(worst.advice.position), number) if loss else Mark())
    return marks
