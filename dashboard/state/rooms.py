"""Rooms, each of which holds a shared table or a class. They are stored, so every process of a server sees the same.

A member is the hash of a browser's key. What a room holds is JSON, which its kind reads and changes.
"""

import secrets
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from analysis.library.database import plain_transaction
from engine import InputError
from engine.errors import quoted

CODE_LENGTH = 5
MAX_ROOMS = 1000
MAX_HOSTED = 20  # by one browser
MAX_PRESENT = 100  # in one room, beside its host
LIFETIME_HOURS = 12  # after its last change
AWAY_SECONDS = 25  # without a sign of life
IDLE_SECONDS = 45  # without a change
MISSES_A_MINUTE = 5  # wrong codes from one browser
ALL_MISSES_A_MINUTE = 120  # and from all together, since a guesser can drop their cookie
_SECONDS_BETWEEN_NOTES = 5  # of a member's presence
_CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ"  # no vowels, so no words, and none that looks like another
_SCHEMA = """
    CREATE TABLE IF NOT EXISTS rooms (
        code TEXT PRIMARY KEY, kind TEXT NOT NULL, host TEXT NOT NULL, changed REAL NOT NULL,
        version INTEGER NOT NULL, hosts_changes INTEGER NOT NULL, state TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS members (
        code TEXT NOT NULL, member TEXT NOT NULL, ticket TEXT NOT NULL UNIQUE, seen REAL NOT NULL,
        PRIMARY KEY (code, member));
    CREATE TABLE IF NOT EXISTS misses (
        member TEXT NOT NULL, code TEXT NOT NULL, time REAL NOT NULL, UNIQUE (member, code));
"""


class Kind(StrEnum):
    TABLE = "table"
    CLASS = "class"


class NoRoomError(InputError):
    """The code is wrong, or its room has expired."""


class Room(NamedTuple):
    code: str
    kind: Kind
    host: str
    changed: float
    version: int
    hosts_changes: int
    state: str
    present: frozenset[str]

    @property
    def is_idle(self) -> bool:
        return time.time() - self.changed > IDLE_SECONDS

    def stamp(self, member: str) -> str:
        """Text that changes whenever this member's screen should. A class's phones follow the teacher alone."""
        if self.kind is Kind.CLASS and member != self.host:
            return str(self.hosts_changes)
        return f"{self.version}.{len(self.present)}.{int(self.is_idle)}"


class Attendance(NamedTuple):
    """A member's look at a room. With the ticket, their browser waits for the room to change."""

    room: Room
    member: str
    ticket: str


def tidy_code(text: str) -> str:
    code = "".join(text.upper().split())
    if len(code) != CODE_LENGTH or set(code) - set(_CODE_LETTERS):
        raise InputError(f"{quoted(text)} is not a code. A code is {CODE_LENGTH} letters, without vowels.")
    return code


def _read(records: sqlite3.Connection, where: str, *values: object, state: str = "state") -> dict[str, Room]:
    """The rooms that have not expired and that meet an SQL condition, by code."""
    now = time.time()
    present = "SELECT group_concat(member) FROM members WHERE members.code = rooms.code AND seen > ?"
    columns = f"code, kind, host, changed, version, hosts_changes, {state}, ({present})"
    rows = records.execute(
        f"SELECT {columns} FROM rooms WHERE changed > ? AND {where}",
        (now - AWAY_SECONDS, now - LIFETIME_HOURS * 3600, *values),
    )
    return {
        code: Room._make((code, Kind(kind), *rest, frozenset(members.split(",") if members else ())))
        for code, kind, *rest, members in rows
    }


def _no_room(code: str) -> NoRoomError:
    return NoRoomError(
        f"No table or class has the code {code}. Check it. A code expires after {LIFETIME_HOURS} hours without use."
    )


