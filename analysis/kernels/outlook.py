"""What the unseen cards promise each player. It changes only when a card is taken or revealed."""

import numpy as np

from analysis.kernels.arrays import Struct
from analysis.kernels.bits import count, face_total, holds
from analysis.kernels.jit import helper
from analysis.kernels.table import NO_CARD, SEATS, cost
from engine.rules import CARDS_PLAYED, LOWEST_CARD

OUTLOOK = np.dtype(
    [
        ("deck_share", "f8"),  # the share of the deck still to come: 1 at the first card, 0 at the last
        ("appear_chance", "f8"),  # that a given unseen card will be revealed
        ("lead_scale", "f8"),  # turns a lead in points into rough standard deviations of what is to come
        ("open_ends", "f8"),  # the offered card's neighbours that may still come, by face value
        ("mean_lone_card", "f8"),  # the mean unseen card, counting those that touch a hand as 0
        ("block_weight", "f8"),  # 0 unless the offered card touches a hand; then 1/2 for each player past two
        ("luck", "f8"),  # how much better the offered card fits seat 0 than its rivals; 0 on average over reveals
        ("cost", "f8", SEATS),
        ("rough_price", "f8", SEATS),  # the chips for which a rich player might take the offered card
        ("bridge", "f8", SEATS),  # the expected saving if one card joins the offered one to the hand
        ("long_bridge", "f8", SEATS),  # the same, where it takes two cards
        ("gaps", "f8", SEATS),  # expected face value to come that joins two of the hand's runs
        ("neighbours", "f8", SEATS),  # ... that touches the hand
        ("own_neighbours", "f8", SEATS),  # ... that touches this hand and no other
        ("expected_penalty", "f8", SEATS),  # the penalty, less a rough credit for gaps and neighbours
    ],
    align=True,
)
_NEIGHBOUR_FIT = 0.35  # the worth of a card that extends a run, against one that fills a gap


@helper
def _touching(hand: int) -> int:
    return (hand << 1) | (hand >> 1)


@helper
def update_outlook(table: Struct, outlook: Struct) -> None:
    unseen = table.unseen
    unseen_count = max(count(unseen), 1)
    appear_chance = table.left / unseen_count
    touched = 0
    contested = 0
    for seat in range(table.players):
        near = _touching(table.hands[seat])
        contested |= touched & near
        touched |= near
    outlook.deck_share = table.left / (CARDS_PLAYED - 1)
    outlook.appear_chance = appear_chance
    outlook.lead_scale = 1 / np.sqrt(50.0 + 30.0 * table.left + (1.7 * table.spread) ** 2)
    outlook.mean_lone_card = face_total(unseen & ~touched) / unseen_count
    luck = 0.0
    for seat in range(table.players):
        hand = table.hands[seat]
        near = _touching(hand) & unseen
        between = (hand << 1) & (hand >> 1)
        gap_total = face_total(between & unseen)
        near_total = face_total(near)
        fit = table.card * (holds(between, table.card) + _NEIGHBOUR_FIT * holds(_touching(hand), table.card))
        mean_fit = (fit + gap_total + _NEIGHBOUR_FIT * near_total) / (count(unseen) + 1)
        luck += (fit - mean_fit) * (table.players - 1 if seat == 0 else -1)
        gaps = appear_chance * gap_total
        own_neighbours = appear_chance * face_total(near & ~contested)
        outlook.gaps[seat] = gaps
        outlook.own_neighbours[seat] = own_neighbours
        outlook.neighbours[seat] = appear_chance * near_total
        outlook.expected_penalty[seat] = table.penalty[seat] - 0.8 * gaps - 0.2 * own_neighbours
    outlook.luck = luck * outlook.lead_scale / (table.players - 1)
    _update_offer(table, outlook)


@helper
def _update_offer(table: Struct, outlook: Struct) -> None:
    # With no card on offer every figure is 0; the stand-in only keeps the shifts in range.
    offered = table.card != NO_CARD
    card = max(table.card, LOWEST_CARD)
    unseen = table.unseen
    appear_chance = outlook.appear_chance
    down = offered * appear_chance * card * holds(unseen, card - 1)
    up = offered * appear_chance * (card + 2) * holds(unseen, card + 1)
    far_down = down * appear_chance * holds(unseen, card - 2)
    far_up = up * appear_chance * holds(unseen, card + 2)
    outlook.open_ends = down + up
    fits_a_hand = False
    for seat in range(table.players):
        hand = table.hands[seat]
        outlook.cost[seat] = cost(table, seat) if offered else 0
        fits_a_hand |= outlook.cost[seat] <= 0
        outlook.bridge[seat] = down * holds(hand, card - 2) + up * holds(hand, card + 2)
        net_cost = max(outlook.cost[seat] - 0.6 * outlook.bridge[seat], 0.0)
        outlook.rough_price[seat] = net_cost * (0.62 - 0.28 * outlook.deck_share)
        outlook.long_bridge[seat] = far_down * holds(hand, card - 3) + far_up * holds(hand, card + 3)
    outlook.block_weight = fits_a_hand * (table.players - 2) / 2
