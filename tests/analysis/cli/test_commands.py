import errno
import io
import json
import os
import socket
import subprocess
import sys

import pandas as pd
import pytest

import analysis
from analysis.cli.parser import MEASURES
from analysis.cli.terminal import write_file
from analysis.dev.measures import gauntlet, house, leaks, rating
from dashboard import launch
from engine.formats.saved_game import read_game
from engine.formats.score_sheet import write_sheet
from tests.helpers import MIDDLE, NEARLY_OVER, ROOT, random_endgame, random_record


def test_score(nothanks):
    assert nothanks("score", "5-7,14", "16", "17", "--chips", 4) == (0, "31\n", "")
    assert nothanks("score", "-", "--chips", 3)[1] == "-3\n"


def test_advise_prints_words_or_json(nothanks):
    advice = analysis.advise(MIDDLE, styles="threshold-8", rollouts=500, seed=2)
    words = ("advise", MIDDLE, "--styles", "threshold-8", "--rollouts", 500, "--seed", 2)
    assert json.loads(nothanks(*words, "--json")[1]) == advice.to_dict()
    assert f"{advice.taking.win.mean:.1%} ±" in nothanks(*words)[1]


@pytest.mark.parametrize(
    ("words", "named"),
    [
        (["advise", "-3:0/-:11/-/-"], "-3"),
        (["advise", MIDDLE, "--rollouts", "lots"], "lots"),
        (["advise", MIDDLE, "--method", "exact"], "4,000,000"),
        (["score", "5,40"], "40"),
        (["score", "5", "--chips", "-1"], "-1"),
        (["sweep", MIDDLE, "--vary", "luck"], "luck"),
        (["review", "no-such-file.csv"], "no-such-file.csv"),
        (["arena", "expert", "mixed"], "not 2"),
        (["measure", "stacks", "--write"], "not shipped"),
        (["--port", "70000"], "70000"),
        (["shuffle"], "shuffle"),
    ],
)
def test_bad_input_gets_one_message_and_status_2(nothanks, words, named):
    status, printed, said = nothanks(*words)
    assert (status, printed, said.count("\n")) == (2, "", 1)
    assert named in said


def test_lines_are_answered_as_they_arrive():
    command = [sys.executable, "-c", "from dashboard.launch import main; exit(main())", "advise", "-", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=ROOT) as process:
        answers = []
        for line in (
            b"30:2/-:0/5:15/9:16\r\n",
            b"\n" + b"9" * 99_999 + b"\n",
            "30:2/-:0/5–6:15/9:16\n".encode(),
        ):
            process.stdin.write(line)
            process.stdin.flush()
            answers.append(json.loads(process.stdout.readline()))
    assert [answer.get("position") for answer in answers] == ["30:2/-:0/5:15/9:16", None, "30:2/-:0/5-6:15/9:16"]
    assert "1,000" in answers[1]["error"]
    assert process.returncode == 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_lines_may_come_in_any_documented_encoding(nothanks, monkeypatch, encoding):
    data = ("30:2/-:0/5–6:15/9:16\r\n" * 2).encode(encoding)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))))
    status, printed, _ = nothanks("advise", "-", "--json", "--rollouts", 2)
    assert (status, printed.count("30:2/-:0/5-6:15/9:16")) == (0, 2)


def test_sweep_gives_the_same_numbers_three_ways(nothanks):
    words, frame = ("sweep", MIDDLE, "--vary", "pot", "--rollouts", 50), analysis.sweep(MIDDLE, rollouts=50)
    listed = json.loads(nothanks(*words, "--json")[1])
    assert listed[3] == analysis.advise(MIDDLE, rollouts=50).to_dict()
    assert [each["edge"]["win"] for each in listed] == list(frame.edge_win)
    assert list(pd.read_csv(io.StringIO(nothanks(*words, "--csv")[1])).edge_win) == pytest.approx(list(frame.edge_win))
    assert "the 19" in nothanks("sweep", NEARLY_OVER, "--vary", "chips")[1]


