"""The Library page."""

from functools import partial

import streamlit as st

from analysis.library.database import LibraryError
from analysis.library.visitors import VisitorsStore
from dashboard.state.browsing import ON_TODAY, SHELVES
from dashboard.state.practising import QUESTIONS
from dashboard.state.serving import data_folder
from dashboard.views.library import games, keeping, standings
from dashboard.widgets.controls import tabs
from dashboard.widgets.safe_text import alert, say
from dashboard.widgets.session import session

_SHELVES = {"games": games.show, "friends": standings.show}


def show() -> None:
    visit = session()
    if visit.browsing.shelf in ON_TODAY:
        if visit.browsing.shelf == "drills":
            visit.practising.doing = QUESTIONS
        visit.browsing.shelf = "games"
        visit.learning.topic = "practice"
        visit.going_to = "learn"
        st.rerun()
    if visit.library is None:
        off = "This dashboard stores no games. Save a game from the Game page to keep it."
        say(keeping.NOTHING_KEPT if data_folder() else off, "lead")
        return
    store = visit.library
    if visit.invitation and isinstance(store, VisitorsStore):
        if keeping.ask_about_joining(visit, store, visit.invitation):
            return
        visit.invitation = None
    tabs("Shelf", "shelf", SHELVES, visit.browsing.shelf, partial(setattr, visit.browsing, "shelf"))
    try:
        _SHELVES[visit.browsing.shelf](visit, store)
    except LibraryError as error:
        alert(str(error))
    if isinstance(store, VisitorsStore):
        keeping.show(visit, store)
