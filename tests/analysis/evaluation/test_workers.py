"""Long work gives way: to a caller who has lost interest, and in the background to everyone else."""

import threading
from math import inf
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


def test_the_background_gets_its_share_of_a_server_that_is_never_quiet(monkeypatch):
    clock = []
    monkeypatch.setattr(workers, "_busy_until", inf)
    monkeypatch.setattr(workers, "time", SimpleNamespace(monotonic=lambda: sum(clock), sleep=clock.append))
    with working(Priority.BACKGROUND):
        for _ in range(1000):
            clock.append(0.002)
            give_way()
    assert sum(clock) == pytest.approx(1 + 5 * 2, abs=0.05)


def test_answers_go_first_and_a_begun_detail_before_a_new_one():
    answer, long = (workers._Work(Priority.FOREGROUND, seconds=seconds) for seconds in (0.1, 5))
    begun, older, newer = (workers._Work(Priority.DETAIL, seconds=seconds) for seconds in (0.1, 0, 0))
    came = [older, newer, begun, long, answer]
    assert sorted(range(5), key=lambda number: came[number].place(number)) == [4, 2, 3, 1, 0]


def test_work_that_waits_for_the_pool_is_dropped_once_it_is_not_wanted():
    free, begun = threading.Event(), []

    def interrupt():
        if begun:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), working(Priority.DETAIL, interrupt):
        list(in_parallel(lambda piece: (begun.append(piece), free.wait(60)), range(999)))
    free.set()
    assert list(in_parallel(abs, [-1])) == [1]
    assert len(begun) <= workers.thread_count()
