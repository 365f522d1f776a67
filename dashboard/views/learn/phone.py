"""A phone in a class. It follows the teacher's step, and answers."""

from functools import partial

import streamlit as st

from analysis.teaching.futures import future, wins_in
from analysis.text.wording import counted
from dashboard.state.classroom import Classroom, Showing, find_class, futures_a_tap, tidy_code
from dashboard.state.visit import Refusal, Visit
from dashboard.views.learn import futures
from dashboard.views.learn.quiz_card import prose, slide
from dashboard.views.learn.steps import step_html
from dashboard.widgets.controls import action, text_box
from dashboard.widgets.safe_text import say, tag
from dashboard.widgets.session import browser_token, session
from dashboard.widgets.taps import button, surface
from engine import InputError

SECONDS_BETWEEN_LOOKS = 2.0


def show() -> None:
    visit = session()
    state = visit.learning
    if state.code is None:
        say("Join a class", "lead")
        label = "The code on the projector"
        text_box(label, "class-code", "", lambda text: setattr(state, "code", tidy_code(text)), width=300)
        action("Join", lambda: None, type="primary")  # tapping it enters the text
        return
    _following(visit, state.code, browser_token())
    action("Type another code", partial(setattr, state, "code", None), type="tertiary")


@st.fragment(run_every=SECONDS_BETWEEN_LOOKS)
def _following(visit: Visit, code: str, phone: str) -> None:
    room = find_class(code)
    try:
        picture, words = _content(room, code, phone)
    except InputError as error:
        picture, words = "", tag("p", str(error), "prompt")
    showing = room and room.showing
    refused = visit.refused.get("vote")
    refusal = tag("p", refused.reason, "say warning") if refused and refused.instead_of == _moment(room) else ""
    heading = tag("p", f"Class {code}" + (f" · {showing.lesson.title}" if showing else ""))
    html = f'<div class="phone">{slide(heading, picture, refusal + words, "")}</div>'
    surface("class", html, partial(_tap, visit, code, phone))


def _moment(room: Classroom | None) -> str:
    """Changes as the class moves on, which is when a refusal stops being of interest."""
    poll = room and room.poll(room.showing)
    return poll.ballot if poll else ""


def _tap(visit: Visit, code: str, phone: str, verb: str, detail: str) -> None:
    room = find_class(code)
    visit.refused.pop("vote", None)
    try:
        if room and verb == "vote":
            ballot, _, answer = detail.partition(" ")
            room.vote(phone, ballot, answer)
        elif room:
            room.deal(phone)
    except InputError as error:
        visit.refused["vote"] = Refusal(detail, str(error), _moment(room))


def _content(room: Classroom | None, code: str, phone: str) -> tuple[str, str]:
    if room is None:
        raise InputError(
            f"No class {code} is open. Check the code. If the dashboard was restarted, wait: "
            "this page rejoins by itself once the teacher’s is back."
        )
    if room.has_ended:
        return "", tag("p", "The class has ended.", "prompt")
    room.join(phone)
    showing = room.showing
    if showing is None or showing.step is None:
        words = "That is the end of this lesson." if showing else "You are in. The first question will appear here."
        return "", tag("p", words, "prompt")
    poll = room.poll(showing)
    if poll is None:
        return step_html(showing)
    if showing.step.futures:
        return _futures(showing, poll.dealt.get(phone))
    answer = poll.rounds[-1].get(phone, "")
    picture, words = step_html(showing, answer, verb="" if poll.is_closed else f"vote {poll.ballot}", reasons=0)
    if showing.is_revealed or poll.is_closed:
        return picture, words
    waiting = "Talk it over, and vote again." if len(poll.rounds) > 1 else ""
    return picture, words + tag(
        "p", f"You answered “{answer}”. You can still change that." if answer else waiting, "say"
    )


def _futures(showing: Showing, own: range | None) -> tuple[str, str]:
    step = showing.step
    assert step
    assert step.question
    if step.upset:
        picture, words = futures.dealt(step, step.question, 0)
        return picture, prose(step.note) + words
    deal = f'<div class="row">{button("deal", "Play " + counted(futures_a_tap(step), "deal"), kind="move")}</div>'
    if own is None:
        return "", prose(step.note) + deal
    if len(own) == 1:
        return futures.future_html(future(step.question, own.start)), deal
    picture, words = futures.averages(wins_in(step.question, own.start, len(own)), " of your own")
    return picture, deal + words
