"""Works out readings, grades and tips while nobody waits. What is done is kept, so a restart resumes.

One thread serves every library. They take turns a game at a time, so that a large import holds nobody else up.
"""

import logging
import threading
from collections.abc import Iterator, Sequence

from analysis.evaluation.workers import Priority, working
from analysis.library.friends import friends_in, settled_reading
from analysis.library.grades import RECENT_GAMES, grade, grading_of, grading_recent
from analysis.library.store import Store
from analysis.library.stored_game import StoredGame
from analysis.library.tips import tips_against
from analysis.players.model import default_model
from engine import InputError

_MOST_FRIENDS = 20  # others are read when they are asked for


def _steps(store: Store) -> Iterator[object]:
    model = default_model()

    def grading_latest(games: Sequence[tuple[StoredGame, int]]) -> Iterator[object]:
        return (grade(store, game, seat, model) for game, seat in games[: -RECENT_GAMES - 1 : -1])

    friends = list(friends_in(store).values())[:_MOST_FRIENDS]
    for friend in friends:
        yield settled_reading(store, friend, model)
    waiting = grading_of(store, model).waiting
    yield from grading_latest(waiting)
    for friend in friends:
        yield tips_against(store, friend, model)
        yield from grading_recent(store, friend.finished, model)
    while len(waiting) > RECENT_GAMES:
        before, waiting = waiting, grading_of(store, model).waiting
        if len(waiting) >= len(before):  # the library keeps no grades, so more would never end
            return
        yield from grading_latest(waiting)


class Background:
    def __init__(self) -> None:
        self.faults: dict[Store, str] = {}  # why a library's work stopped
        self._queue: dict[Store, Iterator[object]] = {}
        self._lock = threading.Lock()
        self._is_running = False

    def wake(self, store: Store) -> None:
        """Queue a library, so that its new games are read and graded."""
        if not store.path.exists():
            return
        with self._lock:
            self._queue[store] = _steps(store)
            if not self._is_running:
                self._is_running = True
                threading.Thread(target=self._run, daemon=True, name="nothanks-library").start()

    def _run(self) -> None:
        while turn := self._next_turn():
            store, steps = turn
            if self._step(store, steps):
                with self._lock:
                    self._queue.setdefault(store, steps)

    def _next_turn(self) -> tuple[Store, Iterator[object]] | None:
        with self._lock:
            self._is_running = bool(self._queue)
            return next(((store, self._queue.pop(store)) for store in self._queue), None)

    def _step(self, store: Store, steps: Iterator[object]) -> bool:
        """Do one step of a library's work, and return whether there may be more to do."""
        try:
            with working(Priority.BACKGROUND):
                next(steps)
            return store.path.exists()
        except StopIteration:
            self.faults.pop(store, None)
        except InputError as error:
            self.faults[store] = str(error)
        except Exception:  # one library must not stop the work on all the others
            logging.getLogger(__name__).exception("Grading a library failed.")
        return False


BACKGROUND = Background()
