"""What the unseen cards promise each player. It changes only when a card is taken or revealed."""

import numpy as np

from analysis.kernels.bits import count, face_total, holds
from analysis.kernels.jit import Record, helper
from analysis.kernels.table import NO_CARD, SEATS, cost

OUTLOOK = np.dtype(
    [
        ("early", "f8"),  # 1 at the first card, 0 at the last
        ("appears", "f8"),  # the chance that a given unseen card will be revealed
        ("scale", "f8"),  # turns a lead in points into rough standard deviations of what is to come
        ("open_ends", "f8"),  # the offered card's neighbours that may still come, by face value
        ("strays", "f8"),  # the mean unseen card, counting those that touch a hand as 0
        ("coveted", "f8"),  # 0 unless the offered card touches a hand; then 1/2 for each player past two
        ("cost", "f8", SEATS),
        ("price", "f8", SEATS),  # the chips for which a rich player might take the offered card
        ("bridge", "f8", SEATS),  # the expected saving if one card joins the offered one to the hand
        ("reach", "f8", SEATS),  # the same, where it takes two cards
        ("gaps", "f8", SEATS),  # expected face value to come that joins two of the hand's runs
        ("links", "f8", SEATS),  # ... that touches the hand
        ("sole", "f8", SEATS),  # ... that touches this hand and no other
        ("burden", "f8", SEATS),  # the penalty, less a rough credit for those prospects
    ],
    align=True,
)


@helper
def _touching(hand: int) -> int:
    return (hand << 1) | (hand >> 1)


@helper
def survey(table: Record, outlook: Record) -> None:
    unseen = table.unseen
    hidden = max(count(unseen), 1)
    appears = table.left / hidden
    touched = 0
    contested = 0
    for seat in range(table.players):
        near = _touching(table.hands[seat])
        contested |= touched & near
        touched |= near
    outlook.early = table.left / 23
    outlook.appears = appears
    outlook.scale = 1 / np.sqrt(50.0 + 30.0 * table.left)
    outlook.strays = face_total(unseen & ~touched) / hidden
    for seat in range(table.players):
        hand = table.hands[seat]
        near = _touching(hand) & unseen
        gaps = appears * face_total((hand << 1) & (hand >> 1) & unseen)
        sole = appears * face_total(near & ~contested)
        outlook.gaps[seat] = gaps
        outlook.sole[seat] = sole
        outlook.links[seat] = appears * face_total(near)
        outlook.burden[seat] = table.penalty[seat] - 0.8 * gaps - 0.2 * sole
    _survey_offer(table, outlook)


@helper
def _survey_offer(table: Record, outlook: Record) -> None:
    # With no card on offer every figure is 0; the stand-in only keeps the shifts in range.
    offered = table.card != NO_CARD
    card = max(table.card, 3)
    unseen = table.unseen
    appears = outlook.appears
    down = offered * appears * card * holds(unseen, card - 1)
    up = offered * appears * (card + 2) * holds(unseen, card + 1)
    far_down = down * appears * holds(unseen, card - 2)
    far_up = up * appears * holds(unseen, card + 2)
    outlook.open_ends = down + up
    suits = False
    for seat in range(table.players):
        hand = table.hands[seat]
        outlook.cost[seat] = cost(table, seat) if offered else 0
        suits |= outlook.cost[seat] <= 0
        outlook.bridge[seat] = down * holds(hand, card - 2) + up * holds(hand, card + 2)
        net_cost = max(outlook.cost[seat] - 0.6 * outlook.bridge[seat], 0.0)
        outlook.price[seat] = net_cost * (0.62 - 0.28 * outlook.early)
        outlook.reach[seat] = far_down * holds(hand, card - 3) + far_up * holds(hand, card + 3)
    outlook.coveted = suits * (table.players - 2) / 2
