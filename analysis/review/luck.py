"""Everyone's chance of winning between equal players, from the value network, and what a reveal did to it."""

from dataclasses import dataclass

import numpy as np

from analysis.kernels.arrays import Floats
from analysis.players import networks
from analysis.players.hidden_chips import guessed_table
from analysis.players.model import Model
from engine.table import Table


@dataclass(frozen=True)
class Reveal:
    """Win chances by seat, just before a card was turned and just after."""

    before: Floats
    after: Floats


def reveal_of(table: Table, model: Model) -> Reveal:
    """The chances around a reveal. `before` is the mean over every card that could have come."""
    # A position has to be seen from a seat whose stack and cards are known.
    viewer = next(seat for seat, each in enumerate(table.seats) if each.chips is not None and not each.face_down)
    position = table.position_from(viewer)
    cards = np.array([position.card, *position.unseen])
    tables = guessed_table(position, model.stacks).repeat(len(cards))
    tables["mover"] = (table.turn - viewer) % table.players
    tables["card"] = cards
    tables["unseen"] = (tables["unseen"] | 1 << position.card) & ~(1 << cards)
    wins = networks.values(model.value, networks.value_rows(tables))[:, 0, : table.players]
    chances = np.roll(wins.astype(float), table.turn, axis=1)
    return Reveal(chances.mean(axis=0), chances[0])
