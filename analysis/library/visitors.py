"""A server's data folder, in which each visitor has a private library. Several processes may share it.

A browser is known only by the hash of its key. That hash also names its library, until it joins another's.
"""

import hashlib
import secrets
import sqlite3
import time
from contextlib import AbstractContextManager, closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from analysis.library import importing
from analysis.library.database import WAIT_SECONDS, LibraryError, plain_transaction
from analysis.library.exchange import read_contents, write_export
from analysis.library.store import Store
from analysis.library.stored_game import digest
from engine import InputError

INVITATION_MINUTES = 10
MEGABYTE = 1_000_000
_HOUR = 3600
_DAY = 24 * _HOUR
_VERSION = 1
_SCHEMA = f"""
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS libraries (
        id TEXT PRIMARY KEY, made REAL NOT NULL, used REAL NOT NULL, size INTEGER NOT NULL);
    CREATE TABLE IF NOT EXISTS joined (browser TEXT PRIMARY KEY, library TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS invitations (hash TEXT PRIMARY KEY, library TEXT NOT NULL UNIQUE, expires REAL NOT NULL);
    PRAGMA user_version = {_VERSION};
    COMMIT;
"""
_SPENT = f"That code has been used, or is over {INVITATION_MINUTES} minutes old. Show a new one on your other device."


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


class Limits(NamedTuple):
    library_megabytes: int = 25
    folder_megabytes: int = 10_000
    new_libraries_an_hour: int = 1000
    keep_days: int | None = None  # after a library's last use; None keeps it for good


@dataclass(frozen=True)
class VisitorsStore(Store):
    """One visitor's library. Its messages name no path, and it grows only within the folder's limits."""

    folder: "DataFolder" = field(kw_only=True, repr=False)

    remedy = "tap Forget me, and load an export"

    @property
    def id(self) -> str:
        return self.path.stem

    @property
    def title(self) -> str:
        return "Your library"

    @property
    def mark(self) -> str:
        return digest(self.id)[:8]

    def make_room(self, size: int) -> None:
        self.folder.make_room(self.id, size)

    def shrunk(self) -> None:
        with suppress(LibraryError), self.folder.records(writing=True) as records:
            records.execute("UPDATE libraries SET size = ? WHERE id = ?", (self.path.stat().st_size, self.id))


