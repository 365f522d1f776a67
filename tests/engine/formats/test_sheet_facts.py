"""A sheet's rules, dates and results."""

import json
import random
from dataclasses import replace

import pytest

from engine import InputError
from engine.formats.saved_game import read_game
from engine.formats.score_sheet import Sheet, write_sheet
from engine.formats.sheet_facts import SheetRules
from engine.record import Record, Round
from engine.rules import Rules
from engine.table import Table
from tests.helpers import random_record

NAMES = ("Ann", "Bo", "Cy")
GAME = random_record(3, names=NAMES)
TACTICAL = random_record(3, names=NAMES, tactical=True)


def sheet(record, **columns):
    rows = [[each.card, record.names[each.taker], each.chips, *columns.values()] for each in record.entries]
    return "".join(",".join(map(str, row)) + "\n" for row in [["card", "taker", "chips", *columns], *rows]).encode()


def test_a_tactical_sheet_is_asked_about_until_something_says_its_rules(nothanks, tmp_path):
    (path := tmp_path / "sheet.csv").write_bytes(sheet(TACTICAL))
    status, _, said = nothanks("library", "add", path, "--library", tmp_path / "l")
    assert (status, "probably tactical" in said, "--tactical" in said) == (2, True, True)
    assert "the tactical variant" in nothanks("library", "add", path, "--tactical", "--library", tmp_path / "l")[1]
    result = json.loads(nothanks("review", path, "--tactical", "--rollouts", 2, "--json")[1])
    assert [each["score"] for each in result["players"]] == [seat.score for seat in TACTICAL.table.seats]
    assert result["rules"].startswith("the tactical variant: 10 chips each")
    assert read_game(sheet(TACTICAL, variant="Tactical")) == read_game(b"Tactical game\n" + sheet(TACTICAL)) == TACTICAL
    standard = read_game(sheet(TACTICAL), said=SheetRules(removed=9))
    assert (standard.opening.rules, read_game(write_sheet(standard).encode())) == (Rules(11), standard)


def test_other_starting_chips_are_named_and_no_row_is_blamed():
    record = Record(NAMES, Table.new(3, Rules(20)))
    for card in random.Random(1).sample(range(3, 36), 24):
        tables = (record := record.reveal(card)).table.going_round()
        table = tables[min(2 * card // 3, len(tables) - 1)]
        record = record.finish_card(table.turn, table.pot)
    with pytest.raises(InputError, match=r"^The sheet fits only a game with at least \d\d starting chips"):
        read_game(sheet(record), NAMES)
    assert (
        read_game(sheet(record, start=20), NAMES)
        == read_game(sheet(record), NAMES, said=SheetRules(start=20))
        == record
    )


def test_fewer_removed_cards_are_named_and_read():
    cards = [*GAME.entries, *(Round(card, 0, GAME.table.turn) for card in GAME.table.unseen[:4])]
    record = replace(GAME, opening=Table.new(3, Rules(11, 5)), entries=tuple(cards))
    with pytest.raises(InputError, match="at most 5 cards removed"):
        read_game(sheet(record))
    assert read_game(sheet(record), said=SheetRules(removed=5)) == record


@pytest.mark.parametrize(
    ("columns", "played"),
    [
        ({"date": "2026-03-01"}, "2026-03-01T00:00:00"),
        ({"Datum": "1.3.2026", "Uhrzeit": "20:15"}, "2026-03-01T20:15:00"),
        ({"date": "14/03/2026"}, "2026-03-14T00:00:00"),
        ({"date": "14/03/2026 8:15"}, "2026-03-14T08:15:00"),
        ({"date": "3/14/26"}, "2026-03-14T00:00:00"),
        ({"played": "1 March 2026"}, "2026-03-01T00:00:00"),
        ({"date": "2026-03-01T23:30:00-05:00"}, "2026-03-01T23:30:00-05:00"),
        ({"date": "Sun 01.03.2026"}, "2026-03-01T00:00:00"),
        ({"date": "3. März 2026"}, "2026-03-03T00:00:00"),
        ({"date": "3 avril 2026", "heure": "20h15"}, "2026-04-03T20:15:00"),
        ({"date": "2026/03/01 8:15:00 PM GMT-5"}, "2026-03-01T20:15:00-05:00"),
        ({"date": "2026-03-01", "time": "8:15 PM GMT-5"}, "2026-03-01T20:15:00-05:00"),
        ({"date": "2026-03-01", "time": "25 min"}, "2026-03-01T00:00:00"),
        ({"date": "2026年3月1日"}, "2026-03-01T00:00:00"),
        ({"date": "20260301"}, "2026-03-01T00:00:00"),
        ({"date": "4-Mar-26"}, "2026-03-04T00:00:00"),
        ({"date": "04/04/2026"}, "2026-04-04T00:00:00"),
        ({"date": "03/04/2026 20.15.00"}, None),
        *(({"date": day}, None) for day in ("Fri 03/04/2026", "03-04-26", "31.02.2026", "2026-13-01", "13 April")),
        *(({"day": day}, "") for day in ("Friday", "2", "20:15")),
    ],
)
def test_a_date_is_read_rightly_or_refused(columns, played):
    found = Sheet(sheet(GAME, **columns))
    if played is None:
        with pytest.raises(InputError, match=f"The date “{columns['date']}”"):
            found.played(1)
    else:
        assert found.played(1) == played


@pytest.mark.parametrize(
    ("title", "played"),
    [
        ("Game night 2026-03-01", "2026-03-01T00:00:00"),
        ("Game night 13/04/2026,,", "2026-04-13T00:00:00"),
        ("Spieleabend am 3. März 2026", "2026-03-03T00:00:00"),
        ('"Game 2, March 4th, 2026 8:15 PM"', "2026-03-04T20:15:00"),
        ("Runde 2 vom 1.3.26", "2026-03-01T00:00:00"),
        ("League 2026 game 3", ""),
        ("Scores 12-33-40", ""),
        ("Game night 03/04/2026", None),
        ("Game night 31.02.2026", None),
        ("Game night 31 February 2026", None),
    ],
)
def test_a_title_may_give_the_date(title, played):
    found = Sheet(f"{title}\n".encode() + sheet(GAME))
    if played is None:
        with pytest.raises(InputError, match="The date"):
            found.played(1)
    else:
        assert found.played(1) == played


def test_one_date_that_only_one_order_can_read_settles_the_others():
    games = (sheet(random_record(seed), date=day) for seed, day in ((3, "03/04/2026"), (4, "Fri 17/04/2026")))
    assert Sheet(b"".join(games)).played(1) == "2026-04-03T00:00:00"


@pytest.mark.parametrize("part", ["score", "stack"])
def test_results_under_a_game_are_checked(part):
    def with_results(more):
        rows = (f"{name},{getattr(seat, part) + more}\n" for name, seat in zip(NAMES, GAME.table.seats, strict=True))
        return sheet(GAME) + f"Final {part}s\n{''.join(rows)}".encode()

    assert read_game(with_results(0)) == GAME
    with pytest.raises(InputError, match=f"Row 27: it gives Ann {getattr(GAME.table.seats[0], part) + 1}, but"):
        read_game(with_results(1))


@pytest.mark.parametrize(("serial", "played"), [(46102, "2026-03-21T00:00:00"), (46102.75, "2026-03-21T18:00:00")])
def test_a_spreadsheets_count_of_days_is_a_date(serial, played):
    assert Sheet(sheet(GAME, date=serial)).played(1) == played
