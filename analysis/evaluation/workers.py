"""The one thread pool that all simulation shares, and how long work gives way to other work."""

import os
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from enum import Enum
from functools import cache
from threading import get_ident
from typing import TypeVar

import joblib

from engine import InputError
from engine.errors import quoted

MAX_THREADS = 256
QUIET_SECONDS = 1.0  # without other work, before the background goes on

_ANSWERING_SECONDS = 0.15  # after a step of the foreground, in which its next is expected
_LONGEST_PAUSE = 1.0  # of a detail, between two of its steps

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


class Priority(Enum):
    FOREGROUND = "someone waits for it"
    DETAIL = "someone who has their answer does"
    BACKGROUND = "nobody does"


_work: ContextVar[tuple[Priority, Callable[[], object]]] = ContextVar(
    "work", default=(Priority.FOREGROUND, lambda: None)
)
_busy_until = 0.0
_answering = (0.0, 0)  # until when, and in which thread


@contextmanager
def working(priority: Priority, interrupt: Callable[[], object] | None = None) -> Iterator[None]:
    """Say how the work within gives way. `interrupt` raises once its result is no longer wanted."""
    token = _work.set((priority, interrupt or _work.get()[1]))
    try:
        give_way()
        yield
    finally:
        _work.reset(token)


def give_way() -> None:
    """Long work calls this between its steps. Details wait here for others' answers, and the background for all."""
    global _answering, _busy_until
    priority, interrupt = _work.get()
    now = time.monotonic()
    if priority is not Priority.BACKGROUND:
        _busy_until = now + QUIET_SECONDS
    if priority is Priority.FOREGROUND:
        _answering = (now + _ANSWERING_SECONDS, get_ident())
    while priority is Priority.DETAIL and _answering[1] != get_ident():
        if (wait := min(_answering[0], now + _LONGEST_PAUSE) - time.monotonic()) <= 0:
            break
        time.sleep(wait)
    while priority is Priority.BACKGROUND and (wait := _busy_until - time.monotonic()) > 0:
        time.sleep(wait)
    interrupt()


def in_parallel(job: Callable[[_Item], _Result], pieces: Iterable[_Item]) -> Iterator[_Result]:
    """The job's result for each piece. Short pieces let callers take turns. The background stays out of the pool."""
    for result in (map if _work.get()[0] is Priority.BACKGROUND else _pool().map)(job, pieces):
        yield result
        give_way()


@cache
def thread_count() -> int:
    """NOTHANKS_THREADS, or else every core that this process may use and has the time of."""
    asked = os.environ.get("NOTHANKS_THREADS", "").strip()
    if asked and not (asked.isdecimal() and 1 <= int(asked) <= MAX_THREADS):
        raise InputError(f"NOTHANKS_THREADS is {quoted(asked)}; use a number from 1 to {MAX_THREADS}.")
    return int(asked or joblib.cpu_count())


@cache
def _pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(thread_count(), thread_name_prefix="nothanks")


# A forked child inherits the pool without its threads, and would wait on it for ever.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_pool.cache_clear)
