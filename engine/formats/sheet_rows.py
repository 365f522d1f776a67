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
    "card": r"cards?|card (number|no|nr|value|taken)|number|value|karten?(wert|nummer)?|zahl|cartes?|numéro|valeur",
    "taker": r"taker|players?|player name|name|who|who took( it)?|taken by|took( it)?|by|owner"
    r"|spieler(in|name)?|wer|genommen von|nehmer|joueu(r|se)|nom|qui|prise? par|preneur",
    "chips": r"(chip|token|counter|coin)s?( on( it| card| the card)?| taken| gained| collected)?|pot"
    r"|spielsteine|marken|münzen|jetons?",
    "game": r"game( number| no| nr| id)?|spiel( nr)?|partie",
    "round": r"round( number| no| nr)?|runde|manche",
    "table": r"table( number| no| nr| id| name)?|tisch",
    "date": r"date( played| and time|/time)?|datetime|day|played( on| at)?|when|timestamp|datum|jour",
    "time": r"time|uhrzeit|zeit|heure",
    "variant": r"variant|rules|variante|regeln|règles",
    "start": r"start|start(ing)? (chips|stack)|startchips|jetons de départ",
    "removed": r"(cards )?removed|removed cards",
    "score": r"(final )?(score|points)|punkte",
    "stack": r"(final )?stack|(chips|tokens|counters) (left|in hand|after)",
    SEAT_ORDER: SEAT_ORDER,
}
_ANY_HEADING = re.compile("|".join(f"(?P<_{at}>{words})" for at, words in enumerate(_HEADINGS.values())))
_SEPARATORS = ",;\t| "
_MOST_ROWS_ABOVE = 1000
_LONGEST_HEADER = 2000
_LARGEST_POT = 55
_FEWEST_AGAIN = 3  # cards that have to come again to show a new game, as one or two may be slips
TOTAL = re.compile(r"(grand |sub)?(totals?|sum|summe|gesamt)\b")
_PASS = re.compile(r"\b(pass(ed|es|t|e)?|no thanks|nein danke|non merci)\b", re.IGNORECASE)
# 17, 17.0, 17,00, 1.7E+01, '17 and ="17" are all ways in which spreadsheets write 17. 1,000 is ambiguous.
_NUMBER = re.compile(r"""['+]?(?:=")?(-?[0-9]{1,6}(?:[.,]0{0,2})?|[0-9](?:[.,][0-9]{1,15})?[eE]\+?0?[01])"?""")
_RUN_TOGETHER = re.compile(r"([0-9]{1,2})[\s,;|]+([^,;|\t]{1,60}?)[\s,;|]+([0-9]{1,2})")


class RowError(InputError):
    def __init__(self, row: int, reason: object) -> None:
        super().__init__(f"Row {row}: {reason}")
        self.row = row
        self.reason = reason


class NoGameError(InputError):
    """The text has no headings, or no cards under them."""


class Row(NamedTuple):
    number: int
    card: int
    taker: str
    chips: int


class SheetLine(NamedTuple):
    """A row that is not blank, as text. The other fields are its cells in those columns."""

    number: int
    whole: str
    card: str
    taker: str
    chips: str
    game: str
    round: str
    table: str
    date: str
    time: str
    variant: str
    start: str
    removed: str
    score: str
    stack: str
    seat_order: str

    @property
    def is_card_row(self) -> bool:
        """Whether the row has a taker, and numbers for its card and chips."""
        return bool(self.taker) and None not in (number_in(self.card), number_in(self.chips))

    @property
    def is_take(self) -> bool:
        """Whether the row is a possible take: it has a player's name, a card that exists, and a pot in reach."""
        if not self.is_card_row or _NUMBER.fullmatch(self.taker) or TOTAL.match(name_key(self.taker)):
            return False
        return number_in(self.card) in rules.CARDS and 0 <= (number_in(self.chips) or 0) <= _LARGEST_POT


@dataclass(frozen=True)
class SheetGame:
    """One game's part of a sheet. A slip in it does not keep the others from being read."""

    lines: Sequence[SheetLine]
    titles: list[str]  # the sheet's rows above its first card that are none themselves, in order
    tab: str = ""  # in a workbook; its name is the first title

    def cell(self, column: str) -> str:
        """The first cell of a column that is filled in on one of the game's card rows."""
        return next(filter(None, (getattr(line, column) for line in self.lines if line.is_card_row)), "")

    def rows(self, players: Sequence[str] = (), cards: int = rules.CARDS_PLAYED) -> list[Row]:
        """The card rows of a game in which so many `cards` are played."""
        takers = [line.taker for line in self.lines if line.is_take]
        names = {name_key(from_inert(name)) for name in (*players, *takers[: 2 * cards])}
        rows: list[Row] = []
        for line in self.lines:
            if _is_one_more(line, names, rows) if len(rows) >= cards else _may_be_a_card(line, names):
                rows.append(_row(line))
            if len(rows) > 2 * cards:
                break  # enough to find the slip
        return rows


