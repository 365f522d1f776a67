"""Several tabs at one shared table, without browsers."""

import random
from dataclasses import replace

import pytest

from analysis.library.exchange import read_contents, write_export
from analysis.library.friends import friends_in
from analysis.library.visitors import DataFolder
from analysis.review.reviews import reviewing
from dashboard.state import rooms, serving
from dashboard.state.attending import attend
from dashboard.state.new_game import NewGame
from dashboard.state.shared_table import SharedTable
from dashboard.state.visit import Visit
from engine import Action
from engine.record import Round
from tests.dashboard.state.visiting import do, reloaded, undo
from tests.helpers import random_record


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    data = DataFolder(tmp_path)
    data.prepare()
    monkeypatch.setattr(serving, "_launched", [serving.Serving(data, "http://localhost", frozenset())])
    monkeypatch.setattr("analysis.library.background.Background.wake", lambda *_: None)
    return data


class Phone:
    def __init__(self, name, code=None):
        self.name = name
        self.visit = Visit(library=serving.data_folder().library_of(name))
        if code:
            self.visit.learning.code = code
            attend(self.visit, "table", lambda: name)
            self.look()

    def look(self):
        attend(self.visit, "game", lambda: self.name)
        return self.visit.playing

    def do(self, edit, *, looking=True):
        """Returns the notice."""
        if looking:
            self.look()
        return do(self.visit, edit).notice

    def play(self, action, **options):
        return self.do(lambda visit: visit.playing.play(action), **options)

    def enter(self, record):
        return self.do(lambda visit: visit.playing.change(replace(record, names=visit.playing.game.names)))

    def host(self, edit):
        return self.do(lambda visit: visit.playing.sitting.as_host(edit))

    def sit(self, seat):
        self.visit.new_game.rename(0, self.name)
        return self.do(lambda visit: visit.sit_down(visit.playing.sitting, seat))


def table_of(*names, start=True, **form):
    host = Phone(names[0])
    host.visit.new_game = NewGame("friends", **form)
    host.visit.new_game.rename(0, names[0])
    do(host.visit, lambda visit: visit.open_table(names[0]))
    phones = [host, *(Phone(name, host.visit.playing.room) for name in names[1:])]
    assert [phone.sit(seat) for seat, phone in enumerate(phones[1:], 1)] == [None] * (len(names) - 1)
    if start:
        assert host.host(SharedTable.start) is None
    return phones


def play_out(phones, rng):
    while not (table := phones[0].look().game.table).is_over:
        mover = next(phone for phone in phones if phone.look().is_my_turn)
        assert mover.play(Action.PASS if table.can_pass and rng.random() < 0.5 else Action.TAKE) is None


def test_two_who_enter_the_same_move_make_it_once():
    ann, bo = table_of("Ann", "Bo")
    ann.do(lambda visit: visit.playing.change(visit.playing.game.reveal(25)))
    bo.look()
    assert ann.play(Action.PASS) is None
    assert bo.play(Action.PASS, looking=False) == "Ann was quicker, so your tap was left out."
    assert bo.look().game.entries == (Round(25, 1),)


def test_undo_and_corrections_say_who_made_them_and_a_correction_outlasts_later_moves():
    ann, bo = table_of("Ann", "Bo")
    game = random_record(3, cards=4)
    ann.host(lambda table: (table.stop(), table.choose_starter(game.opening.turn), table.start()))
    ann.enter(replace(game, entries=game.entries[:3]))
    bo.do(lambda visit: visit.playing.open_entry(0))
    spare = game.table.unseen[0]
    bo.visit.playing.correction.set("card", spare)
    ann.enter(game)
    bo.do(lambda visit: visit.playing.apply_correction())
    assert ann.look().game.entries == (replace(game.entries[0], card=spare), *game.entries[1:])
    assert ann.visit.playing.sitting.table.remark == "Bo corrected an earlier card."
    ann.do(undo("game"))
    assert (bo.look().game.entries, bo.look().sitting.table.remark) == (game.entries, "Ann took the last step back.")


def test_online_nobody_moves_out_of_turn_changes_the_record_or_sees_another_stack():
    ann, bo = table_of("Ann", "Bo", is_online=True)
    watcher = Phone("Wes", ann.visit.playing.room)
    before = ann.look().game
    assert bo.play(Action.TAKE) == watcher.play(Action.TAKE) == "It is not your turn."
    assert "real cards" in bo.enter(before.finish_card(0, 0))
    assert "started" in watcher.sit(2)
    assert bo.host(SharedTable.stop) == "Only the host can do that."
    assert "when the game is over" in ann.do(lambda visit: visit.show_review(True))
    assert not ann.visit.can_step("game", back=True)
    for phone, seen in ((ann, [11, None, None]), (bo, [None, 11, None]), (watcher, [None] * 3)):
        assert (phone.look().game, [seat.chips for seat in phone.look().table.seats]) == (before, seen)
        assert not {"g", "habits", "bots"} & phone.visit.to_query().keys()
        assert phone.visit.library.games() == []


