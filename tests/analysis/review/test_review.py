from dataclasses import replace

import pytest

from analysis import Reading, advise, explain
from analysis.review.grading import GradedMove
from analysis.review.reviews import review
from dashboard.charts.review import chances_over_time, own_chance
from engine import Action
from engine.record import Record, Round
from engine.table import Table, read_table
from tests.helpers import random_record

GAME = random_record(4)


def test_every_unforced_decision_is_graded_on_the_moves_before_it():
    found = review(GAME, rollouts=100)
    assert len(found.decisions) == sum(move.table.can_pass for move in GAME.moves)
    readings, decisions = [Reading()] * 3, iter(found.decisions)
    for move in GAME.moves:
        position = move.table.position()
        if move.table.can_pass and (decision := next(decisions)).number % 7 == 0:
            styles = ["expert", *move.table.in_turn_order(readings)[1:]]
            assert decision.graded.advice == advise(position, styles=styles, rollouts=100)
        readings[move.table.turn] = readings[move.table.turn].after(position, move.action)
    for row in found.to_dict()["decisions"]:
        assert row["loss"] >= 0
        assert row["played"] != row["best"] or row["loss"] == 0
    assert [sum(moment.chances) for moment in found.timeline] == pytest.approx([1] * 25, abs=1e-5)


def test_later_cards_change_no_earlier_judgement():
    whole, start = (review(replace(GAME, entries=GAME.entries[:cards]), rollouts=100) for cards in (24, 6))
    assert start.decisions == whole.decisions[: len(start.decisions)]
    assert start.timeline == whole.timeline[:6]


def test_a_blunder_leads_the_costliest_and_has_reasons():
    found = review(Record(("A", "B", "C"), Table.new(3), (Round(3, 1, 1), Round(35, 0, 1))))
    worst = found.errors()[0]
    assert (worst.move.table.card, worst.graded.grade) == (35, "blunder")
    assert "would cost you 35 points" in found.why(worst)[0]


def test_a_gap_within_the_noise_is_no_mistake():
    advice = advise("35:0/-:11/-:11/-:11", rollouts=8)
    graded = GradedMove(advice, advice.best.other)
    assert (graded.grade, graded.is_error) == ("close", False)


def test_a_decided_game_is_graded_in_points():
    graded = GradedMove(advise("9:0/20,22,24,26,28,30,32,34:3/3-7,11-14:0/15-19,21:30"), Action.TAKE)
    assert (graded.loss, graded.points_lost, graded.cost) == (0, 8, "8.0 points")


def test_a_players_chart_drops_by_each_loss_and_with_their_luck_leads_to_the_result():
    found = review(GAME, seat=1, rollouts=300)
    assert {each.seat for each in found.decisions} == {1}
    line = own_chance(found, 1, None).data[2]
    assert found.errors()
    for each in (each for each in found.errors() if each.graded.loss):
        before, after = line.y[line.x == each.number + 1]
        assert (before, before - after) == (each.graded.win, pytest.approx(each.graded.loss))
    lost = sum(each.graded.loss for each in found.decisions)
    assert line.y[0] - lost + found.luck(1) == pytest.approx(line.y[-1]) == GAME.table.win_shares[1]
    assert (
        found.story(1)[0]
        == f"B made {len(found.errors())} errors, which cost {100 * found.given_up(1):.0f} wins in 100."
    )


def test_an_errors_figures_are_those_of_explain():
    for row in review(replace(GAME, entries=GAME.entries[:3])).to_dict()["decisions"]:
        is_error = row["grade"] in ("slip", "mistake", "blunder")
        assert row["mark"] > 0 if is_error else row["mark"] == 0 or row["grade"] == "missed chance"
        assert not is_error or row["loss"] == abs(explain(row["position"], styles=row["styles"]).advice.edge.win.mean)


def test_a_game_with_unknown_stacks_grades_what_it_can():
    record = (
        Record(("A", "B", "C"), Table.new(3)).pick_up(read_table("21:3/20,22:5/7-9,30/14")).finish_card(1, 7).reveal(4)
    )
    found = review(record, rollouts=100).to_dict()
    assert [each["player"] for each in found["decisions"]] == ["A", "A"]
    assert [each["score"] for each in found["players"]] == [39, None, None]
    assert [each["card"] for each in found["timeline"]] == [21, 4]


def test_rivals_known_to_be_beginners_excuse_a_greedy_lap():
    game = Record(("A", "B", "C"), Table.new(3)).pick_up(read_table("33:0/32:13/12:10/5:10")).finish_card(None, 19)
    grades = {
        styles: review(game, styles=styles, rollouts=500).decisions[-1].graded.grade
        for styles in ("mixed,beginner,beginner", "mixed,expert,expert")
    }
    assert list(grades.values()) == ["best", "blunder"]


def test_the_charts_chances_add_up_at_every_card():
    found = review(replace(GAME, entries=GAME.entries[:5]), rollouts=10)
    lines = chances_over_time(found).data[: len(GAME.names)]
    assert [sum(chances) for chances in zip(*(line.y for line in lines), strict=True)] == pytest.approx(
        [1] * 5, abs=1e-4
    )
