"""Practice: the problem on screen, the tally, and the missed ones that will come back."""

from dataclasses import dataclass

from analysis.players.styles import Style
from analysis.teaching.practice import Problem

MOST_MISSED = 8
_COMES_BACK_EVERY = 3
MAX_TALLY = 1_000_000


@dataclass
class Practising:
    theme: str = "any"
    level: str = "easy"
    right: int = 0
    asked: int = 0
    missed: tuple[Problem, ...] = ()
    problem: Problem | None = None
    guess: str | None = None
    is_repeat: bool = False

    def answer(self, guess: str, rivals: Style) -> None:
        if self.problem is None or self.guess is not None:
            return
        correct = guess in self.problem.quiz(rivals).right
        self.guess = guess
        self.asked = min(self.asked + 1, MAX_TALLY)
        self.right = min(self.right + correct, MAX_TALLY)
        others = tuple(each for each in self.missed if each != self.problem)
        self.missed = others if correct else (*others, self.problem)[-MOST_MISSED:]

    def move_on(self) -> None:
        """Every third problem is the oldest one missed, unless that was the last."""
        waiting = [each for each in self.missed if each != self.problem]
        self.is_repeat = bool(waiting) and self.asked % _COMES_BACK_EVERY == 0
        self.problem = waiting[0] if self.is_repeat else None
        self.guess = None

    def choose(self, setting: str, value: str) -> None:
        setattr(self, setting, value)
        self.start_afresh()

    def start_afresh(self) -> None:
        self.problem = None
        self.guess = None
        self.is_repeat = False

    def after_back(self, linked: "Practising") -> "Practising":
        """Back returns to an earlier theme or level, but takes back no answer."""
        if linked.asked > self.asked:
            return linked
        if (linked.theme, linked.level) == (self.theme, self.level):
            return self
        return Practising(linked.theme, linked.level, self.right, self.asked, self.missed)
