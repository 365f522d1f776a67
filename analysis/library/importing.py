"""Adding files' games to the library, each game once, and taking the last such import back."""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import StrEnum
from types import MappingProxyType
from typing import NamedTuple

from analysis.games.setup import new_key
from analysis.library.answers import Answer, put_answers
from analysis.library.database import transaction
from analysis.library.likeness import Index, Likeness, in_place_of
from analysis.library.people import People
from analysis.library.store import (
    LAST_IMPORT,
    Schedule,
    Store,
    deleted_keys,
    put_game,
    put_schedules,
    read_games,
    set_setting,
    setting,
)
from analysis.library.stored_game import StoredGame
from engine import InputError
from engine.names import name_key

_NO_SPELLINGS: Mapping[str, str] = MappingProxyType({})


class Contents(NamedTuple):
    """What a file holds."""

    games: Sequence[StoredGame]
    schedules: Sequence[Schedule] = ()
    own_name: str = ""
    spellings: Mapping[str, str] = _NO_SPELLINGS
    answers: Sequence[Answer] = ()


class Outcome(StrEnum):
    ADDED = "added"
    THERE = "already_there"
    REPLACED = "replaced"  # a shorter or uncorrected version, which goes to the deleted games


class Added(NamedTuple):
    game: StoredGame  # as it is stored
    outcome: Outcome


class CorrectionError(InputError):
    """The games can be added once it is said whether one replaces a stored game."""


def add(store: Store, files: Sequence[Contents], *, replacing: bool | None = None) -> list[Added]:
    """All of them or none. One that looks like a correction is refused, until `replacing` says whether it is."""
    with transaction(store.path, writing=True) as connection:
        stored = read_games(connection)
        gone = deleted_keys(connection)
        people = People(connection, stored)
        before = {"spellings": people.earlier}
        index, deleted = (Index(game for game in stored if (game.key in gone) is each) for each in (False, True))
        added: list[Added] = []
        copies: dict[str, str | None] = {}  # by each game that changed: its deleted copy from before, if it had one
        answers: list[int] = []
        for file in files:
            people.learn(file.spellings)
            keys = {}
            for game in file.games:
                added.append(_add(connection, people.named(game), index, deleted, copies, replacing))
                keys[game.key] = added[-1].game.key
            put_schedules(connection, (s._replace(game=keys[s.game]) for s in file.schedules if s.game in keys))
            if file.own_name and not setting(connection, "me"):
                set_setting(connection, "me", people.name_of(file.own_name))
            # Someone else's answers would pass for the user's own.
            if not file.own_name or name_key(people.name_of(file.own_name)) == name_key(setting(connection, "me")):
                answers += put_answers(connection, (a._replace(game=keys.get(a.game, a.game)) for a in file.answers))
        if copies or answers:
            set_setting(connection, LAST_IMPORT, json.dumps(before | {"copies": copies, "answers": answers}))
    return added


def _add(
    connection: sqlite3.Connection,
    game: StoredGame,
    index: Index,
    deleted: Index,
    copies: dict[str, str | None],
    replacing: bool | None,
) -> Added:
    likeness, stored = index.nearest(game)
    if likeness is Likeness.SAME:
        return Added(stored, Outcome.THERE)
    earlier_likeness, earlier = deleted.nearest(game)
    is_back = earlier_likeness is Likeness.SAME and earlier.cards == game.cards and earlier.key not in index
    if likeness is Likeness.CORRECTION and replacing is None:
        if is_back:  # the version that a correction replaced
            return Added(stored, Outcome.THERE)
        raise CorrectionError(
            f"A game of {', '.join(game.names)} is nearly the one stored as played on {stored.played[:10]}, so it may "
            "be a correction of that. Nothing was added."
        )
    if likeness is Likeness.LONGER or (likeness is Likeness.CORRECTION and replacing):
        if stored.key not in copies:
            copies[stored.key] = copy = new_key()
            put_game(connection, replace(stored, key=copy), deleted=True)
        found = Added(in_place_of(game, stored, keeps_seats=likeness is Likeness.LONGER), Outcome.REPLACED)
    else:
        is_taken = game.key in index or game.key in deleted  # by another state of that game, and both are kept
        found = Added(earlier if is_back else replace(game, key=new_key()) if is_taken else game, Outcome.ADDED)
        copies[found.game.key] = None
    put_game(connection, found.game)
    index.put(found.game)
    return found


def can_undo(store: Store) -> bool:
    with transaction(store.path) as connection:
        return bool(setting(connection, LAST_IMPORT))


def undo(store: Store) -> int:
    """Take back the last import, and return how many games it had changed. Those that it brought are deleted."""
    with transaction(store.path, writing=True) as connection:
        if not (text := setting(connection, LAST_IMPORT)):
            raise InputError("There is no import to undo. A rename or an erasure since the last one makes it final.")
        before = json.loads(text)
        for key, copy in before["copies"].items():
            (game,) = read_games(connection, "key = ?", key)
            for earlier in read_games(connection, "key = ?", copy):
                put_game(connection, replace(earlier, key=key))
            put_game(connection, replace(game, key=copy or key), deleted=True)
        connection.executemany("DELETE FROM answers WHERE rowid = ?", ([row] for row in before.get("answers", [])))
        People(connection, []).replace(before["spellings"])
        set_setting(connection, LAST_IMPORT, "")
    return len(before["copies"])
