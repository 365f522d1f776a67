"""The user's answers to questions. Ratings, and when a missed question comes back, follow from them."""

import sqlite3
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from analysis.library.clock import checked_time, day_of, days_after, instant
from analysis.play.setup import checked_key
from analysis.players.styles import PRIORS
from engine import Action, InputError, Position
from engine.errors import quoted

LONGEST_GUESS = 10
# A drill comes back so soon after a wrong answer, and so many days after each further right one in a row.
AFTER_WRONG = timedelta(minutes=10)
DAYS_AFTER_RIGHT = (1, 3, 7, 21, 60)
_ACTIONS = {action.capitalize(): action for action in Action}


class Answer(NamedTuple):
    time: str  # in ISO 8601
    position: str
    rivals: str  # the kind of table
    guess: str
    right: bool
    test: str = ""  # when the test that it belongs to began
    origin: str = ""  # in a drill, the position of the mistake that it varies
    game: str = ""  # the key of the game in which that was made, if it was

    @property
    def played(self) -> Action | None:
        """The move that was answered, or None if the question was not “take or pass”."""
        return _ACTIONS.get(self.guess)


class Schedule(NamedTuple):
    """When a mistake is next asked about."""

    game: str  # empty for a question that was missed
    position: str
    asked: int = 0
    streak: int = 0
    due: str = ""

    def is_due(self, time: datetime) -> bool:
        """Whether the drill is due.

        After a right answer it is due from the start of a day, wherever the user then is.
        """
        if not self.due:
            return True
        return day_of(time) >= day_of(instant(self.due)) if self.streak else time >= instant(self.due)

    def after(self, time: datetime, *, right: bool) -> "Schedule":
        streak = self.streak + 1 if right else 0
        due = days_after(time, DAYS_AFTER_RIGHT[:streak][-1]) if right else time + AFTER_WRONG
        return self._replace(asked=self.asked + 1, streak=streak, due=due.isoformat())


def schedules_after(known: Iterable[Schedule], answers: Iterable[Answer]) -> list[Schedule]:
    """Each drill's schedule after these answers, oldest first. One given before the drill was due does not count."""
    schedules = {each[:2]: each for each in known}
    for answer in (each for each in answers if each.played):
        place = (answer.game, answer.origin or answer.position)
        if answer.game or place in schedules or not answer.right:
            schedule = schedules.get(place) or Schedule(*place)
            if schedule.is_due(time := instant(answer.time)):
                schedules[place] = schedule.after(time, right=answer.right)
    return list(schedules.values())


def in_order(answers: Iterable[Answer]) -> list[Answer]:
    """The answers, oldest first, whatever the time zone in which each was given."""
    return sorted(answers, key=lambda answer: instant(answer.time))


def read_answer(fields: dict[str, Any]) -> Answer:
    """An answer from an export or a link."""
    position = Position.parse(str(fields.get("position")))
    if (rivals := str(fields.get("rivals")).strip().lower()) not in PRIORS:
        raise InputError(f"“rivals” is {quoted(fields.get('rivals'))}, but can be {', '.join(PRIORS)}.")
    if not isinstance(guess := fields.get("guess"), str) or not guess.isprintable() or len(guess) > LONGEST_GUESS:
        raise InputError(f"“guess” is {quoted(guess)}, not text of up to {LONGEST_GUESS} characters.")
    if not isinstance(right := fields.get("right"), bool):
        raise InputError(f"“right” is {quoted(right)}, not true or false.")
    if fields.get("test") and not (guess in _ACTIONS and position.mover.chips):
        raise InputError("An answer in a test is “Take” or “Pass”, by a player who has a chip.")
    time, test = (
        checked_time(fields.get(name), f"“{name}”") if needed else ""
        for name, needed in (("time", True), ("test", fields.get("test")))
    )
    origin = str(Position.parse(str(fields["origin"]))) if fields.get("origin") else ""
    game = checked_key(fields["game"], "“game”") if fields.get("game") else ""
    return Answer(time, str(position), rivals, guess, right, test, origin, game)


def read_answers(connection: sqlite3.Connection) -> list[Answer]:
    """The library's answers, oldest first."""
    rows = map(Answer._make, connection.execute("SELECT * FROM answers ORDER BY rowid"))
    return in_order(answer._replace(right=bool(answer.right)) for answer in rows)


def put_answers(connection: sqlite3.Connection, answers: Iterable[Answer]) -> list[int]:
    """Store answers, and return the rows of the new ones. A test's question is answered once, from whichever tab."""
    done = (connection.execute("INSERT OR IGNORE INTO answers VALUES (?, ?, ?, ?, ?, ?, ?, ?)", a) for a in answers)
    return [cursor.lastrowid for cursor in done if cursor.rowcount and cursor.lastrowid]


def read_schedules(connection: sqlite3.Connection) -> list[Schedule]:
    """The schedules that came with an export, or from a release that stored no answers. Later answers move them on."""
    return list(map(Schedule._make, connection.execute("SELECT * FROM drills ORDER BY rowid")))


def put_schedules(connection: sqlite3.Connection, schedules: Iterable[Schedule]) -> None:
    """Store drills' schedules. Of two for one drill, the one that was asked more often stays."""
    connection.executemany(
        "INSERT INTO drills VALUES (?, ?, ?, ?, ?) ON CONFLICT (game, position) DO UPDATE "
        "SET (asked, streak, due) = (excluded.asked, excluded.streak, excluded.due) WHERE excluded.asked > asked",
        schedules,
    )
