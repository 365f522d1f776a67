"""Marks, ratings and leaks."""

import pytest

from analysis import bot, explain
from analysis.advice.question import Question
from analysis.players.model import default_model
from analysis.players.styles import EXPERIENCED, MIXED, NEWCOMER, RIVALS
from analysis.review.grading import Kind, Mark, judged
from analysis.review.rating import scale_at
from analysis.teaching.leaks import Rule, leaks_in, no_leak_sentence, plain_tables, remedy_for, rule_for
from analysis.teaching.placement import mark_for
from analysis.teaching.trial import function_trial, marks_against, trial
from engine import Action, Position
from engine.position import after_laps
from engine.table import Table

MODEL = default_model()
THREE = Table.new(3)


def lap(number):
    return Position.parse(f"20:{3 * number}/-:{11 - number}/-:{11 - number}/-:{11 - number}")


def test_a_card_counts_once_however_many_laps_were_wrong():
    (late,) = marks_against(MIXED, [(lap(number), Action.PASS) for number in range(7)], MODEL)
    each_lap = [judged(Question.of(lap(number)), Action.PASS).mark for number in range(7)]
    assert (late.kind, late.loss) == (Kind.HELD_OUT, pytest.approx(sum(each_lap), abs=1e-4))
    assert each_lap[0] == 0 < each_lap[-1]


@pytest.mark.parametrize(
    "position",
    ["32:8/-:9/-:8/-:8", "30:0/-:11/-:11/-:11", "9:0/20,22,24,26,28,30,32,34:3/3-7,11-14:0/15-19,21:30"],
)
def test_the_advised_move_is_never_charged_and_a_clearly_worse_one_always_is(position):
    advice = explain(position).advice
    advised, other = (judged(Question.of(position), move) for move in (advice.best, advice.best.other))
    assert advised.mark == 0 < other.mark
    assert other.advice == advice


def test_a_leak_is_a_share_of_the_losses_and_is_listed_only_beyond_its_error():
    waits = [Mark(4, Kind.HELD_OUT, f"28:{pot}/-:5/-/-") for pot in (12, 14, 14, 14, 17)] * 2
    marks = [*waits, Mark(10, Kind.TOOK_EARLY, "30:0/-:11/-/-"), *[Mark()] * 40]
    (leak,) = leaks_in(marks)
    assert (leak.kind, leak.share.mean) == (Kind.HELD_OUT, pytest.approx(4 / 5))
    assert remedy_for(leak, THREE, EXPERIENCED, MODEL) == (rule_for(Kind.HELD_OUT, THREE, EXPERIENCED, MODEL), waits)
    assert leaks_in(marks[9:]) == []
    assert "2 went wrong, of 2 different kinds" in no_leak_sentence(marks[9:])


def test_a_leak_that_no_price_mends_gets_no_rule():
    (leak,) = leaks_in([Mark(4, Kind.HELD_OUT, "16:1/14:5/-/-")] * 9 + [Mark()] * 9)
    remedy = remedy_for(leak, THREE, NEWCOMER, MODEL)
    assert (remedy.rule, remedy.examples, str(remedy).startswith("No one price")) == (None, leak.marks, True)


@pytest.mark.parametrize(("players", "rivals"), [(3, MIXED), (5, NEWCOMER)])
@pytest.mark.parametrize("kind", [kind for kind in Kind if kind is not Kind.FED_A_RUN])
def test_a_rule_never_calls_for_a_move_that_the_advice_rules_out_at_its_plain_table(kind, players, rivals):
    rule = rule_for(kind, Table.new(players), rivals, MODEL)
    firsts = plain_tables(kind, 27, Table.new(players))
    positions = filter(None, (after_laps(first, laps) for first in firsts for laps in range(30 // players)))
    moves = [
        judged(Question.against(p, rivals), kind.played.other) for p in positions if rule.overrules(p, kind.played)
    ]
    assert moves
    assert max(move.loss for move in moves) < 0.03


def test_a_rule_is_put_with_its_two_prices():
    rule = Rule(Kind.HELD_OUT, (3, 12))
    assert str(rule).endswith("once it has 3 chips on a 15 or 12 chips on a 30.")
    assert [rule.overrules(lap(number), Action.PASS) for number in (1, 2)] == [False, True]


def test_a_few_faultless_decisions_leave_a_wide_interval():
    few, many = (scale_at(THREE, MIXED, MODEL).rating([Mark()] * count) for count in (3, 400))
    assert few.win == many.win
    assert few.low < many.low - 0.1


def test_a_wrong_take_counts_as_two_wrong_passes():
    def rating(wrong, played):
        marks = [mark_for(lap(0), played, right=number >= wrong) for number in range(20)]
        return scale_at(THREE, MIXED, MODEL).rating(marks).win

    assert rating(3, Action.TAKE) == pytest.approx(rating(6, Action.PASS))
    assert rating(6, Action.PASS) > rating(7, Action.PASS)


def test_a_bots_rating_holds_its_true_share_and_its_leak_is_its_known_fault():
    found = trial(THREE, RIVALS[-1], MIXED, MODEL)
    assert found.rating.low < found.own.mean < found.rating.high
    assert Kind.NOT_SENT_ROUND in [each.remedy.rule and each.remedy.rule.kind for each in found.weaknesses]
    assert all(each.example.mark > 0 for each in found.weaknesses)


def test_a_function_is_rated_like_a_style():
    found = function_trial(bot("threshold-0").choose, 3, MIXED, MODEL, games=6)
    assert found.games == 6
    assert found.rating.high < found.experts.mean
