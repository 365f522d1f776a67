"""Who sat at a recorded game, beyond their names: the advised seat, the bots, and what was known of the people."""

import re
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from analysis.players.model import Model
from analysis.players.styles import (
    EXPERT,
    MIXED,
    PRIORS,
    UNSET,
    Advisor,
    Drawn,
    Prior,
    Read,
    Style,
    Unset,
    as_rival,
    filled,
    parse_bot,
    parse_style,
)
from analysis.players.table_reading import TableReading, readings_through
from engine import InputError, rules
from engine.errors import quoted
from engine.formats.files import listed, whole_number
from engine.formats.saved_game import read_game, setup_fields, write_json
from engine.formats.sheet_facts import UNSAID, SheetRules
from engine.record import Record
from engine.rules import checked_number

MAX_BOTS_SEED = 999_999
MAX_MOVES = 9999  # more than any game has
PERSON = "person"


def new_key() -> str:
    """A name for a stored game, or for a match."""
    return secrets.token_hex(6)


def checked_key(text: object, meaning: str) -> str:
    if not re.fullmatch(r"[0-9a-f]{1,32}", str(text)):
        raise InputError(f"{meaning} is {quoted(text)}, not up to 32 hexadecimal digits.")
    return str(text)


@dataclass(frozen=True)
class Setup:
    """How a game was played or followed. A score sheet has no setup, and whose game it is follows from its names."""

    me: int = 0  # the seat that gets advice, or that a person plays against bots
    # For each other seat in turn from `me`: its bot, or None for a person. A game with real cards has no such list.
    bots: tuple[Style | Advisor | None, ...] = ()
    seed: int = 0  # from which the bots draw their habits
    open_chips: bool = False
    tutor: bool = False
    known: tuple[Style | Unset, ...] = ()  # by seat: the style from which each person's reading starts
    match: str = ""  # what the rounds of one match share
    round: int = 1
    table: Prior = MIXED  # “Your rivals”
    aided: tuple[int, ...] = ()  # the numbers of the moves that followed a hint, or that a bot made for a person

    def __post_init__(self) -> None:
        checked_number(self.seed, "“habits”", 0, MAX_BOTS_SEED)
        checked_number(self.round, "“round”", 1, rules.MAX_ROUNDS + 1)
        if self.match:
            checked_key(self.match, "“match”")

    def check(self, record: Record) -> None:
        seats = len(record.names)
        checked_number(self.me, "“me”", 0, seats - 1)
        if self.bots and len(self.bots) != seats - 1:
            raise InputError(f"There are {len(self.bots)} bots for {seats - 1} other seats.")
        if self.bots and not record.table.is_known:
            raise InputError("Bots cannot play a game in which stacks are unknown.")
        if self.known and len(self.known) != seats:
            raise InputError(f"“known” has {len(self.known)} styles for {seats} players.")

    @property
    def is_solo(self) -> bool:
        """Whether one person plays against bots alone."""
        return bool(self.bots) and None not in self.bots

    def bot_at(self, seat: int) -> Style | Advisor | None:
        return (None, *self.bots)[seat - self.me] if self.bots else None

    def styles(self, seats: int) -> tuple[Style, ...]:
        """Each seat's style before the first move. A bot's is certain, but a person's is where the reading starts."""

        def style_at(seat: int) -> Style | Unset:
            if (bot := self.bot_at(seat)) is not None:
                return Read.starting_from(EXPERT) if isinstance(bot, Advisor) else as_rival(bot)
            known = self.known[seat] if self.known else UNSET
            return known if isinstance(known, Drawn | Unset) else Read.starting_from(known)

        return filled(map(style_at, range(seats)), self.table)

    def readings(self, record: Record, model: Model) -> tuple[TableReading, ...]:
        """The table as it was read before each move, and as it is now."""
        return readings_through(record, self.styles(len(record.names)), model)

    def viewer(self, record: Record) -> int | None:
        """The seat from which the other stacks have to stay hidden, if any."""
        return self.me if self.bots and not self.open_chips and not record.table.is_over else None


def write_setup(setup: Setup | None) -> dict[str, Any]:
    """The object that saved games, exports and the library hold."""
    if setup is None:
        return {}
    texts = {"bots": list(map(write_bot, setup.bots)), "known": list(map(str, setup.known)), "table": str(setup.table)}
    fields = vars(setup) | texts
    return {"habits" if name == "seed" else name: value for name, value in fields.items() if name != "aided" or value}


def write_bot(bot: Style | Advisor | None) -> str:
    return PERSON if bot is None else str(bot)


def read_bot(text: object) -> Style | Advisor | None:
    return None if text == PERSON else parse_bot(text)


def read_setup(fields: object) -> Setup | None:
    if not isinstance(fields, dict):
        raise InputError("“setup” should be an object, in braces.")
    if not fields:
        return None
    for key in ("open_chips", "tutor"):
        if not isinstance(fields.get(key, False), bool):
            raise InputError(f"“{key}” is {quoted(fields[key])}; it can be true or false.")
    if (table := str(fields.get("table", MIXED))) not in PRIORS:
        raise InputError(f"“table” is {quoted(table)}; it can be {', '.join(PRIORS)}.")
    bots, known = (listed(fields.get(key, []), f"“{key}”", rules.MAX_PLAYERS) for key in ("bots", "known"))
    return Setup(
        whole_number(fields.get("me", 0), "“me”"),
        tuple(map(read_bot, bots)),
        whole_number(fields.get("habits", 0), "“habits”"),
        fields.get("open_chips", False),
        fields.get("tutor", False),
        tuple(as_rival(parse_style(style)) for style in known),
        str(fields.get("match", "")),
        whole_number(fields.get("round", 1), "“round”"),
        PRIORS[table],
        tuple(whole_number(move, "An aided move") for move in listed(fields.get("aided", []), "“aided”", MAX_MOVES)),
    )


def write_saved(record: Record, setup: Setup | None) -> str:
    return write_json(record, write_setup(setup))


def read_saved(
    data: bytes,
    players: Sequence[str] | None = None,
    game: int | None = None,
    said: SheetRules = UNSAID,
    code_page: str | None = None,
) -> tuple[Record, Setup | None]:
    """A saved game, or one game of a score sheet."""
    record = read_game(data, players, game=game, said=said, code_page=code_page)
    if setup := read_setup(setup_fields(data)):
        setup.check(record)
    return record, setup
