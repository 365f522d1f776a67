"""The stored games, and files in and out."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from analysis.library.background import background_of
from analysis.library.exchange import MAX_EXPORT, add_contents, read_contents, write_export
from analysis.library.store import Store
from analysis.library.stored_game import StoredGame, by_match
from analysis.library.words import added_sentence, day_of, result_words
from analysis.text.wording import counted
from dashboard.state.new_game import LONGEST_ORDER
from dashboard.state.visit import Visit
from dashboard.widgets.controls import control, download, main_and_side, upload_many
from dashboard.widgets.safe_text import alert, say, tag
from dashboard.widgets.taps import button, surface
from engine import InputError
from engine.formats.files import MAX_BYTES
from engine.names import split_names

_A_PAGE = 8


def show(visit: Visit, store: Store) -> None:
    state = visit.browsing
    games = by_match(store.games())[::-1]
    main, side = main_and_side()
    with main:
        say(_summary(games, store.own_name()), "lead")
        page = min(state.page, max(len(games) - 1, 0) // _A_PAGE)
        rows = "".join(map(_row, games[page * _A_PAGE :][:_A_PAGE]))
        undo = f'<div class="row heading panel"><p>The game was deleted.</p>{button("undo", "Undo")}</div>'
        newer = button(f"page {page - 1}", "Newer", off=not page)
        older = button(f"page {page + 1}", "Older", off=len(games) <= (page + 1) * _A_PAGE)
        paging = f'<div class="row">{newer}{older}</div>' * (len(games) > _A_PAGE)
        html = f'<div class="table"><div class="stored">{rows}</div>{undo * bool(state.deleted)}{paging}</div>'
        surface("stored", html, partial(_tap, visit, store))
    with side, st.expander("Add files, or export", expanded=not games or bool(state.report)):
        _files(visit, store)


def _summary(games: Sequence[StoredGame], own_name: str) -> str:
    if not games:
        return "No games yet. Those that you follow, play or open on the Game page are kept here by themselves."
    wins = [
        shares[seat] for game in games if (shares := game.win_shares) and (seat := game.my_seat(own_name)) is not None
    ]
    record = f" You won {round(sum(wins), 1):g} of the {len(wins):,} that you finished." if wins else ""
    return f"{counted(len(games), 'game')}.{record}"


def _row(game: StoredGame) -> str:
    when = f"{day_of(game.played)}, {game.played[11:16]}" + ", against bots" * bool(game.setup and game.setup.bots)
    if game.setup and game.match:
        when += f", round {game.setup.round} of a match"
    words = f"<span>{tag('span', result_words(game))}{tag('small', when)}</span>"
    return button(f"open {game.key}", words) + button(f"delete {game.key}", "✕", label=f"Delete {result_words(game)}")


def _tap(visit: Visit, store: Store, verb: str, detail: str) -> None:
    state = visit.browsing
    if verb == "open":
        visit.reopen(store.game(detail))
    elif verb == "page":
        state.page = max(int(detail), 0)
    elif verb == "delete":
        store.delete(detail)
        state.deleted.append(detail)
    elif state.deleted:
        store.delete(state.deleted[-1], undo=True)
        state.deleted.pop()


def _files(visit: Visit, store: Store) -> None:
    state = visit.browsing
    form = visit.new_game

    def add(files: list[tuple[str, bytes]]) -> None:
        """A file that cannot be read is named, and is tried again when the seat order changes."""
        read = []
        faults = []
        state.unread = []
        for name, data in files:
            try:
                read.append(read_contents(data, split_names(form.seat_order) or None))
            except InputError as error:
                faults.append(f"{name} was not added. {error}")
                state.unread.append((name, data))
        state.report = [added_sentence(add_contents(store, read)), *faults]
        background_of(store).wake()

    def reorder(text: str) -> None:
        form.seat_order = text
        if state.unread:
            add(state.unread)

    upload_many("Saved games, score sheets or an export", "library-files", add, MAX_EXPORT // MAX_BYTES)
    with st.container():
        for number, line in enumerate(state.report):
            (alert if number else say)(line)
    label = "Players in seat order, if a sheet does not show it"
    control(
        st.text_input,
        label,
        "library-players",
        form.seat_order,
        reorder,
        placeholder="A, B, C",
        max_chars=LONGEST_ORDER,
    )
    download("Export everything", partial(write_export, store), "nothanks-library.json")
