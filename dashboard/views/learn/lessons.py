"""Lessons: on the page, presented full screen, or taught to a class that votes."""

from functools import partial
from html import escape
from urllib.parse import urlsplit

import streamlit as st

from analysis.teaching.lessons import Show, course
from analysis.teaching.marks import marks
from analysis.teaching.quiz import Ask, with_ledger
from analysis.text.wording import counted
from dashboard.state.classroom import MAX_ROUNDS, Classroom, open_class
from dashboard.state.learning import MAX_DEAL, OWN, TABLE, Learning
from dashboard.state.visit import Visit
from dashboard.views.learn import futures, lesson_editor, sharing
from dashboard.views.learn.lesson_editor import mended
from dashboard.views.learn.quiz_card import prose, slide
from dashboard.views.learn.steps import step_html
from dashboard.widgets.controls import action, choose
from dashboard.widgets.qr_code import qr_code
from dashboard.widgets.safe_text import alert, tag
from dashboard.widgets.session import browser_token
from dashboard.widgets.taps import button, handing_over, surface
from engine import InputError

SECONDS_BETWEEN_COUNTS = 0.7
_REOPENED = "The class is open again under its code, and phones rejoin by themselves. Earlier votes are gone."


def show(visit: Visit) -> None:
    state = visit.learning
    titles = {name: f"{number}. {lesson.title}" for number, (name, lesson) in enumerate(course().items(), 1)}
    titles |= {OWN: f"Your own: {state.own.title}"} if state.own else {}
    titles |= {TABLE: "Your table"} if state.about else {}
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        choose(
            "Lesson",
            "lesson",
            titles,
            state.lesson_name,
            mended(visit, state.open),
            label_visibility="collapsed",
            width=420,
        )
        if not state.teaching:
            action(
                "Start a class", mended(visit, partial(start_class, visit)), type="tertiary", icon=":material/groups:"
            )
    with st.container():
        room = _classroom(visit)
    if room:
        _live_slide(visit, room)
    else:
        surface("slide", _slide(state, None), mended(visit, partial(_tap, state, None)))
    if not state.presenting:
        with st.expander("Print it as a worksheet"):
            lesson_editor.printing(visit)
        lesson_editor.show(visit)
    # Worked out while the class reads, so that no later step has to wait.
    for lesson in filter(None, [state.lesson, course().get(state.next_lesson or "")]):
        for step in lesson.steps:
            if (asked := step.quiz()) and step.show is Show.LEDGER:
                with_ledger(asked)


def check_phones_can_join() -> None:
    if sharing.phones_address() is None:
        raise InputError(sharing.ONLY_HERE)


def start_class(visit: Visit) -> None:
    check_phones_can_join()
    visit.learning.start_class(browser_token())


def _classroom(visit: Visit) -> Classroom | None:
    """The teacher's class, told what the projector shows. It is opened again if the server has forgotten it."""
    state = visit.learning
    if not state.teaching:
        return None
    try:
        room, is_new = open_class(browser_token(), state.teaching)
        if not state.joining:
            room.show(state.showing)
    except InputError as error:
        alert(str(error))
        return None
    room.was_reopened |= is_new
    return room


@st.fragment(run_every=SECONDS_BETWEEN_COUNTS)
def _live_slide(visit: Visit, room: Classroom) -> None:
    if visit.unsent:  # a tap here reruns only this part, which cannot write the link
        st.rerun()
    surface("slide", _slide(visit.learning, room), mended(visit, partial(_tap, visit.learning, room)))


def _tap(state: Learning, room: Classroom | None, verb: str, detail: str) -> None:
    if verb == "guess":
        state.guesses.setdefault(state.step, detail)
    elif verb == "present":
        state.presenting = not state.presenting
    elif verb == "deal":
        state.deal = (state.deal + 1) % MAX_DEAL
    elif verb in ("forward", "back"):
        getattr(state, verb)()
    elif room and verb == "code":
        state.joining = True
    elif room and verb == "again":
        state.guesses.pop(state.step, None)
        room.show(state.showing)
        room.vote_again()
    elif room and verb == "end" and (state.is_ending or not room.has_results):
        room.has_ended = True
        state.teaching = None
        state.class_code = None
        state.presenting = False
    state.is_ending = bool(state.teaching) and (verb == "end" or (state.is_ending and verb == "results"))
    if room:
        room.was_reopened = False


