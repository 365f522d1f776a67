"""A lesson on paper: a worksheet, and a separate answer key."""

from collections.abc import Iterator

from analysis.teaching.bayes import Seen
from analysis.teaching.lessons import Lesson, Step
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


def _gives_an_answer(lesson: Lesson, step: Step) -> bool:
    """Whether a step's deals show the better move at a table that the lesson asks about."""
    return (step.futures > 1 or step.upset) and any(each.asks and each.subject == step.subject for each in lesson.steps)


def _deals(step: Step) -> str:
    assert step.question
    picture, words = futures.dealt(step, step.question, 0)
    return _section("", picture, prose(step.note) + words + prose(step.moral))


def worksheet(lesson: Lesson) -> str:
    """A page with the steps and no answer. Deals that would give one away are in the key."""
    body = '<p class="blank">Name</p>'
    asked_last: tuple[Seen, ...] = ()
    for at, title in _numbered(lesson):
        step = lesson.steps[at]
        if step.futures:
            body += "" if _gives_an_answer(lesson, step) else _deals(step)
            continue
        carried = bool(asked_last) and step.moves[:-1] == asked_last
        picture, words = step_html(Showing(lesson, at), verb="", carried=carried)
        asked_last = step.moves if step.asks else asked_last
        body += _section(title, picture, words + '<p class="blank">Circle one. Why?</p>' * step.asks)
    return page_to_print(lesson.title, body)


def answer_key(lesson: Lesson) -> str:
    body = ""
    for at, title in _numbered(lesson):
        step = lesson.steps[at]
        if asked := step.quiz():
            words = step_html(Showing(lesson, at, is_revealed=True))[1]
            body += _section(f"{title}: {' or '.join(asked.right)}", "", words)
        elif _gives_an_answer(lesson, step):
            body += _deals(step)
    return page_to_print(f"Answer key: {lesson.title}", body or tag("p", "This lesson asks no question."))
