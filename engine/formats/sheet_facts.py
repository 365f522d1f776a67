"""What a sheet says of a game beside its cards: its rules, and how it ended."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from engine.errors import InputError, quoted
from engine.formats.sheet_rows import RowError, SheetGame, SheetLine, number_in
from engine.names import name_key
from engine.record import Record
from engine.rules import CARDS, CARDS_REMOVED, Action, Rules

_TACTICAL = re.compile(r"ta[ck]ti(c|k|sch|que)", re.IGNORECASE)
_STANDARD = re.compile(r"standard|normal|basic|classi|base", re.IGNORECASE)
_RESULTS = re.compile(r"\b(final|scores?|results?|stacks?|chips left|punkte|ergebnis|résultats?)\b", re.IGNORECASE)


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
        """These rules with a game's own.

        Its cells count for more than what was said of the sheet, and its titles for less.
        """
        variant = game.cell("variant")
        if variant and not (_TACTICAL.search(variant) or _STANDARD.search(variant)):
            raise InputError(f"The variant is {quoted(variant)}; it can be standard or tactical.")
        is_titled = self == UNSAID and any(map(_TACTICAL.search, game.titles[-1:] + game.titles[: 1 + bool(game.tab)]))
        said = replace(self, tactical=bool(_TACTICAL.search(variant)) if variant else is_titled or self.tactical)
        for name in ("start", "removed"):
            if (cell := game.cell(name)) and number_in(cell) is None:
                raise InputError(f"{quoted(cell)} in the {name} column is not a whole number.")
            said = replace(said, **{name: number_in(cell)}) if cell else said  # type: ignore[arg-type]
        return said


UNSAID = SheetRules()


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
