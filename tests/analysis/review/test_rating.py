"""Marks, ratings and leaks."""

import pytest

from analysis import bot
from analysis.players.model import default_model
from analysis.players.strategy import CELLS, Strategy
from analysis.players.styles import MIXED, RIVALS
from analysis.review.leaks import leaks_in
from analysis.review.marks import Mark, experts_move, marks_against
from analysis.review.mistakes import Kind
from analysis.review.rating import rating_of, scale_at
from analysis.what_if.trial import function_trial, trial
from engine import Action, Position
from engine.table import Table

MODEL = default_model()


def lap(number):
    return Position.parse(f"20:{3 * number}/-:{11 - number}/-:{11 - number}/-:{11 - number}")


def test_a_card_counts_once_however_many_laps_were_wrong():
    first_take = next(number for number in range(9) if experts_move(lap(number), MODEL) is Action.TAKE)
    (alike,) = marks_against(MIXED, [(lap(n), experts_move(lap(n), MODEL)) for n in range(first_take + 1)], MODEL)
    (late,) = marks_against(MIXED, [(lap(number), Action.PASS) for number in range(7)], MODEL)
    assert alike == Mark()
    assert (late.kind, late.pot) == (Kind.HELD_OUT, 18)
    assert 3 * first_take - 3 < late.price <= 3 * first_take
    assert late.loss > 3


def test_a_leak_is_a_share_of_the_gap_with_a_rule_and_is_listed_only_beyond_its_error():
    waits = [Mark(6, Kind.HELD_OUT, 28, pot, 9, f"28:{pot}/-:5/-/-") for pot in (12, 14, 14, 14, 17)] * 2
    marks = [*waits, Mark(20, Kind.TOOK_EARLY, 30, 0, 8), Mark(-5, Kind.SENT_TOO_OFTEN), *[Mark()] * 40]
    (leak,) = leaks_in(marks)
    assert leak.share.mean == pytest.approx(60 / 80)
    assert leak.rule() == (
        "You still pass a high card (about 28) with 14 chips on it. At your table, take it at 9 chips."
    )
    assert [leak.rule(Strategy((price,) * CELLS))[-12:] for price in (11, 30)] == ["at 11 chips.", " at 9 chips."]
    assert leaks_in([*marks, *[Mark(-6, Kind.HELD_OUT)] * 7]) == []


def test_a_few_faultless_decisions_leave_a_wide_interval():
    assert rating_of([Mark()] * 10).margin > 1 > 0.1 > rating_of([Mark()] * 400).margin


def test_a_bots_marks_meet_its_place_on_the_scale_and_its_leaks_fit_in_its_gap():
    careful = RIVALS[-1]
    found = trial(Table.new(3), careful, MIXED, MODEL)
    scale = scale_at(Table.new(3), MIXED, MODEL)
    assert found.rating.mean == pytest.approx(scale.marked["Careful"], abs=0.2)
    assert scale.win(found.rating.mean) == pytest.approx(found.own.mean, abs=0.06)
    assert scale.rating(scale.win(0.7)) == pytest.approx(0.7)
    assert found.weaknesses[0].situation.startswith("Not sending a card round")
    assert sum(each.loss.mean for each in found.weaknesses) <= found.experts.mean - found.own.mean + 1e-9


def test_a_function_is_rated_like_a_style():
    found = function_trial(bot("threshold-0").choose, 3, MIXED, MODEL, games=12)
    assert found.games == 12
    assert found.rating.mean > found.rating.margin
