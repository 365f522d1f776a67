"""The expert is told what kind of table it faces, and a reading tells play near equilibrium from other strong play."""

import numpy as np
import pytest

from analysis import Reading, bot
from analysis.dev.measures.gauntlet import STRANGERS
from analysis.kernels.features import as_rows
from analysis.kernels.habits import NETWORK, habit
from analysis.kernels.network import pack
from analysis.play.tournament import tournament
from analysis.players.model import default_model, load_networks
from analysis.players.pools import players_of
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


@pytest.mark.parametrize(("stranger", "is_near"), [("equilibrium-2", True), ("strong-3", False), ("reference", False)])
def test_a_reading_finds_out_whether_a_strong_player_is_near_equilibrium(stranger, is_near):
    networks = pack([load_networks(STRANGERS)[stranger]])
    games = play_games(new_tables(np.random.default_rng(0), 4, players=3), np.tile(habit(NETWORK), (4, 7)), networks, 0)
    moves = games.moves[games.free & (games.moves["table"]["mover"] == 0)]
    reading = Reading().after_all(moves["table"].copy(), took=moves["took"])
    mixture = Reading(str(reading)).mixture[0]
    assert (mixture["shares"][-1] > 0.9, mixture["equilibrium"] > 0.5) == (True, is_near)
