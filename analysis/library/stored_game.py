"""The library's games as rows: their moves, who sat where, and the totals that a match's rounds carry."""

import hashlib
import json
import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from datetime import datetime
from functools import cached_property
from typing import Any

from analysis.library.clock import instant
from analysis.play.setup import Setup, new_key, read_setup, write_setup
from analysis.review.grading import is_choice_of
from engine import InputError
from engine.formats.final_scores import FinalScores
from engine.formats.saved_game import read_moves, write_moves
from engine.names import is_placeholder, is_you, name_key
from engine.record import Move, Record
from engine.scoring import win_shares


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


@dataclass(frozen=True)
class StoredGame:
    key: str
    played: str  # in ISO 8601; empty until it is stored, if nothing has said when
    names: tuple[str, ...]
    moves: str  # as in a link; empty if only the final scores are known
    setup: Setup | None
    origin: str  # the fingerprint that it had when it was added; empty until then
    scores: tuple[int | None, ...]  # None for a stack that is unknown or still hidden
    cards: int
    finished: bool

    @staticmethod
    def of(
        record: Record, setup: Setup | None, key: str | None = None, played: str = "", origin: str = ""
    ) -> "StoredGame":
        if setup:
            setup.check(record)
        table = record.table.seen_by(setup.viewer(record) if setup else None)
        scores = tuple(None if table.miscount else score for score in table.scores)
        facts = (record.names, write_moves(record), setup, origin)
        return StoredGame(key or new_key(), played, *facts, scores, table.cards_taken, table.is_over)

    @staticmethod
    def of_scores(result: FinalScores, key: str | None = None, origin: str = "") -> "StoredGame":
        return StoredGame(key or new_key(), result.played, result.names, "", None, origin, result.scores, 0, True)

    @cached_property
    def record(self) -> Record:
        if not self.moves:
            raise InputError("Only the final scores of that game were kept, so it has no moves to open.")
        return read_moves(self.moves, self.names)

    def choices(self, seat: int) -> list[tuple[int, Move]]:
        """The numbered moves in which a seat had a choice, and made it without a hint or a bot."""
        aided = self.setup.aided if self.setup else ()
        moves = enumerate(self.record.moves if self.moves else ())
        return [(number, move) for number, move in moves if is_choice_of(seat, move.table) and number not in aided]

    @property
    def can_be_graded(self) -> bool:
        return self.finished and bool(self.moves)

    @property
    def starter(self) -> int:
        return ord(self.moves.split("_")[1][0]) - ord("a") if self.moves else 0

    @property
    def match(self) -> str | None:
        return (self.setup and self.setup.match) or None

    @property
    def round(self) -> int:
        return self.setup.round if self.setup else 1

    @property
    def win_shares(self) -> list[float] | None:
        scores = [score for score in self.scores if score is not None]
        return win_shares(scores) if self.finished and len(scores) == len(self.names) else None

    @property
    def _human_seats(self) -> Sequence[int]:
        return [seat for seat in range(len(self.names)) if not self.setup or self.setup.bot_at(seat) is None]

    @property
    def people(self) -> dict[str, int]:
        """The seat of each named person, by `name_key`. Bots and placeholders are left out."""
        return {name_key(self.names[seat]): seat for seat in self._human_seats if not is_placeholder(self.names[seat])}

    @property
    def time(self) -> datetime:
        return instant(self.played)

    @property
    def has_time(self) -> bool:
        """Whether the time of day is known. A sheet may give the date alone."""
        return self.played[11:19] != "00:00:00"

    def my_seat(self, own_name: str) -> int | None:
        """The seat of the library's owner: the one with their name, or else one called “You”."""
        called_you = (seat for seat in self._human_seats if is_you(self.names[seat]))
        return self.people.get(name_key(own_name), next(called_you, None))

    def seat_key(self, seat: int) -> str:
        """The key under which a seat's grades and marks are kept, which is a hash of all that they depend on."""
        return digest(self.moves, write_setup(self.setup), seat)


Seated = tuple[StoredGame, int]


def seats_of(own_name: str, games: Iterable[StoredGame]) -> list[Seated]:
    """Those of the games in which the library's owner sat, each with their seat."""
    return [(game, seat) for game in games if (seat := game.my_seat(own_name)) is not None]


_NAMES = [field.name for field in fields(StoredGame)]
_COLUMNS = ", ".join(_NAMES)
_PLACES = ", ".join("?" * len(_NAMES))


def read_games(connection: sqlite3.Connection, where: str = "1", *values: object) -> list[StoredGame]:
    """The games that meet an SQL condition, oldest first."""
    rows = connection.execute(f"SELECT {_COLUMNS} FROM games WHERE {where} ORDER BY rowid", values)
    return sorted((_game(**dict(zip(_NAMES, row, strict=True))) for row in rows), key=lambda game: game.time)


def _game(names: str, setup: str, scores: str, finished: int, **rest: Any) -> StoredGame:
    lists: dict[str, Any] = {"names": tuple(json.loads(names)), "scores": tuple(json.loads(scores))}
    return StoredGame(setup=read_setup(json.loads(setup)), finished=bool(finished), **lists, **rest)


def put_game(connection: sqlite3.Connection, game: StoredGame, *, deleted: bool | None = None) -> None:
    """Write a game's row. It stays deleted, or not, unless `deleted` says which."""
    values = (write_setup(game.setup) if name == "setup" else getattr(game, name) for name in _NAMES)
    row = [*(json.dumps(value) if isinstance(value, tuple | dict) else value for value in values), deleted]
    connection.execute(
        f"INSERT INTO games ({_COLUMNS}, deleted) VALUES ({_PLACES}, coalesce(?, 0)) "
        f"ON CONFLICT (key) DO UPDATE SET ({_COLUMNS}, deleted) = ({_PLACES}, coalesce(?, deleted))",
        row * 2,
    )


def by_match(games: Sequence[StoredGame]) -> list[StoredGame]:
    """The games in the same order, but with each match's rounds together, where its last round stood."""
    places = {game.match or game.key: place for place, game in enumerate(games)}
    return sorted(games, key=lambda game: places[game.match or game.key])


def read_rounds(connection: sqlite3.Connection, match: str) -> list[StoredGame]:
    return read_games(connection, "json_extract(setup, '$.match') = ? AND NOT deleted", match)


def with_totals_from(game: StoredGame, rounds: Iterable[StoredGame]) -> StoredGame:
    """The round with the totals on which the round before it ended. It keeps its own if that one is not finished.

    Where two tabs made two versions of that round, it stays with the one that it follows, or else takes the later.
    """
    before = (each for each in rounds if each.round == game.round - 1 and len(each.names) == len(game.names))
    ends = [totals for each in before if each.finished and (totals := each.record.table.final_totals)]
    if not ends or game.record.opening.standing.totals in ends:
        return game
    return StoredGame.of(game.record.with_totals(ends[-1]), game.setup, game.key, game.played, game.origin)


def carry_totals(connection: sqlite3.Connection, games: Iterable[StoredGame]) -> None:
    """Work the totals out again in every match that one of these games belongs to."""
    matches: dict[str | None, list[StoredGame]] = {game.match: [] for game in games if game.match}
    stored = read_games(connection, "json_extract(setup, '$.match') != '' AND NOT deleted") if matches else []
    for game in sorted((game for game in stored if game.match in matches), key=lambda game: game.round):
        carried = with_totals_from(game, matches[game.match])
        matches[game.match].append(carried)
        if carried != game:
            put_game(connection, carried)
