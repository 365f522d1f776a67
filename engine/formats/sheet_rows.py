"""Finds the games in a score sheet's text, and the card rows of each among its titles, notes and totals."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from engine import rules
from engine.errors import InputError, quoted
from engine.formats.files import from_inert
from engine.names import checked_name, name_key

COLUMNS = ("card", "taker", "chips")
SEAT_ORDER = "seat order"
MAX_ROWS = 30_000

# A column's own name wins over its other headings.
_HEADINGS = {
    "card": r"card|cards|card (number|no|nr|value|taken)|number|value",
    "taker": r"taker|players?|player name|name|who|who took( it)?|taken by|took( it)?|by|owner",
    "chips": r"(chip|token|counter|coin)s?( on( it| card| the card)?| taken| gained| collected)?|pot",
    "game": r"game( number| no| nr| id)?",
    "round": r"round( number| no| nr)?",
    "table": r"table( number| no| nr| id| name)?",
    SEAT_ORDER: SEAT_ORDER,
}
_ANY_HEADING = re.compile("|".join(f"(?P<_{at}>{words})" for at, words in enumerate(_HEADINGS.values())))
_SEPARATORS = ",;\t| "
_MOST_ROWS_ABOVE = 1000
_LONGEST_HEADER = 2000
# 17, 17.0, 17,00, 1.7E+01, '17 and ="17" are all ways in which spreadsheets write 17. 1,000 is ambiguous.
_NUMBER = re.compile(r"""['+]?(?:=")?(-?[0-9]{1,6}(?:[.,]0{0,2})?|[0-9](?:[.,][0-9]{1,15})?[eE]\+?0?[01])"?""")
_RUN_TOGETHER = re.compile(r"([0-9]{1,2})[\s,;|]+([^,;|\t]{1,60}?)[\s,;|]+([0-9]{1,2})")


class RowError(InputError):
    def __init__(self, row: int, reason: object) -> None:
        super().__init__(f"Row {row}: {reason}")
        self.row = row
        self.reason = reason


class Row(NamedTuple):
    number: int
    card: int
    taker: str
    chips: int


class _Line(NamedTuple):
    """A row that is not blank, as text. The other fields are its cells in those columns."""

    number: int
    whole: str
    card: str
    taker: str
    chips: str
    game: str
    round: str
    table: str
    seat_order: str

    @property
    def is_card_row(self) -> bool:
        """Whether it has the form of one."""
        return bool(self.taker) and None not in (_whole_number(self.card), _whole_number(self.chips))


@dataclass(frozen=True)
class SheetGame:
    """One game's part of a sheet. A slip in it does not keep the others from being read."""

    lines: Sequence[_Line]

    @property
    def seat_order(self) -> str:
        return next((from_inert(line.seat_order) for line in self.lines if line.seat_order), "")

    def rows(self, players: Sequence[str] = ()) -> list[Row]:
        takers = [line.taker for line in self.lines if line.is_card_row]
        if len(takers) == rules.CARDS_PLAYED + 1:
            takers.pop()  # one row more may be a total, but several are another game's cards
        names = {name_key(from_inert(name)) for name in (*players, *takers[: 2 * rules.CARDS_PLAYED])}
        rows: list[Row] = []
        for line in self.lines:
            finished = len(rows) >= rules.CARDS_PLAYED
            if _is_one_more(line, names, rows) if finished else _may_be_a_card(line, names):
                rows.append(_row(line))
            if len(rows) > 2 * rules.CARDS_PLAYED:
                break  # enough to find the slip
        return rows


def sheet_games(text: str) -> list[SheetGame]:
    """The games, told apart by a game, round or table column or by the headings coming again."""
    games: list[list[_Line]] = []
    for block in _blocks(text):
        first, *others = _by_game_column(block)
        if games and _continues(games[-1], first):
            games[-1] += first
            games += others
        else:
            games += [first, *others]
    if not games:
        raise InputError("The sheet has its headings, but no cards.")
    return list(map(SheetGame, games))


def _heading(cell: str) -> str:
    return name_key(cell.replace("_", " ")).strip("\"'#*:.? ")


def _columns(cells: Sequence[str]) -> dict[str, list[int]]:
    """The places of the cells that could head each column."""
    found: dict[str, list[int]] = {}
    headings = list(map(_heading, cells))
    for place, heading in enumerate(headings):
        if match := _ANY_HEADING.fullmatch(heading):
            column = list(_HEADINGS)[int(str(match.lastgroup)[1:])]
            if heading == column or column not in headings:
                found.setdefault(column, []).append(place)
    return found


def _split(text: str, separator: str, first: int = 1) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    try:
        yield from enumerate(reader, first)
    except csv.Error as error:
        raise RowError(reader.line_num + first - 1, f"it cannot be read as CSV ({error}).") from error


def _from_header(text: str) -> Iterator[tuple[int, list[str]]]:
    """The numbered rows, from the first that holds the headings."""
    lines = re.split(r"\r\n|\r|\n", text, maxsplit=_MOST_ROWS_ABOVE)
    nearest: dict[str, list[int]] = {}
    for index, line in enumerate(lines[:_MOST_ROWS_ABOVE]):
        for separator in (each for each in _SEPARATORS if each in line):
            cells = next(_split(line[:_LONGEST_HEADER], separator))[1]
            columns = _columns(cells)
            nearest = max(nearest, columns, key=len)
            # Only a title would have other words between spaces.
            if columns.keys() >= set(COLUMNS) and (separator != " " or len(columns) == sum(map(bool, cells))):
                return _split("\n".join(lines[index:]), separator, index + 1)
    missing = [column for column in COLUMNS if column not in nearest]
    detail = f" {quoted(missing[0])} is missing." if missing else ""
    raise InputError(f"No row holds the three headings card, taker and chips.{detail}")


def _blocks(text: str) -> list[list[_Line]]:
    """The lines under each row of headings."""
    blocks: list[list[_Line]] = []
    places: list[int | None] = []
    for count, (number, cells) in enumerate(row for row in _from_header(text) if any(row[1])):
        if count > MAX_ROWS:
            raise InputError(f"The sheet has more rows than the limit of {MAX_ROWS:,}.")
        if len(cells) >= len(COLUMNS) and (columns := _columns(cells[:_LONGEST_HEADER])).keys() >= set(COLUMNS):
            for column in COLUMNS:
                if len(columns[column]) > 1:
                    both = " and ".join(quoted(cells[place].strip()) for place in columns[column][:2])
                    raise RowError(number, f"there are two “{column}” columns, {both}; keep one.")
            places = [columns[column][0] if column in columns else None for column in _HEADINGS]
            blocks.append([])
        elif blocks:
            blocks[-1].append(_line(number, cells, places))
    return [block for block in blocks if any(line.is_card_row or _may_be_a_card(line, set()) for line in block)]


def _line(number: int, cells: list[str], places: Sequence[int | None]) -> _Line:
    whole = " ".join(filter(None, map(str.strip, cells)))
    line = _Line(number, whole, *("" if at is None or at >= len(cells) else cells[at].strip() for at in places))
    # A row typed with a separator missing, in a sheet that starts with the usual three columns.
    match = _RUN_TOGETHER.fullmatch(whole) if list(places[:3]) == [0, 1, 2] else None
    if match and not (line.is_card_row or line.chips.isdecimal() or _NUMBER.fullmatch(match[2])):
        return line._replace(card=match[1], taker=match[2], chips=match[3])
    return line


def _by_game_column(block: list[_Line]) -> list[list[_Line]]:
    """A number may stand on a game's first row alone.

    A game or round column that changes at most rows only counts the cards, but two tables' rows may well alternate.
    """
    keys: list[list[str]] = []
    for column in ("game", "round", "table"):
        cells = [name_key(getattr(line, column)) if line.is_card_row else "" for line in block]
        filled = [next(filter(None, cells), "")]
        for cell in cells:
            filled.append(cell or filled[-1])
        changes = sum(before != after for before, after in pairwise(filled))
        if column == "table" or 2 * changes < sum(line.is_card_row for line in block):
            keys.append(filled[1:])
    games: dict[tuple[str, ...], list[_Line]] = {}
    for line, *key in zip(block, *keys, strict=True):
        games.setdefault(tuple(key), []).append(line)
    return list(games.values())


def _continues(game: list[_Line], block: list[_Line]) -> bool:
    """Whether headings that come again only start a new page: the game is unfinished, and the cards are new."""
    before, after = ([line for line in lines if line.is_card_row] for lines in (game, block))
    if (
        before
        and after
        and (after[0].game or before[0].game, after[0].table or before[0].table) != (before[0].game, before[0].table)
    ):
        return False
    again = len({line.card for line in before} & {line.card for line in after})
    return len(before) < rules.CARDS_PLAYED and again <= (len(before) + len(after) >= rules.CARDS_PLAYED - 1)


def _may_be_a_card(line: _Line, names: set[str]) -> bool:
    """Whether a row of an unfinished game could stand for a card. If so it is read or refused, never passed over."""
    text = name_key(line.whole)
    if line.is_card_row:
        return True
    if re.match(r"(grand |sub)?(totals?|sum)\b", text) and not _NUMBER.fullmatch(line.card):
        return False
    if text.startswith("# ") and not _NUMBER.fullmatch(line.chips):  # not #N/A and its like, which stand for a value
        return False
    if any(_whole_number(cell) is not None for cell in (line.card, line.chips)):
        return True
    # A player in the taker's column, unless there is one word before it, as in “Winner,Ann”.
    return (name_key(line.taker) in names and bool(line.chips or not line.card)) or _names_a_take(text, names)


def _names_a_take(text: str, names: set[str]) -> bool:
    """Whether words hold a player and two numbers, or a player and a card and nothing else."""
    for name in sorted(names, key=len, reverse=True):
        rest, found = re.subn(rf"(?<![^\W\d]){re.escape(name)}(?![^\W\d])", " ", text, count=1)
        numbers = [int(number) for number in re.findall(r"(?<![0-9])[0-9]{1,2}(?![0-9])", rest)]
        if found and any(number in rules.CARDS for number in numbers):
            return len(numbers) > 1 or not re.search(r"[^\W\d]", rest)
    return bool(re.match(r"[0-9]{1,2} ?[,;|]", text) or _RUN_TOGETHER.fullmatch(text))


def _is_one_more(line: _Line, names: set[str], rows: list[Row]) -> bool:
    """Under a finished game, only a row with a card and a player is one; the rest are notes and totals."""
    card = _whole_number(line.card)
    if card not in rules.CARDS or not line.taker:
        return False
    if name_key(from_inert(line.taker)) in names:
        return line.is_card_row or all(row.card != card for row in rows)
    return line.is_card_row and not _NUMBER.fullmatch(line.taker) and all(row.card != card for row in rows)


def _row(line: _Line) -> Row:
    try:
        if sum(map(bool, (line.card, line.taker, line.chips))) < 2 and not _NUMBER.fullmatch(line.whole):
            raise InputError(
                f"{quoted(line.whole)} may be a card. Put each part in its column, or start a note with “# ”."
            )
        if not line.taker:
            raise InputError("the taker is missing.")
        name = checked_name(from_inert(line.taker))
        return Row(line.number, rules.checked_card(_number(line.card, "card")), name, _number(line.chips, "chips"))
    except InputError as error:
        raise RowError(line.number, error) from error


def _whole_number(cell: str) -> int | None:
    match = _NUMBER.fullmatch(unicodedata.normalize("NFKC", cell).replace("−", "-"))
    return int(value) if match and (value := float(match[1].replace(",", "."))).is_integer() else None


def _number(cell: str, column: str) -> int:
    if (value := _whole_number(cell)) is not None:
        return value
    if not cell:
        raise InputError(f"the {column} cell is empty" + ("; write 0 for none." if column == "chips" else "."))
    raise InputError(f"{quoted(cell)} in the {column} column is not a whole number.")
