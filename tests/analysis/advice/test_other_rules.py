"""House rules, matches, and strategies of one's own."""

import random
from dataclasses import replace

import pytest

import analysis
from analysis import advise, bot
from analysis.advice.question import Question
from analysis.evaluation.playouts import chance_of_match, play_on
from analysis.play.tournament import tournament
from analysis.players.model import default_model
from analysis.players.strategy import CELLS, Strategy, price_guide
from analysis.players.styles import EXPERIENCED, EXPERT, MIXED
from analysis.teaching.trial import trial
from analysis.what_if import export
from analysis.what_if.rules import RuleChanges
from engine import Action, InputError, Position
from engine.rules import Standing
from engine.table import Table
from tests.helpers import ENDGAME, MIDDLE, NEARLY_OVER, plain_values, random_record

GUIDE = price_guide("mixed", 3)


@pytest.mark.parametrize(
    "text", [f"{NEARLY_OVER}/totals=12,-9,-40", f"{NEARLY_OVER}/totals=0,5000,-3", f"{ENDGAME}/removed=10"]
)
def test_the_solver_heeds_totals_and_removed_cards(text):
    position, advice = Position.parse(text), advise(text, styles="expert")
    for action, expected in plain_values(position, "win", ["expert"] * 3).items():
        assert advice.value(action).means == pytest.approx(expected)


def test_with_no_card_removed_the_last_one_is_certain():
    advice = advise(
        "8:0/3-7,26,28-31:13/9-16,18-23:10/17,24,32-35:10/removed=0", method="rollouts", styles="threshold-8"
    )
    assert advice.tally.deals_with(25) == advice.tally.deals_with(27) == advice.rollouts


def test_a_lead_counts_for_less_the_more_rounds_are_to_come():
    wins = [advise(f"{MIDDLE}/totals=0,60,60/rounds={rounds}", styles="expert").taking.win.mean for rounds in (0, 1, 9)]
    assert wins[0] > wins[1] > wins[2] > 1 / 3
    solved, sampled = (
        advise(f"{NEARLY_OVER}/rounds=2", method=method, styles="threshold-8") for method in ("exact", "rollouts")
    )
    assert solved.taking.means == pytest.approx(sampled.taking.means, rel=0.03)


@pytest.mark.parametrize(("totals", "rounds"), [((60, 20, 30), 1), ((0, 40, 40), 2), ((90, 0, 0, 30, 10), 3)])
def test_the_chance_of_a_match_is_what_summed_games_give(totals, rounds):
    players, model = len(totals), default_model()
    styles = (EXPERT, *[MIXED] * (players - 1))
    games = (play_on(Table.new(players, turn=n), 0, styles, range(3000), 9 + n, model) for n in range(rounds))
    summed = (totals + sum(each.scores for each in games)).argmin(axis=1) == 0
    position = Table.new(players, None, Standing(totals, rounds)).position_from(0)
    assert chance_of_match(position, styles, model) == pytest.approx(summed.mean(), abs=0.035)


def test_with_one_card_removed_the_expert_beats_those_who_take_nearly_all():
    assert tournament(["expert", "threshold-24", "threshold-24"], games=3000, removed=1).shares[0].mean > 0.45


def test_the_experts_later_play_heeds_the_standings():
    tables = [move.table for seed in range(3) for move in random_record(seed).moves if move.table.can_pass]
    expert = bot("expert")
    choices = [
        [expert.choose(replace(t.position(), totals=totals)) for t in tables] for totals in ((0, 50, 50), (50, 0, 0))
    ]
    assert 0.02 < sum(a != b for a, b in zip(*choices, strict=True)) / len(tables) < 0.5


