"""The ways of playing a seat: their names, and the habits that each stands for."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias

import numpy as np

from analysis.kernels.arrays import Floats, Structs
from analysis.kernels.policy import HABIT, Players
from analysis.kernels.table import SEATS
from analysis.players.habits import EXPERT, fixed_habit, fixed_name
from analysis.players.hidden_chips import TYPICAL_OFFER
from analysis.players.model import Model
from analysis.players.population import MIXED, POOL_SIZE, SHARES
from analysis.players.reading import Reading, evenly_shared
from analysis.players.reading_text import PREFIX
from engine import InputError, Position
from engine.errors import quoted
from engine.rules import CARDS_REMOVED

Style: TypeAlias = str | Reading
Styles: TypeAlias = Style | Sequence[Style] | None

ADVISOR = "advisor"


def checked_style(style: object) -> str:
    """A style's name as results write it."""
    if isinstance(style, Reading):
        return str(style)
    name = str(style).strip().lower()
    if name == ADVISOR:
        raise InputError(f"{quoted(style)} is not a style for a seat. It is a bot for whole games only.")
    if name.startswith(PREFIX):
        return str(Reading(str(style)))
    return fixed_name(name) or str(Reading(str(style))).removeprefix(PREFIX)


def seat_styles(styles: Styles, players: int) -> tuple[str, ...]:
    """One style a seat, from none (the defaults), one for all, or one each."""
    if styles is None:
        return (EXPERT, *[MIXED] * (players - 1))
    given = str(styles).split(",") if isinstance(styles, str | Reading) else styles
    names = tuple(map(checked_style, given))
    if len(names) not in (1, players):
        raise InputError(f"{len(names)} styles were given for {players} players; give one, or one each.")
    return names * (players // len(names))


def is_reading(style: str) -> bool:
    """Whether a checked style is part of the population, and not one fixed habit."""
    return style in SHARES or style.startswith(PREFIX)


@lru_cache(maxsize=256)
def reading_of(style: str, model: Model) -> Reading:
    return Reading(style, model=model)


def is_read(style: str, model: Model) -> bool:
    """Whether a checked style is a reading that has seen a move."""
    return is_reading(style) and reading_of(style, model).moves > 0


@lru_cache(maxsize=64)
def pool(style: str, model: Model) -> Structs:
    """The equally likely habits of a style."""
    if is_reading(style):
        return model.population.pool(reading_of(style, model).mixture)
    return fixed_habit(style).repeat(POOL_SIZE)


@lru_cache(maxsize=256)
def with_visible_passes(position: Position, styles: tuple[str, ...], model: Model, mover: int = 0) -> tuple[str, ...]:
    """The styles, with each rival who has not been read yet read from the passes that put the chips on the card.

    A reading that holds any move has been shown these passes too, and a move must count once.
    `mover` is the seat that the card has come to.
    """
    unread = [s for s in range(1, position.players) if is_reading(styles[s]) and not is_read(styles[s], model)]
    if not (unread and position.pot):
        return styles
    tables = evenly_shared(position).repeat(position.pot)
    passers = (np.arange(position.pot) + mover - position.pot) % position.players
    tables["pot"] = np.arange(position.pot)
    tables["mover"] = passers
    tables["chips"] += np.cumsum((passers[:, None] == np.arange(SEATS))[::-1], axis=0)[::-1]
    return tuple(
        str(reading_of(style, model).after_all(tables[passers == seat], took=False))
        if seat in unread and seat in passers
        else style
        for seat, style in enumerate(styles)
    )


def hastes(styles: Sequence[str], model: Model) -> Floats:
    """By seat, for guessing hidden stacks: how much likelier than a `mixed` player each is to take a typical offer."""
    chances = np.array([_haste(style, model) for style in styles])
    return np.pad(chances - _haste(MIXED, model), (0, SEATS - len(styles)))


@lru_cache(maxsize=256)
def _haste(style: str, model: Model) -> float:
    return reading_of(style, model).take_chance(TYPICAL_OFFER)


def players_of(styles: Sequence[str], model: Model, cards_removed: int = CARDS_REMOVED) -> Players:
    """The styles' pools as the kernels take them, with habits by [seat, place in its pool]."""
    habits = np.empty((len(styles), POOL_SIZE), HABIT)
    for seat, style in enumerate(styles):
        habits[seat].view(np.uint8)[:] = pool(style, model).view(np.uint8)  # NumPy copies structs a field at a time
    return Players(habits, model.networks_for(cards_removed))
