"""What the released docs offer to programs and to stored data. Add to this file, but never loosen it.

The files in `data` are permanent examples, and must never be changed.
"""

import hashlib
import inspect
import io
import json
import os
import shutil
import subprocess
import sys
from urllib.parse import parse_qs, urlencode

import pandas as pd
import pytest

import analysis
import engine
from analysis.cli.parser import parse
from analysis.library.grades import Error, grading_of
from analysis.library.identity import fingerprint_of
from analysis.library.store import Store
from analysis.library.stored_game import StoredGame
from analysis.library.tips import Tip
from analysis.play.setup import read_saved, write_saved
from analysis.players.model import Model, default_model
from analysis.players.version import METHOD
from analysis.review.grading import Mark
from analysis.review.reviews import chances_at, review
from analysis.teaching.lessons import read_lesson, write_lesson
from dashboard.state.visit import Visit
from engine.formats.saved_game import read_moves
from engine.table import Table
from tests.helpers import DATA, MIDDLE, NEARLY_OVER, ROOT, played_record

ADVICE = "position objective method rollouts seed styles model best confidence decided_by warnings take pass edge"
ORIGIN = "position styles objective method rollouts seed model"
ROW = (
    "best confidence decided_by take_win take_score pass_win pass_score edge_win edge_score edge_win_error "
    f"edge_score_error {ORIGIN}"
)
OPTIONS = {"objective": "score", "method": "rollouts", "styles": "expert,hoarder,mixed", "rollouts": 8, "seed": 3}
FLAGS = [word for name, value in OPTIONS.items() for word in (f"--{name}", value)]
STYLES = ["expert", "mixed", "beginner", "hoarder", "chaser", "careful", "threshold-8", "random"]


def assert_has(found, names):
    assert set(names.split()) - set(found) == set()


def assert_follows_options(result):
    styles = result["styles"] if isinstance(result["styles"], str) else ",".join(result["styles"])
    assert {name: result[name] for name in OPTIONS} | {"styles": styles} == OPTIONS


@pytest.fixture
def printed_json(nothanks):
    def run(*words):
        status, printed, said = nothanks(*words, "--json")
        assert status == 0, said
        return json.loads(printed)

    return run


def test_the_engine():
    assert_has(engine.__all__, "Action InputError Position Seat score")
    assert engine.score(cards=[5, 6, 7, 14, 16, 17], chips=4) == 31
    assert (engine.Action.TAKE, engine.Action.PASS) == ("take", "pass")
    seats = [engine.Seat(cards=[4], chips=10), engine.Seat(), engine.Seat()]
    position = engine.Position(card=25, pot=1, seats=seats, removed=[10, 20, 30], start=10)
    assert str(position) == "25:1/4:10/-/-/out=10,20,30/start=10"
    assert engine.Position.parse(text=str(position)) == position
    with pytest.raises(ValueError, match="36") as refusal:
        engine.Position.parse("36/-:11/-/-")
    assert isinstance(refusal.value, engine.InputError)


def test_advise():
    assert_has(analysis.__all__, "Advice advise bot compare decision_map price_list removed_nine sweep")
    assert list(inspect.signature(analysis.advise).parameters)[:6] == ["position", *OPTIONS]
    advice = analysis.advise(position=engine.Position.parse(MIDDLE), **OPTIONS)
    result = advice.to_dict()
    assert isinstance(advice, analysis.Advice)
    assert_has(result, ADVICE)
    assert_follows_options(result)
    assert_has(result["take"].keys() & result["pass"].keys(), "win score")
    assert_has(result["edge"], "win win_error score score_error")
    assert (advice.best, advice.taking.win.mean) == (result["best"], result["take"]["win"])
    exact = analysis.advise(NEARLY_OVER, styles="expert").to_dict()
    assert (exact["method"], exact["rollouts"], exact["styles"]) == ("exact", 0, ["perfect"] * 3)


@pytest.mark.parametrize("name", [*STYLES, "advisor"])
def test_every_style_is_a_bot(name):
    assert analysis.bot(name=name, seed=1).choose(engine.Position.parse("35:0/5:0/-/-")) == "take"


@pytest.mark.parametrize("style", STYLES)
def test_every_style_is_a_seat(style):
    assert analysis.advise(MIDDLE, styles=style, rollouts=2).to_dict()["styles"] == [style] * 3


