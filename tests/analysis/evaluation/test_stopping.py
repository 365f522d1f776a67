import numpy as np
import pytest

from analysis import advise
from analysis.evaluation import stopping
from analysis.evaluation.tally import Estimate
from tests.helpers import MIDDLE


def test_a_run_stops_when_clear_or_precise():
    found = [advise(f"{card}:6/-:9/-:9/-:9", styles="random") for card in range(3, 36)]
    assert {advice.confidence for advice in found} == {"clear", "close"}
    assert all(advice.edge.win.error < 0.005 for advice in found if advice.confidence == "close")
    assert found[-1].rollouts < stopping.DEALS_TO_SEE_RARE_WINS < max(advice.rollouts for advice in found)


def test_with_no_edge_under_one_run_in_twenty_ever_looks_clear():
    rng, deals, sums = np.random.default_rng(0), 0, np.zeros(20_000)
    ever_clear = np.zeros(len(sums), bool)
    while deals < 100_000:
        step = stopping.next_look(deals) - deals
        deals, sums = deals + step, sums + rng.normal(0, step**0.5, len(sums))
        ever_clear |= stopping.is_clear(Estimate(sums / deals, deals**-0.5), deals)
    assert 0.005 < ever_clear.mean() < 0.05


def test_a_few_deals_are_never_clear():
    assert {advise(MIDDLE, rollouts=n, seed=seed).confidence for n in (1, 2, 5) for seed in range(20)} == {"close"}


def test_an_outcome_that_no_deal_showed_still_gives_the_interval_width():
    advice = advise("9:4/20,22,24,26,28,30,32,34:3/3-7:13/11-15:13", rollouts=50)
    assert (advice.taking.win.mean, advice.passing.win.mean) == (0, 0)
    assert min(advice.edge.win.margin, advice.taking.win.margin) > 2 / 50


def test_runs_that_stop_by_themselves_do_not_overstate_a_small_edge():
    position, options = "19:6/-:9/-:9/-:9", {"styles": "threshold-11"}
    true = advise(position, rollouts=1_000_000, seed=999, **options).edge.win.mean
    edges = [advise(position, seed=seed, **options).edge.win for seed in range(200)]
    assert 0.005 < abs(true) < 0.03
    assert np.mean([edge.mean for edge in edges]) == pytest.approx(true, abs=0.0025)
    assert np.mean([abs(edge.mean - true) <= edge.margin for edge in edges]) > 0.92