def test_advice_is_for_all_or_for_none():
    ann, bo = table_of("Ann", "Bo")
    watcher = Phone("Wes", ann.visit.playing.room)
    assert [(each.look().is_advised, each.look().table.is_known) for each in (ann, bo)] == [(False, False)] * 2
    ann.host(lambda table: setattr(table, "advice", True))
    shown = [(each.look().is_advised, each.look().table.is_known) for each in (ann, bo, watcher)]
    assert shown == [(True, True), (True, True), (False, False)]


def test_a_bot_stands_in_for_an_absent_host_whose_seat_comes_back_and_whose_moves_are_not_graded(monkeypatch):
    ann, bo = table_of("Ann", "Bo", is_online=True)

    def hand_over(visit):
        visit.playing.shared.change(lambda table, room: table.hand_over("Bo", 0, room))

    assert bo.do(hand_over) == "Only the host can do that."
    with monkeypatch.context() as patch:
        patch.setattr(rooms, "AWAY_SECONDS", 0)
        assert bo.do(hand_over) is None
        for _ in range(3):
            assert bo.play(Action.PASS if bo.look().table.can_pass else Action.TAKE) is None
    ann.visit = replace(reloaded(ann.visit), library=ann.visit.library)
    aided = ann.look().setup.aided
    assert aided == tuple(n for n, move in enumerate(ann.look().game.moves) if move.table.turn == 0) != ()
    play_out([ann, bo], random.Random(0))
    (game,) = ann.visit.library.games()
    assert game.setup.aided == aided
    assert min(number for number, _ in game.choices(0)) > aided[-1]
    *_, review = reviewing(game.record, seat=0, aided=aided, rollouts=2)
    assert [each.number for each in review.decisions] == [number for number, _ in game.choices(0)]


def test_each_library_gets_each_game_once_with_its_own_seat_and_a_match_carries_its_totals():
    Phone("Bo").visit.library.set_own_name("Robert")
    ann, bo = table_of("Ann", "Bo", is_online=True, rounds=2, removed=15)
    play_out([ann, bo], random.Random(1))
    first = ann.look().game
    assert ann.do(Visit.play_again) is None  # before Bo's phone has looked
    second = ann.look().game
    assert (second.opening.turn, second.opening.standing.totals) == (1, first.table.final_totals)
    play_out([ann, bo], random.Random(2))
    ann.do(Visit.play_again)
    assert (bo.look().game.opening.turn, bo.look().game.opening.standing) == (2, first.opening.standing)
    for phone, seat, friend in ((ann, 0, "bo"), (bo, 1, "ann")):
        library = phone.visit.library
        assert [(game.round, own) for game, own in library.own_games()] == [(1, seat), (2, seat)]
        assert list(friends_in(library)) == [friend]
        assert read_contents(write_export(library).encode()).games == library.games()
    assert bo.visit.library.games()[0].names == ("Ann", "Robert", "Bot A")


def test_a_finished_game_that_is_corrected_stays_one_game_and_one_ended_early_is_kept():
    ann, bo = table_of("Ann", "Bo")
    game = random_record(5)
    ann.host(lambda table: (table.stop(), table.choose_starter(game.opening.turn), table.start()))
    ann.enter(game)
    mended = replace(game, entries=(replace(game.entries[0], card=game.table.unseen[0]), *game.entries[1:]))
    ann.enter(mended)
    assert [each.record.entries for each in bo.visit.library.games()] == [mended.entries]
    ann.do(Visit.play_again)
    ann.enter(ann.look().game.reveal(20).play(Action.TAKE))
    ann.host(SharedTable.stop)
    assert [each.cards for each in bo.visit.library.games()] == [24, 1]
    assert bo.look().record is None


def test_a_seat_needs_a_name_of_its_own_and_a_phone_can_claim_a_named_one_later():
    (ann,) = table_of("Ann", start=False, typed=("Ann", "Bo", *[""] * 5))
    code = ann.visit.playing.room
    assert "Two players are called" in Phone("ANN", code).sit(2)
    assert "could be anybody" in Phone("me", code).sit(2)
    assert "just taken" in Phone("Cy", code).sit(0)
    ann.host(SharedTable.start)
    late = Phone("Robert", code)
    assert late.sit(1) is None
    assert (late.look().me, late.look().game.names) == (1, ("Ann", "Bo", "Player 3"))
