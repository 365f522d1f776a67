"""The one pool of threads that all simulation shares, and how long work gives way to other work."""

import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from enum import Enum
from functools import cache, partial
from itertools import count
from math import inf
from queue import PriorityQueue
from time import thread_time
from typing import Any, TypeVar

import joblib

from engine import InputError
from engine.errors import quoted

MAX_THREADS = 256
QUIET_SECONDS = 1.0  # without other work, before the background has the machine to itself

_QUICK_SECONDS = 0.5  # of the pool's time; an answer that takes longer no longer goes ahead of everything
_PAUSE_PER_WORK = 4  # the background pauses at most so many times as long as it works, or a busy server would starve it
_SHORTEST_PAUSE = 0.02  # a shorter one is put off, and added to the next
_BETWEEN_LOOKS = 0.1  # at whether work that waits for the pool is still wanted

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


class Priority(Enum):
    FOREGROUND = "someone waits for it"
    DETAIL = "someone who has their answer does"
    BACKGROUND = "nobody does"


@dataclass
class _Work:
    priority: Priority = Priority.FOREGROUND
    interrupt: Callable[[], object] = lambda: None
    seconds: float = 0.0  # that the pool has spent on it
    resumed: float = -inf  # when it last went on, in the background

    def place(self, number: int) -> tuple[float, int]:
        """This work's place in the queue. Quick answers come first, and among them those that have had least time.

        Then comes whatever has been begun, and last the details that have not, the newest first. So a crowd's pages are
        finished one after another.
        """
        if self.priority is Priority.FOREGROUND and self.seconds < _QUICK_SECONDS:
            return self.seconds / _QUICK_SECONDS, number
        return (1, number) if self.seconds else (2, -number)


_work: ContextVar[_Work | None] = ContextVar("work", default=None)
_numbers = count()
_busy_until = 0.0


@contextmanager
def working(priority: Priority, interrupt: Callable[[], object] | None = None) -> Iterator[None]:
    """Say how the work within gives way. `interrupt` raises once its result is no longer wanted."""
    outer = _work.get() or _Work()
    begun = outer.seconds if outer.priority is priority else 0.0
    token = _work.set(_Work(priority, interrupt or outer.interrupt, begun))
    try:
        give_way()
        yield
    finally:
        _work.reset(token)


def give_way() -> None:
    """Stop long work if it is no longer wanted, or pause it if it is in the background. Call it between steps."""
    global _busy_until
    work = _work.get() or _Work()
    now = time.monotonic()
    if work.priority is Priority.BACKGROUND:
        longest = now + _PAUSE_PER_WORK * min(now - work.resumed, QUIET_SECONDS / _PAUSE_PER_WORK)
        while (pause := min(_busy_until, longest) - time.monotonic()) > _SHORTEST_PAUSE:
            time.sleep(pause)
        work.resumed = time.monotonic() - max(pause, 0) / _PAUSE_PER_WORK
    else:
        _busy_until = now + QUIET_SECONDS
    work.interrupt()


def in_parallel(job: Callable[[_Item], _Result], pieces: Iterable[_Item]) -> Iterator[_Result]:
    """The job's result for each piece. Short pieces let callers take turns. The background stays out of the pool."""
    work = _work.get() or _Work()
    if work.priority is Priority.BACKGROUND:
        for piece in pieces:
            yield job(piece)
            give_way()
        return
    place = work.place(next(_numbers))
    futures: list[Future[_Result]] = []
    try:
        for piece in pieces:
            futures.append(Future())
            _queue().put((place, len(futures), futures[-1], partial(job, piece), work))
        for future in futures:
            while not wait([future], _BETWEEN_LOOKS).done:
                give_way()
            yield future.result()
            give_way()
    finally:
        for future in futures:
            future.cancel()


@cache
def thread_count() -> int:
    """NOTHANKS_THREADS, or else every core that this process may use and has the time of."""
    asked = os.environ.get("NOTHANKS_THREADS", "").strip()
    if asked and not (asked.isdecimal() and 1 <= int(asked) <= MAX_THREADS):
        raise InputError(f"NOTHANKS_THREADS is {quoted(asked)}; use a number from 1 to {MAX_THREADS}.")
    return int(asked or joblib.cpu_count())


def _serve(queue: PriorityQueue[Any]) -> None:
    while True:
        *_, future, job, work = queue.get()
        if future.set_running_or_notify_cancel():
            started = thread_time()
            try:
                future.set_result(job())
            except Exception as error:
                future.set_exception(error)
            work.seconds += thread_time() - started


@cache
def _queue() -> PriorityQueue[Any]:
    """The pieces that wait for the pool. The standard executor serves them only in the order of their coming."""
    queue: PriorityQueue[Any] = PriorityQueue()
    for _ in range(thread_count()):
        threading.Thread(target=_serve, args=[queue], daemon=True, name="nothanks").start()
    return queue


# A forked child inherits the queue without its threads, and would wait on it for ever.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_queue.cache_clear)
