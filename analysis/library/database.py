"""The library's SQLite file: its schema, and transactions that turn its failures into plain messages."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import platformdirs

from engine import InputError

VERSION = 4
_FIRST_WITH_OWNER = 3
WAIT_SECONDS = 5.0  # for another writer
_APPLICATION = 0x4E6F5468  # "NoTh", which tells a library from any other SQLite file
_SCHEMA = (
    """CREATE TABLE games (
        key TEXT PRIMARY KEY, played TEXT NOT NULL, names TEXT NOT NULL, moves TEXT NOT NULL, setup TEXT NOT NULL,
        origin TEXT NOT NULL, fingerprint TEXT NOT NULL, scores TEXT NOT NULL, cards INTEGER NOT NULL,
        finished INTEGER NOT NULL, deleted INTEGER NOT NULL DEFAULT 0)""",
    "CREATE INDEX by_origin ON games (origin)",
    "CREATE INDEX by_fingerprint ON games (fingerprint)",
    """CREATE TABLE drills (
        game TEXT NOT NULL, position TEXT NOT NULL, asked INTEGER NOT NULL, streak INTEGER NOT NULL,
        due TEXT NOT NULL, PRIMARY KEY (game, position))""",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    """CREATE TABLE derived (
        kind TEXT NOT NULL, key TEXT NOT NULL, model TEXT NOT NULL, value TEXT NOT NULL,
        PRIMARY KEY (kind, key, model))""",
    f"PRAGMA application_id = {_APPLICATION}",
)
# How each version differs from the one before.
_UPGRADES = (
    _SCHEMA,
    (
        "CREATE TABLE spellings (spelling TEXT PRIMARY KEY, name TEXT NOT NULL)",
        """CREATE TABLE answers (
            time TEXT NOT NULL, position TEXT NOT NULL, rivals TEXT NOT NULL, guess TEXT NOT NULL,
            is_right INTEGER NOT NULL, test TEXT NOT NULL, origin TEXT NOT NULL, game TEXT NOT NULL,
            UNIQUE (time, position))""",
        "CREATE UNIQUE INDEX once_a_test ON answers (test, position) WHERE test != ''",
    ),
    ("DROP INDEX by_origin", "DROP INDEX by_fingerprint", "ALTER TABLE games DROP COLUMN fingerprint"),
    (),  # a game may have no moves, or people among its bots
)
_DAMAGED = "is damaged, or is not a library. It was left as it is; {remedy}"
_REASONS = {
    **dict.fromkeys((0, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB), _DAMAGED),
    sqlite3.SQLITE_BUSY: "is in use by another program. Nothing was changed; try again",
    sqlite3.SQLITE_FULL: "cannot be written, as the disk is full. The games already in it are safe",
    sqlite3.SQLITE_IOERR: "cannot be read or written; the disk may be full. The games already in it are safe",
    sqlite3.SQLITE_READONLY: "cannot be written, as it is read-only",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check that it is a file, in a folder that you may write to",
}


class LibraryError(InputError):
    """The library cannot be read or written. What it held is unchanged."""


def library_path(given: Path | str | None = None) -> Path:
    """The file that was given, or else NOTHANKS_LIBRARY, or else the one in the user's data folder."""
    named = given or os.environ.get("NOTHANKS_LIBRARY")
    return Path(named).expanduser() if named else platformdirs.user_data_path("nothanks") / "library.sqlite"


@dataclass(frozen=True)
class LibraryFile:
    path: Path

    remedy = "move it away, and load an export"  # for a damaged one

    @property
    def title(self) -> str:
        """What a message calls this library."""
        return f"The library {self.path}"

    def make_room(self, size: int) -> None:
        """Called before the file is made, or grows to so many bytes. A library with limits can refuse."""

    def shrunk(self) -> None:
        """Called once the file has been made smaller."""


