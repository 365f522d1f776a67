"""Playing on from a position: the tree of lines, and the user's chances along them."""

import re
from dataclasses import replace

import pytest

from analysis import Reading, advise
from analysis.advice.explanation import explain
from analysis.advice.words.facts import first_lap
from analysis.evaluation.tally import Objective
from analysis.play.setup import Setup
from analysis.players.model import default_model
from analysis.players.styles import MIXED, NEWCOMER, UNSET
from analysis.what_if.forecast import forecast
from dashboard.state.draft import Draft
from dashboard.state.editor import Editor
from dashboard.state.lines import nodes_along
from dashboard.state.playing import Playing
from dashboard.state.visit import Visit
from engine import Action, InputError
from engine.lines import MAX_LINES, read_line, write_line
from engine.table import read_table
from tests.dashboard.state.visiting import do, opened, styles, tap, tapped, undo
from tests.helpers import ENDGAME, MIDDLE, NEARLY_OVER, plain_values


def node_after(text, line):
    return list(nodes_along(Draft.of(text), read_line(line), MIXED))[-1]


def test_lines_branch_and_are_followed_again():
    lines = tapped(MIDDLE, "play ppp", "step -1", "play t", "go 0 0", "play t25", "go 0 0", "play pp", "step 1").lines
    assert (list(map(write_line, lines.tried)), write_line(lines.path)) == (["ppp", "ppt", "t25"], "ppp")
    assert list(map(lines.branching, range(3))) == [0, 2, 0]


def test_an_edit_in_a_line_keeps_the_user_in_their_seat_and_undo_brings_the_lines_back():
    edited = tapped(MIDDLE, "play p", "pot more")
    assert (edited.text, edited.me, edited.lines.tried) == ("21:5/7-9,30:12/14:13/20,22:4", 0, ())
    visit = do(opened(f"p={MIDDLE}"), tap("play p"), tap("pot more"), undo("position"))
    assert visit.editor.draft == tapped(MIDDLE, "play p")


@pytest.mark.parametrize(("line", "named"), [("t20", "Card 20"), ("p" * 16, "no chips"), ("tt", "No card"), ("x", "x")])
def test_an_impossible_line_is_left_out_of_a_link(line, named):
    visit = opened(f"p={MIDDLE}&line={line}&line=pp&ply=9")
    assert named in visit.link_faults[0]
    assert visit.editor.draft.lines.path == (Action.PASS, Action.PASS)


def test_the_tree_has_a_limit():
    with pytest.raises(InputError, match=f"{MAX_LINES} lines"):
        tapped(MIDDLE, *(tap for passes in range(MAX_LINES + 1) for tap in ("go 0 0", f"play {'p' * passes}t")))


def test_a_position_has_one_verdict_however_it_was_reached():
    walked = tapped(MIDDLE, "play ppp").shown
    assert walked.question(MIXED) == Draft.of(walked.text).question(MIXED)


def test_a_rival_who_was_read_in_a_game_is_read_on():
    reading = Reading().after("30:2/-:10/-:10/-:11", "pass")
    walked = tapped(Draft.of(MIDDLE, styles=styles("mixed", reading, "mixed")), "play ppp").shown
    assert (walked.styles[1].moves, walked.styles[2]) == (2, UNSET)


def test_the_figure_for_a_move_is_the_one_shown_after_it():
    advice = explain(MIDDLE).advice
    assert node_after(MIDDLE, "p").forecast().win == pytest.approx(advice.passing.win.mean)
    assert node_after(MIDDLE, "t").forecast().win == advice.taking.win.mean


def test_the_ways_of_the_first_lap_lead_to_their_own_figures():
    text = "20:6/-:9/-:9/-:9"
    ways = first_lap(explain(text).advice, ("Me", "Bo", "Cy"))
    assert [way.chance for way in ways] == sorted((way.chance for way in ways), reverse=True)
    assert sum(int(re.search(r"(\d+)% of the time", way.text)[1]) for way in ways) == 100
    by_line = {write_line(way.line): way for way in ways}
    assert by_line.keys() == {"pt", "ppt", "ppp"}
    assert node_after(text, "p").forecast().takes == pytest.approx(by_line["pt"].chance)
    for line, start in (("pt", "Bo takes it and its 7 chips"), ("ppt", "Cy takes it and its 8 chips")):
        win = node_after(text, line).forecast().win
        assert re.fullmatch(rf".*, {start}. Then you win {win:.0%} of games.", by_line[line].text)


@pytest.mark.parametrize("text", [NEARLY_OVER, ENDGAME])
@pytest.mark.parametrize("action", Action)
def test_a_solved_forecast_matches_a_plain_recursion(text, action):
    table, names = read_table(text), ("expert", "random", "threshold-8")
    found = forecast(table.after(action), 0, styles(*names), Objective.WIN, 0, default_model())
    assert (found.win, found.score) == pytest.approx(plain_values(table.position(), "win", names)[action])


@pytest.mark.parametrize("text", [MIDDLE, "33:2/32:9/5-6,24/17,28"])
@pytest.mark.parametrize("action", Action)
def test_a_simulated_forecast_agrees_with_the_advice_from_any_seat(text, action):
    seated = styles("hoarder", "chaser", "beginner")
    table = read_table(text, turn=2)
    found = forecast(table.after(action), 2, table.in_seating_order(seated), Objective.WIN, 1, default_model())
    expected = advise(text, styles=seated, rollouts=8000).value(action)
    assert found.win == pytest.approx(expected.win.mean, abs=0.03)
    assert found.score == pytest.approx(expected.score.mean, abs=1.5)


def test_playing_out_deals_the_unknown_stacks_and_hides_them():
    draft = replace(Draft.of(read_table("33:2/32:9/5-6,24/17,28", turn=1)), styles=styles("hoarder", "mixed", "mixed"))
    visit = Visit(Editor(draft), playing=Playing(setup=Setup(table=NEWCOMER)))
    games = [do(visit, Visit.play_out).playing for _ in range(12)]
    assert {(game.me, game.setup.bots, game.table) for game in games} == {
        (1, styles("newcomer", "hoarder"), draft.table)
    }
    assert {game.game.table.spare_chips for game in games} == {0}
    assert len({game.game.table for game in games}) > 1
