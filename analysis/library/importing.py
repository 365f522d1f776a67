"""Adding files' games to the library, each game once, and taking the last such import back."""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple

from analysis.evaluation.workers import give_way
from analysis.library import clock
from analysis.library.answers import Answer, Schedule, put_answers, put_schedules, read_answers, read_schedules
from analysis.library.database import transaction
from analysis.library.identity import (
    Index,
    Likeness,
    as_added,
    fingerprint_of,
    have_same_moves,
    with_date_of,
    with_moves_of,
    with_names_of,
)
from analysis.library.people import OWNER, People, is_named, set_setting, setting
from analysis.library.store import LAST_IMPORT, Store
from analysis.library.stored_game import StoredGame, carry_totals, put_game, read_games, seats_of
from analysis.play.setup import new_key
from engine import InputError
from engine.names import anonymised, is_you, name_key, with_name


@dataclass(frozen=True)
class Contents:
    """What a file holds."""

    games: Sequence[StoredGame]
    is_export: bool = False
    own_name: str = ""
    spellings: Mapping[str, str] = field(default_factory=dict)
    schedules: Sequence[Schedule] = ()
    answers: Sequence[Answer] = ()
    code_page: str = ""  # in which it was read, if it is not Unicode
    mends_names: bool = False  # whether the user chose that, so that its names replace misread ones
    other_tabs: Sequence[str] = ()  # of a workbook: those that hold no game


class Outcome(StrEnum):
    ADDED = "added"
    THERE = "already_there"
    REPLACED = "replaced"  # a shorter or uncorrected version, which goes to the deleted games


class Added(NamedTuple):
    game: StoredGame  # as it is stored
    outcome: Outcome
    may_correct: bool = False  # whether it could instead have corrected the date or names of a stored game


@dataclass
class Imported:
    """What an import added, and what it left out."""

    files: Sequence[Contents]
    games: list[Added] = field(default_factory=list)
    undated: int = 0  # of the games that were added
    answers: int = 0
    others: list[Contents] = field(default_factory=list)  # the exports that were taken for someone else's
    new_owner: str | None = None  # the name, or nothing, of an export that an empty library took for the user's own


class CorrectionError(InputError):
    """The games can be added once it is said whether one replaces a stored game."""


def add(
    store: Store,
    files: Sequence[Contents],
    *,
    replacing: bool | None = None,
    mine: bool | None = None,
    now: datetime | None = None,
) -> Imported:
    """Add all of the files or none.

    A game that looks like a correction is refused, until `replacing` says whether it is one. `mine` says whether
    the exports are the user's own, in place of what their names and contents show.
    """
    files = [replace(file, games=[_with_origin(game) for game in file.games]) for file in files]
    if not files:  # which must not make a library
        return Imported(files)
    with transaction(store, writing=True) as connection:
        adding = _Import(connection, Imported(files), replacing, now or clock.now())
        for file in files:
            adding.add_export(file, mine) if file.is_export else adding.add_games(file, file.games)
        return adding.finish()


def _with_origin(game: StoredGame) -> StoredGame:
    """The game with its origin, which is taken from the file's names before any is mapped to a later spelling."""
    give_way()
    return game if game.origin else replace(game, origin=fingerprint_of(game))


