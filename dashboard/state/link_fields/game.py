"""The fields of a game, and of the form for a new one."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from analysis.library.clock import checked_time
from analysis.play.setup import MAX_BOTS_SEED, MAX_MOVES, checked_key, read_bot, write_bot
from analysis.players.styles import (
    PRIORS,
    as_rival,
    parse_bot,
    parse_seats,
)
from dashboard.state.correcting import Correction
from dashboard.state.draft import Draft
from dashboard.state.editor import Editor
from dashboard.state.link_fields.position import NESTED
from dashboard.state.new_game import LONGEST_ORDER, WAYS, NewGame, tidy_name
from dashboard.state.playing import MOST_STOPS, Playing
from dashboard.state.query import (
    EDIT,
    QUIET,
    SWITCH,
    Field,
    Form,
    Lens,
    Part,
    choice,
    number,
    read_number,
    text,
)
from dashboard.state.rooms import tidy_code
from engine import InputError, rules
from engine.formats.saved_game import read_moves, read_words, write_moves, write_words
from engine.names import join_names, split_names
from engine.record import MAX_ENTRIES

_LAST_MOMENT = 99_999
KEY = text(lambda given: checked_key(given, "It"))


def _list_of(parse: Callable[[str], Any], write: Callable[[Any], str] = str) -> Form:
    return text(lambda given: tuple(map(parse, given.split(","))), lambda values: ",".join(map(write, values)))


def _opposite(name: str) -> Lens:
    """A lens for a switch that is on unless the link says otherwise."""
    return Lens(lambda state: not getattr(state, name), lambda state, on: replace(state, **{name: not on}))


def _of_correction(name: str, get: Callable[[Correction], Any]) -> Lens:
    def put(playing: Playing, value: Any) -> Playing:
        correction = playing.correction or Correction(playing.game, playing.game.entries, 0)
        return replace(playing, correction=replace(correction, **{name: value}))

    return Lens(lambda playing: playing.correction and get(playing.correction), put)


def _with_catch_up(playing: Playing, editor: Editor) -> Playing:
    if editor.draft.table.players != len(playing.game.names):
        raise InputError(f"The table to catch up with does not have {len(playing.game.names)} players.")
    return replace(
        playing, catch_up=Editor(Draft.of(editor.draft.table, playing.game.names), editor.place, editor.replaced)
    )


_MOVES = Form(lambda given, link: read_moves(given, link.query.get("player", [])), write_moves)
_PLAYERS = Lens(lambda playing: playing.record and playing.record.names, lambda playing, _: playing)  # read with `g`
_GAME_SEAT = number(0, lambda playing: len(playing.game.names) - 1)
_KNOWN = Form(
    lambda given, link: tuple(map(as_rival, parse_seats(given, len(link.state.game.names)))), _list_of(str).write
)
_FIXED = _of_correction("entries", lambda each: None if each.entries == each.record.entries else each.entries)
_CATCH_UP = Lens(lambda p: p.catch_up and replace(p.catch_up, draft=Draft.of(p.catch_up.draft.table)), _with_catch_up)
GAME = Part(
    "game",
    Playing(),
    (
        Field("table", "setup.table", choice(PRIORS.values())),
        Field("room", "room", text(tidy_code)),
        Field("g", "record", _MOVES, EDIT, required=True),
        Field("player", _PLAYERS, text(), limit=rules.MAX_PLAYERS),
        Field("me", "setup.me", _GAME_SEAT, EDIT),
        Field("bots", "setup.bots", _list_of(read_bot, write_bot)),
        Field("habits", "setup.seed", number(0, MAX_BOTS_SEED)),
        Field("open", "setup.open_chips", SWITCH),
        Field("tutor", "setup.tutor", SWITCH),
        Field("known", "setup.known", _KNOWN, EDIT),
        Field("match", "setup.match", KEY),
        Field("round", "setup.round", number(1, rules.MAX_ROUNDS + 1)),
        Field("review", "reviewing", SWITCH),
        Field("who", "reviewed", _GAME_SEAT),
        Field("at", "moment", number(0, _LAST_MOMENT)),
        Field("id", "key", KEY, QUIET),
        Field("ended", "finished", KEY, QUIET),
        Field("quiet", _opposite("advises"), SWITCH),
        Field("aided", "setup.aided", _list_of(lambda given: read_number(given, 0, MAX_MOVES)), QUIET),
        Field("stops", "stops", number(0, MOST_STOPS), QUIET),
        Field("taker", "taker", _GAME_SEAT, EDIT),
        Field("fix", _FIXED, text(read_words, write_words), EDIT),
        Field(
            "entry",
            _of_correction("index", lambda each: each.index),
            text(lambda n: read_number(n, 1, MAX_ENTRIES) - 1, lambda index: str(index + 1)),
            EDIT,
        ),
        Field("tried", _of_correction("tried", lambda each: each.tried or None), SWITCH, EDIT),
        Field("catch", _CATCH_UP, NESTED, EDIT),
    ),
)


def _padded(name: str) -> Lens:
    """A lens for a field of NewGame that has a value for each seat of the largest table."""
    blank = getattr(NewGame, name)
    return Lens(
        lambda form: getattr(form, name), lambda form, given: replace(form, **{name: (*given, *blank)[: len(blank)]})
    )


_TYPED = text(lambda given: map(tidy_name, split_names(given)), lambda names: join_names(names).rstrip(","))
NEW_GAME = Part(
    "new game",
    NewGame(),
    (
        Field("new", "way", choice(WAYS)),
        Field("new_size", "players", number(rules.MIN_PLAYERS, rules.MAX_PLAYERS)),
        Field("new_names", _padded("typed"), _TYPED),
        Field("new_first", "starter", number(0, rules.MAX_PLAYERS - 1)),
        Field("new_tactical", "tactical", SWITCH),
        Field("new_bots", _padded("bots"), _list_of(parse_bot)),
        Field("new_open", "open_chips", SWITCH),
        Field("new_silent", _opposite("tutor"), SWITCH),
        Field("new_quiet", _opposite("advises"), SWITCH),
        Field("new_online", "is_online", SWITCH),
        Field("new_scores", _padded("scores"), text(lambda given: split_names(given[:LONGEST_ORDER]), _TYPED.write)),
        Field("new_day", "day", text(lambda given: checked_time(given, "It")[:10])),
        Field("new_rounds", "rounds", number(1, rules.MAX_ROUNDS + 1)),
        Field("new_removed", "removed", number(0, rules.MOST_REMOVED)),
        Field("new_chips", "chips", number(0, rules.MAX_CHIPS)),
        Field("new_order", "seat_order", text()),
    ),
)
