"""Everything that chance decides about one simulated future, and what came of it."""

import numpy as np

from analysis.kernels import chance
from analysis.kernels.jit import Array, Record, helper, kernel
from analysis.kernels.policy import takes
from analysis.kernels.table import SEATS, cost, points, settle, take

DEAL = np.dtype(
    [
        ("dealt", "i8"),  # the mask of the unseen cards that are in the deck
        ("whims", "i8"),
        ("habit", "i2", SEATS),  # each seat's place in its pool
        ("chips", "i1", SEATS),
        ("deck", "i1", 33),  # drawn from place `left - 1` down to 0
    ],
    align=True,
)

# The game as it ended for seat 0, who faced the decision.
OUTCOME = np.dtype(
    [
        ("hand", "i8"),
        ("wins", "f4", SEATS),
        ("score", "i2"),
        ("taker", "i1"),  # who took the offered card
        ("price", "i1"),  # ... and with how many chips
        ("stuck", "?"),  # whether seat 0 had to take a card at a loss, for want of chips
    ],
    align=True,
)
NOBODY = -1
_LENIENCY = 2  # chips by which a network may disagree with a rival's pass; nobody prices a card just as it does


@kernel
def draw_deals(
    root: Record, pool_size: int, hidden: Array, spare: int, odds: Array, seed: int, first: int, deals: Array
) -> None:
    """Draw the deals numbered from `first`. Each depends on the seed and its number alone.

    The `hidden` seats share `spare` chips. `odds[i, n]` is the cumulative distribution of the i-th one's
    stack when n chips are still to be shared; the last gets what remains.
    """
    stream = chance.branch(seed, 0)
    for index in range(len(deals)):
        deal = deals[index]
        key = chance.branch(stream, first + index)
        deal.dealt = chance.shuffle_deck(root.unseen, root.left, chance.branch(key, chance.DECK), deal.deck)
        deal.whims = chance.branch(key, chance.WHIMS)
        habits = chance.branch(key, chance.HABITS)
        stacks = chance.branch(key, chance.STACKS)
        for seat in range(root.players):
            deal.habit[seat] = chance.below(habits, seat, pool_size)
            deal.chips[seat] = root.chips[seat]
        remaining = spare
        for place in range(len(hidden)):
            stack = remaining
            if place < len(hidden) - 1:
                luck = chance.uniform(stacks, place)
                stack = 0
                while stack < remaining and odds[place, remaining, stack] <= luck:
                    stack += 1
            deal.chips[hidden[place]] = stack
            remaining -= stack


@kernel
def match_habits(
    root: Record,
    pools: Array,
    draws: int,
    networks: Array,
    deals: Array,
    tables: Array,
    habits: Array,
    outlook: Record,
    row: Array,
) -> None:
    """Redraw a rival's habits, up to `draws` in all, while they would not have made that rival's last pass.

    The chips on the card show who has passed. Without this, a rival who has just let the card go would
    often be simulated as one who snaps it up for less.
    """
    table = tables[0]
    for index in range(len(deals)):
        deal = deals[index]
        tables[0] = root
        for seat in range(root.players):
            table.chips[seat] = deal.chips[seat]
        for seat in range(root.players - 1, max(root.players - 1 - root.pot, 0), -1):
            table.mover = seat
            table.pot = table.pot - 1
            table.chips[seat] += 1
            for draw in range(1, draws):
                habits[0] = pools[seat, deal.habit[seat]]
                habits[0].eager -= _LENIENCY
                if not takes(table, outlook, habits[0], deal.whims, networks, row):
                    break
                deal.habit[seat] = chance.below(deal.whims, -8 * draw - seat, pools.shape[1])


@helper
def begin(table: Record, deal: Record, outcome: Record) -> None:
    for seat in range(table.players):
        table.chips[seat] = deal.chips[seat]
    outcome.taker = NOBODY
    outcome.stuck = False


@helper
def take_and_note(table: Record, outcome: Record) -> None:
    """Take the card, keeping the outcome up to date."""
    if outcome.taker == NOBODY:
        outcome.taker = table.mover
        outcome.price = table.pot
    outcome.stuck |= (table.mover == 0) & (table.chips[0] == 0) & (cost(table, 0) > table.pot)
    take(table)
    if table.left == 0:
        settle(table, outcome.wins)
        outcome.hand = table.hands[0]
        outcome.score = points(table, 0)
