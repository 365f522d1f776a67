"""Files into the library, and the whole library as one file. docs/formats.md defines it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any, NamedTuple

from analysis.games.setup import checked_key, read_setup, write_setup
from analysis.library.store import Schedule, Store
from analysis.library.stored_game import StoredGame
from engine import InputError, Position, rules
from engine.errors import quoted
from engine.formats.files import is_document, listed, read_document, whole_number, write_document
from engine.formats.saved_game import read_games, read_moves, setup_fields
from engine.names import checked_name
from engine.rules import checked_number

KIND = "nothanks-library"
VERSION = 1
MAX_EXPORT = 50_000_000  # bytes
MAX_ITEMS = 100_000  # games, and drills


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
            "setup": write_setup(game.setup),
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
        setup = read_setup(setup_fields(data))
        return Contents([StoredGame.of(record, setup) for record in read_games(data, players)])
    document = read_document(data, KIND, VERSION, MAX_EXPORT)
    found: dict[str, list[Any]] = {"game": [], "drill": []}
    for (thing, read), items in zip((("game", _read_game), ("drill", _read_schedule)), found.values(), strict=True):
        for number, fields in enumerate(listed(document.get(f"{thing}s", []), f"“{thing}s”", MAX_ITEMS), 1):
            try:
                if not isinstance(fields, dict):
                    raise InputError("It should be an object, in braces.")
                items.append(read(fields))
            except InputError as error:
                raise InputError(f"{thing.capitalize()} {number} cannot be read. {error}") from error
    return Contents(found["game"], found["drill"], checked_name(document["me"]) if document.get("me") else "")


def add_contents(store: Store, files: Sequence[Contents]) -> list[bool]:
    """Add them in one step, and say of each game whether it was new."""
    added = store.add((game for file in files for game in file.games), (s for file in files for s in file.schedules))
    if (name := next(filter(None, (file.own_name for file in files)), None)) and not store.own_name():
        store.set_own_name(name)
    return [is_new for _, is_new in added]


def _key(fields: dict[str, Any], name: str) -> str:
    return checked_key(fields.get(name), f"“{name}”")


def _time(fields: dict[str, Any], name: str) -> str:
    try:
        return datetime.fromisoformat(str(fields.get(name))).replace(tzinfo=None).isoformat(timespec="seconds")
    except ValueError:
        raise InputError(f"“{name}” is {quoted(fields.get(name))}, not a time such as 2026-03-01T20:15:00.") from None


def _read_game(fields: dict[str, Any]) -> StoredGame:
    record = read_moves(str(fields.get("moves")), listed(fields.get("players"), "“players”", rules.MAX_PLAYERS))
    game = StoredGame.of(record, read_setup(fields.get("setup", {})), _key(fields, "id"), _time(fields, "played"))
    return replace(game, origin=_key(fields, "origin")) if "origin" in fields else game


def _read_schedule(fields: dict[str, Any]) -> Schedule:
    asked, streak = (
        checked_number(whole_number(fields.get(key), f"“{key}”"), f"“{key}”", 0, MAX_ITEMS)
        for key in ("asked", "streak")
    )
    return Schedule(
        _key(fields, "game"), str(Position.parse(str(fields.get("position")))), asked, streak, _time(fields, "due")
    )
