"""Workbooks, and text that is not Unicode."""

import io
import json
import pickle
import zipfile
from datetime import date, datetime, time

import openpyxl
import pytest

from analysis.library.exchange import read_contents
from analysis.library.importing import CorrectionError
from engine import InputError
from engine.formats.code_pages import code_page_of
from engine.formats.saved_game import read_game
from engine.formats.score_sheet import GameChoiceError, Sheet, write_sheet
from engine.formats.sheet_rows import RowError
from engine.record import BrokenRecordError
from tests.helpers import DATA, random_record

NAMES = ("Łukasz", "007", "Cy")
GAMES = [random_record(seed, names=NAMES) for seed in (3, 6)]


def rows_of(record, **columns):
    rows = ([each.card, record.names[each.taker], each.chips, *columns.values()] for each in record.entries)
    return [["card", "taker", "chips", *columns], *rows]


def workbook(tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def evening():
    first = rows_of(GAMES[0], date=date(2026, 4, 3), time=time(20, 15))
    second = [["Game night", datetime(2026, 5, 6)], [], *rows_of(GAMES[1])]
    return workbook(
        {
            "Notes": [["Bring crisps"], ["Number", "Name", "Wins"], [1, "Cy", 3]],
            "April": first,
            "Empty": [],
            "May": second,
        }
    )


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_every_tab_of_a_workbook_is_read_with_its_dates(kind):
    """The files are `evening` as LibreOffice saves it."""
    contents = read_contents(evening() if kind == "xlsx" else (DATA / f"evening.{kind}").read_bytes())
    assert [game.record for game in contents.games] == GAMES
    assert [game.played for game in contents.games] == ["2026-04-03T20:15:00", "2026-05-06T00:00:00"]
    assert (contents.other_tabs, contents.code_page) == (["Notes"], "")


def test_a_tabs_name_may_give_its_date_and_rules_but_not_the_next_tabs():
    tactical = random_record(3, names=NAMES, tactical=True)
    sheet = Sheet(workbook({"Tactical, 2026-03-01": rows_of(tactical), "Later": rows_of(GAMES[0])}))
    assert (sheet.every_game(), sheet.played(1), sheet.played(2)) == ([tactical, GAMES[0]], "2026-03-01T00:00:00", "")


def test_the_commands_take_a_workbook_and_name_the_tabs_that_they_left_out(nothanks, tmp_path):
    (path := tmp_path / "evening.xlsx").write_bytes(evening())
    assert "No game was found on the tab “Notes”" in nothanks("library", "add", path, "--library", tmp_path / "l")[1]
    players = json.loads(nothanks("review", path, "--game", 2, "--rollouts", 2, "--json")[1])["players"]
    assert [each["score"] for each in players] == list(GAMES[1].table.scores)


def padded(data, size):
    with zipfile.ZipFile(file := io.BytesIO(data), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding.xml", b" " * size)
    return file.getvalue()


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (
            workbook({"A": rows_of(GAMES[0]), "B": [[], [], *rows_of(GAMES[1])[:4], ["#N/A", "Cy", 0]]}),
            "Tab “B”: Row 7",
        ),
        (workbook({"A": rows_of(GAMES[0]), "B": [["card", "chips"], [3, 0]]}), "Tab “B”.*“taker” is missing"),
        (workbook({"A": []}), "empty"),
        (workbook({"A": [[1], *[[]] * 2000, {"XFD": 1}]}), "limit of 2,000,000"),
        (padded(evening(), 21_000_000), "limit is 20 MB"),
        (evening()[:3000], "damaged"),
        (b"\xd0\xcf\x11\xe0" + bytes(2000), "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_workbook_that_cannot_be_read_is_refused_with_the_cause(data, reason):
    with pytest.raises(InputError, match=reason):
        read_contents(data)


@pytest.mark.parametrize(
    ("language", "encoding", "names"),
    [
        ("pl-PL", "cp1250", ("Łukasz", "Paweł", "Małgorzata")),
        ("el", "cp1253", ("Γιώργος", "Ελένη", "Νίκος")),
        ("ru-RU", "cp1251", ("Дмитрий", "Ольга", "Иван")),
        ("tr-TR", "cp1254", ("Şükrü", "Çağla", "Işıl")),
        ("ja-JP", "cp932", ("さくら", "健太", "ソラ")),
        ("zh-TW", "cp950", ("怡君", "志明", "雅婷")),
        ("pt-BR", "cp1252", ("João", "Inês", "Conceição")),
    ],
)
def test_excels_csv_is_read_in_the_code_page_of_the_users_language(monkeypatch, language, encoding, names):
    record = random_record(3, names=names)
    data = write_sheet(record).encode(encoding)
    assert read_game(data, code_page=code_page_of(language)) == record
    monkeypatch.setenv("LC_ALL", f"{language.replace('-', '_')}.UTF-8")
    assert read_game(data) == read_game(write_sheet(record).encode()) == record


@pytest.mark.parametrize("names", [("Łukasz", "Paweł", "Małgorzata"), ("Łukasz", "Bo", "Cy")])
def test_a_misread_sheet_shows_its_names_and_is_mended_by_naming_its_encoding(nothanks, tmp_path, names):
    def run(*words):
        return "".join(nothanks("library", *words, "--library", tmp_path / "l")[1:])

    (path := tmp_path / "sheet.csv").write_bytes(write_sheet(random_record(3, names=names)).encode("cp1250"))
    assert all(part in run("add", path) for part in ("£ukasz", "cp1252", "--encoding"))
    assert "£ukasz" in nothanks("review", path, "--rollouts", 2)[2]
    assert "“polish” is not a text encoding" in run("add", path, "--encoding", "polish")
    assert "1 game replaced" in run("add", path, "--encoding", "windows-1250")
    run("add", path)
    (game,) = json.loads(run("list", "--json"))
    assert tuple(player["name"] for player in game["players"]) == names


@pytest.mark.parametrize(
    "error", [RowError(3, "bad"), GameChoiceError(2, None), BrokenRecordError(1, "No."), CorrectionError("Near.")]
)
def test_a_refusal_can_be_sent_to_another_process(error):
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), str(copy), vars(copy)) == (type(error), str(error), vars(error))
