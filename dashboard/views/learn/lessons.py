"""Lessons: on the page, presented full screen, or taught to a class that votes."""

from functools import partial

import streamlit as st

from analysis.advice.words.wording import counted
from analysis.teaching.lessons import Show, course, marks
from analysis.teaching.quiz import Ask, with_ledger
from dashboard.state.classroom import MAX_ROUNDS, Classroom, change_class
from dashboard.state.learning import MAX_DEAL, OWN, TABLE, Learning
from dashboard.state.rooms import Attendance
from dashboard.state.visit import Visit
from dashboard.views.learn import futures, lesson_editor, sharing
from dashboard.views.learn.lesson_editor import mended
from dashboard.views.learn.quiz_card import prose, slide
from dashboard.views.learn.steps import step_html
from dashboard.widgets.controls import action, choose
from dashboard.widgets.inviting import ONLY_HERE, invitation, phones_address
from dashboard.widgets.safe_text import alert, tag
from dashboard.widgets.session import browser_token
from dashboard.widgets.taps import button, handing_over, surface
from engine import InputError


def show(visit: Visit) -> None:
    state = visit.learning
    titles = {name: f"{number}. {lesson.title}" for number, (name, lesson) in enumerate(course().items(), 1)}
    titles |= {OWN: f"Your own: {state.own.title}"} if state.own else {}
    titles |= {TABLE: "Your table"} if state.about else {}
    with st.container(horizontal=True, vertical_alignment="center"):
        choose(
            "Lesson",
            "lesson",
            titles,
            state.lesson_name,
            mended(visit, state.open),
            label_visibility="collapsed",
            width=420,
        )
        if state.is_teaching and not state.class_code:
            action(
                "Start a class", mended(visit, partial(_start_class, visit)), type="tertiary", icon=":material/groups:"
            )
    with st.container():
        if visit.room_fault:
            alert(visit.room_fault)
    surface("slide", _slide(state, visit.attendance), mended(visit, partial(_tap, state, visit.attendance)))
    if state.is_teaching and not state.presenting:
        ask = mended(visit, lambda: visit.explain(visit.draft, TABLE))
        action(
            "Ask about the Position page’s table", ask, icon=":material/quiz:", disabled=visit.draft.hint is not None
        )
        with st.expander("Print it as a worksheet"):
            lesson_editor.printing(visit)
        lesson_editor.show(visit)
    # Worked out while the class reads, so that no later step has to wait.
    for lesson in filter(None, [state.lesson, course().get(state.next_lesson or "")]):
        for step in lesson.steps:
            if (asked := step.quiz()) and step.show is Show.LEDGER:
                with_ledger(asked)


def _start_class(visit: Visit) -> None:
    if phones_address() is None:
        raise InputError(ONLY_HERE)
    visit.learning.start_class(browser_token())


def _tap(state: Learning, attendance: Attendance | None, verb: str, detail: str) -> None:
    if verb == "guess":
        state.guesses.setdefault(state.step, detail)
    elif verb == "present":
        state.topic, state.presenting = "teach", not state.presenting
    elif verb == "deal":
        state.deal = (state.deal + 1) % MAX_DEAL
    elif verb in ("forward", "back"):
        getattr(state, verb)()
    elif attendance and verb == "code":
        state.joining = True
    elif attendance and verb == "again":
        state.guesses.pop(state.step, None)
        change_class(attendance, Classroom.vote_again)
    elif attendance and verb == "end" and (state.is_ending or not _class_in(attendance).has_results):
        change_class(attendance, lambda classroom: setattr(classroom, "has_ended", True))
        state.leave_class()
    state.is_ending = bool(state.class_code) and (verb == "end" or (state.is_ending and verb == "results"))


def _class_in(attendance: Attendance) -> Classroom:
    return Classroom.read(attendance.room.state)


