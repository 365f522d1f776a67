"""The form for a new game."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from analysis.advice.words.rivals import LEVELS
from analysis.play import dealing
from analysis.play.setup import Setup
from analysis.players.model import default_model
from analysis.players.styles import Advisor, Style, parse_bot
from dashboard.state.playing import Playing
from dashboard.state.shared_table import Place, SharedTable
from engine import rules
from engine.formats.sheet_facts import UNSAID, SheetRules
from engine.names import BOT_NAMES, MAX_NAME, YOU, checked_name, filled_names, is_placeholder, name_key
from engine.record import Record
from engine.table import Table

WAYS = {
    "follow": "Follow a real game",
    "bots": "Play against bots",
    "friends": "With friends",
    "scores": "Scores only",
    "file": "Open a file",
}
LONGEST_ORDER = 2 * MAX_NAME * rules.MAX_PLAYERS  # characters
_LONGEST_SCORE = 10  # characters
_NO_NAMES = ("",) * rules.MAX_PLAYERS
_FIRST_LEVEL = (parse_bot(next(iter(LEVELS))),) * (rules.MAX_PLAYERS - 1)


@dataclass
class NewGame:
    way: str | None = None  # None while there is a game and the form is closed
    players: int = rules.MIN_PLAYERS
    typed: tuple[str, ...] = _NO_NAMES  # a name for each seat of the largest table, or nothing
    starter: int = 0
    tactical: bool = False
    bots: tuple[Style | Advisor, ...] = _FIRST_LEVEL
    open_chips: bool = False
    tutor: bool = True
    advises: bool = True
    is_online: bool = False  # with friends: whether the server deals
    scores: tuple[str, ...] = _NO_NAMES  # as typed, for a game that is kept by those alone
    day: str | None = None  # on which that game was played, unless it was today
    rounds: int = 1
    removed: int = rules.CARDS_REMOVED
    chips: int | None = None  # to start with, unless they are the usual ones
    seat_order: str = ""  # for a sheet
    sheet_rules: SheetRules = field(default=UNSAID, compare=False)
    file: bytes | None = field(default=None, compare=False)  # one that could not be opened yet
    games: int = field(default=1, compare=False)  # in that file
    game: int | None = field(default=None, compare=False)
    has_recalled: bool = field(default=False, compare=False)  # whether the last game's players have been filled in

    @property
    def placeholders(self) -> tuple[str, ...]:
        return (YOU, *BOT_NAMES)[: self.players] if self.way == "bots" else filled_names((YOU,), self.players)

    @property
    def names(self) -> tuple[str, ...]:
        typed = _NO_NAMES if self.way == "bots" else self.typed
        return tuple(typed[seat] or name for seat, name in enumerate(self.placeholders))

    @property
    def first(self) -> int:
        return self.starter if self.starter < self.players else 0

    @property
    def played_by(self) -> rules.Rules:
        return rules.Rules.of(self.players, tactical=self.tactical, removed=self.removed, start=self.chips)

    def recall(self, names: Sequence[str], me: int) -> None:
        """Fill in an earlier game's players, from the user's seat on."""
        ordered = ("" if is_placeholder(name) else name for name in (*names[me:], *names[:me]))
        self.typed = (*ordered, *_NO_NAMES)[: len(_NO_NAMES)]
        self.players = len(names)

    def rename(self, seat: int, name: str) -> None:
        self.typed = (*self.typed[:seat], tidy_name(name), *self.typed[seat + 1 :])

    def set_score(self, seat: int, text: str) -> None:
        self.scores = (*self.scores[:seat], text.strip()[:_LONGEST_SCORE], *self.scores[seat + 1 :])

    def seat(self, name: str) -> None:
        """Put a friend in the first seat without a name, or in a new one; or take them out again."""
        typed = list(map(name_key, self.typed[: self.players]))
        if name_key(name) in typed:
            self.rename(typed.index(name_key(name)), "")
        elif "" in typed[1:]:
            self.rename(typed.index("", 1), name)
        else:
            rules.starting_chips(self.players + 1)
            self.rename(self.players, name)
            self.players += 1

    def choose_level(self, style: Style | Advisor) -> None:
        self.bots = (style,) * len(self.bots)

    def choose_bot(self, index: int, style: Style | Advisor) -> None:
        self.bots = (*self.bots[:index], style, *self.bots[index + 1 :])

    def started(self) -> Playing:
        record = Record(
            self.names, Table.new(self.players, self.played_by, rules.Standing((), self.rounds - 1), turn=self.first)
        )
        if self.way != "bots":
            return Playing(record, advises=self.advises)
        setup = Setup(bots=self.bots[: self.players - 1], open_chips=self.open_chips, tutor=self.tutor)
        return Playing(*dealing.new_game(record, setup, default_model()), first_unseen=0)

    def shared_table(self, host: Place) -> SharedTable:
        """A table with the host in its first seat. With real cards, the other names wait for their phones."""
        terms = {"tactical": self.tactical, "removed": self.removed, "start": self.chips}
        table = SharedTable(self.is_online, [Place()], terms, self.rounds, str(self.bots[0]))
        table.resize(self.players)
        table.sit(0, host)
        for seat in () if self.is_online else range(1, self.players):
            table.name_seat(seat, self.typed[seat])
        return table


def tidy_name(name: str) -> str:
    return name.strip() and checked_name(name)
