"""Everything that chance decides about one simulated future, and what came of it."""

from typing import NamedTuple

import numpy as np

from analysis.kernels.arrays import Floats, Ints, Struct, Structs
from analysis.kernels.jit import helper, kernel
from analysis.kernels.random_keys import DECK, HABITS, NOISE, STACKS, below, shuffle_deck, split, uniform
from analysis.kernels.table import NO_CARD, SEATS, cost, pass_laps, score_of, take, write_win_shares

DEAL = np.dtype(
    [
        ("dealt", "i8"),  # the mask of the unseen cards that are in the deck
        ("noise_seed", "i8"),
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
        ("luck", "f4"),  # the sum of each `reveal_luck`, as a control variate; 0 where it is not followed
        ("score", "i2"),
        ("scores", "i2", SEATS),
        ("pot", "i1"),  # the chips on the offered card when it was taken, which also say who took it
        ("stuck", "?"),  # whether seat 0 had to take a card at a loss, for want of chips
    ],
    align=True,
)


class HiddenStacks(NamedTuple):
    """The `seats` share `chips`. The last of them gets what the others leave."""

    seats: Ints
    chips: int
    cumulative: Floats  # the distribution of a stack, by [place in `seats`, chips still to share, stack]


@kernel
def draw_deals(root: Struct, pool_size: int, hidden: HiddenStacks, seed: int, first: int, deals: Structs) -> None:
    """Draw the deals numbered from `first`. Each depends on the seed and its number alone."""
    stream = split(seed, 0)
    for index in range(len(deals)):
        deal = deals[index]
        key = split(stream, first + index)
        deal.dealt = shuffle_deck(root.unseen, root.left, split(key, DECK), deal.deck)
        deal.noise_seed = split(key, NOISE)
        for seat in range(root.players):
            deal.habit[seat] = below(split(key, HABITS), seat, pool_size)
            deal.chips[seat] = root.chips[seat]
        remaining = hidden.chips
        for place in range(len(hidden.seats)):
            stack = remaining
            if place < len(hidden.seats) - 1:
                drawn = uniform(split(key, STACKS), place)
                stack = 0
                while stack < remaining and hidden.cumulative[place, remaining, stack] <= drawn:
                    stack += 1
            deal.chips[hidden.seats[place]] = stack
            remaining -= stack


@helper
def deal_stacks(table: Struct, deal: Struct) -> None:
    for seat in range(table.players):
        table.chips[seat] = deal.chips[seat]


@helper
def take_and_record(table: Struct, outcome: Struct) -> None:
    """Take the card, keeping the outcome up to date."""
    outcome.stuck |= (table.mover == 0) & (table.chips[0] == 0) & (cost(table, 0) > table.pot)
    take(table)
    if table.left == 0:
        write_win_shares(table, outcome.wins)
        outcome.hand = table.hands[0]
        outcome.score = score_of(table, 0)
        for seat in range(table.players):
            outcome.scores[seat] = score_of(table, seat)


@helper
def start_deal(table: Struct, deal: Struct, pot: int, outcome: Struct) -> None:
    """Give out the deal's stacks. A card on offer goes round until it carries `pot`, and is taken."""
    deal_stacks(table, deal)
    outcome.pot = pot
    outcome.luck = 0
    outcome.stuck = False
    if table.card != NO_CARD:
        passes = pot - table.pot
        pass_laps(table, passes // table.players, passes % table.players, table.players)
        take_and_record(table, outcome)
