"""Worksheets, marks, plain answers, and the sums of the probability lessons."""

import json

import pytest

from analysis import Reading
from analysis.advice.question import Question
from analysis.teaching.bayes import Seen, updates
from analysis.teaching.lessons import Lesson, Step, course, marks, read_lesson
from analysis.teaching.quiz import Ask, for_beginners, quiz
from dashboard.state.learning import Learning
from dashboard.views.learn.worksheet import answer_key, worksheet
from engine import Action, InputError, Position, Seat
from tests.helpers import MIDDLE


@pytest.mark.parametrize("name", ["scoring", "price", "belief"])
def test_a_worksheet_asks_and_only_its_key_answers(name):
    lesson = course()[name]
    sheet, key = (page(lesson).partition("</style>")[2] for page in (worksheet, answer_key))
    asked = [step for step in lesson.steps if step.asks]
    assert sheet.count("Question ") == key.count("Question ") == key.count('"panel answer"') == len(asked)
    assert '"panel answer"' not in sheet
    assert all(step.moral in key and step.moral not in sheet for step in asked if step.moral)


def test_a_worksheet_leaves_a_belief_to_be_carried_over():
    lesson = course()["belief"]
    _, first, *later = worksheet(lesson).split("<section>")
    assert "Your last answer" not in first
    for step, section in zip(lesson.steps[:-1], later, strict=True):
        assert "Your last answer" in section
        assert f">{step.answer}</td>" not in section
    alone = worksheet(Lesson("Alone", lesson.steps[1:2]))
    assert f">{lesson.steps[0].answer}</td>" in alone


def test_deals_that_show_the_better_move_are_in_the_key_and_not_on_the_worksheet():
    sheet, key = (page(course()["method"]).partition("</style>")[2] for page in (worksheet, answer_key))
    assert "That is one deal" in sheet
    for answer in ("Passing is better", "Over 10,000 deals", '"panel answer"'):
        assert (answer in sheet, answer in key) == (False, True)


def test_the_answers_of_bayes_rule_stand_in_different_places():
    quizzes = [step.quiz() for step in course()["belief"].steps]
    assert [each.options[-1] in each.right for each in quizzes] == [False, True, False]


def test_a_deleted_step_comes_back_in_its_place():
    state = Learning(lesson_name="price")
    steps = state.lesson.steps
    state.delete_step(1)
    state.delete_step(0)
    state.edit_step(0, "note", "Changed")
    state.undo_deletion()
    state.undo_deletion()
    assert (state.lesson.steps, state.deleted) == ((*steps[:2], steps[2].edited("note", "Changed"), *steps[3:]), [])


def test_a_teachers_words_stay_text_on_paper():
    lesson = Lesson("<script>", (Step("<script>", Seat([5], 0), Ask.SCORE, moral="<script>"),))
    assert "<script>" not in worksheet(lesson) + answer_key(lesson)


def test_only_a_first_guess_counts():
    state = Learning(lesson_name="scoring", step=1, guesses={1: "52", 2: "48"})
    state.back()
    state.guesses[1] = "48"
    assert marks(state.lesson, state.first_guesses) == (
        1,
        3,
        "Scoring and runs: 1 of 3 right. (1) 52 ✗, (2) 48 ✓, (3) no answer",
    )


def test_a_beginner_gets_the_move_without_a_ladder_or_a_small_gap():
    clear, slight = (for_beginners(step.quiz()) for step in course()["price"].steps[:2])
    assert (clear.answer.startswith("Pass. That saves about"), len(clear.shares)) == (True, 2)
    assert slight.answer == "Take it."


def test_bayes_rule_has_the_chances_of_the_reading():
    moves = tuple(Seen(Action.PASS, Position.parse(f"28:{pot}/-:8/-/-")) for pot in (4, 9))
    first, second = updates(moves)
    assert second.prior == first.posterior < second.posterior
    passes = second.prior * second.if_patient + (1 - second.prior) * second.if_not
    reading = Reading().after(moves[0].position, "pass")
    assert passes == pytest.approx(1 - reading.take_chance(moves[1].position), abs=0.03)


@pytest.mark.parametrize("ask", Ask)
def test_any_question_can_be_asked_of_a_forced_last_card_with_none_unseen(ask):
    asked = quiz(ask, Question.of("35:2/3-13:0/14-24:15/25-34:16/removed=0"))
    assert set(asked.right) <= set(asked.options)
    assert ask is not Ask.APPEARS or "35" not in asked.prompt + asked.answer


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ({"position": "30:2/-:0/-/-", "played": "pass"}, "no chips cannot pass"),
        ({"position": MIDDLE, "earlier": ["fold@" + MIDDLE]}, "“fold” is not a move"),
        ({"note": "x", "earlier": ["pass@" + MIDDLE]}, "needs a “position”"),
        ({"note": "x", "show": "all"}, "“all” is not something to “show”"),
    ],
)
def test_a_broken_step_is_refused(step, message):
    with pytest.raises(InputError, match=message):
        read_lesson(json.dumps({"format": "nothanks-lesson", "version": 3, "title": "T", "steps": [step]}).encode())
