"""Score sheets: a CSV with a row for each card taken, and the columns card, taker and chips."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from engine import rules
from engine.errors import InputError, quoted
from engine.formats.files import FileError, decoded, decodings, from_inert, inert
from engine.names import checked_name, checked_names, name_key
from engine.record import BrokenRecordError, Record, Round
from engine.table import Table

COLUMNS = ("card", "taker", "chips")
_SEPARATORS = ",;\t| "
_MOST_ROWS_ABOVE = 1000


class RowError(FileError):
    def __init__(self, row: int, reason: object) -> None:
        super().__init__(f"Row {row}: {reason}")
        self.row = row


@dataclass(frozen=True)
class _Row:
    number: int
    card: int
    taker: str
    chips: int


def why_no_sheet(record: Record) -> str | None:
    """The reason that a sheet cannot hold this game, if there is one."""
    if record.opening != Table.new(len(record.names), turn=record.opening.turn):
        return "A score sheet holds only the standard game, and this one has other chips or known removed cards."
    if any(isinstance(entry, Table) for entry in record.entries):
        return "A score sheet needs every card from the first, and this game was picked up from a position."
    if record.table.card is not None:
        return f"A score sheet holds only taken cards, and the {record.table.card} is still on offer."
    return None if record.entries else "No card has been taken yet."


def write_sheet(record: Record) -> str:
    if reason := why_no_sheet(record):
        raise InputError(f"{reason} Save it as JSON.")
    takes = (move.table for move in record.moves if move.action is rules.Action.TAKE)
    text = io.StringIO()
    csv.writer(text).writerows([COLUMNS, *((t.card, inert(record.names[t.turn]), t.pot) for t in takes)])
    return text.getvalue()


def read_sheet(data: bytes, players: Sequence[str] | None = None) -> Record:
    """`players` gives the cyclic seat order, where the chips alone do not fix it."""
    if players is None:
        return _with_deduced_seats(_rows(decoded(data)))
    names = checked_names(players)
    rules.starting_chips(len(names))
    text = max(decodings(data), key=lambda text: sum(name.casefold() in text.casefold() for name in names))
    return _replayed(_rows(text), names)


def _heading(cell: str) -> str:
    return name_key(cell).strip("\"'#*: ")


def _split(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    try:
        yield from enumerate(reader, 1)
    except csv.Error as error:
        raise RowError(reader.line_num, f"it cannot be read as CSV ({error}).") from error


def _find_header(text: str) -> tuple[int, str, str, list[str]]:
    """The rows above the header, the text from it on, its separator, and its headings."""
    lines = re.split(r"\r\n|\r|\n", text, maxsplit=_MOST_ROWS_ABOVE)
    for index, line in enumerate(lines[:_MOST_ROWS_ABOVE]):
        if all(column in line.casefold() for column in COLUMNS):
            for separator in _SEPARATORS:
                headings = [_heading(cell) for cell in next(_split(line, separator))[1]]
                # Only a title would have other words between spaces.
                if set(COLUMNS) <= set(headings) and (separator != " " or set(headings) <= {*COLUMNS, ""}):
                    return index, "\n".join(lines[index:]), separator, headings
    missing = [column for column in COLUMNS if column not in text.casefold()]
    detail = f" {quoted(missing[0])} is missing." if missing else ""
    raise FileError(f"No row holds the three headings card, taker and chips.{detail}")


def _rows(text: str) -> list[_Row]:
    above, body, separator, headings = _find_header(text)
    for column in COLUMNS:
        if headings.count(column) > 1:
            raise RowError(above + 1, f"there are two “{column}” columns; keep one.")
    places = [headings.index(column) for column in COLUMNS]
    rows: list[_Row] = []
    for line, cells in islice(_split(body, separator), 1, None):
        if not any(cells):
            continue
        card, taker, chips = (cells[place].strip() if place < len(cells) else "" for place in places)
        if _is_remark(cells, card, taker, chips):
            continue
        try:
            if len(rows) == rules.CARDS_PLAYED:
                raise InputError(f"only {rules.CARDS_PLAYED} cards are played, and this is one more.")
            if not taker:
                raise InputError("the taker is missing.")
            name = checked_name(from_inert(taker))
            rows.append(_Row(above + line, _number(card, "card"), name, _number(chips, "chips")))
        except InputError as error:
            raise RowError(above + line, error) from error
    if not rows:
        raise FileError("The sheet has its headings, but no cards.")
    return rows


def _is_remark(cells: list[str], card: str, taker: str, chips: str) -> bool:
    """Whether a row is blank, a note, a ruled line, a total or the headings again."""
    filled = [cell.strip() for cell in cells if cell.strip()]
    if not (card + taker + chips).strip("-=:") or tuple(map(_heading, (card, taker, chips))) == COLUMNS:
        return True
    if len(filled) == 1 and not _NUMBER.fullmatch(filled[0]) and filled[0] == cells[0].strip():
        return not re.match(r"\d+\s*[,;\t|]", filled[0])
    if re.fullmatch(r"(grand |sub)?(totals?|sum):?", filled[0], re.IGNORECASE):
        return not (taker and _NUMBER.fullmatch(card) and filled[0] == taker)  # unless that is a player's name
    # Not #N/A and its like, which stand where a value was.
    return filled[0].startswith("# ") and not _NUMBER.fullmatch(chips)


# 17, 17.0, 17,00, 1.7E+01, '17 and ="17" are all ways in which spreadsheets write 17. 1,000 is ambiguous.
_NUMBER = re.compile(r"""['+]?(?:=")?(-?[0-9]{1,6}(?:[.,]0{0,2})?|[0-9](?:[.,][0-9]{1,15})?[eE]\+?0?[01])"?""")


def _number(cell: str, column: str) -> int:
    match = _NUMBER.fullmatch(unicodedata.normalize("NFKC", cell).replace("−", "-"))
    if match and (value := float(match[1].replace(",", "."))).is_integer():
        return int(value)
    if not cell:
        raise InputError(f"the {column} cell is empty" + ("; write 0 for none." if column == "chips" else "."))
    raise InputError(f"{quoted(cell)} in the {column} column is not a whole number.")


def _replayed(rows: list[_Row], names: Sequence[str]) -> Record:
    seats = {name_key(name): seat for seat, name in enumerate(names)}
    rounds = [Round(row.card, row.chips, seats.get(name_key(row.taker))) for row in rows]
    known = next((index for index, each in enumerate(rounds) if each.taker is None), len(rounds))
    first = ((rounds[0].taker or 0) - rounds[0].chips) % len(names)
    try:
        record = Record(tuple(names), Table.new(len(names), turn=first), tuple(rounds[:known]))
    except BrokenRecordError as error:
        raise RowError(rows[error.entry].number, error.reason) from error
    if known < len(rows):
        raise RowError(rows[known].number, f"{quoted(rows[known].taker)} is not one of {', '.join(names)}.")
    return record


def _seating(rows: list[_Row], players: int) -> list[str | None]:
    """Who sits where, from the first player, if the table has this size."""
    claims: dict[int, _Row] = {}
    seat = 0
    for row in rows:
        seat = (seat + row.chips) % players
        for other_seat, other in claims.items():
            if (other_seat == seat) != (name_key(other.taker) == name_key(row.taker)):
                clash = f"the seat of {quoted(other.taker)} in" if other_seat == seat else "another seat than in"
                raise RowError(
                    row.number,
                    f"with {row.chips} on the card, {quoted(row.taker)} would have {clash} row {other.number}. "
                    "Check the chips and the spelling, and that no row is missing.",
                )
        claims.setdefault(seat, row)
    return [claims[seat].taker if seat in claims else None for seat in range(players)]


def _with_deduced_seats(rows: list[_Row]) -> Record:
    fits: list[tuple[Record, bool]] = []
    faults: list[RowError] = []
    for players in range(rules.MIN_PLAYERS, rules.MAX_PLAYERS + 1):
        try:
            names = _seating(rows, players)
            record = _replayed(rows, [name or f"(seat {seat})" for seat, name in enumerate(names, 1)])
            fits.append((record, None not in names))
        except RowError as error:
            faults.append(error)
    if not fits:
        takers = len({name_key(row.taker) for row in rows})
        likeliest = faults[min(max(takers - rules.MIN_PLAYERS, 0), len(faults) - 1)]
        raise max([likeliest, *faults], key=lambda fault: fault.row)
    if len(fits) > 1 or not fits[0][1]:
        sizes = " or ".join(str(len(record.names)) for record, _ in fits)
        raise FileError(
            f"The sheet fits a table of {sizes}, and does not show who sat in every seat. "
            "Give the players in seat order (--players A,B,C)."
        )
    return fits[0][0]
