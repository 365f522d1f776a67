"""Reading and changing what the library holds."""

import json
import sqlite3
from collections.abc import Iterable
from dataclasses import astuple, dataclass, fields, replace
from pathlib import Path
from typing import Any, NamedTuple

from analysis.library.database import transaction
from analysis.library.stored_game import StoredGame, new_key
from engine import InputError
from engine.errors import quoted
from engine.names import checked_name, name_key

_COLUMNS = ", ".join(field.name for field in fields(StoredGame))
_PLACES = ", ".join("?" * len(fields(StoredGame)))


class Schedule(NamedTuple):
    """When a mistake is next asked about."""

    game: str
    position: str
    asked: int = 0
    streak: int = 0
    due: str = ""


def _row(game: StoredGame) -> list[Any]:
    return [json.dumps(value) if isinstance(value, tuple | dict) else value for value in astuple(game)]


def _games(connection: sqlite3.Connection, where: str, *values: object) -> list[StoredGame]:
    rows = connection.execute(f"SELECT {_COLUMNS} FROM games WHERE {where} ORDER BY played, rowid", values)
    return [
        StoredGame(
            key,
            played,
            tuple(json.loads(names)),
            moves,
            json.loads(setup),
            origin,
            fingerprint,
            tuple(json.loads(scores)),
            cards,
            bool(finished),
        )
        for key, played, names, moves, setup, origin, fingerprint, scores, cards, finished in rows
    ]


def _put(connection: sqlite3.Connection, game: StoredGame) -> None:
    updates = f"({_COLUMNS}, deleted) = ({_PLACES}, 0)"
    connection.execute(
        f"INSERT INTO games ({_COLUMNS}) VALUES ({_PLACES}) ON CONFLICT DO UPDATE SET {updates}", _row(game) * 2
    )


@dataclass(frozen=True)
class Store:
    path: Path

    def games(self) -> list[StoredGame]:
        """Oldest first."""
        with transaction(self.path) as connection:
            return _games(connection, "NOT deleted")

    def game(self, key: str) -> StoredGame:
        with transaction(self.path) as connection:
            found = _games(connection, "key = ? AND NOT deleted", key)
        if not found:
            raise InputError("That game is no longer in the library.")
        return found[0]

    def add(self, games: Iterable[StoredGame], schedules: Iterable[Schedule] = ()) -> list[tuple[str, bool]]:
        """Each game's key, and whether it is new here. One that was deleted comes back."""
        added = []
        same = "SELECT key, deleted FROM games WHERE fingerprint = ? OR origin = ? ORDER BY deleted"
        with transaction(self.path, writing=True) as connection:
            for game in games:
                if found := connection.execute(same, [game.fingerprint] * 2).fetchone():
                    connection.execute("UPDATE games SET deleted = 0 WHERE key = ?", found[:1])
                    added.append((found[0], bool(found[1])))
                    continue
                # The same key with other moves is another state of that game, and both are kept.
                game = replace(game, key=new_key()) if _games(connection, "key = ?", game.key) else game
                _put(connection, game)
                added.append((game.key, True))
            connection.executemany("INSERT OR IGNORE INTO drills VALUES (?, ?, ?, ?, ?)", schedules)
        return added

    def save(self, game: StoredGame, replacing: Iterable[str]) -> str:
        """Store a game that is being played or corrected, and return its key.

        It takes the place of the stored one only if that has one of the fingerprints `replacing`. If not, someone
        else has changed that meanwhile, and this becomes a game of its own.
        """
        with transaction(self.path, writing=True) as connection:
            for stored in _games(connection, "key = ?", game.key):
                if stored.fingerprint in (game.fingerprint, *replacing):
                    origin = stored.origin if stored.finished or not stored.setup else game.origin
                    game = replace(game, played=stored.played, origin=origin)
                else:
                    game = replace(game, key=new_key())
            _put(connection, game)
        return game.key

    def delete(self, key: str, *, undo: bool = False) -> None:
        with transaction(self.path, writing=True) as connection:
            connection.execute("UPDATE games SET deleted = ? WHERE key = ?", (not undo, key))

    def rename(self, old: str, new: str) -> None:
        """Rename a person in every game. To a name that is there already, that merges the two."""
        new = checked_name(new)
        with transaction(self.path, writing=True) as connection:
            for game in _games(connection, "NOT deleted"):
                if (seat := game.people.get(name_key(old))) is None:
                    continue
                if name_key(new) in map(name_key, (*game.names[:seat], *game.names[seat + 1 :])):
                    raise InputError(f"{quoted(old)} and {quoted(new)} sat at one table, so they are two people.")
                _put(connection, game.renamed(seat, new))
        if name_key(self.own_name()) == name_key(old):
            self.set_own_name(new)

    def own_name(self) -> str:
        """What the user is called in score sheets, if they have said."""
        with transaction(self.path) as connection:
            return str(next(iter(connection.execute("SELECT value FROM settings WHERE name = 'me'")), [""])[0])

    def set_own_name(self, name: str) -> None:
        with transaction(self.path, writing=True) as connection:
            connection.execute("REPLACE INTO settings VALUES ('me', ?)", [name])

    def schedules(self) -> list[Schedule]:
        with transaction(self.path) as connection:
            return [Schedule(*row) for row in connection.execute("SELECT * FROM drills ORDER BY rowid")]

    def reschedule(self, schedule: Schedule) -> None:
        with transaction(self.path, writing=True) as connection:
            connection.execute("REPLACE INTO drills VALUES (?, ?, ?, ?, ?)", schedule)

    def derived(self, kind: str, model: str, key: str | None = None) -> dict[str, Any]:
        """What a model has worked out so far, by key: all of a kind, or just one."""
        query = "SELECT key, value FROM derived WHERE kind = ? AND model = ? AND key = coalesce(?, key)"
        with transaction(self.path) as connection:
            return {each: json.loads(value) for each, value in connection.execute(query, (kind, model, key))}

    def keep_derived(self, kind: str, model: str, key: str, value: object) -> None:
        """Another model's result for the same key makes way."""
        with transaction(self.path, writing=True) as connection:
            connection.execute("DELETE FROM derived WHERE kind = ? AND key = ?", (kind, key))
            connection.execute("INSERT INTO derived VALUES (?, ?, ?, ?)", (kind, key, model, json.dumps(value)))
