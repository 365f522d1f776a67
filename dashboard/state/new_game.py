"""The form for a new game."""

from dataclasses import dataclass, field

from analysis.bots import checked_bot
from analysis.players.population import MIXED
from dashboard.state.playing import Playing, against_bots
from dashboard.state.query import Link, Query, written
from engine import rules
from engine.names import MAX_NAME, checked_name, filled_names, join_names, name_key, split_names
from engine.record import Record
from engine.table import Table

WAYS = {"follow": "Follow a real game", "bots": "Play against bots", "file": "Open a file"}
LONGEST_ORDER = 2 * MAX_NAME * rules.MAX_PLAYERS  # characters
_BOT_NAMES = ("You", *(f"Bot {letter}" for letter in "ABCDEF"))
_NO_NAMES = ("",) * rules.MAX_PLAYERS
_UNKNOWN_BOTS = (MIXED,) * (rules.MAX_PLAYERS - 1)


@dataclass
class NewGame:
    way: str | None = None  # None while there is a game and the form is closed
    players: int = rules.MIN_PLAYERS
    typed: tuple[str, ...] = _NO_NAMES  # a name for each seat of the largest table, or nothing
    starter: int = 0
    tactical: bool = False
    bots: tuple[str, ...] = _UNKNOWN_BOTS
    open_chips: bool = False
    tutor: bool = True
    rounds: int = 1
    removed: int = rules.CARDS_REMOVED
    chips: int | None = None  # to start with, unless they are the usual ones
    seat_order: str = ""  # for a sheet
    file: bytes | None = field(default=None, compare=False)  # one that could not be opened yet
    games: int = field(default=1, compare=False)  # in that file
    game: int | None = field(default=None, compare=False)

    @property
    def placeholders(self) -> tuple[str, ...]:
        return _BOT_NAMES[: self.players] if self.way == "bots" else filled_names(("You",), self.players)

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

    def rename(self, seat: int, name: str) -> None:
        self.typed = (*self.typed[:seat], _tidy(name), *self.typed[seat + 1 :])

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

    def choose_bot(self, index: int, style: str) -> None:
        self.bots = (*self.bots[:index], style, *self.bots[index + 1 :])

    def started(self) -> Playing:
        record = Record(
            self.names, Table.new(self.players, self.played_by, rules.Standing((), self.rounds - 1), turn=self.first)
        )
        if self.way != "bots":
            return Playing(record)
        return against_bots(record, self.bots[: self.players - 1], open_chips=self.open_chips, tutor=self.tutor)

    def to_query(self) -> Query:
        return written(
            new=self.way,
            new_size=self.players != NewGame.players and self.players,
            new_names=self.typed != _NO_NAMES and join_names(self.typed).rstrip(","),
            new_first=self.starter,
            new_tactical=self.tactical,
            new_bots=self.bots != _UNKNOWN_BOTS and ",".join(self.bots),
            new_open=self.open_chips,
            new_silent=not self.tutor,
            new_rounds=self.rounds > 1 and self.rounds,
            new_removed=self.removed != NewGame.removed and str(self.removed),
            new_chips=self.chips is not None and str(self.chips),
            new_order=self.seat_order,
        )

    @staticmethod
    def from_link(link: Link) -> "NewGame":
        typed = link.read("new_names", lambda text: tuple(map(_tidy, split_names(text)))) or ()
        bots = link.read("new_bots", lambda text: tuple(map(checked_bot, text.split(",")))) or ()
        removed = link.number("new_removed", 0, rules.MOST_REMOVED)
        return NewGame(
            link.option("new", WAYS),
            link.number("new_size", rules.MIN_PLAYERS, rules.MAX_PLAYERS) or NewGame.players,
            (*typed, *_NO_NAMES)[: len(_NO_NAMES)],
            link.number("new_first", 0, rules.MAX_PLAYERS - 1) or 0,
            link.switch("new_tactical"),
            (*bots, *_UNKNOWN_BOTS)[: len(_UNKNOWN_BOTS)],
            link.switch("new_open"),
            not link.switch("new_silent"),
            link.number("new_rounds", 1, rules.MAX_ROUNDS + 1) or 1,
            NewGame.removed if removed is None else removed,
            link.number("new_chips", 0, rules.MAX_CHIPS),
            link.read("new_order", str) or "",
        )


def _tidy(name: str) -> str:
    return name.strip() and checked_name(name)
