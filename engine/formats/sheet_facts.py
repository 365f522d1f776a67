"""What a sheet says of a game beside its cards: its rules, when it was played, and how it ended."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from dateutil import parser

from engine.errors import InputError, quoted
from engine.formats.sheet_rows import RowError, SheetGame, SheetLine, number_in
from engine.names import name_key
from engine.record import Record
from engine.rules import CARDS, CARDS_REMOVED, Action, Rules

_TACTICAL = re.compile(r"ta[ck]ti(c|k|sch|que)", re.IGNORECASE)
_STANDARD = re.compile(r"standard|normal|basic|classi|base", re.IGNORECASE)
_ISO_OR_DOTTED = re.compile(r"\b(\d{4}-\d\d-\d\d([T ]\d\d:\d\d\S*)?|\d\d?\.\d\d?\.\d{4})")
_SLASHED = re.compile(r"(\d\d?)[/-](\d\d?)[/-]\d{2,4}\b")
_RESULTS = re.compile(r"\b(final|scores?|results?|stacks?|chips left|punkte|ergebnis|résultats?)\b", re.IGNORECASE)
_SERIAL = re.compile(r"[3-7]\d{4}([.,]\d+)?")  # a spreadsheet's count of days, from a cell that lost its format
_SERIAL_ZERO = datetime(1899, 12, 30)
_NO_YEAR = datetime(1, 1, 1)


@dataclass(frozen=True)
class SheetRules:
    """The rules as far as someone has said them. What nobody has said is as in the standard game."""

    tactical: bool | None = None
    start: int | None = None
    removed: int | None = None

    @property
    def cards_played(self) -> int:
        return len(CARDS) - (CARDS_REMOVED if self.removed is None else self.removed)

    def at(self, players: int) -> Rules:
        removed = len(CARDS) - self.cards_played
        return Rules.of(players, tactical=bool(self.tactical), removed=removed, start=self.start)

    def with_sheets(self, game: SheetGame) -> "SheetRules":
        """A game's own cells count for more than what was said of the whole sheet, and its titles for less."""
        variant = game.cell("variant")
        if variant and not (_TACTICAL.search(variant) or _STANDARD.search(variant)):
            raise InputError(f"The variant is {quoted(variant)}; it can be standard or tactical.")
        is_titled = self == UNSAID and any(map(_TACTICAL.search, game.titles[-1:] + game.titles[:1]))
        said = replace(self, tactical=bool(_TACTICAL.search(variant)) if variant else is_titled or self.tactical)
        for name in ("start", "removed"):
            if (cell := game.cell(name)) and number_in(cell) is None:
                raise InputError(f"{quoted(cell)} in the {name} column is not a whole number.")
            said = replace(said, **{name: number_in(cell)}) if cell else said  # type: ignore[arg-type]
        return said


UNSAID = SheetRules()


def dates_played(games: Sequence[SheetGame]) -> list[str | None]:
    """Each game's, in ISO 8601 and with any offset kept: from its own cells, or else from the last title with one."""
    texts: list[tuple[str, str]] = []
    for game in games:
        titled = [found[0] for title in game.titles if (found := _ISO_OR_DOTTED.search(title))]
        day = game.cell("date") or next(reversed(titled), "") or (texts[-1][0] if texts else "")
        texts.append((day, game.cell("time")))
    slashed = [found for day, _ in texts if (found := _SLASHED.match(day))]
    day_first, month_first = (any(int(found[part]) > 12 for found in slashed) for part in (1, 2))
    if not (day_first or month_first) and (doubtful := [each for each in slashed if int(each[1]) != int(each[2])]):
        raise InputError(
            f"The date {quoted(doubtful[0][0])} may have the day first, or the month. Write dates as 2026-03-01."
        )
    return [_iso(day, time, day_first=day_first or "." in day[:3]) for day, time in texts]


def _iso(day: str, time: str, *, day_first: bool) -> str | None:
    """None for words such as “Friday”, which give no year."""
    if _SERIAL.fullmatch(day):
        day = str(_SERIAL_ZERO + timedelta(seconds=round(float(day.replace(",", ".")) * 86_400))).removesuffix(
            " 00:00:00"
        )
    for text in (f"{day} {time}"[:80], day[:80]):
        with suppress(OverflowError, ValueError):
            found = parser.parse(text, default=_NO_YEAR, dayfirst=day_first and not day[:4].isdecimal())
            return found.isoformat(timespec="seconds") if 1970 < found.year < 3000 else None
    return None


def check_results(game: SheetGame, record: Record) -> None:
    """Refuse a finished game whose sheet gives a score or a stack that its rows do not lead to."""
    if not record.table.is_over:
        return
    seats = {name_key(name): seat for seat, name in enumerate(record.names)}
    takes = [move.table.after(Action.TAKE) for move in record.moves if move.action is Action.TAKE]
    for line, name, given in _results(game, list(seats)):
        seat = record.table.seats[seats[name]]
        # A column may run along with the game, and may leave the chips out of the score.
        then = [table.seats[table.turn] for table in takes if table.turn == seats[name] and line.is_card_row]
        if not any(given in (each.score, each.stack, each.score + each.stack) for each in (seat, *then[-1:])):
            raise RowError(
                line.number,
                f"it gives {record.names[seats[name]]} {given}, but the cards lead to a score of {seat.score} with a "
                f"stack of {seat.stack}, from {record.opening.rules.start} chips at the start. Check that figure, the "
                "rows and the rules.",
            )


def _results(game: SheetGame, names: Sequence[str]) -> Iterator[tuple[SheetLine, str, int]]:
    """Each player's last cells in a score or stack column, and their figures under a word such as “scores”."""
    last = {name_key(line.taker): line for line in game.lines if line.is_card_row}
    for name, line in last.items():
        figures = (number_in(cell) for cell in (line.score, line.stack))
        yield from ((line, name, figure) for figure in figures if figure is not None and name in names)
    is_result = False
    for line in (line for line in game.lines if line.number > max(each.number for each in last.values())):
        is_result = is_result or bool(_RESULTS.search(line.whole))
        for name in names if is_result else ():
            if found := re.search(rf"(?<!\w){re.escape(name)}:? ([-−]?\d{{1,3}})\b", name_key(line.whole)):
                yield line, name, int(found[1].replace("−", "-"))
