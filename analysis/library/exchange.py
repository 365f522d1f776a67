"""Files into the library, and the whole library as one file. docs/formats.md defines it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from analysis.games.setup import checked_key, read_saved, read_setup, write_setup
from analysis.library.answers import read_answer
from analysis.library.importing import Contents
from analysis.library.store import Schedule, Store
from analysis.library.stored_game import StoredGame, checked_time, local_time
from engine import InputError, Position, rules
from engine.formats import saved_game
from engine.formats.files import is_document, listed, read_document, whole_number, write_document
from engine.formats.saved_game import is_json, read_moves
from engine.formats.score_sheet import Sheet
from engine.formats.sheet_facts import UNSAID, SheetRules, dates_played
from engine.names import checked_name, name_key
from engine.rules import checked_number

KIND = "nothanks-library"
VERSION = 1
MAX_EXPORT = 50_000_000  # bytes
MAX_ITEMS = 100_000  # of each: games, drills and answers


def write_export(store: Store) -> str:
    stored = store.games()
    games = [
        {
            "id": game.key,
            "played": game.played,
            "players": game.names,
            "moves": game.moves,
            "setup": write_setup(game.setup),
            "origin": game.origin,
        }
        for game in stored
    ]
    keys = {game.key for game in stored}
    drills = [schedule._asdict() for schedule in store.schedules() if schedule.game in keys]
    people = {key for game in stored for key in game.people}
    spellings = {spelling: name for spelling, name in store.spellings().items() if name_key(name) in people}
    answers = [answer._asdict() for answer in store.answers() if not answer.game or answer.game in keys]
    fields = {"me": store.own_name(), "spellings": spellings, "games": games, "drills": drills, "answers": answers}
    return write_document(KIND, VERSION, fields)


def read_contents(data: bytes, players: Sequence[str] | None = None, said: SheetRules = UNSAID) -> Contents:
    """Every game of a saved game, a sheet or an export. `players` and `said` are for a sheet."""
    if not is_document(data, KIND, MAX_EXPORT):
        if is_json(data):
            return Contents([StoredGame.of(*read_saved(data))])
        sheet = Sheet(data, players, said)
        games = zip(sheet.every_game(), dates_played(sheet.games), strict=True)
        return Contents([StoredGame.of(record, None, played=played) for record, played in games])
    document = read_document(data, KIND, VERSION, MAX_EXPORT)
    readers = {"game": _read_game, "drill": _read_schedule, "answer": read_answer}
    found: dict[str, list[Any]] = {thing: [] for thing in readers}
    for thing, read in readers.items():
        for number, fields in enumerate(listed(document.get(f"{thing}s", []), f"“{thing}s”", MAX_ITEMS), 1):
            try:
                if not isinstance(fields, dict):
                    raise InputError("It should be an object, in braces.")
                found[thing].append(read(fields))
            except InputError as error:
                raise InputError(f"{thing.capitalize()} {number} cannot be read. {error}") from error
    if not isinstance(spellings := document.get("spellings", {}), dict):
        raise InputError("“spellings” should be an object, in braces.")
    earlier = {name_key(spelling): checked_name(name) for spelling, name in spellings.items()}
    own_name = checked_name(document["me"]) if document.get("me") else ""
    return Contents(found["game"], found["drill"], own_name, earlier, found["answer"])


def games_held(data: bytes) -> int:
    """How many games a file holds, as far as it can be told: one with slips still counts."""
    with suppress(InputError):
        if is_document(data, KIND, MAX_EXPORT):
            return len(listed(read_document(data, KIND, VERSION, MAX_EXPORT).get("games"), "“games”", MAX_ITEMS))
        return int(is_document(data, saved_game.KIND)) if is_json(data) else len(Sheet(data).games)
    return int(KIND.encode() in data[:200] or data.startswith(b"SQLite format 3")) * MAX_ITEMS


def _key(fields: dict[str, Any], name: str) -> str:
    return checked_key(fields.get(name), f"“{name}”")


def _time(fields: dict[str, Any], name: str) -> str:
    return checked_time(fields.get(name), f"“{name}”")


def _read_game(fields: dict[str, Any]) -> StoredGame:
    record = read_moves(str(fields.get("moves")), listed(fields.get("players"), "“players”", rules.MAX_PLAYERS))
    game = StoredGame.of(record, read_setup(fields.get("setup", {})), _key(fields, "id"), _time(fields, "played"))
    return replace(game, origin=_key(fields, "origin")) if "origin" in fields else game


def _read_schedule(fields: dict[str, Any]) -> Schedule:
    asked, streak = (
        checked_number(whole_number(fields.get(key), f"“{key}”"), f"“{key}”", 0, MAX_ITEMS)
        for key in ("asked", "streak")
    )
    due = local_time(_time(fields, "due")).isoformat()
    return Schedule(_key(fields, "game"), str(Position.parse(str(fields.get("position")))), asked, streak, due)
