"""What a style or a reading does with a game's first card, as it goes round a table of three."""

from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np

from analysis.kernels.arrays import Floats, Ints
from analysis.kernels.habits import Players
from analysis.kernels.table import table_of
from analysis.players.model import Model
from analysis.players.networks import take_chances
from analysis.players.population import POOL_SIZE
from analysis.players.reading import reading_of
from analysis.players.styles import Style
from engine import Position

PRICED_CARDS = (10, 15, 20, 25, 30)
NEVER = 40  # the price of a card that no pot is enough for
MOST_LAPS = 6
SHORT_STACK = 2
_LONE = Position.parse("25:0/-:11/-:11/-:11")
_FITTING = Position.parse("30:0/5,29:11/12-13:11/7,18:11")


@dataclass(frozen=True, eq=False)
class PriceCurve:
    """The pots at which each of PRICED_CARDS is taken as often as not, if it joins nobody's run."""

    low: Floats  # four in five of the players whom the reading allows lie between `low` and `high`
    median: Floats
    high: Floats
    laps: int  # how often a 30 that joins their own run, and nobody else's, is sent round
    when_short: int  # the median price of a lone 25, with SHORT_STACK chips left

    def of(self, card: int) -> int:
        return round(self.median[PRICED_CARDS.index(card)])


@lru_cache(maxsize=64)
def price_curve(style: Style, model: Model) -> PriceCurve:
    players = Players(model.population.pool(reading_of(style, model).mixture), model.networks)
    chances = partial(take_chances, players=players)

    def prices(by_pot: Floats) -> Ints:
        takes = by_pot.reshape(-1, NEVER, POOL_SIZE) > 0.5
        return np.where(takes.any(axis=1), takes.argmax(axis=1), NEVER)

    lone = table_of(_LONE).repeat(len(PRICED_CARDS) * NEVER)
    lone["card"], lone["pot"] = (grid.ravel() for grid in np.meshgrid(PRICED_CARDS, range(NEVER), indexing="ij"))
    lone["unseen"] = (lone["unseen"] | 1 << _LONE.card) & ~(1 << lone["card"].astype(np.int64))
    # Everyone pays in turn. A last chip is left to each, since a take that is forced shows no price.
    paid = (lone["pot"][:, None] + np.arange(_LONE.players)) // _LONE.players
    lone["chips"][:, : _LONE.players] = np.maximum(_LONE.start - paid, 1)
    low, median, high = np.percentile(prices(chances(lone)), [10, 50, 90], axis=1)

    short = lone[lone["card"] == _LONE.card]
    short["chips"][:, 0] = SHORT_STACK
    when_short = round(np.median(prices(chances(short))))

    fitting = table_of(_FITTING).repeat(MOST_LAPS)
    fitting["pot"] = _FITTING.players * np.arange(MOST_LAPS)
    fitting["chips"][:, : _FITTING.players] -= np.arange(MOST_LAPS)[:, None]
    still_going = np.cumprod(1 - chances(fitting), axis=0).mean(axis=1)
    return PriceCurve(low, median, high, int((still_going > 0.5).sum()), when_short)
