"""Reading and changing what the library holds."""

import json
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any, NamedTuple

from analysis.games.setup import new_key, read_setup, write_setup
from analysis.library.database import transaction
from analysis.library.stored_game import StoredGame
from engine import InputError
from engine.errors import quoted
from engine.names import checked_name, name_key

_NAMES = [field.name for field in fields(StoredGame)]
_COLUMNS = ", ".join(_NAMES)
_PLACES = ", ".join("?" * len(_NAMES))


class Schedule(NamedTuple):
    """When a mistake is next asked about."""

    game: str
    position: str
    asked: int = 0
    streak: int = 0
    due: str = ""


def _row(game: StoredGame) -> list[Any]:
    values = (write_setup(game.setup) if name == "setup" else getattr(game, name) for name in _NAMES)
    return [json.dumps(value) if isinstance(value, tuple | dict) else value for value in values]


def _games(connection: sqlite3.Connection, where: str, *values: object) -> list[StoredGame]:
    rows = connection.execute(f"SELECT {_COLUMNS} FROM games WHERE {where} ORDER BY played, rowid", values)
    return [_game(**dict(zip(_NAMES, row, strict=True))) for row in rows]


def _game(names: str, setup: str, scores: str, finished: int, **rest: Any) -> StoredGame:
    lists: dict[str, Any] = {"names": tuple(json.loads(names)), "scores": tuple(json.loads(scores))}
    return StoredGame(setup=read_setup(json.loads(setup)), finished=bool(finished), **lists, **rest)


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

    def derived(self, kind: str, version: str, key: str | None = None) -> dict[str, Any]:
        """What has been worked out under this version of the analysis, by key: all of a kind, or just one."""
        query = "SELECT key, value FROM derived WHERE kind = ? AND model = ? AND key = coalesce(?, key)"
        with transaction(self.path) as connection:
            return {each: json.loads(value) for each, value in connection.execute(query, (kind, version, key))}

    def keep_derived(self, kind: str, version: str, key: str, value: object) -> None:
        """Results of this kind from any other version make way."""
        with transaction(self.path, writing=True) as connection:
            connection.execute("DELETE FROM derived WHERE kind = ? AND model != ?", (kind, version))
            connection.execute("REPLACE INTO derived VALUES (?, ?, ?, ?)", (kind, key, version, json.dumps(value)))
