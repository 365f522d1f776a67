"""A teacher's own lesson: changing it, saving it, printing it, loading it and sharing it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from html import escape
from typing import Any, ParamSpec

import streamlit as st
from boltons.strutils import slugify

from analysis.teaching.lessons import Lesson, Step, read_lesson, write_lesson
from analysis.teaching.quiz import PROMPTS, Ask
from dashboard.state.learning import OWN, Learning
from dashboard.state.visit import Visit
from dashboard.views.learn.sharing import lesson_link, link_caveat
from dashboard.views.learn.worksheet import answer_key, worksheet
from dashboard.widgets.controls import action, choose, control, text_box, upload
from dashboard.widgets.safe_text import say, tag
from dashboard.widgets.taps import button, handing_over, surface
from engine import InputError, Position

_Given = ParamSpec("_Given")


def file_name(lesson: Lesson, ending: str = ".json") -> str:
    return (slugify(lesson.title, "-") or "lesson") + ending


def _has_fields(state: Learning) -> bool:
    """Whether the lesson on show can be changed. A built-in one cannot while that would replace an unsaved one."""
    return state.lesson_name == OWN or not state.is_unsaved


def _refusal(visit: Visit) -> str:
    """Why text in one of the editor's boxes was refused, if any was."""
    keys = ("lesson-title", f"step-{visit.learning.step}-") if _has_fields(visit.learning) else ()
    return next((each.reason for key, each in visit.refused.items() if key.startswith(keys)), "")


def mended(visit: Visit, edit: Callable[_Given, None]) -> Callable[_Given, None]:
    """Wrap an edit so that it is refused while a box holds refused text, since leaving the step would lose that."""

    def checked(*arguments: _Given.args, **options: _Given.kwargs) -> None:
        if reason := _refusal(visit):
            raise InputError(f"Mend what you typed first, or it would be lost. {reason}")
        edit(*arguments, **options)

    return checked


def show(visit: Visit) -> None:
    state = visit.learning
    link = lesson_link(state)
    with st.expander("Make it your own: edit, save, load and share"):
        with st.container():
            if _has_fields(state):
                _fields(visit)
            else:
                action("Make this lesson my own", lambda: state.offer(state.lesson))
        off = "Mend what is marked first" * bool(_refusal(visit))
        save = handing_over(
            "save", "Save the lesson", write_lesson(state.lesson), file=file_name(state.lesson), off=off
        )
        copy = handing_over("copy", "Copy its link", link, off=off)
        address = f'<a href="{escape(link)}">The link holds the whole lesson.</a>'
        surface(
            "lesson-files",
            f'<div class="row">{save}{copy}{address}</div>{tag("small", link_caveat(link))}',
            partial(_tap, state),
        )
        action("Start a new lesson", mended(visit, lambda: state.offer(Lesson("My lesson", (_from_table(visit),)))))
        upload(
            "Load a lesson", "lesson-file", mended(visit, lambda data: state.offer(read_lesson(data, visit.code_page)))
        )
        if state.offered and state.own:
            surface("lesson-replace", _replacing(state.own, state.offered), partial(_tap, state))


def printing(visit: Visit) -> None:
    """Show the buttons that print a lesson. A page is made only when tapped for, so it holds what was just typed."""
    state = visit.learning
    buttons = (
        handing_over(
            f"print {name}",
            name.replace("-", " ").capitalize(),
            page(state.lesson) if state.printed == (name, state.lesson) else "",
            file=file_name(state.lesson, f"-{name}.html"),
            off="Mend what is marked first" * bool(_refusal(visit)),
        )
        for name, page in (("worksheet", worksheet), ("answer-key", answer_key))
    )
    html = f'<div class="row">{"".join(buttons)}</div>'
    surface("printing", html, lambda _, name: setattr(state, "printed", (name, state.lesson)))


def _replacing(own: Lesson, offered: Lesson) -> str:
    question = tag("p", f"“{own.title}” has not been saved. Put “{offered.title}” in its place?", "say")
    save = handing_over("save own", "Save it first", write_lesson(own), file=file_name(own))
    return (
        f'<div class="say warning into-view table" role="alert">{question}'
        f'<div class="row">{save}{button("replace", "Replace it")}{button("keep", "Keep it")}</div></div>'
    )


def _tap(state: Learning, verb: str, detail: str) -> None:
    if verb == "save" and (detail or state.lesson_name == OWN):
        state.saved = state.own
    elif verb == "replace" and state.offered:
        state.replace_own(state.offered)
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
        action("Add step", mended(visit, partial(state.splice, at + 1, at + 1, Step("A new step."))))
        action("Add the Position page's table", mended(visit, lambda: state.splice(at + 1, at + 1, _from_table(visit))))
        if at < steps:
            action("Move this step earlier", mended(visit, partial(_move_earlier, state, at)), disabled=at == 0)
            action("Delete this step", mended(visit, partial(state.delete_step, at)), disabled=steps == 1)
        if state.deleted and state.lesson_name == OWN:
            action(
                f"Undo deleting step {state.deleted[-1][0] + 1}",
                mended(visit, state.undo_deletion),
                icon=":material/undo:",
            )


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
