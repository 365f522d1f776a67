"""The expert is told what kind of table it faces, and a reading tells play near equilibrium from other strong play."""

import numpy as np
import pytest

from analysis import Reading, bot
from analysis.dev.measures.gauntlet import STRANGERS
from analysis.kernels.features import as_rows
from analysis.kernels.habits import NETWORK, habit
from analysis.kernels.logistic import AT_EQUILIBRIUM, OFF_EQUILIBRIUM, PROGRAM
from analysis.kernels.network import pack
from analysis.play.tournament import tournament
from analysis.players.model import default_model, load_networks
from analysis.players.pools import players_of, pool
from analysis.players.self_play import new_tables, play_games
from analysis.players.styles import EXPERIENCED, MIXED, NEWCOMER, PLANNER, Threshold
from engine import InputError, Position

MODEL = default_model()


def price(player):
    offers = (Position.parse(f"30:{pot}/-:{11 - pot // 3}/-:{11 - pot // 3}/-:{11 - pot // 3}") for pot in range(33))
    return next(offer.pot for offer in offers if player.choose(offer) == "take")


def test_the_expert_holds_out_longer_the_more_patient_its_table():
    prices = [
        np.mean([price(bot("expert", seed, rivals=rivals)) for seed in range(8)])
        for rivals in ("experienced", "mixed", "newcomer")
    ]
    assert prices == sorted(prices)
    assert prices[0] < 5 < 10 < prices[2]


@pytest.mark.parametrize(
    ("rivals", "told", "other"),
    [("newcomer", "newcomer", "experienced"), ("expert-experienced", "experienced", "newcomer")],
)
def test_it_wins_more_when_it_is_told_the_truth(rivals, told, other):
    right, wrong = (tournament([f"expert-{each}", rivals, rivals], games=1500).shares[0].mean for each in (told, other))
    assert right > wrong + 0.08


@pytest.mark.parametrize(
    ("name", "rivals", "words"), [("expert", "sharks", "“sharks” is not a kind"), ("hoarder", "newcomer", "“hoarder”")]
)
def test_a_table_that_cannot_be_told_is_refused(name, rivals, words):
    with pytest.raises(InputError, match=words):
        bot(name, rivals=rivals)


def test_the_mover_is_told_the_belief_and_it_is_the_same_in_every_deal():
    def told(*rivals):
        kinds = players_of([PLANNER, *rivals], MODEL).habits["table_kind"][0].copy()
        assert len(np.unique(as_rows(kinds), axis=0)) == 1
        return kinds[0]

    assert told(NEWCOMER, EXPERIENCED)["patient"] == pytest.approx((0.9 + 0.06) / 2, abs=0.01)
    assert told(NEWCOMER, EXPERIENCED)["not_strong"] == pytest.approx(1 - 0.88, abs=0.01)
    assert told(Threshold(4), Threshold(4))["patient"] > 0.9 > told(MIXED, MIXED)["patient"]


def read_from_games(network, player):
    habits = np.tile(player, (4, 7))
    games = play_games(new_tables(np.random.default_rng(0), 4, players=3), habits, pack([network]), 0)
    moves = games.moves[games.free & (games.moves["table"]["mover"] == 0)]
    return Reading(str(Reading().after_all(moves["table"].copy(), took=moves["took"])))


@pytest.mark.parametrize(("stranger", "is_near"), [("equilibrium-2", True), ("strong-3", False), ("reference", False)])
def test_a_reading_finds_out_whether_a_strong_player_is_near_equilibrium(stranger, is_near):
    mixture = read_from_games(load_networks(STRANGERS)[stranger], habit(NETWORK)).mixture[0]
    assert (mixture["shares"][-1] > 0.9, mixture["experts"][OFF_EQUILIBRIUM < 0.5].sum() > 0.5) == (True, is_near)


@pytest.mark.parametrize("off", [0, 0.5, 1])
def test_a_reading_finds_how_far_off_equilibrium_an_expert_is_to_within_a_step_and_rollouts_seat_that_one(off):
    reading = read_from_games(MODEL.expert, habit(NETWORK, table_kind=(0, 0, 0, off)))
    seated = pool(reading.style, MODEL)
    assert (seated["rule"] == NETWORK).mean() > 0.9
    assert seated["table_kind"]["off_equilibrium"].mean() == pytest.approx(off, abs=0.25)


def test_taking_what_no_person_would_shows_a_program_and_does_not_rule_out_equilibrium():
    dear = Position.parse("30:0/-:11/-:11/-:11")
    program = read_from_games(MODEL.expert, habit(NETWORK))
    person = read_from_games(MODEL.expert, habit(NETWORK, is_human=True))
    assert program.mixture["experts"][0, PROGRAM] > 0.8 < person.mixture["experts"][0, AT_EQUILIBRIUM]
    assert program.take_chance(dear) > 0.1 > 0.02 > person.take_chance(dear)


def test_a_reading_that_is_sure_of_an_expert_rules_no_move_out():
    reading = read_from_games(MODEL.expert, habit(NETWORK, is_human=True))
    assert reading.take_chance("35:0/-:11/-:11/-:11") > 1e-4 < 1 - reading.take_chance("3:20/-:4/-:4/-:5")
