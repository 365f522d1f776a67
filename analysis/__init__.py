"""What a No Thanks! position is worth."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from analysis.advice import Advice, advise
    from analysis.bots import bot
    from analysis.players.reading import Reading
    from analysis.what_if.frames import compare, decision_map, price_list, removed_nine, sweep

__all__ = ["Advice", "Reading", "advise", "bot", "compare", "decision_map", "price_list", "removed_nine", "sweep"]

_HOMES = {"Advice": "advice", "advise": "advice", "bot": "bots", "Reading": "players.reading"}


def __getattr__(name: str) -> Any:
    """Import on first use: Numba and pandas take a second that `nothanks score` and `--help` need not wait."""
    if name not in __all__:
        raise AttributeError(f"module 'analysis' has no attribute {name!r}")
    return getattr(import_module(f"analysis.{_HOMES.get(name, 'what_if.frames')}"), name)
