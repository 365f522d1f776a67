"""The path of Today, with a library and without."""

import json
from dataclasses import replace
from datetime import datetime, timedelta, timezone
from urllib.parse import urlencode

import pytest

from analysis.dev.measures import rating
from analysis.dev.measures.sample import Sample
from analysis.library import database, importing
from analysis.library.answers import Answer
from analysis.library.exchange import read_contents, write_export
from analysis.library.store import Store
from analysis.players.model import default_model
from analysis.players.styles import MIXED
from analysis.review.rating import scale_at
from analysis.teaching.placement import QUESTIONS, right_answer
from dashboard.state.link import SAFE_LINK
from dashboard.state.today import Today
from dashboard.state.visit import Visit
from engine import InputError, Position
from engine.table import Table
from tests.dashboard.state.visiting import do, opened, reloaded
from tests.helpers import MIDDLE

MODEL = default_model()
SCALE = scale_at(Table.new(3), MIXED, MODEL)
MONDAY = datetime.fromisoformat("2026-03-02T20:00:00+01:00")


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
    assert right_answer(Position.parse(visit.practising.drill[1]), MIXED, MODEL) == "take"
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
    importing.add(other, [replace(read_contents(export), own_name="Bo")])
    assert other.answers() == []


@pytest.mark.parametrize(
    ("wrong", "claim"),
    [((10,), "Progress shows"), ((10, 7), "No change"), ((10, 9, 0), "improved"), ((0, 10), "slipped")],
)
def test_progress_is_claimed_only_beyond_noise(wrong, claim):
    assert claim in on(with_tests(*wrong), 30).progress.change_sentence(SCALE)


def test_without_a_library_the_link_holds_the_first_test_and_the_latest():
    visit = with_tests(10, 9, 8, 7, 1)
    tests = on(reloaded(visit), 40).progress.tests
    assert [sum(not answer.right for answer in test) for test in tests] == [10, 7, 1]
    assert len(urlencode(visit.to_query(), doseq=True)) < SAFE_LINK


def test_an_answer_that_a_locked_library_refuses_waits_in_the_link_for_that_library_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "WAIT_SECONDS", 0.01)
    visit = opened(f"problem=score@{MIDDLE}")
    visit.library = store = Store(tmp_path / "library.sqlite")
    store.set_own_name("Ann")
    quiz = on(visit, 0).quiz(visit.practising.problem)
    with database.transaction(store, writing=True):
        do(visit, lambda visit: on(visit, 0).answer(next(each for each in quiz.options if each not in quiz.right)))
    assert "in use" in visit.notice
    for library, stored in ((Store(tmp_path / "a friend's"), 0), (store, 1)):
        again = reloaded(visit)
        again.library = library
        again.store_waiting_answers()
        assert (len(library.answers()), again.practising.waiting) == (stored, ())
    assert (again.practising.missed, again.practising.doing) == ((visit.practising.problem,), "questions")


def test_a_drill_that_is_open_in_two_tabs_counts_once(tmp_path):
    store = Store(tmp_path / "library.sqlite")
    position = "30:0/-:11/-:11/-:11"
    store.add_answers([Answer(MONDAY.isoformat(), position, "mixed", "Take", False)])
    for minutes in (0, 1):
        visit = opened(f"drill=@{position}&problem=action@{position}")
        visit.library = store
        on(visit, 1, minutes).answer("Pass")
    assert ("counts once" in visit.notice, visit.practising.guess) == (True, "Pass")
    assert (len(store.answers()), store.schedules()[0].streak) == (2, 1)


@pytest.mark.parametrize("now", ["2026-03-02T13:00:00-08:00", "2025-01-01T10:00:00+01:00"])
def test_a_retest_goes_on_after_a_flight_west_or_a_test_stamped_ahead_of_the_clock(now):
    visit = with_tests(10)
    for number in range(QUESTIONS):
        today = Today(visit, None, MODEL, datetime.fromisoformat(now) + timedelta(seconds=number))
        assert len(today.answered.open_test) == number
        position = Position.parse(f"{number + 10}:0/4:11/-/-")
        today.answer_test(position, visit.my_table, right_answer(position, MIXED, MODEL).capitalize())
    progress = today.again().progress
    assert [sum(each.right for each in test) for test in progress.tests] == [10, 20]
    assert "improved" in progress.change_sentence(SCALE)


def test_a_days_questions_are_counted_in_the_visitors_zone_until_early_morning():
    visit = Visit()
    visit.practising.keep(Answer("2026-03-02T23:50:00+01:00", MIDDLE, "mixed", "Take", True))

    def count(hours, zone=1):
        now = (MONDAY + timedelta(hours=hours)).astimezone(timezone(timedelta(hours=zone)))
        return len(Today(visit, None, MODEL, now).answered.practised_on(now))

    assert [count(4.5), count(8.5), count(8.5, zone=-5), count(8.5, zone=9)] == [1, 0, 1, 1]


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
