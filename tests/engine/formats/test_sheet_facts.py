"""A sheet's rules, dates and results."""

import json
import random
from dataclasses import replace

import pytest

from engine import InputError
from engine.formats.saved_game import read_game
from engine.formats.score_sheet import Sheet, write_sheet
from engine.formats.sheet_facts import SheetRules, dates_played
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
        ({"date": "3/14/26"}, "2026-03-14T00:00:00"),
        ({"played": "1 March 2026"}, "2026-03-01T00:00:00"),
        ({"date": "2026-03-01T23:30:00-05:00"}, "2026-03-01T23:30:00-05:00"),
        ({"day": "Friday"}, None),
    ],
)
def test_the_date_played_is_kept(columns, played):
    assert dates_played(Sheet(sheet(GAME, **columns)).games) == [played]


def test_a_title_may_give_the_date_and_a_doubtful_one_is_refused():
    assert dates_played(Sheet(b"Game night 2026-03-01\n" + sheet(GAME)).games) == ["2026-03-01T00:00:00"]
    with pytest.raises(InputError, match="03/04/2026"):
        dates_played(Sheet(sheet(GAME, date="03/04/2026")).games)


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
    assert dates_played(Sheet(sheet(GAME, date=serial)).games) == [played]
