"""Practice: the problem on screen, the tally, and the missed ones that will come back."""

from dataclasses import dataclass, field

from analysis.question import checked_choice
from analysis.teaching.practice import LEVELS, THEMES, Problem
from analysis.teaching.quiz import Ask
from dashboard.state.query import Link, Query, written
from engine import Position

PROGRESS_FIELDS = ("right", "asked", "missed", "problem", "guess", "again")
_MOST_MISSED = 8
_COMES_BACK_EVERY = 3
_MAX_TALLY = 1_000_000
_LONGEST_GUESS = 10


@dataclass
class Practising:
    theme: str = "any"
    level: str = "easy"
    right: int = 0
    asked: int = 0
    missed: list[Problem] = field(default_factory=list)
    problem: Problem | None = None
    guess: str | None = None
    is_repeat: bool = False

    def answer(self, guess: str, rivals: str) -> None:
        if self.problem is None or self.guess is not None:
            return
        correct = guess in self.problem.quiz(rivals).right
        self.guess = guess
        self.asked = min(self.asked + 1, _MAX_TALLY)
        self.right = min(self.right + correct, _MAX_TALLY)
        others = [each for each in self.missed if each != self.problem]
        self.missed = others if correct else [*others, self.problem][-_MOST_MISSED:]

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

    def to_query(self) -> Query:
        return written(
            theme=self.theme != Practising.theme and self.theme,
            level=self.level != Practising.level and self.level,
            right=self.right,
            asked=self.asked,
            missed=list(map(_write_problem, self.missed)),
            problem=self.problem and _write_problem(self.problem),
            guess=self.guess,
            again=self.is_repeat,
        )

    @staticmethod
    def from_link(link: Link) -> "Practising":
        asked = link.number("asked", 0, _MAX_TALLY) or 0
        problem = link.read("problem", _read_problem)
        return Practising(
            link.choice("theme", THEMES),
            link.choice("level", LEVELS),
            link.number("right", 0, asked) or 0,
            asked,
            link.each("missed", _read_problem, _MOST_MISSED),
            problem,
            link.read("guess", lambda text: text[:_LONGEST_GUESS]) if problem else None,
            link.switch("again") and bool(problem),
        )


def _write_problem(problem: Problem) -> str:
    return f"{problem.ask}@{problem.position}"


def _read_problem(text: str) -> Problem:
    ask, _, position = text.partition("@")
    return Problem(checked_choice(ask, Ask, "a kind of question"), Position.parse(position))
