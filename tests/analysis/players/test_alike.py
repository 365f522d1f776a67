"""Rivals at one table may play alike, so the moves of each say something of the rest."""

import numpy as np
import pytest

from analysis import Reading, advise
from analysis.evaluation.simulation import Simulation
from analysis.kernels.features import as_rows
from analysis.kernels.habits import FORMULA, LOGISTIC
from analysis.players.belief import joint_belief
from analysis.players.model import default_model
from analysis.players.pools import ReadRivals
from analysis.players.population import POOL_SIZE
from analysis.players.styles import EXPERIENCED, MIXED, NEWCOMER, PLANNER, Threshold
from engine import Position
from tests.analysis.players.test_reading import decisions, read
from tests.helpers import DATA

MODEL = default_model()
PRIOR = MODEL.population.belief(MIXED)


def after(moves):
    """The reading, and the log of the chance that it gave these moves."""
    reading, log = Reading(), 0.0
    for position, action in moves:
        chance = reading.take_chance(position)
        log += np.log(chance if action == "take" else 1 - chance)
        reading = reading.after(position, action)
    return reading, log


def alike(*rivals):
    styles = (PLANNER, *(getattr(each, "style", each) for each in rivals))
    return ReadRivals.of(styles, styles, MODEL).alike / POOL_SIZE


def drawn(*rivals):
    """The rivals' habits, by [deal, rival]."""
    styles = (PLANNER, *(getattr(each, "style", each) for each in rivals))
    simulation = Simulation.of(Position.parse("30:0" + "/-:11" * len(styles)), styles, 0, MODEL)
    places = simulation.draw(0, 6000)["habit"][:, 1 : len(styles)]
    return simulation.players.habits[np.arange(1, len(styles)), places]


def test_a_player_who_has_not_been_seen_adds_nothing():
    belief = read("threshold-6").belief
    joint, evidence = joint_belief(PRIOR, [belief, PRIOR])
    assert evidence == pytest.approx(0, abs=0.01)
    assert joint.chances == pytest.approx(belief.chances, abs=1e-3)
    assert joint.means[0] == pytest.approx(belief.means[0], abs=0.02)
    assert joint.covariances[0] == pytest.approx(belief.covariances[0], abs=0.02)


@pytest.mark.parametrize("style", ["threshold-6", "expert-experienced"])
def test_two_halves_of_a_players_moves_join_to_about_the_reading_of_them_all(style):
    moves = list(decisions(style, 1))
    (whole, together), (odd, first), (even, second) = map(after, (moves, moves[::2], moves[1::2]))
    joint, evidence = joint_belief(PRIOR, [odd.belief, even.belief])
    assert evidence == pytest.approx(together - first - second, abs=1)
    assert joint.chances == pytest.approx(whole.belief.chances, abs=0.15)


def test_moves_show_whether_the_rivals_play_alike():
    patient, strong = read("threshold-6", 2), read("expert-experienced", 2)
    assert alike(patient, strong) < 0.01
    assert alike(MIXED, MIXED) == alike(MIXED, MIXED, MIXED) == pytest.approx(0.4, abs=0.01)
    assert alike(patient, read("threshold-6", 2, rivals="mixed")) > 0.8


@pytest.mark.parametrize("name", ["reading-format-1.txt", "reading-format-1-strong.txt"])
def test_stored_readings_can_be_joined_at_the_largest_table(name):
    stored = Reading((DATA / name).read_text().strip())
    rivals = [stored.after(f"{card}:6/-:9/-:9/-:9", "pass") for card in range(25, 31)]
    assert alike(*rivals) > 0.99
    assert advise("35:0" + "/-:7" * 7, styles=["expert", *rivals]).best == "pass"


def test_one_reading_in_two_seats_counts_once():
    assert alike(*[read("threshold-6")] * 2) == alike(MIXED, MIXED)


def test_a_stranger_is_judged_by_the_company():
    def patient(company):
        return (drawn(MIXED, company)["rule"][:, 0] == LOGISTIC).mean()

    assert patient(read("expert-experienced")) + 0.08 < patient(MIXED) < patient(read("threshold-4")) - 0.2


def test_the_rivals_share_their_habits_in_that_share_of_the_deals_and_each_is_as_likely_to_be_patient():
    habits = drawn(MIXED, MIXED, MIXED)
    is_plain = habits["rule"] == LOGISTIC
    weights = as_rows(habits["weights"].copy())
    same = (weights == weights[:, :1]).all(axis=(1, 2))
    assert (same & is_plain[:, 0]).sum() / is_plain[:, 0].sum() == pytest.approx(0.4, abs=0.04)
    assert np.ptp(is_plain.mean(axis=0)) < 0.03


def test_a_style_that_was_chosen_is_not_changed_by_the_company():
    patient = read("threshold-4")
    habits = drawn(patient, EXPERIENCED, Threshold(9), patient)
    assert (habits["rule"][:, 1] == LOGISTIC).mean() == pytest.approx(0.12, abs=0.02)
    assert (habits["rule"][:, 2] == FORMULA).all()
    assert alike(NEWCOMER, patient) == alike(EXPERIENCED, EXPERIENCED) == 0
