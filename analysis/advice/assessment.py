"""Take or pass: the answer to a question as figures, which know nothing of how they are shown."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, Self

from analysis.advice.question import Method, Question
from analysis.evaluation.evaluator import Evaluation, Value
from analysis.evaluation.exact import solved_styles
from analysis.evaluation.plans import Plan, with_rare_joined
from analysis.evaluation.stopping import clear_at
from analysis.evaluation.tally import Objective
from analysis.evaluation.workers import give_way
from analysis.kernels.endgame import TOLERANCE
from analysis.players.styles import EXPERIENCED, EXPERT, Style
from analysis.players.version import model_name
from engine import Action, Position
from engine.position import after_laps

WIN = Objective.WIN
SCORE = Objective.SCORE
_LOOK = 2048  # deals against strong players, after which a move that is not clearly right there gets a full run
_MOST_AGAINST_STRONG = 100_000  # deals


class Confidence(StrEnum):
    FORCED = "forced"
    EXACT = "exact"
    CLEAR = "clear"
    CLOSE = "close"


@dataclass(frozen=True)
class Assessment(Evaluation):
    """What taking and passing are worth, and what follows from that."""

    question: Question = field(kw_only=True)

    @classmethod
    def improved(cls, question: Question, earlier: Self | None) -> Self:
        """The answer to a question after one more step of work on the `earlier` one."""
        give_way()
        return cls(**vars(question.evaluator.improve(earlier)), question=question)

    @classmethod
    def of(cls, question: Question) -> Self:
        """The finished answer to a question."""
        found = cls.improved(question, None)
        while not found.finished:
            found = cls.improved(question, found)
        return found

    @property
    def plan(self) -> Plan | None:
        """The plan that `passing` values; None for letting the card go, or where the mover follows a style."""
        return next((plan for plan in self.plans if plan.laps == self.laps), None)

    @cached_property
    def level_plans(self) -> tuple[Plan, ...]:
        """The chosen plan, if there is one, and the neighbouring plans that are within the noise of it.

        Plans whose card seldom comes back differ little from here, even if the move is plain once it does. So a
        settled verdict keeps only those that the verdict on that lap would allow.
        """
        level = tuple(plan for plan in self.plans if plan.laps in self.level_laps or plan is self.plan)
        if not (self.plan and self.question.settles and self.finished and self.best is Action.PASS):
            return level
        first = last = level.index(self.plan)
        while first and not self._rules_out_after(level[first - 1].laps, Action.TAKE):
            first -= 1
        while level[last + 1 :] and not self._rules_out_after(level[last].laps, Action.PASS):
            last += 1
        return level[first : last + 1]

    def _rules_out_after(self, laps: int, action: Action) -> bool:
        position = after_laps(self.position, laps)
        return position is not None and self.of(replace(self.question.first_look, position=position)).rules_out(action)

    @property
    def position(self) -> Position:
        return self.question.position

    @property
    def styles(self) -> tuple[Style, ...]:
        return solved_styles(self.question.styles) if self.question.is_exact else self.question.styles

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
        return measure in self.sure_of

    def margin(self, measure: Objective) -> float:
        """How far the edge may be out, by the bar that makes a verdict clear. A close verdict's interval so holds 0."""
        return clear_at(self.rollouts) * self.edge[measure].error if self.rollouts else 0.0

    @cached_property
    def against_strong(self) -> Self:
        """The advice at a table of strong players: experienced ones, or in a solved endgame perfect ones.

        Unless a quick look there clearly agrees with this verdict, it is the very answer that such a table gets.
        """
        question = self.question
        strong = EXPERT if question.is_exact else EXPERIENCED
        if set(question.styles[1:]) <= {strong, EXPERT}:
            return self
        question = replace(question, styles=(question.styles[0], *[strong] * (self.position.players - 1)))
        if question != question.first_look:
            look = self.improved(question.first_look, None)
            while not look.finished and look.rollouts < _LOOK:
                look = self.improved(look.question, look)
            if look.rules_out(self.best.other):
                return look
        return self.of(replace(question, rollouts=question.rollouts and min(question.rollouts, _MOST_AGAINST_STRONG)))

    def rules_out(self, action: Action) -> bool:
        """Whether that move is worse than the other, beyond the noise."""
        return action is not self.best and self.is_sure_of(self.decided_by)

    @property
    def is_bet(self) -> bool:
        """Whether the best move is clearly wrong against strong players."""
        return self.finished and self.confidence is not Confidence.FORCED and self.against_strong.rules_out(self.best)

    def to_dict(self) -> dict[str, Any]:
        """The object that `nothanks advise --json` prints."""
        return self.figures() | {"bet": self.is_bet}

    def figures(self) -> dict[str, Any]:
        """The fields of `to_dict` that need no further deals, which is all but `bet`."""
        forced = self.confidence is Confidence.FORCED
        errors = {"win_error": self.edge.win.error, "score_error": self.edge.score.error}
        return {
            "position": str(self.position),
            "objective": self.question.objective.value,
            "method": (Method.EXACT if self.question.is_exact else Method.ROLLOUTS).value,
            "rollouts": self.rollouts,
            "seed": self.question.seed,
            "styles": list(map(str, self.styles)),
            "model": model_name(self.question.model),
            "best": self.best.value,
            "confidence": self.confidence.value,
            "decided_by": self.decided_by.value,
            "warnings": list(self.position.warnings),
            "take": self.taking.to_dict(),
            "pass": None if forced else self.passing.to_dict(),
            "edge": None if forced else self.edge.to_dict() | errors,
            "laps": self.plan and self.plan.laps,
            "plans": [plan._asdict() for plan in self.plans],
            "branches": [branch._asdict() for branch in with_rare_joined(self.branches)],
        }
