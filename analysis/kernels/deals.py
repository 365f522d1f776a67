"""Everything that chance decides about one simulated future, and what came of it."""

from typing import NamedTuple

import numpy as np

from analysis.kernels.arrays import Floats, Ints, Struct, Structs
from analysis.kernels.bits import pop_lowest
from analysis.kernels.jit import helper, kernel
from analysis.kernels.random_keys import DECK, HABITS, NOISE, STACKS, below, shuffle_deck, split, uniform
from analysis.kernels.table import NO_CARD, SEATS, card_cost, cost, laps_in, pass_laps, score_of, take, write_win_shares

DEAL = np.dtype(
    [
        ("dealt", "i8"),  # the mask of the unseen cards that are in the deck
        ("face_down", "i8"),  # and of those that rivals hold
        ("noise_seed", "i8"),
        ("habit", "i2", SEATS),  # each seat's place in its pool
        ("chips", "i1", SEATS),
        ("deck", "i1", 33),  # drawn from place `left - 1` down to 0
        ("holder", "i1", 36),  # by face-down card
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
        ("runs", "i2"),  # the points gained on later cards that joined a run, with the chips won on them
        ("forced", "i2"),  # the same for later cards taken at a loss, for want of chips
        ("pot", "i1"),  # the chips on the offered card when it was taken, which also say who took it
        ("stuck", "?"),  # whether seat 0 had to take a card at a loss, for want of chips
    ],
    align=True,
)


class HiddenStacks(NamedTuple):
    """How to draw the unknown stacks: the `seats` share `chips`, and the last of them gets what the others leave."""

    seats: Ints
    chips: int
    cumulative: Floats  # the distribution of a stack, by [place in `seats`, chips still to share, stack]


NONE_HIDDEN = HiddenStacks(np.zeros(0, np.int64), 0, np.zeros((0, 0, 0)))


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
def deal_out(table: Struct, deal: Struct) -> None:
    """Give out the deal's stacks, and turn up its face-down cards."""
    for seat in range(table.players):
        table.chips[seat] = deal.chips[seat]
    cards = deal.face_down
    while cards:
        card, cards = pop_lowest(cards)
        seat = deal.holder[card]
        table.penalty[seat] += card_cost(table.hands[seat], card)
        table.hands[seat] |= 1 << card
        table.unseen &= ~(1 << card)


@helper
def take_and_record(table: Struct, outcome: Struct) -> None:
    """Take the card, keeping the outcome up to date."""
    points = cost(table, 0)
    is_stuck = (table.mover == 0) & (table.chips[0] == 0) & (points > table.pot)
    gain = table.pot - laps_in(table.pot, table.players) - points
    outcome.stuck |= is_stuck
    outcome.forced += is_stuck * gain
    outcome.runs += ((table.mover == 0) & (points <= 0)) * gain
    take(table)
    if table.left == 0:
        write_win_shares(table, outcome.wins)
        outcome.hand = table.hands[0]
        outcome.score = score_of(table, 0)
        for seat in range(table.players):
            outcome.scores[seat] = score_of(table, seat)


@helper
def start_deal(table: Struct, deal: Struct, pot: int, outcome: Struct) -> None:
    """Give out a deal's stacks and cards. A card on offer then goes round until it carries `pot`, and is taken."""
    deal_out(table, deal)
    outcome.pot = pot
    outcome.luck = 0
    outcome.stuck = False
    if table.card != NO_CARD:
        passes = pot - table.pot
        pass_laps(table, passes // table.players, passes % table.players, table.players)
        take_and_record(table, outcome)
    outcome.runs = 0
    outcome.forced = 0
