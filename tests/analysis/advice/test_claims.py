"""No sentence of a verdict claims what is not so."""

import pytest

from analysis import advise, explain
from analysis.advice.words.reason import _risk
from analysis.advice.words.verdict import rungs_of
from tests.helpers import random_endgame


def test_no_two_seeds_give_opposite_clear_verdicts_where_the_win_is_nearly_decided():
    position = "22:4/26:1/3,4,32,33,34:25/18:7/6,7,9,15,16,x,24:12/x,x,14,23,25:6"
    verdicts = [advise(position, seed=seed) for seed in range(24)]
    assert {each.decided_by for each in verdicts} == {"win", "score"}
    assert len({each.best for each in verdicts if each.is_firm}) < 2


def test_a_forgotten_card_that_turns_the_verdict_is_found_however_unlikely():
    found = explain("28:0/3,7-8,13-14,17-20,26,29:28/22,32:5/5,6,11,35,x:0")
    assert 27 in [each.card for each in found.turning_holdings]
    assert "unless" in found.forgotten_sentence()


def test_no_forgotten_card_is_said_to_turn_nothing_unless_all_were_tried():
    assert "too many to try all" in explain("35:0/-:11/x/x/x", rollouts=200).forgotten_sentence()


@pytest.mark.parametrize(
    ("position", "is_behind"), [("3:4/26:7/15:6/17:6/13:6/22:6/24:7/20:7", False), ("3:0/31,33,35:11/-:11/-:11", True)]
)
def test_only_a_player_under_an_even_share_is_behind(position, is_behind):
    advice = advise(position, rollouts=500)
    assert advice.value(advice.best).win.mean < 0.5
    assert ("behind" in _risk(advice, 0)) == is_behind


def test_one_fact_is_not_the_reason_both_for_and_against():
    assert explain("26:2/20,25,30,33-35:28/5:3/-:0").reason.count("player 3") == 1


@pytest.mark.parametrize("seed", range(3))
def test_first_place_is_the_win_in_a_solved_endgame(seed):
    found = explain(random_endgame(seed, 4, 1, passing=0.6)).to_dict()
    assert found["method"] == "exact"
    for action in ("take", "pass"):
        assert (found["places"][action][0], sum(found["places"][action])) == (found[action]["win"], pytest.approx(1))


def test_the_ladder_has_every_plan_that_the_headline_recommends():
    advice = advise("30:0/-:11/-:11/-:11")
    labels = " ".join(f"{rung.label}." for rung in rungs_of(advice))
    assert len(advice.level_plans) > 4
    assert all(f"until {plan.chips} are on it." in labels for plan in advice.level_plans)


def test_wins_that_come_with_no_points_are_put_down_to_risk():
    assert "from risk" in explain("34:8/33,35:9/10:9/20:9/15:9").risk_sentence()
    assert explain("35:0/-:11/-:11/-:11").risk_sentence() is None
