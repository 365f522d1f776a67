"""Today: the overview, a test, or the day's questions."""

from analysis.library.database import LibraryError
from analysis.players.model import default_model
from dashboard.state.practising import QUESTIONS, TEST
from dashboard.state.today import Today
from dashboard.state.visit import Visit
from dashboard.views.learn import overview, questions
from dashboard.views.learn.table_size import own_table_size
from dashboard.widgets.safe_text import alert

_SCREENS = {None: overview.show, TEST: questions.show_test, QUESTIONS: questions.show_practice}


def show(visit: Visit) -> None:
    try:
        _show(Today(visit, visit.library, default_model(), visit.now))
    except LibraryError as error:
        alert(str(error))
        _show(Today(visit, None, default_model(), visit.now))


def _show(today: Today) -> None:
    visit = today.visit
    if visit.learning.players is None and (usual := today.usual_size()) != own_table_size(visit):
        visit.learning.players = usual
    _SCREENS[visit.practising.doing](today)