@pytest.mark.parametrize(
    ("function", "arguments", "columns"),
    [
        *[("sweep", {"position": MIDDLE, "vary": axis}, f"{axis} {ROW}") for axis in ("pot", "chips", "card")],
        ("price_list", {"position": NEARLY_OVER}, f"card cost price price_low price_high {ORIGIN}"),
        ("decision_map", {"position": MIDDLE, "x": "card", "y": "rival", "seat": 2, "size": 2}, f"card rival {ROW}"),
        (
            "removed_nine",
            {"position": MIDDLE},
            f"card appears in_deck_share mine_after_take mine_after_pass role decided_by {ORIGIN} "
            + " ".join(
                f"{side}_take_{measure} {side}_pass_{measure} {side}_edge_{measure} {side}_edge_{measure}_error"
                for side in ("in_deck", "removed")
                for measure in ("win", "score")
            ),
        ),
        ("compare", {"scenarios": [MIDDLE, {"position": MIDDLE, "seed": 4}]}, f"scenario differences {ROW}"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_the_frames(function, arguments, columns):
    frame = getattr(analysis, function)(**arguments, **OPTIONS)
    assert_has(frame.columns, columns)
    assert_follows_options(frame.iloc[0])


def test_the_dashboards_flags():
    args = parse(["--port", "8511", "--host", "0.0.0.0", "--no-browser", "--public-name", "cards.example.org"])
    assert (args.port, args.host, args.no_browser, args.public_name) == (8511, "0.0.0.0", True, "cards.example.org")


@pytest.mark.parametrize(
    "command", ["", "score", "advise", "sweep", "reproduce", "review", "arena", "bench", "measure", "train"]
)
def test_help(nothanks, capsys, command):
    with pytest.raises(SystemExit, match="0"):
        nothanks(*command.split(), "--help")
    assert f"usage: nothanks {command}" in capsys.readouterr().out


def test_version(nothanks, capsys):
    with pytest.raises(SystemExit, match="0"):
        nothanks("--version")
    assert capsys.readouterr().out[0].isdigit()


def test_score_advise_and_sweep(nothanks, printed_json, monkeypatch):
    assert printed_json("score", "5-7,14", "--chips", 4) == {"cards": [5, 6, 7, 14], "chips": 4, "score": 15}
    result = printed_json("advise", MIDDLE, *FLAGS)
    assert result == analysis.advise(MIDDLE, **OPTIONS).to_dict()
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(f"{MIDDLE}\n".encode()))))
    assert printed_json("advise", "-", *FLAGS) == result
    assert result in printed_json("sweep", MIDDLE, "--vary", "chips", *FLAGS)
    assert_has(pd.read_csv(io.StringIO(nothanks("sweep", MIDDLE, "--vary", "pot", "--csv", *FLAGS)[1])), f"pot {ROW}")


def test_review(printed_json, tmp_path):
    sheet = tmp_path / "sheet.csv"
    sheet.write_text("card,taker,chips\n33,C,5\n8,A,1\n")
    options = ["--rollouts", 8, "--seed", 1]
    result = printed_json("review", sheet, "--players", "A,B,C", "--save", tmp_path / "game.json", *options)
    assert printed_json("review", tmp_path / "game.json", *options) == result
    assert_has(result, "players decisions timeline finished model")
    assert_has(result["players"][0], "name cards chips score luck given_up")
    assert_has(result["decisions"][0], "position player played best loss points_lost grade")
    assert_has(result["timeline"][0], "number card chances")
    assert sum(result["timeline"][0]["chances"]) == pytest.approx(1)


def test_arena(printed_json):
    result = printed_json("arena", "expert", "mixed", "random", "--games", 30, "--seed", 2, "--tactical")
    assert_has(result, "games model results")
    assert_has(result["results"][0], "bot win win_error")


def test_the_bench_signature_and_the_version_of_stored_results(printed_json):
    """Both change when any result does. Pin the new ones only when that is meant."""
    result = printed_json("bench", "--scale", 0.02)
    assert_has(result, "model threads plain_games_a_second rows")
    assert result["signature"] == "d0e202212d98"
    record = played_record(0, ("threshold-3", "beginner", "careful"), ("Ann", "Bo", "Cy"))
    decisions = [each.graded for each in review(record, seat=0).decisions]
    graded = [(each.grade, each.kind, round(each.loss, 4), round(each.mark, 4)) for each in decisions]
    stored = [result["signature"], graded, Error._fields, Tip._fields, Mark._fields]
    assert hashlib.sha256(json.dumps(stored).encode()).hexdigest()[:8] == METHOD


