"""What the networks and the population are shown.

Each feature is scaled to lie within a few units of 0. Changing one needs a new model format and a retraining.
"""

import numpy as np

from analysis.kernels.arrays import Float32s, Struct, Structs
from analysis.kernels.jit import helper
from analysis.kernels.outlook import forecast_from
from analysis.kernels.table import NO_CARD, SEATS, score_of, seat_at

_F = "f4"

RIVAL_FEATURES = np.dtype(
    [
        ("cost", _F),  # the points that the offered card would add to their hand
        ("chips", _F),
        ("shortage", _F),  # of chips
        ("must_take", _F),
        ("distance", _F),  # in seats after the mover
        ("forecast_lead", _F),  # the mover's over them, in final scores as forecast
        ("score_lead", _F),  # ... and in scores as they stand
        ("bridge", _F),  # this and the next two are as in OUTLOOK
        ("gaps", _F),
        ("own_neighbours", _F),
        ("chips_short", _F),  # of their price, when the card reaches them
    ]
)

RIVAL_DETAILS = np.dtype([("few_chips", _F), ("long_bridge", _F), ("neighbours", _F), ("stake", _F)])

# What a network is told of its rivals, as chances. A table at equilibrium is all 0.
TABLE_KIND = np.dtype(
    [
        ("patient", _F),  # the mean over the rivals
        ("brisk", _F),
        ("not_strong", _F),  # the least over the rivals, as one strong player is enough to keep the pots small
        ("off_equilibrium", _F),  # the chance that a strong rival has weights, and is not one of the experts
    ]
)

# The table as the mover sees it. Two rivals are shown in full and the rest are summed up, so that one
# network serves every table size. Names without a comment are as above, or as in OUTLOOK.
POLICY_FEATURES = np.dtype(
    [
        ("deck_share", _F),
        ("near_the_end", _F),
        ("last_card", _F),
        ("card", _F),
        ("pot", _F),
        ("pot_per_cost", _F),
        ("open_ends", _F),
        ("mean_lone_card", _F),
        ("players", _F),
        ("three_players", _F),
        ("cost", _F),
        ("net_cost", _F),  # the cost less the pot
        ("chips", _F),
        ("shortage", _F),
        ("early_shortage", _F),  # the shortage times the share of the deck to come
        ("chips_short", _F),
        ("bridge", _F),
        ("long_bridge", _F),
        ("gaps", _F),
        ("own_neighbours", _F),
        ("neighbours", _F),
        ("few_chips", _F),  # the stack, up to 8
        ("others_chips_short", _F),  # the least among the rivals other than `likeliest_taker`
        ("others_shortage", _F),  # the greatest among them
        ("lead_over_runner_up", _F),  # the forecast lead over the second best placed of them
        ("chip_lead", _F),  # over the poorest rival
        ("likeliest_taker", RIVAL_FEATURES),  # the rival whose price is nearest
        ("leader", RIVAL_FEATURES),  # the best placed of the others
        # The networks of one hidden layer stop here.
        ("appear_chance", _F),
        ("stake", _F),  # the net cost, against the spread of what is to come
        ("passes_until_forced", _F),  # before some rival must take
        ("next_cost", _F),  # to the next player
        ("takers_details", RIVAL_DETAILS),
        ("leaders_details", RIVAL_DETAILS),
        ("table_kind", TABLE_KIND),
    ]
)

SEAT_FEATURES = np.dtype(
    [
        ("cost", _F),
        ("chips", _F),
        ("shortage", _F),
        ("must_take", _F),
        ("forecast_deficit", _F),  # behind the best forecast
        ("score", _F),  # less the table's mean
        ("bridge", _F),
        ("long_bridge", _F),
        ("gaps", _F),
        ("own_neighbours", _F),
        ("neighbours", _F),
        ("chips_short", _F),
    ]
)

# The whole table, with or without a card on offer.
VALUE_FEATURES = np.dtype(
    [
        ("deck_share", _F),
        ("near_the_end", _F),
        ("last_card", _F),
        ("appear_chance", _F),
        ("offered", _F),
        ("card", _F),
        ("pot", _F),
        ("pot_as_lead", _F),
        ("open_ends", _F),
        ("mean_lone_card", _F),
        ("players", _F),
        ("three_players", _F),
        ("four_players", _F),
        ("mean_score", _F),
        ("seats", SEAT_FEATURES, SEATS),  # in turn order from the mover; empty seats are all 0
    ]
)

