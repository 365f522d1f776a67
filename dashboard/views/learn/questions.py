"""Today's questions: those of a test, which shows no answers on the way, and those for practice."""

from functools import partial

import streamlit as st

from analysis.advice.words.rivals import rivals_phrase
from analysis.library.words import date_words, error_words
from analysis.players.styles import UNSET, Prior
from analysis.teaching.placement import QUESTIONS
from analysis.teaching.practice import LEVELS, THEMES, Problem
from analysis.teaching.progress import DAILY_QUESTIONS
from analysis.teaching.quiz import Ask, Quiz
from dashboard.state.draft import Draft
from dashboard.state.today import Today
from dashboard.views.learn.quiz_card import answer_html, question_html, slide, subject_html
from dashboard.views.learn.table_size import own_table_size
from dashboard.widgets.controls import choose, live, progress_bar
from dashboard.widgets.safe_text import tag
from dashboard.widgets.taps import button, surface
from engine import Action, Position
from engine.table import Table

_MOVES = tuple(action.capitalize() for action in Action)
_STOP = button("stop", "Stop", kind="end")


def _waiting(text: str, found: object, _: str) -> None:
    slot = st.empty()  # which also clears the bar at the end
    if not found:
        slot.html(progress_bar(None, text))


def show_test(today: Today) -> None:
    done = len(today.answered.open_test)
    card = st.container(key="today-card")
    with st.spinner("Choosing a question that tells players apart"):
        position, rivals = today.test_question(own_table_size(today.visit))
    heading = tag("p", f"Question {done + 1} of {QUESTIONS}") + _STOP
    note = tag("small", f"You play against {rivals_phrase([rivals])}. Questions that you miss come back as drills.")
    words = question_html(Quiz(_MOVES, (), "", ()), Ask.ACTION) + note
    with card:
        html = slide(heading, subject_html(position, Ask.ACTION), words, "")
        surface("test", html, partial(_tap_test, today, position, rivals, done))


def _tap_test(shown: Today, position: Position, rivals: Prior, done: int, verb: str, detail: str) -> None:
    today = shown.again()
    if verb == "stop":
        today.state.choose("doing", None)
    elif detail in _MOVES and (today.answered.test_seed, len(today.answered.open_test)) == (
        shown.answered.test_seed,
        done,
    ):
        today.answer_test(position, rivals, detail)


def show_practice(today: Today) -> None:
    state = today.state
    card = st.container(key="today-card")
    with st.expander("Choose the questions"), st.container(horizontal=True):
        themes = {name: theme.title for name, theme in THEMES.items()}
        levels = {name: name.capitalize() for name in LEVELS}
        for label, name, titles, width in (("Theme", "theme", themes, 200), ("Difficulty", "level", levels, 120)):
            choose(label, name, titles, getattr(state, name), partial(state.choose, name), width=width)
    with card:
        with st.container():
            if state.problem is None:
                live(today.find_problem(own_table_size(today.visit)), partial(_waiting, "Finding a clear question"))
                st.rerun()  # which puts the problem in the link
        if state.problem:
            surface("practice", _card(today, state.problem), partial(_tap, today, state.problem))


def _source(today: Today) -> str:
    if not (drill := today.drill):
        return ""
    if not drill.made:
        return tag("small", "A variation on a question that you missed.")
    game, error = drill.made
    return tag("small", f"From {date_words(game.played)}, when {error_words(error)}: you {error.kind}.")


def _card(today: Today, problem: Problem) -> str:
    guess = today.state.guess
    practised = today.answered.practised_on(today.now)
    number = max(len(practised) + (guess is None), 1)
    right = sum(answer.right for answer in practised)
    tally = (
        f"Question {number} of {DAILY_QUESTIONS}"
        if number <= DAILY_QUESTIONS
        else f"{right} of {len(practised)} right today"
    )
    heading = tag("p", tally + " · a drill" * bool(today.drill)) + _STOP
    asked = today.quiz(problem)
    table = subject_html(problem.position, problem.ask, today.asking(problem)[1])
    if guess is None:
        return slide(heading, table, question_html(asked, problem.ask), "")
    onward = button("stop", "Finish", kind="end") if number == DAILY_QUESTIONS else button("next", "Next", kind="end")
    return slide(
        heading, table, answer_html(asked, guess) + _source(today), button("open", "Open in Position") + onward
    )


def _tap(shown: Today, problem: Problem, verb: str, detail: str) -> None:
    today = shown.again()
    if verb == "guess":
        today.answer(detail)
    elif verb == "next":
        today.state.move_on()
    elif verb == "stop":
        today.state.choose("doing", None)
    else:
        question, names = today.asking(problem)
        rivals = question.styles[1:] if today.drill and today.drill.made else [UNSET] * (len(names) - 1)
        today.visit.open(Draft.of(Table.of(problem.position), names, (UNSET, *rivals)))
