"""Whether each rival seems to follow a rule of thumb, judging by the cards and chips that they have gathered.

The networks are not told apart: a real rival is none of them, and trusting the likeliest gave worse advice.
"""

import numpy as np

from analysis.kernels.arrays import Array
from analysis.kernels.table import SEATS, table_of
from analysis.players.hidden_chips import hand_features
from analysis.players.networks import Layers, evaluate, softmax
from analysis.players.population import NETWORK_KINDS, PRIOR
from engine import Position

SORTS = np.maximum(np.arange(len(PRIOR)) - NETWORK_KINDS + 1, 0)  # by kind: 0 for any network, then each band of rules
KINDS_SHAPE = (36, 64, 32, int(SORTS[-1]) + 1)
_WITHIN_SORT = PRIOR / np.bincount(SORTS, PRIOR)[SORTS]
_DOUBT = 0.05  # the prior's share in a reading, since real rivals are none of the kinds


def kind_features(tables: Array, seats: Array, hidden: Array) -> Array:
    """A row for each table, about one rival; `hidden` says where the rivals' stacks are not to be used.

    Chips on the card are handed back to those who paid them: those passes are weighed deal by deal.
    """
    rows = np.arange(len(tables))
    places = np.arange(SEATS)
    players = tables["players"][:, None]
    distance = (places - tables["mover"][:, None]) % players
    chips = tables["chips"] + (tables["pot"][:, None] + distance) // players
    start = (tables["chips"].sum(axis=1) + tables["pot"]) / tables["players"]
    shown = (~hidden[:, None] | (distance == 0))[..., None]
    stacks = np.stack([(chips - start[:, None]) / 8, 3 / (2 + chips), chips == 0], axis=-1) * shown
    each = np.concatenate([hand_features(tables), stacks], axis=-1)
    others = (places < players) & (distance > 0) & (places != seats[:, None])
    rest = (each * others[..., None]).sum(axis=1) / (players - 2)
    shared = [tables["left"] / 12 - 1, tables["left"] == 23, players / 2 - 2, players == 3, start / 10, hidden]
    return np.column_stack([each[rows, seats], rest, each[rows, tables["mover"]], *shared]).astype(np.float32)


def kind_chances(position: Position, layers: Layers) -> Array:
    """[seat, kind]. The mover's own row is the prior."""
    rivals = np.arange(1, position.players)
    tables = table_of(position).repeat(len(rivals))
    if position.hidden_seats:
        tables["chips"][:, position.hidden_seats[0]] = position.hidden_chips  # only the total is read
    rows = kind_features(tables, rivals, np.full(len(rivals), bool(position.hidden_seats)))
    read = softmax(evaluate(layers, rows), True)[:, SORTS] * _WITHIN_SORT
    return np.vstack([PRIOR, (1 - _DOUBT) * read + _DOUBT * PRIOR])
