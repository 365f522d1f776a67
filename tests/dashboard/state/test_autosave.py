"""Games go into the library by themselves."""

from argparse import Namespace

import pytest

from analysis.library.store import Store
from analysis.library.stored_game import by_match
from analysis.players.styles import is_read, parse_style
from dashboard.launch import library_for
from dashboard.state import autosave, serving
from dashboard.state.draft import Draft
from dashboard.state.serving import served_library
from dashboard.state.visit import Visit
from engine import Action
from engine.formats.score_sheet import write_sheet
from tests.dashboard.state.visiting import do, reloaded, undo
from tests.helpers import MIDDLE, random_record, with_last_card_changed


@pytest.fixture
def visit(tmp_path, monkeypatch):
    monkeypatch.setattr(autosave.BACKGROUND, "wake", lambda _: None)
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
    found = library_for(
        Namespace(host=host, public_name=public_name, library=library, no_library=False, data=None, is_class=False)
    )
    assert (found is not None, said in capsys.readouterr().out) == (is_on, True)


def test_without_the_launcher_only_this_computer_gets_the_library(monkeypatch):
    monkeypatch.setattr(serving, "_launched", [])
    assert served_library(None, "127.0.0.1", "localhost")
    assert not served_library(None, "127.0.0.1", "cards.example.org")
    assert not served_library(None, None, "localhost")


def test_a_matchs_rounds_keep_their_totals_and_stay_together(visit):
    visit.new_game.rounds, visit.new_game.removed = 2, 15
    do(visit, Visit.start_new_game, *(step for card in range(3, 21) for step in (reveal(card), play("take"))))
    first = visit.library.games()[0]
    do(visit, Visit.start_new_game, reveal(9), lambda visit: visit.reopen(first))
    do(
        visit,
        Visit.play_again,
        reveal(30),
    )
    assert reloaded(visit).playing == visit.playing
    assert str(visit.playing.game.table.position()) == "30:0/-:11/-:11/-:11/removed=15/totals=-11,-11,-8"
    games = by_match(visit.library.games())
    assert [(game.setup.match, game.setup.round) for game in games] == [
        ("", 1),
        *((first.match, n) for n in (1, 2)),
    ]


def in_another_tab(visit):
    other = Visit(library=visit.library)
    other.sync(visit.to_query())
    return other


def correct_last_card(visit):
    visit.playing.change(with_last_card_changed(visit.playing.game))


def test_correcting_a_round_changes_the_later_rounds_totals_in_the_library_and_in_any_tab(visit):
    visit.new_game.rounds, visit.new_game.removed = 3, 15
    a_round = [step for card in range(3, 21) for step in (reveal(card), play("take"))]
    do(visit, Visit.start_new_game, *a_round, Visit.play_again, *a_round, Visit.play_again, reveal(30))
    do(visit, lambda visit: visit.playing.change(visit.playing.game.pick_up(visit.playing.game.table)))
    assert visit.playing.game.table.standing.totals == (-19, -19, -22)
    other = do(Visit(library=visit.library), lambda tab: tab.reopen(tab.library.games()[0]), correct_last_card)
    assert visit.library.games()[2].record.table.standing.totals == (2, -19, -22)
    assert in_another_tab(visit).playing.game.table.standing.totals == (2, -19, -22)
    do(visit, play("pass"))
    assert (visit.notice, visit.playing.game.table.standing.totals) == (None, (2, -19, -22))
    assert do(other, Visit.play_again).playing.key == visit.library.games()[1].key
    assert len(visit.library.games()) == 3


def test_a_finished_game_stays_finished_in_the_library_until_it_is_finished_again(visit):
    record = random_record(0, names=("Ann", "Bo", "Cy"))
    do(visit, lambda visit: visit.load_game(write_sheet(record).encode()))
    stored = visit.library.games()
    assert "keeps this game as it ended" in do(visit, undo("game")).notice
    other = do(in_another_tab(visit), undo("game"))
    assert (other.notice, visit.library.games()) == (None, stored)
    do(other, lambda tab: tab.playing.change(with_last_card_changed(record)))
    assert [game.record for game in visit.library.games()] == [with_last_card_changed(record)]


