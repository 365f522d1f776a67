"""The classes on this server: what each teacher is showing, and the phones' answers. They live in memory alone."""

import csv
import hashlib
import io
import threading
import time
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from analysis.kernels.arrays import Floats
from analysis.teaching.futures import MAX_FUTURES, wins_in
from analysis.teaching.lessons import Lesson, Step
from analysis.teaching.quiz import PROMPTS
from engine import InputError
from engine.errors import quoted
from engine.formats.files import inert

MAX_CLASSES = 20
MAX_PHONES = 100
MAX_QUESTIONS = 200  # in one class
MAX_ROUNDS = 2
MAX_POOLED = 2 * MAX_FUTURES  # for one step
LIFETIME_HOURS = 6
GONE_SECONDS = 15  # without a look, after which a phone is not counted until it is back
_MOST_A_TAP = 100  # futures
_CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ"  # no vowels, so no words, and none that looks like another
CODE_LENGTH = 5


class Showing(NamedTuple):
    lesson: Lesson
    number: int  # of the step; one past the last is the closing screen
    is_revealed: bool = False

    @property
    def step(self) -> Step | None:
        return self.lesson.steps[self.number] if self.number < len(self.lesson.steps) else None


@dataclass
class Poll:
    """All that the phones have sent for one step."""

    serial: int
    rounds: list[dict[str, str]] = field(default_factory=lambda: [{}])  # in each, an answer by phone
    is_closed: bool = False
    pooled: Floats = field(default_factory=lambda: np.zeros((2, 0)))  # wins, by [take or pass, future]
    dealt: dict[str, range] = field(default_factory=dict)  # by phone, the numbers of its last futures

    @property
    def ballot(self) -> str:
        """Names the question and the round, so that a late tap cannot count for the next."""
        return f"{self.serial}.{len(self.rounds)}"


