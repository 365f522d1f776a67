import pytest

from analysis import advise
from analysis.advice.question import Question
from analysis.teaching.futures import future, settling, upsets, wins_in
from analysis.teaching.quiz import Ask, quiz
from engine import Action
from tests.helpers import MIDDLE

QUESTION = Question.of("30:0/-:11/-:11/-:11")


def test_a_future_is_one_of_the_simulators_deals():
    question = Question.of(f"{MIDDLE}/out=35")
    found, position = future(question, 7), question.position
    assert (len(found.removed), sorted({*found.removed, *found.deck})) == (9, [*position.unseen, 35])
    assert {20, 21, 22} <= set(found.endings[Action.TAKE].cards) <= {20, 21, 22, *found.deck}
    assert [ending.win for ending in found.endings.values()] == list(wins_in(question, 0, 10)[:, 7])


def test_the_averages_settle_on_the_advice():
    means, low, high = settling(wins_in(QUESTION, 0, 10_000))
    assert means[:, -1] == pytest.approx(
        [advise(QUESTION.position, rollouts=10_000).value(a).win.mean for a in Action], abs=0.025
    )
    assert (high - low)[:, 99] == pytest.approx(10 * (high - low)[:, -1], rel=0.15)


def test_a_right_decision_can_lose():
    endings = future(QUESTION, upsets(QUESTION, 0)[0][0]).endings
    assert endings[Action.PASS].win < endings[Action.TAKE].win


def test_the_card_that_may_appear_is_named():
    asked = quiz(Ask.APPEARS, Question.of("9:0/20,22:11/-:11/-:11"))
    assert ("the 21" in asked.prompt, "the 21" in asked.answer) == (True, True)
