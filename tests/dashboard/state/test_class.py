"""A class's votes and pooled futures."""

import csv
import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from analysis.teaching.futures import wins_in
from analysis.teaching.lessons import course
from dashboard.state import rooms as limits
from dashboard.state.attending import attend
from dashboard.state.classroom import Classroom, Showing, change_class
from dashboard.state.rooms import Kind
from dashboard.state.serving import rooms
from dashboard.state.visit import Visit
from dashboard.views.learn.steps import step_html
from engine import InputError
from tests.dashboard.state.visiting import opened, reloaded

LESSON = course()["price"]


class Stored:
    """A class of which every look and every change goes through the file, as in another process."""

    def __init__(self):
        self.code = rooms().open(Kind.CLASS, "teacher", str(Classroom()))

    def __getattr__(self, name):
        return getattr(Classroom.read(rooms().attend(self.code, "teacher").room.state), name)

    def change(self, edit, member="teacher"):
        attendance = rooms().attend(self.code, member)
        change_class(attendance, lambda classroom: edit(classroom, attendance))

    def show(self, showing):
        self.change(lambda classroom, _: classroom.show(showing))


@pytest.fixture
def room(monkeypatch, tmp_path):
    monkeypatch.setenv("NOTHANKS_LIBRARY", str(tmp_path / "library.sqlite"))
    found = Stored()
    found.show(Showing(LESSON, 0))
    return found


def vote(room, phone, answer, ballot=None):
    room.change(lambda classroom, attendance: classroom.vote(attendance, ballot or room.poll.ballot, answer), phone)


def test_each_phone_has_one_answer_in_each_round(room):
    with ThreadPoolExecutor(8) as phones:
        list(phones.map(lambda n: vote(room, str(n % 60), "Take"), range(180)))
    vote(room, "0", "Pass")
    room.change(lambda classroom, _: classroom.vote_again())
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
    ballot = room.poll.ballot
    room.show(later)
    with pytest.raises(InputError, match="not counted"):
        vote(room, "phone", "Pass", ballot)
    assert room.results().count("\n") == 1


def test_nothing_shows_the_answer_or_the_votes_before_the_reveal(room):
    vote(room, "phone", "Take")
    votes = room.poll.counts
    hidden, shown = ("".join(step_html(Showing(LESSON, 0, flag), votes=votes)) for flag in (False, True))
    for secret in ("%", "✓", "of the class", LESSON.steps[0].moral):
        assert (secret in hidden, secret in shown) == (False, True)


def test_phones_deal_different_futures_which_the_class_pools(room):
    room.show(Showing(course()["method"], 2))
    for phone in "aba":
        room.change(lambda classroom, attendance: classroom.deal(attendance.member), phone)
    poll = room.poll
    assert [poll.futures_of(phone, room.showing.step) for phone in "abc"] == [range(20, 30), range(10, 20), None]
    assert np.array_equal(poll.pooled(room.showing.step), wins_in(room.showing.step.question, 0, 30))


def test_hiding_the_answer_opens_the_vote_again_and_a_changed_note_keeps_it(room):
    vote(room, "a", "Take")
    room.show(Showing(LESSON, 0, is_revealed=True))
    room.show(Showing(replace(LESSON, steps=(LESSON.steps[0].edited("note", "Other words."),)), 0))
    vote(room, "b", "Pass")
    assert room.poll.counts == [{"Take": 1, "Pass": 1}]


def test_phones_that_left_and_the_teachers_browser_are_not_counted(room, monkeypatch):
    rooms().attend(room.code, "left")
    vote(room, "locked", "Take")
    assert room.phones(rooms().attend(room.code, "teacher").room) == 2
    monkeypatch.setattr(limits, "AWAY_SECONDS", 0)
    assert room.phones(rooms().attend(room.code, "teacher").room) == 1


def test_a_pupil_who_opens_the_teachers_address_joins_the_class(room):
    teacher = Visit()
    teacher.learning.start_class("teacher")
    pupil = reloaded(teacher)
    attend(teacher, "learn", lambda: "teacher")
    attend(pupil, "learn", lambda: "pupil")
    assert (teacher.going_to, pupil.going_to, pupil.learning.class_code) == (None, "class", None)
    assert pupil.learning.code == teacher.learning.class_code


def test_the_link_of_a_class_that_is_gone_opens_its_lesson(room):
    visit = opened("topic=lessons&lesson=price&step=1&teach=7&class=BCDFG&present=1")
    attend(visit, "learn", lambda: "teacher")
    assert (visit.link_faults, visit.learning.showing, visit.learning.class_code) == ([], Showing(LESSON, 1), None)
    assert "BCDFG" in visit.room_fault
