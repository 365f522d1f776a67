"""The one thread pool that all simulation shares. Work arrives in short pieces, so callers take turns."""

import os
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from engine import InputError
from engine.errors import quoted

MAX_THREADS = 256


@cache
def thread_count() -> int:
    """NOTHANKS_THREADS, or else every core that this process may use."""
    if asked := os.environ.get("NOTHANKS_THREADS", "").strip():
        if not (asked.isdecimal() and 1 <= int(asked) <= MAX_THREADS):
            raise InputError(f"NOTHANKS_THREADS is {quoted(asked)}; use a number from 1 to {MAX_THREADS}.")
        return int(asked)
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


@cache
def workers() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(thread_count(), thread_name_prefix="nothanks")


# A forked child inherits the pool without its threads, and would wait on it for ever.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=workers.cache_clear)
