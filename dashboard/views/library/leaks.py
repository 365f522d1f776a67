"""My leaks: what the user's errors cost over their games, by kind."""

from functools import partial

import streamlit as st

from analysis.library.background import background_of
from analysis.library.database import LibraryError
from analysis.library.friends import friends_in
from analysis.library.leaks import Grading, Leak, grading_of, leaks_in
from analysis.library.words import day_of, error_words
from analysis.players.model import default_model
from analysis.text.wording import counted, wins_in_100
from dashboard.charts.leaks import WINDOW, errors_over_time
from dashboard.state.keeping import Keeping
from dashboard.state.visit import Visit
from dashboard.widgets.controls import choose, plot, progress_bar
from dashboard.widgets.safe_text import alert, say, tag
from dashboard.widgets.session import session
from dashboard.widgets.taps import button, surface
from engine.names import name_key

_EXAMPLES = 3
_SECONDS_BETWEEN_LOOKS = 2


def show(visit: Visit, keeping: Keeping) -> None:
    graded = grading_so_far(keeping).graded
    leaks = leaks_in(graded)
    if graded:
        with st.container(key="board-wide"):
            main = st.container()
            side = st.container()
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
        with side:
            surface(
                "leak-kinds", f'<div class="table">{"".join(map(_leak, leaks))}</div>', partial(_open, visit, keeping)
            )
    _own_name(keeping)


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


def _open(visit: Visit, keeping: Keeping, key: str, move: str) -> None:
    visit.reopen(keeping.store.game(key), int(move))


def grading_so_far(keeping: Keeping) -> Grading:
    """Also shows the progress of any grading, or why there is nothing to grade."""
    grading = grading_of(keeping.store, default_model())
    with st.container():
        if grading.waiting:
            keeping.wake()
            _progress(keeping, len(grading.graded))
        elif not grading.graded:
            say("This needs a finished game of yours. Follow or play one, or say who you are in your sheets.", "lead")
    return grading


@st.fragment(run_every=_SECONDS_BETWEEN_LOOKS)
def _progress(keeping: Keeping, shown: int) -> None:
    """The page is drawn again when the first game is graded, and when the last is."""
    try:
        grading = grading_of(keeping.store, default_model())
    except LibraryError as error:
        alert(str(error))
        return
    graded = len(grading.graded)
    waiting = len(grading.waiting)
    if not waiting or (graded and not shown):
        session().heard()  # the address bar that came with this look may be older than a tap
        st.rerun()
    if fault := background_of(keeping.store).fault:
        alert(f"Grading has stopped. {fault}")
    st.html(progress_bar(graded / (graded + waiting), f"{graded:,} of {counted(graded + waiting, 'game')} graded"))


def _own_name(keeping: Keeping) -> None:
    """A sheet does not say which player the user was."""
    friends = friends_in([game for game in keeping.store.games() if not game.setup])
    if not friends:
        return

    def chosen(name: str) -> None:
        keeping.store.set_own_name(name)
        keeping.wake()

    titles = {friend.name: friend.name for friend in friends.values()}
    mine = friends.get(name_key(keeping.store.own_name()))
    choose(
        "In score sheets, I am", "own-name", titles, mine and mine.name, chosen, placeholder="Choose a name", width=300
    )
