"""The game on the Game page: followed at a real table, or played against bots."""

import random
from dataclasses import dataclass, field, replace

from analysis.bots import bot, checked_bot
from analysis.cache import settled
from analysis.players.habits import EXPERT, RANDOM
from analysis.players.model import default_model
from analysis.players.population import MIXED
from analysis.players.reading import Reading
from analysis.players.styles import ADVISOR, is_reading, seat_styles
from analysis.players.table_reading import TableReading, readings_through
from analysis.question import Question
from analysis.review.grading import Judgement
from dashboard.state import query as fields
from dashboard.state.editor import Editor
from dashboard.state.my_table import MyTable
from engine import Action, InputError
from engine.formats.saved_game import read_line, write_line
from engine.game import play_until
from engine.record import BrokenRecordError, Entry, Record

_MAX_BOT_SEED = 999_999
_UNDO_STEPS = 400
_dealer = random.SystemRandom()


@dataclass
class Correction:
    """Entries being put right. They become the game once every one of them is possible."""

    entries: tuple[Entry, ...]
    index: int
    fault: BrokenRecordError | None = None


@dataclass
class Playing:
    """`bots` holds a style for each other seat in turn from `me`; without bots, the game is a real one.

    `known` holds, by seat, what was known of the players before a real game: their readings start from it.
    """

    record: Record | None = None
    me: int = 0
    bots: tuple[str, ...] = ()
    bot_seed: int = 0
    open_chips: bool = False
    tutor: bool = False
    reviewing: bool = False
    moment: int = 0
    known: tuple[str, ...] = ()
    undone: list[Record] = field(default_factory=list)
    earlier: list[Record] = field(default_factory=list)
    taker: int | None = None  # while a finished card is being entered
    correction: Correction | None = None
    resync: Editor | None = None
    choosing: bool = False  # whether the set-up for a new game is open

    @property
    def game(self) -> Record:
        if self.record is None:
            raise InputError("There is no game yet.")
        return self.record

    def change(self, record: Record) -> None:
        self.earlier = [*self.earlier[-_UNDO_STEPS:], self.game]
        self.undone = []
        self._show(record)

    def _show(self, record: Record) -> None:
        self.record = record
        self.taker = None
        self.correction = None
        self.resync = None

    def undo(self) -> None:
        record = self.earlier.pop() if self.earlier else self._before_last_step()
        if record != self.game:
            self.undone.append(self.game)
            self._show(record)

    def _before_last_step(self) -> Record:
        """The game one step earlier, from the record alone, as after a reload."""
        return self.game.undone_until(self.me) if self.bots else self.game.undone()

    def redo(self) -> None:
        if self.undone:
            self.earlier.append(self.game)
            self._show(self.undone.pop())

    @property
    def is_my_turn(self) -> bool:
        return self.game.table.awaits(self.me)

    @property
    def is_paused(self) -> bool:
        """Whether the tutor has stopped a game against bots after my move."""
        return bool(self.bots) and not self.is_my_turn and not self.game.table.is_over

    def styles(self, my_table: MyTable) -> tuple[str, ...]:
        """Each seat's style before the first move. A bot's is certain, but a person's is only where reading starts."""
        seats = len(self.game.names)
        if not self.bots:
            return tuple(
                s if is_reading(s) else str(Reading(s)) for s in my_table.seated(self.known or [MIXED] * seats)
            )
        from_me = [MIXED, *(str(Reading(EXPERT)) if style == ADVISOR else style for style in self.bots)]
        return my_table.seated(from_me[(seat - self.me) % seats] for seat in range(seats))

    def readings(self, my_table: MyTable) -> tuple[TableReading, ...]:
        """The table as it was read before each move, and as it is now."""
        return readings_through(self.game, self.styles(my_table), default_model())

    def know(self, seat: int, style: str) -> None:
        known = self.known or (MIXED,) * len(self.game.names)
        self.known = (*known[:seat], style, *known[seat + 1 :])

    def last_judgement(self, my_table: MyTable) -> Judgement | None:
        """The judgement of my move, if it was the last one made and I had a choice."""
        move = self.game.moves[-1] if self.game.moves else None
        if move is None or move.table.turn != self.me or not move.table.mover.chips:
            return None
        return Judgement(settled(Question.at(move.table, self.readings(my_table)[-2])), move.action)

    def play(self, action: Action, my_table: MyTable) -> None:
        if self.bots and not self.is_my_turn:
            return  # a second tap, made before the page showed the pause
        self.change(self.game.play(action))
        if self.bots and not (self.tutor and (judgement := self.last_judgement(my_table)) and judgement.matters):
            self.play_on()

    def play_on(self) -> None:
        """Let the bots move until it is my turn."""
        self.record = play_until(self.game, self.me, self._bots_move, _dealer)

    def _bots_move(self, record: Record) -> Action:
        place = (record.table.turn - self.me) % record.table.players
        style = self.bots[place - 1]
        if style == ADVISOR:
            read = readings_through(record, self.styles(MyTable()), default_model())[-1]
            return settled(Question.at(record.table, read)).best
        # A bot keeps its habits for the whole game, but one that tosses a coin needs fresh tosses.
        seed = None if style == RANDOM else self.bot_seed * 10 + place
        return bot(style, seed).choose(record.table.position())

    def correct(self, entry: Entry | None) -> None:
        """Replace or strike out the entry being corrected. If another then fails, turn to that one."""
        if self.correction is None:
            return
        old = self.correction.entries
        index = self.correction.index
        entries = (*old[:index], *(() if entry is None else (entry,)), *old[index + 1 :])
        try:
            self.change(replace(self.game, entries=entries))
        except BrokenRecordError as fault:
            self.correction = Correction(entries, fault.entry, fault)

    def drop_impossible(self) -> None:
        if self.correction and self.correction.fault:
            self.change(replace(self.game, entries=self.correction.entries[: self.correction.fault.entry]))

    def to_query(self) -> fields.Query:
        if self.record is None:
            return {}
        game = {"g": write_line(self.record), "player": self.record.names, "me": self.me}
        bots = {"bots": ",".join(self.bots), "habits": self.bot_seed, "open": self.open_chips, "tutor": self.tutor}
        return fields.written(
            **game,
            **bots,
            review=self.reviewing,
            at=self.moment,
            known=bool(set(self.known) - {MIXED}) and ",".join(self.known),
        )

    @staticmethod
    def from_query(query: fields.Query) -> "Playing":
        line = fields.field(query, "g")
        bots = fields.field(query, "bots")
        if line is None:
            return Playing()
        record = read_line(line, query.get("player", []))
        styles = tuple(map(checked_bot, bots.split(","))) if bots else ()
        if styles and len(styles) != len(record.names) - 1:
            raise InputError(f"There are {len(styles)} bots for {len(record.names) - 1} other seats.")
        if styles and any(seat.chips is None for seat in record.table.seats):
            raise InputError("Bots cannot play a game in which stacks are unknown.")
        open_chips, tutor, reviewing = (bool(fields.number(query, key, 0, 1)) for key in ("open", "tutor", "review"))
        me = fields.number(query, "me", 0, len(record.names) - 1) or 0
        seed = fields.number(query, "habits", 0, _MAX_BOT_SEED) or 0
        moment = fields.number(query, "at", 0, 99_999) or 0
        known = fields.field(query, "known")
        seats = seat_styles(known, len(record.names)) if known else ()
        return Playing(record, me, styles, seed, open_chips, tutor, reviewing, moment, seats)


def against_bots(record: Record, styles: tuple[str, ...], *, open_chips: bool, tutor: bool) -> Playing:
    playing = Playing(record, 0, styles, _dealer.randrange(_MAX_BOT_SEED), open_chips, tutor)
    playing.play_on()
    return playing
