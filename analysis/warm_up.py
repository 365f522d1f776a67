"""Compiling the kernels ahead of need."""

from analysis.advice import advise
from analysis.chances import reveal_of
from analysis.kernels.endgame import replay
from analysis.kernels.jit import CACHE_FOLDER, is_cached
from analysis.kernels.rollouts import play_deals
from engine.table import Table

COMPILING = "Compiling the simulator, which takes about half a minute. " + (
    "Later starts use the cache."
    if CACHE_FOLDER
    else "Set NOTHANKS_CACHE to a writable folder to keep the result."
)
_LAST_CARD = "35:0/3-10:11/11-18:11/19-25:11"


def needs_compiling(*, solver: bool = True) -> bool:
    return not is_cached(replay if solver else play_deals)


def warm_up() -> None:
    for method in ("rollouts", "exact"):
        advise(_LAST_CARD, method=method, rollouts=1)
    reveal_of(Table.new(3).reveal(3))
