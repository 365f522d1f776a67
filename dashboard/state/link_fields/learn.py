"""The fields of the Learn page."""

from dataclasses import replace

from analysis.library.answers import LONGEST_GUESS
from analysis.teaching.lessons import MAX_STEPS, Lesson, course, packed, unpacked
from dashboard.state.learning import HOUSE_RULES, MAX_DEAL, OWN, TABLE, TOPICS, UNITS, Learning, linkable
from dashboard.state.query import (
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
from engine import rules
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
