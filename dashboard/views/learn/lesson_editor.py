"""A teacher's own lesson: changing it, saving it, loading it and sharing it."""

from dataclasses import replace
from functools import partial

import streamlit as st

from analysis.teaching.lessons import MAX_NOTE, MAX_TITLE, Lesson, Step, read_lesson, write_lesson
from analysis.teaching.quiz import PROMPTS, Ask
from dashboard.state.learning import Learning
from dashboard.state.visit import Visit
from dashboard.widgets.controls import action, choose, control, download, upload
from dashboard.widgets.safe_text import say
from engine import InputError, Position


def show(visit: Visit, link: str) -> None:
    state = visit.learning
    with st.expander("Make it your own: edit, save, load and share"):
        say(
            "Changing a built-in lesson makes it your own copy, in place of any that you had. Save one to keep it.",
            "note",
        )
        control(
            st.text_input,
            "Title",
            "lesson-title",
            state.lesson.title,
            lambda title: state.adopt(replace(state.lesson, title=title.strip()), state.step),
            max_chars=MAX_TITLE,
        )
        if state.step < len(state.lesson.steps):
            _step_fields(state)
        with st.container(horizontal=True):
            action(
                "Add the Position page's table",
                lambda: state.splice(state.step + 1, state.step + 1, _from_table(visit)),
            )
            action(
                "Move this step earlier",
                partial(_move_earlier, state),
                disabled=not 0 < state.step < len(state.lesson.steps),
            )
            action(
                "Delete this step",
                lambda: state.splice(state.step, state.step + 1),
                disabled=len(state.lesson.steps) == 1,
            )
            action("Start a new lesson", lambda: state.adopt(Lesson("My lesson", (_from_table(visit),))))
            download("Save the lesson", write_lesson(state.lesson), "lesson.json")
        upload("Load a lesson", "lesson-file", lambda data: state.adopt(read_lesson(data)))
        say("This link holds the whole lesson:", "note")
        st.code(link, language=None)


def _from_table(visit: Visit) -> Step:
    if visit.draft.hint:
        raise InputError(f"Finish the table on the Position page first. {visit.draft.hint}")
    return Step(subject=visit.draft.table.position())


def _move_earlier(state: Learning) -> None:
    at = state.step
    steps = state.lesson.steps
    state.splice(at - 1, at + 1, *steps[at - 1 : at + 1][::-1])


def _step_fields(state: Learning) -> None:
    step = state.lesson.steps[state.step]

    def edit(key: str, value: str) -> None:
        at = min(state.step, len(state.lesson.steps) - 1)
        fields = (
            state.lesson.steps[at].to_dict()
            | {key: value.strip()}
            | ({} if key in ("note", "moral") else {"answer": ""})
        )
        try:
            state.splice(at, at + 1, Step.from_dict(fields))
        except InputError as error:
            raise InputError(f"Step {at + 1}: {error}") from error

    fields = step.to_dict()
    shown = "hand" if "hand" in fields else "position"
    control(
        st.text_area,
        "This step's note, before the guess",
        "step-note",
        step.note,
        partial(edit, "note"),
        max_chars=MAX_NOTE,
    )
    control(st.text_input, f"Its {shown}", "step-subject", fields.get(shown, ""), partial(edit, shown))
    if isinstance(step.subject, Position):
        choose(
            "Its question", "step-ask", {ask.value: PROMPTS[ask] for ask in Ask}, step.ask.value, partial(edit, "ask")
        )
    control(
        st.text_area, "Its note after the answer", "step-moral", step.moral, partial(edit, "moral"), max_chars=MAX_NOTE
    )
