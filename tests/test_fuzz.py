"""Damaged input gives a result or a refusal, and nothing else. FUZZ_ROUNDS makes the search longer."""

import json
import os
import random
import re
import tracemalloc
from urllib.parse import parse_qs

import pytest

from analysis import Reading, bot
from analysis.library.exchange import read_contents
from analysis.players.model import default_model
from analysis.review.reviews import timeline
from analysis.teaching.lessons import read_lesson, write_lesson
from analysis.what_if.export import read_export
from dashboard.state.visit import Visit
from engine import InputError, Position
from engine.formats.saved_game import read_game, write_json
from engine.formats.score_sheet import write_sheet
from tests.helpers import DATA, MIDDLE, random_record

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "300"))
SCRAPS = [
    *"0123456789-:/,;=?&@_.\"'[]{} \n\r\t\\",
    "\0",
    "é",
    "–",
    "٣",
    "²",
    "%ff",
    "\\ud800",
    "null",
    "true",
    "1e999",
    "NaN",
    "-1",
    "36",
    "99",
    "9" * 5000,
    "[]",
    "{}",
]
ODD_VALUES = [None, True, -1, 0, 3.5, 10**30, "", "x", "?", [], [[]], [1], {}, {"a": 1}]


def mangled(rng, text):
    if text.startswith("{") and rng.random() < 0.5:
        node = document = json.loads(text)
        while (
            isinstance(
                child := node[key := rng.choice(list(node) if isinstance(node, dict) else range(len(node)))],
                dict | list,
            )
            and child
            and rng.random() < 0.8
        ):
            node = child
        node[key] = rng.choice(ODD_VALUES)
        return json.dumps(document)
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(text) + 1)
        numbers = list(re.finditer(r"\d+", text))
        if numbers and rng.random() < 0.4:
            found = rng.choice(numbers)
            text = f"{text[: found.start()]}{rng.randrange(40)}{text[found.end() :]}"
        else:
            scrap = rng.choice([rng.choice(SCRAPS), "", text[rng.randrange(start + 1) : start][:40]])
            text = text[:start] + scrap + text[start + rng.choice([0, 1, 1, 5]) :]
    return text


def as_bytes(rng, text):
    data = text.encode(rng.choice(["utf-8"] * 6 + ["utf-16", "cp1252"]), "replace")
    return data[: rng.randrange(len(data) + 1)] if rng.random() < 0.05 else data


def try_position(_rng, text):
    position = Position.parse(text)
    assert Position.parse(str(position)) == position


def try_link(_rng, text):
    visit, again = Visit(), Visit()
    visit.sync(parse_qs(text))
    again.sync(visit.to_query())
    assert (again.link_faults, again.to_query()) == ([], visit.to_query())
    if visit.link_faults:
        raise InputError(visit.link_faults[0])
    if not visit.draft.hint:
        visit.question()


def try_game(rng, text):
    record = read_game(as_bytes(rng, text))
    assert read_game(write_json(record).encode()) == record
    assert all(0.99 < sum(moment.chances) < 1.01 for moment in timeline(record, default_model())[:3])


def try_lesson(rng, text):
    lesson = read_lesson(as_bytes(rng, text))
    assert read_lesson(write_lesson(lesson).encode()) == lesson


def try_reading(_rng, text):
    assert 0 <= Reading(text).after(MIDDLE, "take").take_chance(MIDDLE) <= 1


def try_export(rng, text):
    assert read_export(as_bytes(rng, text)).study.points()


def try_strategy(_rng, text):
    assert bot(text).choose(Position.parse(MIDDLE)) in ("take", "pass")


def try_library(rng, text):
    assert all(game.record for game in read_contents(as_bytes(rng, text)).games)


def link(name):
    return (DATA / name).read_text().strip().partition("?")[2]


EXPORT = {
    "format": "nothanks-export",
    "version": 1,
    "view": "map",
    "position": MIDDLE,
    "styles": ["expert"],
    "rollouts": 9,
    "seed": 0,
    "x": "pot",
    "size": 2,
}
READERS = {
    "reading": (try_reading, [str(Reading().after(MIDDLE, "pass")), "reading-threshold-8"]),
    "position": (
        try_position,
        [MIDDLE, "25:0/4:10/-/-/-/out=10,20,30/start=10", "25/4:9/-/-/removed=3/totals=31,-2,6/rounds=1"],
    ),
    "strategy": (try_strategy, ["prices-" + "5a0" * 19]),
    "library": (try_library, [(DATA / "library-export-1.json").read_text("utf-8")]),
    "link": (
        try_link,
        [
            link("game-format-1.link") + "&bots=mixed,random&tutor=1&at=3",
            link("lesson-format-1.link") + "&step=2&hand=4-6",
            f"p={MIDDLE}&turn=1&name=A&name=B&name=C&styles=threshold-8&seed=3&x=card&pin=p%3D{MIDDLE}"
            f"&asked=3&right=1&missed=price@{MIDDLE}&table=newcomer",
            f"p={MIDDLE}&line=ppt25p&line=t4&on=1&ply=2&you=1&away=5:3/0/mixed/Di&standard=20:11&place=1&teach=4",
            "g=2_a11~8~1~3~-4~5_30b4_9x1&player=A&player=B&player=C&undo=7~0~1~31b4&fix=30b4_8x1&entry=2&tried=1"
            "&new=bots&new_rounds=4&new_removed=3&id=ab&match=cd&round=2&stage=1&rule=start",
        ],
    ),
    "record": (try_game, [(DATA / "game-format-1.json").read_text("utf-8")]),
    "sheet": (try_game, [write_sheet(random_record(3, cards=7))]),
    "lesson": (try_lesson, [(DATA / "lesson-format-1.json").read_text("utf-8")]),
    "export": (try_export, [json.dumps(EXPORT)]),
}


@pytest.mark.parametrize("reader", READERS)
def test_damaged_input_is_read_or_refused(reader):
    attempt, samples = READERS[reader]
    rng, refusals = random.Random(0), []
    for _ in range(ROUNDS):
        text = mangled(rng, rng.choice(samples))
        try:
            attempt(rng, text)
        except InputError as error:
            refusals.append(len(str(error).encode()))
        except Exception as error:
            error.add_note(f"Input: {text[:2000]!r}")
            raise
    assert 0 < len(refusals) < ROUNDS
    assert 10 < min(refusals) <= max(refusals) < 700


@pytest.mark.parametrize("filler", [b"\n", b",", b'"', b"card,taker,chips\n", b"card taker chips x\n", b"3,A,0\n"])
def test_the_largest_files_need_little_memory(filler):
    tracemalloc.start()
    with pytest.raises(InputError):
        read_game(b"card,taker,chips\n" * (b"x" not in filler) + filler * (990_000 // len(filler)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 60_000_000