@pytest.mark.parametrize(
    "figure", ["rivals", "chips", "gaps", "rules", "stacks", "honesty", "calibration", "endgames", "variance"]
)
def test_the_flags_of_measure(figure):
    args = parse(["measure", figure, "--scale", "0.1", "--write", "--json"])
    assert (args.figure, args.scale, args.write, args.json) == (figure, 0.1, True, True)


def test_the_flags_of_train():
    args = parse(["train", "my-model", "--seed", "1", "--scale", "0.1", "--exploit", "--json"])
    assert (args.folder.name, args.seed, args.scale, args.exploit, args.json) == ("my-model", 1, 0.1, True, True)


def opened(link):
    visit = Visit()
    visit.sync(parse_qs(link))
    assert not visit.link_faults
    return visit


@pytest.mark.parametrize(
    "link",
    [
        f"p={MIDDLE}&turn=1&name=A&name=B&name=C&styles=hoarder,mixed,random&objective=score&rollouts=500&seed=9",
        "p=?:0/-:11/-/-",
        *(f"view={view}" for view in ("prices", "map", "removed", "compare")),
        f"x=card&y=rival&rival=2&{urlencode({'pin': [f'p={MIDDLE}&seed=2', f'p={NEARLY_OVER}']}, doseq=True)}",
        "g=1_a11_33c5_9x1&player=A&player=B&player=C&me=1&bots=mixed,advisor&habits=7&open=1&tutor=1&review=1&at=3",
        "topic=lessons&hand=4-6,9&lesson=price&step=2&present=1",
        *(f"topic={topic}" for topic in ("chips", "practice", "guide")),
        f"theme=end&level=hard&right=1&asked=3&missed=price@{MIDDLE}&missed=action@{NEARLY_OVER}",
    ],
    ids=lambda link: link[:16],
)
def test_a_links_fields_are_read_and_written_again(link):
    given, written = parse_qs(link), opened(link).to_query()
    assert {key: written.get(key) for key in given} == given


def stored_link(name):
    return opened((DATA / name).read_text().strip().partition("?")[2])


def test_a_game_of_format_1(printed_json):
    playing = stored_link("game-format-1.link").playing
    assert (playing.record.names, playing.me) == (("Zoë", "Bo", "Cy"), 1)
    assert str(playing.record.table.position()) == "9:1/5,17:12/33-34:9/27-28:8/out=10,20,30/start=10"
    result = printed_json("review", DATA / "game-format-1.json", "--rollouts", 4)
    assert [(each["name"], each["cards"], each["chips"]) for each in result["players"]] == [
        ("Zoë", [33, 34], 9),
        ("Bo", [27, 28], 8),
        ("Cy", [5, 17], 12),
    ]


def test_a_lesson_of_format_1():
    lesson = read_lesson((DATA / "lesson-format-1.json").read_bytes())
    assert lesson == stored_link("lesson-format-1.link").learning.lesson
    assert [step.ask for step in lesson.steps[1:]] == ["score", "action", "price", "appears"]
    assert (lesson.title, str(lesson.steps[2].subject), lesson.steps[2].moral) == ("Zoë’s class", MIDDLE, "After.")


def test_an_export_of_format_1(nothanks):
    """No seat in it is a network, so its means hold for every model."""
    path = DATA / "export-format-1.json"
    saved = json.loads(path.read_text(encoding="utf-8"))
    status, printed, _ = nothanks("reproduce", path, "--json")
    again = json.loads(printed)
    assert status == (again["model"] != saved["model"])
    for name in saved.keys() - {"model", "finding", "rows"}:
        assert again[name] == saved[name]
    for old, new in zip(saved["rows"], again["rows"], strict=True):
        assert old.keys() <= new.keys()
        for column in ("position", "take_win", "take_score", "pass_win", "pass_score"):
            assert new[column] == old[column]
    assert nothanks("reproduce", path, "--csv")[1].startswith("pot,rival,best,")


@pytest.mark.parametrize("name", ["model-format-1.npz", "model-format-2.npz"])
def test_a_released_model(name):
    environment = os.environ | {"NOTHANKS_MODEL": str(DATA / name), "NOTHANKS_THREADS": "1"}
    code = "import analysis; print(analysis.advise('35:0/-:11/-/-').best)"
    run = subprocess.run([sys.executable, "-c", code], env=environment, cwd=ROOT, capture_output=True, text=True)
    assert (run.stdout, run.stderr) == ("pass\n", "")


