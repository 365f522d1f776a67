"""Score sheets: a CSV with a row for each card taken, and the columns card, taker and chips."""

import csv
import io
from collections.abc import Sequence
from contextlib import suppress

from engine import rules
from engine.errors import InputError
from engine.formats.files import decodings, inert
from engine.formats.sheet_rows import COLUMNS, SEAT_ORDER, Row, RowError, SheetGame, sheet_games
from engine.formats.sheet_slips import Seating, check_cards, named, replayed, slip_in
from engine.names import checked_names, join_names, name_key, split_names
from engine.record import Record
from engine.table import Table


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
    if not _shows_seats(_fits(rows)):
        heading.append(SEAT_ORDER)
        cells[0].append(inert(join_names(record.names)))
    text = io.StringIO()
    csv.writer(text).writerows([heading, *([*row, ""][: len(heading)] for row in cells)])
    return text.getvalue()


def read_sheet(data: bytes, players: Sequence[str] | None = None, *, game: int | None = None) -> Record:
    """`players` gives the cyclic seat order, where the sheet does not fix it. `game` counts from 1."""
    games = _games_in(data, players)
    if not (len(games) == 1 if game is None else 1 <= game <= len(games)):
        raise GameChoiceError(len(games), game)
    return _record(games[(game or 1) - 1], players)


def read_whole_sheet(data: bytes, players: Sequence[str] | None = None) -> list[Record]:
    """Every game. `players` is for those in which nobody else took a card, since a table may change between games."""
    games = _games_in(data, players)
    given = set(map(name_key, players or ()))
    fitting = [{name_key(row.taker) for row in game.rows(players or ())} <= given for game in games]
    return [
        _record(game, players if fits or not any(fitting) else None) for game, fits in zip(games, fitting, strict=True)
    ]


def _games_in(data: bytes, players: Sequence[str] | None) -> list[SheetGame]:
    names = [name.casefold() for name in checked_names(players or ())]
    return sheet_games(max(decodings(data), key=lambda text: sum(name in text.casefold() for name in names)))


def _record(chosen: SheetGame, players: Sequence[str] | None) -> Record:
    names = checked_names(players or split_names(chosen.seat_order))
    if names or players is not None:
        rules.starting_chips(len(names))
    rows = chosen.rows(names)
    check_cards(rows)
    if names:
        with suppress(RowError):
            return replayed(rows, names)
    elif _shows_seats(fits := _fits(rows)):
        return replayed(rows, named(fits[0]))
    elif fits:
        sizes = " or ".join(str(len(seating)) for seating in fits)
        raise SeatOrderError(
            f"The sheet fits a table of {sizes}, and does not show who sat in every seat. "
            "Give the players in seat order."
        )
    raise slip_in(rows, names)


def _seating(rows: Sequence[Row], players: int) -> Seating:
    """Who sits where, from the first player, by the first row that reaches each seat of a table of this size."""
    takers: dict[int, str] = {}
    seat = 0
    for row in rows:
        seat = (seat + row.chips) % players
        if name_key(row.taker) not in map(name_key, takers.values()):
            takers.setdefault(seat, row.taker)
    return tuple(map(takers.get, range(players)))


def _fits(rows: Sequence[Row]) -> list[Seating]:
    """The seatings with which the rows are a possible game."""
    fits = []
    for players in range(rules.MIN_PLAYERS, rules.MAX_PLAYERS + 1):
        with suppress(RowError):
            replayed(rows, named(seating := _seating(rows, players)))
            fits.append(seating)
    return fits


def _shows_seats(fits: Sequence[Seating]) -> bool:
    return len(fits) == 1 and None not in fits[0]
