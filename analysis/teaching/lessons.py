"""Lessons as data: the file format, the short form for links, and the built-in course."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from analysis.advice.question import Question, checked_choice
from analysis.evaluation.tally import Objective
from analysis.players.styles import MIXED, Style, parse_from_mover
from analysis.teaching.bayes import Seen
from analysis.teaching.futures import MAX_FUTURES
from analysis.teaching.quiz import SEAT_NAMES, Ask, Quiz, belief_quiz, quiz
from engine import Action, InputError, Position, Seat
from engine.errors import quoted
from engine.formats.files import listed, pack_json, read_document, unpack, whole_number, write_document
from engine.names import checked_names, filled_names
from engine.position_text import read_seat, write_seat
from engine.rules import MAX_PLAYERS, checked_number

KIND = "nothanks-lesson"
VERSION = 3  # a lesson is written as the oldest version that holds it
MAX_STEPS = 20
MAX_TITLE = 80
MAX_NOTE = 600
_TABLE_FIELDS = ("objective", "styles", "names", "futures", "upset")
_READING_FIELDS = ("played", "earlier")
_STEP_FIELDS = ("note", "position", "hand", "ask", "answer", "moral", "show", *_TABLE_FIELDS, *_READING_FIELDS)
_MOST_EARLIER = 8


class Show(StrEnum):
    """A picture that a step adds."""

    RULES = "rules"  # on a step of words alone
    LEDGER = "ledger"  # with the answer to “take or pass?”


def checked_text(value: object, meaning: str, limit: int) -> str:
    if not isinstance(value, str):
        raise InputError(f"{meaning} should be text, in double quotes.")
    if len(value) > limit:
        raise InputError(f"{meaning} has {len(value)} characters; the limit is {limit}.")
    if any(0xD800 <= ord(letter) <= 0xDFFF for letter in value):
        raise InputError(f"{meaning} holds a broken character.")
    return value.replace("\r\n", "\n").strip()


@dataclass(frozen=True)
class Step:
    """One step of a lesson. `note` is shown before the guess and `moral` after it; `answer` is the author's."""

    note: str = ""
    subject: Position | Seat | None = None
    ask: Ask = Ask.ACTION
    answer: str = ""
    moral: str = ""
    objective: Objective = Objective.WIN
    styles: tuple[Style, ...] = ()  # in position order, like the names; none for the defaults
    names: tuple[str, ...] = ()
    futures: int = 0  # so many are dealt and shown, in place of a question
    upset: bool = False  # whether the one shown is a deal in which the better move loses
    show: Show | None = None
    played: Action | None = None  # the move that a belief is asked about
    earlier: tuple[Seen, ...] = ()  # that player's moves before it

    @staticmethod
    def of(question: Question, names: tuple[str, ...] = ()) -> "Step":
        styles = () if question.styles == parse_from_mover(None, question.position.players) else question.styles
        return Step(subject=question.position, objective=question.objective, styles=styles, names=names)

    @property
    def question(self) -> Question | None:
        if not isinstance(self.subject, Position):
            return None
        return Question.of(self.subject, objective=self.objective, styles=self.styles or None)

    @property
    def asks(self) -> bool:
        return self.subject is not None and not self.futures

    @property
    def moves(self) -> tuple[Seen, ...]:
        """The moves that the step asks a belief about. Any other question has none."""
        if not (self.asks and self.ask is Ask.BELIEF and isinstance(self.subject, Position)):
            return ()
        return (*self.earlier, Seen(self.played or self.subject.actions[-1], self.subject))

    def quiz(self) -> Quiz | None:
        subject = self.subject if isinstance(self.subject, Seat) else self.question
        names = self.names or SEAT_NAMES
        if subject is None or self.futures:
            return None
        return belief_quiz(self.moves, names[0]) if self.moves else quiz(self.ask, subject, names)

    def edited(self, key: str, text: str) -> "Step":
        """The step with one field of its file changed. Names and styles stay with the seats that stay.

        The key “subject” is its position or its hand, whichever the text is.
        """
        if key == "subject":
            key = "position" if "/" in text or not text.strip() else "hand"
            if self.subject is not None and (key == "hand") != isinstance(self.subject, Seat):
                return Step.from_dict({"note": self.note, "moral": self.moral, key: text.strip()})
        fields = self.to_dict() | {key: text.strip()} | ({} if key in ("note", "moral") else {"answer": ""})
        subject = _subject({name: value for name, value in fields.items() if value})
        if not isinstance(subject, Position):
            of_a_table = (*_TABLE_FIELDS, *_READING_FIELDS)
            return Step.from_dict({name: value for name, value in fields.items() if name not in of_a_table})
        styles = self.styles and (*self.styles, *[MIXED] * subject.players)[: subject.players]
        names = self.names and filled_names(self.names, subject.players)
        return Step.from_dict(fields | {"styles": list(styles), "names": list(names)})

    @staticmethod
    def from_dict(fields: object) -> "Step":
        if not isinstance(fields, dict):
            raise InputError("it should be an object, in braces.")
        if unknown := [key for key in fields if key not in _STEP_FIELDS]:
            raise InputError(f"{quoted(unknown[0])} is not a field; there are {', '.join(_STEP_FIELDS)}.")
        given = {key: value for key, value in fields.items() if value not in (None, "", [])}
        note, moral = (checked_text(given.get(key, ""), f"“{key}”", MAX_NOTE) for key in ("note", "moral"))
        subject = _subject(given)
        if not (note or subject):
            raise InputError("it needs a “note”, a “position” or a “hand”.")
        ask = checked_choice(given.get("ask", Ask.SCORE if "hand" in given else Ask.ACTION), Ask, "something to “ask”")
        if isinstance(subject, Seat) and ask is not Ask.SCORE:
            raise InputError(f"asking for “{ask}” needs a “position”, not a “hand”.")
        return Step(
            note,
            subject,
            ask if subject else Ask.ACTION,
            checked_text(str(given.get("answer", "")), "“answer”", MAX_TITLE),
            moral,
            *_table_settings(given, subject),
            checked_choice(given["show"], Show, "something to “show”") if "show" in given else None,
            *_moves(given, subject),
        )

    def to_dict(self) -> dict[str, Any]:
        shown = (
            {"hand": write_seat(self.subject)}
            if isinstance(self.subject, Seat)
            else {"position": str(self.subject or "")}
        )
        fields = {
            "note": self.note,
            **shown,
            "ask": self.ask.value if self.asks else "",
            "answer": self.answer,
            "moral": self.moral,
            "objective": self.objective is not Objective.WIN and self.objective.value,
            "styles": list(map(str, self.styles)),
            "names": list(self.names),
            "futures": self.futures,
            "upset": self.upset,
            "show": self.show and self.show.value,
            "played": self.played and self.played.value,
            "earlier": [f"{action}@{position}" for action, position in self.earlier],
        }
        return {key: value for key, value in fields.items() if value}


