"""Compiling the kernels ahead of need."""

import threading
from functools import cache

from analysis.advice.advising import advise
from analysis.advice.question import Question
from analysis.kernels.counts import count_outcomes
from analysis.kernels.endgame import replay
from analysis.kernels.jit import CACHE_FOLDER, is_cached
from analysis.kernels.whole_games import play_until_asked
from analysis.players.model import default_model
from analysis.players.reading import Reading
from analysis.review.reviews import chances_at
from engine.position_text import EXAMPLE
from engine.table import Table

COMPILING = "Compiling the simulator, which can take half a minute. " + (
    "Later starts use the cache." if CACHE_FOLDER else "Set NOTHANKS_CACHE to a writable folder to keep the result."
)
_LAST_CARD = "35:0/3-10:11/11-18:11/19-25:11"


def needs_compiling() -> bool:
    return not (is_cached(replay) and is_cached(play_until_asked))


def needs_compiling_for(question: Question) -> bool:
    return not is_cached(replay if question.is_exact else count_outcomes)


@cache
def warming_up() -> threading.Thread:
    """The one thread that compiles for a dashboard, which the first call starts."""
    thread = threading.Thread(target=warm_up, daemon=True, name="nothanks-compiling")
    thread.start()
    return thread


def warm_up() -> None:
    """Compile every kernel, starting with those that a verdict needs, so that one can be given meanwhile."""
    advise(EXAMPLE, rollouts=1).to_dict()
    advise(_LAST_CARD)
    advise(_LAST_CARD, method="rollouts", styles="threshold-8", rollouts=1)
    chances_at(Table.new(3).reveal(3), default_model())
    Reading("beginner").take_chance(_LAST_CARD)
