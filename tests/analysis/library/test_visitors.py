"""A server's data folder: private libraries, their limits, joining two, being forgotten, and the backup."""

import os
import threading
import time
from dataclasses import replace

import pytest

from analysis.library import background, importing, visitors
from analysis.library.answers import Answer
from analysis.library.database import LibraryError
from analysis.library.exchange import write_export
from analysis.library.stored_game import StoredGame
from analysis.library.visitors import DataFolder, Limits, hashed
from engine import InputError
from tests.helpers import random_record

ANN, BO, CY = map(hashed, ("ann’s key", "bo’s key", "cy’s key"))


@pytest.fixture
def folder(tmp_path):
    made = DataFolder(tmp_path / "data")
    made.prepare()
    return made


def add(store, *seeds):
    importing.add(store, [importing.Contents([StoredGame.of(random_record(seed), None) for seed in seeds])])


def files(folder):
    return list(folder.path.glob("libraries/*/*"))


def later(monkeypatch, seconds):
    now = time.time() + seconds
    monkeypatch.setattr(visitors.time, "time", lambda: now)


def test_each_browser_has_its_own_library_and_reading_makes_no_file(folder):
    ann, bo = map(folder.library_of, (ANN, BO))
    write_export(bo)
    importing.add(bo, [])
    bo.keep_derived("tips", "any", "key", [])
    folder.note_visit(bo)
    assert not files(folder)
    add(ann, 1)
    assert (len(ann.games()), bo.games(), files(folder)) == (1, [], [ann.path])
    assert ANN not in write_export(ann)
    assert ann.mark == replace(folder, path=folder.path.parent / "moved")._store(ANN).mark != bo.mark


def test_an_invitation_joins_two_libraries_once(folder):
    add(folder.library_of(ANN), 1, 2)
    add(folder.library_of(BO), 2, 3)
    answer = Answer("2026-01-01T10:00:00+00:00", "30:2/-:9/-/-", "mixed", "pass", True)
    folder.library_of(BO).add_answers([answer])
    folder.join(CY, folder.invite(folder.library_of(BO)))
    secret = folder.invite(folder.library_of(ANN))
    assert secret.encode() not in folder.records_file.read_bytes()
    assert folder.invited_to(secret) == folder.invited_to(secret)  # looking does not spend it
    shared = folder.join(BO, secret)
    assert {folder.library_of(each) for each in (ANN, BO, CY)} == {shared}
    assert (len(shared.games()), shared.answers(), files(folder)) == (3, [answer], [shared.path])
    with pytest.raises(InputError, match="has been used"):
        folder.join(hashed("a stranger"), secret)


def test_an_invitation_ends_after_ten_minutes_or_with_the_next(folder, monkeypatch):
    first, second = (folder.invite(folder.library_of(ANN)) for _ in range(2))
    later(monkeypatch, 590)
    assert folder.invited_to(second) == folder.library_of(ANN)
    with pytest.raises(InputError, match="10 minutes"):
        folder.invited_to(first)
    later(monkeypatch, 20)
    with pytest.raises(InputError, match="10 minutes"):
        folder.invited_to(second)


def test_being_forgotten_leaves_no_trace_and_parts_the_devices(folder):
    add(folder.library_of(ANN), 1)
    folder.join(BO, folder.invite(folder.library_of(ANN)))
    folder.invite(folder.library_of(BO))
    folder.forget(folder.library_of(BO))
    assert not files(folder)
    assert not any(each.encode() in folder.records_file.read_bytes() for each in (ANN, BO))
    assert folder.library_of(ANN) != folder.library_of(BO)