def test_a_library_of_version_1(printed_json, tmp_path):
    shutil.copy(DATA / "library-version-1.sqlite", tmp_path / "old")
    printed_json("library", "add", DATA / "library-export-1.json", "--library", tmp_path / "new")
    for name in ("old", "new"):
        games = printed_json("library", "list", "--library", tmp_path / name)
        assert [(game["me"], game["cards"]) for game in games] == [("Zoë", 24), ("You", 3)]
        assert_has(games[0], "id played finished players")
        assert_has(printed_json("library", "player", "Bo", "--library", tmp_path / name), "games mean_score reading")
        assert [(each.asked, each.streak) for each in Store(tmp_path / name).schedules()] == [(2, 1)]


@pytest.mark.parametrize("way", ["read", "upgraded", "imported"])
def test_a_library_of_version_2_and_its_export_keep_their_games_answers_and_owner(printed_json, tmp_path, way):
    """Ann never gave her name. Her match's first round was corrected, and Bo's game is a sheet with a rival's style."""
    store = Store(tmp_path / "library")
    if way != "imported":
        shutil.copy(DATA / "library-version-2.sqlite", store.path).chmod(0o644)
    if way != "read":
        added = printed_json("library", "add", DATA / "library-export-1-answers.json", "--library", store.path)
        assert (added["added"], added["answers"]) == ((6, 21) if way == "imported" else (0, 0))
        assert os.name == "nt" or store.path.stat().st_mode & 0o077 == 0
    games = printed_json("library", "list", "--library", store.path)
    assert [game["me"] for game in games] == ["Ann", "Ann", "Ann", "You", None, "Ann"]
    assert [game["played"][:10] for game in games] == [f"2026-03-0{day}" for day in range(1, 7)]
    assert len(store.answers()) == 21
    assert [each[2:] for each in store.schedules() if each.game] == [(1, 1, "2026-03-09T20:00:00")]
    first, second = (game.record for game in store.games()[:2])
    assert second.opening.standing.totals == first.table.final_totals


def test_grades_of_another_version_are_worked_out_again(tmp_path):
    shutil.copy(DATA / "library-graded-1.sqlite", tmp_path / "old")
    store = Store(tmp_path / "old")
    assert store.derived("grades", "net-55303b78")
    assert [game.key for game, _ in grading_of(store, default_model()).waiting] == ["a1"]
    assert not analysis.Library(tmp_path / "old").errors().empty
    assert (store.derived("grades", "net-55303b78"), grading_of(store, default_model()).waiting) == ({}, [])


def test_a_saved_page_of_format_1_opens_whole_and_undoes_as_it_did():
    data, visit = (DATA / "page-format-1.json").read_bytes(), Visit()
    visit.load_game(data)
    given, written = parse_qs(json.loads(data)["link"]), visit.to_query()
    assert not visit.link_faults
    assert {key: written.get(key) for key in given if key != "undo"} | {"undo": given["undo"]} == given
    caught_up = "2_a11~8~2_{0}b4_12c1_c@?:0/12:11/8:9/{0}:13/removed=8/rounds=2"
    shorter = ["2_a11~8~2" + words for words in ("_26b4_12c1", "_26b4_12x1", "_26b4_12x0", "_26b4", "_26x0", "")]
    for expected in (caught_up.format(27) + "_30x0", caught_up.format(27), caught_up.format(26), *shorter):
        visit.step("game", back=True)
        assert visit.to_query()["g"] == [expected]


def test_a_game_of_format_2():
    data = (DATA / "game-format-2.json").read_bytes()
    assert json.loads(write_saved(*read_saved(data))) == json.loads(data)
    assert stored_link("game-format-2.link").playing.record == read_saved(data)[0]


def test_a_lesson_of_format_2():
    data = (DATA / "lesson-format-2.json").read_bytes()
    lesson = read_lesson(data)
    assert lesson == stored_link("lesson-format-2.link").learning.lesson
    assert json.loads(write_lesson(lesson)) == json.loads(data)


def test_an_export_of_the_experts_advice_opens(nothanks):
    status, printed, said = nothanks("reproduce", DATA / "export-of-the-expert-1.json", "--json")
    saved = json.loads((DATA / "export-of-the-expert-1.json").read_bytes())
    assert (status, "net-55303b78" in said) == (1, True)
    assert [row["position"] for row in json.loads(printed)["rows"]] == [row["position"] for row in saved["rows"]]


