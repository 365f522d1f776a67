import random

import numpy as np
import pytest

from analysis import advise, bot
from analysis.advice.explanation import explain
from analysis.advice.question import Question
from analysis.dev.measures.forgotten import half_remembered
from analysis.evaluation.playouts import dealt_out
from analysis.players.face_down import WEIGHTS
from analysis.players.hidden_chips import likely_stacks
from analysis.players.model import default_model
from analysis.players.sample_games import real_positions
from engine import InputError, Position, score
from engine.table import Table

VAGUE = "19:4/5-6,22:2/27-28,x,x:0-3/13,15,x:11-99/34-35/9/left=8"


def test_each_deal_turns_up_unseen_cards_that_then_never_come():
    question = Question.of(VAGUE)
    (played,) = question.play([0], range(2000))
    held = [(played.holder == seat).sum(axis=1) for seat in range(1, 5)]
    assert (held[0].min(), held[1].min(), set(sum(held))) == (2, 1, {5})
    assert set(np.flatnonzero(played.holder.any(axis=0))) <= set(question.position.unseen)
    assert not np.take_along_axis(played.holder, played.deck.astype(int), axis=1).any()
    assert {len(set(deck)) for deck in played.deck.tolist()} == {8}
    assert (played.holder[:, 29] == 1).mean() > 2 * (played.holder[:, 31] == 1).mean() > 0
    (again,) = question.play([0], range(1500, 1540))
    assert (again.holder == played.holder[1500:1540]).all()


def test_a_face_down_card_counts_in_its_holders_score():
    text = "35:0/3-10:11/11-18:11/19-24,x:11"
    (played,) = Question.of(text).play([0], range(50))
    for holder, scores in zip(played.holder, played.scores, strict=True):
        assert scores[2] == score([*range(19, 25), *np.flatnonzero(holder).tolist()], 11)


def test_stacks_keep_to_their_ranges():
    position = Position.parse(VAGUE)
    model = default_model()
    likely = likely_stacks(position, model.stacks, np.zeros(7))
    assert (likely[1][:4].sum(), likely[2][11:].sum(), likely[4].sum()) == pytest.approx((1, 1, 1))
    for seed in range(20):
        table = dealt_out(Table.of(position, turn=2), 2, Question.of(position).styles, seed, model)
        seen = table.position()
        assert (seen.is_known, seen.miscount, seen.cards_left) == (True, None, 8)
        assert (seen.seats[1].chips <= 3, seen.seats[2].chips >= 11, seen.mover) == (True, True, position.mover)


def test_forgetting_cards_leaves_the_mean_chance_where_it_was_which_an_even_draw_would_not(monkeypatch):
    rng = random.Random(0)
    whole = [each for each in real_positions(np.random.default_rng(0), 300, default_model()) if each.cards_left < 12]
    vague = [half_remembered(each, rng, placed=True)[0] for each in whole]

    def mean_win(positions):
        return np.mean([Question.of(each).play([0], range(32))[0].win.mean() for each in positions])

    assert mean_win(vague) == pytest.approx(known := mean_win(whole), abs=0.025)
    monkeypatch.setattr("analysis.players.face_down.WEIGHTS", dict.fromkeys(WEIGHTS, 0.0))
    assert mean_win(vague) > known + 0.04


def test_the_forgotten_card_that_would_turn_the_verdict_is_named():
    found = explain("8:0/5,9-10,27-29,31-33:30/16-17,21,x:11/25,x:6/x:2/x:1/x:4", rollouts=3000)
    named = "Take, unless player 6’s face-down cards include the 3 (chance: 9%) or the 7 (chance: 9%)."
    assert found.forgotten_sentence() == named
    for card in (3, 7):
        assert advise(f"8:0/5,9-10,27-29,31-33:30/16-17,21,x:11/25,x:6/x:2/x:1/{card}:4").best == "pass"


def test_a_vague_endgame_is_not_solved_but_is_played():
    text = "35:0/3-10:11/11-18:11/19-24,x:11"
    assert advise(text, rollouts=10).to_dict()["method"] == "rollouts"
    assert bot("expert").choose(Position.parse(text)) == "pass"
    with pytest.raises(InputError, match="1 lie face down"):
        advise(text, method="exact")
