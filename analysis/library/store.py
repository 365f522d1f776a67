"""Reading and changing what the library holds."""

import json
import platform
import sqlite3
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from analysis.library import clock
from analysis.library.answers import (
    Answer,
    Schedule,
    put_answers,
    put_schedules,
    read_answers,
    read_schedules,
    schedules_after,
)
from analysis.library.database import LibraryFile, compact, transaction
from analysis.library.identity import Index, Likeness, as_added, version_of
from analysis.library.people import OWNER, People, set_setting, setting, with_readings_only_of, without_names
from analysis.library.stored_game import (
    Seated,
    StoredGame,
    carry_totals,
    digest,
    put_game,
    read_games,
    read_rounds,
    seats_of,
)
from analysis.play.setup import new_key
from engine import InputError
from engine.errors import quoted
from engine.names import YOU, checked_name, is_placeholder, is_you, name_key

LAST_IMPORT = "last import"  # a setting: what it takes to undo that


def _delete_doubles(connection: sqlite3.Connection, games: Iterable[StoredGame]) -> None:
    """Delete the lesser of any two of these games that have turned out to be one.

    The fuller gets the drills of both.
    """
    index = Index([], setting(connection, OWNER))
    for game in sorted(games, key=lambda game: (-game.cards, game.setup is None)):
        if kept := index.same_as(game):
            drills = connection.execute("SELECT * FROM drills WHERE game = ?", [game.key]).fetchall()
            put_schedules(connection, (Schedule(kept.key, *rest) for _, *rest in drills))
            connection.execute("UPDATE answers SET game = ? WHERE game = ?", [kept.key, game.key])
            put_game(connection, game, deleted=True)
        else:
            index.put(game)


def _person(people: People, spelling: str) -> str:
    """The present name of the person who has had this spelling."""
    if spelling not in people:
        raise InputError(f"Nobody in the library is called {quoted(spelling)}.")
    return people.name_of(spelling)


def _checked_person(name: str) -> str:
    if is_placeholder(name := checked_name(name)):
        raise InputError(f"{quoted(name)} stands for anybody. Choose a name of their own.")
    return name


def _clear_traces(connection: sqlite3.Connection, gone: Collection[str], misread: Collection[str], since: int) -> None:
    """Take the names of the people who are `gone` out of the library, and all that was derived from any game.

    The readings of those who would now be `misread` go from every game that was stored after the row `since`.
    """
    games = read_games(connection)
    others = {key for game in games for key in game.people}.difference(misread)
    later = {key for (key,) in connection.execute("SELECT key FROM games WHERE rowid > ?", [since])} if misread else ()
    for game in games:
        cleared = without_names(with_readings_only_of(game, others) if game.key in later else game, gone)
        if cleared != game:
            put_game(connection, cleared)
    people = People(connection, read_games(connection))
    people.replace({key: name for key, name in people.earlier.items() if name in people})
    connection.execute("DELETE FROM derived")
    set_setting(connection, LAST_IMPORT, "")


