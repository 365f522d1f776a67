"""A phone in a class. It follows the teacher's step, and answers."""

from functools import partial

from analysis.advice.words.wording import counted
from analysis.teaching.futures import future, wins_in
from dashboard.state.classroom import Classroom, Showing, change_class, futures_a_tap
from dashboard.state.rooms import Attendance
from dashboard.state.tab import Refusal
from dashboard.state.visit import Visit
from dashboard.views import joining
from dashboard.views.learn import futures
from dashboard.views.learn.quiz_card import prose, slide
from dashboard.views.learn.steps import step_html
from dashboard.widgets.controls import action
from dashboard.widgets.safe_text import tag
from dashboard.widgets.session import session
from dashboard.widgets.taps import button, surface
from engine import InputError


def show() -> None:
    visit = session()
    if (attendance := visit.attendance) is None:
        joining.show()
        return
    room = Classroom.read(attendance.room.state)
    picture, words = _content(room, attendance.member)
    refused = visit.refused.get("vote")
    refusal = tag("p", refused.reason, "say warning") if refused and refused.instead_of == _moment(room) else ""
    heading = tag("p", f"Class {attendance.room.code}" + (f" · {room.showing.lesson.title}" if room.showing else ""))
    html = f'<div class="phone">{slide(heading, picture, refusal + words, "")}</div>'
    surface("class", html, partial(_tap, visit, attendance))
    action("Type another code", partial(setattr, visit.learning, "code", None), type="tertiary")


def _moment(room: Classroom) -> str:
    """Text that changes as the class moves on, which is when a refusal stops being of interest."""
    return room.poll.ballot if room.poll else ""


def _tap(visit: Visit, attendance: Attendance, verb: str, detail: str) -> None:
    ballot, _, answer = detail.partition(" ")
    visit.refused.pop("vote", None)

    def send(room: Classroom) -> None:
        try:
            room.vote(attendance, ballot, answer) if verb == "vote" else room.deal(attendance.member)
        except InputError as error:
            visit.refused["vote"] = Refusal(detail, str(error), _moment(room))

    change_class(attendance, send)


def _content(room: Classroom, phone: str) -> tuple[str, str]:
    if room.has_ended:
        return "", tag("p", "The class has ended.", "prompt")
    showing = room.showing
    if showing is None or showing.step is None:
        words = "That is the end of this lesson." if showing else "You are in. The first question will appear here."
        return "", tag("p", words, "prompt")
    poll = room.poll
    if poll is None:
        return step_html(showing)
    if showing.step.futures:
        return _futures(showing, poll.futures_of(phone, showing.step))
    answer = poll.answer_of(phone)
    picture, words = step_html(showing, answer, verb="" if showing.is_revealed else f"vote {poll.ballot}", reasons=0)
    if showing.is_revealed:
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
