"""A person is not a spelling, and a game that was played once is stored once."""

import shutil
import tempfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as some
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from analysis.library import identity, importing
from analysis.library.answers import Answer
from analysis.library.exchange import read_contents, write_export
from analysis.library.friends import people_in
from analysis.library.importing import Contents, CorrectionError
from analysis.library.store import Store
from analysis.library.stored_game import StoredGame
from analysis.library.words import doubts_of
from analysis.play.setup import Setup
from dashboard.state.autosave import Autosave
from dashboard.state.playing import Playing
from engine import InputError
from engine.formats.saved_game import read_game
from engine.formats.score_sheet import write_sheet
from engine.scoring import win_shares
from tests.helpers import DATA, MIDDLE, add_games, random_record, with_last_card_changed

NAMES = ("Ann", "Bo", "Cy")
GAMES = [random_record(seed, names=NAMES) for seed in range(4)]
CORRECTED = with_last_card_changed(GAMES[0])


def sheet(record, cards=24, names=None):
    return StoredGame.of(replace(record, entries=record.entries[:cards], names=names or record.names), None)


def exported(store):
    return read_contents(write_export(store).encode())


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "library.sqlite")


def test_half_a_sheet_makes_way_for_the_whole_in_any_seating_and_that_can_be_undone(store):
    add_games(store, [replace(sheet(GAMES[1], 12), setup=Setup(me=2))])
    turned = read_game(write_sheet(GAMES[1]).encode(), ["Bo", "Cy", "Ann"])
    assert add_games(store, [sheet(turned), sheet(GAMES[1], 12)]) == [False, False]
    assert [(game.record, game.setup.me) for game in store.games()] == [(GAMES[1], 2)]
    assert importing.undo(store) == (1, 0)
    assert [game.cards for game in store.games()] == [12]


@pytest.mark.parametrize(("replacing", "expected"), [(True, [CORRECTED]), (False, [GAMES[0], CORRECTED])])
def test_a_correction_is_asked_about(store, replacing, expected):
    add_games(store, [sheet(GAMES[0])])
    with pytest.raises(CorrectionError):
        add_games(store, [sheet(GAMES[1]), sheet(CORRECTED)])
    assert len(store.games()) == 1
    add_games(store, [sheet(CORRECTED)], replacing=replacing)
    assert add_games(store, [sheet(GAMES[0]), sheet(CORRECTED)]) == [False, False]
    assert [game.record for game in store.games()] == expected


@pytest.mark.parametrize(
    ("record", "names", "day", "unasked"),
    [
        (GAMES[0], NAMES, 8, "not replaced"),
        (GAMES[0], ("Ann", "Bob", "Cy"), 1, "not replaced"),
        (GAMES[0], ("Ann", "BO", "Cy"), 1, None),
        (GAMES[0], ("Di", "Ed", "Flo"), 1, "strangers"),
        (CORRECTED, ("Di", "Ed", "Flo"), 8, "strangers"),
    ],
)
def test_a_corrected_date_or_name_replaces_the_stored_one_when_asked(store, record, names, day, unasked):
    add_games(store, [replace(sheet(GAMES[0]), played="2026-03-01T00:00:00", setup=Setup(me=2))])
    (before,) = store.games()
    corrected = replace(sheet(record, names=names), played=f"2026-03-0{day}T00:00:00")
    assert list(doubts_of(importing.add(store, [Contents([corrected])]))) == [unasked] * bool(unasked)
    if unasked == "strangers":
        importing.undo(store)
    add_games(store, [corrected], replacing=True)
    found = [(game.key, game.record, game.played, game.setup) for game in store.games()]
    assert found == [(before.key, corrected.record, corrected.played, before.setup)]
    importing.undo(store)
    assert store.games() == [before]


