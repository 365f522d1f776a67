"""Files into the library, and the whole library as one file. docs/formats.md defines it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from analysis.advice.words.wording import counted, joined
from analysis.evaluation.workers import give_way
from analysis.library.answers import Schedule, read_answer
from analysis.library.clock import checked_time
from analysis.library.identity import Index, is_start_of, with_date_of, with_names_of
from analysis.library.importing import Contents
from analysis.library.people import is_named
from analysis.library.store import Store
from analysis.library.stored_game import StoredGame
from analysis.library.upgrading import likely_owner, with_owner_seated
from analysis.play.setup import checked_key, read_saved, read_setup, write_setup
from engine import InputError, Position, rules
from engine.errors import quoted
from engine.formats.code_pages import system_code_page
from engine.formats.files import (
    decoded,
    is_document,
    is_in_code_page,
    listed,
    read_document,
    whole_number,
    write_document,
)
from engine.formats.final_scores import final_scores
from engine.formats.saved_game import is_json, read_moves
from engine.formats.score_sheet import Sheet, scores_in, write_sheet
from engine.formats.sheet_facts import UNSAID, SheetRules
from engine.formats.sheet_rows import NoGameError
from engine.names import checked_name, name_key
from engine.rules import checked_number

KIND = "nothanks-library"
VERSION = 3  # in which a game may be its scores alone, or have people among its bots
MAX_EXPORT = 50_000_000  # bytes
MAX_ITEMS = 100_000  # of each: games, drills and answers


def write_export(store: Store) -> str:
    stored = store.games()
    games = [
        {
            "id": game.key,
            "played": game.played,
            "players": game.names,
            **({"moves": game.moves} if game.moves else {"scores": game.scores}),
            "setup": write_setup(game.setup),
            "origin": game.origin,
        }
        for game in stored
    ]
    keys = {game.key for game in stored}
    drills = [schedule._asdict() for schedule in store.schedules() if schedule.game in keys]
    own_name = store.own_name()
    people = {name_key(own_name), *(key for game in stored for key in game.people)}
    spellings = {spelling: name for spelling, name in store.spellings().items() if name_key(name) in people}
    answers = [answer._asdict() for answer in store.answers() if not answer.game or answer.game in keys]
    fields = {"me": own_name, "spellings": spellings, "games": games, "drills": drills, "answers": answers}
    return write_document(KIND, VERSION, fields)


def read_contents(
    data: bytes, players: Sequence[str] | None = None, said: SheetRules = UNSAID, code_page: str | None = None
) -> Contents:
    """Every game of a saved game, a sheet or an export. `players` and `said` are for a sheet."""
    if is_document(data, KIND, MAX_EXPORT):
        contents = _read_export(read_document(data, KIND, VERSION, MAX_EXPORT, code_page))
    elif is_json(data):
        contents = Contents([StoredGame.of(*read_saved(data, code_page=code_page))])
    else:
        contents = _read_sheet(data, players, said, code_page)
    return replace(contents, code_page=code_page or system_code_page()) if is_in_code_page(data) else contents


def _read_sheet(data: bytes, players: Sequence[str] | None, said: SheetRules, code_page: str | None) -> Contents:
    """A sheet's games card by card, or else their final scores."""
    try:
        sheet = Sheet(data, players, said, code_page)
    except NoGameError:
        results, other_tabs = scores_in(data, code_page)
        if not results:
            raise
        return Contents(list(map(StoredGame.of_scores, results)), other_tabs=other_tabs)
    games = [StoredGame.of(each, None, played=sheet.played(n)) for n, each in enumerate(sheet.every_game(), 1)]
    return Contents(games, other_tabs=sheet.other_tabs)


def _read_export(document: dict[str, Any]) -> Contents:
    readers = {"game": _read_game, "drill": _read_schedule, "answer": read_answer}
    found: dict[str, list[Any]] = {thing: [] for thing in readers}
    for thing, read in readers.items():
        for number, fields in enumerate(listed(document.get(f"{thing}s", []), f"“{thing}s”", MAX_ITEMS), 1):
            give_way()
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
    games = found["game"]
    if whole_number(document["version"], "“version”") == 1:
        own_name = own_name or likely_owner(games)
        games = [with_owner_seated(game, own_name) for game in games]
    return Contents(games, True, own_name, earlier, found["drill"], found["answer"])


def lost_by_replacing(old: bytes, new: bytes) -> str | None:
    """What a file holds that a new export, saved game or sheet does not, in words. None if nothing would be lost."""
    if old == new or not old.strip():
        return None
    try:
        before, after = read_contents(old), read_contents(new)
        is_sheet = not (before.is_export or is_json(old))
        if is_sheet and (not before.games[0].moves or decoded(old) != write_sheet(before.games[0].record)):
            return "a score sheet, with whatever else is written on it"
    except InputError:
        return "something other than games that can be read"
    renamed = after.spellings
    index = Index(after.games)
    kept = {}
    for game in before.games:
        game = replace(game, names=tuple(renamed.get(name_key(name), name) for name in game.names))
        kept[game.key] = next((each.key for _, each in index.alike(game) if _holds(each, game)), None)
    asked = {each[:2]: each.asked for each in after.schedules}
    counts = {
        "game": list(kept.values()).count(None),
        "answer": len({each[:2] for each in before.answers} - {each[:2] for each in after.answers}),
        "drill": sum(
            asked.get((kept.get(each.game) or "", each.position), 0) < each.asked for each in before.schedules
        ),
        "spelling": len(before.spellings.keys() - {*renamed, *map(name_key, renamed.values())}),
    }
    lost = [counted(count, thing) for thing, count in counts.items() if count]
    own_name = renamed.get(name_key(before.own_name), before.own_name)
    if is_named(own_name) and name_key(own_name) != name_key(after.own_name):
        lost.append(f"the owner {quoted(own_name)}")
    return f"{joined(lost)} that the new file lacks or has changed" if lost else None


def _holds(new: StoredGame, old: StoredGame) -> bool:
    """Whether a game has all the moves, the names, the date and the setup of an older state of it."""
    labelled = with_names_of(old, with_date_of(old, new))
    is_labelled_alike = (labelled.played, list(map(name_key, labelled.names))) == (
        new.played,
        list(map(name_key, new.names)),
    )
    return is_start_of(old, new) and is_labelled_alike and bool(new.setup or not old.setup)


def _key(fields: dict[str, Any], name: str) -> str:
    return checked_key(fields.get(name), f"“{name}”")


def _time(fields: dict[str, Any], name: str) -> str:
    return checked_time(fields.get(name), f"“{name}”")


def _read_game(fields: dict[str, Any]) -> StoredGame:
    names = listed(fields.get("players"), "“players”", rules.MAX_PLAYERS)
    origin = _key(fields, "origin") if "origin" in fields else ""
    if "scores" in fields and "moves" not in fields:
        result = final_scores(names, listed(fields["scores"], "“scores”", rules.MAX_PLAYERS), _time(fields, "played"))
        return StoredGame.of_scores(result, _key(fields, "id"), origin)
    record = read_moves(str(fields.get("moves")), names)
    return StoredGame.of(
        record, read_setup(fields.get("setup", {})), _key(fields, "id"), _time(fields, "played"), origin
    )


def _read_schedule(fields: dict[str, Any]) -> Schedule:
    asked, streak = (
        checked_number(whole_number(fields.get(key), f"“{key}”"), f"“{key}”", 0, MAX_ITEMS)
        for key in ("asked", "streak")
    )
    due = _time(fields, "due")
    return Schedule(_key(fields, "game"), str(Position.parse(str(fields.get("position")))), asked, streak, due)