def test_the_rules_view_has_its_intervals_and_reproduces():
    study = RuleChanges(Question.of(f"{MIDDLE}/out=35", styles="expert,threshold-12,threshold-12"), "removed", "gap")
    result = study.result()
    frame = result.frame.set_index("removed")
    assert list(frame.best.isna()) == [True] + [False] * 5  # one card is known to be out
    assert frame.gap[0] > frame.gap[15] + 0.2
    assert frame.loc[9].best == advise(study.question.position, styles=study.question.styles).best
    for effect in ("gap", "winning_score", "first_seat", "skill"):
        low, high = frame[f"{effect}_low"], frame[f"{effect}_high"]
        assert ((low < frame[effect]) & (frame[effect] <= high)).all()
    assert (frame.gap[0], frame.gap_high[0]) == (pytest.approx(1, abs=0.005), 1)  # the expert takes nearly every card
    again = export.read_export(export.write_json(study, result).encode())
    assert (again.study, again.rows) == (study, export.rows_of(result.frame))


LATE = "3-5,8-10:{}/12-17:11/19-20,22-23:11"  # 16 cards are taken, so 7 are to come


@pytest.mark.parametrize(
    ("cell", "card", "table"),
    [
        (12, 9, "-:10/-:11/-:11"),  # early, with 10 chips or more, a 3 to 9
        (7, 10, "-:9/-:11/-:11"),  # early, with 4 to 9, a 10 to 15
        (5, 32, "3-5:3/12-13:11/19-20:11"),  # still early, with 16 to come
        (22, 31, "3-5:1/12-14:11/19-20:11"),  # the middle, with 1 to 3, a 28 to 31
        (45, 27, LATE.format(4)),
    ],
)
def test_each_price_of_a_strategy_is_for_the_cards_and_stack_that_the_docs_give(cell, card, table):
    player = bot(str(Strategy(tuple(2 if at == cell else 35 for at in range(CELLS)))).upper())
    assert [player.choose(Position.parse(f"{card}:{pot}/{table}")) for pot in (1, 2)] == ["pass", "take"]


def test_a_strategy_sends_a_card_round_as_often_as_it_says():
    twice = bot(str(Strategy((2,) * CELLS)))
    assert [twice.choose(Position.parse(f"31:{pot}/30:9/8:9/15:9")) for pot in (3, 6)] == ["pass", "take"]
    with pytest.raises(InputError, match="damaged"):
        bot("prices-123")


def test_a_strategy_that_waits_too_long_is_told_so(monkeypatch):
    monkeypatch.setattr("analysis.teaching.trial._DECISIONS", 80)  # verdicts at a strong table are slow
    found = trial(Table.new(3), Strategy((30,) * (CELLS - 3) + (1,) * 3), EXPERIENCED, default_model())
    assert found.own.mean < found.experts.mean - 0.2
    assert found.weaknesses[0].remedy.rule.kind.played == "pass"
    assert 0.25 < sum(each.share for each in found.weaknesses) <= 1
    assert all(each.example.mark > 0 for each in found.weaknesses)


def test_the_arena_takes_functions():
    def coin(position):
        return rng.choice(["take", Action.PASS])

    rng = random.Random(0)
    frame = analysis.arena([coin, "expert", str(GUIDE)], games=30, removed=15, start=5)
    assert (frame.bot[0], frame.games[0], frame.win.sum()) == ("coin", 30, pytest.approx(1))
    assert frame.win[0] < 0.2
    with pytest.raises(InputError, match="“None” is not a move"):
        analysis.arena([lambda position: None, "expert", "expert"], games=3)
    with pytest.raises(InputError, match="tactical"):
        analysis.arena("expert,expert,expert", tactical=True, removed=2)


@pytest.mark.parametrize(("removed", "gain"), [(0, 0.3), (1, 0.15), (2, 0), (9, 0)])
def test_where_taking_every_card_can_win_the_expert_knows_it(removed, gain):
    model = default_model()
    standard = replace(model, house_experts=())
    bots = ["expert"] + ["beginner"] * 4
    shares = [tournament(bots, games=1000, model=each, removed=removed).shares[0].mean for each in (model, standard)]
    assert shares[0] - shares[1] > gain if gain else shares[0] == shares[1]