def _table_settings(
    fields: dict[str, Any], subject: Position | Seat | None
) -> tuple[Objective, tuple[Style, ...], tuple[str, ...], int, bool]:
    players = subject.players if isinstance(subject, Position) else 0
    if not players and (stray := [key for key in (*_TABLE_FIELDS, *_READING_FIELDS) if key in fields]):
        raise InputError(f"“{stray[0]}” needs a “position”.")
    styles, names = (listed(fields.get(key, []), f"“{key}”", MAX_PLAYERS) for key in ("styles", "names"))
    if names and len(names) != players:
        raise InputError(f"there are {len(names)} “names” for {players} players.")
    objective = checked_choice(fields.get("objective", Objective.WIN), Objective, "an objective")
    futures = checked_number(whole_number(fields.get("futures", 0), "“futures”"), "“futures”", 0, MAX_FUTURES)
    upset = _switch(fields, "upset")
    return objective, parse_from_mover(styles, players) if styles else (), checked_names(names), futures, upset


def _switch(fields: dict[str, Any], key: str) -> bool:
    if not isinstance(value := fields.get(key, False), bool):
        raise InputError(f"“{key}” is {quoted(value)}; it can be true or false.")
    return value


def _moves(fields: dict[str, Any], subject: Position | Seat | None) -> tuple[Action | None, tuple[Seen, ...]]:
    """The move that was played at the step's position, and the earlier ones."""
    played = None
    if "played" in fields and isinstance(subject, Position):
        played = Seen.of(checked_choice(fields["played"], Action, "a move"), subject).action
    earlier = []
    for text in listed(fields.get("earlier", []), "“earlier”", _MOST_EARLIER):
        action, _, position = checked_text(text, "An “earlier” move", 1000).partition("@")
        earlier.append(Seen.of(checked_choice(action, Action, "a move"), Position.parse(position)))
    return played, tuple(earlier)