# For a card that adds points to the mover's hand; all 0 for one that does not.
LONE_CARD_FEATURES = np.dtype(
    [
        ("constant", _F),
        ("pot_per_cost", _F),  # as a logarithm
        ("pot", _F),  # less a third or so of the cost
        ("cost", _F),
        ("shortage", _F),
        ("chips", _F),
        ("deck_share", _F),
        ("bridge", _F),
        ("open_ends", _F),
        ("fits_a_rival", _F),
        ("rival_shortage", _F),  # the poorest rival's
        ("covered", _F),  # whether the pot is at least the cost
        ("no_chips_on_it", _F),
    ]
)

# For a card that joins a run of the mover's; all 0 for one that does not.
FITTING_CARD_FEATURES = np.dtype(
    [
        ("constant", _F),
        ("pot_per_rival_cost", _F),  # as a logarithm, for the rival whom it costs least
        ("pot", _F),
        ("saving", _F),  # the points saved if it joins two runs
        ("shortage", _F),
        ("fits_a_rival", _F),
        ("rival_shortage", _F),
    ]
)

# What a player of the population weighs. Saved readings hold such weights, so this is a stored format too.
JUDGEMENTS = 4
LOGISTIC_FEATURES = np.dtype(
    [
        ("lone", LONE_CARD_FEATURES),
        ("fitting", FITTING_CARD_FEATURES),
        # From a small network: how strong players judge the table, and the main ways in which they disagree.
        ("judgements", _F, JUDGEMENTS),
    ]
)

# A hidden seat, as the network that guesses stacks sees it.
HAND_FEATURES = np.dtype(
    [
        ("cards", _F, 3),  # their number, their sum, and the sum of their squares
        ("runs", _F, 3),  # the same, of the cards that count
        ("no_cards", _F),
        ("fits", _F),  # whether the offered card touches the hand
        ("passes", _F),  # made on that card
        ("distance", _F),
    ]
)

# One hidden seat shares the spare chips with the hidden seats after it, which are shown as their mean.
STACK_FEATURES = np.dtype(
    [
        ("own_less_later", HAND_FEATURES),
        ("later", HAND_FEATURES),
        ("spare", _F),
        ("even_share", _F),
        ("log_spare", _F),
        ("one_over_later_seats", _F),
        ("cards_left", _F),
        ("pot", _F),
        ("card", _F),
        ("players", _F),
        ("movers_chips", _F),
        ("take_rate", _F),
        ("later_take_rate", _F),
    ]
)

STACK_INPUTS = STACK_FEATURES.itemsize // np.dtype(_F).itemsize
LOGISTIC_INPUTS = LOGISTIC_FEATURES.itemsize // np.dtype(_F).itemsize
POLICY_INPUTS = POLICY_FEATURES.itemsize // np.dtype(_F).itemsize
SMALL_INPUTS = POLICY_FEATURES.fields["appear_chance"][1] // np.dtype(_F).itemsize  # type: ignore[index]
VALUE_INPUTS = VALUE_FEATURES.itemsize // np.dtype(_F).itemsize
_SCORE_SCALE = 25  # points in one unit of `mean_score` and of a seat's `score`

_SHORTAGE = 3 / (2 + np.arange(128))
_FAR = 1e9
_LARGEST_LEAD = 6.0  # a match's totals can give leads that no single game has shown the networks


def as_rows(features: Structs) -> Float32s:
    """The same memory as plain numbers, along a new last axis."""
    return features[..., None].view(np.float32)


def by_name(rows: Float32s, layout: np.dtype[np.void]) -> Structs:
    """The reverse of `as_rows`."""
    return rows.view(layout)[..., 0]


@helper
def _clip(value: float, limit: float) -> float:
    return min(max(value, -limit), limit)


@helper
def shortage(chips: int) -> float:
    """How short a stack is: 1.5 with no chips, 1 with one, and falling towards 0 for a full stack."""
    found: float = _SHORTAGE[chips & 127]
    return found


