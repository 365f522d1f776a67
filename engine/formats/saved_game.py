"""A record as a JSON file, and as one short line for links. docs/formats.md defines both."""

import re
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from engine import rules
from engine.errors import InputError, quoted
from engine.formats.files import (
    check_version,
    decoded,
    is_workbook,
    listed,
    read_document,
    whole_number,
    write_document,
)
from engine.formats.score_sheet import GameChoiceError, Sheet
from engine.formats.sheet_facts import UNSAID, SheetRules
from engine.names import checked_name, checked_names, name_key
from engine.record import MAX_ENTRIES, Entry, Record, Round
from engine.table import Table, read_table, write_table

KIND = "nothanks-game"
VERSION = 2  # which added house rules and matches; any other game is written as version 1
MAX_LINE = 6000
_SEAT_LETTERS = "abcdefg"
_ON_OFFER = "x"


def _version(record: Record) -> int:
    tables = (record.opening, *(entry for entry in record.entries if isinstance(entry, Table)))
    return VERSION if any(table.is_match or table.rules.cards_removed != rules.CARDS_REMOVED for table in tables) else 1


def write_json(record: Record, setup: dict[str, Any] | None = None) -> str:
    """A record as a saved game. `setup` is how it was played or followed, which the rules have no use for."""

    def entry_of(entry: Entry) -> dict[str, Any]:
        if isinstance(entry, Table):
            return {"table": write_table(entry), "turn": record.names[entry.turn]}
        taker = None if entry.taker is None else record.names[entry.taker]
        return {"card": entry.card, "taker": taker, "chips": entry.chips}

    opening = record.opening
    start = {
        "first": record.names[opening.turn],
        "start": opening.rules.start,
        "removed": sorted(opening.rules.removed),
    }
    entries = list(map(entry_of, record.entries))
    fields = {"players": record.names, **start, "entries": entries}
    if _version(record) > 1:
        fields |= {"cards_removed": opening.rules.cards_removed, **asdict(opening.standing)}
    return write_document(KIND, _version(record), fields | ({"setup": setup} if setup else {}))


def read_json(data: bytes, code_page: str | None = None) -> Record:
    document = read_document(data, KIND, VERSION, code_page=code_page)
    names = checked_names(listed(document.get("players"), "“players”", rules.MAX_PLAYERS))
    seats = {name_key(name): seat for seat, name in enumerate(names)}

    def seat_of(name: object, place: str) -> int:
        if name is None or name_key(checked_name(name)) not in seats:
            raise InputError(f"{place} is {'missing' if name is None else quoted(name)}; name one of the players.")
        return seats[name_key(str(name))]

    def entry_of(number: int, entry: object) -> Entry:
        try:
            if not isinstance(entry, dict):
                raise InputError("It should be an object.")
            if "table" in entry:
                return read_table(entry["table"], turn=seat_of(entry.get("turn"), "“turn”"))
            taker = None if entry.get("taker") is None else seat_of(entry["taker"], "“taker”")
            return Round(whole_number(entry.get("card"), "“card”"), whole_number(entry.get("chips"), "“chips”"), taker)
        except InputError as error:
            raise InputError(f"Entry {number} of the game cannot be read. {error}") from error

    removed = listed(document.get("removed", []), "“removed”", rules.MOST_REMOVED)
    played_by = rules.Rules(
        whole_number(document.get("start"), "“start”"),
        whole_number(document.get("cards_removed", rules.CARDS_REMOVED), "“cards_removed”"),
        rules.checked_cards(whole_number(card, "A removed card") for card in removed),
    )
    totals = (
        whole_number(each, "A total") for each in listed(document.get("totals", []), "“totals”", rules.MAX_PLAYERS)
    )
    standing = rules.Standing(tuple(totals), whole_number(document.get("rounds", 0), "“rounds”"))
    opening = Table.new(len(names), played_by, standing, turn=seat_of(document.get("first"), "“first”"))
    entries = listed(document.get("entries"), "“entries”", MAX_ENTRIES)
    return Record(names, opening, tuple(entry_of(*pair) for pair in enumerate(entries, 1)))