def test_review_reads_a_sheet_and_saves_a_game(nothanks, tmp_path):
    record, sheet, saved = (
        random_record(7, names=("Zoë", "a, b", "Cy")),
        tmp_path / "game.csv",
        tmp_path / "game.json",
    )
    sheet.write_text(write_sheet(record), encoding="utf-8")
    status, printed, _ = nothanks(
        "review", sheet, "--players", 'Zoë, "a, b", Cy', "--rollouts", 50, "--json", "--save", saved
    )
    assert status == 0
    assert [player["score"] for player in json.loads(printed)["players"]] == [seat.score for seat in record.table.seats]
    assert read_game(saved.read_bytes()) == record
    assert "Finished game" in nothanks("review", saved, "--rollouts", 50)[1]


def test_the_arena_seats_the_advisor(nothanks):
    result = json.loads(nothanks("arena", "advisor,random,random", "--games", 6, "--json")[1])
    assert result["games"] == 6
    assert result["results"][0]["win"] > 0.6


def by(rows, key, column):
    return {row[key]: row[column] for row in rows}


def mean(rows, column):
    return sum(row[column] for row in rows) / len(rows)


def figures(row, *columns):
    return tuple(row[column] for column in columns)


def gains(row):
    return row["gain"] > 2 * row["gain_error"] > 0


# What each figure has to show, even from a small sample.
FINDINGS = {
    "rivals": lambda found, rows: (wins := by(rows, "player", "win"))["expert"] > wins["mixed"] > wins["random"],
    "chips": lambda found, rows: mean(rows[::7], "points") > 3 * mean(rows[6::7], "points") > 1.5,
    "gaps": lambda found, rows: 0 == rows[0]["filled"] < 0.3 < rows[12]["filled"] < 0.7,
    "rules": lambda found, rows: mean(rows[::6], "win") > mean(rows[5::6], "win") and len(found["guides"]) == 3,
    "stacks": lambda found, rows: max(mean(rows, "bits"), mean(rows, "bits_read")) < mean(rows, "bits_even") - 0.3,
    "honesty": lambda found, rows: 0.75 < mean(rows, "coverage") <= 1 and found["reversed"] < found["clear"] / 4,
    "calibration": lambda found, rows: 0.4 < found["predicted"] < 0.9 and rows[0]["predicted"] < rows[-1]["predicted"],
    "endgames": lambda found, rows: (
        min(row["given_up"] for row in rows[1::2]) >= 0 and 0 < mean(rows, "given_up") < 0.2
    ),
    "variance": lambda found, rows: mean(rows, "pairing") > 1 and mean(rows, "control") > 1,
    "house": lambda found, rows: (
        figures(rows[0], "expert", "threshold") == (pytest.approx(0.8, abs=0.04), "threshold-26")
    ),
    "standings": lambda found, rows: all(
        [row[column] for row in rows] == pytest.approx([0.565, 0.186, 0.888, 0.065, 0.338], abs=0.03)
        for column in ("model", "summed")
    ),
    "gauntlet": lambda found, rows: (
        figures(rows[0], "network", "gain") == pytest.approx((0.65, 0.25), abs=0.09) and gains(rows[0])
    ),
    "exploitability": lambda found, rows: (
        figures(rows[0], "network", "gain") == (pytest.approx(1 / 3, abs=0.04), pytest.approx(0.1, abs=0.1))
        and rows[0]["gain"] > 0
    ),
    "rating": lambda found, rows: by(rows, "from", "correlation")["rating, five games"] > 0.5,
    "leaks": lambda found, rows: len(rows) == 2 and all(map(gains, rows)),
    "forgotten": lambda found, rows: found["weights"]["others_neighbours"] < 0 < found["weights"]["own_neighbours"],
    "reading": lambda found, rows: mean(rows, "this_game") < mean(rows, "unseen") < 1,
}


SCALES = {
    "chips": 0.01,
    "rules": 0.01,
    "house": 0.2,
    "standings": 0.2,
    "gauntlet": 1,
    "exploitability": 1,
    "leaks": 0.5,
    "rating": 0.05,
}


