"""Score sheets: a CSV or a workbook with a row for each card taken, and the columns card, taker and chips."""

import csv
import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from engine import rules
from engine.errors import InputError, quoted
from engine.formats.files import decoded, from_inert, inert, is_workbook
from engine.formats.final_scores import FinalScores, read_final_scores
from engine.formats.sheet_dates import SheetDates
from engine.formats.sheet_facts import UNSAID, SheetRules, check_results
from engine.formats.sheet_rows import (
    COLUMNS,
    MAX_ROWS,
    SEAT_ORDER,
    NoGameError,
    Row,
    RowError,
    SheetGame,
    check_not_by_move,
    sheet_games,
)
from engine.formats.sheet_slips import RulesError, Seating, check_cards, named, replayed, slip_in
from engine.formats.workbooks import tabs_of
from engine.names import checked_names, join_names, name_key, split_names
from engine.record import Record
from engine.table import Table

_FEWEST_TO_SHOW_AN_ORDER = 10  # rows


class SeatOrderError(InputError):
    """The sheet can be read once the players are given in seat order."""


class GameChoiceError(InputError):
    """The file can be read once one of its games is chosen."""

    def __init__(self, games: int, chosen: int | None) -> None:
        holds = f"The file holds {games} game{'s' * (games > 1)}"
        super().__init__(f"{holds}. Choose one." if chosen is None else f"{holds}, so there is no game {chosen}.")
        self.games = games


def why_no_sheet(record: Record) -> str | None:
    """The reason that a sheet cannot hold this game, if there is one."""
    if record.opening != Table.new(len(record.names), turn=record.opening.turn):
        return "A score sheet holds only the standard game, and this one has other rules or is part of a match."
    if any(isinstance(entry, Table) for entry in record.entries):
        return "A score sheet needs every card from the first, and this game was picked up from a position."
    if record.table.card is not None:
        return f"A score sheet holds only taken cards, and the {record.table.card} is still on offer."
    return None if record.entries else "No card has been taken yet."


def write_sheet(record: Record) -> str:
    if reason := why_no_sheet(record):
        raise InputError(f"{reason} Save it as JSON.")
    takes = (move.table for move in record.moves if move.action is rules.Action.TAKE)
    rows = [Row(0, table.card or 0, record.names[table.turn], table.pot) for table in takes]
    heading: list[object] = list(COLUMNS)
    cells: list[list[object]] = [[row.card, inert(row.taker), row.chips] for row in rows]
    if not _shows_seats(_fits(rows, UNSAID)):
        heading.append(SEAT_ORDER)
        cells[0].append(inert(join_names(record.names)))
    if record.table.is_over and rules.TACTICAL.removed.isdisjoint(row.card for row in rows):
        heading.append("variant")
        cells[0].append("standard")
    text = io.StringIO()
    csv.writer(text).writerows([heading, *([*row, "", ""][: len(heading)] for row in cells)])
    return text.getvalue()


