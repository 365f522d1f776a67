"""The path of Today, with a library and without."""

import json
from datetime import datetime, timedelta
from urllib.parse import urlencode

import pytest

from analysis.library import importing
from analysis.library.answers import Answer
from analysis.library.exchange import read_contents, write_export
from analysis.library.store import Store
from analysis.measures import rating
from analysis.measures.sample import Sample
from analysis.players.model import default_model
from analysis.review.marks import experts_move
from analysis.teaching.placement import QUESTIONS
from analysis.teaching.progress import change_sentence
from dashboard.state.link import SAFE_LINK
from dashboard.state.today import Today
from dashboard.state.visit import Visit
from engine import InputError, Position
from tests.dashboard.state.visiting import opened, reloaded
from tests.helpers import MIDDLE

MODEL = default_model()
MONDAY = datetime(2026, 3, 2, 20)


def on(visit, day, minutes=0):
    return Today(visit, visit.library, MODEL, MONDAY + timedelta(day, minutes=minutes))


def sit_test(visit):
    """As one who always passes."""
    for number in range(QUESTIONS):
        today = on(visit, 0, number)
        today.answer_test(*today.test_question(5 if number else 3), "Pass")


def with_tests(*wrong):
    """A visit that has sat a test each week, with so many answers wrong."""
    visit = Visit()
    for week, count in enumerate(wrong):
        start = (MONDAY + timedelta(weeks=week)).isoformat()
        for number in range(QUESTIONS):
            position = f"{number + 10}:0/{week + 3}:11/-/-"
            visit.practising.keep(Answer(start, position, "mixed", "Take", number >= count, start))
    return visit


def test_a_test_gives_a_rating_a_weakness_and_drills_that_an_export_carries(tmp_path):
    visit = Visit(library=Store(tmp_path / "library.sqlite"))
    sit_test(visit)
    progress = on(visit, 1).progress
    positions = [Position.parse(answer.position) for answer in progress.answers]
    assert len(set(positions)) == QUESTIONS
    assert {(each.players, len(each.hidden_seats)) for each in positions} == {(3, 2)}
    assert sum(answer.right for answer in progress.answers) == QUESTIONS // 2
    assert (progress.weakness.played, visit.practising.answers) == ("pass", ())
    assert [progress.is_test_due(MONDAY + timedelta(days)) for days in (1, 7)] == [False, True]
    assert progress.test_seed != 0

    assert len(on(visit, 1).due) == 10
    *_, drill = on(visit, 1).find_problem(3)
    on(visit, 1).answer("Take")
    on(visit, 1).answer("Pass")
    assert experts_move(Position.parse(visit.practising.drill[1]), MODEL) == "take"
    assert [len(on(visit, day, 1).due) for day in (1, 2)] == [9, 10]
    assert on(visit, 1).progress.marks == progress.marks
    visit.practising.move_on()
    *_, new = on(visit, 1, 2).find_problem(3)
    assert (visit.practising.drill, new == drill) == (None, False)

    other = Store(tmp_path / "other.sqlite")
    export = write_export(visit.library).encode()
    importing.add(other, [read_contents(export)] * 2)
    assert other.answers() == visit.library.answers() != []
    importing.undo(other)
    other.set_own_name("Ann")
    importing.add(other, [read_contents(export)._replace(own_name="Bo")])
    assert other.answers() == []


@pytest.mark.parametrize(
    ("wrong", "claim"),
    [((10,), "Progress shows"), ((10, 7), "No change"), ((10, 9, 0), "improved"), ((0, 10), "slipped")],
)
def test_progress_is_claimed_only_beyond_noise(wrong, claim):
    assert claim in change_sentence(on(with_tests(*wrong), 30).progress.change)


def test_without_a_library_the_link_holds_the_first_test_and_the_latest():
    visit = with_tests(10, 9, 8, 7, 1)
    tests = on(reloaded(visit), 40).progress.tests
    assert [sum(not answer.right for answer in test) for test in tests] == [10, 7, 1]
    assert len(urlencode(visit.to_query(), doseq=True)) < SAFE_LINK


def test_an_answer_that_the_library_refuses_stays_in_the_link(tmp_path):
    (tmp_path / "library.sqlite").write_text("not a library")
    visit = opened(f"problem=score@{MIDDLE}")
    today = Today(visit, Store(tmp_path / "library.sqlite"), MODEL, MONDAY)
    quiz = today.quiz(visit.practising.problem)
    with visit.editing():
        today.answer(next(option for option in quiz.options if option not in quiz.right))
    assert "damaged" in visit.notice
    again = reloaded(visit).practising
    assert (len(again.answers), again.missed, again.doing) == (1, (visit.practising.problem,), "questions")


@pytest.mark.parametrize(
    "fault", [{"time": "soon"}, {"rivals": "expert"}, {"right": 1}, {"guess": "5"}, {"position": "3:0/-:0/-/-"}]
)
def test_a_damaged_answer_is_named(fault):
    answer = with_tests(1).practising.answers[0]._asdict()
    export = {"format": "nothanks-library", "version": 1, "answers": [answer, answer | fault]}
    with pytest.raises(InputError, match="Answer 2 cannot be read"):
        read_contents(json.dumps(export).encode())


def test_the_measure_sets_the_rating_beside_raw_results(monkeypatch):
    monkeypatch.setattr(rating, "SIZES", (3,))
    monkeypatch.setattr(rating, "_GAMES", 1)
    monkeypatch.setattr(rating, "_TESTS", (0, 0))
    rows = rating.rating(Sample(MODEL, 0.06))["rows"]
    assert [row["from"].partition(" ")[0] for row in rows] == ["wins", "scores", "rating,", "rating,", "rating,"]
    assert rows[3]["correlation"] > 0
