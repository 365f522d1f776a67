"""A lesson on paper: a worksheet, and a separate answer key."""

from collections.abc import Iterator

from analysis.teaching.bayes import Seen
from analysis.teaching.lessons import Lesson
from dashboard.state.classroom import Showing
from dashboard.views.learn import futures
from dashboard.views.learn.printing import page_to_print
from dashboard.views.learn.quiz_card import prose
from dashboard.views.learn.steps import step_html
from dashboard.widgets.safe_text import tag


def _numbered(lesson: Lesson) -> Iterator[tuple[int, str]]:
    """Each step's place, and the title that it has if it is a question."""
    questions = 0
    for at, step in enumerate(lesson.steps):
        questions += step.asks
        yield at, f"Question {questions}" * step.asks


def _section(title: str, picture: str, words: str) -> str:
    beside = picture and f"<div>{picture}</div>"
    return f'<section>{title and tag("h3", title)}{beside}<div class="words">{words}</div></section>'


def worksheet(lesson: Lesson) -> str:
    """A page with every step, and no answer."""
    body = '<p class="blank">Name</p>'
    asked_last: tuple[Seen, ...] = ()
    for at, title in _numbered(lesson):
        step = lesson.steps[at]
        if step.futures and step.question:
            picture, words = futures.dealt(step, step.question, 0)
            words = prose(step.note) + words + prose(step.moral)
        else:
            carried = bool(asked_last) and step.moves[:-1] == asked_last
            picture, words = step_html(Showing(lesson, at), verb="", carried=carried)
        asked_last = step.moves if step.asks else asked_last
        body += _section(title, picture, words + '<p class="blank">Circle one. Why?</p>' * step.asks)
    return page_to_print(lesson.title, body)


def answer_key(lesson: Lesson) -> str:
    answers = (
        _section(f"{title}: {' or '.join(asked.right)}", "", step_html(Showing(lesson, at, is_revealed=True))[1])
        for at, title in _numbered(lesson)
        if (asked := lesson.steps[at].quiz())
    )
    return page_to_print(f"Answer key: {lesson.title}", "".join(answers) or tag("p", "This lesson asks no question."))
