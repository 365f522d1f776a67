"""Long work gives way: to a caller who has lost interest, and in the background to everyone else."""

import threading
from types import SimpleNamespace

import pytest

from analysis import advise
from analysis.evaluation import workers
from analysis.evaluation.workers import QUIET_SECONDS, Priority, give_way, in_parallel, working
from tests.helpers import MIDDLE, random_endgame


@pytest.mark.parametrize(
    ("position", "options"), [(random_endgame(0, 5, 3), {"method": "exact"}), (MIDDLE, {"rollouts": 100_000})]
)
def test_long_work_stops_between_its_steps(position, options):
    patience = iter(range(3))

    def interrupt():
        if next(patience, None) is None:
            raise InterruptedError

    with working(Priority.FOREGROUND, interrupt), pytest.raises(InterruptedError):
        advise(position, **options)
    assert advise(MIDDLE, rollouts=8).finished


def test_the_background_waits_for_quiet_and_stays_out_of_the_pool(monkeypatch):
    waits, me = [], threading.current_thread()
    monkeypatch.setattr(workers, "_busy_until", 0.0)
    monkeypatch.setattr(workers, "time", SimpleNamespace(monotonic=lambda: sum(waits), sleep=waits.append))
    give_way()
    with working(Priority.BACKGROUND):
        assert list(in_parallel(lambda _: threading.current_thread(), range(3))) == [me] * 3
    assert waits == [QUIET_SECONDS]
    assert me not in in_parallel(lambda _: threading.current_thread(), range(3))


def test_details_wait_for_others_answers_but_not_for_their_own_nor_for_ever(monkeypatch):
    waits = []
    monkeypatch.setattr(workers, "_busy_until", 0.0)
    monkeypatch.setattr(workers, "_answering", (60.0, threading.get_ident()))
    monkeypatch.setattr(workers, "time", SimpleNamespace(monotonic=lambda: sum(waits), sleep=waits.append))
    with working(Priority.DETAIL):
        assert not waits
        workers._answering = (60.0, 0)
        give_way()
    assert 0 < sum(waits) <= 1
