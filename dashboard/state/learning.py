"""Where a visitor is on the Learn page, and their own lesson."""

from dataclasses import dataclass, field, replace
from itertools import pairwise

from analysis.teaching.lessons import Lesson, Step, course, packed
from dashboard.state.classroom import Classroom, Showing
from dashboard.state.rooms import Kind
from dashboard.state.serving import rooms
from engine import InputError

MAIN_TOPICS = {"practice": "Today", "lessons": "Lessons", "guide": "Price guide", "teach": "Teach"}
FURTHER_TOPICS = {"runs": "Runs", "chips": "Chips"}
TOPICS = MAIN_TOPICS | FURTHER_TOPICS
HOUSE_RULES = "house"  # a topic that links may name, and that opens What if
OWN = "own"
TABLE = "table"  # a lesson of one question, about the table that the visitor brought
METHOD = "method"
MAX_PACKED = 12_000  # so that the whole link stays within what servers and browsers take
MAX_DEAL = 999_999
UNITS = {"score": "Score", "win": "Win share"}
_FIRST_HAND = frozenset({5, 6, 7, 20, 22})


def linkable(lesson: Lesson) -> Lesson:
    if len(packed(lesson)) > MAX_PACKED:
        raise InputError(
            f"The lesson is too long for a link: over {MAX_PACKED:,} characters once packed. Split it in two."
        )
    return lesson


@dataclass
class Learning:
    chosen_topic: str | None = None
    hand: frozenset[int] = _FIRST_HAND
    last_card: int | None = field(default=None, compare=False)  # that went into the hand, or out of it
    lesson_name: str = field(default_factory=lambda: next(iter(course())))
    step: int = 0  # one past the last is the closing screen
    presenting: bool = False
    own: Lesson | None = None
    guesses: dict[int, str] = field(default_factory=dict)  # by step; empty text reveals without a guess
    withdrawn: dict[int, str] = field(default_factory=dict)  # first guesses that Back hid, which still count
    about: Step | None = None  # the table that TABLE asks about, and that METHOD explains
    deal: int = 0  # which of the possible deals are shown
    class_code: str | None = None  # of the class that is being taught, which any other browser joins by this link
    published: Showing | None = field(default=None, compare=False)  # what this tab last showed that class
    is_ending: bool = field(default=False, compare=False)  # whether ending the class is being asked about
    joining: bool = False  # whether the projector shows how to join
    code: str | None = None  # of the room that this phone was asked to join
    stack: int | None = None  # with the next, what Chips shows
    unit: str = "score"
    players: int | None = None  # at the visitor's own table, on Today
    shown_players: int | None = None  # at the table that Chips and the price guide are about
    saved: Lesson | None = field(default=None, compare=False)  # the last that went to a file
    offered: Lesson | None = field(default=None, compare=False)  # it replaces `own` once the visitor agrees
    deleted: list[tuple[int, Step]] = field(default_factory=list, compare=False)  # from `own`, each with its place
    printed: tuple[str, Lesson] | None = field(default=None, compare=False)  # the page that was last asked for

    @property
    def topic(self) -> str:
        return self.chosen_topic or next(iter(TOPICS))

    @topic.setter
    def topic(self, topic: str) -> None:
        self.chosen_topic = topic

    @property
    def is_teaching(self) -> bool:
        """Whether the teacher's tools show. A link that presents a lesson or holds a class needs them."""
        return self.topic == "teach" or self.presenting or self.class_code is not None

    @property
    def lesson(self) -> Lesson:
        if self.own and self.lesson_name == OWN:
            return self.own
        if self.about and self.lesson_name == TABLE:
            return Lesson("Your table", (self.about,))
        lesson = course()[self.lesson_name]
        return lesson.about(self.about) if self.about and self.lesson_name == METHOD else lesson

    @property
    def showing(self) -> Showing:
        return Showing(self.lesson, self.step, self.step in self.guesses)

    def bring(self, table: Step | None, name: str) -> None:
        """Open TABLE or METHOD on a table."""
        self.topic = "teach" if self.topic == "teach" and name == TABLE else "lessons"
        self.about = table
        self.open(name)

    def open(self, name: str) -> None:
        self.lesson_name = name
        self.step = 0
        self.guesses = {}
        self.withdrawn = {}
        self.offered = None

    def forward(self) -> None:
        steps = self.lesson.steps
        if self.joining:
            self.joining = False
        elif self.step < len(steps) and steps[self.step].asks and self.step not in self.guesses:
            self.guesses[self.step] = ""
        elif self.step < len(steps):
            self.step += 1
        elif self.next_lesson:
            self.open(self.next_lesson)

    def back(self) -> None:
        """Hide the answer again, or else go to the step before."""
        if self.step not in self.guesses:
            self.step = max(self.step - 1, 0)
        elif (guess := self.guesses.pop(self.step)) or not (self.presenting or self.class_code):
            self.withdrawn.setdefault(self.step, guess)

    @property
    def first_guesses(self) -> dict[int, str]:
        return self.guesses | self.withdrawn

    @property
    def next_lesson(self) -> str | None:
        return METHOD if self.lesson_name == TABLE else dict(pairwise(course())).get(self.lesson_name)

    def start_class(self, teacher: str) -> None:
        self.class_code = rooms().open(Kind.CLASS, teacher, str(Classroom()))
        self.open(self.lesson_name)
        self.published = None
        self.topic = "teach"
        self.joining = self.presenting = True

    def leave_class(self) -> None:
        self.class_code = None
        self.joining = self.presenting = False

    @property
    def is_unsaved(self) -> bool:
        return self.own is not None and self.own != self.saved

    def offer(self, lesson: Lesson) -> None:
        """Make a lesson the visitor's own, but ask first if that would lose an unsaved one."""
        if self.is_unsaved and lesson != self.own:
            self.offered = lesson
        else:
            self.replace_own(lesson)

    def replace_own(self, lesson: Lesson) -> None:
        self.adopt(lesson)
        self.deleted = []

    def adopt(self, lesson: Lesson, step: int = 0) -> None:
        """Make a lesson the visitor's own, and show it."""
        self.own = linkable(lesson)
        self.open(OWN)
        self.step = min(step, len(lesson.steps) - 1)

    def splice(self, start: int, stop: int, *steps: Step, show: int | None = None) -> None:
        """Replace some steps. A built-in lesson becomes the visitor's own copy."""
        old = self.lesson
        self.adopt(replace(old, steps=(*old.steps[:start], *steps, *old.steps[stop:])), start if show is None else show)

    def delete_step(self, at: int) -> None:
        earlier = self.deleted if self.lesson_name == OWN else []
        step = self.lesson.steps[at]
        self.splice(at, at + 1)
        self.deleted = [*earlier, (at, step)]

    def undo_deletion(self) -> None:
        if self.deleted and self.lesson_name == OWN:
            at, step = self.deleted[-1]
            self.splice(at, at, step)
            self.deleted.pop()

    def edit_step(self, at: int, key: str, text: str) -> None:
        """Change one field of a step, and stay on the step that is showing."""
        try:
            step = self.lesson.steps[at].edited(key, text)
        except InputError as error:
            raise InputError(f"Step {at + 1}: {error}") from error
        self.splice(at, at + 1, step, show=self.step)

    def shared(self) -> "Learning":
        """The lesson alone, from its start."""
        own = self.own if self.lesson_name == OWN else None
        about = self.about if self.lesson_name in (TABLE, METHOD) else None
        return Learning("lessons", lesson_name=self.lesson_name, own=own, about=about)