def own_seats(visit):
    return [game.my_seat(visit.library.own_name()) for game in visit.library.games()]


def test_a_rivals_style_or_the_advised_seat_makes_no_game_mine(visit):
    visit.library.set_own_name("Cy")
    for seed, names in ((0, ("Ann", "Bo", "Di")), (3, ("Ann", "Bo", "Cy"))):
        sheet = write_sheet(random_record(seed, names=names)).encode()
        do(visit, lambda visit, sheet=sheet: visit.load_game(sheet))
        assert visit.playing.me == 2 * ("Cy" in names)
        do(
            visit,
            lambda visit: visit.playing.know(1, parse_style("beginner")),
            lambda visit: visit.playing.advise_seat(1),
        )
    assert own_seats(visit) == [None, 2]


def test_a_followed_game_opened_from_its_own_sheet_is_the_stored_game(visit):
    visit.new_game.starter = 1
    do(visit, Visit.start_new_game, lambda visit: visit.playing.know(2, parse_style("beginner")))
    do(visit, lambda visit: visit.playing.change(random_record(1, names=visit.playing.game.names)))
    setup, sheet = visit.playing.setup, write_sheet(visit.playing.game).encode()
    for tab in (Visit(), Visit(library=visit.library)):
        do(tab, lambda tab: tab.load_game(sheet), correct_last_card)
        assert tab.playing.game.names[tab.playing.me] == "You"
    assert [(game.setup, game.record) for game in visit.library.games()] == [(setup, tab.playing.game)]


def test_the_name_typed_as_mine_is_taken_once(visit):
    for name in ("Ann", "Bo"):
        visit.new_game.rename(0, name)
        do(visit, Visit.start_new_game, reveal(30))
    assert (visit.library.own_name(), own_seats(visit)) == ("Ann", [0, None])


def test_a_game_that_goes_on_from_a_position_is_mine_unless_a_friend_is_followed(visit):
    do(visit, Visit.carry_on)
    visit.editor.change(Draft.of(MIDDLE, ("Bo", "You", "Cy")))
    do(visit, Visit.play_out)
    assert [game.names[:2] for game in visit.library.games()] == [("You", "Player 2")] * 2
    assert own_seats(visit) == [0, 0]


def test_a_sheet_whose_date_is_in_doubt_opens_but_is_not_stored(visit):
    record = random_record(0)
    do(visit, lambda visit: visit.load_game(f"Night of 03/04/2026\n{write_sheet(record)}".encode()))
    assert ("not stored. The date “03/04/2026”" in visit.notice, visit.playing.game, moves(visit)) == (True, record, [])


def test_a_misread_sheet_is_mended_by_choosing_its_encoding(visit):
    record = random_record(0, names=("Łukasz", "Paweł", "Małgorzata"))
    do(visit, lambda visit: visit.load_game(write_sheet(record).encode("cp1250")))
    assert visit.playing.game.names[0] == "£ukasz"
    visit.code_page = "cp1250"
    do(visit, lambda visit: visit.read_again())
    assert [game.record for game in visit.library.games()] == [visit.playing.game] == [record]


def test_a_forgotten_friend_does_not_come_back_from_the_open_game(visit):
    do(visit, lambda visit: visit.load_game(write_sheet(random_record(0, names=("Ann", "Bo", "Cy"))).encode()))
    do(visit, lambda visit: visit.new_game.seat("Bo"), Visit.start_new_game, reveal(30))
    do(visit, lambda visit: (visit.library.forget("Bo"), visit.drop_erased()), play("pass"))
    game = visit.library.games()[-1]
    assert (game.names[1], any(map(is_read, game.setup.known)), game.moves) == ("Player 2", False, "1_a11_30x1")