@pytest.mark.parametrize("figure", MEASURES)
def test_every_measurement_finds_what_it_should(nothanks, monkeypatch, figure):
    monkeypatch.setattr(house, "_RULES", [{"removed": 15}])
    monkeypatch.setattr(gauntlet, "ROWS", [gauntlet.Row("patient", 3, 16, None)])  # the advice's games are slow
    monkeypatch.setattr(gauntlet, "KNOWN_EXPERTS", gauntlet.KNOWN_EXPERTS._replace(games=12))
    monkeypatch.setattr(house, "_MATCHES", 100)
    monkeypatch.setattr(leaks, "PLAYERS", ("beginner", "threshold-20"))
    monkeypatch.setattr(leaks, "SIZES", (3,))
    monkeypatch.setattr("analysis.teaching.trial._DECISIONS", 120)
    for name, fewer in {"SIZES": (3,), "_PLAYERS": 200, "_GAMES": 2, "QUESTIONS": 2}.items():
        monkeypatch.setattr(rating, name, fewer)
    status, printed, _ = nothanks("measure", figure, "--scale", SCALES.get(figure, 0.02), "--json")
    found = json.loads(printed)
    assert status == 0
    assert FINDINGS[figure](found, found["rows"]), found


def test_a_port_in_use_is_named_or_skipped(nothanks, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        status, _, said = nothanks("--port", port)
        assert (status, f"Port {port} is in use" in said, "Try --port" in said) == (2, True, True)
        monkeypatch.setattr(launch, "FIRST_PORT", port)
        assert launch.free_port("127.0.0.1", None) > port


def test_an_address_for_other_devices_comes_with_a_code_and_a_warning(capsys):
    launch.announce("http://127.0.0.2:8501")
    shared = capsys.readouterr().out
    assert "http://127.0.0.2:8501" in shared
    assert "no login" in shared
    assert shared.count("\n") > 12
    launch.announce("http://127.0.0.1:8501")
    assert capsys.readouterr().out.count("\n") == 1


def test_a_sheet_with_two_games_asks_which_and_is_never_overwritten(nothanks, tmp_path):
    sheet, text = tmp_path / "night.csv", write_sheet(random_record(3)) + write_sheet(random_record(4, cards=1))
    sheet.write_text(text, newline="")
    status, _, said = nothanks("review", sheet)
    assert (status, "2 games" in said, "--game" in said) == (2, True, True)
    assert "sheet that was read" in nothanks("review", sheet, "--game", 2, "--save", sheet)[2]
    assert sheet.read_bytes() == text.encode()
    assert nothanks("review", sheet, "--game", 2, "--rollouts", 2, "--save", tmp_path / "2.json")[0] == 0
    assert read_game((tmp_path / "2.json").read_bytes()) == random_record(4, cards=1)


def test_a_save_that_fails_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def fill_the_disk(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (old := tmp_path / "game.json").write_text("old")
    monkeypatch.setattr(os, "fsync", fill_the_disk)
    with pytest.raises(ValueError, match="No space left"):
        write_file(old, "the new game")
    assert old.read_text() == "old"
    monkeypatch.undo()
    write_file(old, "the new game")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["the new game"]


def test_a_hand_may_be_pasted_as_a_list(nothanks):
    assert nothanks("score", "[27, 7, 35]")[1] == "69\n"


def test_a_study_too_big_to_solve_is_refused(nothanks):
    big = str(random_endgame(0, 5, 3))
    status, _, said = nothanks("sweep", big, "--vary", "pot", "--method", "exact")
    assert (status, "limit for one study" in said) == (2, True)


def test_output_is_utf_8_whatever_the_locale(nothanks, monkeypatch):
    monkeypatch.setattr(sys, "stderr", pipe := io.TextIOWrapper(io.BytesIO(), "cp437", write_through=True))
    nothanks("score", "李")
    assert pipe.buffer.getvalue().decode().startswith("nothanks: “李” is not")


def test_a_damaged_compile_cache_is_rebuilt(tmp_path):
    (tmp_path / "small.py").write_text(
        "from analysis.kernels.jit import kernel\n@kernel\ndef two(): return 2\nprint(two())"
    )
    environment = os.environ | {"NOTHANKS_CACHE": str(tmp_path / "cache"), "PYTHONPATH": str(ROOT)}
    for suffix in ("nbi", "nbc", "none"):
        run = subprocess.run([sys.executable, tmp_path / "small.py"], env=environment, capture_output=True, text=True)
        assert (run.stdout, run.stderr) == ("2\n", "")
        for path in tmp_path.rglob(f"*.{suffix}"):
            path.write_bytes(path.read_bytes()[:40])
    assert all(path.stat().st_size > 40 for path in tmp_path.rglob("*.nb?"))
