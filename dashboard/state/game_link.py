"""A game, and whatever is being entered into it, as the fields of a link."""

from analysis.bots import checked_bot
from analysis.players.styles import seat_styles
from analysis.review.setup import MAX_HABITS, Setup
from dashboard.state.browsing import read_key
from dashboard.state.correcting import Correction
from dashboard.state.draft import Draft
from dashboard.state.editor import Editor
from dashboard.state.playing import Playing
from dashboard.state.position_link import nested, read_nested
from dashboard.state.query import Link, Query, written
from dashboard.state.undoing import MAX_CHECKPOINTS, Checkpoint
from engine import InputError
from engine.formats.saved_game import read_moves, write_moves
from engine.record import Record
from engine.rules import MAX_ROUNDS

_LAST_MOMENT = 99_999


def write_playing(playing: Playing) -> Query:
    if playing.record is None:
        return {}
    setup = playing.setup
    catch_up = playing.catch_up
    return written(
        g=write_moves(playing.record),
        player=playing.record.names,
        me=setup.me,
        bots=",".join(setup.bots),
        habits=setup.habits,
        open=setup.open_chips,
        tutor=setup.tutor,
        known=",".join(setup.known),
        match=setup.match,
        round=setup.round > 1 and setup.round,
        review=playing.reviewing,
        at=playing.moment is not None and str(playing.moment),
        id=playing.key,
        sheet=playing.is_sheet,
        undo=list(playing.checkpoints),
        skip=playing.skipping,
        taker=playing.taker is not None and str(playing.taker),
        catch=catch_up and nested(Editor(Draft.of(catch_up.draft.table), catch_up.place)),
    ) | (playing.correction.to_query() if playing.correction else {})


def read_playing(link: Link) -> Playing:
    record = link.read("g", lambda line: read_moves(line, link.query.get("player", [])))
    if record is None:
        return Playing()
    seats = len(record.names)
    setup = Setup(
        link.number("me", 0, seats - 1) or 0,
        link.read("bots", lambda text: Setup(bots=tuple(map(checked_bot, text.split(",")))).checked(record).bots) or (),
        link.number("habits", 0, MAX_HABITS) or 0,
        link.switch("open"),
        link.switch("tutor"),
        link.read("known", lambda text: seat_styles(text, seats)) or (),
        link.read("match", read_key) or "",
        link.number("round", 1, MAX_ROUNDS + 1) or 1,
    )
    playing = Playing(record, setup, link.switch("review"), link.number("at", 0, _LAST_MOMENT))
    playing.key = link.read("id", read_key)
    playing.is_sheet = link.switch("sheet")
    if not setup.bots:
        playing.checkpoints = tuple(link.each("undo", Checkpoint.parse, MAX_CHECKPOINTS))
        playing.skipping = link.switch("skip")
        playing.taker = link.number("taker", 0, seats - 1)
        playing.correction = Correction.from_link(link, record)
        playing.catch_up = link.read("catch", lambda text: _read_catch_up(link, text, record))
    return playing


def _read_catch_up(link: Link, text: str, record: Record) -> Editor | None:
    editor = read_nested(link, text)
    if editor and editor.draft.table.players != len(record.names):
        raise InputError(f"The table to catch up with does not have {len(record.names)} players.")
    return editor and Editor(Draft.of(editor.draft.table, record.names), editor.place)
