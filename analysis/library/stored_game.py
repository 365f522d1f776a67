"""One game of the library: its moves and who sat where, with a summary that spares replaying it."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from analysis.games.setup import Setup, new_key, write_setup
from engine import InputError
from engine.errors import quoted
from engine.formats.saved_game import read_moves, write_moves
from engine.names import is_placeholder, is_you, name_key
from engine.record import Record
from engine.scoring import win_shares
from engine.table import Table, write_table


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


def now() -> str:
    return datetime.now().isoformat(timespec="seconds")


def local_time(text: str) -> datetime:
    time = datetime.fromisoformat(text)
    return time.astimezone().replace(tzinfo=None) if time.tzinfo else time


def checked_time(given: object, meaning: str) -> str:
    try:
        local_time(str(given))
        return datetime.fromisoformat(str(given)).isoformat(timespec="seconds")
    except (OSError, OverflowError, ValueError):
        raise InputError(f"{meaning} is {quoted(given)}, not a time such as 2026-03-01T20:15:00.") from None


def fingerprint_of(record: Record) -> str:
    """The same for one game whichever seat is listed first, and however its names are cased."""
    opening = record.opening
    names = list(map(name_key, opening.in_turn_order(record.names)))
    entries = [
        (write_table(entry), name_key(record.names[entry.turn]))
        if isinstance(entry, Table)
        else (entry.card, entry.chips, entry.taker is None)
        for entry in record.entries
    ]
    # Libraries hold this hash, so what goes into it must stay as it is.
    terms = (opening.rules.cards_removed, opening.in_turn_order(opening.standing.totals), opening.standing.rounds)
    return digest(names, opening.rules.start, sorted(opening.rules.removed), terms, entries)


@dataclass(frozen=True)
class StoredGame:
    key: str
    played: str  # in ISO 8601; local time, unless it has an offset
    names: tuple[str, ...]
    moves: str  # as in a link
    setup: Setup | None
    origin: str  # the fingerprint that it had when it was added
    fingerprint: str
    scores: tuple[int | None, ...]  # None for a stack that is unknown or still hidden
    cards: int
    finished: bool

    @staticmethod
    def of(record: Record, setup: Setup | None, key: str | None = None, played: str | None = None) -> "StoredGame":
        if setup:
            setup.check(record)
        table = record.table.seen_by(setup.viewer(record) if setup else None)
        scores = tuple(None if table.miscount else score for score in table.scores)
        fingerprint = fingerprint_of(record)
        facts = (record.names, write_moves(record), setup, fingerprint, fingerprint)
        return StoredGame(key or new_key(), played or now(), *facts, scores, table.cards_taken, table.is_over)

    @cached_property
    def record(self) -> Record:
        return read_moves(self.moves, self.names)

    @property
    def starter(self) -> int:
        return ord(self.moves.split("_")[1][0]) - ord("a")

    @property
    def match(self) -> str | None:
        return (self.setup and self.setup.match) or None

    @property
    def win_shares(self) -> list[float] | None:
        scores = [score for score in self.scores if score is not None]
        return win_shares(scores) if self.finished and len(scores) == len(self.names) else None

    @property
    def people(self) -> dict[str, int]:
        """The seat of each named person, by `name_key`. Bots and placeholders are left out."""
        seats = [self.setup.me] if self.setup and self.setup.bots else range(len(self.names))
        return {name_key(self.names[seat]): seat for seat in seats if not is_placeholder(self.names[seat])}

    @property
    def time(self) -> datetime:
        """When it was played, on this computer's clock."""
        return local_time(self.played)

    def my_seat(self, own_name: str) -> int | None:
        if self.setup:
            return self.setup.me
        seats = (seat for seat, name in enumerate(self.names) if is_you(name) or name_key(name) == name_key(own_name))
        return next(seats, None)

    def seat_key(self, seat: int) -> str:
        """What a seat's grades and marks are kept under: all that they depend on."""
        return digest(self.moves, write_setup(self.setup), seat)

    def named(self, names: Sequence[str]) -> "StoredGame":
        if tuple(names) == self.names:
            return self
        record = replace(self.record, names=tuple(names))
        return replace(self, names=record.names, fingerprint=fingerprint_of(record))


def by_match(games: Sequence[StoredGame]) -> list[StoredGame]:
    """The same order, but with each match's rounds together, where its last one stood."""
    places = {game.match or game.key: place for place, game in enumerate(games)}
    return sorted(games, key=lambda game: places[game.match or game.key])
