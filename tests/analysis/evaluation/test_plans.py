import numpy as np
import pytest

from analysis import Reading, advise
from analysis.advice.words.verdict import verdict
from engine import Position
from engine.table import Table
from tests.helpers import ENDGAME, MIDDLE, random_endgame

SAFE = "30:1/26,31:12/10,34:12/7,12,23:8"
AGAINST_THRESHOLDS = "expert,threshold-3,threshold-3"


def laps_of(text):
    table = Table.of(Position.parse(text))
    return [each.position() for each in table.going_round()[:: table.players]]


def test_a_card_that_is_safe_to_send_round_is_worth_its_last_lap():
    advice = advise(SAFE, styles=AGAINST_THRESHOLDS, rollouts=4000)
    assert [(plan.laps, plan.chips, plan.returns) for plan in advice.plans] == [(n, 1 + 3 * n, 1) for n in range(9)]
    for plan, position in zip(advice.plans, laps_of(SAFE), strict=True):
        later = advise(position, styles=AGAINST_THRESHOLDS, rollouts=2000, seed=1)
        assert plan.win == pytest.approx(later.taking.win.mean, abs=0.045)
    assert advice.passing.win.mean > 0.95
    assert str(verdict(advice)).startswith("Pass 8 more times, then take it with 25 chips on it: passing wins")


def test_one_lap_first_lowers_the_score():
    advice = advise("32:0/30-31:8/8-9,17:12/22,24:13", objective="score")
    assert (advice.best, advice.confidence) == ("pass", "clear")
    assert advice.plans[1].score < advice.plans[0].score - 1


@pytest.mark.parametrize("position", [MIDDLE, "33:2/32:9/5-6,24/17,28/-", ENDGAME])
@pytest.mark.parametrize("own", ["expert", "hoarder"])
def test_plans_and_branches_agree_with_the_two_actions(position, own):
    players = Position.parse(position).players
    result = advise(position, styles=[own, *[Reading()] * (players - 1)]).to_dict()
    plans, branches = result["plans"], result["branches"]
    assert {key: plans[0][key] for key in ("win", "score")} == pytest.approx(result["take"])
    assert [plan["returns"] for plan in plans] == sorted((plan["returns"] for plan in plans), reverse=True)
    assert plans[-1]["returns"] >= 0.01
    assert sum(branch["chance"] for branch in branches) == pytest.approx(1)
    for key in ("win", "score"):
        assert sum(branch["chance"] * branch[key] for branch in branches) == pytest.approx(result["pass"][key])
    assert all(0 <= each["win"] <= 1 for each in (*plans, *branches))
    if laps := result["laps"]:
        (own_take,) = (branch for branch in branches if branch["seat"] == 0)
        assert (own_take["chips"], own_take["chance"]) == pytest.approx((plans[laps]["chips"], plans[laps]["returns"]))
        assert plans[laps]["win"] == pytest.approx(result["pass"]["win"])
    assert own == "expert" or laps is None


def test_a_forced_take_has_neither():
    for position in ("30:2/-:0/5:15/9:16", ENDGAME.replace(":6/", ":0/")):
        result = advise(position).to_dict()
        assert (result["plans"], result["branches"], result["laps"]) == ([], [], None)


def test_another_style_follows_itself():
    advice = advise(SAFE, styles="threshold-3", rollouts=500)
    assert [(branch.seat, branch.chips) for branch in advice.branches] == [(0, 4)]
    assert advice.plans[1].win == pytest.approx(advice.passing.win.mean)
    assert advice.plans[-1].win > advice.passing.win.mean + 0.2
    assert verdict(advice).sequel == ""


def test_choosing_the_plan_does_not_flatter_it():
    """With so few deals, the best of the plans' own samples would be several points too high."""
    position = "20:0/-:11/-:11/-:11"
    best = max(plan.win for plan in advise(position, rollouts=6000, styles="expert,newcomer,newcomer").plans)
    few = [advise(position, rollouts=8, seed=s, styles="expert,newcomer,newcomer").passing.win.mean for s in range(300)]
    assert np.mean(few) < best + 0.02


@pytest.mark.parametrize("seed", range(6))
def test_an_exact_plan_is_worth_the_take_that_it_leads_to(seed):
    position, styles = random_endgame(seed, 3, 1), "expert,threshold--999,threshold--999"
    advice = advise(position, styles=styles)
    for plan, later in zip(advice.plans, laps_of(str(position)), strict=False):
        if plan.returns == 1:
            assert (plan.win, plan.score) == pytest.approx(tuple(advise(later, styles=styles).taking.means))
    assert advice.passing.win.mean >= max(plan.win for plan in advice.plans[1:] or advice.branches) - 1e-9


def test_a_card_that_cannot_come_back_is_let_go():
    words = verdict(advise("35:0/5:11/-:0/-:22"))
    assert (words.headline, words.sequel) == ("Pass", "and let it go")
