"""The one thread pool that all simulation shares. Work arrives in short pieces, so callers take turns."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from engine import InputError
from engine.errors import quoted

MAX_THREADS = 256
_CGROUP = Path("/sys/fs/cgroup")

# Long work calls this between slices. A caller that may lose interest sets it to something that then raises.
between_slices: ContextVar[Callable[[], object]] = ContextVar("between_slices", default=lambda: None)
# Set by work that nobody waits for. It then stays out of the pool, and calls `between_slices` before each piece.
in_background: ContextVar[bool] = ContextVar("in_background", default=False)


@cache
def thread_count() -> int:
    """NOTHANKS_THREADS, or else every core that this process may use and has the time of."""
    if asked := os.environ.get("NOTHANKS_THREADS", "").strip():
        if not (asked.isdecimal() and 1 <= int(asked) <= MAX_THREADS):
            raise InputError(f"NOTHANKS_THREADS is {quoted(asked)}; use a number from 1 to {MAX_THREADS}.")
        return int(asked)
    allowed = getattr(os, "sched_getaffinity", None)
    cores = len(allowed(0)) if allowed else os.cpu_count() or 1
    return min(cores, cpu_quota(_CGROUP) or cores)


def cpu_quota(cgroup: Path) -> int | None:
    """The cores' worth of time that a container allows, rounded up; None without a limit."""
    for names in (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]):
        with suppress(OSError, ValueError):
            quota, period = map(int, " ".join((cgroup / name).read_text() for name in names).split())
            return -(-quota // period) if quota > 0 else None
    return None


@cache
def workers() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(thread_count(), thread_name_prefix="nothanks")


# A forked child inherits the pool without its threads, and would wait on it for ever.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=workers.cache_clear)
