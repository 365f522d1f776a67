"""Games go into the library by themselves."""

from argparse import Namespace
from types import SimpleNamespace

import pytest

from analysis.games.play import next_round
from analysis.library.store import Store
from analysis.library.stored_game import by_match
from analysis.players.model import default_model
from analysis.players.styles import is_read
from dashboard.launch import library_for
from dashboard.state import autosave, serving
from dashboard.state.playing import Playing
from dashboard.state.serving import served_library
from dashboard.state.visit import Visit
from engine import Action
from engine.formats.score_sheet import write_sheet
from tests.dashboard.state.visiting import do, reloaded, undo
from tests.helpers import random_record


@pytest.fixture
def visit(tmp_path, monkeypatch):
    monkeypatch.setattr(autosave, "background_of", lambda _: SimpleNamespace(wake=lambda: None))
    return Visit(library=Store(tmp_path / "library.sqlite"))


def reveal(card):
    return lambda visit: visit.playing.change(visit.playing.game.reveal(card))


def play(action):
    return lambda visit: visit.playing.play(Action(action))


def moves(visit):
    return [game.moves for game in visit.library.games()]


def test_a_new_game_loses_nothing_and_an_old_one_is_reopened(visit):
    do(visit, Visit.start_new_game)
    assert moves(visit) == []
    do(visit, reveal(30), play("pass"), Visit.start_new_game, reveal(9))
    do(visit, lambda visit: visit.reopen(visit.library.games()[0]), play("take"))
    assert moves(visit) == ["1_a11_30b1", "1_a11_9x0"]


def test_back_changes_no_stored_game_until_a_move_is_made(visit):
    do(visit, Visit.start_new_game, reveal(30))
    earlier = visit.to_query()
    do(visit, play("pass"), play("pass"))
    visit.sync(visit.to_query())
    visit.sync(earlier, moved=True)
    assert moves(visit) == ["1_a11_30x2"]
    do(visit, play("take"))
    assert moves(visit) == ["1_a11_30a0"]


def test_undo_changes_the_stored_game(visit):
    do(visit, Visit.start_new_game, reveal(30), play("take"), undo("game"))
    assert moves(visit) == ["1_a11_30x0"]


def test_a_second_tab_cannot_overwrite_the_first(visit):
    do(visit, Visit.start_new_game, reveal(30))
    other = reloaded(visit)
    other.library = visit.library
    do(visit, play("pass"))
    do(other, play("take"))
    assert "keeps both" in other.notice
    assert moves(visit) == ["1_a11_30x1", "1_a11_30a0"]


def test_a_library_that_fails_keeps_nobody_from_playing_and_catches_up(visit):
    do(visit, Visit.start_new_game, reveal(30))
    path = visit.library.path
    sound = path.read_bytes()
    path.write_text("not a library at all, but long enough to have a header of its own" * 9)
    do(visit, play("pass"), play("pass"))
    assert "was not stored" in visit.notice
    path.write_bytes(sound)
    do(visit, play("take"))
    assert (visit.notice, moves(visit)) == (None, ["1_a11_30c2"])


def test_a_friend_is_known_from_a_sheet_that_was_opened_twice(visit):
    sheet = write_sheet(random_record(0, names=("Ann", "Bo", "Cy"))).encode()
    do(visit, *[lambda visit: visit.load_game(sheet)] * 2)
    assert [game.setup for game in visit.library.games()] == [None]
    do(visit, lambda visit: visit.new_game.seat("Bo"), Visit.start_new_game)
    assert list(map(is_read, visit.playing.setup.known)) == [False, True, False]


@pytest.mark.parametrize(
    ("host", "public_name", "library", "is_on", "said"),
    [
        ("127.0.0.1", None, None, True, ""),
        ("0.0.0.0", None, None, False, "No games are stored"),
        ("127.0.0.1", "cards.example.org", None, False, "No games are stored"),
        ("0.0.0.0", None, "shared", True, "Everyone who can reach the page shares"),
    ],
)
def test_the_library_is_off_when_served_to_others_unless_asked_for(capsys, host, public_name, library, is_on, said):
    found = library_for(Namespace(host=host, public_name=public_name, library=library, no_library=False))
    assert (found is not None, said in capsys.readouterr().out) == (is_on, True)


def test_without_the_launcher_only_this_computer_gets_the_library(monkeypatch):
    monkeypatch.setattr(serving, "_launched", [])
    assert served_library("127.0.0.1", "localhost")
    assert not served_library("127.0.0.1", "cards.example.org")
    assert not served_library(None, "localhost")


def test_a_matchs_rounds_keep_their_totals_and_stay_together(visit):
    visit.new_game.rounds, visit.new_game.removed = 2, 15
    do(visit, Visit.start_new_game, *(step for card in range(3, 21) for step in (reveal(card), play("take"))))
    first = visit.library.games()[0]
    do(visit, Visit.start_new_game, reveal(9), lambda visit: visit.reopen(first))
    do(
        visit,
        lambda visit: visit.start(Playing(*next_round(visit.playing.game, visit.playing.setup, default_model()))),
        reveal(30),
    )
    assert reloaded(visit).playing == visit.playing
    assert str(visit.playing.game.table.position()) == "30:0/-:11/-:11/-:11/removed=15/totals=-11,-11,-8"
    games = by_match(visit.library.games())
    assert [(game.setup.match, game.setup.round) for game in games] == [
        ("", 1),
        *((first.match, n) for n in (1, 2)),
    ]