@helper
def _forecast(table: Struct, outlook: Struct, seat: int) -> float:
    return forecast_from(outlook.expected_penalty[seat], table.chips[seat], outlook)


@helper
def _chips_short(table: Struct, outlook: Struct, seat: int, pot: float) -> float:
    """Roughly how many chips the pot is short of this seat's price."""
    short: float = outlook.rough_price[seat] * (1 - shortage(table.chips[seat]) / 1.5) - pot
    return short


@helper
def _write_rival(table: Struct, outlook: Struct, distance: int, pot: float, rival: Struct) -> None:
    seat = seat_at(table, distance)
    chips = table.chips[seat]
    lead = _forecast(table, outlook, seat) - _forecast(table, outlook, table.mover)
    rival.cost = outlook.cost[seat] / 15
    rival.chips = chips / 10 - 1
    rival.shortage = shortage(chips)
    rival.must_take = chips == 0
    rival.distance = (distance - 1) / (table.players - 2)
    rival.forecast_lead = _clip(lead * outlook.lead_scale, 4.0) / 1.5
    rival.score_lead = _clip((score_of(table, seat) - score_of(table, table.mover)) / 30, _LARGEST_LEAD)
    rival.bridge = outlook.bridge[seat] / 10
    rival.gaps = outlook.gaps[seat] / 15
    rival.own_neighbours = outlook.own_neighbours[seat] / 40
    rival.chips_short = _clip(_chips_short(table, outlook, seat, pot + distance), 8.0) / 4


@helper
def _stake(outlook: Struct, seat: int, pot: float) -> float:
    return _clip((outlook.cost[seat] - pot) * outlook.lead_scale, 4.0)


@helper
def _write_details(table: Struct, outlook: Struct, distance: int, pot: float, details: Struct) -> None:
    seat = seat_at(table, distance)
    details.few_chips = min(table.chips[seat], 8) / 4 - 1
    details.long_bridge = outlook.long_bridge[seat] / 8
    details.neighbours = outlook.neighbours[seat] / 40
    details.stake = _stake(outlook, seat, pot + distance)


@helper
def _likeliest_taker(table: Struct, outlook: Struct, pot: float, players: int) -> int:
    """The distance to the rival who is fewest chips short of their price; the nearest on a tie."""
    taker = 1
    least = _FAR
    for distance in range(1, players):
        short = max(_chips_short(table, outlook, seat_at(table, distance), pot + distance), 0.0)
        taker = distance if short < least else taker
        least = min(least, short)
    return taker


@helper
def _write_rivals(table: Struct, outlook: Struct, pot: float, players: int, in_full: bool, features: Struct) -> None:
    taker = _likeliest_taker(table, outlook, pot, players)
    leader = 1
    best = _FAR
    runner_up = _FAR
    least_short = 8.0
    fewest_chips = 99
    until_forced = table.chips[seat_at(table, taker)] * players + taker
    for other in range(1, players - 1):
        distance = other + (other >= taker)
        seat = seat_at(table, distance)
        forecast = _forecast(table, outlook, seat)
        leader = distance if forecast < best else leader
        runner_up = min(runner_up, max(best, forecast))
        best = min(best, forecast)
        least_short = min(least_short, _chips_short(table, outlook, seat, pot + distance))
        fewest_chips = min(fewest_chips, table.chips[seat])
        until_forced = min(until_forced, table.chips[seat] * players + distance)
    lead = runner_up - _forecast(table, outlook, table.mover)
    poorest = min(fewest_chips, table.chips[seat_at(table, taker)])
    features.others_chips_short = _clip(least_short, 8.0) / 4
    features.others_shortage = shortage(fewest_chips)
    features.lead_over_runner_up = _clip(lead * outlook.lead_scale, 4.0) / 2 - 2
    features.chip_lead = _clip(table.chips[table.mover] - poorest, 3.0) / 2
    _write_rival(table, outlook, taker, pot, features.likeliest_taker)
    _write_rival(table, outlook, leader, pot, features.leader)
    if in_full:
        features.passes_until_forced = min(until_forced, 16) / 8 - 1
        _write_details(table, outlook, taker, pot, features.takers_details)
        _write_details(table, outlook, leader, pot, features.leaders_details)


