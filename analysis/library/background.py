"""Works out readings, grades and tips while nobody waits. What is done is kept, so a restart resumes."""

import threading
from collections import deque
from functools import cache

from analysis.evaluation.workers import Priority, working
from analysis.library.friends import friends_in, settled_reading
from analysis.library.grades import RECENT_GAMES, grade, grading_of, grading_recent
from analysis.library.store import Store
from analysis.library.tips import tips_against
from analysis.players.model import default_model
from engine import InputError

_MOST_FRIENDS = 20  # others are read when they are asked for


class Background:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.fault: str | None = None
        self._wanted = threading.Event()
        self._wanted.set()
        threading.Thread(target=self._run, daemon=True, name="nothanks-library").start()

    def wake(self) -> None:
        self._wanted.set()

    def _run(self) -> None:
        while self._wanted.wait():
            self._wanted.clear()
            try:
                with working(Priority.BACKGROUND):
                    self._work()
                self.fault = None
            except InputError as error:
                self.fault = str(error)

    def _work(self) -> None:
        model = default_model()
        friends = list(friends_in(self.store).values())[:_MOST_FRIENDS]
        for friend in friends:
            settled_reading(self.store, friend, model)
        waiting = grading_of(self.store, model).waiting
        for game, seat in waiting[: -RECENT_GAMES - 1 : -1]:
            grade(self.store, game, seat, model)
        for friend in friends:
            tips_against(self.store, friend, model)
            deque(grading_recent(self.store, friend.finished, model), maxlen=0)
        if RECENT_GAMES < len(waiting) > len(grading_of(self.store, model).waiting):  # unless nothing can be kept
            self.wake()


_background = cache(Background)
_starting = threading.Lock()


def background_of(store: Store) -> Background:
    """The library's one worker, which the first call starts."""
    with _starting:
        return _background(store)
