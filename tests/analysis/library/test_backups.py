"""An export restores the whole library, and replaces no file in which anything would be lost."""

import json
import tempfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as some

from analysis.library import importing
from analysis.library.answers import Answer
from analysis.library.exchange import lost_by_replacing, read_contents, write_export
from analysis.library.store import Store
from analysis.library.stored_game import StoredGame
from analysis.play.setup import Setup, write_saved
from analysis.players.styles import MIXED
from engine import InputError
from engine.formats.score_sheet import write_sheet
from engine.rules import Standing
from engine.table import Table
from tests.helpers import MIDDLE, add_games, random_record, with_last_card_changed

NAMES = [("Ann", "Bo", "Cy"), ("You", "bo", "Di"), ("Anne", "Ann", "Cy"), ("Player 1", "Player 2", "Player 3")]
ROUND = replace(random_record(0), opening=Table.new(3, standing=Standing((), 1)))
RECORDS = [
    *(record := random_record(0), with_last_card_changed(record), random_record(1)),
    *(replace(record, entries=record.entries[:cards]) for cards in (1, 2, 12)),
    *(ROUND, with_last_card_changed(ROUND), ROUND.next_round().reveal(30)),
]
TIMES = ["", "2026-03-01T00:00:00", "2026-03-01T20:15:00-05:00", "2026-03-02T01:00:00+09:00"]


def a_game(record, names, setup, key, played):
    if record.table.is_match:
        setup = Setup(match="ab", round=2 - record.table.standing.rounds)
    return StoredGame.of(replace(record, names=names), setup, key, played)


SETUPS = [None, Setup(), Setup(me=1), Setup(bots=(MIXED, MIXED))]
GAMES = some.builds(a_game, *map(some.sampled_from, (RECORDS, NAMES, SETUPS, ["a1", "a2", None], TIMES)))
PEOPLE = some.sampled_from(["Ann", "Anne", "Bo", "Di", "You"])


def answer(store, time, right, is_drill):
    game = next((game.key for game in store.games()[:is_drill]), "")
    store.add_answers([Answer(time, MIDDLE, "mixed", "Take", right, "", MIDDLE * bool(game), game)])


STEPS = some.one_of(
    some.tuples(some.just(Store.save), GAMES, some.just([])),
    some.tuples(some.just(Store.save), GAMES, some.just([])),
    some.tuples(some.just(lambda store, game, way: add_games(store, [game], replacing=way)), GAMES, some.booleans()),
    some.tuples(some.just(Store.rename), PEOPLE, PEOPLE),
    some.tuples(some.just(Store.set_own_name), PEOPLE),
    some.tuples(some.just(Store.forget), PEOPLE),
    some.tuples(some.just(Store.delete), some.just("a2")),
    some.tuples(some.just(answer), some.sampled_from(TIMES[1:]), some.booleans(), some.booleans()),
)


@settings(max_examples=80)
@given(some.lists(STEPS, min_size=4, max_size=12))
def test_export_then_import_is_the_identity(steps):
    with tempfile.TemporaryDirectory() as folder:
        store, restored = (Store(Path(folder, name)) for name in "ab")
        for step, *arguments in steps:
            with suppress(InputError):
                step(store, *arguments)
        backup = write_export(store)
        for target in (restored, restored, store):
            importing.add(target, [read_contents(backup.encode())])
            assert (target.games(), write_export(target)) == (store.games(), backup)
        assert lost_by_replacing(backup.encode("utf-16"), backup.encode()) is None


@pytest.fixture
def store(tmp_path):
    found = Store(tmp_path / "library.sqlite")
    add_games(
        found,
        [a_game(RECORDS[0], NAMES[0], Setup(), "a1", TIMES[1]), a_game(RECORDS[2].undone(), NAMES[0], None, "a2", "")],
    )
    found.set_own_name("Ann")
    answer(found, TIMES[1], False, True)
    return found


def saved(record, key):
    return lambda store: add_games(store, [a_game(record, NAMES[0], None, key, "")], replacing=True)


@pytest.mark.parametrize(
    ("change", "lost"),
    [
        (saved(random_record(5), None), None),
        (saved(RECORDS[2], "a2"), None),
        (lambda store: store.rename("Ann", "Annie"), None),
        (lambda store: answer(store, TIMES[2], True, True), None),
        (saved(RECORDS[1], "a1"), "1 game"),
        (lambda store: (store.delete("a2"), saved(random_record(5), None)(store)), "1 game"),
        (Store.erase_answers, "1 answer"),
        (lambda store: store.set_own_name("Bo"), "the owner “Ann”"),
        (lambda store: store.forget("Bo"), "2 games"),
    ],
)
def test_a_backup_is_replaced_only_by_one_that_has_all_of_it(nothanks, store, tmp_path, change, lost):
    words = ("library", "export", backup := tmp_path / "backup.json", "--library", store.path)
    nothanks(*words)
    before = backup.read_bytes()
    change(store)
    status, _, said = nothanks(*words)
    assert (status, backup.read_bytes() == before) == ((2, True) if lost else (0, False))
    assert not lost or (f"holds {lost}" in said and "--force" in said)


@pytest.mark.parametrize(
    "other",
    [
        "my notes",
        json.dumps({"format": "nothanks-lesson"}),
        '{"format": "nothanks-library", "version": 1, "games": [',
        write_saved(random_record(5), None),
        write_sheet(random_record(5)),
        "Ann's birthday\n" + write_sheet(RECORDS[0]),
    ],
    ids=range(6),
)
def test_no_command_replaces_a_file_that_holds_something_else(nothanks, store, tmp_path, other):
    (game := tmp_path / "game.json").write_text(write_saved(RECORDS[0], None))
    (target := tmp_path / "target.json").write_bytes(other.encode())
    for words in (("library", "export", target, "--library", store.path), ("review", game, "--save", target)):
        assert (nothanks(*words)[0], target.read_bytes()) == (2, other.encode())


def test_a_saved_game_makes_way_for_the_same_game_further_on():
    start, whole = (write_saved(record, None).encode() for record in (RECORDS[5], RECORDS[0]))
    assert (lost_by_replacing(start, whole), lost_by_replacing(write_sheet(RECORDS[5]).encode(), whole)) == (None, None)
    assert lost_by_replacing(whole, start).startswith("1 game")
