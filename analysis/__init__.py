"""What a No Thanks! position is worth."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from analysis.advice import Advice, advise
    from analysis.bots import bot
    from analysis.explanation import Explanation, explain
    from analysis.lab.positions import advise_many, chip_value
    from analysis.lab.rating import rate
    from analysis.lab.simulating import simulate
    from analysis.lab.watching import watch
    from analysis.library.tables import Library, review_game
    from analysis.players.reading import Reading
    from analysis.what_if.frames import arena, compare, decision_map, league, price_list, removed_nine, sweep

__all__ = [
    "Advice",
    "Explanation",
    "Library",
    "Reading",
    "advise",
    "advise_many",
    "arena",
    "bot",
    "chip_value",
    "compare",
    "decision_map",
    "explain",
    "league",
    "price_list",
    "rate",
    "removed_nine",
    "review_game",
    "simulate",
    "sweep",
    "watch",
]

_HOMES = {"Advice": "advice", "advise": "advice", "bot": "bots", "Reading": "players.reading"}
_HOMES |= dict.fromkeys(["Explanation", "explain"], "explanation")
_HOMES |= dict.fromkeys(["Library", "review_game"], "library.tables")
_HOMES |= dict.fromkeys(["advise_many", "chip_value"], "lab.positions")
_HOMES |= {"simulate": "lab.simulating", "rate": "lab.rating", "watch": "lab.watching"}


def __dir__() -> list[str]:
    """The public names, for a notebook to complete before any is imported."""
    return __all__


def __getattr__(name: str) -> Any:
    """Import on first use: Numba and pandas take a second that `nothanks score` and `--help` need not wait."""
    if name not in __all__:
        raise AttributeError(f"module 'analysis' has no attribute {name!r}")
    return getattr(import_module(f"analysis.{_HOMES.get(name, 'what_if.frames')}"), name)