def is_json(data: bytes) -> bool:
    return not is_workbook(data) and bool(re.search(r'\A\s*\{\s*("|\}|\Z)|"format"\s*:', decoded(data)))


def read_game(
    data: bytes,
    players: Sequence[str] | None = None,
    *,
    game: int | None = None,
    said: SheetRules = UNSAID,
    code_page: str | None = None,
) -> Record:
    """A saved game or a score sheet, whichever the file is. The options are for a `Sheet`."""
    if not is_json(data):
        return Sheet(data, players, said, code_page).chosen(game)
    if game not in (None, 1):
        raise GameChoiceError(1, game)
    return read_json(data, code_page)


def setup_fields(data: bytes) -> object:
    """What `write_json` was given as `setup`. A sheet has none."""
    return read_document(data, KIND, VERSION).get("setup", {}) if is_json(data) else {}


def write_moves(record: Record) -> str:
    """A record as one line of text, with everything but the names.

    >>> write_moves(Record(("A", "B", "C"), Table.new(3), (Round(29, 5, 2), Round(8, 1))))
    '1_a11_29c5_8x1'
    """
    opening = record.opening
    setup = ".".join([f"{_SEAT_LETTERS[opening.turn]}{opening.rules.start}", *map(str, sorted(opening.rules.removed))])
    if _version(record) > 1:
        setup += "~" + "~".join(
            map(str, (opening.rules.cards_removed, opening.standing.rounds, *opening.standing.totals))
        )
    return "_".join([str(_version(record)), setup, *map(_write_word, record.entries)])


def read_moves(line: str, names: Sequence[str]) -> Record:
    if len(line) > MAX_LINE:
        raise InputError(f"The game has {len(line)} characters; the limit is {MAX_LINE}.")
    version, setup, *words = [*line.strip().split("_"), ""]
    check_version(whole_number(version, "The game's format version"), VERSION, "game")
    if not re.fullmatch(r"[a-g][0-9]{1,2}(\.[0-9]{1,2})*((~-?[0-9]{1,4}){2,})?", setup):
        raise InputError(f"{quoted(setup)} does not say who starts and with how many chips.")
    chips, *terms = setup[1:].split("~")
    start, *removed = map(int, chips.split("."))
    cards_removed, rounds, *totals = map(int, terms) if terms else (rules.CARDS_REMOVED, 0)
    played_by = rules.Rules(start, cards_removed, rules.checked_cards(removed))
    opening = Table.new(
        len(names), played_by, rules.Standing(tuple(totals), rounds), turn=_SEAT_LETTERS.index(setup[0])
    )
    return Record(tuple(names), opening, tuple(map(_read_word, words[:-1])))


def write_words(entries: Sequence[Entry]) -> str:
    return "_".join(map(_write_word, entries))


def read_words(text: str) -> tuple[Entry, ...]:
    if len(words := text.split("_")) > MAX_ENTRIES:
        raise InputError(f"There are {len(words)} entries; the limit is {MAX_ENTRIES}.")
    return tuple(map(_read_word, filter(None, words)))


def _write_word(entry: Entry) -> str:
    if isinstance(entry, Table):
        return f"{_SEAT_LETTERS[entry.turn]}@{write_table(entry)}"
    return f"{entry.card}{_ON_OFFER if entry.taker is None else _SEAT_LETTERS[entry.taker]}{entry.chips}"


def _read_word(word: str) -> Entry:
    if match := re.fullmatch(r"([a-g])@(.*)", word):
        return read_table(match[2], turn=_SEAT_LETTERS.index(match[1]))
    if match := re.fullmatch(r"([0-9]{1,2})([a-gx])([0-9]{1,2})", word):
        taker = None if match[2] == _ON_OFFER else _SEAT_LETTERS.index(match[2])
        return Round(int(match[1]), int(match[3]), taker)
    raise InputError(f"{quoted(word)} is not a card, a taker and chips; the link may have been cut short.")
