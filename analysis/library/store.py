"""Reading and changing what the library holds."""

import json
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any, NamedTuple

from analysis.games.setup import new_key, read_setup, write_setup
from analysis.library.answers import Answer, put_answers, read_answers
from analysis.library.database import compact, transaction
from analysis.library.likeness import Index, Likeness
from analysis.library.people import People
from analysis.library.stored_game import StoredGame
from engine import InputError
from engine.errors import quoted
from engine.names import checked_name, is_placeholder, name_key

LAST_IMPORT = "last import"  # a setting: what it takes to undo that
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


def read_games(connection: sqlite3.Connection, where: str = "1", *values: object) -> list[StoredGame]:
    """Oldest first."""
    rows = connection.execute(f"SELECT {_COLUMNS} FROM games WHERE {where} ORDER BY rowid", values)
    return sorted((_game(**dict(zip(_NAMES, row, strict=True))) for row in rows), key=lambda game: game.time)


def _game(names: str, setup: str, scores: str, finished: int, **rest: Any) -> StoredGame:
    lists: dict[str, Any] = {"names": tuple(json.loads(names)), "scores": tuple(json.loads(scores))}
    return StoredGame(setup=read_setup(json.loads(setup)), finished=bool(finished), **lists, **rest)


def put_game(connection: sqlite3.Connection, game: StoredGame, *, deleted: bool = False) -> None:
    row = [*_row(game), deleted]
    connection.execute(
        f"INSERT INTO games ({_COLUMNS}, deleted) VALUES ({_PLACES}, ?) "
        f"ON CONFLICT (key) DO UPDATE SET ({_COLUMNS}, deleted) = ({_PLACES}, ?)",
        row * 2,
    )


def deleted_keys(connection: sqlite3.Connection) -> set[str]:
    return {key for (key,) in connection.execute("SELECT key FROM games WHERE deleted")}


def setting(connection: sqlite3.Connection, name: str) -> str:
    return str(next(iter(connection.execute("SELECT value FROM settings WHERE name = ?", [name])), [""])[0])


def set_setting(connection: sqlite3.Connection, name: str, value: str) -> None:
    connection.execute("REPLACE INTO settings VALUES (?, ?)", [name, value])


def put_schedules(connection: sqlite3.Connection, schedules: Iterable[Schedule]) -> None:
    """Of two for one drill, the one that was asked more often stays."""
    connection.executemany(
        "INSERT INTO drills VALUES (?, ?, ?, ?, ?) ON CONFLICT (game, position) DO UPDATE "
        "SET (asked, streak, due) = (excluded.asked, excluded.streak, excluded.due) WHERE excluded.asked > asked",
        schedules,
    )


def _delete_doubles(connection: sqlite3.Connection, games: Iterable[StoredGame]) -> None:
    """Of these games, any two that have turned out to be one leave the fuller, with the drills of both."""
    index = Index([])
    for game in sorted(games, key=lambda game: (-game.cards, game.setup is None)):
        likeness, kept = index.nearest(game)
        if likeness is not Likeness.SAME:
            index.put(game)
            continue
        drills = connection.execute("SELECT * FROM drills WHERE game = ?", [game.key]).fetchall()
        put_schedules(connection, (Schedule(kept.key, *rest) for _, *rest in drills))
        put_game(connection, game, deleted=True)


