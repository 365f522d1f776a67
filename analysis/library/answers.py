"""The user's answers to questions. Ratings, and when a missed question comes back, follow from them."""

import sqlite3
from collections.abc import Iterable
from typing import Any, NamedTuple

from analysis.games.setup import checked_key
from analysis.library.stored_game import checked_time, local_time
from analysis.players.styles import PRIORS
from engine import Action, InputError, Position
from engine.errors import quoted

LONGEST_GUESS = 10
_ACTIONS = {action.capitalize(): action for action in Action}


class Answer(NamedTuple):
    time: str  # local, in ISO 8601
    position: str
    rivals: str  # the kind of table
    guess: str
    right: bool
    test: str = ""  # the time of the first answer of the test that it belongs to
    origin: str = ""  # in a drill, the position of the mistake that it varies
    game: str = ""  # the key of the game in which that was made, if it was

    @property
    def played(self) -> Action | None:
        """None where the question was not “take or pass”."""
        return _ACTIONS.get(self.guess)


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
        local_time(checked_time(fields.get(name), f"“{name}”")).isoformat() if needed else ""
        for name, needed in (("time", True), ("test", fields.get("test")))
    )
    origin = str(Position.parse(str(fields["origin"]))) if fields.get("origin") else ""
    game = checked_key(fields["game"], "“game”") if fields.get("game") else ""
    return Answer(time, str(position), rivals, guess, right, test, origin, game)


def read_answers(connection: sqlite3.Connection) -> list[Answer]:
    """Oldest first."""
    rows = map(Answer._make, connection.execute("SELECT * FROM answers ORDER BY time, rowid"))
    return [answer._replace(right=bool(answer.right)) for answer in rows]


def put_answers(connection: sqlite3.Connection, answers: Iterable[Answer]) -> list[int]:
    """The rows of those that were new. A test's question is answered once, from whichever tab."""
    done = (connection.execute("INSERT OR IGNORE INTO answers VALUES (?, ?, ?, ?, ?, ?, ?, ?)", a) for a in answers)
    return [cursor.lastrowid for cursor in done if cursor.rowcount and cursor.lastrowid]
