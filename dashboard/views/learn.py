"""The Learn page."""

from functools import partial

from dashboard.controls import tabs
from dashboard.session import session
from dashboard.state.learning import TOPICS
from dashboard.views import learn_chips, learn_guide, learn_lessons, learn_practice, learn_runs

_TOPICS = {
    "runs": learn_runs.show,
    "chips": learn_chips.show,
    "lessons": learn_lessons.show,
    "practice": learn_practice.show,
    "guide": learn_guide.show,
}


def show() -> None:
    visit = session()
    tabs("Topic", "topic", TOPICS, visit.learning.topic, partial(setattr, visit.learning, "topic"))
    _TOPICS[visit.learning.topic](visit)
