"""The stored games, and files in and out."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from analysis.library import importing
from analysis.library.background import background_of
from analysis.library.exchange import MAX_EXPORT, read_contents, write_export
from analysis.library.store import Store
from analysis.library.stored_game import StoredGame, by_match
from analysis.library.words import added_sentence, day_of, result_words
from analysis.text.wording import counted
from dashboard.state.browsing import Browsing
from dashboard.state.visit import Visit
from dashboard.widgets.controls import action, download, main_and_side, upload_many
from dashboard.widgets.safe_text import alert, say, tag
from dashboard.widgets.sheet_options import sheet_options
from dashboard.widgets.taps import button, surface
from engine import InputError
from engine.formats.files import MAX_BYTES
from engine.names import split_names

_A_PAGE = 8


def show(visit: Visit, store: Store) -> None:
    state = visit.browsing
    games, deleted = (store.games(deleted=each) for each in (False, True))
    is_bin = state.deleted and bool(deleted)
    # The game that was just deleted keeps its row, so that the way back is under the finger.
    shown = deleted if is_bin else [*games, *(game for game in deleted if game.key == state.last_deleted)]
    shown = by_match(sorted(shown, key=lambda game: (game.time, game.key)))[::-1]
    main, side = main_and_side()
    with main:
        say(f"{counted(len(deleted), 'deleted game')}." if is_bin else _summary(games, store.own_name()), "lead")
        page = min(state.page, max(len(shown) - 1, 0) // _A_PAGE)
        gone = {game.key for game in deleted}
        rows = "".join(_row(game, is_deleted=game.key in gone) for game in shown[page * _A_PAGE :][:_A_PAGE])
        newer = button(f"page {page - 1}", "Newer", off=not page)
        older = button(f"page {page + 1}", "Older", off=len(shown) <= (page + 1) * _A_PAGE)
        tools = (newer + older) * (len(shown) > _A_PAGE) + _bin_tools(state, len(deleted), is_bin=is_bin)
        html = f'<div class="table"><div class="stored">{rows}</div><div class="row">{tools}</div></div>'
        surface("stored", html, partial(_tap, visit, store))
    with side, st.expander("Add files, or export", expanded=not games or bool(state.report)):
        _files(visit, store)


def _bin_tools(state: Browsing, deleted: int, *, is_bin: bool) -> str:
    if not is_bin:
        return button("bin", f"Deleted games ({deleted:,})", kind="end") if deleted else ""
    if not state.is_erasing:
        return button("bin", "Back to the games") + button("ask", "Erase them for good…", kind="end")
    question = f"Erase {counted(deleted, 'game')}, with the names and readings that came from them? That is final."
    return tag("p", question, "say warning into-view") + button("ask", "Keep them") + button("erase", "Erase them")


def _summary(games: Sequence[StoredGame], own_name: str) -> str:
    if not games:
        return "No games yet. Those that you follow, play or open on the Game page are kept here by themselves."
    wins = [
        shares[seat] for game in games if (shares := game.win_shares) and (seat := game.my_seat(own_name)) is not None
    ]
    record = f" You won {round(sum(wins), 1):g} of the {len(wins):,} that you finished." if wins else ""
    return f"{counted(len(games), 'game')}.{record}"


def _row(game: StoredGame, *, is_deleted: bool) -> str:
    clock = f", {game.played[11:16]}" * (game.played[11:19] != "00:00:00")  # a sheet may give the day alone
    when = f"{'Deleted. ' * is_deleted}{day_of(game.played)}{clock}" + ", against bots" * bool(
        game.setup and game.setup.bots
    )
    if game.setup and game.match:
        when += f", round {game.setup.round} of a match"
    words = f"<span>{tag('span', result_words(game))}{tag('small', when)}</span>"
    if is_deleted:
        return button(f"open {game.key}", words, off=True) + button(f"restore {game.key}", "Restore")
    return button(f"open {game.key}", words) + button(f"delete {game.key}", "✕", label=f"Delete {result_words(game)}")


def _tap(visit: Visit, store: Store, verb: str, detail: str) -> None:
    state = visit.browsing
    if verb == "open":
        visit.reopen(store.game(detail))
    elif verb == "page":
        state.page = max(int(detail), 0)
    elif verb == "delete":
        store.delete(detail)
        state.last_deleted = detail
    elif verb == "restore":
        store.restore(detail)
    elif verb == "bin":
        state.deleted = not (state.deleted and store.games(deleted=True))
        state.page = 0
    elif verb == "erase" and state.is_erasing:
        store.erase_deleted()
        state.deleted = False
    state.is_erasing = verb == "ask" and not state.is_erasing


def _files(visit: Visit, store: Store) -> None:
    state = visit.browsing
    form = visit.new_game

    def add(files: list[tuple[str, bytes]], replacing: bool | None = None) -> None:
        """A file that cannot be read is named, and is tried again when more is said of it."""
        read = []
        faults = []
        state.unread = []
        state.correction = ""
        for name, data in files:
            try:
                read.append(read_contents(data, split_names(form.seat_order) or None, form.sheet_rules))
            except InputError as error:
                faults.append(f"{name} was not added. {error}")
                state.unread.append((name, data))
        try:
            state.report = [added_sentence(importing.add(store, read, replacing=replacing)), *faults]
        except importing.CorrectionError as error:
            state.report = [str(error), *faults]
            state.correction = str(error)
            state.unread = files
        background_of(store).wake()

    def undo() -> None:
        state.report = [f"Took back {counted(importing.undo(store), 'game')}, which can be restored from the deleted."]

    upload_many("Saved games, score sheets or an export", "library-files", add, MAX_EXPORT // MAX_BYTES)
    with st.container():
        for number, line in enumerate(state.report):
            (alert if number or state.correction else say)(line)
    with st.container(horizontal=True):
        if state.correction:
            action("Replace the stored game", lambda: add(state.unread, True), type="primary")
            action("Keep both", lambda: add(state.unread, False))
        elif importing.can_undo(store):
            action("Undo the last import", undo)
    sheet_options("library", form, lambda: add(state.unread) if state.unread else None)
    download("Export everything", partial(write_export, store), "nothanks-library.json")