class _Import:
    def __init__(self, connection: sqlite3.Connection, done: Imported, replacing: bool | None, now: datetime) -> None:
        self._connection = connection
        self._done = done
        self._replacing = replacing
        self._now = now
        self._games = {game.key: game for game in read_games(connection, "NOT deleted")}
        deleted = read_games(connection, "deleted")
        self._own_name = setting(connection, OWNER)
        self._people = People(connection, [*deleted, *self._games.values()])
        self._index, self._deleted = (Index(each, self._own_name) for each in (self._games.values(), deleted))
        self._is_empty = not (self._games or connection.execute("SELECT 1 FROM answers").fetchone())
        self._copies: dict[str, str | None] = {}  # by each game that changed: its deleted copy, if it had one
        self._answers: list[int] = []
        self._before: dict[str, Any] = {"spellings": self._people.earlier}

    def add_export(self, file: Contents, mine: bool | None) -> None:
        self._people.learn(file.spellings)
        their_name = self._people.name_of(file.own_name)
        is_mine = self._is_mine(file, their_name) if mine is None else mine
        is_personal = bool(file.answers or seats_of(file.own_name, file.games))
        if not is_mine:
            name = their_name if is_named(their_name) and name_key(their_name) != name_key(self._own_name) else None
            self.add_games(file, [self._people.named(_as_theirs(game, file.own_name, name)) for game in file.games])
            self._done.others += [file] * is_personal
            return
        if mine is None and self._is_empty and not is_named(self._own_name) and is_personal:
            self._done.new_owner = their_name if is_named(their_name) else ""
        if their_name and not is_named(self._own_name):
            self._before.setdefault("owner", self._own_name)
            self._own_name = their_name
            set_setting(self._connection, OWNER, their_name)
            self._index = Index(self._games.values(), their_name)
        games = file.games
        if is_named(their_name) and name_key(their_name) != name_key(self._own_name):
            games = [_as_theirs(game, file.own_name, self._own_name) for game in games]
        # A backup comes into an empty library letter for letter.
        keys = self.add_games(file, games if self._is_empty else list(map(self._people.named, games)))
        self._is_empty = False
        if file.schedules:
            self._before.setdefault("drills", read_schedules(self._connection))
        put_schedules(self._connection, (s._replace(game=keys[s.game]) for s in file.schedules if s.game in keys))
        self._answers += put_answers(
            self._connection, (a._replace(game=keys.get(a.game, a.game)) for a in file.answers)
        )

    def _is_mine(self, file: Contents, their_name: str) -> bool:
        """Whether an export is the user's own: by the owners' names, or else by a shared answer or seat."""
        if is_named(their_name) and is_named(self._own_name):
            return name_key(their_name) == name_key(self._own_name)
        seats = ((game.my_seat(file.own_name), self._games.get(game.key)) for game in file.games)
        if self._is_empty or any(
            own and seat is not None and seat == own.my_seat(self._own_name) for seat, own in seats
        ):
            return True
        return not {each[:2] for each in read_answers(self._connection)}.isdisjoint(each[:2] for each in file.answers)

    def add_games(self, file: Contents, games: Sequence[StoredGame]) -> dict[str, str]:
        """Add a file's games, and return the key under which each is stored, by the key that it came with."""
        if not file.is_export:
            games = [self._people.named(game, keeps_case=bool(self._replacing)) for game in games]
        # A stored game that the file holds as it is cannot also be what another of the file's games corrects.
        pairs = ((game, self._index.same_as(game)) for game in games)
        held = {same.key for game, same in pairs if same and (not game.moves or have_same_moves(game, same))}
        found = []
        for game in games:
            give_way()
            found.append(added := self._add(game, file, held))
            if added.outcome is not Outcome.THERE:
                put_game(self._connection, added.game, deleted=False)
                self._games[added.game.key] = added.game
                held.add(added.game.key)
                if not file.is_export:  # whose library has already said that its games are not one another
                    self._index.put(added.game)
        for added in found if file.is_export else ():
            self._index.put(added.game)
        self._done.games += found
        return {game.key: added.game.key for game, added in zip(games, found, strict=True)}

    def _add(self, game: StoredGame, file: Contents, held: set[str]) -> Added:
        nearest_held = Likeness.SAME if file.is_export or not game.moves else Likeness.CORRECTION
        alike = (pair for pair in self._index.alike(game) if pair[0] >= nearest_held or pair[1].key not in held)
        likeness, stored = next(alike, (Likeness.OTHER, game))
        stored = self._games.get(stored.key, stored)
        earlier = next((each for each in [self._deleted.same_as(game)] if each and each.cards == game.cards), None)
        if likeness is not Likeness.OTHER:
            if self._replacing or (file.mends_names and _was_misread(game, stored)):
                moved = stored if likeness is Likeness.SAME else with_moves_of(game, stored)
                return self._replace(stored, with_names_of(game, with_date_of(game, moved)))
            if likeness is Likeness.SAME:
                differs = with_names_of(game, with_date_of(game, stored)) != stored and stored.origin != game.origin
                return Added(stored, Outcome.THERE, not file.is_export and (differs or _is_redated(game, stored)))
            if likeness is Likeness.LONGER:
                return self._replace(stored, with_date_of(game, with_moves_of(game, stored)))
            if self._replacing is None and earlier:  # the version that a correction replaced
                return Added(stored, Outcome.THERE)
            if self._replacing is None and likeness is Likeness.CORRECTION:
                raise CorrectionError(
                    f"A game of {', '.join(game.names)} is nearly the one stored as played on {stored.played[:10]}, so "
                    "it may be a correction of that. Nothing was added."
                )
        new = self._new(game, earlier if earlier and earlier.key not in self._games else None, file)
        self._copies[new.key] = None
        return Added(new, Outcome.ADDED, likeness is Likeness.STRANGERS and self._replacing is None)

    def _new(self, game: StoredGame, earlier: StoredGame | None, file: Contents) -> StoredGame:
        """The game as it is to be stored. If it was deleted, it comes back under its key, and so with its drills."""
        if earlier and not file.is_export:
            return with_names_of(game, with_date_of(game, earlier))
        self._done.undated += not game.played
        is_taken = game.key in self._games or (game.key in self._deleted and not (earlier and earlier.key == game.key))
        return as_added(replace(game, key=new_key()) if is_taken else game, self._now)

    def _replace(self, stored: StoredGame, game: StoredGame) -> Added:
        if game == stored:
            return Added(stored, Outcome.THERE)
        if stored.key not in self._copies:
            self._copies[stored.key] = copy = new_key()
            put_game(self._connection, replace(stored, key=copy), deleted=True)
        return Added(game, Outcome.REPLACED)

    def finish(self) -> Imported:
        carry_totals(self._connection, map(self._games.__getitem__, self._copies))
        if self._copies or self._answers or "owner" in self._before:
            restored = [key for key in self._copies if key in self._deleted]
            undoing = self._before | {"copies": self._copies, "restored": restored, "answers": self._answers}
            set_setting(self._connection, LAST_IMPORT, json.dumps(undoing))
        self._done.answers = len(self._answers)
        return self._done


