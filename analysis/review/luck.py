"""Everyone's chance of winning between equal players, from the value network, and what a reveal did to it."""

from dataclasses import dataclass, replace

import numpy as np

from analysis.kernels.arrays import Floats, Structs
from analysis.kernels.features import TRAITS, VALUE_FEATURES, as_rows
from analysis.kernels.self_play import write_value_features
from analysis.kernels.table import SEATS
from analysis.kernels.workspace import new_workspace
from analysis.players import networks
from analysis.players.hidden_chips import guessed_table
from analysis.players.model import current_model
from engine.table import Table


@dataclass(frozen=True)
class Reveal:
    """Win chances by seat, just before a card was turned and just after."""

    before: Floats
    after: Floats


def win_chances(tables: Structs) -> Floats:
    """[table, places after its mover], for compiled tables."""
    features = np.zeros(len(tables), VALUE_FEATURES)
    write_value_features(tables, np.zeros(SEATS, TRAITS), features, new_workspace())
    return networks.values(current_model().value, as_rows(features))[:, 0].astype(float)


def reveal_of(table: Table) -> Reveal:
    """`before` is the mean over every card that could have come, so luck averages to nothing."""
    # A position has to be seen from a seat whose stack is known.
    viewer = next(seat for seat, each in enumerate(table.seats) if each.chips is not None)
    position = replace(table, turn=viewer).position()
    cards = np.array([position.card, *position.unseen])
    tables = guessed_table(position, current_model().stacks).repeat(len(cards))
    tables["mover"] = (table.turn - viewer) % table.players
    tables["card"] = cards
    tables["unseen"] = (tables["unseen"] | 1 << position.card) & ~(1 << cards)
    chances = np.roll(win_chances(tables)[:, : table.players], table.turn, axis=1)
    return Reveal(chances.mean(axis=0), chances[0])