@helper
def policy_features(table: Struct, outlook: Struct, pot: float, features: Struct, in_full: bool = True) -> None:
    """Write POLICY_FEATURES but for the kind of table, as if `pot` chips lay on the card.

    Unless they are wanted `in_full`, only those of the small networks are written.
    """
    me = table.mover
    players = table.players
    chips = table.chips[me]
    cost = outlook.cost[me]
    features.deck_share = 2 * outlook.deck_share - 1
    features.near_the_end = 2 / (1 + table.left)
    features.last_card = table.left == 0
    features.card = table.card / 10 - 2
    features.pot = pot / 5 - 1
    features.pot_per_cost = min(2 * pot / (max(cost, 0.0) + 4), 3.0)
    features.open_ends = outlook.open_ends / 20
    features.mean_lone_card = outlook.mean_lone_card / 10
    features.players = (players - 3) / 2
    features.three_players = players == 3
    features.cost = cost / 15
    features.net_cost = _clip(cost - pot, 6.0) / 4
    features.chips = chips / 10 - 1
    features.shortage = shortage(chips)
    features.early_shortage = 2 * outlook.deck_share * shortage(chips)
    features.chips_short = _clip(_chips_short(table, outlook, me, pot), 8.0) / 4
    features.bridge = outlook.bridge[me] / 10
    features.long_bridge = outlook.long_bridge[me] / 8
    features.gaps = outlook.gaps[me] / 15
    features.own_neighbours = outlook.own_neighbours[me] / 40
    features.neighbours = outlook.neighbours[me] / 40
    features.few_chips = min(chips, 8) / 4 - 1
    if in_full:
        features.appear_chance = 2 * outlook.appear_chance - 1
        features.stake = _stake(outlook, me, pot)
        features.next_cost = outlook.cost[seat_at(table, 1)] / 15
    if players == 3:  # a constant lets the compiler unroll the loops for the commonest table
        _write_rivals(table, outlook, pot, 3, in_full, features)
    else:
        _write_rivals(table, outlook, pot, players, in_full, features)


@helper
def value_features(table: Struct, outlook: Struct, features: Struct) -> None:
    """Write VALUE_FEATURES, which must start as zeros."""
    players = table.players
    offered = table.card != NO_CARD
    best = _FAR
    mean_score = 0.0
    for seat in range(players):
        best = min(best, _forecast(table, outlook, seat))
        mean_score += score_of(table, seat) / players
    features.deck_share = 2 * outlook.deck_share - 1
    features.near_the_end = 2 / (1 + table.left)
    features.last_card = table.left == 0
    features.appear_chance = outlook.appear_chance
    features.offered = offered
    features.card = table.card / 15
    features.pot = table.pot / 5
    features.pot_as_lead = table.pot * outlook.lead_scale * 3
    features.open_ends = outlook.open_ends / 20
    features.mean_lone_card = outlook.mean_lone_card / 10
    features.players = (players - 3) / 2
    features.three_players = players == 3
    features.four_players = players == 4
    features.mean_score = mean_score / _SCORE_SCALE
    for distance in range(players):
        seat = seat_at(table, distance)
        chips = table.chips[seat]
        shown = features.seats[distance]
        shown.cost = outlook.cost[seat] / 15
        shown.chips = chips / 10 - 1
        shown.shortage = shortage(chips)
        shown.must_take = chips == 0
        shown.forecast_deficit = min((_forecast(table, outlook, seat) - best) * outlook.lead_scale, 6.0) - 2
        shown.score = _clip((score_of(table, seat) - mean_score) / _SCORE_SCALE, _LARGEST_LEAD)
        shown.bridge = outlook.bridge[seat] / 10
        shown.long_bridge = outlook.long_bridge[seat] / 8
        shown.gaps = outlook.gaps[seat] / 15
        shown.own_neighbours = outlook.own_neighbours[seat] / 40
        shown.neighbours = outlook.neighbours[seat] / 40
        shown.chips_short = offered * _clip(_chips_short(table, outlook, seat, table.pot + distance), 8.0) / 4
