"""Take or pass: the answer to a question, and the run that refines it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from analysis.evaluation import stopping
from analysis.evaluation.exact import solve_exactly, solved_styles
from analysis.evaluation.simulation import Simulation
from analysis.evaluation.tally import Column, Estimate, Objective, Tally
from analysis.evaluation.workers import thread_count
from analysis.kernels.endgame import TOLERANCE
from analysis.players.styles import model_name
from analysis.question import Method, Question
from engine import Action, Position

WIN = Objective.WIN
SCORE = Objective.SCORE


class Confidence(StrEnum):
    FORCED = "forced"
    EXACT = "exact"
    CLEAR = "clear"
    CLOSE = "close"


@dataclass(frozen=True)
class Value:
    """The mover's expected share of the win and final score, or a difference of two such."""

    win: Estimate
    score: Estimate

    def __getitem__(self, measure: Objective) -> Estimate:
        return self.win if measure is WIN else self.score

    def to_dict(self) -> dict[str, float]:
        return {"win": self.win.mean, "score": self.score.mean}


@dataclass(frozen=True)
class Advice:
    """What taking and passing are worth. When the take is forced, `passing` repeats it and `edge` is 0."""

    question: Question
    taking: Value
    passing: Value
    edge: Value  # taking minus passing
    finished: bool
    tally: Tally = field(repr=False, compare=False)

    @property
    def position(self) -> Position:
        return self.question.position

    @property
    def rollouts(self) -> int:
        return 0 if self.question.is_exact else self.tally.deals

    @property
    def styles(self) -> tuple[str, ...]:
        return solved_styles(self.question.styles) if self.question.is_exact else self.question.styles

    @property
    def decided_by(self) -> Objective:
        """The measure that picks the best action: the score, once the win does not depend on it."""
        if self.question.objective is SCORE:
            return SCORE
        if self.question.is_exact:
            return SCORE if abs(self.edge.win.mean) <= TOLERANCE else WIN
        return SCORE if stopping.is_decided(self.taking.win.mean, self.passing.win.mean) else WIN

    @property
    def best(self) -> Action:
        return self.favoured_by(self.decided_by) or self.favoured_by(SCORE) or Action.TAKE

    @property
    def confidence(self) -> Confidence:
        if Action.PASS not in self.position.actions:
            return Confidence.FORCED
        if self.question.is_exact:
            return Confidence.EXACT
        return Confidence.CLEAR if self.is_sure_of(self.decided_by) else Confidence.CLOSE

    @property
    def is_firm(self) -> bool:
        return self.confidence is not Confidence.CLOSE

    def value(self, action: Action) -> Value:
        return self.taking if action is Action.TAKE else self.passing

    def favoured_by(self, measure: Objective) -> Action | None:
        gain = measure.sign * self.edge[measure].mean
        return None if abs(gain) <= TOLERANCE else Action.TAKE if gain > 0 else Action.PASS

    def is_sure_of(self, measure: Objective) -> bool:
        """Whether the edge in one measure is more than noise."""
        if self.question.is_exact:
            return self.favoured_by(measure) is not None
        return stopping.is_clear(self.edge[measure], measure, self.rollouts)

    def to_dict(self) -> dict[str, Any]:
        """The object that `nothanks advise --json` prints."""
        forced = self.confidence is Confidence.FORCED
        errors = {"win_error": self.edge.win.error, "score_error": self.edge.score.error}
        return {
            "position": str(self.position),
            "objective": self.question.objective.value,
            "method": (Method.EXACT if self.question.is_exact else Method.ROLLOUTS).value,
            "rollouts": self.rollouts,
            "seed": self.question.seed,
            "styles": list(self.styles),
            "model": model_name(),
            "best": self.best.value,
            "confidence": self.confidence.value,
            "decided_by": self.decided_by.value,
            "warnings": list(self.position.warnings),
            "take": self.taking.to_dict(),
            "pass": None if forced else self.passing.to_dict(),
            "edge": None if forced else self.edge.to_dict() | errors,
        }


def _solved(question: Question) -> Advice:
    solution = solve_exactly(question.position, question.objective, solved_styles(question.styles))
    taken = solution.values[0, :, 0]
    passed = solution.values[-1, :, 0]
    taken[0] = min(taken[0], 1.0)  # sums of tenths can pass 1 by rounding
    passed[0] = min(passed[0], 1.0)
    taking, passing, edge = (
        Value(Estimate(float(win), 0.0), Estimate(float(score), 0.0)) for win, score in (taken, passed, taken - passed)
    )
    return Advice(question, taking, passing, edge, True, solution.tally)


def estimated(question: Question, tally: Tally) -> Advice:
    """The advice that some rollouts give, finished if they are enough."""
    taking, passing, edge = (Value(tally.estimate(WIN, c), tally.estimate(SCORE, c)) for c in Column)
    advice = Advice(question, taking, passing, edge, False, tally)
    return replace(advice, finished=_is_enough(advice))


def _is_enough(advice: Advice) -> bool:
    if advice.question.rollouts is not None:
        return advice.rollouts >= advice.question.rollouts
    clear = advice.confidence is Confidence.CLEAR
    if clear and advice.decided_by is advice.question.objective:
        return True
    precise = all(advice.edge[m].error < stopping.TARGET_ERROR[m] for m in (WIN, advice.decided_by))
    return advice.rollouts >= stopping.SETTLING_DEALS and (clear or precise)


def refine(question: Question, *, start: Tally | None = None) -> Iterator[Advice]:
    """Ever better advice, ending with a finished one. `start` holds the first deals, if already played."""
    if question.is_exact:
        yield _solved(question)
        return
    simulation = Simulation.of(question.position, question.styles, question.seed)
    tally = start or Tally.empty()
    piece = simulation.piece
    while True:
        if question.rollouts is None:
            goal = stopping.next_look(tally.deals, piece)
        else:
            goal = min(tally.deals + 2 * piece * thread_count(), question.rollouts)
        tally += simulation.tally(tally.deals, goal - tally.deals)
        yield (advice := estimated(question, tally))
        if advice.finished:
            return


def answer(question: Question) -> Advice:
    return next(advice for advice in refine(question) if advice.finished)


def advise(
    position: Position | str,
    objective: str = "win",
    method: str = "auto",
    styles: str | Sequence[str] | None = None,
    rollouts: int | None = None,
    seed: int = 0,
) -> Advice:
    """Compare taking with passing. Without `rollouts`, the run stops by itself.

    >>> advise("30:2/-:0/5:15/9:16").confidence.value
    'forced'
    """
    return answer(
        Question.of(position, objective=objective, method=method, styles=styles, rollouts=rollouts, seed=seed)
    )
