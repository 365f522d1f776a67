"""Who sat at a recorded game, beyond their names: the user, the bots, and what was known of the people."""

import re
from dataclasses import asdict, dataclass
from typing import Any

from analysis.bots import checked_bot
from analysis.players.habits import EXPERT
from analysis.players.population import MIXED, SHARES
from analysis.players.reading import Reading
from analysis.players.styles import ADVISOR, checked_style, is_reading
from analysis.question import checked_number
from engine import InputError, rules
from engine.errors import quoted
from engine.formats.files import listed, whole_number
from engine.record import Record

MAX_HABITS = 999_999


@dataclass(frozen=True)
class Setup:
    me: int = 0
    bots: tuple[str, ...] = ()  # a style for each other seat, in turn from `me`; none in a real game
    habits: int = 0  # the seed from which the bots draw theirs
    open_chips: bool = False
    tutor: bool = False
    known: tuple[str, ...] = ()  # by seat: the style from which each person's reading starts
    match: str = ""  # what the rounds of one match share
    round: int = 1

    def checked(self, record: Record) -> "Setup":
        seats = len(record.names)
        checked_number(self.me, "“me”", 0, seats - 1)
        checked_number(self.round, "“round”", 1, rules.MAX_ROUNDS + 1)
        if not re.fullmatch(r"[0-9a-f]{0,32}", self.match):
            raise InputError(f"“match” is {quoted(self.match)}, not up to 32 hexadecimal digits.")
        checked_number(self.habits, "“habits”", 0, MAX_HABITS)
        if self.bots and len(self.bots) != seats - 1:
            raise InputError(f"There are {len(self.bots)} bots for {seats - 1} other seats.")
        if self.bots and any(seat.chips is None for seat in record.table.seats):
            raise InputError("Bots cannot play a game in which stacks are unknown.")
        if self.known and len(self.known) != seats:
            raise InputError(f"“known” has {len(self.known)} styles for {seats} players.")
        return self

    def styles(self, seats: int, rivals: str = MIXED) -> tuple[str, ...]:
        """Each seat's style before the first move, with `rivals` for those who have none.

        A bot's is certain, but a person's is only where the reading starts.
        """
        from_me = [MIXED, *(str(Reading(EXPERT)) if style == ADVISOR else style for style in self.bots)]
        given = [from_me[seat - self.me] for seat in range(seats)] if self.bots else self.known or [MIXED] * seats
        seated = (rivals if style == MIXED else style for style in given)
        return tuple(style if self.bots or is_reading(style) else str(Reading(style)) for style in seated)

    def viewer(self, record: Record) -> int | None:
        """The seat from which the other stacks have to stay hidden, if any."""
        return self.me if self.bots and not self.open_chips and not record.table.is_over else None

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"bots": list(self.bots), "known": list(self.known)}

    @staticmethod
    def from_dict(fields: dict[str, Any], record: Record) -> "Setup":
        def switch(key: str) -> bool:
            if not isinstance(value := fields.get(key, False), bool):
                raise InputError(f"“{key}” is {quoted(value)}; it can be true or false.")
            return value

        return Setup(
            whole_number(fields.get("me", 0), "“me”"),
            tuple(map(checked_bot, listed(fields.get("bots", []), "“bots”", rules.MAX_PLAYERS))),
            whole_number(fields.get("habits", 0), "“habits”"),
            switch("open_chips"),
            switch("tutor"),
            tuple(map(checked_style, listed(fields.get("known", []), "“known”", rules.MAX_PLAYERS))),
            str(fields.get("match", "")),
            whole_number(fields.get("round", 1), "“round”"),
        ).checked(record)


def rivals_of(fields: dict[str, Any]) -> str:
    """The “My table” with which a game was saved."""
    if (style := str(fields.get("table", MIXED))) not in SHARES:
        raise InputError(f"“table” is {quoted(style)}; it can be {', '.join(SHARES)}.")
    return style