class Sheet:
    """A sheet's games. `players` gives the cyclic seat order where it does not, and `said` its rules."""

    def __init__(
        self, data: bytes, players: Sequence[str] | None = None, said: SheetRules = UNSAID, code_page: str | None = None
    ) -> None:
        self._texts = _texts(data, code_page)
        self._players = players
        self._said = said
        self.games: list[SheetGame] = []
        self.other_tabs: list[str] = []  # those that hold something, but no game
        faults = []
        rows = 0
        for tab, text in self._texts.items():
            try:
                with _naming(tab):
                    self.games += (games := sheet_games(text, tab))
            except NoGameError as error:
                faults += [error] * bool(text)
                self.other_tabs += [tab] * bool(text)
                continue
            if (rows := rows + sum(len(game.lines) for game in games)) > MAX_ROWS:
                raise InputError(f"The workbook has more rows than the limit of {MAX_ROWS:,}.")
        if not self.games:
            raise faults[0] if faults else InputError("The workbook is empty.")
        self._dates = SheetDates(self.games)

    def played(self, game: int) -> str:
        """When that game, counted from 1, was played. It is in ISO 8601, or empty if the sheet does not say."""
        with _naming(self.games[game - 1].tab):
            return self._dates.played(game - 1)

    def chosen(self, game: int | None) -> Record:
        """The only game, or that one, counted from 1."""
        if not (len(self.games) == 1 if game is None else 1 <= game <= len(self.games)):
            raise GameChoiceError(len(self.games), game)
        return self._read(self.games[(game or 1) - 1], self._players)

    def every_game(self) -> list[Record]:
        """Every game of the sheet. The given players apply only to games in which nobody else took a card."""
        given = set(map(name_key, self._players or ()))
        fitting = [{name_key(line.taker) for line in game.lines if line.is_take} <= given for game in self.games]
        pairs = zip(self.games, fitting, strict=True)
        return [self._read(game, self._players if fits or not any(fitting) else None) for game, fits in pairs]

    def _read(self, game: SheetGame, players: Sequence[str] | None) -> Record:
        with _naming(game.tab):
            return self._record(game, players)

    def _record(self, game: SheetGame, players: Sequence[str] | None) -> Record:
        said = self._said.with_sheets(game)
        names = checked_names(players or split_names(from_inert(game.cell("seat_order"))))
        said.at(len(names) if names or players is not None else rules.MIN_PLAYERS)
        try:
            rows = game.rows(names, said.cards_played)
            check_cards(rows)
            record = _replayed(rows, names, said)
        except RowError:
            check_not_by_move(self._texts[game.tab])
            raise
        if said == UNSAID and record.table.is_over and rules.TACTICAL.removed.isdisjoint(row.card for row in rows):
            raise RulesError(
                f"The game from row {min(row.number for row in rows)} has none of the 10, 20 and 30, as only 1 "
                "standard game in 65 does. So it is probably tactical, with 10 chips each. Say its rules."
            )
        check_results(game, record)
        return record


def _texts(data: bytes, code_page: str | None) -> dict[str, str]:
    """A file's text by tab. A CSV file has one, without a name."""
    return tabs_of(data) if is_workbook(data) else {"": decoded(data, code_page=code_page)}


def scores_in(data: bytes, code_page: str | None = None) -> tuple[list[FinalScores], list[str]]:
    """The games of a sheet of final scores, and the names of any other tabs that hold something."""
    games, other_tabs = [], []
    for tab, text in _texts(data, code_page).items():
        try:
            with _naming(tab):
                games += read_final_scores(text)
        except NoGameError:
            other_tabs += [tab] * bool(text)
    return games, other_tabs


@contextmanager
def _naming(tab: str) -> Iterator[None]:
    """A context in which a refusal also names the workbook's tab, and keeps its type."""
    try:
        yield
    except InputError as error:
        if tab:
            error.args = (f"Tab {quoted(tab)}: {error}",)
        raise


def _replayed(rows: Sequence[Row], names: Sequence[str], said: SheetRules) -> Record:
    """The game that some rows give. A sheet that fits only from the bottom up has the newest card first."""
    for ordered in (rows, rows[::-1]) if len(rows) >= _FEWEST_TO_SHOW_AN_ORDER else (rows,):
        if names:
            with suppress(RowError):
                return replayed(ordered, names, said)
        elif _shows_seats(fits := _fits(ordered, said)):
            return replayed(ordered, named(fits[0]), said)
        elif fits:
            sizes = " or ".join(str(len(seating)) for seating in fits)
            raise SeatOrderError(
                f"The sheet fits a table of {sizes}, and does not show who sat in every seat. "
                "Give the players in seat order."
            )
    raise slip_in(rows, names, said)


def _seating(rows: Sequence[Row], players: int) -> Seating:
    """Who sits where, from the first player, by the first row that reaches each seat of a table of this size."""
    takers: dict[int, str] = {}
    seat = 0
    for row in rows:
        seat = (seat + row.chips) % players
        if name_key(row.taker) not in map(name_key, takers.values()):
            takers.setdefault(seat, row.taker)
    return tuple(map(takers.get, range(players)))


def _fits(rows: Sequence[Row], said: SheetRules) -> list[Seating]:
    """The seatings with which the rows are a possible game."""
    fits = []
    for players in range(rules.MIN_PLAYERS, rules.MAX_PLAYERS + 1):
        with suppress(InputError):
            replayed(rows, named(seating := _seating(rows, players)), said)
            fits.append(seating)
    return fits


def _shows_seats(fits: Sequence[Seating]) -> bool:
    return len(fits) == 1 and None not in fits[0]
