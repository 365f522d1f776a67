import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dashboard.state.playing import Playing
from dashboard.state.visit import Visit
from engine import Action, InputError
from engine.formats.files import from_inert, inert
from engine.formats.saved_game import read_game, write_json
from engine.formats.score_sheet import GameChoiceError, SeatOrderError, Sheet, why_no_sheet, write_sheet
from engine.table import read_table
from tests.benchmarks import slips
from tests.dashboard.state.visiting import reloaded
from tests.helpers import AWKWARD_NAMES, random_record

GAME = random_record(3, names=("Zoë", "Bo Li", "Cy"))
SHEET = write_sheet(GAME).replace("\r\n", "\n")
ROWS = [line.split(",") for line in SHEET.splitlines()]
names = st.permutations([*AWKWARD_NAMES, 'a,"b"', "'=x", "-", "#1", "Total"])
games = st.builds(random_record, st.integers(0, 9999), st.integers(3, 7), st.integers(1, 24), names)


def read_every(data):
    return Sheet(data).every_game()


def text_of(rows, separator=","):
    return "".join(separator.join(row) + "\n" for row in rows)


@given(st.integers(0, 999), st.integers(3, 7), st.integers(0, 23), names, st.booleans(), st.booleans())
def test_games_round_trip_through_json_and_links(seed, players, cards, names, tactical, picked_up):
    record = random_record(seed, players, cards, names, tactical)
    if picked_up:
        record = record.pick_up(read_table("21:3/20,22:5" + "/-" * (players - 1), turn=1)).play(Action.PASS)
    assert read_game(write_json(record).encode()) == record
    assert reloaded(Visit(playing=Playing(record))).playing.record == record


@given(games)
def test_games_round_trip_through_sheets(record):
    assert read_game(write_sheet(record).encode(), record.names) == record


@given(games)
def test_our_own_sheet_loads_again_however_short(record):
    read = read_game(write_sheet(record).encode())
    assert read.opening.in_turn_order(read.names) == record.opening.in_turn_order(record.names)
    assert [move.table.position() for move in read.moves] == [move.table.position() for move in record.moves]


def test_a_short_sheet_asks_for_the_seat_order_and_names_no_flag():
    with pytest.raises(SeatOrderError, match=r"in seat order\.$"):
        read_game(b"card,taker,chips\n33,C,5\n")


RESAVED = {
    "byte-order mark and CRLF": SHEET.replace("\n", "\r\n").encode("utf-8-sig"),
    "old Mac": SHEET.replace("\n", "\r").encode(),
    "Windows-1252": SHEET.encode("cp1252"),
    "UTF-16 with tabs": text_of(ROWS, "\t").encode("utf-16"),
    "UTF-16 without a mark": SHEET.encode("utf-16-be"),
    "semicolons": ("sep=;\n" + text_of(ROWS, ";")).encode(),
    "quoted and padded": text_of([[f' "{cell}"' for cell in row] for row in ROWS]).encode(),
    "other order and case": text_of([[c.upper() for c in ROWS[0][::-1]]] + [r[::-1] for r in ROWS[1:]]).encode(),
    "title": f"Friday: card, taker and chips as we played,,\n,,\n{SHEET}".encode(),
    "blank rows": SHEET.replace("\n", "\n,,\n\n").encode(),
    "extra columns": text_of([["", str(n), *row, "note"] for n, row in enumerate(ROWS)]).encode(),
    "decimals": text_of(ROWS[:1] + [[f"{a},0", b, f"{c},00"] for a, b, c in ROWS[1:]], ";").encode(),
    "exponents": text_of(ROWS[:1] + [[f"{int(a):.2E}", b, c] for a, b, c in ROWS[1:]]).encode(),
    "totals and notes": f"{SHEET}Total,,77\nGood game!\n".encode(),
    "more notes and totals": f"{SHEET},,93\nWinner,Cy\nGood game, thanks all\n33,94,53\nCy,33\nCy 33 Zoë 4\n".encode(),
    "notes between cards": text_of([*ROWS[:9], ["Tea break", "back at nine"], ["Cy is cross"], *ROWS[9:]]).encode(),
    "other headings": text_of([["Card #", "Taken by", "Counters"], *ROWS[1:]]).encode(),
    "a column that counts the cards": text_of([[str(n or "round"), *row] for n, row in enumerate(ROWS)]).encode(),
    "rows without separators": text_of([row if n % 4 < 3 else [" ".join(row)] for n, row in enumerate(ROWS)]).encode(),
    "only spaces": text_of(ROWS, " ").encode(),
    "repeated headings": text_of(ROWS[:9] + ROWS[:1] + ROWS[9:]).encode(),
    "names in another case": text_of(ROWS[:15] + [[a, b.upper(), c] for a, b, c in ROWS[15:]]).encode(),
    "German headings": text_of([["Karte", "Spieler", "Chips"], *ROWS[1:]]).encode(),
    "French headings": text_of([["Carte", "Joueur", "Jetons"], *ROWS[1:]]).encode(),
    "newest first": text_of([ROWS[0], *ROWS[:0:-1]]).encode(),
    "a blank row and a new day within a game": text_of(
        [["date", *ROWS[0]], *(["2026-03-01", *r] for r in ROWS[1:13]), [], *(["2026-03-02", *r] for r in ROWS[13:])]
    ).encode(),
    "JSON in UTF-16": write_json(GAME).replace("\n", "\r\n").encode("utf-16"),
    "JSON in Windows-1252": write_json(GAME).encode("cp1252"),
}


