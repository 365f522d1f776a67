"""A teacher's own lesson: changing it, saving it, loading it and sharing it."""

from dataclasses import replace
from functools import partial
from html import escape
from typing import Any

import streamlit as st

from analysis.teaching.lessons import Lesson, Step, read_lesson, write_lesson
from analysis.teaching.quiz import PROMPTS, Ask
from dashboard.state.learning import OWN, Learning
from dashboard.state.visit import Visit
from dashboard.views.learn.sharing import lesson_link, link_caveat
from dashboard.widgets.controls import action, choose, control, text_box, upload
from dashboard.widgets.safe_text import say, tag
from dashboard.widgets.taps import button, handing_over, surface
from engine import InputError, Position

_FILE = "lesson.json"


def show(visit: Visit) -> None:
    state = visit.learning
    link = lesson_link(state)
    with st.expander("Make it your own: edit, save, load and share"):
        with st.container():
            if state.lesson_name != OWN and state.is_unsaved:
                action("Make this lesson my own", lambda: state.offer(state.lesson))
            else:
                _fields(visit)
        refused = any(key.startswith(("lesson-title", f"step-{state.step}-")) for key in visit.refused)
        save = handing_over(
            "save", "Save the lesson", write_lesson(state.lesson), file=_FILE, off="Mend what is marked first" * refused
        )
        copy = handing_over("copy", "Copy its link", link, off="Mend what is marked first" * refused)
        address = f'<a href="{escape(link)}">The link holds the whole lesson.</a>'
        surface(
            "lesson-files",
            f'<div class="row">{save}{copy}{address}</div>{tag("small", link_caveat(link))}',
            partial(_tap, state),
        )
        action("Start a new lesson", lambda: state.offer(Lesson("My lesson", (_from_table(visit),))))
        upload("Load a lesson", "lesson-file", lambda data: state.offer(read_lesson(data)))
        if state.offered and state.own:
            surface("lesson-replace", _replacing(state.own, state.offered), partial(_tap, state))


def _replacing(own: Lesson, offered: Lesson) -> str:
    question = tag("p", f"“{own.title}” has not been saved. Put “{offered.title}” in its place?", "say")
    save = handing_over("save own", "Save it first", write_lesson(own), file=_FILE)
    return (
        f'<div class="say warning into-view table" role="alert">{question}'
        f'<div class="row">{save}{button("replace", "Replace it")}{button("keep", "Keep it")}</div></div>'
    )


def _tap(state: Learning, verb: str, detail: str) -> None:
    if verb == "save" and (detail or state.lesson_name == OWN):
        state.saved = state.own
    elif verb == "replace" and state.offered:
        state.adopt(state.offered)
    elif verb == "keep":
        state.offered = None


def _fields(visit: Visit) -> None:
    state = visit.learning
    at = state.step
    steps = len(state.lesson.steps)

    def retitle(title: str) -> None:
        state.adopt(replace(state.lesson, title=title.strip()), state.step)

    say("Changing a built-in lesson makes it your own copy.", "note")
    text_box("Title", "lesson-title", state.lesson.title, retitle)
    control(
        st.checkbox,
        "For beginners: answers give the move, without the ladder or small gaps",
        "lesson-beginners",
        state.lesson.beginners,
        lambda on: state.adopt(replace(state.lesson, beginners=on), state.step),
    )
    with st.container():
        if at < steps:
            _step_fields(state, at)
    with st.container(horizontal=True):
        action("Add step", partial(state.splice, at + 1, at + 1, Step("A new step.")))
        action("Add the Position page's table", lambda: state.splice(at + 1, at + 1, _from_table(visit)))
        if at < steps:
            action("Move this step earlier", partial(_move_earlier, state, at), disabled=at == 0)
            action("Delete this step", partial(state.splice, at, at + 1), disabled=steps == 1)


def _from_table(visit: Visit) -> Step:
    draft = visit.draft
    if draft.hint:
        raise InputError(f"This starts from the table on the Position page. {draft.hint}")
    return Step.of(visit.question(), draft.position_names if draft.is_named else ())


def _move_earlier(state: Learning, at: int) -> None:
    state.splice(at - 1, at + 1, *state.lesson.steps[at - 1 : at + 1][::-1])


def _step_fields(state: Learning, at: int) -> None:
    step = state.lesson.steps[at]
    fields = step.to_dict()

    def box(label: str, key: str, **options: Any) -> None:
        text_box(label, f"step-{at}-{key}", fields.get(key, ""), partial(state.edit_step, at, key), **options)

    box("This step's note, before the guess", "note", widget=st.text_area)
    subject = fields.get("hand") or fields.get("position", "")
    explained = "A position, such as 30:0/-:11/-:11/-:11, or a hand to score, such as 5-7,14:4"
    text_box(
        "Its position or hand", f"step-{at}-subject", subject, partial(state.edit_step, at, "subject"), help=explained
    )
    with st.container():
        if isinstance(step.subject, Position) and step.asks:
            prompts = {ask.value: PROMPTS[ask] for ask in Ask}
            choose("Its question", f"step-{at}-ask", prompts, step.ask.value, partial(state.edit_step, at, "ask"))
    box("Its note after the answer", "moral", widget=st.text_area)
