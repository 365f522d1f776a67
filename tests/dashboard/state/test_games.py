"""A game's corrections, its Undo, its file, and what it keeps hidden."""

from dataclasses import replace

import pytest

from analysis.play.setup import Setup, write_saved
from analysis.players.model import default_model
from analysis.players.styles import ADVISOR, EXPERT, NEWCOMER
from analysis.review.reviews import described, last_graded, review
from dashboard.state.playing import Playing
from dashboard.state.visit import Visit
from engine import Action, InputError
from engine.record import Record, Round
from engine.table import Table, write_table
from tests.dashboard.state.visiting import do, redo, reloaded, styles, undo
from tests.helpers import random_record

GAME = Record(("A", "B", "C"), Table.new(3), (Round(30, 4, 1), Round(8, 1, 2), Round(9, 0, 2)))


def test_a_correction_accounts_for_what_it_makes_impossible_and_is_undone_after_a_reload():
    def apply(visit):
        visit.playing.apply_correction()

    visit = Visit(playing=Playing(GAME))
    do(visit, lambda v: v.playing.open_entry(0), lambda v: v.playing.correction.put(Round(30, 3, 0)), apply)
    visit = reloaded(visit)
    assert (visit.playing.record, visit.playing.correction.index) == (GAME, 1)
    assert "C cannot take the 8" in visit.playing.correction.fault.reason
    fixed = do(visit, lambda v: v.playing.correction.set("chips", 2), apply).playing.record
    assert fixed.entries == (Round(30, 3, 0), Round(8, 2, 2), Round(9, 0, 2))
    visit = reloaded(do(visit, lambda v: v.playing.change(fixed.reveal(5))))
    for step, expected in ((undo, fixed), (undo, GAME), (redo, fixed), (undo, GAME)):
        assert do(visit, step("game")).playing.record == expected
    assert visit.playing.correction.entries == fixed.entries


def test_a_missed_card_is_inserted():
    playing = Playing(GAME)
    playing.open_entry(1)
    playing.correction.insert()
    playing.correction.put(Round(31, 3, 1))
    playing.apply_correction()
    assert [entry.card for entry in playing.game.entries] == [30, 31, 8, 9]


def test_a_correction_that_stacks_set_by_hand_hold_back_says_so():
    playing = Playing(GAME)
    playing.start_catch_up()
    playing.catch_up.tap("chips-2", "9")
    playing.finish_catch_up(2)
    playing.open_entry(2)
    playing.correction.set("chips", 3)
    assert "as you set them in entry 4" in playing.apply_correction()


def test_a_catch_up_in_the_middle_of_a_card_counts_only_what_was_set_and_adds_up():
    playing = Playing(GAME.reveal(20).play(Action.PASS))
    playing.start_catch_up()
    for tap in ("place 1", "card 20", "chips-0 9", "chips-1 9", "chips-2 9"):
        playing.tap_table(*tap.split())
    with pytest.raises(InputError, match="add up to 27"):
        playing.finish_catch_up(1)
    for seat in "12":
        playing.tap_table(f"chips-{seat}", "?")
    playing.finish_catch_up(1)
    assert write_table(playing.game.table) == "?:0/20,30/8-9/-:9"


def test_a_saved_game_comes_back_with_everything_around_it():
    bots = Setup(1, (*styles("beginner"), ADVISOR), 77, tutor=True, table=NEWCOMER)
    for setup in (bots, Setup(2, known=styles("hoarder", "mixed", "mixed"))):
        visit = Visit()
        visit.load_game(write_saved(GAME, setup).encode())
        assert (visit.playing, visit.my_table) == (Playing(GAME, setup), setup.table)


def test_hidden_stacks_stay_hidden_until_the_game_ends():
    record = Record(("You", "A", "B"), Table.new(3), (Round(35, 18, 0), Round(34, 14, 2), Round(33, 2, 1)))
    playing = Playing(record, Setup(bots=styles("beginner", "beginner")))
    forced = [n for n, move in enumerate(record.moves) if move.table.turn and not move.table.can_pass]
    assert forced
    assert not any("had to" in described(playing.move(number), record.names) for number in forced)
    found = review(record, styles=playing.setup.styles(3), viewer=playing.viewer, rollouts=4)
    assert {each.graded.advice.position.hidden_seats for each in found.decisions} == {(1, 2)}
    assert [each["chips"] is None for each in found.to_dict()["players"]] == [False, True, True]
    assert Playing(random_record(4), playing.setup).viewer is None
    assert Playing(record, replace(playing.setup, open_chips=True)).table == record.table


def test_the_tutor_judges_on_what_the_player_could_see():
    playing = Playing(Record(("You", "A", "B"), Table.new(3)).reveal(35), Setup(bots=(EXPERT, EXPERT), tutor=True))
    playing.play(Action.TAKE)
    assert str(last_graded(playing.game, playing.setup, default_model()).advice.position) == "35:0/-:11/-/-"
