"""Everyone's chance of winning between equal players, from the value network, and what a reveal did to it."""

from dataclasses import dataclass, replace

import numpy as np

from analysis.kernels.features import TRAITS, VALUE_INPUTS
from analysis.kernels.jit import Array
from analysis.kernels.outlook import OUTLOOK
from analysis.kernels.self_play import show_tables
from analysis.kernels.table import SEATS
from analysis.players import networks
from analysis.players.hidden_chips import guessed_table
from analysis.players.model import current_model
from engine.table import Table


@dataclass(frozen=True)
class Reveal:
    """Win chances by seat, just before a card was turned and just after."""

    before: Array
    after: Array


def win_chances(tables: Array) -> Array:
    """[table, places after its mover], for compiled tables."""
    rows = np.zeros((len(tables), VALUE_INPUTS), np.float32)
    show_tables(tables, np.zeros(1, OUTLOOK)[0], np.zeros((SEATS, TRAITS), np.float32), rows)
    return networks.values(current_model().value, rows)[:, 0].astype(float)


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
