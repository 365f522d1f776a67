"""Lessons, on the page or presented full screen."""

from functools import partial
from html import escape
from urllib.parse import urlencode, urlsplit

import segno
import streamlit as st

from analysis.evaluation.tally import Objective
from analysis.teaching.lessons import Step, course
from analysis.text.rivals import rivals_phrase
from analysis.what_if.compare import differences
from dashboard.state.learning import OWN, Learning
from dashboard.state.visit import Visit
from dashboard.views.learn import lesson_editor
from dashboard.views.learn.quiz_card import answer_html, question_html, slide, subject_html
from dashboard.widgets.controls import choose
from dashboard.widgets.safe_text import tag
from dashboard.widgets.session import session
from dashboard.widgets.taps import button, surface

_LONGEST_QR_CODE = 1200  # characters; a denser code cannot be scanned from across a room
_MOST_CHANGES = 3


def show(visit: Visit) -> None:
    state = visit.learning
    link = f"{st.context.url or '/learn'}?{urlencode(state.share_query(), doseq=True)}"
    titles = {name: f"{number}. {lesson.title}" for number, (name, lesson) in enumerate(course().items(), 1)}
    titles |= {OWN: f"Your own: {state.own.title}"} if state.own else {}
    choose("Lesson", "lesson", titles, state.lesson_name, state.open, label_visibility="collapsed", width=420)
    surface(
        "slide",
        f'<div class="{"presenting" if state.presenting else ""}">{_slide(state, link)}</div>',
        partial(_tap, state),
    )
    if not state.presenting:
        lesson_editor.show(visit, link)
    # Worked out while the class reads, so that no later step has to wait.
    for lesson in filter(None, [state.lesson, course().get(state.next_lesson or "")]):
        for step in lesson.steps:
            session()
            step.quiz()


def _tap(state: Learning, verb: str, detail: str) -> None:
    if verb == "guess":
        state.guesses.setdefault(state.step, detail)
    elif verb == "present":
        state.presenting = not state.presenting
    elif verb in ("forward", "back"):
        getattr(state, verb)()


def _slide(state: Learning, link: str) -> str:
    lesson = state.lesson
    number = state.step
    ended = number == len(lesson.steps)
    keys = state.presenting
    place = "" if ended else f" · {number + 1} of {len(lesson.steps)}"
    heading = tag("p", lesson.title + place) + button("present", "Leave" if keys else "Present", keys="Escape" * keys)
    if ended:
        picture = _qr_code(link)
        words = _closing(link)
        onward = "Next lesson"
    else:
        picture, words = _step(state)
        onward = "Reveal" if lesson.steps[number].subject and number not in state.guesses else "Next"
    controls = button("back", "← Back", label="Back", off=not number, keys="ArrowLeft ArrowUp PageUp" * keys) + button(
        "forward",
        f"{onward} →",
        kind="end",
        label=onward,
        off=ended and not state.next_lesson,
        keys="ArrowRight ArrowDown PageDown" * keys,
    )
    return slide(heading, picture, words, controls)


def _step(state: Learning) -> tuple[str, str]:
    step = state.lesson.steps[state.step]
    guess = state.guesses.get(state.step)
    note = tag("p", step.note, "say prose")
    moral = tag("p", step.moral, "say prose")
    asked = step.quiz()
    if step.subject is None or asked is None:
        return "", note + moral
    picture = subject_html(step.subject, step.ask, step.names) + _assumptions(step)
    if guess is None:
        return picture, note + _changes(state) + question_html(asked, step.ask)
    # A slide has room for one explanation: the author's, or else the engine's.
    reasons = (0 if step.moral else 2) if state.presenting else 3
    return picture, answer_html(asked, guess, reasons=reasons) + moral


def _assumptions(step: Step) -> str:
    aim = ["for the lowest score"] * (step.objective is Objective.SCORE)
    rivals = [f"against {rivals_phrase(step.styles[1:])}"] if step.styles else []
    return tag("small", f"Playing {', '.join(aim + rivals)}.") if aim or rivals else ""


def _changes(state: Learning) -> str:
    before, now = (state.lesson.steps[at].question for at in (max(state.step - 1, 0), state.step))
    changes = differences(before, now, state.lesson.steps[state.step].names) if before and now else []
    return tag("small", f"Changed: {'; '.join(changes)}.") if 0 < len(changes) <= _MOST_CHANGES else ""


def _qr_code(link: str) -> str:
    if len(link) > _LONGEST_QR_CODE:
        return ""
    source = segno.make(link, micro=False).svg_data_uri(light="#fff", border=3)
    return f'<img class="qr" src="{source}" alt="A QR code of the link to this lesson">'


def _closing(link: str) -> str:
    shown = link if len(link) < 90 else "A link to this lesson"
    local = urlsplit(link).hostname in ("localhost", "127.0.0.1", "::1")
    warning = "This address works only on this computer. “Serving a class”, in the manual, says how to reach phones."
    return (
        f'<p class="prompt">That is the end of the lesson. To take it with you:</p><a href="{escape(link)}">'
        f"{escape(shown)}</a>{tag('small', warning) * local}"
    )
