"""The Library page."""

from functools import partial

from analysis.library.database import LibraryError
from dashboard.state.browsing import SHELVES
from dashboard.views.library import drills, friends, games, leaks
from dashboard.widgets.controls import tabs
from dashboard.widgets.safe_text import alert, say
from dashboard.widgets.session import session

_SHELVES = {"games": games.show, "friends": friends.show, "leaks": leaks.show, "drills": drills.show}


def show() -> None:
    visit = session()
    if visit.library is None:
        say("This dashboard stores no games. Save a game from the Game page to keep it.", "lead")
        return
    tabs("Shelf", "shelf", SHELVES, visit.browsing.shelf, partial(setattr, visit.browsing, "shelf"))
    try:
        _SHELVES[visit.browsing.shelf](visit, visit.library)
    except LibraryError as error:
        alert(str(error))
