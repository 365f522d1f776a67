"""The game on the Game page: followed at a real table, or played against bots."""

import random
from dataclasses import dataclass, field, replace

from analysis.bots import bot
from analysis.cache import settled
from analysis.evaluation.simulation import Simulation
from analysis.players.habits import RANDOM
from analysis.players.model import default_model
from analysis.players.population import MIXED
from analysis.players.styles import ADVISOR
from analysis.players.table_reading import TableReading, readings_through
from analysis.question import Question
from analysis.review.grading import Judgement
from analysis.review.setup import MAX_HABITS, Setup
from dashboard.state.correcting import Correction
from dashboard.state.draft import Draft
from dashboard.state.editor import Editor
from dashboard.state.my_table import MyTable
from dashboard.state.undoing import MAX_CHECKPOINTS, Checkpoint, steps_of
from engine import Action, InputError, Seat
from engine.corrections import corrected
from engine.game import play_until
from engine.record import BrokenRecordError, Move, Record
from engine.rules import MAX_ROUNDS
from engine.table import Table

_dealer = random.SystemRandom()


@dataclass
class Playing:
    record: Record | None = None
    setup: Setup = field(default_factory=Setup)
    reviewing: bool = False
    moment: int | None = None  # the move that the review shows, once one is chosen
    checkpoints: tuple[Checkpoint, ...] = ()
    undone: list[Record] = field(default_factory=list, compare=False)
    skipping: bool = False  # whether the rest of a card's moves are being entered at once
    taker: int | None = None  # of that card, once chosen
    correction: Correction | None = None
    catch_up: Editor | None = None
    key: str | None = None  # in the library
    is_sheet: bool = False  # whether it came from a file that does not say who the user was
    is_stored: bool = field(default=False, compare=False)  # whether it has only just come from a file or the library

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
        if record != self.game:
            self.undone = []
        self._advance(record)

    def _advance(self, record: Record) -> None:
        if not self.setup.bots and self.game not in (record, record.undone()):
            self.checkpoints = (*self.checkpoints, Checkpoint.between(self.game, record))[-MAX_CHECKPOINTS:]
        self._show(record)

    def _show(self, record: Record) -> None:
        self.record = record
        self.skipping = False
        self.taker = None
        self.correction = None
        self.catch_up = None

    @property
    def can_undo(self) -> bool:
        if self.setup.bots:
            return any(move.table.turn == self.me for move in self.game.moves)
        return bool(self.game.entries or self.checkpoints)

    def undo(self) -> None:
        game = self.game
        if self.checkpoints and (last := self.checkpoints[-1]).steps == steps_of(game):
            self.checkpoints = self.checkpoints[:-1]
            record = last.restored(game)
        else:
            record = game.undone_until(self.me) if self.setup.bots else game.undone()
        if record != game:
            self.undone.append(game)
            self._show(record)

    def redo(self) -> None:
        if self.undone:
            self._advance(self.undone.pop())

    @property
    def is_my_turn(self) -> bool:
        return self.game.table.awaits(self.me)

    @property
    def is_paused(self) -> bool:
        """Whether the tutor has stopped a game against bots after my move."""
        return bool(self.setup.bots) and not self.is_my_turn and not self.game.table.is_over

    def styles(self, my_table: MyTable) -> tuple[str, ...]:
        return self.setup.styles(len(self.game.names), my_table.style)

    def readings(self, my_table: MyTable) -> tuple[TableReading, ...]:
        """The table as it was read before each move, and as it is now."""
        return readings_through(self.game, self.styles(my_table), default_model())

    def know(self, seat: int, style: str) -> None:
        known = list(self.setup.known or [MIXED] * len(self.game.names))
        known[seat] = style
        self.setup = replace(self.setup, known=tuple(known) if set(known) != {MIXED} else ())

    def advise_seat(self, seat: int) -> None:
        self.setup = replace(self.setup, me=seat)
        self.is_sheet = False

    def last_judgement(self, my_table: MyTable) -> Judgement | None:
        """The judgement of my move on what I could see, if it was the last one made and I had a choice."""
        move = self.move(-1) if self.game.moves else None
        if move is None or move.table.turn != self.me or not move.table.mover.chips:
            return None
        return Judgement(settled(Question.at(move.table, self.readings(my_table)[-2])), move.action)

    def play(self, action: Action, my_table: MyTable) -> None:
        if not self.setup.bots:
            self.change(self.game.play(action))
        elif self.is_my_turn:
            self.change(self.game.play(action))
            if not (self.setup.tutor and (judgement := self.last_judgement(my_table)) and judgement.matters):
                self.play_on()

    def play_on(self) -> None:
        """Let the bots move until it is my turn."""
        self.record = play_until(self.game, self.me, self._bots_move, _dealer)

    def _bots_move(self, record: Record) -> Action:
        place = (record.table.turn - self.me) % record.table.players
        style = self.setup.bots[place - 1]
        if style == ADVISOR:
            read = readings_through(record, self.styles(MyTable()), default_model())[-1]
            return settled(Question.at(record.table, read)).best
        # A bot keeps its habits for the whole game, but one that tosses a coin needs fresh tosses.
        seed = None if style == RANDOM else self.setup.habits * 10 + place
        return bot(style, seed).choose(record.table.position())

    def next_round(self, my_table: MyTable) -> "Playing":
        """The seat after the last starter starts. People are read on from where this round left them."""
        known = () if self.setup.bots else self.readings(my_table)[-1].styles
        number = min(self.setup.round + 1, MAX_ROUNDS + 1)
        playing = Playing(self.game.next_round(), replace(self.setup, known=known, round=number))
        if self.setup.bots:
            playing.play_on()
        return playing

    def start_catch_up(self) -> None:
        self._show(self.game)
        self.catch_up = Editor(Draft.of(self.game.table, self.game.names))

    def finish_catch_up(self) -> None:
        if self.catch_up:
            self.change(self.game.pick_up(self.catch_up.draft.table))

    def open_entry(self, index: int) -> None:
        self.catch_up = None
        self.correction = self.correction or Correction(self.game, self.game.entries, index)
        self.correction.open(index)

    def apply_correction(self) -> str | None:
        """Apply it, or turn to the first entry that is impossible. Returns a remark if not all of it carried on."""
        if self.correction is None:
            return None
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


def against_bots(record: Record, styles: tuple[str, ...], *, open_chips: bool, tutor: bool, me: int = 0) -> Playing:
    playing = Playing(record, Setup(me, styles, _dealer.randrange(MAX_HABITS), open_chips, tutor))
    playing.play_on()
    return playing


def played_out(draft: Draft, my_table: MyTable) -> Playing:
    """The rivals become bots of their styles. Unknown stacks are dealt one likely split, which stays hidden."""
    table = draft.table.counted()
    mine = replace(table, turn=draft.me, card=table.card or table.unseen[0])
    styles = mine.in_turn_order(draft.seated_styles(my_table))
    position = mine.position()
    deal = Simulation.of(position, styles, _dealer.getrandbits(62), default_model()).draw(0, 1)[0]
    stacks = mine.in_seating_order(deal["chips"][: table.players].tolist())
    dealt = replace(
        table, seats=tuple(Seat(seat.cards, chips) for seat, chips in zip(table.seats, stacks, strict=True))
    )
    record = Record.picked_up(draft.names, dealt)
    return against_bots(record, styles[1:], open_chips=not position.hidden_seats, tutor=True, me=draft.me)
