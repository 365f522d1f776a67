"""A class's votes and pooled futures."""

import csv
import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from analysis.teaching.futures import wins_in
from analysis.teaching.lessons import course
from dashboard.state import classroom
from dashboard.state.classroom import MAX_CLASSES, MAX_PHONES, Showing, code_of, find_class, open_class
from dashboard.state.visit import Visit
from dashboard.views.learn.steps import step_html
from engine import InputError
from tests.dashboard.state.visiting import reloaded

LESSON = course()["price"]


@pytest.fixture
def room(monkeypatch):
    monkeypatch.setattr(classroom, "_classes", {})
    found, _ = open_class("teacher", 1)
    found.show(Showing(LESSON, 0))
    return found


def vote(room, phone, answer):
    room.vote(phone, room.poll(room.showing).ballot, answer)


def test_each_phone_has_one_answer_in_each_round(room):
    with ThreadPoolExecutor(8) as phones:
        list(phones.map(lambda n: vote(room, str(n % 60), "Take"), range(180)))
    vote(room, "0", "Pass")
    room.vote_again()
    vote(room, "1", "Pass")
    rows = list(csv.DictReader(io.StringIO(room.results())))
    assert [(row["round"], row["answer"], row["votes"], row["right"]) for row in rows] == [
        ("1", "Take", "59", "False"),
        ("1", "Pass", "1", "True"),
        ("2", "Take", "0", "False"),
        ("2", "Pass", "1", "True"),
    ]


@pytest.mark.parametrize("later", [Showing(LESSON, 0, is_revealed=True), Showing(LESSON, 1)])
def test_a_late_answer_counts_for_nothing(room, later):
    ballot = room.poll(room.showing).ballot
    room.show(later)
    with pytest.raises(InputError, match="not counted"):
        room.vote("phone", ballot, "Pass")
    assert room.results().count("\n") == 1


def test_nothing_shows_the_answer_or_the_votes_before_the_reveal(room):
    vote(room, "phone", "Take")
    votes = room.counts(room.poll(room.showing))
    hidden, shown = ("".join(step_html(Showing(LESSON, 0, flag), votes=votes)) for flag in (False, True))
    for secret in ("%", "✓", "of the class", LESSON.steps[0].moral):
        assert (secret in hidden, secret in shown) == (False, True)


def test_only_the_teachers_browser_opens_their_class_again(room):
    assert open_class("teacher", 1) == (room, False)
    assert open_class("pupil", 1)[0].code != room.code == code_of("teacher", 1)


def test_the_limits_are_kept(room):
    for phone in range(MAX_PHONES):
        room.join(str(phone))
    with pytest.raises(InputError, match=f"{MAX_PHONES} phones"):
        room.join("one more")
    for nonce in range(2, MAX_CLASSES + 1):
        open_class("teacher", nonce)
    with pytest.raises(InputError, match=f"{MAX_CLASSES} classes"):
        open_class("another", 1)
    room.started -= classroom.LIFETIME_HOURS * 3600
    assert find_class(room.code) is None
    assert open_class("another", 1)[1]


def test_phones_deal_different_futures_which_the_class_pools(room):
    room.show(Showing(course()["method"], 2))
    for phone in "aba":
        room.deal(phone)
    poll = room.poll(room.showing)
    assert poll.dealt == {"a": range(20, 30), "b": range(10, 20)}
    assert np.array_equal(poll.pooled, wins_in(room.showing.step.question, 0, 30))


def test_hiding_the_answer_opens_the_vote_again_and_a_changed_note_keeps_it(room):
    vote(room, "a", "Take")
    room.show(Showing(LESSON, 0, is_revealed=True))
    room.show(Showing(replace(LESSON, steps=(LESSON.steps[0].edited("note", "Other words."),)), 0))
    vote(room, "b", "Pass")
    assert room.counts(room.poll(room.showing)) == [{"Take": 1, "Pass": 1}]


def test_phones_that_left_and_the_teachers_browser_are_not_counted(room, monkeypatch):
    for phone in ("left", "teacher"):
        room.join(phone)
    vote(room, "locked", "Take")
    assert room.phones == {"left", "locked"}
    monkeypatch.setattr(classroom, "GONE_SECONDS", 0)
    assert room.phones == {"locked"}


def test_a_pupil_who_opens_the_teachers_address_joins_the_class(room):
    teacher = Visit()
    teacher.learning.start_class("teacher")
    pupil = reloaded(teacher)
    teacher.join_unless_teacher("teacher")
    pupil.join_unless_teacher("pupil")
    assert (teacher.going_to, pupil.going_to, pupil.learning.teaching) == (None, "class", None)
    assert find_class(pupil.learning.code).teacher == "teacher"
