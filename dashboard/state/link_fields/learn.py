"""The fields of the Learn and Library pages."""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from operator import attrgetter
from typing import Any

from analysis.advice.question import checked_choice
from analysis.library.answers import LONGEST_GUESS, Answer, read_answer
from analysis.library.exchange import MAX_ITEMS
from analysis.library.standings import Period
from analysis.play.setup import checked_key
from analysis.teaching.lessons import MAX_STEPS, Lesson, course, packed, unpacked
from analysis.teaching.practice import LEVELS, THEMES, Problem
from analysis.teaching.quiz import Ask
from dashboard.state.browsing import ON_TODAY, SHELVES, Browsing
from dashboard.state.learning import HOUSE_RULES, MAX_DEAL, OWN, TABLE, TOPICS, UNITS, Learning, linkable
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
    read_number,
    text,
)
from dashboard.state.rooms import tidy_code
from engine import InputError, Position, rules
from engine.formats.files import listed, pack_json, unpack
from engine.names import checked_name
from engine.position_text import read_cards, write_cards

# A link with a hand and no topic was made on Runs.
_HAND = Lens(
    lambda state: state.hand, lambda state, hand: replace(state, hand=hand, chosen_topic=state.chosen_topic or "runs")
)
# A link that shows a lesson names it, even the first.
_LESSON = Lens(
    lambda state: (
        state.lesson_name if state.topic in ("lessons", "teach") or state.lesson_name != next(iter(course())) else None
    ),
    lambda state, name: replace(state, lesson_name=name),
)
_STEP = Lens(lambda state: state.step, lambda state, step: replace(state, step=min(step, len(state.lesson.steps))))
_GUESSES = Lens(lambda state: sorted(state.guesses.items()), lambda state, pairs: replace(state, guesses=dict(pairs)))
_WITHDRAWN = Lens(
    lambda state: sorted(state.withdrawn.items()), lambda state, pairs: replace(state, withdrawn=dict(pairs))
)
_GUESS = text(
    lambda given: (read_number(given.partition(":")[0], 0, MAX_STEPS), given.partition(":")[2][:LONGEST_GUESS]),
    lambda pair: f"{pair[0]}:{pair[1]}",
)
_JOINING = Lens(lambda state: state.joining, lambda state, on: replace(state, joining=on and bool(state.class_code)))
LEARN = Part(
    "lesson",
    Learning(),
    (
        Field("topic", "chosen_topic", choice((*TOPICS, HOUSE_RULES))),
        Field("hand", _HAND, text(read_cards, write_cards)),
        Field("own", "own", text(lambda given: linkable(unpacked(given)), packed)),
        Field(
            "about", "about", text(lambda given: unpacked(given).steps[0], lambda step: packed(Lesson(TABLE, (step,))))
        ),
        Field(
            "lesson", _LESSON, choice(lambda state: [*course(), *[OWN] * bool(state.own), *[TABLE] * bool(state.about)])
        ),
        Field("step", _STEP, number(0, MAX_STEPS)),
        Field("present", "presenting", SWITCH),
        Field("guessed", _GUESSES, _GUESS, limit=MAX_STEPS),
        Field("withdrawn", _WITHDRAWN, _GUESS, limit=MAX_STEPS),
        Field("deal", "deal", number(0, MAX_DEAL)),
        Field("class", "class_code", text(tidy_code)),
        Field("joining", _JOINING, SWITCH),
        Field("code", "code", text(tidy_code)),
        Field("stack", "stack", number(0, rules.MAX_CHIPS)),
        Field("size", "players", number(rules.MIN_PLAYERS, rules.MAX_PLAYERS)),
        Field("shown_size", "shown_players", number(rules.MIN_PLAYERS, rules.MAX_PLAYERS)),
        Field("unit", "unit", choice(UNITS)),
    ),
)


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
    """A lens for a question, so that a link which holds one opens on it."""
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