def test_an_export_of_a_boundary_opens_as_a_map_with_the_same_figures(nothanks):
    path = DATA / "export-of-a-boundary-1.json"
    saved = {row["position"]: row["edge_win"] for row in json.loads(path.read_bytes())["rows"]}
    rows = json.loads(nothanks("reproduce", path, "--json")[1])["rows"]
    assert {row["position"] for row in rows} >= saved.keys()
    assert all(saved.get(row["position"]) in (None, row["edge_win"]) for row in rows)


def test_a_reading_of_format_1():
    reading = analysis.Reading((DATA / "reading-format-1.txt").read_text().strip())
    chances = [reading.take_chance(f"25:{pot}/-:8/-:8/-:8") for pot in (6, 24)]
    assert (reading.moves, chances) == (62, pytest.approx([0.071, 0.474], abs=0.03))


@pytest.mark.parametrize(
    ("moves", "fingerprint"),
    [
        ("1_a11_33c5_8a1", "59d9360228dd23e004bd"),
        ("1_b10.10.20.30_33a5_9x1", "2316b4575cc08314423e"),
        ("2_b11~5~1~31~-2~60_33a5_c@9:1/5:10/33:14/-:8/removed=5/totals=60,31,-2/rounds=1_9a2", "0683bcbceae3fc846062"),
    ],
)
def test_a_game_keeps_the_identity_that_libraries_hold(moves, fingerprint):
    assert fingerprint_of(StoredGame.of(read_moves(moves, ["Zoë", "Bo", "CY"]), None)) == fingerprint


def test_a_strong_players_reading_of_format_1_predicts_as_it_did():
    reading = analysis.Reading((DATA / "reading-format-1-strong.txt").read_text().strip())
    chances = [reading.take_chance(f"25:{pot}/-:8/-:8/-:8") for pot in (2, 4, 6)]
    assert chances == pytest.approx([0.236918, 0.822075, 0.966448], abs=1e-5)


def test_a_model_of_format_2_plays_and_values_as_it_did():
    model = Model.load(DATA / "model-format-2.npz")
    expert = analysis.bot("expert", model=model)
    offers = ([engine.Position.parse(f"{card}:{pot}/-:9/-:9/-:9") for pot in range(20)] for card in range(5, 36, 5))
    assert [next(each.pot for each in pots if expert.choose(each) == "take") for pots in offers] == [
        1,
        1,
        2,
        2,
        3,
        4,
        12,
    ]
    chances = chances_at(Table.of(engine.Position.parse("21:3/20,22:5/7-9,30:12/14:13")), model)
    assert chances == pytest.approx([0.250074, 0.333135, 0.416791], abs=1e-5)


def test_a_lesson_of_format_3():
    data = (DATA / "lesson-format-3.json").read_bytes()
    lesson = read_lesson(data)
    assert lesson == stored_link("lesson-format-3.link").learning.lesson
    assert json.loads(write_lesson(lesson)) == json.loads(data)
    assert [step.ask for step in lesson.steps[1:]] == ["expected", "action", "belief"]


@pytest.mark.parametrize(
    ("page", "field", "states"),
    [
        ("position", "p", [MIDDLE, *(f"21:4/20,22:5/7-9,{cards}:12/14:13" for cards in ("30", "30-31", "25,30-31"))]),
        ("game", "g", ["1_a11" + words for words in ("", "_33x0", "_33c5", "_33c5_9x0", "_33c5_9x1", "_33c5_9a1")]),
    ],
)
def test_a_links_history_is_redone_and_undone_as_it_was(page, field, states):
    visit = stored_link(f"{page}-with-history-1.link")
    assert visit.to_query()[field] == [states[-2]]
    visit.step(page, back=False)
    for expected in reversed(states):
        assert visit.to_query()[field] == [expected]
        visit.step(page, back=True)


def test_the_python_examples_of_the_manual_of_release_0_3(monkeypatch):
    monkeypatch.setattr("analysis.teaching.trial._DECISIONS", 60)
    names = {}
    exec((DATA / "manual-examples-0.3.txt").read_text("utf-8"), names)
    assert len(names["seats"]) == 900
    assert names["advice"].index.equals(names["own"].index)
    assert 0 < names["report"].win.mean < names["report"].experts_win.mean
    assert names["reading"].moves > 1000
    assert not names["table"].agents