@contextmanager
def transaction(file: LibraryFile, *, writing: bool = False) -> Iterator[sqlite3.Connection]:
    """A transaction on a library. One that does not exist reads as empty, and is made by the first write."""
    path = file.path
    try:
        if writing and not path.exists():
            file.make_room(0)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(0o600)
        with closing(_connected(file, writing=writing)) as connection:
            yield connection
            if writing and (size := _size(connection)) > path.stat().st_size:
                file.make_room(size)
            connection.execute("COMMIT" if writing else "ROLLBACK")
    except (sqlite3.Error, json.JSONDecodeError) as error:
        other = f"could not be used, and was left as it is. SQLite {sqlite3.sqlite_version} says: {error}"
        reason = _REASONS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, other)
        raise LibraryError(f"{file.title} {reason.replace('{remedy}', file.remedy)}.") from error
    except OSError as error:
        raise LibraryError(f"{file.title} cannot be opened: {error.strerror}.") from error


@contextmanager
def plain_transaction(path: Path, schema: str = "", *, writing: bool = False) -> Iterator[sqlite3.Connection]:
    """A transaction on a server's own records. With a `schema`, a missing file and its tables are made."""
    try:
        if schema and not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(0o600)
        with closing(sqlite3.connect(path, timeout=WAIT_SECONDS, isolation_level=None)) as records:
            records.executescript(f"PRAGMA secure_delete = ON; {schema}")
            records.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            yield records
            records.execute("COMMIT")
    except (OSError, sqlite3.Error) as error:
        reason = getattr(error, "strerror", error)
        raise LibraryError(f"The server cannot use its records just now: {reason}. Try again.") from error


def _size(connection: sqlite3.Connection) -> int:
    return int(
        connection.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()[0]
    )


def _connected(file: LibraryFile, *, writing: bool) -> sqlite3.Connection:
    """A connection in a transaction, at the present version.

    A read changes no file, so it upgrades a copy in memory.
    """
    path = file.path
    with ExitStack() as unless_returned:
        connection = sqlite3.connect(path if path.exists() else ":memory:", timeout=WAIT_SECONDS, isolation_level=None)
        unless_returned.callback(connection.close)
        connection.execute("PRAGMA secure_delete = ON")
        connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
        version = _version(connection, file)
        if version < VERSION and not writing:
            copy = sqlite3.connect(":memory:", isolation_level=None)
            if version:
                connection.backup(copy)
            connection.close()
            (connection := copy).execute("BEGIN")
        if version < VERSION:
            _upgrade(connection, version)
        if version < VERSION and writing:
            with suppress(PermissionError):  # which only the file's owner may do
                path.chmod(0o600)
        unless_returned.pop_all()
    return connection


def _upgrade(connection: sqlite3.Connection, version: int) -> None:
    for statement in (*chain(*_UPGRADES[version:]), f"PRAGMA user_version = {VERSION}"):
        connection.execute(statement)
    if 0 < version < _FIRST_WITH_OWNER:
        from analysis.library.upgrading import upgrade  # which loads the kernels, and every command loads this file

        upgrade(connection)


def _version(connection: sqlite3.Connection, file: LibraryFile) -> int:
    """The version of a library's file, or 0 for a file that is still empty."""
    application, version = (
        int(connection.execute(f"PRAGMA {name}").fetchone()[0]) for name in ("application_id", "user_version")
    )
    if application != _APPLICATION:
        if connection.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]:
            raise LibraryError(f"{file.title} {_DAMAGED.format(remedy=file.remedy)}.")
        return 0
    if version > VERSION:
        raise LibraryError(
            f"{file.title} is of version {version}, from a newer release; this one reads up to version "
            f"{VERSION}. It was left as it is. Upgrade to open it."
        )
    return version


def compact(file: LibraryFile) -> None:
    """Write the library's file afresh, so that its free pages hold nothing. A busy file is left as it is."""
    with suppress(sqlite3.Error), closing(sqlite3.connect(file.path, timeout=WAIT_SECONDS)) as connection:
        connection.execute("VACUUM")
    file.shrunk()