def _slide(state: Learning, attendance: Attendance | None) -> str:
    step = state.showing.step
    keys = state.presenting
    place = f" · {state.step + 1} of {len(state.lesson.steps)}" if step and not state.joining else ""
    code = button("code", f"Code {attendance.room.code}", off=state.joining) if attendance else ""
    heading = (
        tag("p", state.lesson.title + place)
        + code
        + button("present", "Leave" if keys else "Present", keys="Escape" * keys) * state.is_teaching
    )
    picture, words = _content(state, attendance)
    is_hidden = bool(step and step.asks) and not state.showing.is_revealed
    onward = "Start" if state.joining else "Reveal" if is_hidden else "Next" if step else "Next lesson"
    can_go_back = not state.joining and (state.step > 0 or state.showing.is_revealed)
    back = button("back", "← Back", label="Back", off=not can_go_back, keys="ArrowLeft ArrowUp PageUp" * keys)
    is_last = not (step or state.joining or state.next_lesson)
    forward = button(
        "forward",
        f"{onward} →",
        kind="end",
        label=onward,
        off=is_last,
        keys="ArrowRight ArrowDown PageDown Space" * keys,
    )
    controls = back + _tools(state, attendance) + forward
    return f'<div class="{"presenting" * keys}">{slide(heading, picture, words, controls)}</div>'


def _content(state: Learning, attendance: Attendance | None) -> tuple[str, str]:
    step = state.showing.step
    if attendance and state.joining:
        return _joining(attendance)
    if step is None:
        picture, words = sharing.closing(state)
        return picture, ("" if attendance else _score(state)) + words
    poll = attendance and _class_in(attendance).poll
    if step.futures and step.question:
        if poll and poll.dealt:
            picture, words = futures.averages(poll.pooled(step), f" from {counted(len(poll.dealt), 'phone')}")
        else:
            picture, words = futures.dealt(step, step.question, state.deal)
        return picture, prose(step.note) + words + prose(step.moral)
    # A slide has room for one explanation: the author's, or else the engine's.
    is_sum = step.ask in (Ask.EXPECTED, Ask.BELIEF)  # whose working is the point
    reasons = (0 if (step.moral or attendance) and not is_sum else 1) if state.presenting else 3
    if not (attendance and poll):
        return step_html(state.showing, state.guesses.get(state.step, ""), reasons=reasons)
    votes = poll.counts
    phones = _class_in(attendance).phones(attendance.room)
    picture, words = step_html(state.showing, verb="", reasons=reasons, votes=votes)
    again = "Talk it over, and vote again. " * (len(votes) > 1)
    tally = f"{again}{votes[-1].total()} of {counted(phones, 'phone')} answered"
    return picture, words + (
        "" if state.showing.is_revealed else tag("p", tally if phones else "No phone has joined", "tally")
    )


def _score(state: Learning) -> str:
    """The learner's score for the lesson, or nothing if it was only shown."""
    if not any(state.first_guesses.values()):
        return ""
    right, asked, line = marks(state.lesson, state.first_guesses)
    score = tag("p", f"You got {right} of {asked} right, at the first try.", "prompt")
    copy = handing_over("line", "Copy this line to hand in", line)
    return f'<div class="panel answer" role="status">{score}{tag("p", line, "say")}{copy}</div>'


def _joining(attendance: Attendance) -> tuple[str, str]:
    picture, words = invitation(attendance.room)
    phones = counted(_class_in(attendance).phones(attendance.room), "phone")
    return picture, words + tag("p", f"{phones.capitalize()} joined", "tally")


def _tools(state: Learning, attendance: Attendance | None) -> str:
    step = state.showing.step
    poll = attendance and _class_in(attendance).poll
    if state.joining:
        return ""
    if step and step.futures:
        return "" if poll and poll.dealt else button("deal", "Deal again")
    if attendance and step is None:
        save = handing_over("results", "Save the results", _class_in(attendance).results(), file="class.csv")
        if not state.is_ending:
            return save + button("end", "End the class")
        return tag("b", "Ending it discards the results.") + save + button("end", "End it") + button("stay", "Go on")
    can_repeat = poll and len(poll.rounds) < MAX_ROUNDS and (poll.rounds[-1] or state.showing.is_revealed)
    return button("again", "Talk, and vote again") if can_repeat else ""
