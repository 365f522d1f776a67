"""Games that are kept by their scores alone, and the standings."""

import json
from datetime import datetime

import pytest

import analysis
from analysis.library import importing
from analysis.library.exchange import lost_by_replacing, read_contents, write_export
from analysis.library.standings import Period, standings
from analysis.library.store import Store
from analysis.library.stored_game import StoredGame
from analysis.play.setup import Setup
from analysis.players.model import default_model
from analysis.players.styles import MIXED
from dashboard.state.playing import Playing
from dashboard.state.visit import Visit
from engine import InputError
from tests.dashboard.state.visiting import do
from tests.helpers import random_record

SHEET = """date,player,score
2026-03-01,Ann,31
2026-03-01,Bo,-2
2026-03-01,Cy,50
2026-03-01,Ann,12
2026-03-01,Bo,12
2026-03-01,Cy,70
2025-12-24,Ann,5
2025-12-24,Bo,40
2025-12-24,Cy,41
2025-12-24,Di,42
"""
NOW = datetime.fromisoformat("2026-03-02T01:00:00+01:00")


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "library.sqlite")


def add(store, text, **options):
    imported = importing.add(store, [read_contents(text.encode())], now=NOW, **options)
    return [each.outcome.value for each in imported.games]


def results(text):
    games = read_contents(text if isinstance(text, bytes) else text.encode()).games
    return sorted((game.played, sorted(zip(game.names, game.scores, strict=True))) for game in games)


@pytest.mark.parametrize(
    "variant",
    [
        SHEET.replace(",", ";").replace("\n", "\r\n").encode("utf-16"),
        "Our season\n\n" + SHEET.replace("date,player,score", "Datum, Name ,Punkte").replace("-2\n", "−2\n"),
        SHEET.replace("\n", "\n\n"),
        SHEET.replace("\n2026-03-01,Bo", "\n,Bo").replace("\n2026-03-01,Cy", "\n,Cy") + ",Total,301\n",
        SHEET.replace("2026-03-01", "01/03/2026").replace("2025-12-24", "24/12/2025").replace(",31", ",31.0"),
        SHEET.replace("\n2", "\nNo Thanks!,2").replace("date", "game,date") + "Catan,2026-03-01,Ann,10\n",
    ],
)
def test_a_sheet_as_people_keep_it_gives_the_same_games(variant):
    assert results(variant) == results(SHEET)
    assert len(results(SHEET)) == 3


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Bo,-2", "Bo,", "Row 3: The score of .Bo. is missing"),
        ("Bo,-2", "Bo,lots", "Row 3.*lots"),
        ("2026-03-01,Cy,70\n", "", "Row 5.* 2 of the 3 to 7 players"),
        ("2026-03-01,Ann,12", "2026-03-01,Di,3\n2026-03-01,Ann,12", "Row 5.*could end one game or begin the next"),
        ("2025-12-24", "03/04/2025", "day first, or the month"),
    ],
)
def test_a_doubtful_sheet_is_refused_by_its_row(old, new, message):
    with pytest.raises(InputError, match=message):
        results(SHEET.replace(old, new))


def test_scores_are_added_once_corrected_by_asking_and_come_back_from_an_export(store, tmp_path):
    assert add(store, SHEET) == ["added"] * 3
    store.rename("Bo", "Robert")
    assert add(store, SHEET) == ["already_there"] * 3
    with pytest.raises(importing.CorrectionError):
        add(store, SHEET.replace("Cy,50", "Cy,15"))
    assert add(store, SHEET.replace("Cy,50", "Cy,15"), replacing=True) == ["replaced", *["already_there"] * 2]
    assert add(store, SHEET.replace("2026-03-01", "2026-04-01")) == ["added", "added", "already_there"]
    copy = Store(tmp_path / "copy.sqlite")
    add(copy, export := write_export(store))
    assert copy.games() == store.games()
    assert lost_by_replacing(SHEET.encode(), export.encode()).startswith("a score sheet")
    store.forget("Cy")
    assert "Cy" not in write_export(store)


def test_a_recorded_game_takes_the_place_of_its_scores(store):
    game = StoredGame.of(random_record(1, names=("Ann", "Bo", "Cy")), None, played="2026-03-01T21:00:00")
    sheet = "date,player,score\n" + "".join(
        f"2026-03-01,{n},{s}\n" for n, s in zip(game.names, game.scores, strict=True)
    )
    add(store, sheet)
    assert importing.add(store, [importing.Contents([game])]).games[0].outcome == "replaced"
    assert add(store, sheet) == ["already_there"]
    assert [each.moves for each in store.games()] == [game.moves]


def test_the_standings_set_wins_against_the_even_share_and_leave_out_practice(store):
    add(store, SHEET)
    store.set_own_name("Ann")
    store.save(StoredGame.of(random_record(1, names=("You", "Bot A", "Bot B")), Setup(bots=(MIXED, MIXED))), [], NOW)

    def rows(period):
        return [(row.name, row.games, row.wins, round(row.even_wins, 2), row.mean_score) for row in table(period)]

    def table(period):
        return standings(store, period, NOW, default_model())

    assert rows(Period.TONIGHT) == [("Bo", 2, 1.5, 0.67, 5), ("Ann", 2, 0.5, 0.67, 21.5), ("Cy", 2, 0, 0.67, 60)]
    assert [row[:4] for row in rows(Period.EVER)] == [
        ("Ann", 3, 1.5, 0.92),
        ("Bo", 3, 1.5, 0.92),
        ("Di", 1, 0, 0.25),
        ("Cy", 3, 0, 0.92),
    ]
    assert [(row.is_owner, row.rating) for row in table(Period.YEAR)] == [(False, None), (True, None), (False, None)]


def test_the_commands_and_frames_count_scores_alone(store, nothanks):
    add(store, SHEET)
    store.set_own_name("Ann")
    status, output, _ = nothanks("library", "player", "Cy", "--library", store.path, "--json")
    assert (status, json.loads(output)["games"], json.loads(output)["rating"]) == (0, 3, None)
    library = analysis.Library(store.path)
    assert (len(library.games()), len(library.results()), library.players().wins.sum()) == (10, 0, 3)


def test_typed_scores_are_kept_once_and_the_next_form_remembers_the_players(store):
    visit = Visit(library=store)
    for _ in range(2):
        visit.new_game.recall(("Ann", "Bo", "Cy", "Di"), 0)
        visit.new_game.scores = ("31", "−2", "50", "", "", "", "")
        assert "Di" in do(visit, Visit.keep_scores).notice
        visit.new_game.set_score(3, " 7 ")
        assert do(visit, Visit.keep_scores).notice is None
    assert [game.scores for game in store.games()] == [(31, -2, 50, 7)]
    store.set_own_name("Cy")
    later = Visit(library=store, playing=Playing())
    later.recall_players()
    assert later.new_game.names == ("Cy", "Di", "Ann", "Bo")
