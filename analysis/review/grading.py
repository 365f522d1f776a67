"""How much one decision cost, and what to call that."""

from dataclasses import dataclass
from enum import StrEnum

from analysis.advice import SCORE, WIN, Advice
from analysis.evaluation.tally import Objective
from analysis.text.wording import wins_in_100
from engine import Action


class Grade(StrEnum):
    BEST = "best"
    CLOSE = "close"  # the other action leads, but within the noise
    MISSED = "missed chance"  # worse against these rivals, but not against strong players
    SLIP = "slip"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


# The least loss that is a mistake, and a blunder.
THRESHOLDS = {WIN: (0.03, 0.10), SCORE: (3.0, 10.0)}


@dataclass(frozen=True)
class GradedMove:
    advice: Advice
    played: Action

    @property
    def loss(self) -> float:
        """The win share given up."""
        return 0.0 if self.played is self.advice.best else max(-self._gain(WIN), 0.0)

    @property
    def loss_against_strong(self) -> float:
        """The same against strong players. It is worked out only for a move that is clearly worse here."""
        if not self.advice.rules_out(self.played):
            return 0.0
        return GradedMove(self.advice.against_strong, self.played).loss

    @property
    def points_lost(self) -> float:
        """The points given up, where the win did not depend on the decision."""
        by_score = self.advice.decided_by is SCORE and self.played is not self.advice.best
        return max(-self._gain(SCORE), 0.0) if by_score else 0.0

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
            return f"{self.points_lost:.1f} points"
        return wins_in_100(self.loss)

    @property
    def missed_sentence(self) -> str:
        return f"That would do against strong players, but against these rivals it missed {self.cost}."

    def _gain(self, measure: Objective) -> float:
        edge = measure.sign * self.advice.edge[measure].mean
        return edge if self.played is Action.TAKE else -edge
