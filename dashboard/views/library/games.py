"""The stored games."""

from functools import partial

import streamlit as st

from analysis.advice.words.wording import counted
from analysis.library.store import Store
from analysis.library.stored_game import StoredGame, by_match
from analysis.library.words import date_words, own_record_sentence, result_words
from dashboard.state.browsing import Browsing
from dashboard.state.visit import Visit
from dashboard.views.library import files
from dashboard.widgets.controls import main_and_side
from dashboard.widgets.owner import needs_asking, owner_choice
from dashboard.widgets.safe_text import say, tag
from dashboard.widgets.taps import button, surface

_NO_GAMES = "No games yet. Those that you follow, play or open on the Game page are kept here by themselves."
_A_PAGE = 8


def show(visit: Visit, store: Store) -> None:
    state = visit.browsing
    games, deleted = (store.games(deleted=each) for each in (False, True))
    is_bin = state.deleted and bool(deleted)
    # The game that was just deleted keeps its row, so that the way back is under the finger.
    shown = deleted if is_bin else [*games, *(game for game in deleted if game.key == state.last_deleted)]
    shown = by_match(sorted(shown, key=lambda game: (game.time, game.key)))[::-1]
    own_name = store.own_name()
    is_asking = needs_asking(games, own_name)
    main, side = main_and_side()
    with main:
        summary = own_record_sentence(games, own_name) if games else _NO_GAMES
        say(f"{counted(len(deleted), 'deleted game')}." if is_bin else summary, "lead")
        with st.container():
            if is_asking:
                owner_choice(store, games, own_name)
        page = min(state.page, max(len(shown) - 1, 0) // _A_PAGE)
        gone = {game.key for game in deleted}
        rows = "".join(_row(game, is_deleted=game.key in gone) for game in shown[page * _A_PAGE :][:_A_PAGE])
        newer = button(f"page {page - 1}", "Newer", off=not page)
        older = button(f"page {page + 1}", "Older", off=len(shown) <= (page + 1) * _A_PAGE)
        tools = (newer + older) * (len(shown) > _A_PAGE) + _bin_tools(state, len(deleted), is_bin=is_bin)
        html = f'<div class="table"><div class="stored">{rows}</div><div class="row">{tools}</div></div>'
        surface("stored", html, partial(_tap, visit, store))
    with side:
        with st.container():
            if not is_asking and (own_name or any(game.people for game in games)):
                owner_choice(store, games, own_name)
        with st.expander("Add files, or export", expanded=not games or bool(state.upload.files)):
            files.show(visit, store)


def _bin_tools(state: Browsing, deleted: int, *, is_bin: bool) -> str:
    if not is_bin:
        return button("bin", f"Deleted games ({deleted:,})", kind="end") if deleted else ""
    if not state.is_erasing:
        return button("bin", "Back to the games") + button("ask", "Erase them for good…", kind="end")
    question = f"Erase {counted(deleted, 'game')}, with the names and readings that came from them? That is final."
    return tag("p", question, "say warning into-view") + button("ask", "Keep them") + button("erase", "Erase them")


def _row(game: StoredGame, *, is_deleted: bool) -> str:
    clock = f", {game.played[11:16]}" * game.has_time
    when = f"{'Deleted. ' * is_deleted}{date_words(game.played)}{clock}" + ", scores only" * (not game.moves)
    if game.setup and game.setup.bots:
        when += ", against bots" if game.setup.is_solo else ", online"
    if game.match:
        when += f", round {game.round} of a match"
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
        visit.drop_erased()
        state.deleted = False
    state.is_erasing = verb == "ask" and not state.is_erasing
