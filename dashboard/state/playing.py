"""The game on the Game page: followed at a real table, or played against bots."""

from dataclasses import dataclass, field, replace

from analysis.games.play import after_users_move
from analysis.games.setup import Setup
from analysis.players.model import default_model
from analysis.players.styles import UNSET, Style, Unset
from analysis.players.table_reading import TableReading
from dashboard.state.correcting import Correction
from dashboard.state.draft import Draft
from dashboard.state.editor import Editor
from engine import Action, InputError
from engine.corrections import corrected
from engine.record import BrokenRecordError, Move, Record, check_count
from engine.table import Table


@dataclass
class Playing:
    record: Record | None = None
    setup: Setup = field(default_factory=Setup)  # with no game, it still holds “Your rivals”
    reviewing: bool = False
    moment: int | None = None  # the move that the review shows, once one is chosen
    reviewed: int | None = None  # the seat whose story the review tells, once one is chosen
    skipping: bool = False  # whether the rest of a card's moves are being entered at once
    taker: int | None = None  # of that card, once chosen
    correction: Correction | None = None
    catch_up: Editor | None = None
    key: str | None = None  # in the library
    finished: str | None = None  # the version that the library keeps while a finished game is taken apart here
    is_stored: bool = field(default=False, compare=False)  # whether it has only just come from a file or the library

    def __post_init__(self) -> None:
        if self.record:
            self.setup.check(self.record)
        if self.setup.bots and (self.skipping or self.correction or self.catch_up):
            raise InputError("A game against bots is entered a move at a time.")

    @property
    def game(self) -> Record:
        if self.record is None:
            raise InputError("There is no game yet.")
        return self.record

    @property
    def me(self) -> int:
        return self.setup.me

    @property
    def viewer(self) -> int | None:
        return self.setup.viewer(self.game)

    @property
    def table(self) -> Table:
        """The table as a screen may show it."""
        return self.game.table.seen_by(self.viewer)

    def move(self, number: int) -> Move:
        """A move as a screen may show it."""
        return self.game.moves[number].seen_by(self.viewer)

    def change(self, record: Record) -> None:
        self.record = record
        self.skipping = False
        self.taker = None
        self.correction = None
        self.catch_up = None

    @property
    def can_take_back(self) -> bool:
        return (
            any(move.table.turn == self.me for move in self.game.moves) if self.setup.bots else bool(self.game.entries)
        )

    def take_back(self) -> None:
        """Take back the last move; against bots, the user's last."""
        self.change(self.game.undone_until(self.me) if self.setup.bots else self.game.undone())

    @property
    def is_my_turn(self) -> bool:
        return self.game.table.awaits(self.me)

    @property
    def is_paused(self) -> bool:
        """Whether the tutor has stopped a game against bots after my move."""
        return bool(self.setup.bots) and not self.is_my_turn and not self.game.table.is_over

    @property
    def readings(self) -> tuple[TableReading, ...]:
        return self.setup.readings(self.game, default_model())

    def know(self, seat: int, style: Style | Unset) -> None:
        known = list(self.setup.known or [UNSET] * len(self.game.names))
        known[seat] = style
        self.setup = replace(self.setup, known=tuple(known) if set(known) != {UNSET} else ())

    def advise_seat(self, seat: int) -> None:
        self.setup = replace(self.setup, me=seat)

    def take_totals(self, derived: Record) -> None:
        """Take a match's totals from the library's version of this round."""
        if (totals := derived.opening.standing.totals) != self.game.opening.standing.totals:
            self.change(self.game.with_totals(totals))

    def play(self, action: Action) -> None:
        if not self.setup.bots:
            self.change(self.game.play(action))
        elif self.is_my_turn:
            self.change(after_users_move(self.game, action, self.setup, default_model()))

    def start_catch_up(self) -> None:
        self.change(self.game)
        # Moves were missed, so no stack is known until it is set.
        seats = tuple(seat.with_chips(None) for seat in self.game.table.seats)
        self.catch_up = Editor(Draft.of(replace(self.game.table, seats=seats), self.game.names))

    def tap_table(self, verb: str, detail: str) -> None:
        """A tap on the table that is being set, to catch up or in a correction."""
        if table := self.catch_up or self.correction:
            table.tap(verb, detail)

    def finish_catch_up(self, turn: int) -> None:
        if self.catch_up:
            table = self.catch_up.draft.table
            if len(table.hidden_seats) == table.players:
                raise InputError("Set your own stack first: tap your badge, and then the number of chips.")
            if table.seats[self.me].face_down:
                raise InputError("Your own cards cannot be forgotten: you can see them. Tap them in.")
            try:
                self.change(self.game.pick_up(replace(table, turn=turn, pot=table.pot if table.card else 0)))
            except BrokenRecordError as error:
                raise InputError(error.reason) from error

    def open_entry(self, index: int) -> None:
        self.catch_up = None
        self.correction = self.correction or Correction(self.game, self.game.entries, index)
        self.correction.open(index)

    def apply_correction(self) -> str | None:
        """Apply it, or turn to the first entry that is impossible. Returns a remark if not all of it carried on."""
        if self.correction is None:
            return None
        for entry in self.correction.entries:
            if isinstance(entry, Table) and entry not in self.game.entries:
                check_count(entry)
        try:
            record, stacks_kept = corrected(self.game, self.correction.entries)
        except BrokenRecordError as fault:
            self.correction.open(fault.entry)
            self.correction.tried = True
            return None
        self.change(record)
        if stacks_kept is None:
            return None
        return f"Corrected, but the stacks stay as you set them in entry {stacks_kept + 1}. Correct it to change them."
