"""Runs that callers share, so that equal questions are worked out once and unfinished work is kept."""

import threading
import time
from collections.abc import Iterator, Sequence
from functools import lru_cache

from analysis.advice.advising import Advice
from analysis.advice.question import Question

KEPT_RUNS = 2048  # at about 20 kB each
_SECONDS_BETWEEN_REPORTS = 0.3


class _Run:
    def __init__(self, question: Question) -> None:
        self._question = question
        self._lock = threading.Lock()
        self.latest: Advice | None = None

    def advance(self, seen: Advice | None) -> Advice:
        """Improve the run unless it is already past `seen` or finished, and return its latest advice."""
        with self._lock:
            if self.latest is None or (self.latest is seen and not self.latest.finished):
                self.latest = Advice.improved(self._question, self.latest)
            return self.latest


_run_for = lru_cache(maxsize=KEPT_RUNS)(_Run)
_lookup = threading.Lock()


def _run(question: Question) -> _Run:
    with _lookup:
        return _run_for(question)


def clear_cache() -> None:
    _run_for.cache_clear()


def follow(question: Question) -> Iterator[Advice]:
    """Yield better and better advice for a question, of which the last is finished."""
    run = _run(question)
    advice = None
    while advice is None or not advice.finished:
        yield (advice := run.advance(advice))


def is_answered(question: Question) -> bool:
    latest = _run(question).latest
    return latest is not None and latest.finished


def settled(question: Question) -> Advice:
    return next(advice for advice in follow(question) if advice.finished)


def follow_all(questions: Sequence[Question]) -> Iterator[list[Advice | None]]:
    """Yield the best advice so far for each question, now and then, until all are finished.

    Every question gets a first look before any gets a second, and only those in doubt get more.
    """
    runs = list(map(_run, questions))
    found = [run.latest for run in runs]
    reported = time.monotonic()
    while waiting := [index for index, advice in enumerate(found) if not (advice and advice.finished)]:
        for index in waiting:
            if time.monotonic() - reported > _SECONDS_BETWEEN_REPORTS and any(found):
                yield list(found)
                reported = time.monotonic()
            found[index] = runs[index].advance(found[index])
    yield found


def share_done(found: Sequence[Advice | None]) -> float:
    """A progress figure for `follow_all`, in which a first look counts for a third."""
    return sum(3 if advice.finished else 1 for advice in found if advice) / (3 * len(found)) if found else 1.0
