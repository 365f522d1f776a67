"""Drills: the user's own mistakes come back as questions."""

from datetime import datetime
from functools import partial

from analysis.library.drills import Drill, answered, drills_in, is_due, variation
from analysis.library.leaks import question_at
from analysis.library.store import Store
from analysis.library.words import day_of, error_words
from analysis.players.model import default_model
from analysis.players.styles import UNSET
from analysis.question import Question
from analysis.teaching.quiz import Ask, quiz
from analysis.text.wording import counted
from dashboard.state.draft import Draft
from dashboard.state.visit import Visit
from dashboard.views.learn.quiz_card import answer_html, question_html, slide, subject_html
from dashboard.views.library.leaks import grading_so_far
from dashboard.widgets.safe_text import say, tag
from dashboard.widgets.taps import button, surface
from engine.table import Table


def show(visit: Visit, store: Store) -> None:
    state = visit.browsing
    graded = grading_so_far(store).graded
    drills = drills_in(graded, store.schedules())
    due = [drill for drill in drills if is_due(drill.schedule, datetime.now())]
    # The one on the screen stays, even if grading finds a costlier one meanwhile.
    drill = next((each for each in drills if each.schedule[:2] == state.drill and (state.guess or each in due)), None)
    if drill is None:
        state.guess = None
        drill = next(iter(due), None)
    if drill:
        state.drill = drill.schedule[:2]
        surface("drill", _card(drill, state.guess, len(due)), partial(_tap, visit, store, drill))
    elif drills:
        say(f"Nothing is due. The next comes back on {day_of(min(each.schedule.due for each in drills))}.", "lead")
    elif graded:
        say("Your games hold no clear mistake to practise.", "lead")


def _question(drill: Drill, guess: str | None) -> tuple[Question, tuple[str, ...]]:
    """The variation that is being asked or was just answered, and the names in its order."""
    asked = question_at(drill.game, drill.error.move, default_model())
    names = drill.game.record.moves[drill.error.move].table.in_turn_order(drill.game.names)
    return variation(asked, drill.schedule.asked - (guess is not None)), names


def _card(drill: Drill, guess: str | None, due: int) -> str:
    question, names = _question(drill, guess)
    asked = quiz(Ask.ACTION, question, names)
    table = subject_html(question.position, Ask.ACTION, names)
    heading = tag("p", f"{counted(due, 'drill')} due".capitalize())
    if guess is None:
        return slide(heading, table, question_html(asked, Ask.ACTION), "")
    source = tag("small", f"From {day_of(drill.game.played)}, when {error_words(drill.error)}: you {drill.error.kind}.")
    controls = button("open", "Open in Position") + button("next", "Next", kind="end")
    return slide(heading, table, answer_html(asked, guess) + source, controls)


def _tap(visit: Visit, store: Store, drill: Drill, verb: str, detail: str) -> None:
    state = visit.browsing
    question, names = _question(drill, state.guess)
    if verb == "guess" and state.guess is None:
        right = detail in quiz(Ask.ACTION, question, names).right
        store.reschedule(answered(drill.schedule, datetime.now(), right=right))
        state.guess = detail
    elif verb == "next":
        state.drill = None
        state.guess = None
    elif verb == "open":
        visit.open(Draft.of(Table.of(question.position), names, (UNSET, *question.styles[1:])))