@pytest.mark.parametrize("way", RESAVED)
def test_a_file_saved_again_reads_as_the_clean_one(way):
    assert read_game(RESAVED[way]) == GAME


@pytest.mark.parametrize("name", ["Inès", "Iñigo", "Åsa", "Øyvind", "Anaïs", "Cœur", "Þór", "D’Arcy"])
def test_western_names_in_windows_1252_are_read_right(name):
    record = random_record(3, names=(name, "Bo", "Cy"))
    assert read_game(write_sheet(record).encode("cp1252")) == record


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        (["36", *ROWS[5][1:]], "36"),
        ([ROWS[1][0], *ROWS[5][1:]], "twice"),
        ([*ROWS[5][:2], "2.5"], "2.5"),
        ([*ROWS[5][:2], ""], "empty"),
        ([*ROWS[5][:2], str(int(ROWS[5][2]) + 1)], "cannot take"),
        ([ROWS[5][0], "Di", ROWS[5][2]], "Di"),
        ([ROWS[5][0], "", "0"], "taker"),
        (["#N/A", *ROWS[5][1:]], "#N/A"),
        (["Cy took the 9 with 0"], "may be a card"),
        (["9 Bo Li"], "may be a card"),
        (["nine", "Cy", "none"], "nine"),
    ],
)
def test_a_bad_row_is_refused_with_its_number(row, reason):
    sheet = "A title\n\n" + text_of([*ROWS[:5], row, *ROWS[6:]])
    with pytest.raises(InputError, match=f"Row 8: .*{reason}"):
        read_game(sheet.encode(), GAME.names)


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (write_json(GAME).replace('"version": 1', '"version": 3').encode(), "newer release"),
        (b" " * 1_000_001, "1 MB"),
        (b"", "empty"),
        (b"PK\x03\x04", "CSV UTF-8"),
        (bytes(range(256)), "CSV UTF-8"),
        (b"Play ID,Date,Player,Score,Winner\n1,2026-03-01,Ann,33,1\n", "log of plays"),
        (b"card,player,chips,move\n" + b"30,A,0,pass\n30,B,1,pass\n30,C,2,pass\n30,A,3,pass\n", "each move"),
        (b"33,Cy,5\n" + SHEET.encode(), "Row 1: .*above the headings"),
        (b"card,taker\n3,A\n", "chips"),
        (b"card,taker,chips,chips\n3,A,0,1\n", "two"),
        (b'{"format": "nothanks-game", \n"version": }', "line 2"),
        (b'{"a":' + b"[" * 100_000, "nested"),
        ((SHEET + f"{GAME.table.unseen[0]},Cy,0\n").encode(), "Row 26"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unreadable_files_are_refused(data, reason):
    with pytest.raises(InputError, match=reason):
        read_game(data)


def test_a_misspelt_name_is_named():
    with pytest.raises(InputError, match=r"Row 25: .*“Zoey” is not one of"):
        read_game(text_of([*ROWS[:-1], [ROWS[-1][0], "Zoey", ROWS[-1][2]]]).encode())


def test_sheets_are_inert_in_spreadsheets():
    sheet = write_sheet(random_record(3, names=("=1+1", "@x", "+y")))
    assert {line.split(",")[1] for line in sheet.splitlines()[1:]} == {"'=1+1", "'@x", "'+y"}


def test_a_game_that_a_sheet_cannot_hold_says_why():
    assert "standard" in why_no_sheet(random_record(1, tactical=True))
    assert "still on offer" in why_no_sheet(random_record(1, cards=0).reveal(9))
    assert why_no_sheet(GAME) is None


OTHER = random_record(4, names=GAME.names)
OTHER_ROWS = [line.split(",") for line in write_sheet(OTHER).splitlines()]
TWO_GAMES = {
    "a game column": [["Game", *ROWS[0]], *(["1", *row] for row in ROWS[1:]), *(["2", *row] for row in OTHER_ROWS[1:])],
    "a round on its first row": [
        ["round", *ROWS[0]],
        *(
            [name * (not at), *row]
            for name, rows in (("1", ROWS), ("2", OTHER_ROWS))
            for at, row in enumerate(rows[1:])
        ),
    ],
    "two tables, row about": [
        ["Table", *ROWS[0]],
        *(
            [name, *row]
            for pair in zip(ROWS[1:], OTHER_ROWS[1:], strict=True)
            for name, row in zip("AB", pair, strict=True)
        ),
    ],
    "a title": [*ROWS, [], ["Game 2"], *OTHER_ROWS[1:]],
    "nothing": [*ROWS, *OTHER_ROWS[1:]],
    "game numbers that start again": [
        ["date", "game", *ROWS[0]],
        *([day, "1", *row] for day, rows in (("1.3.2026", ROWS), ("8.3.2026", OTHER_ROWS)) for row in rows[1:]),
    ],
    "headings again": [*ROWS, ["Winner", "Cy"], ["Game 2"], *(row[::-1] for row in OTHER_ROWS)],
}


@pytest.mark.parametrize("way", TWO_GAMES)
def test_one_of_several_games_is_chosen(way):
    data = text_of(TWO_GAMES[way]).encode()
    assert [read_game(data, GAME.names, game=number) for number in (1, 2)] == [GAME, OTHER]
    for number in (None, 0, 3):
        with pytest.raises(GameChoiceError, match="holds 2 games"):
            read_game(data, game=number)


def test_two_tables_that_played_one_deal_are_both_read_and_never_cut_to_one():
    others = dict(zip(GAME.names, ("Di", "Ed", "Flo"), strict=True))
    rows = [*(["1", *row] for row in ROWS[1:]), *(["2", card, others[name], chips] for card, name, chips in ROWS[1:])]
    first, second = read_every(text_of([["table", *ROWS[0]], *rows]).encode())
    assert (first, second.entries, second.names) == (GAME, GAME.entries, tuple(others.values()))
    assert read_every(text_of([["corner", *ROWS[0]], *rows]).encode()) == [first, second]
    with pytest.raises(InputError, match=r"Row 26: .* twice"):
        read_every(text_of([["corner", *ROWS[0]], *rows[:25]]).encode())
    assert read_every(text_of([*ROWS, [ROWS[1][0], "in all", "80"]]).encode()) == [GAME]


def test_a_slip_is_blamed_on_its_own_row():
    record = random_record(7, 4, passing=0.85)
    found = Counter(outcome for _, outcome in slips.outcomes(record, record.names, random.Random(0)))
    assert found["first"] > 6 * (found["also"] + found["not"])
    assert found["first"] > 100


@pytest.mark.parametrize("players", [None, ("A", "B", "C")])
def test_the_mistaken_rule_is_named(players):
    rows, seat = [ROWS[0]], 0
    for card, chips in zip(range(3, 13), [4, 0, 2, 1, 5, 3, 0, 2, 2, 1], strict=True):
        rows.append([str(card), "ABC"[(seat + chips) % 3], str(chips)])
        seat += chips + 1
    with pytest.raises(InputError, match="turn moves on after a take"):
        read_game(text_of(rows).encode(), players)


@pytest.mark.parametrize("name", ["A;=1+1;", "＝1+1", "'=x", 'B; "@x', "a;b"])
def test_a_name_stays_text_where_a_spreadsheet_splits_on_semicolons(name):
    assert not any(part.strip(' "').startswith(tuple("=+-@＝")) for part in inert(name).split(";"))
    assert from_inert(inert(name)) == name