def test_a_sheet_that_is_added_again_after_an_undo_comes_as_it_now_is(store):
    add_games(store, [replace(sheet(GAMES[0]), played="2026-03-01T00:00:00")])
    importing.undo(store)
    add_games(store, [replace(sheet(GAMES[0], names=("Ann", "Bob", "Cy")), played="2026-03-08T00:00:00")])
    assert [(game.names[1], game.played[:10]) for game in store.games()] == [("Bob", "2026-03-08")]


def test_replacing_spares_another_table_that_played_the_same_deal(store):
    tables = [sheet(GAMES[0]), sheet(GAMES[0], names=("Di", "Ed", "Flo"))]
    add_games(store, tables[:1])
    assert add_games(store, tables[::-1], replacing=True) == [True, False]


@pytest.mark.parametrize("cards", [7, 11, 12, 24])
@pytest.mark.parametrize("rows", [(0, 1), (1, 3), (3, 6), (2, 5)])
def test_a_correction_of_any_two_rows_is_found_in_a_game_of_any_length(cards, rows):
    entries = list(GAMES[0].entries)
    for row, card in zip(rows, GAMES[0].table.unseen, strict=False):
        entries[row] = replace(entries[row], card=card)
    pair = (sheet(replace(GAMES[0], entries=tuple(entries)), cards), sheet(GAMES[0]))
    for new, stored in (pair, pair[::-1]):
        assert identity.Index([stored]).alike(new) == [(identity.Likeness.CORRECTION, stored)]


def test_a_new_game_is_compared_with_hardly_any_of_the_stored_ones(store, monkeypatch):
    compared, likeness = [], identity._likeness
    monkeypatch.setattr(identity, "_likeness", lambda *pair: compared.append(pair) or likeness(*pair))
    assert all(add_games(store, [sheet(random_record(seed)) for seed in range(300)]))
    assert len(compared) < 5


@pytest.mark.parametrize("spelling", ["D’Arcy", "d'arcy\u200e", "D´Ar\u00adcy"])
def test_one_name_typed_two_ways_is_one_person(store, spelling):
    add_games(store, [sheet(GAMES[0], names=("D'Arcy", "Bo", "Cy")), sheet(GAMES[1], names=(spelling, "Bo", "Cy"))])
    assert {game.names[0] for game in store.games()} == {"D'Arcy"}


def test_a_merge_leaves_one_of_two_equal_games(store):
    add_games(store, [sheet(GAMES[0]), sheet(GAMES[0], names=("Ana", "Bob", "Cyrus"))])
    store.rename("Ana", "Ann")
    assert (len(store.games()), people_in(store.games())["ann"].to_dict()["games"]) == (1, 1)


def test_drills_follow_a_game_that_two_libraries_hold_under_other_ids(store, tmp_path):
    other = Store(tmp_path / "other")
    for each in (store, other):
        add_games(each, [sheet(GAMES[0])])
        each.set_own_name("Ann")
    times = (f"2026-03-{day}T20:15:00" for day in (10, 11, 14))
    other.add_answers(Answer(time, MIDDLE, "mixed", "Take", True, "", MIDDLE, other.games()[0].key) for time in times)
    importing.add(store, [exported(other)])
    assert [(each.game, each.asked) for each in store.schedules()] == [(store.games()[0].key, 3)]


def test_a_released_library_is_read_unchanged_and_upgraded_by_the_first_write(store):
    shutil.copy(DATA / "library-version-1.sqlite", store.path)
    games = store.games()
    assert store.path.read_bytes() == (DATA / "library-version-1.sqlite").read_bytes()
    store.rename("Bo", "Bob")
    importing.add(store, [read_contents((DATA / "library-export-1.json").read_bytes())])
    assert [game.moves for game in store.games()] == [game.moves for game in games]
    assert (store.games()[0].names, len(store.schedules())) == (("Zoë", "Bob", "Cy"), 1)


SIDES = some.integers(0, 1)
NUMBERS = some.integers(0, len(GAMES) - 1)


