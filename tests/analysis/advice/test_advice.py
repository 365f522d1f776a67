import os
import re
import statistics
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from analysis import advise, bot
from analysis.advice import cache
from analysis.advice.advising import answer
from analysis.advice.assessment import WIN
from analysis.advice.question import Question
from analysis.advice.words.facts import after_pass, reasons
from analysis.advice.words.verdict import edge_sentence, verdict
from analysis.evaluation.tally import Tally
from analysis.players.model import default_model
from engine import InputError, Position
from tests.helpers import MIDDLE, ROOT, random_endgame

HOPELESS = "9:4/20,22,24,26,28,30,32,34:3/3-7:13/11-15:13"


def test_the_json_has_the_fixed_fields():
    result = advise(MIDDLE, rollouts=300, seed=4).to_dict()
    assert (result["position"], result["rollouts"], result["seed"], result["method"]) == (MIDDLE, 300, 4, "rollouts")
    assert result["styles"] == ["expert", "mixed", "mixed"]
    assert set(result["edge"]) == {"win", "win_error", "score", "score_error"}
    for key in ("win", "score"):
        assert result["edge"][key] == pytest.approx(result["take"][key] - result["pass"][key])


def test_a_forced_take_has_no_pass():
    result = advise("30:2/-:0/5:15/9:16").to_dict()
    assert (result["best"], result["confidence"], result["pass"], result["edge"]) == ("take", "forced", None, None)
    assert 0 < result["take"]["win"] < 1


def test_numbers_do_not_depend_on_the_thread_count():
    code = (
        "from analysis import advise;"
        f"print([advise(p, rollouts=n).to_dict() for p in ('{MIDDLE}', '22:4/20:5/7-9/14/30') for n in (None, 5001)])"
    )
    printed = {
        subprocess.run(
            [sys.executable, "-c", code],
            env=os.environ | {"NOTHANKS_THREADS": threads},
            cwd=ROOT,
            capture_output=True,
            check=True,
        ).stdout
        for threads in ("1", "5")
    }
    assert len(printed) == 1


def test_the_stated_error_is_the_spread_over_seeds():
    edges = [advise("24:5/-:9/-:9/-:10", rollouts=200, seed=seed).edge for seed in range(150)]
    for measure in ("win", "score"):
        means, errors = zip(*(getattr(edge, measure) for edge in edges), strict=True)
        assert statistics.mean(errors) == pytest.approx(statistics.stdev(means), rel=0.2)


def test_the_score_decides_a_lost_game_and_the_verdict_says_so():
    advice = advise(HOPELESS)
    assert (advice.decided_by, advice.best) == ("score", advice.favoured_by(advice.decided_by))
    assert verdict(advice).notes == ("The win is out of reach either way, so the score decides.",)


def test_the_objective_changes_only_the_comparison():
    for_win, for_score = (advise(MIDDLE, objective=objective, rollouts=500) for objective in ("win", "score"))
    assert for_win.edge == for_score.edge
    assert for_score.best == ("take" if for_score.edge.score.mean < 0 else "pass")


def test_the_figures_say_when_winning_and_scoring_disagree():
    endgames = (advise(random_endgame(seed, 3, 1), styles="expert,random,random") for seed in range(200))
    advice = next(each for each in endgames if each.edge.win.mean < -0.01 and each.edge.score.mean < -0.1)
    words = verdict(advice)
    assert (words.headline.split()[0], advice.confidence) == ("Pass", "exact")
    assert f", but scores {-advice.edge.score.mean:.1f} points worse" in words.figures
    assert not words.notes


def test_reasons_use_the_counted_numbers():
    advice = advise("33:0/32:10/12,20:0/5,16:23")
    _, cost, passing = reasons(advice, ("Me", "Bo", "Cy"))
    assert cost == "The 33 sits next to your 32, so it costs nothing, and carries no chips yet."
    assert passing == "If you pass, do not expect it back: Bo, who has no chips, takes it 100% of the time."


def test_a_close_verdicts_interval_holds_zero():
    found = [advise("14:0/16:12/-:10/20:13/-:9", rollouts=600, seed=seed) for seed in range(25)]
    close = [each for each in found if each.confidence == "close"]
    assert any(abs(each.edge.win.mean) > each.edge.win.margin for each in close)
    assert all((abs(each.edge.win.mean) <= each.margin(WIN)) == (each in close) for each in found)


def test_sentences_are_in_plain_words():
    advice = advise("30:0/-:11/-:11/-:11", styles="expert,threshold-8,random")
    said = " ".join(
        [str(verdict(advice)), verdict(advice).basis, edge_sentence(advice), *reasons(advice, ("A", "Me", "C"))]
    )
    assert not re.search(r"threshold|random|\b0 chips|\bMe\b|points of win", said)


def test_after_a_pass_the_card_comes_back_or_is_taken():
    fate = after_pass(advise(MIDDLE))
    assert (fate.returns_with, fate.returns + sum(fate.snapped)) == pytest.approx((6, 1))
    assert after_pass(advise(MIDDLE, styles="threshold-8")).returns == 1


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"objective": "fun"}, "fun"),
        ({"method": "guess"}, "guess"),
        ({"styles": "wizard"}, "wizard"),
        ({"styles": "advisor"}, "whole games"),
        ({"styles": ["expert", "mixed"]}, "2 styles"),
        ({"rollouts": 0}, "10,000,000"),
        ({"rollouts": 1.5}, "1.5"),
        ({"seed": -1}, "-1"),
    ],
)
def test_bad_options_are_refused(options, named):
    with pytest.raises(InputError, match=named):
        advise(MIDDLE, **options)


def test_equal_questions_are_worked_out_once(monkeypatch):
    counted, count = [], Tally.of
    monkeypatch.setattr(Tally, "of", lambda deals, *rest: counted.append(len(deals)) or count(deals, *rest))
    question = Question.of(MIDDLE, rollouts=9000, seed=77)
    with ThreadPoolExecutor(8) as visitors:
        found = list(visitors.map(cache.settled, [question] * 8))
    assert sum(counted) == 9000
    assert found == [answer(question)] * 8


def test_the_model_is_part_of_the_question():
    model = default_model()
    other = replace(model, expert=[*model.expert[:-1], -model.expert[-1]])
    own, contrary = (cache.settled(Question.of(MIDDLE, rollouts=200, model=each)) for each in (model, other))
    assert own.taking.win.mean > contrary.taking.win.mean + 0.2
    assert own.to_dict()["model"] != contrary.to_dict()["model"]


def test_the_shared_runs_are_bounded():
    first = Question.of(MIDDLE, styles="threshold-8", rollouts=1)
    kept = cache.settled(first)
    assert cache.settled(first) is kept
    for seed in range(1, cache.KEPT_RUNS + 1):
        cache.settled(replace(first, seed=seed))
    assert cache.settled(first) is not kept


@pytest.mark.parametrize("name", ["expert", "mixed", "advisor", "threshold-8", "hoarder"])
def test_bots_make_the_obvious_moves(name):
    player = bot(name, seed=1)
    assert player.choose(Position.parse("35:0/5:11/-/-")) == "pass"
    assert player.choose(Position.parse("35:0/5:0/-/-")) == "take"
    assert player.choose(Position.parse("3:6/-:9/-:9/-:9")) == "take"


def test_a_random_bot_takes_half_the_time_and_follows_its_seed():
    first, again = (
        [player.choose(Position.parse(MIDDLE)) for _ in range(400)] for player in (bot("random", 1), bot("random", 1))
    )
    assert first == again
    assert first.count("take") == pytest.approx(200, abs=40)
