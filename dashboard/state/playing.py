"""The game on the Game page: followed at a real table or dealt by the server, alone or at a shared table."""

from dataclasses import dataclass, field, replace

from analysis.play.dealing import bots_played
from analysis.play.setup import Setup
from analysis.players.model import default_model
from analysis.players.styles import UNSET, Style, Unset
from analysis.players.table_reading import TableReading
from analysis.review.grading import Grade
from analysis.review.reviews import last_graded
from dashboard.state.correcting import Correction
from dashboard.state.draft import Draft
from dashboard.state.editor import Editor
from dashboard.state.sitting import Sitting
from engine import Action, InputError
from engine.corrections import corrected
from engine.record import BrokenRecordError, Move, Record, check_count
from engine.table import Table

NOBODY = -1
MOST_STOPS = 2  # by the tutor, in one game


@dataclass
class Playing:
    record: Record | None = None
    setup: Setup = field(default_factory=Setup)  # with no game, it still holds “Your rivals”
    reviewing: bool = False
    moment: int | None = None  # the move that the review shows, once one is chosen
    reviewed: int | None = None  # the seat whose story the review tells, once one is chosen
    advises: bool = True  # whether a game with real cards shows the verdict on the user's turns
    stops: int = 0  # how often the tutor has stopped this game
    taker: int | None = None  # of the offered card, while the chips on it are asked for
    correction: Correction | None = None
    catch_up: Editor | None = None
    key: str | None = None  # in the library
    finished: str | None = None  # the version that the library keeps while a finished game is taken apart here
    is_stored: bool = field(default=False, compare=False)  # whether it has only just come from a file or the library
    room: str | None = None  # the code of the shared table at which this tab sits
    sitting: Sitting | None = field(default=None, compare=False)
    first_unseen: int | None = field(default=None, compare=False)  # of the moves that the screen has to play out

    def __post_init__(self) -> None:
        if self.record:
            self.setup.check(self.record)
        if self.setup.bots and (self.taker is not None or self.correction or self.catch_up):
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
        """The one seat whose stack a screen may show, if the others are hidden. For a watcher it is NOBODY."""
        if not (shared := self.shared) or self.game.table.is_over:
            return self.setup.viewer(self.game)
        if shared.seat is None:
            return NOBODY
        return None if shared.table.advice and not shared.table.is_online else shared.seat

    @property
    def shared(self) -> Sitting | None:
        """The shared table whose record this is. A review is of the tab's own copy, so that the table can go on."""
        return self.sitting if self.room and not self.reviewing else None

    @property
    def linked(self) -> "Playing":
        """The part of this state that a link holds.

        A shared table's moves stay out, as they would give the stacks away.
        """
        is_shared = self.room and not self.reviewing
        return Playing(setup=Setup(table=self.setup.table), room=self.room) if is_shared else self

    @property
    def is_watching(self) -> bool:
        return self.shared is not None and self.shared.seat is None

    @property
    def is_advised(self) -> bool:
        """Whether the verdict is shown on the user's turn."""
        if self.shared:
            return self.shared.table.advice and not self.is_watching
        return len(self.game.moves) in self.setup.aided if self.setup.bots else self.advises

    @property
    def table(self) -> Table:
        """The table as a screen may show it."""
        return self.game.table.seen_by(self.viewer)

    def move(self, number: int) -> Move:
        """A move as a screen may show it."""
        return self.game.moves[number].seen_by(self.viewer)

    def change(self, record: Record) -> None:
        if (shared := self.shared) and record != self.record:
            shared.move(lambda table: table.enter(shared.member, record))
        self.correction = self.catch_up = self.taker = None
        if shared:
            self.follow_table()
        else:
            self._show(record)

    def follow_table(self) -> str | None:
        """Take the shared table's record. Returns a remark if that ended a correction in this tab."""
        assert self.sitting
        table, before = self.sitting.table, self.record
        own = {"table": self.setup.table, "known": self.setup.known if table.key == self.key else ()}
        self.setup = replace(table.setup(self.sitting.seat), **own)  # type: ignore[arg-type]
        self.key = table.key if table.moves else None
        if table.record == before:
            return None
        self._show(table.record)
        self.taker = None
        if not (table.record and before and table.record.goes_on_from(before)):
            was_correcting, self.correction, self.catch_up = self.correction or self.catch_up, None, None
            return "Someone else changed the earlier cards, so your correction was dropped." if was_correcting else None
        if self.correction:
            self.correction.go_on_to(table.record)
        return None

    def _show(self, record: Record | None) -> None:
        goes_on = self.setup.bots and record and self.record and record.goes_on_from(self.record)
        self.first_unseen = len(self.game.moves) if goes_on else None
        self.record = record

    def can_step(self, *, back: bool) -> bool:
        """Whether the record itself has a step to undo (`back`) or to redo, apart from the tab's history of edits."""
        if shared := self.shared:
            return not self.is_watching and bool(shared.table.earlier if back else shared.table.later)
        if not (back and self.record) or None in self.setup.bots:
            return False
        return (
            any(move.table.turn == self.me for move in self.game.moves) if self.setup.bots else bool(self.game.entries)
        )

    def step(self, *, back: bool) -> None:
        """Take back the last move; against bots, the user's last. A shared table can also redo one."""
        if shared := self.shared:
            shared.move(lambda table: table.step(shared.member, back=back))
            self.follow_table()
        else:
            self.change(self.game.undone_until(self.me) if self.setup.bots else self.game.undone())

    @property
    def is_my_turn(self) -> bool:
        return self.game.table.awaits(self.me) and not self.is_watching

    @property
    def is_paused(self) -> bool:
        """Whether the tutor has stopped a game against bots after my move."""
        return self.setup.is_solo and not (self.room or self.is_my_turn or self.game.table.is_over)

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
        elif shared := self.shared:
            shared.move(lambda table: table.play(shared.member, action))
            self.follow_table()
        elif self.is_my_turn:
            # A hint that Undo has left behind was for another position.
            self.setup = replace(self.setup, aided=tuple(n for n in self.setup.aided if n <= len(self.game.moves)))
            record = self.game.play(action)
            self.change(record if self._tutor_stops(record) else bots_played(record, self.setup, default_model()))

    def _tutor_stops(self, record: Record) -> bool:
        if not self.setup.tutor or self.stops >= MOST_STOPS or record.table.is_over:
            return False
        graded = last_graded(record, self.setup, default_model())
        is_blunder = graded is not None and graded.grade is Grade.BLUNDER
        self.stops += is_blunder
        return is_blunder

    def ask_for_hint(self) -> None:
        if self.setup.is_solo and self.is_my_turn and not self.shared:
            self.setup = replace(self.setup, aided=tuple(sorted({*self.setup.aided, len(self.game.moves)})))

    def endings(self, seat: int) -> list[Table]:
        """The tables at which a seat could take the offered card, as far as the screen may know."""
        return [table for table in self.table.going_round() if table.turn == seat] if self.table.card else []

    @property
    def next_own_turn(self) -> Table | None:
        """The table once the offered card has come round to the user, if it can."""
        return next((table for table in self.endings(self.me) if table.pot > self.table.pot), None)

    def come_round(self) -> None:
        if table := self.next_own_turn:
            self.change(self.game.finish_card(None, table.pot))

    def name_taker(self, seat: int) -> None:
        """Say who took the card.

        With advice on, every lap has been entered, so that fixes its chips; else they are asked.
        """
        endings = self.endings(seat)
        if len(endings) == 1 or (endings and self.is_advised):
            self.change(self.game.finish_card(seat, endings[0].pot))
        elif endings:
            self.taker = seat

    def start_catch_up(self) -> None:
        self.change(self.game)
        # Moves were missed, so no stack is known until it is set.
        seats = tuple(seat.with_chips(None) for seat in self.game.table.seats)
        self.catch_up = Editor(Draft.of(replace(self.game.table, seats=seats), self.game.names))

    def tap_table(self, verb: str, detail: str) -> None:
        """Act on a tap on the table that is being set, to catch up or in a correction."""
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
        """Apply the correction, or open the first impossible entry. Returns a remark if not all of it carried on."""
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