def _slide(state: Learning, room: Classroom | None) -> str:
    step = state.showing.step
    keys = state.presenting
    place = f" · {state.step + 1} of {len(state.lesson.steps)}" if step and not state.joining else ""
    code = button("code", f"Code {room.code}", off=state.joining) if room else ""
    heading = (
        tag("p", state.lesson.title + place)
        + code
        + button("present", "Leave" if keys else "Present", keys="Escape" * keys)
    )
    picture, words = _content(state, room)
    if room and room.was_reopened:
        words += tag("small", _REOPENED)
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
    controls = back + _tools(state, room) + forward
    return f'<div class="{"presenting" * keys}">{slide(heading, picture, words, controls)}</div>'


def _content(state: Learning, room: Classroom | None) -> tuple[str, str]:
    step = state.showing.step
    if room and state.joining:
        return _joining(room)
    if step is None:
        picture, words = sharing.closing(state)
        return picture, ("" if room else _score(state)) + words
    poll = room and room.poll(state.showing)
    if step.futures and step.question:
        if poll and poll.dealt:
            picture, words = futures.averages(poll.pooled, f" from {counted(len(poll.dealt), 'phone')}")
        else:
            picture, words = futures.dealt(step, step.question, state.deal)
        return picture, prose(step.note) + words + prose(step.moral)
    # A slide has room for one explanation: the author's, or else the engine's.
    is_sum = step.ask in (Ask.EXPECTED, Ask.BELIEF)  # whose working is the point
    reasons = (0 if (step.moral or room) and not is_sum else 1) if state.presenting else 3
    if not (room and poll):
        return step_html(state.showing, state.guesses.get(state.step, ""), reasons=reasons)
    votes = room.counts(poll)
    picture, words = step_html(state.showing, verb="", reasons=reasons, votes=votes)
    again = "Talk it over, and vote again. " * (len(votes) > 1)
    tally = f"{again}{votes[-1].total()} of {counted(len(room.phones), 'phone')} answered"
    return picture, words + (
        "" if state.showing.is_revealed else tag("p", tally if room.phones else "No phone has joined", "tally")
    )


def _score(state: Learning) -> str:
    """Nothing for a lesson that was only shown."""
    if not any(state.first_guesses.values()):
        return ""
    right, asked, line = marks(state.lesson, state.first_guesses)
    score = tag("p", f"You got {right} of {asked} right, at the first try.", "prompt")
    copy = handing_over("line", "Copy this line to hand in", line)
    return f'<div class="panel answer" role="status">{score}{tag("p", line, "say")}{copy}</div>'


def _joining(room: Classroom) -> tuple[str, str]:
    address = sharing.phones_address()
    if address is None:
        return "", tag("p", sharing.ONLY_HERE, "prompt")
    typed = escape(f"{address}/class".removeprefix(f"{urlsplit(address).scheme}://"))
    return qr_code(f"{address}/class?code={room.code}", "this class"), (
        f'<p class="prompt">Scan this with your phone.</p><p class="say">Or open <b>{typed}</b> and type</p>'
        f'<p class="code">{room.code}</p><p class="tally">{counted(len(room.phones), "phone").capitalize()} joined</p>'
    )


def _tools(state: Learning, room: Classroom | None) -> str:
    step = state.showing.step
    poll = room and room.poll(state.showing)
    if state.joining:
        return ""
    if step and step.futures:
        return "" if poll and poll.dealt else button("deal", "Deal again")
    if room and step is None:
        save = handing_over("results", "Save the results", room.results(), file="class.csv")
        if not state.is_ending:
            return save + button("end", "End the class")
        return tag("b", "Ending it discards the results.") + save + button("end", "End it") + button("stay", "Go on")
    can_repeat = poll and len(poll.rounds) < MAX_ROUNDS and (poll.rounds[-1] or poll.is_closed)
    return button("again", "Talk, and vote again") if can_repeat else ""
