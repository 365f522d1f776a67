"""What the networks are shown. Changing a feature needs a new model format and a retraining."""

import numpy as np

from analysis.kernels.jit import Array, Record, helper
from analysis.kernels.table import NO_CARD, SEATS, points, seat_at

POLICY_INPUTS = 48
_RIVAL_INPUTS = 11
# Policy inputs that a pool member can be made blind to: what hands may attract, the forecasts, then bridges.
BLIND_SPOTS = ((7, 17, 18, 19, 20, 34, 35, 45, 46), (15, 22, 24, 31, 36, 42, 47), (16, 33, 44))

_SHARED_INPUTS = 14
TRAITS = 3
_SEAT_INPUTS = 12 + TRAITS
VALUE_INPUTS = _SHARED_INPUTS + SEATS * _SEAT_INPUTS

_NEED = 3 / (2 + np.arange(128))


def unwanted_shown(rows: Array) -> Array:
    """From rows of policy features: the card's least cost to anyone shown, in 20s, fading as the game goes on."""
    return rows[:, [10, 26, 26 + _RIVAL_INPUTS]].min(axis=1).clip(0) * 0.75 * (rows[:, 0] + 1) / 2


def players_shown(rows: Array) -> Array:
    """The table size behind each row of value features."""
    return 2 * rows[:, 10] + 3


def scores_shown(rows: Array) -> Array:
    """Each seat's present score, from rows of value features."""
    return 25 * (rows[:, _SHARED_INPUTS + 5 :: _SEAT_INPUTS] + rows[:, 13:14])


@helper
def _clip(value: float, limit: float) -> float:
    return min(max(value, -limit), limit)


@helper
def _need(chips: int) -> float:
    """Steep where the last chips matter, flat for a full stack."""
    need: float = _NEED[chips & 127]
    return need


@helper
def _standing(table: Record, outlook: Record, seat: int) -> float:
    """A rough forecast of the final score, good enough to rank the players."""
    forecast: float = outlook.burden[seat] - table.chips[seat] * (1 + outlook.early)
    return forecast


@helper
def _slack(table: Record, outlook: Record, seat: int, pot: float) -> float:
    """Roughly how many more chips the card needs before this seat takes it."""
    slack: float = outlook.price[seat] * (1 - _need(table.chips[seat]) / 1.5) - pot
    return slack


@helper
def _show_rival(table: Record, outlook: Record, distance: int, pot: float, row: Array, at: int) -> None:
    seat = seat_at(table, distance)
    me = table.mover
    chips = table.chips[seat]
    lead = _standing(table, outlook, seat) - _standing(table, outlook, me)
    row[at] = outlook.cost[seat] / 15
    row[at + 1] = chips / 10 - 1
    row[at + 2] = _need(chips)
    row[at + 3] = chips == 0
    row[at + 4] = (distance - 1) / (table.players - 2)
    row[at + 5] = _clip(lead * outlook.scale, 4.0) / 1.5
    row[at + 6] = (points(table, seat) - points(table, me)) / 30
    row[at + 7] = outlook.bridge[seat] / 10
    row[at + 8] = outlook.gaps[seat] / 15
    row[at + 9] = outlook.sole[seat] / 40
    row[at + 10] = _clip(_slack(table, outlook, seat, pot + distance), 8.0) / 4


@helper
def _rank_rivals(table: Record, outlook: Record, pot: float, players: int) -> tuple[int, int, float, float, int]:
    """How far away the keenest rival sits; then, of the others, how far away the best placed sits,
    the second best standing, the least slack and the fewest chips."""
    keenest = 1
    least = 1e9
    for distance in range(1, players):
        slack = max(_slack(table, outlook, seat_at(table, distance), pot + distance), 0.0)
        keenest = distance if slack < least else keenest
        least = min(least, slack)
    leader = 1
    best = 1e9
    runner_up = 1e9
    rest_slack = 8.0
    rest_chips = 99
    for other in range(1, players - 1):
        distance = other + (other >= keenest)
        seat = seat_at(table, distance)
        standing = _standing(table, outlook, seat)
        leader = distance if standing < best else leader
        runner_up = min(runner_up, max(best, standing))
        best = min(best, standing)
        rest_slack = min(rest_slack, _slack(table, outlook, seat, pot + distance))
        rest_chips = min(rest_chips, table.chips[seat])
    return keenest, leader, runner_up, rest_slack, rest_chips