@dataclass(frozen=True)
class Rooms:
    path: Path

    @contextmanager
    def _records(self, *, writing: bool = False) -> Iterator[sqlite3.Connection]:
        with plain_transaction(self.path, _SCHEMA, writing=writing) as records:
            yield records

    def open(self, kind: Kind, host: str, state: str) -> str:
        """Open a room, and return its code."""
        self.erase_expired()
        with self._records(writing=True) as records:
            rooms, hosted = records.execute("SELECT count(*), total(host = ?) FROM rooms", [host]).fetchone()
            if rooms >= MAX_ROOMS:
                raise InputError(f"This server holds {MAX_ROOMS:,} tables and classes at once, and is full.")
            if hosted >= MAX_HOSTED:
                raise InputError(f"One browser can open {MAX_HOSTED} tables and classes in {LIFETIME_HOURS} hours.")
            while True:
                code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(CODE_LENGTH))
                row = (code, kind, host, time.time(), state)
                if records.execute("INSERT OR IGNORE INTO rooms VALUES (?, ?, ?, ?, 0, 0, ?)", row).rowcount:
                    return code

    def erase_expired(self) -> None:
        if self.path.exists():
            with self._records(writing=True) as records:
                records.execute("DELETE FROM rooms WHERE changed <= ?", [time.time() - LIFETIME_HOURS * 3600])
                records.execute("DELETE FROM members WHERE code NOT IN (SELECT code FROM rooms)")

    def attend(self, code: str, member: str) -> Attendance:
        """Look at a room, and join it if this browser has not yet."""
        with self._records() as records:
            room = _read(records, "code = ?", code).get(code)
            own = records.execute("SELECT ticket, seen FROM members WHERE code = ? AND member = ?", (code, member))
            ticket, seen = own.fetchone() or ("", 0)
        if room and time.time() - seen < _SECONDS_BETWEEN_NOTES:
            return Attendance(room, member, ticket)
        with self._records(writing=True) as records:
            if not (ticket or (room and room.host == member)):
                _count_try(records, member, None if room else code)
            if room:
                if len(room.present - {room.host, member}) >= MAX_PRESENT and member != room.host:
                    raise InputError(f"This {room.kind} is full: the limit is {MAX_PRESENT} phones.")
                joining = "INSERT INTO members VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET seen = excluded.seen"
                row = (code, member, secrets.token_hex(16), time.time())
                ((ticket,),) = records.execute(f"{joining} RETURNING ticket", row).fetchall()
                return Attendance(room._replace(present=room.present | {member}), member, ticket)
        raise _no_room(code)

    def change(self, code: str, member: str, edit: Callable[[Room], str]) -> None:
        """Replace a room's state with what `edit` makes of it. If another change comes between, `edit` runs again."""
        while True:
            with self._records() as records:
                room = _read(records, "code = ?", code).get(code)
            if room is None:
                raise _no_room(code)
            if (state := edit(room)) == room.state:
                return
            with self._records(writing=True) as records:
                changes = "state = ?, changed = ?, version = version + 1, hosts_changes = hosts_changes + (host = ?)"
                values = (state, time.time(), member, code, room.version)
                if records.execute(f"UPDATE rooms SET {changes} WHERE code = ? AND version = ?", values).rowcount:
                    return

    def latest_table(self, member: str) -> str | None:
        """The code of the open table at which this browser was seen last."""
        if not self.path.exists():
            return None
        with self._records() as records:
            codes = records.execute("SELECT code FROM members WHERE member = ? ORDER BY seen DESC", [member])
            rooms = (_read(records, "code = ? AND kind = ?", code, Kind.TABLE) for (code,) in codes.fetchall())
            return next((code for found in rooms for code in found), None)

    def heard_from(self, ticket: str) -> tuple[str, str] | None:
        """Note that a ticket's holder is still there, and return their room's code and who they are."""
        with self._records() as records:
            found = records.execute("SELECT code, member, seen FROM members WHERE ticket = ?", [ticket]).fetchone()
        if found and time.time() - found[2] >= _SECONDS_BETWEEN_NOTES:
            with self._records(writing=True) as records:
                records.execute("UPDATE members SET seen = ? WHERE ticket = ?", (time.time(), ticket))
        return found and (found[0], found[1])

    def outlines(self, codes: list[str]) -> dict[str, Room]:
        """These rooms without their states, which is enough for their stamps."""
        with self._records() as records:
            return _read(records, f"code IN ({', '.join('?' * len(codes))})", *codes, state="''")


def _count_try(records: sqlite3.Connection, member: str, wrong_code: str | None) -> None:
    """Note a wrong code, and refuse any try after too many. A right code is refused too, or it would stand out."""
    records.execute("DELETE FROM misses WHERE time < ?", [time.time() - 60])
    everyone, own = records.execute("SELECT count(*), total(member = ?) FROM misses", [member]).fetchone()
    if own >= MISSES_A_MINUTE or everyone >= ALL_MISSES_A_MINUTE:
        raise InputError("Too many wrong codes have been tried. Wait a minute, and try again.")
    if wrong_code:
        records.execute("INSERT OR IGNORE INTO misses VALUES (?, ?, ?)", (member, wrong_code, time.time()))