@pytest.mark.parametrize(
    ("limits", "words"),
    [(Limits(library_megabytes=1), "limit of 1 MB"), (Limits(folder_megabytes=1), "full: it holds 1 MB")],
)
def test_a_library_that_would_pass_a_limit_stays_as_it_was_and_can_be_emptied(folder, monkeypatch, limits, words):
    monkeypatch.setattr(visitors, "MEGABYTE", 100_000)
    store = replace(folder, limits=limits).library_of(ANN)
    add(store, 0)
    with pytest.raises(LibraryError, match=words) as refusal:
        add(store, *range(1, 200))
    assert (len(store.games()), str(folder.path) in str(refusal.value)) == (1, False)
    monkeypatch.setattr(visitors, "MEGABYTE", 1)
    store.delete(store.games()[0].key)
    assert store.erase_deleted() == 1


def test_new_libraries_an_hour_are_limited_and_old_ones_go_on(folder, monkeypatch):
    folder = replace(folder, limits=Limits(new_libraries_an_hour=1))
    add(folder.library_of(ANN), 1)
    with pytest.raises(LibraryError, match="at most 1 new libraries an hour"):
        add(folder.library_of(BO), 1)
    add(folder.library_of(ANN), *range(2, 40))
    assert len(files(folder)) == 1
    later(monkeypatch, 3601)
    add(folder.library_of(BO), 1)
    assert len(files(folder)) == 2


def test_a_damaged_library_is_named_without_its_path(folder):
    add(store := folder.library_of(ANN), 1)
    store.path.write_bytes(b"not a library" * 500)
    with pytest.raises(LibraryError, match=r"^Your library is damaged.*Forget me"):
        store.games()


def test_nothing_goes_for_age_unless_the_operator_asks(folder, monkeypatch):
    for browser in (ANN, BO):
        add(folder.library_of(browser), 1)
    later(monkeypatch, 20 * 24 * 3600)
    folder.note_visit(folder.library_of(BO))
    later(monkeypatch, 20 * 24 * 3600)
    folder.forget_unused()
    assert len(files(folder)) == 2
    replace(folder, limits=Limits(keep_days=30)).forget_unused()
    assert files(folder) == [folder.library_of(BO).path]


def test_a_backup_taken_during_writes_can_be_served(folder, tmp_path, nothanks):
    add(folder.library_of(ANN), 1)
    folder.join(BO, folder.invite(folder.library_of(ANN)))
    done = threading.Event()

    def keep_adding():
        for seed in range(10, 400, 2):
            if not done.is_set():
                add(folder.library_of(CY), seed, seed + 1)

    add(folder.library_of(CY), 2, 3)
    (writer := threading.Thread(target=keep_adding)).start()
    status, printed, _ = nothanks("backup", "--data", folder.path, tmp_path / "copy")
    done.set()
    writer.join()
    restored = DataFolder(tmp_path / "copy")
    restored.prepare()
    assert (status, "2 visitors" in printed) == (0, True)
    assert restored.library_of(BO).games() == folder.library_of(ANN).games()
    assert len(restored.library_of(CY).games()) in range(2, 400, 2)
    assert os.name != "posix" or not restored.path.stat().st_mode & 0o077
    assert "is there already" in nothanks("backup", "--data", folder.path, tmp_path / "copy")[2]
    assert "not a server’s data folder" in nothanks("backup", "--data", tmp_path, tmp_path / "other")[2]


def test_libraries_take_turns_in_one_thread_and_a_broken_one_stops_no_other(folder, monkeypatch):
    stores = {"large": folder.library_of(ANN), "broken": folder.library_of(BO), "small": folder.library_of(CY)}
    order, queued, done = [], threading.Event(), threading.Event()

    def steps(store):
        queued.wait()
        name = next(name for name, each in stores.items() if each == store)
        for _ in range({"large": 4, "small": 2}[name]):
            yield order.append((name, threading.get_ident()))
        if name == "large":
            done.set()

    monkeypatch.setattr(background, "_steps", steps)
    monkeypatch.setattr("analysis.evaluation.workers.QUIET_SECONDS", 0)
    worker = background.Background()
    for store in stores.values():
        add(store, 1)
        worker.wake(store)
    queued.set()
    assert done.wait(60)
    assert [name for name, _ in order][-1:] == ["large"]
    assert [name for name, _ in order][:4].count("small") == 2
    assert len({thread for _, thread in order}) == 1
