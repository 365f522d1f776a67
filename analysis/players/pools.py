"""The habits that each style stands for."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from analysis.kernels.arrays import Floats, Structs
from analysis.kernels.policy import HABIT, Players
from analysis.kernels.table import SEATS
from analysis.players.hidden_chips import TYPICAL_OFFER
from analysis.players.model import Model
from analysis.players.population import POOL_SIZE
from analysis.players.reading import evenly_shared, reading_of
from analysis.players.styles import MIXED, Drawn, Style, is_read
from engine import Position
from engine.rules import CARDS_REMOVED


@lru_cache(maxsize=64)
def pool(style: Style, model: Model) -> Structs:
    """The equally likely habits of a style."""
    if isinstance(style, Drawn):
        return model.population.pool(reading_of(style, model).mixture)
    return style.habit.repeat(POOL_SIZE)


@lru_cache(maxsize=256)
def with_visible_passes(
    position: Position, styles: tuple[Style, ...], model: Model, mover: int = 0
) -> tuple[Style, ...]:
    """The styles, with each rival who has not been read yet read from the passes that put the chips on the card.

    A reading that holds any move has been shown these passes too, and a move must count once.
    `mover` is the seat that the card has come to.
    """
    unread = [s for s in range(1, position.players) if isinstance(styles[s], Drawn) and not is_read(styles[s])]
    if not (unread and position.pot):
        return styles
    tables = evenly_shared(position).repeat(position.pot)
    passers = (np.arange(position.pot) + mover - position.pot) % position.players
    tables["pot"] = np.arange(position.pot)
    tables["mover"] = passers
    tables["chips"] += np.cumsum((passers[:, None] == np.arange(SEATS))[::-1], axis=0)[::-1]
    return tuple(
        reading_of(style, model).after_all(tables[passers == seat], took=False).style
        if seat in unread and seat in passers
        else style
        for seat, style in enumerate(styles)
    )


def take_rates(styles: Sequence[Style], model: Model) -> Floats:
    """By seat, for guessing hidden stacks: how much likelier than a `mixed` player each is to take a typical offer."""
    chances = np.array([_take_rate(style, model) for style in styles])
    return np.pad(chances - _take_rate(MIXED, model), (0, SEATS - len(styles)))


@lru_cache(maxsize=256)
def _take_rate(style: Style, model: Model) -> float:
    return reading_of(style, model).take_chance(TYPICAL_OFFER)


def players_of(styles: Sequence[Style], model: Model, cards_removed: int = CARDS_REMOVED) -> Players:
    """The styles' pools as the kernels take them, with habits by [seat, place in its pool]."""
    habits = np.empty((len(styles), POOL_SIZE), HABIT)
    for seat, style in enumerate(styles):
        habits[seat].view(np.uint8)[:] = pool(style, model).view(np.uint8)  # NumPy copies structs a field at a time
    return Players(habits, model.networks_for(cards_removed))
