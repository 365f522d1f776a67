"""The Learn page."""

from functools import partial

from dashboard.state.learning import TOPICS
from dashboard.views.learn import chips, guide, lessons, practice, runs
from dashboard.widgets.controls import tabs
from dashboard.widgets.session import session

_TOPICS = {
    "runs": runs.show,
    "chips": chips.show,
    "lessons": lessons.show,
    "practice": practice.show,
    "guide": guide.show,
}


def show() -> None:
    visit = session()
    tabs("Topic", "topic", TOPICS, visit.learning.topic, partial(setattr, visit.learning, "topic"))
    _TOPICS[visit.learning.topic](visit)
