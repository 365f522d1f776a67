"""Today's overview: the rating, what to do next, the leaks, and any progress."""

from functools import partial

import streamlit as st

from analysis.advice.words.rivals import rivals_phrase
from analysis.advice.words.wording import counted, percent
from analysis.evaluation.workers import Priority, working
from analysis.library.background import BACKGROUND
from analysis.library.grades import grading_recent
from analysis.review.grading import Mark
from analysis.review.rating import Scale, scale_at
from analysis.teaching import placement
from analysis.teaching.leaks import TITLES, Leak, Remedy, leaks_in, no_leak_sentence, remedy_for
from analysis.teaching.lessons import course
from analysis.teaching.progress import DAILY_QUESTIONS, LESSONS
from dashboard.charts.teaching import rating_over_time
from dashboard.state.practising import QUESTIONS, TEST
from dashboard.state.today import Today
from dashboard.views.learn.table_size import own_table_size, table_switches
from dashboard.widgets.controls import live, main_and_side, plot
from dashboard.widgets.gauge import gauge, show_grading
from dashboard.widgets.owner import needs_asking, owner_choice
from dashboard.widgets.safe_text import alert, say, tag
from dashboard.widgets.taps import button, surface
from engine import Action, Position
from engine.table import Table

_MOST_LEAKS = 3
_EXAMPLES = 3
_FIRST_LESSON = "scoring"


def show(today: Today) -> None:
    main, side = main_and_side()
    with main:
        with st.container():
            if today.store and today.grading.waiting:
                live(grading_recent(today.store, today.store.own_games(), today.model), show_grading)
                today = today.again()
        with st.spinner("Rating your games"):
            is_rated = bool(today.progress.marks)
            scale = is_rated and scale_at(Table.new(own_table_size(today.visit)), today.visit.my_table, today.model)
        if scale:
            _rating(today, scale)
        else:
            say("How well do you play? A short test gives you a rating, and shows what to work on.", "lead")
            table_switches(today.visit, own=True)
        surface("plan", _plan(today), partial(_tap, today))
        _keeping(today)
    if scale:
        with side:
            leaks = st.container()
            _progress(today, scale)
            with st.expander("Your table, and tests"):
                table_switches(today.visit, own=True)
                surface("tests", _tests(today), partial(_tap, today))
            with leaks:
                _leaks(today)


def _rating(today: Today, scale: Scale) -> None:
    progress = today.progress
    rating = scale.rating(progress.marks)
    players = own_table_size(today.visit)
    say(f"Your rating: you would win {percent(rating.win)} of games at a table like yours.", "lead")
    st.html(gauge(rating, scale, "You"))
    table = f"{players} players, against {rivals_phrase([today.visit.my_table])}"
    doubt = f"It could be from {percent(rating.low)} to {percent(rating.high)}"
    luck = f"Luck alone would win {percent(1 / players)}."
    say(f"{doubt}, going by {progress.basis}. Your table: {table}. {luck}", "note")


def _step(tap: str, title: str, detail: str, *, is_next: bool = False) -> str:
    return button(tap, f"<span>{tag('span', title)}{tag('small', detail)}</span>›", kind="next" * is_next)


def _test_step(today: Today, *, is_next: bool) -> str:
    progress = today.progress
    if progress.open_test:
        done = f"{len(progress.open_test)} of {placement.QUESTIONS} answered"
        return _step("test", "Go on with the test", done, is_next=is_next)
    title, fresh = ("Take a retest", "fresh ") if progress.tests else ("Take the test", "")
    return _step("test", title, f"{placement.QUESTIONS} {fresh}questions, about five minutes", is_next=is_next)


def _questions_step(today: Today, *, is_next: bool) -> str:
    practised = today.progress.practised_on(today.now)
    due = f"{counted(len(today.due), 'drill')} due"
    if len(practised) >= DAILY_QUESTIONS:
        right = f"{sum(answer.right for answer in practised)} of {len(practised)} right"
        return _step("questions", "✓ Done for today", f"{right}, and {due}. Tap for more.")
    title = f"{counted(DAILY_QUESTIONS - len(practised), 'question')}{' to go' * bool(practised)}"
    new = "ones on your weakness" if today.progress.weakness else "positions"
    return _step(
        "questions", title, f"{due.capitalize()}, and new {new}" if today.due else f"New {new}", is_next=is_next
    )


