"""My leaks: what the user's errors cost over their games, by kind."""

from functools import partial

import streamlit as st

from analysis.library.background import background_of
from analysis.library.database import LibraryError
from analysis.library.friends import people_in
from analysis.library.leaks import Grading, Leak, grading_of, leaks_in
from analysis.library.store import Store
from analysis.library.words import day_of, error_words
from analysis.players.model import default_model
from analysis.text.wording import counted, missed_chances, wins_in_100
from dashboard.charts.leaks import WINDOW, errors_over_time
from dashboard.state.visit import Visit
from dashboard.widgets.controls import choose, main_and_side, plot, progress_bar
from dashboard.widgets.safe_text import alert, say, tag
from dashboard.widgets.taps import button, surface
from engine.names import name_key

_EXAMPLES = 3
_SECONDS_BETWEEN_LOOKS = 2


def show(visit: Visit, store: Store) -> None:
    graded = grading_so_far(store).graded
    leaks = leaks_in(graded)
    if graded:
        main, side = main_and_side()
        with main:
            games = counted(len(graded), "game")
            if leaks:
                say(
                    f"Your costliest habit: you {leaks[0].kind}. Over {games}, that cost {wins_in_100(leaks[0].loss)}.",
                    "lead",
                )
            else:
                say(f"No clear error in {games}.", "lead")
            plot(errors_over_time(graded), "leaks", "What your errors cost and what luck gave, game by game")
            mean = f" The lines are the mean of {WINDOW} games." * (len(graded) > WINDOW)
            say(f"Only clear errors count. Several in one game can add up to more than 100.{mean}", "note")
            if missed := sum(len(each.missed) for each in graded):
                say(f"You also had {missed_chances(missed)}, but not against your rivals.", "note")
        with side:
            surface(
                "leak-kinds", f'<div class="table">{"".join(map(_leak, leaks))}</div>', partial(_open, visit, store)
            )
    _own_name(store)


def _leak(leak: Leak) -> str:
    examples = (
        button(
            f"{game.key} {error.move}",
            f"<span>{day_of(game.played)}: {error_words(error)}, costing {wins_in_100(error.loss)}.</span>›",
        )
        for game, error in leak.examples[:_EXAMPLES]
    )
    size = f"{counted(len(leak.examples), 'time')}, {wins_in_100(leak.loss)}"
    heading = f"{tag('b', leak.kind.capitalize())} {tag('small', size)}"
    return (
        f'<details class="panel"><summary>{heading}</summary><div class="branches">{"".join(examples)}</div></details>'
    )


def _open(visit: Visit, store: Store, key: str, move: str) -> None:
    visit.reopen(store.game(key), int(move))


def grading_so_far(store: Store) -> Grading:
    """Also shows the progress of any grading, or why there is nothing to grade."""
    grading = grading_of(store, default_model())
    with st.container():
        if grading.waiting:
            background_of(store).wake()
            _progress(store, len(grading.graded))
        elif not grading.graded:
            say("This needs a finished game of yours. Follow or play one, or say who you are in your sheets.", "lead")
    return grading


@st.fragment(run_every=_SECONDS_BETWEEN_LOOKS)
def _progress(store: Store, shown: int) -> None:
    """The page is drawn again when the first game is graded, and when the last is."""
    try:
        grading = grading_of(store, default_model())
    except LibraryError as error:
        alert(str(error))
        return
    graded = len(grading.graded)
    waiting = len(grading.waiting)
    if not waiting or (graded and not shown):
        st.rerun()
    if fault := background_of(store).fault:
        alert(f"Grading has stopped. {fault}")
    st.html(progress_bar(graded / (graded + waiting), f"{graded:,} of {counted(graded + waiting, 'game')} graded"))


def _own_name(store: Store) -> None:
    """A sheet does not say which player the user was."""
    friends = people_in([game for game in store.games() if not game.setup])
    if not friends:
        return

    def chosen(name: str) -> None:
        store.set_own_name(name)
        background_of(store).wake()

    titles = {friend.name: friend.name for friend in friends.values()}
    mine = friends.get(name_key(store.own_name()))
    choose(
        "In score sheets, I am", "own-name", titles, mine and mine.name, chosen, placeholder="Choose a name", width=300
    )