class TwoLibraries(RuleBasedStateMachine):
    """Beside each library, a plain list of the games that it should hold."""

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.stores = [Store(Path(self.folder.name, side)) for side in "ab"]
        self.held = [set(), set()]
        self.brought = [None, None]  # by the last import, while it can be undone
        self.exports = []
        self.renames = 0

    def teardown(self):
        self.folder.cleanup()

    def games(self, side, **options):
        firsts = [game.entries[:3] for game in GAMES]
        return [(firsts.index(game.record.entries[:3]), game) for game in self.stores[side].games(**options)]

    def add(self, side, contents, numbers):
        importing.add(self.stores[side], [contents])
        self.brought[side] = numbers - self.held[side] or self.brought[side]
        self.held[side] |= numbers

    @rule(side=SIDES, number=NUMBERS, misspelt=some.booleans())
    def add_a_sheet(self, side, number, misspelt):
        self.add(side, Contents([sheet(GAMES[number], names=("Ana", "Bo", "Cy") if misspelt else None)]), {number})

    @rule(side=SIDES, number=NUMBERS, seat=some.integers(0, 2))
    def follow_a_game_and_rename_meanwhile(self, side, number, seat):
        if number in self.held[side] or number in dict(self.games(side, deleted=True)):
            return
        start = replace(GAMES[number], entries=GAMES[number].entries[:5])
        autosave, playing = Autosave(), Playing(start, Setup())
        autosave.save(self.stores[side], playing, None)
        self.rename(side, seat)
        playing.change(GAMES[number])
        assert autosave.save(self.stores[side], playing, start) is None
        self.held[side].add(number)

    @rule(side=SIDES, seat=some.integers(0, 2))
    def rename(self, side, seat):
        if games := self.stores[side].games():
            self.renames += 1
            self.stores[side].rename(games[-1].names[seat], f"{NAMES[seat]} {self.renames}")
            self.brought[side] = None

    @rule(side=SIDES)
    def merge(self, side):
        names = list(dict.fromkeys(game.names[0] for game in self.stores[side].games()))
        if len(names) > 1:
            self.stores[side].rename(*names[:2])
            self.brought[side] = None

    @rule(side=SIDES, number=NUMBERS)
    def delete(self, side, number):
        if game := dict(self.games(side)).get(number):
            self.stores[side].delete(game.key)
            self.held[side].remove(number)

    @rule(side=SIDES, number=NUMBERS)
    def restore(self, side, number):
        if game := dict(self.games(side, deleted=True)).get(number):
            with suppress(InputError):  # if it is there again
                self.stores[side].restore(game.key)
            self.held[side].add(number)

    @rule(side=SIDES)
    def undo_the_import(self, side):
        if self.brought[side]:
            importing.undo(self.stores[side])
            self.held[side] -= self.brought[side]
            self.brought[side] = None

    @rule(side=SIDES)
    def export(self, side):
        self.exports.append((exported(self.stores[side]), set(self.held[side])))

    @rule(side=SIDES, which=some.integers(0, 9))
    def import_an_export(self, side, which):
        if self.exports:
            self.add(side, *self.exports[which % len(self.exports)])

    @invariant()
    def each_game_is_there_once_and_each_record_is_a_plain_count(self):
        for side, store in enumerate(self.stores):
            assert sorted(number for number, _ in self.games(side)) == sorted(self.held[side])
            # The third seat is never misspelt, so it is one person in every game.
            records = [each.to_dict() for each in people_in(store.games()).values() if each.name.startswith("Cy")]
            wins = [win_shares([seat.score for seat in GAMES[number].table.seats])[2] for number in self.held[side]]
            assert [(each["games"], each["wins"]) for each in records] == [(len(wins), sum(wins))] * bool(wins)


@pytest.fixture(autouse=True)
def _no_grading(monkeypatch):
    monkeypatch.setattr("dashboard.state.autosave.BACKGROUND.wake", lambda _: None)


TestTwoLibraries = TwoLibraries.TestCase
TestTwoLibraries.settings = settings(max_examples=15, stateful_step_count=20)
