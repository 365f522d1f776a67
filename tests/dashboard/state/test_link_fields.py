"""The table of fields: any state that it can read is written again, and read back the same."""

import re
from urllib.parse import parse_qs, urlencode

from hypothesis import example, given
from hypothesis import strategies as some

from analysis import Reading
from analysis.teaching.lessons import Lesson, Step, packed
from dashboard.state.link import LinkedState
from dashboard.state.link_fields import PARTS
from engine import Position
from engine.formats.files import pack_json
from tests.helpers import AWKWARD_NAMES, MIDDLE, NEARLY_OVER, ROOT

LESSON = packed(Lesson("**T**", (Step("<b>", Position.parse(MIDDLE)), Step("More."))))
READING = str(Reading().after(MIDDLE, "pass"))
NAMES = [AWKWARD_NAMES[:3], AWKWARD_NAMES[4:]]
# Values for every field. A tuple is a repeated one.
VALUES = {
    "p": [MIDDLE, "?:0/-:11/-/-", "9:0/4:10/-/-/out=10,20,30/start=10", f"{NEARLY_OVER}/totals=3,-2,60/rounds=1"],
    **dict.fromkeys(("name", "player"), NAMES),
    "styles": [f"hoarder,{READING},threshold-8", "newcomer"],
    "line": [("ppt25", "t"), "p"],
    "away": [("33:4/7/chaser/Di/Do", "-/0/mixed/Ed")],
    "pin": [(f"p={MIDDLE}&seed=2&place=1", f"p={NEARLY_OVER}&name=A%26&name=B&name=C")],
    "g": ["1_a11_30b4_9x1", "2_a11~8~1~3~-4~5_30b4_c@9:1/-:9/-:9/30:14/removed=8/totals=5,3,-4/rounds=1"],
    "known": ["beginner,mixed,expert"],
    "aided": ["0,3"],
    "new_scores": ["31,,-2"],
    "room": ["", "BCDFG"],
    "fix": ["30b4_8x1"],
    "catch": [f"p={MIDDLE}&turn=2&place=offered"],
    "new_names": ['Ann,"B, o",,Di'],
    "missed": [(f"price@{MIDDLE}", f"action@{NEARLY_OVER}")],
    **{key: [("0:Take", "1:")] for key in ("guessed", "withdrawn")},
    "strategy": ["prices-" + "5a0" * 19],
    **{key: [pack_json([["2026-03-01T20:15:00", MIDDLE, "mixed", "Take", True]])] for key in ("answers", "waiting")},
    "doing": ["test", "questions"],
    "problem": [f"score@{MIDDLE}"],
    "drill": [f"ab@{MIDDLE}", f"@{MIDDLE}"],
    **dict.fromkeys(("own", "about"), (LESSON,)),
    **dict.fromkeys(("bots", "new_bots"), ("advisor,mixed", "person,expert")),
    **dict.fromkeys(("turn", "on", "ply", "me", "taker", "entry", "stage", "step", "right"), ("1",)),
    **dict.fromkeys(("you", "place", "rival", "round", "new_first", "new_rounds", "older", "at", "who"), ("2",)),
    **dict.fromkeys(("rollouts", "seed", "habits", "deal", "teach", "asked", "stack", "size", "shown_size"), ("5",)),
    **dict.fromkeys(("new_size", "new_removed", "new_chips"), ("4",)),
    **dict.fromkeys(("open", "tutor", "review", "sheet", "skip", "tried", "present", "joining"), ("1", "0")),
    **dict.fromkeys(
        ("new_tactical", "new_open", "new_silent", "new_quiet", "new_online", "quiet", "stops", "deleted"), ("1",)
    ),
    **dict.fromkeys(("match", "id", "gone", "ended", "for"), ("c0ffee",)),
    **dict.fromkeys(("friend", "new_order", "guess"), AWKWARD_NAMES),
    **parse_qs(
        "was=35:3&class=BCDFG&mover=careful&objective=score&standard=20:9&view=map&x=card&x=chips&y=rival&rule=start&effect=gap"
        "&editing=B&table=newcomer&new=bots&topic=lessons&topic=chips&hand=4-6,9&lesson=own&lesson=price&code=BCDFG"
        "&unit=win&vary=start&show=skill&theme=end&level=hard&shelf=drills&doing=test&new_day=2026-03-01&period=year"
    ),
}
KEYS = {field.key for part in PARTS.values() for field in part.fields}
EVERYTHING = {key: values[0] for key, values in VALUES.items()}


def read(fields, faults):
    return LinkedState.read(parse_qs(urlencode(fields, doseq=True)), faults)


@given(some.fixed_dictionaries({}, optional={key: some.sampled_from(values) for key, values in VALUES.items()}))
@example(EVERYTHING)
def test_any_state_survives_the_round_trip(fields):
    state, faults = read(fields, []), []
    state.playing = state.playing.linked
    assert (read(state.to_query(), faults), faults) == (state, [])


def test_those_states_use_every_field():
    """A game against bots is never corrected, so it takes two."""
    states = (read({key: value for key, value in EVERYTHING.items() if key != left}, []) for left in ("bots", "catch"))
    assert {key for state in (*states, read({"room": "BCDFG"}, [])) for key in state.to_query()} == KEYS


def test_the_docs_name_every_field():
    named = set(re.findall(r"`(\w+)`", (ROOT / "docs" / "formats.md").read_text(encoding="utf-8")))
    assert {key for key in KEYS if not key.startswith("new_")} <= named


def test_links_to_views_that_moved_open_the_nearest_thing():
    faults = []
    assert [read(fields, faults).learning.topic for fields in ({}, {"hand": "4-6"})] == ["practice", "runs"]
    states = [read(fields, faults).exploring for fields in ({"view": "map"}, {"view": "prices"}, {"more": "scores"})]
    assert [(each.tab, each.second_axis) for each in states] == [("price", "chips"), ("price", "card"), ("price", "")]
    assert (read({"more": "rivals"}, faults).exploring, faults) == (states[2], [])