@dataclass
class Classroom:
    code: str
    teacher: str
    started: float = field(default_factory=time.monotonic)
    showing: Showing | None = None  # None until the teacher goes on from the joining screen
    has_ended: bool = False
    was_reopened: bool = False  # after the server forgot it, until the teacher has seen that
    _last_seen: dict[str, float] = field(default_factory=dict)  # by phone
    _polls: dict[tuple[str, int, Step], Poll] = field(default_factory=dict)
    _lock: threading.RLock = field(default_factory=threading.RLock)

    def show(self, showing: Showing | None) -> None:
        with self._lock:
            if showing and (poll := self.poll(showing)):
                poll.is_closed = showing.is_revealed
            self.showing = showing
            self.has_ended = False

    def poll(self, showing: Showing | None) -> Poll | None:
        if showing is None or showing.step is None or showing.step.subject is None:
            return None
        key = (showing.lesson.title, showing.number, replace(showing.step, note="", moral="", answer=""))
        with self._lock:
            if key not in self._polls and len(self._polls) == MAX_QUESTIONS:
                raise InputError(f"A class holds {MAX_QUESTIONS} questions. Save its results, and start another.")
            return self._polls.setdefault(key, Poll(len(self._polls)))

    @property
    def phones(self) -> set[str]:
        """Those that are looking, or have answered the question on the screen."""
        with self._lock:
            poll = self.poll(self.showing)
            here = {phone for phone, seen in self._last_seen.items() if time.monotonic() - seen < GONE_SECONDS}
            return here.union(poll.rounds[-1] if poll else ())

    def join(self, phone: str) -> None:
        with self._lock:
            if phone not in self.phones and len(self.phones) >= MAX_PHONES:
                raise InputError(f"This class is full: the limit is {MAX_PHONES} phones.")
            if phone != self.teacher:
                self._last_seen[phone] = time.monotonic()

    def vote(self, phone: str, ballot: str, answer: str) -> None:
        """A phone's later answer takes the place of its earlier one."""
        with self._lock:
            self.join(phone)
            poll = self.poll(self.showing)
            asked = self.showing and self.showing.step and self.showing.step.quiz()
            if not (poll and asked) or poll.is_closed or poll.ballot != ballot or self.has_ended:
                raise InputError("That vote had closed, so your answer was not counted.")
            if phone == self.teacher:
                raise InputError("This is the teacher’s browser, so its answer is not counted.")
            if answer not in asked.options:
                raise InputError(f"{quoted(answer)} is not one of the answers.")
            poll.rounds[-1][phone] = answer

    def vote_again(self) -> None:
        with self._lock:
            if (poll := self.poll(self.showing)) and len(poll.rounds) < MAX_ROUNDS:
                poll.rounds.append({})
                poll.is_closed = False

    def deal(self, phone: str) -> None:
        """Deal futures that no other phone has had, and add them to the class's."""
        with self._lock:
            self.join(phone)
            poll = self.poll(self.showing)
            step = self.showing and self.showing.step
            if not (poll and step and step.question and step.futures):
                return
            first = poll.pooled.shape[1]
            count = futures_a_tap(step)
            if first + count > MAX_POOLED:
                raise InputError(f"The class has played {first:,} deals here; the limit is {MAX_POOLED:,}.")
            poll.pooled = np.hstack([poll.pooled, wins_in(step.question, first, count)])
            poll.dealt[phone] = range(first, first + count)

    def counts(self, poll: Poll) -> list[Counter[str]]:
        with self._lock:
            return [Counter(answers.values()) for answers in poll.rounds]

    @property
    def has_results(self) -> bool:
        with self._lock:
            return any(any(poll.rounds) for poll in self._polls.values())

    def results(self) -> str:
        """CSV, with a row for each answer in each round of each question that had any."""
        text = io.StringIO()
        writer = csv.writer(text)
        writer.writerow(("lesson", "step", "question", "table", "round", "answer", "votes", "right"))
        with self._lock:
            polls = [(key, self.counts(poll)) for key, poll in self._polls.items() if any(poll.rounds)]
        for (title, number, step), rounds in polls:
            asked = step.quiz()
            assert asked
            fields = step.to_dict()
            place = (
                inert(title),
                number + 1,
                asked.prompt or PROMPTS[step.ask],
                inert(fields.get("position") or fields["hand"]),
            )
            for round_number, votes in enumerate(rounds, 1):
                writer.writerows(
                    (*place, round_number, each, votes[each], each in asked.right) for each in asked.options
                )
        return text.getvalue()


def futures_a_tap(step: Step) -> int:
    return min(step.futures, _MOST_A_TAP)


def code_of(teacher: str, nonce: int) -> str:
    """The code follows from the teacher's browser and link, so after a restart only they can open it again."""
    digest = hashlib.sha256(f"{teacher} {nonce}".encode()).digest()
    return "".join(_CODE_LETTERS[byte % len(_CODE_LETTERS)] for byte in digest[:CODE_LENGTH])


def tidy_code(text: str) -> str:
    code = "".join(text.upper().split())
    if len(code) != CODE_LENGTH or set(code) - set(_CODE_LETTERS):
        raise InputError(f"{quoted(text)} is not a class code: those are {CODE_LENGTH} letters, as on the projector.")
    return code


_classes: dict[str, Classroom] = {}
_opening = threading.Lock()


def find_class(code: str) -> Classroom | None:
    found = _classes.get(code)
    return found if found and time.monotonic() - found.started < LIFETIME_HOURS * 3600 else None


def open_class(teacher: str, nonce: int) -> tuple[Classroom, bool]:
    """The teacher's class, and whether it had to be made."""
    code = code_of(teacher, nonce)
    with _opening:
        if found := find_class(code):
            if found.teacher != teacher:
                raise InputError("Another class has this code. Start the class again.")
            return found, False
        for old in [
            each
            for each in _classes
            if not find_class(each) or (_classes[each].has_ended and len(_classes) >= MAX_CLASSES)
        ]:
            del _classes[old]
        if len(_classes) >= MAX_CLASSES:
            raise InputError(f"This server holds {MAX_CLASSES} classes at once, and is full.")
        _classes[code] = Classroom(code, teacher)
        return _classes[code], True