@helper
def policy_features(table: Record, outlook: Record, pot: float, row: Array) -> None:
    """The mover's view, as if `pot` chips lay on the card.

    Two rivals are shown in full: the one keenest on the card, and the best placed of the others.
    The rest are summed up, so that one network serves every table size.
    """
    me = table.mover
    players = table.players
    # A constant lets the compiler unroll the loops for the commonest table.
    ranked = _rank_rivals(table, outlook, pot, 3) if players == 3 else _rank_rivals(table, outlook, pot, players)
    keenest, leader, runner_up, rest_slack, rest_chips = ranked

    chips = table.chips[me]
    cost = outlook.cost[me]
    row[0] = 2 * outlook.early - 1
    row[1] = 2 / (1 + table.left)
    row[2] = table.left == 0
    row[3] = table.card / 10 - 2
    row[4] = pot / 5 - 1
    row[5] = min(2 * pot / (max(cost, 0.0) + 4), 3.0)
    row[6] = outlook.open_ends / 20
    row[7] = outlook.strays / 10
    row[8] = (players - 3) / 2
    row[9] = players == 3
    row[10] = cost / 15
    row[11] = _clip(cost - pot, 6.0) / 4
    row[12] = chips / 10 - 1
    row[13] = _need(chips)
    row[14] = 2 * outlook.early * _need(chips)
    row[15] = _clip(_slack(table, outlook, me, pot), 8.0) / 4
    row[16] = outlook.bridge[me] / 10
    row[17] = outlook.reach[me] / 8
    row[18] = outlook.gaps[me] / 15
    row[19] = outlook.sole[me] / 40
    row[20] = outlook.links[me] / 40
    row[21] = min(chips, 8) / 4 - 1
    row[22] = _clip(rest_slack, 8.0) / 4
    row[23] = _need(rest_chips)
    row[24] = _clip((runner_up - _standing(table, outlook, me)) * outlook.scale, 4.0) / 2 - 2
    row[25] = _clip(chips - min(rest_chips, table.chips[seat_at(table, keenest)]), 3.0) / 2
    _show_rival(table, outlook, keenest, pot, row, 26)
    _show_rival(table, outlook, leader, pot, row, 26 + _RIVAL_INPUTS)


@helper
def value_features(table: Record, outlook: Record, traits: Array, row: Array) -> None:
    """The whole table in turn order from the mover, with or without a card on offer.

    `traits` holds a few numbers a seat about how it plays; zeros mean the expert.
    """
    players = table.players
    pot = table.pot
    offered = table.card != NO_CARD
    best = 1e9
    mean = 0.0
    for seat in range(players):
        best = min(best, _standing(table, outlook, seat))
        mean += points(table, seat) / players
    row[0] = 2 * outlook.early - 1
    row[1] = 2 / (1 + table.left)
    row[2] = table.left == 0
    row[3] = outlook.appears
    row[4] = offered
    row[5] = table.card / 15
    row[6] = pot / 5
    row[7] = pot * outlook.scale * 3
    row[8] = outlook.open_ends / 20
    row[9] = outlook.strays / 10
    row[10] = (players - 3) / 2
    row[11] = players == 3
    row[12] = players == 4
    row[13] = mean / 25
    for at in range(_SHARED_INPUTS, VALUE_INPUTS):
        row[at] = 0
    for distance in range(players):
        seat = seat_at(table, distance)
        at = _SHARED_INPUTS + distance * _SEAT_INPUTS
        chips = table.chips[seat]
        row[at] = outlook.cost[seat] / 15
        row[at + 1] = chips / 10 - 1
        row[at + 2] = _need(chips)
        row[at + 3] = chips == 0
        row[at + 4] = min((_standing(table, outlook, seat) - best) * outlook.scale, 6.0) - 2
        row[at + 5] = (points(table, seat) - mean) / 25
        row[at + 6] = outlook.bridge[seat] / 10
        row[at + 7] = outlook.reach[seat] / 8
        row[at + 8] = outlook.gaps[seat] / 15
        row[at + 9] = outlook.sole[seat] / 40
        row[at + 10] = outlook.links[seat] / 40
        row[at + 11] = offered * _clip(_slack(table, outlook, seat, pot + distance), 8.0) / 4
        for trait in range(TRAITS):
            row[at + 12 + trait] = traits[seat, trait]
