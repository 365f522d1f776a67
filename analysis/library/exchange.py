"""Files into the library, and the whole library as one file. docs/formats.md defines it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any, NamedTuple

from analysis.library.store import Schedule, Store
from analysis.library.stored_game import StoredGame
from analysis.question import checked_number
from engine import InputError, Position, rules
from engine.errors import quoted
from engine.formats.files import FileError, is_document, listed, read_document, whole_number, write_document
from engine.formats.saved_game import read_games, read_moves, read_setup
from engine.names import checked_name

KIND = "nothanks-library"
VERSION = 1
MAX_EXPORT = 50_000_000  # bytes
MAX_ITEMS = 100_000  # games, and drills
KEY = re.compile(r"[0-9a-f]{1,32}")


class Contents(NamedTuple):
    games: Sequence[StoredGame]
    schedules: Sequence[Schedule] = ()
    own_name: str = ""


def write_export(store: Store) -> str:
    stored = store.games()
    games = [
        {
            "id": game.key,
            "played": game.played,
            "players": game.names,
            "moves": game.moves,
            "setup": game.setup,
            "origin": game.origin,
        }
        for game in stored
    ]
    keys = {game.key for game in stored}
    drills = [schedule._asdict() for schedule in store.schedules() if schedule.game in keys]
    return write_document(KIND, VERSION, {"me": store.own_name(), "games": games, "drills": drills})


def read_contents(data: bytes, players: Sequence[str] | None = None) -> Contents:
    """Every game of a saved game, a sheet or an export. `players` is the seat order, for a sheet."""
    if not is_document(data, KIND, MAX_EXPORT):
        setup = read_setup(data)
        return Contents([StoredGame.of(record, setup) for record in read_games(data, players)])
    document = read_document(data, KIND, VERSION, MAX_EXPORT)
    found: dict[str, list[Any]] = {"game": [], "drill": []}
    for (thing, read), items in zip((("game", _read_game), ("drill", _read_schedule)), found.values(), strict=True):
        for number, fields in enumerate(listed(document.get(f"{thing}s", []), f"“{thing}s”", MAX_ITEMS), 1):
            try:
                items.append(read(_object(fields, "It")))
            except InputError as error:
                raise FileError(f"{thing.capitalize()} {number} cannot be read. {error}") from error
    return Contents(found["game"], found["drill"], checked_name(document["me"]) if document.get("me") else "")


def add_contents(store: Store, files: Sequence[Contents]) -> list[bool]:
    """Add them in one step, and say of each game whether it was new."""
    added = store.add((game for file in files for game in file.games), (s for file in files for s in file.schedules))
    if (name := next(filter(None, (file.own_name for file in files)), None)) and not store.own_name():
        store.set_own_name(name)
    return [is_new for _, is_new in added]


def _object(value: object, place: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise FileError(f"{place} should be an object, in braces.")
    return value


def _key(fields: dict[str, Any], name: str) -> str:
    if not KEY.fullmatch(key := str(fields.get(name))):
        raise FileError(f"“{name}” is {quoted(key)}, not up to 32 hexadecimal digits.")
    return key


def _time(fields: dict[str, Any], name: str) -> str:
    try:
        return datetime.fromisoformat(str(fields.get(name))).replace(tzinfo=None).isoformat(timespec="seconds")
    except ValueError:
        raise FileError(f"“{name}” is {quoted(fields.get(name))}, not a time such as 2026-03-01T20:15:00.") from None


def _read_game(fields: dict[str, Any]) -> StoredGame:
    record = read_moves(str(fields.get("moves")), listed(fields.get("players"), "“players”", rules.MAX_PLAYERS))
    game = StoredGame.of(
        record, _object(fields.get("setup", {}), "“setup”"), _key(fields, "id"), _time(fields, "played")
    )
    return replace(game, origin=_key(fields, "origin")) if "origin" in fields else game


def _read_schedule(fields: dict[str, Any]) -> Schedule:
    asked, streak = (
        checked_number(whole_number(fields.get(key), f"“{key}”"), f"“{key}”", 0, MAX_ITEMS)
        for key in ("asked", "streak")
    )
    return Schedule(
        _key(fields, "game"), str(Position.parse(str(fields.get("position")))), asked, streak, _time(fields, "due")
    )
