"""The fields of Today, and of the Library page."""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from operator import attrgetter
from typing import Any

from analysis.games.setup import checked_key
from analysis.library.answers import LONGEST_GUESS, Answer, read_answer
from analysis.library.exchange import MAX_ITEMS
from analysis.library.standings import Period
from analysis.question import checked_choice
from analysis.teaching.practice import LEVELS, THEMES, Problem
from analysis.teaching.quiz import Ask
from dashboard.state.browsing import ON_TODAY, SHELVES, Browsing
from dashboard.state.link_fields.game import KEY
from dashboard.state.practising import MAX_TALLY, MOST_ANSWERS, MOST_MISSED, QUESTIONS, TEST, Practising
from dashboard.state.query import (
    QUIET,
    SWITCH,
    Field,
    Lens,
    Part,
    choice,
    number,
    text,
)
from engine import InputError, Position
from engine.formats.files import listed, pack_json, unpack
from engine.names import checked_name


def _at_position(read: Callable[[str], Any], given: str) -> tuple[Any, Position]:
    first, _, position = given.partition("@")
    return read(first), Position.parse(position)


_PROBLEM = text(
    lambda given: Problem(*_at_position(lambda ask: checked_choice(ask, Ask, "a kind of question"), given)),
    lambda problem: f"{problem.ask}@{problem.position}",
)
_DRILL = text(
    lambda given: tuple(map(str, _at_position(lambda key: key and checked_key(key, "Its game"), given))), "@".join
)


@lru_cache(maxsize=32)
def _packed(answers: tuple[Answer, ...]) -> str:
    return pack_json(answers)


@lru_cache(maxsize=32)
def _unpacked(given: str) -> tuple[Answer, ...]:
    try:
        rows = json.loads(unpack(given))
    except (RecursionError, ValueError):
        raise InputError("Its text is damaged, too long or cut short.") from None
    fields = (listed(row, "An answer", len(Answer._fields)) for row in listed(rows, "It", MOST_ANSWERS))
    return tuple(read_answer(dict(zip(Answer._fields, each, strict=False))) for each in fields)


def _on_the_screen(name: str) -> Lens:
    """A link that holds a question opens on it."""
    return Lens(attrgetter(name), lambda state, value: replace(state, doing=state.doing or QUESTIONS, **{name: value}))


PRACTICE = Part(
    "practice",
    Practising(),
    (
        Field("doing", "doing", choice((TEST, QUESTIONS))),
        Field("theme", "theme", choice(THEMES)),
        Field("level", "level", choice(LEVELS)),
        Field("asked", "asked", number(0, MAX_TALLY), QUIET),
        Field("right", "right", number(0, lambda state: state.asked), QUIET),
        Field("answers", "answers", text(_unpacked, _packed), QUIET),
        Field("waiting", "waiting", text(_unpacked, _packed), QUIET),
        Field("for", "waiting_for", KEY, QUIET),
        Field("missed", "missed", _PROBLEM, QUIET, limit=MOST_MISSED),
        Field("drill", _on_the_screen("drill"), _DRILL, QUIET),
        Field("problem", _on_the_screen("problem"), _PROBLEM, QUIET, required=True),
        Field("guess", "guess", text(lambda given: given[:LONGEST_GUESS]), QUIET),
    ),
)

LIBRARY = Part(
    "library page",
    Browsing(),
    (
        Field("shelf", "shelf", choice((*SHELVES, *ON_TODAY))),
        Field("older", "page", number(0, MAX_ITEMS)),
        Field("deleted", "deleted", SWITCH),
        Field("gone", "last_deleted", KEY, QUIET),
        Field("period", "period", choice(Period)),
        Field("friend", "friend", text(checked_name)),
    ),
)