def _is_redated(game: StoredGame, stored: StoredGame) -> bool:
    return with_date_of(game, stored) != stored


def _was_misread(game: StoredGame, stored: StoredGame) -> bool:
    """Whether two games differ only in names that another encoding would have read differently."""
    pairs = zip(stored.names, with_names_of(game, stored).names, strict=True)
    return have_same_moves(game, stored) and all(old == new or not old.isascii() for old, new in pairs)


def _as_theirs(game: StoredGame, own_name: str, name: str | None) -> StoredGame:
    """A game from an export, in which that library's owner has this name, or none, and nobody is “You”."""
    seat = game.my_seat(own_name)
    names = anonymised(game.names, [at for at, each in enumerate(game.names) if at == seat or is_you(each)])
    return replace(game, names=with_name(names, seat, name) if name and seat is not None else names)


def last_import(store: Store) -> str:
    """Text that stands for the last import, or nothing if there is none to undo."""
    with transaction(store) as connection:
        return setting(connection, LAST_IMPORT)


def undo(store: Store, *, leaving_copies: bool = True) -> tuple[int, int]:
    """Take back the last import, and return how many games and answers that was.

    The games that it brought go to the deleted ones, unless their files are about to be added afresh.
    """
    with transaction(store, writing=True) as connection:
        if not (text := setting(connection, LAST_IMPORT)):
            raise InputError("There is no import to undo. A rename or an erasure since the last one makes it final.")
        before = json.loads(text)
        games = []
        for key, copy in before["copies"].items():
            games += read_games(connection, "key = ?", key)
            for earlier in read_games(connection, "key = ?", copy):
                put_game(connection, replace(earlier, key=key), deleted=False)
            put_game(connection, replace(games[-1], key=copy or key), deleted=True)
            if not (leaving_copies or key in before.get("restored", [])):
                connection.execute("DELETE FROM games WHERE key = ?", [copy or key])
        carry_totals(connection, games)
        connection.executemany("DELETE FROM answers WHERE rowid = ?", ([row] for row in before.get("answers", [])))
        if "drills" in before:
            connection.execute("DELETE FROM drills")
            put_schedules(connection, map(Schedule._make, before["drills"]))
        if "owner" in before:
            set_setting(connection, OWNER, before["owner"])
        People(connection, []).replace(before["spellings"])
        set_setting(connection, LAST_IMPORT, "")
    return len(games), len(before.get("answers", []))
