"""The Learn page."""

from functools import partial

import streamlit as st

from dashboard.state.learning import FURTHER_TOPICS, HOUSE_RULES, MAIN_TOPICS
from dashboard.views.learn import chips, guide, lessons, practice, runs
from dashboard.widgets.controls import menu, tabs
from dashboard.widgets.session import session

_TOPICS = {
    "practice": practice.show,
    "lessons": lessons.show,
    "guide": guide.show,
    "runs": runs.show,
    "chips": chips.show,
    "teach": lessons.show,
}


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
    _TOPICS[topic](visit)
