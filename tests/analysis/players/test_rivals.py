"""What is guessed about rivals: their stacks, their kind and their habits."""

import numpy as np
import pytest

from analysis import advise, bot
from analysis.arena import match
from analysis.cache import settled
from analysis.evaluation.simulation import Simulation
from analysis.kernels.policy import FORMULA
from analysis.kernels.table import position_of
from analysis.measures.honesty import stacks
from analysis.measures.sample import Sample
from analysis.players import population, styles
from analysis.players.hidden_chips import likely_stacks
from analysis.players.model import current_model
from analysis.players.self_play import games_between, new_tables
from analysis.teaching import figures
from analysis.what_if import robustness
from engine import Position


def test_drawn_stacks_share_the_known_total_as_predicted():
    position = Position.parse("21:3/20,22:5/7-9,30/14:6/33,35/-")
    drawn = Simulation.of(position, ("expert",) * 5, 0).draw(0, 30_000)["chips"]
    assert set(drawn.sum(axis=1)) == {52}
    assert (set(drawn[:, 0]), set(drawn[:, 2])) == ({5}, {6})
    for seat, chances in likely_stacks(position, current_model().stacks).items():
        assert np.bincount(drawn[:, seat], minlength=len(chances)) / len(drawn) == pytest.approx(chances, abs=0.012)


def test_the_model_predicts_stacks_better_than_an_even_draw():
    for row in stacks(Sample(0.15))["rows"]:
        assert row["bits"] < row["bits_even"]


def test_a_verdict_that_depends_on_the_split_says_how():
    advice = advise("33:0/32:10/12,20/5,16")
    *_, turns = robustness.stack_reversals(advice)
    assert advice.best == "pass"
    assert {0, 23} <= set(turns[0].stacks)
    assert robustness.unless(advice, turns).startswith(
        ("Pass, unless the next player has no chips", "Pass, unless the next player has 0–")
    )
    assert robustness.unless(advise("33:0/32:10/12,20:11/5,16:12"), []) is None


def test_rivals_who_play_a_rule_of_thumb_are_recognised():
    def suspicion(style):
        rng = np.random.default_rng(0)
        tables = games_between(rng, new_tables(rng, 40, players=3), ["expert", style]).moves["table"]
        positions = map(position_of, tables[(tables["left"] == 14) & (tables["mover"] == 0)])
        return np.mean(
            [Simulation.of(p, ("expert", "mixed", "mixed"), 0).pools["kind"][1:] == FORMULA for p in positions]
        )

    assert suspicion("expert") < population.PRIOR[population.NETWORK_KINDS :].sum() < suspicion("threshold-8") / 4


def test_a_rivals_last_pass_shapes_their_habits():
    simulation = Simulation.of(Position.parse("24:9/-:8/-:8/-:8"), ("expert", "mixed", "mixed"), 0)
    drawn = simulation.pools[1, simulation.draw(0, 2000)["habit"][:, 1]]
    assert (drawn["kind"] == FORMULA).mean() > 2 * (simulation.pools[1]["kind"] == FORMULA).mean()


def test_a_pass_that_a_network_only_just_disagrees_with_does_not_rule_it_out():
    def kept(pot):
        simulation = Simulation.of(Position.parse(f"24:{pot}/-:5/-/-"), ("expert", "mixed", "mixed"), 0)
        simulation.pools[1:, ::2], simulation.pools[1:, 1::2] = styles.pool("expert")[0], styles.pool("threshold-0")[0]
        return (simulation.pools[2, simulation.draw(0, 1000)["habit"][:, 2]]["kind"] != FORMULA).mean()

    price = next(n for n in range(20) if bot("expert").choose(Position.parse(f"24:{n}/-:12/-:5/-")) == "take")
    assert kept(price + 1) > 0.4
    assert kept(price + 8) < 0.05


def test_the_verdict_is_tried_against_each_kind_of_rival():
    advice = advise("35:0/-:11/-:11/-:11")
    others = [settled(question) for question in robustness.against_each_style(advice.question)]
    assert [each.styles[1] for each in others] == list(robustness.RIVAL_TABLES)
    assert robustness.holds_against(advice, others) == "The verdict holds against all 6 kinds of rival."
    assert robustness.holds_against(advise("3:9/-:8/-:8/-:8"), others).startswith(
        "It depends on your rivals: pass against"
    )


@pytest.mark.parametrize("players", range(3, 8))
@pytest.mark.parametrize("tactical", [False, True])
def test_the_expert_beats_the_pool(players, tactical):
    standings = match(["expert", *["mixed"] * (players - 1)], games=6000, tactical=tactical)
    assert standings.shares[0].mean - standings.shares[0].margin > 1 / players
    assert sum(share.mean for share in standings.shares) == pytest.approx(1)


def test_rotating_the_seats_cancels_their_luck():
    assert [share.mean for share in match(["threshold-8"] * 4, games=400).shares] == pytest.approx([0.25] * 4)


@pytest.mark.parametrize("name", figures.SHIPPED)
def test_shipped_figures_belong_to_the_shipped_model(name):
    assert figures.shipped(name)["model"] == styles.model_name()


def test_a_shipped_strength_is_what_a_match_gives():
    shipped, fresh = (
        figures.strengths("rivals").shares["hoarder"],
        match(["hoarder", "mixed", "mixed"], games=6000, seed=9).shares[0],
    )
    assert fresh.mean == pytest.approx(shipped.mean, abs=4 * fresh.error)