def sheet_games(text: str, tab: str = "") -> list[SheetGame]:
    """The games, told apart by a game, round or table column, or by a break after which cards come again."""
    above, blocks = _blocks(text, COLUMNS)
    games: list[list[SheetLine]] = []
    for block in (each for each in blocks if any(line.is_card_row or _may_be_a_card(line, set()) for line in each)):
        parts = sorted((game for lines in _by_game_column(block) for game in _at_breaks(lines)), key=_first_take)
        if games and _continues(games[-1], parts[0]):
            games[-1] += parts.pop(0)
        games += parts
    if not games:
        raise NoGameError("The sheet has its headings, but no cards.")
    notes = [line for game in games for line in game if not line.is_card_row][:_MOST_ROWS_ABOVE]
    titles = [tab] * bool(tab) + above
    return [
        SheetGame(game, [*titles, *(each.whole for each in notes if each.number < _first_take(game))], tab)
        for game in games
    ]


def _first_take(lines: Sequence[SheetLine]) -> int:
    return next((line.number for line in lines if line.is_card_row), lines[0].number)


def _at_breaks(lines: list[SheetLine]) -> list[list[SheetLine]]:
    """Split rows into games.

    One ends at a blank row, a title or another date if cards then come again, or when all do.
    """
    takes = [line for line in lines if line.is_take]
    is_break = [new.number > old.number + 1 or new.date[:10] not in ("", old.date[:10]) for old, new in pairwise(takes)]
    starts = set()
    seen = {line.card for line in takes[:1]}
    for at, line in enumerate(takes[1:], 1):
        is_full = len(seen) >= rules.CARDS_PLAYED
        if is_full or is_break[at - 1]:
            # Within a game, only the rows up to the next break can say that this one began another.
            breaks = [] if is_full else is_break[at : at + rules.CARDS_PLAYED]
            reach = breaks.index(True) + 1 if True in breaks else rules.CARDS_PLAYED
            coming = [each.card for each in takes[at : at + reach]]
            again = len(seen.intersection(coming))
            is_more = not is_full or is_break[at - 1] or not seen.isdisjoint(coming[:_FEWEST_AGAIN])
            if is_more and again >= (1 if is_full and is_break[at - 1] and len(coming) > 1 else _FEWEST_AGAIN):
                starts.add(line.number)
                seen = set()
        seen.add(line.card)
    games: list[list[SheetLine]] = [[]]
    for line in lines:
        if line.number in starts:
            games.append([])
        games[-1].append(line)
    return games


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


def _places(columns: dict[str, list[int]]) -> list[int | None]:
    return [columns[column][0] if column in columns else None for column in _HEADINGS]


def _split(text: str, separator: str, first: int = 1) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    try:
        yield from enumerate(reader, first)
    except csv.Error as error:
        raise RowError(reader.line_num + first - 1, f"it cannot be read as CSV ({error}).") from error


def _from_header(text: str, wanted: Sequence[str]) -> tuple[list[str], Iterator[tuple[int, list[str]]]]:
    """The lines above the first that holds the wanted headings, and the numbered rows from there."""
    lines = re.split(r"\r\n|\r|\n", text, maxsplit=_MOST_ROWS_ABOVE)
    nearest: dict[str, list[int]] = {}
    for index, line in enumerate(lines[:_MOST_ROWS_ABOVE]):
        for separator in (each for each in _SEPARATORS if each in line):
            cells = next(_split(line[:_LONGEST_HEADER], separator))[1]
            columns = _columns(cells)
            nearest = max(nearest, columns, key=len)
            # Only a title would have other words between spaces.
            if columns.keys() >= set(wanted) and (separator != " " or len(columns) == sum(map(bool, cells))):
                for number, above in enumerate(lines[:index], 1):
                    if separator != " " and _line(number, above.split(separator), _places(columns)).is_take:
                        raise RowError(number, "it looks like a card, but stands above the headings. Move it down.")
                return lines[:index], _split("\n".join(lines[index:]), separator, index + 1)
    if "card" not in nearest and re.search(r"score|winner|punkte|play ?id", "".join(lines[:5]), re.IGNORECASE):
        raise NoGameError(
            "This looks like a log of plays, with results but no moves. A review needs a row for each card taken, "
            "under the headings card, taker and chips. The library also takes scores alone, under date, player and "
            "score."
        )
    check_not_by_move(text)
    missing = [column for column in COLUMNS if column not in nearest]
    detail = f" {quoted(missing[0])} is missing." if missing else ""
    # With two of the headings and a word for card, it is a game with a slip, not a workbook's notes or standings.
    is_game = len(missing) < 2 and re.search(r"\b(card|karte|carte|taker)\b", "\n".join(lines[:10]), re.IGNORECASE)
    raise (InputError if is_game else NoGameError)(f"No row holds the three headings card, taker and chips.{detail}")


