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
        ("cost", "f8", SEATS),
        ("rough_price", "f8", SEATS),  # the chips for which a rich player might take the offered card
        ("bridge", "f8", SEATS),  # the expected saving if one card joins the offered one to the hand
        ("long_bridge", "f8", SEATS),  # the same, where it takes two cards
        ("gaps", "f8", SEATS),  # expected face value to come that joins two of the hand's runs
        ("neighbours", "f8", SEATS),  # ... that touches the hand
        ("own_neighbours", "f8", SEATS),  # ... that touches this hand and no other
        ("expected_penalty", "f8", SEATS),  # the penalty, less a rough credit for gaps and neighbours
        ("penalty_before", "f8", SEATS),  # the same, as it stood before the offered card was revealed
        ("luck", "f8", SEATS),  # how much better the offered card fits the hand than the mean unseen card would
    ],
    align=True,
)
_GAP_CREDIT = 0.8
_NEIGHBOUR_CREDIT = 0.2
_NEIGHBOUR_FIT = 0.45  # the luck in a card that touches one hand alone, against one that fills a gap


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
    for seat in range(table.players):
        hand = table.hands[seat]
        between = (hand << 1) & (hand >> 1)
        own = _touching(hand) & ~contested
        gap_total = face_total(between & unseen)
        own_total = face_total(own & unseen)
        gaps = appear_chance * gap_total
        own_neighbours = appear_chance * own_total
        outlook.gaps[seat] = gaps
        outlook.own_neighbours[seat] = own_neighbours
        outlook.neighbours[seat] = appear_chance * face_total(_touching(hand) & unseen)
        penalty = table.penalty[seat] - _GAP_CREDIT * gaps - _NEIGHBOUR_CREDIT * own_neighbours
        outlook.expected_penalty[seat] = penalty
        fills = table.card * holds(between, table.card)
        extends = table.card * holds(own, table.card)
        outlook.penalty_before[seat] = penalty - appear_chance * (_GAP_CREDIT * fills + _NEIGHBOUR_CREDIT * extends)
        fit = fills + _NEIGHBOUR_FIT * extends
        outlook.luck[seat] = fit - (fit + gap_total + _NEIGHBOUR_FIT * own_total) / (count(unseen) + 1)
    _update_offer(table, outlook)


@helper
def forecast_from(penalty: float, chips: int, outlook: Struct) -> float:
    """A seat's final score, roughly, which is good enough to rank the players."""
    forecast: float = penalty - chips * (1 + outlook.deck_share)
    return forecast


@helper
def reveal_luck(table: Struct, outlook: Struct) -> float:
    """Roughly what the card just revealed adds to seat 0's chance: most in a close game, and against a close rival.

    It averages to 0 over the unseen cards, because the seats are weighed by what was known before the reveal.
    """
    own_forecast = forecast_from(outlook.penalty_before[0], table.chips[0], outlook)
    total_odds = 1.0
    luck = 0.0
    for seat in range(1, table.players):
        forecast = forecast_from(outlook.penalty_before[seat], table.chips[seat], outlook)
        ahead = (own_forecast - forecast) * outlook.lead_scale
        odds = max(1 + ahead / 8, 0.0) ** 8  # close to exp(ahead), and much quicker
        total_odds += odds
        luck += odds * (outlook.luck[0] - outlook.luck[seat])
    gain: float = luck * outlook.lead_scale / total_odds**2
    return gain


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