def _subject(fields: dict[str, Any]) -> Position | Seat | None:
    keys = [key for key in ("position", "hand") if key in fields]
    if len(keys) > 1:
        raise InputError("give a “position” or a “hand”, not both.")
    try:
        if "hand" in keys:
            seat = read_seat(checked_text(fields["hand"], "It", 1000))
            return Seat(seat.cards, seat.chips or 0)
        return Position.parse(fields["position"]) if keys else None
    except InputError as error:
        raise InputError(f"“{keys[0]}” cannot be read. {error}") from error


@dataclass(frozen=True)
class Lesson:
    title: str
    steps: tuple[Step, ...]
    beginners: bool = False  # whether its answers are put plainly

    def __post_init__(self) -> None:
        if not checked_text(self.title, "The lesson's “title”", MAX_TITLE):
            raise InputError("The lesson needs a “title”.")
        if not 1 <= len(self.steps) <= MAX_STEPS:
            raise InputError(f"A lesson has 1 to {MAX_STEPS} “steps”, not {len(self.steps)}.")

    def about(self, table: Step) -> "Lesson":
        """The lesson with the same steps at another table."""
        settings = {name: getattr(table, name) for name in ("subject", "objective", "styles", "names")}
        return replace(self, steps=tuple(replace(step, answer="", **settings) for step in self.steps))


def read_lesson(data: bytes, code_page: str | None = None) -> Lesson:
    document = read_document(data, KIND, VERSION, code_page=code_page)
    steps = []
    for number, fields in enumerate(listed(document.get("steps"), "“steps”", MAX_STEPS), 1):
        try:
            steps.append(Step.from_dict(fields))
        except InputError as error:
            raise InputError(f"Step {number}: {error}") from error
    title = checked_text(document.get("title", ""), "The lesson's “title”", MAX_TITLE)
    return Lesson(title, tuple(steps), _switch(document, "beginners"))


def _version_of(step: Step) -> int:
    fields = step.to_dict()
    if step.ask in (Ask.EXPECTED, Ask.BELIEF) or any(key in fields for key in ("show", *_READING_FIELDS)):
        return 3
    return 2 if any(key in fields for key in _TABLE_FIELDS) else 1


def write_lesson(lesson: Lesson) -> str:
    steps = [step.to_dict() for step in lesson.steps]
    fields = {"title": lesson.title, **({"beginners": True} if lesson.beginners else {}), "steps": steps}
    return write_document(KIND, max(map(_version_of, lesson.steps)), fields)


def packed(lesson: Lesson) -> str:
    return pack_json(json.loads(write_lesson(lesson)))


def unpacked(text: str) -> Lesson:
    return read_lesson(unpack(text))


@cache
def course() -> dict[str, Lesson]:
    """The built-in lessons in order, by the name that links use."""
    paths = sorted(Path(__file__).with_name("course").glob("*.json"), key=lambda path: int(path.stem.split("-")[0]))
    return {path.stem.partition("-")[2]: read_lesson(path.read_bytes()) for path in paths}


class Marks(NamedTuple):
    right: int
    asked: int
    line: str  # to hand in


def marks(lesson: Lesson, guesses: Mapping[int, str]) -> Marks:
    """How many of a lesson's questions the guesses got right, how many it asks, and a line to hand in."""
    answers = [
        (guesses.get(at, ""), asked) for at, step in enumerate(lesson.steps) if (asked := step.quiz()) is not None
    ]
    right = sum(guess in asked.right for guess, asked in answers)
    listed = (
        f"({number}) {guess} {'✓' if guess in asked.right else '✗'}" if guess else f"({number}) no answer"
        for number, (guess, asked) in enumerate(answers, 1)
    )
    return Marks(right, len(answers), f"{lesson.title}: {right} of {len(answers)} right. {', '.join(listed)}")