def check_not_by_move(text: str) -> None:
    """Refuse a sheet that has a row for each move, and say so. It is for a sheet that could not be read."""
    if len(_PASS.findall(text[: _LONGEST_HEADER * 5])) > 3:
        raise InputError(
            "This sheet has a row for each move. Keep only the takes: a row for each card, with its taker and the "
            "chips that lay on it. The passes follow from those."
        )


def _blocks(text: str, wanted: Sequence[str]) -> tuple[list[str], list[list[SheetLine]]]:
    """The lines above the wanted headings, and those under each row of headings."""
    above, rows = _from_header(text, wanted)
    blocks: list[list[SheetLine]] = []
    places: list[int | None] = []
    for count, (number, cells) in enumerate(row for row in rows if any(row[1])):
        if count > MAX_ROWS:
            raise InputError(f"The sheet has more rows than the limit of {MAX_ROWS:,}.")
        if len(cells) >= len(wanted) and (columns := _columns(cells[:_LONGEST_HEADER])).keys() >= set(wanted):
            for column in wanted:
                if len(columns[column]) > 1:
                    both = " and ".join(quoted(cells[place].strip()) for place in columns[column][:2])
                    raise RowError(number, f"there are two “{column}” columns, {both}; keep one.")
            places = _places(columns)
            blocks.append([])
        elif blocks:
            blocks[-1].append(_line(number, cells, places))
    return above, blocks


def lines_under(text: str, headings: Sequence[str]) -> list[SheetLine]:
    """Every row that is not blank beneath these headings."""
    return [line for block in _blocks(text, headings)[1] for line in block]


def _line(number: int, cells: list[str], places: Sequence[int | None]) -> SheetLine:
    whole = " ".join(filter(None, map(str.strip, cells)))
    line = SheetLine(number, whole, *("" if at is None or at >= len(cells) else cells[at].strip() for at in places))
    # A row typed with a separator missing, in a sheet that starts with the usual three columns.
    match = _RUN_TOGETHER.fullmatch(whole) if list(places[:3]) == [0, 1, 2] else None
    if match and not (line.is_card_row or line.chips.isdecimal() or _NUMBER.fullmatch(match[2])):
        return line._replace(card=match[1], taker=match[2], chips=match[3])
    return line


def _by_game_column(block: list[SheetLine]) -> list[list[SheetLine]]:
    """Split rows into games by their game, round or table. That may stand on a game's first row alone.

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
    games: dict[tuple[str, ...], list[SheetLine]] = {}
    for line, *key in zip(block, *keys, strict=True):
        games.setdefault(tuple(key), []).append(line)
    return list(games.values())


def _continues(game: list[SheetLine], block: list[SheetLine]) -> bool:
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


def _may_be_a_card(line: SheetLine, names: set[str]) -> bool:
    """Whether a row of an unfinished game could stand for a card. If so it is read or refused, never passed over."""
    text = name_key(line.whole)
    if line.is_card_row:
        return True
    if TOTAL.match(text) and not _NUMBER.fullmatch(line.card):
        return False
    if text.startswith("# ") and not _NUMBER.fullmatch(line.chips):  # not #N/A and its like, which stand for a value
        return False
    if any(number_in(cell) is not None for cell in (line.card, line.chips)):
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


def _is_one_more(line: SheetLine, names: set[str], rows: list[Row]) -> bool:
    """Whether a row under a finished game is one more card.

    Only a row with a card and a player is; the rest are notes.
    """
    card = number_in(line.card)
    if card not in rules.CARDS or not line.taker:
        return False
    if name_key(from_inert(line.taker)) in names:
        return line.is_card_row or all(row.card != card for row in rows)
    return line.is_take


def _row(line: SheetLine) -> Row:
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


def number_in(cell: str) -> int | None:
    match = _NUMBER.fullmatch(unicodedata.normalize("NFKC", cell).replace("−", "-"))
    return int(value) if match and (value := float(match[1].replace(",", "."))).is_integer() else None


def _number(cell: str, column: str) -> int:
    if (value := number_in(cell)) is not None:
        return value
    if not cell:
        raise InputError(f"the {column} cell is empty" + ("; write 0 for none." if column == "chips" else "."))
    raise InputError(f"{quoted(cell)} in the {column} column is not a whole number.")
