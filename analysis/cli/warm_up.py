"""Compiling the kernels ahead of need."""

from analysis.advice import advise
from analysis.kernels.endgame import replay
from analysis.kernels.jit import CACHE_FOLDER, is_cached
from analysis.kernels.self_play import write_value_features
from analysis.review.luck import reveal_of
from engine.table import Table

COMPILING = "Compiling the simulator, which takes some seconds. " + (
    "Later starts use the cache." if CACHE_FOLDER else "Set NOTHANKS_CACHE to a writable folder to keep the result."
)
_LAST_CARD = "35:0/3-10:11/11-18:11/19-25:11"


def needs_compiling() -> bool:
    return not (is_cached(replay) and is_cached(write_value_features))


def warm_up() -> None:
    for method in ("rollouts", "exact"):
        advise(_LAST_CARD, method=method, rollouts=1)
    advise(_LAST_CARD, method="rollouts", styles="threshold-8", rollouts=1)
    reveal_of(Table.new(3).reveal(3))
