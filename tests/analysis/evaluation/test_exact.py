import pytest

from analysis import Reading, advise
from analysis.evaluation.exact import MAX_NODES
from analysis.evaluation.tally import Column, Objective
from analysis.players.styles import PERFECT
from analysis.what_if.robustness import stack_reversals
from engine import InputError, Position
from tests.helpers import ENDGAME, MIDDLE, NEARLY_OVER, plain_values, random_endgame

SMALL_THREE_CARDS = "27:0/3-5,8-10,24:2/12-17:1/21-22,28-31,35:1/out=6-7,11,18-20,32-33"


def assert_solved_as_plainly(position, objective, styles, **options):
    advice = advise(position, objective=objective, styles=styles, **options)
    assert advice.confidence in ("exact", "forced")
    for action, (win, score) in plain_values(position, objective, styles).items():
        assert advice.value(action).to_dict() == pytest.approx({"win": win, "score": score}, abs=1e-9)


@pytest.mark.parametrize("players", range(3, 8))
@pytest.mark.parametrize("objective", ["win", "score"])
def test_the_solver_matches_a_plain_recursion(players, objective):
    mixed_table = ["expert", "threshold-6", "random", "mixed", "threshold-12", "expert", "mixed"][:players]
    for seed, left, styles in ((1, 0, ["mixed"] * players), (2, 1, ["expert"] * players), (3, 1, mixed_table)):
        assert_solved_as_plainly(random_endgame(seed, players, left, tactical=seed == 2), objective, styles)


def test_method_exact_goes_further():
    position = Position.parse(SMALL_THREE_CARDS)
    assert position.cards_left == 3
    assert_solved_as_plainly(position, "win", ["expert"] * 3, method="exact")


@pytest.mark.parametrize("styles", ["threshold-9,threshold-5,threshold-14", "random", "beginner,hoarder,chaser"])
def test_rollouts_converge_on_exact_values(styles):
    exact, sampled = (advise(ENDGAME, method=method, styles=styles, rollouts=40_000) for method in ("auto", "rollouts"))
    assert (exact.to_dict()["method"], sampled.rollouts) == ("exact", 40_000)
    for part in ("taking", "passing", "edge"):
        for measure in Objective:
            estimate = getattr(sampled, part)[measure]
            assert estimate.mean == pytest.approx(getattr(exact, part)[measure].mean, abs=4 * estimate.error + 1e-9)


def test_replaying_every_order_gives_the_solved_values():
    advice = advise(ENDGAME, styles="expert")
    assert advice.tally.deals == 11 * 10
    assert advice.to_dict()["styles"] == ["perfect"] * 3
    for measure in Objective:
        assert advice.tally.estimate(measure, Column.PASS).mean == pytest.approx(advice.passing[measure].mean)


def test_the_most_chips_allowed_fit_the_solver():
    advice = advise(
        NEARLY_OVER.replace(":1/", ":0/").replace(":9/", ":33/").replace(":11/", ":33/").replace(":12", ":33"),
        styles="expert",
    )
    assert advice.tally.estimate(Objective.SCORE, Column.PASS).mean == pytest.approx(advice.passing.score.mean)


@pytest.mark.parametrize("position", [MIDDLE, "27:2/3-5,8-10,24:6/12-16:14/21-22,28-31,35:11"])
def test_too_large_a_position_is_refused_with_the_limit(position):
    with pytest.raises(InputError, match=f"{MAX_NODES:,}"):
        advise(position, method="exact")


def test_unknown_stacks_are_sampled_not_solved():
    hidden = "27:2/3-5,8-10,24-25:6/12-17/21-22,28-31,35"
    assert advise(hidden).to_dict()["method"] == "rollouts"
    with pytest.raises(InputError, match="2 are unknown"):
        advise(hidden, method="exact")


@pytest.mark.parametrize("players", [3, 5])
def test_the_solver_follows_a_readings_take_chances(players):
    seen = Reading().after("25:9/-:8/-:8/-:8", "pass")
    styles = ["expert", seen, Reading("expert").after("25:6/-:9/-:9/-:9", "take"), "mixed", seen][:players]
    position = random_endgame(3, players, 1)
    assert_solved_as_plainly(position, "win", styles)
    assert advise(position, styles=styles).styles[:2] == (PERFECT, seen.style)


def test_an_endgame_faces_the_rivals_that_were_asked_for():
    position = "33:0/7-9,12,30-32:1/3-5,18-20,26-28,34-35:32/10,14-16,22:0"
    solved, played, perfect = (advise(position, **each) for each in ({}, {"method": "rollouts"}, {"styles": "expert"}))
    assert (solved.best, played.best, solved.to_dict()["styles"]) == ("pass", "pass", ["perfect", "mixed", "mixed"])
    assert solved.passing.win.mean > 0.3
    assert (perfect.best, perfect.passing.win.mean) == ("take", 0)


def test_the_unless_line_faces_the_verdicts_own_rivals():
    advice = advise("33:0/7-9,12,30-32:1/3-5,18-20,26-28,34-35/10,14-16,22")
    *_, turns = stack_reversals(advice)
    assert advice.best == "pass"
    assert sum(each.chance for each in turns) < 0.3
