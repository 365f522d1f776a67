"""The Learn page, and the choice among the screens of Today."""

from functools import partial

import streamlit as st

from analysis.library.database import LibraryError
from analysis.players.model import default_model
from dashboard.state.learning import FURTHER_TOPICS, HOUSE_RULES, MAIN_TOPICS
from dashboard.state.practising import QUESTIONS, TEST
from dashboard.state.today import Today
from dashboard.state.visit import Visit
from dashboard.views.learn import chips, guide, lessons, overview, questions, runs
from dashboard.views.learn.table_size import own_table_size
from dashboard.widgets.controls import menu, tabs
from dashboard.widgets.safe_text import alert
from dashboard.widgets.session import session

_TOPICS = {
    "lessons": lessons.show,
    "guide": guide.show,
    "runs": runs.show,
    "chips": chips.show,
    "teach": lessons.show,
}
_SCREENS = {None: overview.show, TEST: questions.show_test, QUESTIONS: questions.show_practice}


def show() -> None:
    visit = session()
    topic = visit.learning.topic
    if topic == HOUSE_RULES:
        visit.learning.chosen_topic, visit.going_to = None, "what-if"
        st.rerun()
    further = FURTHER_TOPICS.get(topic)
    turn_to = partial(setattr, visit.learning, "topic")
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="topics"):
        tabs("Topic", "topic", MAIN_TOPICS, None if further else topic, turn_to, width="content")
        with st.container(key="further-here" if further else None, width="content"):
            menu(further or "More", "further-topic", FURTHER_TOPICS, turn_to)
    _TOPICS.get(topic, _show_today)(visit)


def _show_today(visit: Visit) -> None:
    try:
        _show_screen(Today(visit, visit.library, default_model(), visit.now))
    except LibraryError as error:
        alert(str(error))
        _show_screen(Today(visit, None, default_model(), visit.now))


def _show_screen(today: Today) -> None:
    visit = today.visit
    if visit.learning.players is None and (usual := today.usual_size()) != own_table_size(visit):
        visit.learning.players = usual
    _SCREENS[visit.practising.doing](today)
