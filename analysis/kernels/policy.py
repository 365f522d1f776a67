"""How a seat decides. Every function here is given the table alone, never the deck."""

import numpy as np

from analysis.kernels.chance import branch, uniform
from analysis.kernels.features import policy_features
from analysis.kernels.jit import Array, Record, helper, kernel
from analysis.kernels.network import urge
from analysis.kernels.outlook import survey
from analysis.kernels.table import cost

FORMULA, COIN, NETWORK, PERFECT = range(4)

# A FORMULA takes when cost - worth * pot <= limit. A NETWORK with habits acts as if more (or fewer) chips
# lay on the card; the last seven fields are measured in those chips.
HABIT = np.dtype(
    [
        ("kind", "i4"),
        ("network", "i4"),
        ("salt", "i4"),  # gives the members of a pool different whims on the same deal
        ("limit", "f4"),
        ("worth", "f4"),
        ("eager", "f4"),  # always
        ("bold", "f4"),  # per 20 points that the card costs
        ("thrifty", "f4"),  # when down to one chip, fading as the stack grows
        ("hasty", "f4"),  # when the card already pays, so that it is not sent round again
        ("hopeful", "f4"),  # when the card is near one's own
        ("spiteful", "f4"),  # when it suits a rival, per 20 points and growing with the table
        ("erratic", "f4"),  # the most that a whim, drawn once a card, adds or removes
    ],
    align=True,
)


@helper
def formula_accepts(habit: Record, points: int, pot: int) -> bool:
    return bool(points - habit.worth * pot <= habit.limit)


@helper
def formula_takes(table: Record, habit: Record) -> bool:
    return formula_accepts(habit, cost(table, table.mover), table.pot)


@helper
def coin_takes(table: Record, whims: int) -> bool:
    return uniform(branch(whims, table.card), table.pot) < 0.5


@helper
def felt_pot(table: Record, outlook: Record, habit: Record, whims: int) -> float:
    """The chips on the card, as the mover's habits make them feel."""
    me = table.mover
    price = outlook.cost[me]
    pot: float = (
        table.pot
        + habit.eager
        + habit.bold * max(price, 0.0) / 20
        + habit.thrifty * 3 / (2 + table.chips[me])
        + habit.hasty * (price <= table.pot)
        + habit.hopeful * (outlook.bridge[me] + outlook.reach[me] > 0)
        + habit.spiteful * outlook.coveted * max(price, 0.0) / 20
        + habit.erratic * (2 * uniform(whims, 512 * habit.salt + 64 + 8 * table.card + me) - 1)
    )
    return max(pot, 0.0)


@helper
def network_urge(table: Record, outlook: Record, habit: Record, whims: int, networks: Array, row: Array) -> float:
    policy_features(table, outlook, felt_pot(table, outlook, habit, whims), row)
    return float(urge(networks[habit.network], row))


@kernel
def takes(table: Record, outlook: Record, habit: Record, whims: int, networks: Array, row: Array) -> bool:
    """One decision from scratch. `outlook` and `row` are working space."""
    if table.chips[table.mover] == 0:
        return True
    if habit.kind == FORMULA:
        return formula_takes(table, habit)
    if habit.kind == COIN:
        return coin_takes(table, whims)
    survey(table, outlook)
    return network_urge(table, outlook, habit, whims, networks, row) > 0
