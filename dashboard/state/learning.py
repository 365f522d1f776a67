"""Where a visitor is on the Learn page, and their own lesson."""

from dataclasses import dataclass, field, replace
from itertools import pairwise

from analysis.teaching.lessons import MAX_STEPS, Lesson, Step, course, packed, unpacked
from dashboard.state.query import Link, Query, read_number, written
from engine import InputError
from engine.position_text import read_cards, write_cards
from engine.rules import CARDS_PLAYED, MAX_PLAYERS, MIN_PLAYERS

TOPICS = {"runs": "Runs", "chips": "Chips", "lessons": "Lessons", "practice": "Practice", "guide": "Rules of thumb"}
OWN = "own"
MAX_PACKED = 12_000  # so that the whole link stays within what servers and browsers take
UNITS = {"score": "Score", "win": "Win share"}
_LONGEST_GUESS = 10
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
    cards_left: int | None = None  # with the next two, what Chips shows
    players: int | None = None
    unit: str = "score"
    saved: Lesson | None = field(default=None, compare=False)  # the last that went to a file
    offered: Lesson | None = field(default=None, compare=False)  # it replaces `own` once the visitor agrees

    @property
    def lesson(self) -> Lesson:
        return self.own if self.own and self.lesson_name == OWN else course()[self.lesson_name]

    def open(self, name: str) -> None:
        self.lesson_name = name
        self.step = 0
        self.guesses = {}
        self.offered = None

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

    @property
    def is_unsaved(self) -> bool:
        return self.own is not None and self.own != self.saved

    def offer(self, lesson: Lesson) -> None:
        """Make it the visitor's own lesson, but ask first if that would lose one."""
        if self.is_unsaved and lesson != self.own:
            self.offered = lesson
        else:
            self.adopt(lesson)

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

    def edit_step(self, at: int, key: str, text: str) -> None:
        """Change one field of a step, and stay on the step that is showing."""
        try:
            step = self.lesson.steps[at].edited(key, text)
        except InputError as error:
            raise InputError(f"Step {at + 1}: {error}") from error
        self.splice(at, at + 1, step, show=self.step)

    def share_query(self) -> Query:
        """A link to the lesson alone, from its start."""
        return Learning(
            "lessons", lesson_name=self.lesson_name, own=self.own if self.lesson_name == OWN else None
        ).to_query()

    def to_query(self) -> Query:
        return written(
            topic=self.topic != Learning.topic and self.topic,
            hand=self.hand != _FIRST_HAND and write_cards(self.hand),
            lesson=(self.topic == "lessons" or self.lesson_name != next(iter(course()))) and self.lesson_name,
            step=self.step,
            present=self.presenting,
            guessed=[f"{step}:{guess}" for step, guess in sorted(self.guesses.items())],
            left=self.cards_left,
            size=self.players,
            unit=self.unit != Learning.unit and self.unit,
            own=self.own and packed(self.own),
        )

    @staticmethod
    def from_link(link: Link) -> "Learning":
        hand = link.read("hand", read_cards)
        own = link.read(OWN, unpacked)
        state = Learning(
            topic=link.choice("topic", TOPICS),
            hand=_FIRST_HAND if hand is None else hand,
            lesson_name=link.choice("lesson", [*course(), *[OWN] * (OWN in link.query)]),
            presenting=link.switch("present"),
            own=own,
            guesses=dict(link.each("guessed", _read_guess, MAX_STEPS)),
            cards_left=link.number("left", 0, CARDS_PLAYED),
            players=link.number("size", MIN_PLAYERS, MAX_PLAYERS),
            unit=link.choice("unit", UNITS),
        )
        if state.lesson_name == OWN and own is None:
            state.open(next(iter(course())))
        state.step = min(link.number("step", 0, MAX_STEPS) or 0, len(state.lesson.steps))
        return state


def _read_guess(text: str) -> tuple[int, str]:
    step, _, guess = text.partition(":")
    return read_number(step, "guessed", 0, MAX_STEPS), guess[:_LONGEST_GUESS]