@dataclass(frozen=True)
class Store(LibraryFile):
    @property
    def mark(self) -> str:
        """A short hash that tells this library from others, even while it cannot be read."""
        return digest(platform.node(), str(self.path.resolve()))[:8]

    def games(self, *, deleted: bool = False) -> list[StoredGame]:
        """The stored games, or the deleted ones, oldest first."""
        with transaction(self) as connection:
            return read_games(connection, "deleted = ?", deleted)

    def own_games(self) -> list[Seated]:
        """The finished games with moves that the user played, oldest first, with their seat."""
        return seats_of(self.own_name(), (game for game in self.games() if game.can_be_graded))

    def game(self, key: str) -> StoredGame:
        with transaction(self) as connection:
            found = read_games(connection, "key = ? AND NOT deleted", key)
        if not found:
            raise InputError(f"The game {quoted(key)} is not in the library, or no longer.")
        return found[0]

    def rounds(self, match: str) -> list[StoredGame]:
        with transaction(self) as connection:
            return read_rounds(connection, match)

    def save(self, game: StoredGame, replacing: Iterable[str], now: datetime | None = None) -> StoredGame:
        """Store a game that is being played or corrected, and return what the library then holds for it.

        It takes the place of the stored one only if that is one of the `replacing` versions. If not, someone else has
        changed that meanwhile, and this becomes a game of its own. A finished game gives way only to a finished one.
        """
        with transaction(self, writing=True) as connection:
            game = People(connection, []).named(as_added(game, now or clock.now()))
            for stored in read_games(connection, "key = ?", game.key):
                if not stored.moves or version_of(stored.moves) not in (version_of(game.moves), *replacing):
                    game = replace(game, key=new_key())
                elif stored.finished and not game.finished:
                    return stored
                else:
                    origin = stored.origin if stored.finished or not stored.setup else game.origin
                    names = stored.names if stored.starter == game.starter else game.names  # after any rename
                    game = replace(game, names=names, played=stored.played, origin=origin)
            put_game(connection, game, deleted=False)
            carry_totals(connection, [game])
            return read_games(connection, "key = ?", game.key)[0]

    def delete(self, key: str) -> None:
        """Move a game to the deleted ones, from which it can be restored until it is erased."""
        with transaction(self, writing=True) as connection:
            if not connection.execute("UPDATE games SET deleted = 1 WHERE key = ?", [key]).rowcount:
                raise InputError(f"The library has no game {quoted(key)}.")
            carry_totals(connection, read_games(connection, "key = ?", key))

    def restore(self, key: str) -> None:
        with transaction(self, writing=True) as connection:
            found = read_games(connection, "key = ?", key)
            if not found:
                raise InputError(f"The library has no deleted game {quoted(key)}.")
            others = read_games(connection, "NOT deleted AND key != ?", key)
            if Index(others, setting(connection, OWNER)).same_as(found[0]):
                raise InputError("That game is in the library already, so its deleted copy stays deleted.")
            put_game(connection, found[0], deleted=False)
            carry_totals(connection, found)

    def erase_deleted(self) -> int:
        """Erase the deleted games for good, with all that came from them, and return their number."""
        with transaction(self, writing=True) as connection:
            erased, games = (read_games(connection, "deleted = ?", each) for each in (True, False))
            own_name = setting(connection, OWNER)
            gone = {key for game in erased for key in game.people}.difference(*(game.people for game in games))
            index = Index(games, own_name)
            # An earlier version of a game that stays has told a reading nothing more than that game has.
            unique = [game for game in erased if all(each < Likeness.CORRECTION for each, _ in index.alike(game))]
            misread = gone.union(*(game.people for game in unique)) - {name_key(own_name)}
            since = connection.execute("SELECT min(rowid) FROM games WHERE deleted").fetchone()[0]
            connection.execute("DELETE FROM games WHERE deleted")
            connection.execute("DELETE FROM drills WHERE game NOT IN (SELECT key FROM games)")
            connection.execute("DELETE FROM answers WHERE game != '' AND game NOT IN (SELECT key FROM games)")
            is_used = read_answers(connection) or seats_of(own_name, games)
            if name_key(own_name) in gone and not is_used:
                set_setting(connection, OWNER, "")
            _clear_traces(connection, gone, misread, 0 if gone & misread else since)
        compact(self)
        return len(erased)

    def forget(self, name: str) -> int:
        """Erase a person's name and readings for good, and return the number of games in which they are now nobody."""
        with transaction(self, writing=True) as connection:
            key = name_key(name := _person(People(connection, read_games(connection)), name))
            if key == name_key(setting(connection, OWNER)):
                raise InputError(f"{quoted(name)} is you. Only someone else can be forgotten.")
            games = sum(key in game.people for game in read_games(connection, "NOT deleted"))
            _clear_traces(connection, {key}, {key}, 0)
        compact(self)
        return games

    def rename(self, old: str, new: str) -> None:
        """Rename a person in every game. To a name that is there already, that merges the two."""
        new = _checked_person(new)
        with transaction(self, writing=True) as connection:
            games = read_games(connection)
            people = People(connection, games)
            old = _person(people, old)
            keys = {name_key(old), name_key(new)}
            for game in (game for game in games if keys & game.people.keys()):
                if len(keys & set(map(name_key, game.names))) > 1:
                    raise InputError(f"{quoted(old)} and {quoted(new)} sat at one table, so they are two people.")
                put_game(connection, replace(game, names=tuple(new if name_key(n) in keys else n for n in game.names)))
            people.rename(old, new)
            if name_key(setting(connection, OWNER)) in keys:
                set_setting(connection, OWNER, new)
            finished = read_games(connection, "finished AND NOT deleted")
            _delete_doubles(connection, (game for game in finished if name_key(new) in game.people))
            set_setting(connection, LAST_IMPORT, "")

    def spellings(self) -> dict[str, str]:
        """By the `name_key` of each earlier spelling, the name that it now stands for."""
        with transaction(self) as connection:
            return People(connection, []).earlier

    def name_of(self, spelling: str) -> str:
        return self.spellings().get(name_key(spelling), spelling)

    def own_name(self) -> str:
        """The name of the library's owner: “You” if they go by none, and nothing until they have been asked."""
        with transaction(self) as connection:
            return setting(connection, OWNER)

    def set_own_name(self, name: str) -> None:
        with transaction(self, writing=True) as connection:
            people = People(connection, read_games(connection))
            set_setting(connection, OWNER, YOU if is_you(name) else people.name_of(_checked_person(name)))

    def schedules(self) -> list[Schedule]:
        """The schedule of each drill that has been answered or missed."""
        with transaction(self) as connection:
            return schedules_after(read_schedules(connection), read_answers(connection))

    def answers(self) -> list[Answer]:
        """The user's answers to questions, oldest first."""
        with transaction(self) as connection:
            return read_answers(connection)

    def add_answers(self, answers: Iterable[Answer]) -> None:
        with transaction(self, writing=True) as connection:
            put_answers(connection, answers)

    def erase_answers(self) -> None:
        with transaction(self, writing=True) as connection:
            connection.execute("DELETE FROM answers")
            set_setting(connection, LAST_IMPORT, "")

    def derived(self, kind: str, version: str, key: str | None = None) -> dict[str, Any]:
        """What has been worked out under this version of the analysis, by key: all of a kind, or just one."""
        query = "SELECT key, value FROM derived WHERE kind = ? AND model = ? AND key = coalesce(?, key)"
        with transaction(self) as connection:
            return {each: json.loads(value) for each, value in connection.execute(query, (kind, version, key))}

    def keep_derived(self, kind: str, version: str, key: str, value: object) -> None:
        """Keep a result, and drop those of its kind from other versions.

        A library that has been erased stays erased.
        """
        if not self.path.exists():
            return
        with transaction(self, writing=True) as connection:
            connection.execute("DELETE FROM derived WHERE kind = ? AND model != ?", (kind, version))
            connection.execute("REPLACE INTO derived VALUES (?, ?, ?, ?)", (kind, key, version, json.dumps(value)))