def _plan(today: Today) -> str:
    progress = today.progress
    is_test_next = progress.is_test_due(today.now)
    test = _test_step(today, is_next=True) * is_test_next
    if not progress.marks:
        rules = _step(f"lesson {_FIRST_LESSON}", "New to the game?", "Start with the rules and the scoring")
        practice = _step("questions", "Just practise", "Questions with their answers, and no rating")
        return f'<div class="plan"><div class="branches">{test}{practice}{rules}</div></div>'
    lesson = ""
    if weakness := progress.weakness:
        name = LESSONS[weakness]
        lesson = _step(f"lesson {name}", f"Lesson: {course()[name].title}", f"For {TITLES[weakness].lower()}")
    steps = test + lesson + _questions_step(today, is_next=not is_test_next)
    return f'<div class="plan"><h3>Today’s ten minutes</h3><div class="branches">{steps}</div></div>'


def _tests(today: Today) -> str:
    if today.state.is_erasing:
        question = tag("p", "Erase all your answers and tests? Your games stay. That is final.", "say warning")
        return f'<div class="row">{question}{button("ask", "Keep them")}{button("erase", "Erase them")}</div>'
    erase = button("ask", "Erase my answers…") * bool(today.answers)
    return f'<div class="plan"><div class="branches">{_test_step(today, is_next=False)}</div>{erase}</div>'


def _tap(shown: Today, verb: str, detail: str) -> None:
    state = shown.state
    if verb in (TEST, QUESTIONS):
        state.choose("doing", verb)
    elif verb == "lesson" and detail in course():
        shown.visit.learning.bring(None, detail)
    elif verb == "erase" and state.is_erasing:
        shown.erase()
    state.is_erasing = verb == "ask" and not state.is_erasing


def _example(number: int, mark: Mark) -> str:
    position = Position.parse(mark.position)
    verb = "took" if mark.kind and mark.kind.played is Action.TAKE else "passed on"
    words = f"You {verb} the {position.card} with {counted(position.pot, 'chip')} on it."
    return button(f"open {number}", f"{tag('span', words)}›")


def _leak(leak: Leak, marks: list[Mark], remedy: Remedy) -> str:
    examples = "".join(_example(marks.index(mark), mark) for mark in remedy.examples[:_EXAMPLES])
    size = tag("small", f"{percent(leak.share.mean)} of your losses")
    summary = f"<summary>{size}{tag('b', TITLES[leak.kind])}{tag('p', str(remedy))}</summary>"
    return f'<details class="panel leak">{summary}<div class="branches">{examples}</div></details>'


def _leaks(today: Today) -> None:
    marks = today.progress.marks
    table = (Table.new(own_table_size(today.visit)), today.visit.my_table, today.model)
    with st.spinner("Finding the advice’s rule for each leak"), working(Priority.DETAIL):
        leaks = "".join(_leak(leak, marks, remedy_for(leak, *table)) for leak in leaks_in(marks)[:_MOST_LEAKS])
    note = tag(
        "small",
        "The prices are the advice’s for a game’s first card, which differ a little by seat. Others go in proportion.",
    )
    body = leaks + note if leaks else tag("p", no_leak_sentence(marks), "say")
    html = f'<div class="table"><h3>Your leaks</h3>{body}</div>'
    surface("leaks", html, lambda _, number: today.open_mark(marks[int(number) % len(marks)]))


def _progress(today: Today, scale: Scale) -> None:
    progress = today.progress
    with st.container():
        st.html(f"<h3>Progress</h3>{tag('p', progress.change_sentence(scale), 'say')}")
        if len(progress.periods) > 1:
            plot(rating_over_time(progress.periods, scale), "rating", "Your rating over time, beside the bots’")


def _keeping(today: Today) -> None:
    if today.visit.library is None:
        say("No library is in use, so your answers last only in this page’s address. Bookmark it to go on.", "note")
    if today.store is None:
        return
    with st.container():
        if needs_asking(games := today.store.games(), own_name := today.store.own_name()):
            owner_choice(today.store, games, own_name)
    if waiting := len(today.grading.waiting):
        BACKGROUND.wake(today.store)
        say(f"{counted(waiting, 'game')} will be searched for drills in the background.", "note")
        if fault := BACKGROUND.faults.get(today.store):
            alert(f"Grading has stopped. {fault}")
