"""Everyone's chance of winning at each card, as between equal players. It comes from the value network."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from analysis.players import networks
from analysis.players.hidden_chips import guessed_table
from analysis.players.model import Model
from engine.record import Record
from engine.table import Table


class Moment(NamedTuple):
    """Every seat's chance once card number `number` has been revealed. They add up to 1."""

    number: int
    card: int | None  # None for the end of the game
    chances: tuple[float, ...]


def chances_at(table: Table, model: Model) -> tuple[float, ...]:
    # A position has to be seen from a seat whose stack and cards are known.
    viewer = next(seat for seat, each in enumerate(table.seats) if each.chips is not None and not each.face_down)
    compiled = guessed_table(table.position_from(viewer), model.stacks)
    compiled["mover"] = (table.turn - viewer) % table.players
    wins = networks.win_shares(model.value, compiled)[0, : table.players]
    return tuple(np.roll(wins.astype(float), table.turn).tolist())


@lru_cache(maxsize=8)
def timeline(record: Record, model: Model, viewer: int | None = None) -> tuple[Moment, ...]:
    tables = (offer.table.seen_by(viewer) for offer in record.offers)
    moments = [Moment(table.cards_taken + 1, table.card, chances_at(table, model)) for table in tables]
    if shares := record.table.win_shares:
        moments.append(Moment(record.table.cards_taken + 1, None, tuple(shares)))
    return tuple(moments)
