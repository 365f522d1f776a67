"""What a room holds for a class: the step that the teacher shows, and the phones' answers."""

import csv
import io
import json
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from analysis.kernels.arrays import Floats
from analysis.teaching.futures import MAX_FUTURES, wins_in
from analysis.teaching.lessons import Lesson, Step, packed, unpacked
from analysis.teaching.quiz import PROMPTS
from dashboard.state.rooms import Attendance, Room
from dashboard.state.serving import rooms
from engine import InputError
from engine.errors import quoted
from engine.formats.files import inert

MAX_QUESTIONS = 200  # in one class
MAX_ROUNDS = 2
MAX_POOLED = 2 * MAX_FUTURES  # for one step
_MOST_A_TAP = 100  # futures
_PHONE = 12  # characters of a member's hash, which tell a class's phones apart
_lesson = lru_cache(maxsize=256)(unpacked)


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
    number: int  # of the step in its lesson
    asked: str  # a packed lesson of that step alone, without its words
    rounds: list[dict[str, str]] = field(default_factory=lambda: [{}])  # in each, an answer by phone
    taps: int = 0  # that asked for futures
    dealt: dict[str, int] = field(default_factory=dict)  # by phone, the number of its last such tap

    @property
    def ballot(self) -> str:
        """The name of the question and its round, which a vote carries so that a late tap cannot count for the next."""
        return f"{self.serial}.{len(self.rounds)}"

    @property
    def counts(self) -> list[Counter[str]]:
        return [Counter(answers.values()) for answers in self.rounds]

    def answer_of(self, member: str) -> str:
        return self.rounds[-1].get(member[:_PHONE], "")

    def futures_of(self, member: str, step: Step) -> range | None:
        """The numbers of the futures that a phone was dealt last."""
        tap, count = self.dealt.get(member[:_PHONE]), futures_a_tap(step)
        return None if tap is None else range(tap * count, (tap + 1) * count)

    def pooled(self, step: Step) -> Floats:
        """The wins in all phones' futures, by [take or pass, future]."""
        count = futures_a_tap(step)
        return np.hstack([wins_in(step.question, tap * count, count) for tap in range(self.taps)])


@dataclass
class Classroom:
    lesson: str = ""  # packed; empty until the teacher goes on from the joining screen
    number: int = 0
    is_revealed: bool = False
    has_ended: bool = False
    polls: list[Poll] = field(default_factory=list)
    serial: int | None = None  # of the poll for the step that is showing

    @staticmethod
    def read(text: str) -> "Classroom":
        fields = json.loads(text)
        return Classroom(**fields | {"polls": [Poll(**poll) for poll in fields["polls"]]})

    def __str__(self) -> str:
        return json.dumps(asdict(self))

    @property
    def showing(self) -> Showing | None:
        return Showing(_lesson(self.lesson), self.number, self.is_revealed) if self.lesson else None

    @property
    def poll(self) -> Poll | None:
        return None if self.serial is None else self.polls[self.serial]

    def show(self, showing: Showing) -> None:
        self.lesson, self.number, self.is_revealed = packed(showing.lesson), showing.number, showing.is_revealed
        self.has_ended = False
        self.serial = None
        if showing.step and showing.step.subject is not None:
            asked = packed(Lesson(showing.lesson.title, (replace(showing.step, note="", moral="", answer=""),)))
            serials = (poll.serial for poll in self.polls if (poll.number, poll.asked) == (showing.number, asked))
            self.serial = next(serials, len(self.polls))
            if self.serial == MAX_QUESTIONS:
                raise InputError(f"A class holds {MAX_QUESTIONS} questions. Save its results, and start another.")
            self.polls += [Poll(self.serial, showing.number, asked)] * (self.serial == len(self.polls))

    def phones(self, room: Room) -> int:
        """How many phones are looking, or have answered the question on the screen."""
        here = {member[:_PHONE] for member in room.present - {room.host}}
        return len(here.union(self.poll.rounds[-1] if self.poll else ()))

    def vote(self, attendance: Attendance, ballot: str, answer: str) -> None:
        """Count a phone's answer, which takes the place of any earlier one from it."""
        poll = self.poll
        asked = self.showing and self.showing.step and self.showing.step.quiz()
        if not (poll and asked) or self.is_revealed or poll.ballot != ballot or self.has_ended:
            raise InputError("That vote had closed, so your answer was not counted.")
        if attendance.member == attendance.room.host:
            raise InputError("This is the teacher’s browser, so its answer is not counted.")
        if answer not in asked.options:
            raise InputError(f"{quoted(answer)} is not one of the answers.")
        poll.rounds[-1][attendance.member[:_PHONE]] = answer

    def vote_again(self) -> None:
        if self.poll and len(self.poll.rounds) < MAX_ROUNDS:
            self.poll.rounds.append({})
            self.is_revealed = False

    def deal(self, member: str) -> None:
        """Deal futures that no other phone has had, and add them to the class's."""
        poll = self.poll
        step = self.showing and self.showing.step
        if not (poll and step and step.question and step.futures):
            return
        if (played := poll.taps * futures_a_tap(step)) + futures_a_tap(step) > MAX_POOLED:
            raise InputError(f"The class has played {played:,} deals here; the limit is {MAX_POOLED:,}.")
        poll.dealt[member[:_PHONE]] = poll.taps
        poll.taps += 1

    @property
    def has_results(self) -> bool:
        return any(any(poll.rounds) for poll in self.polls)

    def results(self) -> str:
        """CSV, with a row for each answer in each round of each question that had any."""
        text = io.StringIO()
        writer = csv.writer(text)
        writer.writerow(("lesson", "step", "question", "table", "round", "answer", "votes", "right"))
        for poll in (poll for poll in self.polls if any(poll.rounds)):
            (step,) = (lesson := _lesson(poll.asked)).steps
            asked = step.quiz()
            assert asked
            fields = step.to_dict()
            place = (
                inert(lesson.title),
                poll.number + 1,
                asked.prompt or PROMPTS[step.ask],
                inert(fields.get("position") or fields["hand"]),
            )
            for round_number, votes in enumerate(poll.counts, 1):
                writer.writerows(
                    (*place, round_number, each, votes[each], each in asked.right) for each in asked.options
                )
        return text.getvalue()


def futures_a_tap(step: Step) -> int:
    return min(step.futures, _MOST_A_TAP)


def change_class(attendance: Attendance, edit: Callable[[Classroom], object]) -> None:
    """Change the class as it is now, for everyone."""

    def edited(room: Room) -> str:
        edit(classroom := Classroom.read(room.state))
        return str(classroom)

    rooms().change(attendance.room.code, attendance.member, edited)
