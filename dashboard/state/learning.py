"""Where a visitor is on the Learn page, and their own lesson."""

from dataclasses import dataclass, field, replace
from itertools import pairwise

from analysis.teaching.lessons import MAX_STEPS, Lesson, Step, course, packed, unpacked
from dashboard.state import query as fields
from engine import InputError
from engine.position_text import read_cards, write_cards

TOPICS = {"runs": "Runs", "chips": "Chips", "lessons": "Lessons", "practice": "Practice", "guide": "Rules of thumb"}
OWN = "own"
MAX_PACKED = 12_000  # so that the whole link stays within what servers and browsers take
_FIRST_HAND = frozenset({5, 6, 7, 20, 22})


@dataclass
class Learning:
    topic: str = "runs"
    hand: frozenset[int] = _FIRST_HAND
    lesson_name: str = field(default_factory=lambda: next(iter(course())))
    step: int = 0  # one past the last is the closing screen
    presenting: bool = False
    own: Lesson | None = None
    guesses: dict[int, str] = field(default_factory=dict)  # by step; empty text reveals without a guess

    @property
    def lesson(self) -> Lesson:
        return self.own if self.own and self.lesson_name == OWN else course()[self.lesson_name]

    def open(self, name: str) -> None:
        self.lesson_name = name
        self.step = 0
        self.guesses = {}

    def forward(self) -> None:
        steps = self.lesson.steps
        if self.step < len(steps) and steps[self.step].subject and self.step not in self.guesses:
            self.guesses[self.step] = ""
        elif self.step < len(steps):
            self.step += 1
        elif self.next_lesson:
            self.open(self.next_lesson)

    def back(self) -> None:
        self.step = max(self.step - 1, 0)

    @property
    def next_lesson(self) -> str | None:
        return dict(pairwise(course())).get(self.lesson_name)

    def adopt(self, lesson: Lesson, step: int = 0) -> None:
        """Make it the visitor's own lesson, and show it."""
        if len(packed(lesson)) > MAX_PACKED:
            raise InputError(
                f"The lesson is too long for a link: over {MAX_PACKED:,} characters once packed. Split it in two."
            )
        self.own = lesson
        self.open(OWN)
        self.step = min(step, len(lesson.steps) - 1)

    def splice(self, start: int, stop: int, *steps: Step, show: int | None = None) -> None:
        """Replace some steps. A built-in lesson becomes the visitor's own copy."""
        old = self.lesson
        self.adopt(replace(old, steps=(*old.steps[:start], *steps, *old.steps[stop:])), start if show is None else show)

    def share_query(self) -> fields.Query:
        """A link to the lesson alone, from its start."""
        return Learning(
            "lessons", lesson_name=self.lesson_name, own=self.own if self.lesson_name == OWN else None
        ).to_query()

    def to_query(self) -> fields.Query:
        return fields.written(
            topic=self.topic != Learning.topic and self.topic,
            hand=self.hand != _FIRST_HAND and write_cards(self.hand),
            lesson=(self.topic == "lessons" or self.lesson_name != next(iter(course()))) and self.lesson_name,
            step=self.step,
            present=self.presenting,
            own=self.own and packed(self.own),
        )

    @staticmethod
    def from_query(query: fields.Query) -> "Learning":
        hand = fields.field(query, "hand")
        own = fields.field(query, OWN)
        state = Learning(
            topic=fields.choice(query, "topic", TOPICS),
            hand=_FIRST_HAND if hand is None else read_cards(hand),
            lesson_name=fields.choice(query, "lesson", [*course(), *[OWN] * bool(own)]),
            presenting=bool(fields.number(query, "present", 0, 1)),
            own=unpacked(own) if own else None,
        )
        state.step = min(fields.number(query, "step", 0, MAX_STEPS) or 0, len(state.lesson.steps))
        return state
