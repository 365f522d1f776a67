"""Advice that leans on patience only as far as it has been shown, says when it does, and grades fairly."""

import numpy as np
import pytest

from analysis import Reading, advise, bot, explain
from analysis.advice.words.verdict import verdict
from analysis.dev.measures.gauntlet import Row, gains
from analysis.play.tournament import tournament
from analysis.players.model import default_model
from analysis.review.grading import GradedMove
from engine import Action, Position
from tests.helpers import played_record

OPENING = "30:6/-:9/-:9/-:9"


def read(*moves):
    reading = Reading()
    for position, action in moves:
        reading = reading.after(position, action)
    return reading


STRONG = read(("28:4/-:10/-:10/-:9", "take"), ("22:3/28:13/-:8/-:9", "take"))
PATIENT = read(("28:13/-:7/-:7/-:6", "pass"), ("22:12/-:7/-:7/-:7", "pass"))


@pytest.mark.parametrize(
    ("position", "rivals", "best"),
    [
        ("25:3/-:10/-:10/-:10", (PATIENT, PATIENT), "pass"),
        ("30:9/-:8/-:8/-:8", (PATIENT, PATIENT), "pass"),
        (OPENING, (STRONG, STRONG), "take"),
        ("25:6/-:9/-:9/-:9", (STRONG, Reading()), "take"),
        ("33:9/6,30-32:8/12,19-20:8/5,16,24-25:8", (STRONG, STRONG), "take"),
    ],
)
def test_seeded_positions_of_the_gauntlets_kinds(position, rivals, best):
    advice = advise(position, styles=["expert", *rivals])
    assert (advice.best, advice.confidence) == (best, "clear")


@pytest.mark.parametrize(
    ("start", "seen", "best"), [("experienced", "beginner", "pass"), ("newcomer", "expert-experienced", "take")]
)
def test_moves_correct_the_table_that_was_chosen(start, seen, best):
    readings = [Reading(start)] * 3
    for move in played_record(0, ("expert", seen, seen), ("A", "B", "C")).moves:
        readings[move.table.turn] = readings[move.table.turn].after(move.table.position(), move.action)
    assert advise(OPENING, styles=["expert", *readings[1:]]).best == best


def test_a_bet_gives_both_sides_and_is_not_called_clear(nothanks):
    advice, strong = advise(OPENING), advise(OPENING, styles="expert,experienced,experienced")
    gain, cost = (f"{100 * abs(each.edge.win.mean):.0f}" for each in (advice, strong))
    assert verdict(advice).bet == (
        f"Pass, if they are the patient sort: that gains {gain} wins in 100. "
        f"Against strong players, take: passing costs {cost}."
    )
    assert (advice.to_dict()["confidence"], advice.to_dict()["bet"], strong.to_dict()["bet"]) == ("clear", True, False)
    printed = nothanks("advise", OPENING)[1]
    assert ("clear" in printed, "(a bet)" in printed, verdict(advice).bet in printed) == (False, True, True)


def test_a_verdict_that_holds_at_any_table_says_nothing_more():
    words = verdict(advise("35:0/-:11/-:11/-:11"))
    assert (words.bet, words.confidence) == ("", "clear")


def test_a_move_that_only_fails_to_exploit_is_a_missed_chance():
    missed = GradedMove(advise(OPENING, styles="expert,newcomer,newcomer"), Action.TAKE)
    assert (missed.grade, missed.is_error, missed.loss > 0.05, missed.loss_against_strong) == (
        "missed chance",
        False,
        True,
        0,
    )
    wrong = GradedMove(advise("35:0/-:11/-:11/-:11", styles="expert,newcomer,newcomer"), Action.TAKE)
    assert (wrong.matters, wrong.loss_against_strong > 0.03) == (True, True)


def test_the_experts_price_varies_from_card_to_card_and_a_thresholds_does_not():
    def prices(style):
        tables = [f"{card}:{{}}/-:9/-:9/-:9" for card in range(20, 36)]
        return {
            tuple(
                next(pot for pot in range(40) if player.choose(Position.parse(t.format(pot))) == "take") for t in tables
            )
            for player in (bot(style, seed) for seed in range(6))
        }

    found = np.array(list(prices("expert-experienced")))
    assert (len(found) > 3, np.ptp(found, axis=0).max() <= 4, len(prices("threshold-8"))) == (True, True, 1)


def test_the_gauntlets_method_agrees_with_a_plain_match():
    """With a quick player in the advice's place, whose plain match can be long."""
    player = bot("hoarder")
    found = gains(Row("expert", 3, 0), 40, default_model(), lambda table, _: player.choose(table.position()))
    plain = tournament(["hoarder", "expert", "expert"], games=9000).shares[0].mean - found["network"].mean
    assert plain < -0.08
    assert found["gain"].mean == pytest.approx(plain, abs=3 * found["gain"].error)
    assert found["gain"].error < found["plain"].error / 1.3


@pytest.mark.parametrize("position", ["22:6/-:9/-:9/-:9", OPENING, "25:5/-:10/-:10/-:10/-:9"])
def test_a_bet_gives_the_very_figures_of_a_strong_table(position):
    found = explain(position).to_dict()
    strong = explain(position, styles=["expert", *["experienced"] * (position.count("/") - 1)]).to_dict()
    assert (found["bet"], advise(position).is_bet) == (True, True)
    assert found["tables"]["experienced"]["edge"] == strong["edge"]
