"""Practice: the problem on screen, the tally, and the missed ones that will come back."""

from dataclasses import dataclass, field

from analysis.question import checked_choice
from analysis.teaching.practice import LEVELS, THEMES, Problem
from analysis.teaching.quiz import Ask, quiz
from dashboard.state import query as fields
from engine import Position

_MOST_MISSED = 8
_COMES_BACK_EVERY = 3
_MAX_TALLY = 1_000_000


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
        correct = guess in quiz(self.problem.ask, self.problem.position, rivals).right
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

    def to_query(self) -> fields.Query:
        return fields.written(
            theme=self.theme != Practising.theme and self.theme,
            level=self.level != Practising.level and self.level,
            right=self.right,
            asked=self.asked,
            missed=[f"{each.ask}@{each.position}" for each in self.missed],
        )

    @staticmethod
    def from_query(query: fields.Query) -> "Practising":
        asked = fields.number(query, "asked", 0, _MAX_TALLY) or 0
        parts = (text.partition("@") for text in query.get("missed", [])[:_MOST_MISSED])
        missed = [
            Problem(checked_choice(ask, Ask, "a kind of question"), Position.parse(text)) for ask, _, text in parts
        ]
        settings = fields.choice(query, "theme", THEMES), fields.choice(query, "level", LEVELS)
        return Practising(*settings, fields.number(query, "right", 0, asked) or 0, asked, missed)
