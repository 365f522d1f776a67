"""One tab at a shared table: what it last saw, its changes to the table, and the games that libraries are owed."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from analysis.library.background import BACKGROUND
from analysis.library.database import LibraryError
from analysis.library.friends import known_from
from analysis.library.store import Store
from analysis.library.stored_game import StoredGame
from analysis.library.visitors import VisitorsStore
from analysis.play.setup import read_setup
from analysis.players.model import default_model
from dashboard.state.rooms import Attendance, Room
from dashboard.state.serving import data_folder, rooms
from dashboard.state.shared_table import SharedTable
from engine import InputError
from engine.formats.saved_game import read_moves
from engine.names import YOU, with_name


@dataclass
class Sitting:
    attendance: Attendance
    table: SharedTable
    library: Store | None
    now: datetime

    @staticmethod
    def of(attendance: Attendance, library: Store | None, now: datetime) -> "Sitting":
        return Sitting(attendance, SharedTable.read(attendance.room.state), library, now)

    @property
    def room(self) -> Room:
        return self.attendance.room

    @property
    def member(self) -> str:
        return self.attendance.member

    @property
    def seat(self) -> int | None:
        return self.table.seat_of(self.member)

    @property
    def is_in_charge(self) -> bool:
        return self.table.is_run_by(self.member, self.room)

    def change(self, edit: Callable[[SharedTable, Room], object]) -> None:
        """Change the table as it is now, for everyone."""
        owed = self.table.owed
        self._write(edit)
        for game in (each for each in self.table.owed if each not in owed):
            with suppress(LibraryError):  # its owner is told when their own tab tries
                self._deliver(game)

    def move(self, edit: Callable[[SharedTable], object]) -> None:
        """Change the record, unless someone else has since this tab last looked."""
        ply = self.table.ply

        def checked(table: SharedTable, _: Room) -> None:
            table.check_ply(self.member, ply)
            edit(table)

        self.change(checked)

    def as_host(self, edit: Callable[[SharedTable], object]) -> None:
        def checked(table: SharedTable, room: Room) -> None:
            if not table.is_run_by(self.member, room):
                raise InputError("Only the host can do that.")
            edit(table)

        self.change(checked)

    def take_seat_back(self) -> None:
        if (seat := self.seat) is not None:
            self.change(lambda table, _: setattr(table.places[seat], "stand_in", ""))

    def collect_games(self) -> None:
        """Store the games that this member's library has still to get."""
        for game in self.table.owed:
            if game["member"] == self.member:
                self._deliver(game)

    def _write(self, edit: Callable[[SharedTable, Room], object]) -> None:
        def edited(room: Room) -> str:
            edit(table := SharedTable.read(room.state), room)
            return str(table)

        rooms().change(self.room.code, self.member, edited)
        self.attendance = rooms().attend(self.room.code, self.member)
        self.table = SharedTable.read(self.room.state)

    def _deliver(self, game: dict[str, Any]) -> None:
        folder = data_folder()
        if store := folder.library_of(game["member"]) if folder else self.library:
            _store(store, game, self.now)
            self._write(lambda table, _: setattr(table, "owed", [each for each in table.owed if each != game]))


def _store(store: Store, owed: dict[str, Any], now: datetime) -> None:
    """Save a game with its player's seat as the library's owner's, unless everyone shares that library."""
    setup = read_setup(owed["setup"])
    assert setup
    game = StoredGame.of(read_moves(owed["moves"], owed["names"]), setup, owed["key"])
    if isinstance(store, VisitorsStore) and game.my_seat(own_name := store.own_name()) != setup.me:
        game = replace(game, names=with_name(game.names, setup.me, own_name or YOU))
    earlier = next((each for each in store.games() if each.key == game.key), None)
    if not (earlier and earlier.moves == game.moves):
        known = earlier.setup.known if earlier and earlier.setup else known_from(store, game, default_model())
        store.save(replace(game, setup=replace(setup, known=known)), owed["replacing"], now)
        BACKGROUND.wake(store)