@dataclass(frozen=True)
class DataFolder:
    path: Path
    limits: Limits = field(default_factory=Limits)

    @property
    def records_file(self) -> Path:
        return self.path / "visitors.sqlite"

    def prepare(self) -> None:
        """Make the folder and its records, if they are not there."""
        try:
            self.path.mkdir(0o700, parents=True, exist_ok=True)
            self.records_file.touch(0o600)
            with closing(sqlite3.connect(self.records_file, timeout=WAIT_SECONDS)) as records:
                if records.execute("PRAGMA user_version").fetchone()[0] > _VERSION:
                    raise InputError(f"The data folder {self.path} is from a newer release. Upgrade to serve it.")
                records.executescript(_SCHEMA)
        except (OSError, sqlite3.Error) as error:
            raise InputError(f"Cannot keep data in {self.path}: {getattr(error, 'strerror', error)}.") from error

    def records(self, *, writing: bool = False) -> AbstractContextManager[sqlite3.Connection]:
        """A transaction on the records of whose library is which."""
        return plain_transaction(self.records_file, writing=writing)

    def _store(self, library: str) -> VisitorsStore:
        return VisitorsStore(self.path / "libraries" / library[:2] / f"{library}.sqlite", folder=self)

    def library_of(self, browser: str) -> VisitorsStore:
        """The library of the browser with this hash. It has no file until something is stored."""
        with self.records() as records:
            joined = records.execute("SELECT library FROM joined WHERE browser = ?", [browser]).fetchone()
        return self._store(joined[0] if joined else browser)

    def note_visit(self, store: VisitorsStore) -> None:
        if store.path.exists():
            with suppress(LibraryError), self.records(writing=True) as records:
                query = "UPDATE libraries SET used = :now WHERE id = :id AND used < :now - :hour"
                records.execute(query, {"now": time.time(), "id": store.id, "hour": _HOUR})

    def make_room(self, library: str, size: int) -> None:
        """Note that a library grows to so many bytes, or refuse that. A new one is first noted with none."""
        limits = self.limits
        if size > limits.library_megabytes * MEGABYTE:
            raise LibraryError(
                f"That would take your library past this server’s limit of {limits.library_megabytes:,} MB. "
                "Export it, then delete some games and erase them."
            )
        now = time.time()
        with self.records(writing=True) as records:
            others, recent, known = records.execute(
                "SELECT total(size * (id != :id)), total(made > :since), total(id = :id) FROM libraries",
                {"id": library, "since": now - _HOUR},
            ).fetchone()
            if others + size >= limits.folder_megabytes * MEGABYTE:
                raise LibraryError(f"This server is full: it holds {limits.folder_megabytes:,} MB of libraries.")
            if not known and recent >= limits.new_libraries_an_hour:
                raise LibraryError(
                    f"This server starts at most {limits.new_libraries_an_hour:,} new libraries an hour, "
                    "and has reached that. Try again later."
                )
            query = "INSERT INTO libraries VALUES (:id, :now, :now, :size) ON CONFLICT DO UPDATE SET size = :size"
            records.execute(query, {"id": library, "now": now, "size": size})

    def invite(self, store: VisitorsStore) -> str:
        """A secret with which one other browser can join this library. It takes the place of any earlier one."""
        secret = secrets.token_urlsafe(16)
        with self.records(writing=True) as records:
            records.execute("DELETE FROM invitations WHERE expires < ?", [time.time()])
            invitation = (hashed(secret), store.id, time.time() + 60 * INVITATION_MINUTES)
            records.execute("REPLACE INTO invitations VALUES (?, ?, ?)", invitation)
        return secret

    def invited_to(self, secret: str, *, spending: bool = False) -> VisitorsStore:
        verb, returning = ("DELETE", "RETURNING library") if spending else ("SELECT library", "")
        with self.records(writing=spending) as records:
            query = f"{verb} FROM invitations WHERE hash = ? AND expires > ? {returning}"
            found = records.execute(query, (hashed(secret), time.time())).fetchall()
        if not found:
            raise InputError(_SPENT)
        return self._store(found[0][0])

    def join(self, browser: str, secret: str) -> VisitorsStore:
        """Move a browser's library into the one that it was invited to, which all its devices then use."""
        own, shared = self.library_of(browser), self.invited_to(secret, spending=True)
        if own == shared:
            return own
        if own.path.exists():
            importing.add(shared, [read_contents(write_export(own).encode())], replacing=False, mine=True)
        with self.records(writing=True) as records:
            records.execute("UPDATE joined SET library = ? WHERE library = ?", (shared.id, own.id))
            records.executemany("REPLACE INTO joined VALUES (?, ?)", [(browser, shared.id), (own.id, shared.id)])
        self.forget(own)
        return shared

    def forget(self, store: VisitorsStore) -> None:
        """Erase a library for good, and part the devices that shared it."""
        with self.records(writing=True) as records:
            for table, column in (("libraries", "id"), ("joined", "library"), ("invitations", "library")):
                records.execute(f"DELETE FROM {table} WHERE {column} = ?", [store.id])
            for path in store.path.parent.glob(f"{store.path.name}*"):  # with any journal
                path.unlink(missing_ok=True)

    def forget_unused(self) -> None:
        """Erase the libraries that have gone unused for longer than they are kept."""
        if self.limits.keep_days is None:
            return
        with self.records() as records:
            since = time.time() - self.limits.keep_days * _DAY - _HOUR
            unused = records.execute("SELECT id FROM libraries WHERE used < ?", [since]).fetchall()
        for (library,) in unused:
            self.forget(self._store(library))

    def back_up(self, target: Path) -> int:
        """Copy everything into a new folder that can be served as it is, and return the number of libraries."""
        if not self.records_file.exists():
            raise InputError(f"{self.path} is not a server’s data folder.")
        if target.exists():
            raise InputError(f"{target} is there already. Name a new folder for the backup.")
        unfinished = target.with_name(f"{target.name}.unfinished-{secrets.token_hex(4)}")
        try:
            unfinished.mkdir(0o700, parents=True)
            started = time.time()
            self._copy_libraries(unfinished, since=0)
            _copy(self.records_file, unfinished / self.records_file.name)
            self._copy_libraries(unfinished, since=started - 1)  # games may have moved between two meanwhile
            unfinished.rename(target)
        except (OSError, sqlite3.Error) as error:
            raise InputError(f"The backup in {unfinished} failed: {getattr(error, 'strerror', error)}.") from error
        return len(list(target.glob("libraries/*/*.sqlite")))

    def _copy_libraries(self, target: Path, since: float) -> None:
        for path in self.path.glob("libraries/*/*.sqlite"):
            try:
                if path.stat().st_mtime >= since:
                    _copy(path, target / path.relative_to(self.path))
            except (FileNotFoundError, sqlite3.OperationalError):
                if path.exists():  # otherwise its visitor has just been forgotten
                    raise


def _copy(source: Path, target: Path) -> None:
    """Copy an SQLite file by its own backup, which gives a whole file whoever is writing to it."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with (
        closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=rw", uri=True)) as original,
        closing(sqlite3.connect(target)) as copy,
    ):
        original.backup(copy)
