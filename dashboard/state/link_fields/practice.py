"""The fields of practice, and of the Library page."""

from collections.abc import Callable
from typing import Any

from analysis.games.setup import checked_key
from analysis.library.exchange import MAX_ITEMS
from analysis.question import checked_choice
from analysis.teaching.practice import LEVELS, THEMES, Problem
from analysis.teaching.quiz import Ask
from dashboard.state.browsing import SHELVES, Browsing
from dashboard.state.link_fields.game import KEY
from dashboard.state.link_fields.learn import LONGEST_GUESS
from dashboard.state.practising import MAX_TALLY, MOST_MISSED, Practising
from dashboard.state.query import (
    QUIET,
    SWITCH,
    Field,
    Part,
    choice,
    number,
    text,
)
from engine import Action, Position
from engine.names import checked_name


def _at_position(read: Callable[[str], Any], given: str) -> tuple[Any, Position]:
    first, _, position = given.partition("@")
    return read(first), Position.parse(position)


_PROBLEM = text(
    lambda given: Problem(*_at_position(lambda ask: checked_choice(ask, Ask, "a kind of question"), given)),
    lambda problem: f"{problem.ask}@{problem.position}",
)
PRACTICE = Part(
    "practice",
    Practising(),
    (
        Field("theme", "theme", choice(THEMES)),
        Field("level", "level", choice(LEVELS)),
        Field("asked", "asked", number(0, MAX_TALLY), QUIET),
        Field("right", "right", number(0, lambda state: state.asked), QUIET),
        Field("missed", "missed", _PROBLEM, QUIET, limit=MOST_MISSED),
        Field("problem", "problem", _PROBLEM, QUIET, required=True),
        Field("guess", "guess", text(lambda given: given[:LONGEST_GUESS]), QUIET),
        Field("again", "is_repeat", SWITCH, QUIET),
    ),
)

_DRILL = text(lambda given: tuple(map(str, _at_position(lambda key: checked_key(key, "Its game"), given))), "@".join)
LIBRARY = Part(
    "library page",
    Browsing(),
    (
        Field("shelf", "shelf", choice(SHELVES)),
        Field("older", "page", number(0, MAX_ITEMS)),
        Field("deleted", "deleted", SWITCH),
        Field("gone", "last_deleted", KEY, QUIET),
        Field("friend", "friend", text(checked_name)),
        Field("drill", "drill", _DRILL, QUIET),
        Field("drill_guess", "guess", choice([action.capitalize() for action in Action]), QUIET),
    ),
)
