from .advice.advising import Advice, advise
from .advice.explanation import Explanation, explain
from .notebook.games import arena, league, simulate, watch
from .notebook.library import Library, review_game
from .notebook.positions import advise_many, chip_value, compare, decision_map, price_list, removed_nine, sweep
from .notebook.rating import rate
from .play.bots import bot
from .players.reading import Reading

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
