"""The habits that each style stands for."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from analysis.kernels.arrays import Floats, Structs
from analysis.kernels.habits import HABIT, Players
from analysis.kernels.logistic import AT_EQUILIBRIUM, OFF_EQUILIBRIUM, PATIENT
from analysis.kernels.table import SEATS
from analysis.players.hidden_chips import TYPICAL_OFFER
from analysis.players.model import Model
from analysis.players.population import POOL_SIZE
from analysis.players.reading import evenly_shared, reading_of
from analysis.players.styles import EXPERIENCED, MIXED, NEWCOMER, PLANNER, Drawn, Style, at_table, is_read, table_kind
from engine import Position
from engine.rules import CARDS_REMOVED

# In the log odds that a rival is patient:
_CAUTION = 0.8  # taken off, so that the advice leans on patience only once some has been shown
_LIKE_THE_TABLE = 0.7  # the part of the other rivals' mean that is added, as people who play together play alike
_SUREST = 3.0  # the most that one of those counts for
_CHOSEN = (NEWCOMER, EXPERIENCED)


def _mixture(style: Style, model: Model, patience: float, house: bool) -> Structs:
    mixture = reading_of(style, model).mixture.copy()
    shares = mixture["shares"][0]
    shares[PATIENT] *= np.exp(patience)
    shares /= shares.sum()
    if house:
        mixture["experts"] = np.eye(len(OFF_EQUILIBRIUM))[AT_EQUILIBRIUM]
    return mixture


@lru_cache(maxsize=64)
def pool(style: Style, model: Model, patience: float = 0.0, *, house: bool = False) -> Structs:
    """The equally likely habits of a style. `patience` is added to the log odds that it is of the patient kind.

    Under a `house` rule with an expert of its own, nobody else knows that game, so every strong player is that expert.
    """
    if not isinstance(style, Drawn):
        return style.habit.repeat(POOL_SIZE)
    return model.population.pool(_mixture(style, model, patience, house))


def patience_at_table(given: Sequence[Style], read: Sequence[Style], model: Model) -> list[float]:
    """By seat from the mover: what the advice adds to the log odds that a rival is patient, given the whole table.

    A rival who was `given` as a newcomer or as experienced is taken to be just that.
    """
    rivals = [seat for seat in range(1, len(read)) if isinstance(read[seat], Drawn)]
    shares = np.array([reading_of(read[seat], model).mixture["shares"][0, PATIENT] for seat in rivals]).clip(0.01, 0.99)
    odds = np.log(shares / (1 - shares)).clip(-_SUREST, _SUREST)
    others = dict(zip(rivals, (odds.sum() - odds) / max(len(rivals) - 1, 1), strict=True))
    return [
        round(_LIKE_THE_TABLE * others[seat] - _CAUTION, 2) if seat in others and style not in _CHOSEN else 0.0
        for seat, style in enumerate(given)
    ]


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

    def read(seat: int, style: Style) -> Style:
        reading = reading_of(style, model).after_all(tables[passers == seat], took=False)
        # Two passes on a dear card would otherwise turn the strong table, by which bets are judged, into a patient one.
        return (reading.with_shares(EXPERIENCED.shares) if style == EXPERIENCED else reading).style

    return tuple(
        read(seat, style) if seat in unread and seat in passers else style for seat, style in enumerate(styles)
    )


def take_rates(styles: Sequence[Style], model: Model) -> Floats:
    """By seat, for guessing hidden stacks: how much likelier than a `mixed` player each is to take a typical offer."""
    chances = np.array([_take_rate(style, model) for style in styles])
    return np.pad(chances - _take_rate(MIXED, model), (0, SEATS - len(styles)))


@lru_cache(maxsize=256)
def _take_rate(style: Style, model: Model) -> float:
    return reading_of(style, model).take_chance(TYPICAL_OFFER)


def players_of(
    styles: Sequence[Style], model: Model, cards_removed: int = CARDS_REMOVED, patience: Sequence[float] = ()
) -> Players:
    """The styles' pools as the kernels take them, with habits by [seat, place in its pool].

    A PLANNER in seat 0 is told the beliefs from which the others are drawn, and never what a deal has drawn.
    """
    house = cards_removed < len(model.house_experts)
    seats = list(zip(styles, patience or [0.0] * len(styles), strict=True))
    habits = np.empty((len(styles), POOL_SIZE), HABIT)
    for row, (style, added) in zip(habits, seats, strict=True):
        pooled = pool(at_table(style, len(styles)), model, added, house=house)
        row.view(np.uint8)[:] = pooled.view(np.uint8)  # NumPy copies field by field
    if styles[0] == PLANNER:
        rivals = np.concatenate([_mixture(style, model, added, house) for style, added in seats[1:]])
        habits["table_kind"][0] = table_kind(rivals["shares"], rivals["experts"].sum(axis=1))
    return Players(habits, model.networks_for(cards_removed))
