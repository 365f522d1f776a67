import json
import random
import statistics
from dataclasses import replace

import pytest

from analysis import Reading, advise
from analysis.advice.assessment import WIN
from analysis.advice.explanation import Explanation, explain
from analysis.advice.hinges import hinges_of
from analysis.advice.words.verdict import verdict
from analysis.advice.words.wording import whole_percents
from engine import Action, Position
from engine.scoring import card_cost
from engine.table import Table
from tests.helpers import ENDGAME, MIDDLE

BLOCKING = "30:5/10,32:4/11,15,17,26:1/3,6,8,18-20,29:23"
NAMES = ("Me", "Bo", "Cy", "Di")


def plain_lines(position, action, deck):
    """Seat 0's points by line of the ledger, and everyone's scores, when all follow `threshold-8` after one move."""
    table, cards = Table.of(position), iter(deck)
    lines = dict.fromkeys(("card", "chips", "runs", "forced", "later"), 0)
    is_first, paid = True, 0
    while not table.is_over:
        table = table if table.card else table.reveal(next(cards))
        cost = card_cost(table.mover.cards, table.card)
        move = action or (Action.TAKE if cost - table.pot <= 8 or not table.can_pass else Action.PASS)
        paid += table.turn == 0 and move is Action.PASS
        if move is Action.TAKE:
            won, lost = (table.pot, cost) if table.turn == 0 else (0, 0)
            stuck = table.turn == 0 and not table.can_pass and cost > table.pot
            kind = "runs" if table.turn == 0 and cost <= 0 else "forced" if stuck else "later"
            lines["chips" if is_first else kind] += won - paid
            lines["card" if is_first else kind] -= lost
            is_first, paid = False, 0
        table, action = table.after(move), None
    return lines | {"rivals": min(table.scores[1:])}, table.scores


def test_the_ledger_and_the_places_are_those_of_plain_games_on_the_same_deals():
    found = explain(BLOCKING, styles="threshold-8", rollouts=60)
    position = found.advice.position
    decks = found.advice.question.play([0], range(60))[0].deck.tolist()
    taken, passed = ([plain_lines(position, action, deck) for deck in decks] for action in Action)
    for line, points in found.ledger._asdict().items():
        assert points == pytest.approx(
            statistics.fmean(a[line] - b[line] for (a, _), (b, _) in zip(taken, passed, strict=True))
        )
    for action, games in zip(Action, (taken, passed), strict=True):
        shares = [[(each == scores[0]) / scores.count(scores[0]) for each in sorted(scores)] for _, scores in games]
        assert found.places[action] == pytest.approx(list(map(statistics.fmean, zip(*shares, strict=True))), abs=1e-6)


@pytest.mark.parametrize(
    "text", [BLOCKING, ENDGAME, "19:4/5-6,22:2/27-28,x/13,15:0-3/34-35/9/totals=9,0,0,0,0/rounds=1"]
)
def test_the_json_adds_up(text, nothanks):
    found = json.loads(nothanks("advise", text, "--explain", "--rollouts", 300, "--json")[1])
    assert found == explain(text, rollouts=300).to_dict()
    assert found.items() >= advise(text, rollouts=300).figures().items()
    assert sum(found["ledger"].values()) == pytest.approx(found["lead"])
    assert found["lead"] - found["ledger"]["rivals"] == pytest.approx(-found["edge"]["score"])
    assert [sum(chances) for chances in found["places"].values()] == pytest.approx([1, 1])
    assert found["tables"].keys() == {"newcomer", "mixed", "experienced"}
    assert "Takes with no chips left" in nothanks("advise", text, "--explain", "--rollouts", 300)[1]


def test_a_forced_take_has_only_a_reason():
    found = explain("30:2/-:0/5:15/9:16", rollouts=50).to_dict()
    assert (found["reason"], found["ledger"], found["hinges"]) == ("You have no chips, so you cannot pass.", None, [])


@pytest.mark.parametrize(
    ("text", "start", "named", "unnamed"),
    [
        ("23:10/5-6,8-9,14-16:11/27-29,32-34:12/24:0", "Take it ", "Cy, whose run it extends", "worse off for now"),
        ("28:5/3-5,10,20-22:2/30-35:14/7-8,12-17,25:12", "Pass to put more chips", "you still get it", "running out"),
        ("34:8/33,35:8/10:10/20:9/15:9", "Pass: only first place counts", "wins less often", "behind"),
        ("35:0/5:11/-:11/-:11", "Pass: the 35 would cost you 35 points", "outweighs", "Take it"),
    ],
)
def test_the_reason_leads_with_the_verdicts_side(text, start, named, unnamed):
    reason = Explanation(explain(text).advice, NAMES[: Position.parse(text).players]).reason
    assert (reason.startswith(start), named in reason, unnamed in reason) == (True, True, False), reason


def test_a_card_that_turns_the_verdict_is_named_and_so_is_the_lack_of_one():
    found = explain(BLOCKING)
    assert found.hinge_sentences()[0] == "Take if the 31 is in the deck; pass if it was removed."
    assert hinges_of(found.advice, WIN)[0].card == 31
    assert explain("35:0/5:11/-:11/-:11").hinge_sentences()[0] == "No single unseen card turns the verdict."


def test_the_figures_settle_and_level_plans_are_given_together():
    advice = explain("34:0/33,35:9/10:12/20:12").advice
    assert max(advice.taking.win.margin, advice.passing.win.margin) < 0.01
    assert verdict(advice).headline == "Pass three or four times"
    assert "points" not in verdict(advice).figures  # as those two plans score very differently


def test_a_gap_within_its_error_is_not_stated():
    advice = advise("14:0/16:12/-:10/20:13/-:9", rollouts=40)
    assert not advice.sure_of
    assert verdict(advice).figures.endswith("of games either way")


def test_a_reading_that_decides_the_verdict_is_named():
    eager = Reading()
    for card in range(20, 35):
        eager = eager.after(f"{card}:3/-:10/-:10/-:10", "take")
    advice = advise("30:9/-:8/-:8/-:8", styles=["expert", eager, "mixed"])
    assert advise(advice.position).best != advice.best
    assert Explanation(advice, NAMES[:3]).reading_sentence().startswith("That rests on how Bo had played")
    assert Explanation(replace(advice, question=advise(advice.position).question)).reading_sentence() is None
    assert Explanation(advise(MIDDLE)).reading_sentence() is None


def test_whole_percents_add_up_and_the_first_is_as_the_verdict_gives_it():
    rng = random.Random(0)
    for _ in range(200):
        weights = [rng.random() ** 3 for _ in range(rng.randint(1, 7))]
        shares = [weight / sum(weights) for weight in weights]
        percents = whole_percents(shares)
        assert sum(percents) == 100
        assert f"{percents[0]}%" == f"{shares[0]:.0%}"
        assert percents == pytest.approx([100 * share for share in shares], abs=1)