@dataclass(frozen=True)
class Store:
    path: Path

    def games(self, *, deleted: bool = False) -> list[StoredGame]:
        """Oldest first."""
        with transaction(self.path) as connection:
            return read_games(connection, "deleted = ?", deleted)

    def own_games(self) -> list[tuple[StoredGame, int]]:
        """The finished games that the user played, oldest first, with their seat."""
        own_name = self.own_name()
        return [(game, seat) for game in self.games() if game.finished and (seat := game.my_seat(own_name)) is not None]

    def game(self, key: str) -> StoredGame:
        with transaction(self.path) as connection:
            found = read_games(connection, "key = ? AND NOT deleted", key)
        if not found:
            raise InputError(f"The game {quoted(key)} is not in the library, or no longer.")
        return found[0]

    def save(self, game: StoredGame, replacing: Iterable[str]) -> str:
        """Store a game that is being played or corrected, and return its key.

        It takes the place of the stored one only if that has one of the `replacing` moves. If not, someone else has
        changed that meanwhile, and this becomes a game of its own.
        """
        with transaction(self.path, writing=True) as connection:
            game = People(connection, []).named(game)
            for stored in read_games(connection, "key = ?", game.key):
                if stored.moves in (game.moves, *replacing):
                    origin = stored.origin if stored.finished or not stored.setup else game.origin
                    names = stored.names if stored.starter == game.starter else game.names  # after any rename
                    game = replace(game.named(names), played=stored.played, origin=origin)
                else:
                    game = replace(game, key=new_key())
            put_game(connection, game)
        return game.key

    def delete(self, key: str) -> None:
        """It can be restored until it is erased."""
        with transaction(self.path, writing=True) as connection:
            if not connection.execute("UPDATE games SET deleted = 1 WHERE key = ?", [key]).rowcount:
                raise InputError(f"The library has no game {quoted(key)}.")

    def restore(self, key: str) -> None:
        with transaction(self.path, writing=True) as connection:
            found = read_games(connection, "key = ?", key)
            if not found:
                raise InputError(f"The library has no deleted game {quoted(key)}.")
            if Index(read_games(connection, "NOT deleted AND key != ?", key)).nearest(found[0])[0] is Likeness.SAME:
                raise InputError("That game is in the library already, so its deleted copy stays deleted.")
            put_game(connection, found[0])

    def erase_deleted(self) -> int:
        """Erase the deleted games for good, with all that came from them, and return their number."""
        with transaction(self.path, writing=True) as connection:
            erased = connection.execute("DELETE FROM games WHERE deleted").rowcount
            games = read_games(connection)
            left = {key for game in games for key in game.people}
            people = People(connection, games)
            people.replace({key: name for key, name in people.earlier.items() if name_key(name) in left})
            connection.execute("DELETE FROM drills WHERE game NOT IN (SELECT key FROM games)")
            connection.execute("DELETE FROM answers WHERE game != '' AND game NOT IN (SELECT key FROM games)")
            connection.execute("DELETE FROM derived")
            connection.execute(
                "DELETE FROM settings WHERE name != 'me' OR ?", [name_key(setting(connection, "me")) not in left]
            )
        compact(self.path)
        return erased

    def rename(self, old: str, new: str) -> None:
        """Rename a person in every game. To a name that is there already, that merges the two."""
        new = checked_name(new)
        if is_placeholder(new):
            raise InputError(f"{quoted(new)} stands for anybody. Choose a name of their own.")
        with transaction(self.path, writing=True) as connection:
            games = read_games(connection)
            people = People(connection, games)
            old = people.name_of(old)
            gone = deleted_keys(connection)
            keys = {name_key(old), name_key(new)}
            if not any(name_key(old) in game.people for game in games):
                raise InputError(f"Nobody in the library is called {quoted(old)}.")
            theirs = []
            for game in (game for game in games if keys & game.people.keys()):
                if len(keys & set(map(name_key, game.names))) > 1:
                    raise InputError(f"{quoted(old)} and {quoted(new)} sat at one table, so they are two people.")
                theirs.append(game.named([new if name_key(name) in keys else name for name in game.names]))
                put_game(connection, theirs[-1], deleted=game.key in gone)
            people.rename(old, new)
            _delete_doubles(connection, (game for game in theirs if game.key not in gone and game.finished))
            set_setting(connection, LAST_IMPORT, "")
            if name_key(setting(connection, "me")) in keys:
                set_setting(connection, "me", new)

    def spellings(self) -> dict[str, str]:
        """By the `name_key` of each earlier spelling, the name that it now stands for."""
        with transaction(self.path) as connection:
            return People(connection, []).earlier

    def name_of(self, spelling: str) -> str:
        return self.spellings().get(name_key(spelling), spelling)

    def own_name(self) -> str:
        """What the user is called in score sheets, if they have said."""
        with transaction(self.path) as connection:
            return setting(connection, "me")

    def set_own_name(self, name: str) -> None:
        with transaction(self.path, writing=True) as connection:
            set_setting(connection, "me", name)

    def schedules(self) -> list[Schedule]:
        with transaction(self.path) as connection:
            return [Schedule(*row) for row in connection.execute("SELECT * FROM drills ORDER BY rowid")]

    def reschedule(self, schedule: Schedule) -> None:
        with transaction(self.path, writing=True) as connection:
            connection.execute("REPLACE INTO drills VALUES (?, ?, ?, ?, ?)", schedule)

    def answers(self) -> list[Answer]:
        """Oldest first."""
        with transaction(self.path) as connection:
            return read_answers(connection)

    def add_answer(self, answer: Answer) -> None:
        with transaction(self.path, writing=True) as connection:
            put_answers(connection, [answer])

    def erase_answers(self) -> None:
        with transaction(self.path, writing=True) as connection:
            connection.execute("DELETE FROM answers")
            set_setting(connection, LAST_IMPORT, "")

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
