"""What the teacher is shown of a table between two cards. It is used only in training, so it is no stored format."""

import numpy as np

from analysis.kernels.arrays import Struct, Structs
from analysis.kernels.bits import count, face_total
from analysis.kernels.features import shortage
from analysis.kernels.jit import helper
from analysis.kernels.outlook import forecast_from
from analysis.kernels.table import distance_to, score_of


def _floats(*names: str) -> list[tuple[str, str]]:
    return [(name, "f4") for name in names]


# How a seat plays. The first three are its mean chances of taking some cards. All are 0 at a table that is solved.
TRAITS = np.dtype(_floats("lone", "fitting", "short_of_chips", "by_habit", "by_network", "learns"))

TABLE_FEATURES = np.dtype(
    _floats("deck_share", "near_the_end", "one_left", "two_left", "appear_chance", "none_removed", "one_removed")
    + _floats("players", "three_players", "mean_chips", "mean_card", "mean_lone_card", "unseen_pairs")
    + _floats("low_lone_cards", "middle_lone_cards", "high_lone_cards")
)

# Leads are against the spread of what is to come. Figures about the hand are expected face values, as in OUTLOOK.
SEAT_FEATURES = np.dtype(
    _floats("chips", "shortage", "no_chips", "few_chips", "some_chips", "early_chips", "early_shortage", "chip_lead")
    + _floats("score", "score_lead", "forecast", "forecast_lead")
    + _floats("gaps", "long_gaps", "neighbours", "own_neighbours", "fitting_cards", "own_fitting_cards")
    + _floats("far_neighbours", "neighbours_with_chips", "mean_cost", "runs")
    + _floats("moves", "moves_next", "moves_last", "distance")
    + [("traits", TRAITS)]
)

_LOW = (1 << 14) - 1
_HIGH = ~((1 << 25) - 1)
_FAR = 1e9


@helper
def _write_hand(table: Struct, outlook: Struct, seat: int, shown: Struct) -> None:
    hand = table.hands[seat]
    unseen = table.unseen
    appears = outlook.appear_chance
    near = (hand << 1 | hand >> 1) & unseen
    others = 0
    for other in range(table.players):
        others |= 0 if other == seat else table.hands[other] << 1 | table.hands[other] >> 1
    saved = face_total(hand << 1 & unseen) + face_total(hand & unseen << 1)
    shown.gaps = outlook.gaps[seat] / 15
    shown.long_gaps = appears**2 * face_total(hand << 1 & unseen & unseen >> 1 & hand >> 2) / 10
    shown.neighbours = outlook.neighbours[seat] / 40
    shown.own_neighbours = outlook.own_neighbours[seat] / 40
    shown.fitting_cards = appears * count(near) / 2
    shown.own_fitting_cards = appears * count(near & ~others) / 2
    shown.far_neighbours = appears**2 * face_total((near << 1 | near >> 1) & unseen & ~near) / 25
    shown.neighbours_with_chips = shown.own_neighbours * min(table.chips[seat], 5) / 5
    shown.mean_cost = (face_total(unseen) - saved) / max(count(unseen), 1) / 6 - 2
    shown.runs = count(hand & ~(hand << 1)) / 2 - 1


@helper
def _write_standing(table: Struct, outlook: Struct, seat: int, shown: Struct) -> None:
    chips = table.chips[seat]
    score = score_of(table, seat)
    forecast = forecast_from(outlook.expected_penalty[seat], chips, outlook)
    best_score = best_forecast = _FAR
    scores = forecasts = 0.0
    fewest_chips = 99
    for other in range(table.players):
        if other != seat:
            others_forecast = forecast_from(outlook.expected_penalty[other], table.chips[other], outlook)
            best_score = min(best_score, score_of(table, other))
            best_forecast = min(best_forecast, others_forecast)
            scores += score_of(table, other) / (table.players - 1)
            forecasts += others_forecast / (table.players - 1)
            fewest_chips = min(fewest_chips, table.chips[other])
    shown.chips = chips / 8 - 1.3
    shown.shortage = 2 * shortage(chips) - 1
    shown.no_chips = chips == 0
    shown.few_chips = min(chips, 4) / 2 - 1.5
    shown.some_chips = min(chips, 10) / 4 - 1.5
    shown.early_chips = outlook.deck_share * shown.chips
    shown.early_shortage = 3 * outlook.deck_share * shortage(chips)
    shown.chip_lead = min(max(chips - fewest_chips, -4), 4) / 3
    shown.score = (score - scores) / 30
    shown.score_lead = np.tanh((best_score - score) * outlook.lead_scale)
    shown.forecast = min(max((forecast - forecasts) * outlook.lead_scale, -8.0), 8.0) / 1.5
    shown.forecast_lead = min(max((best_forecast - forecast) * outlook.lead_scale, -6.0), 6.0) / 1.5


@helper
def write_teacher_features(table: Struct, outlook: Struct, traits: Structs, shown: Struct, seats: Structs) -> None:
    players = table.players
    unseen = table.unseen
    appears = outlook.appear_chance
    lone = unseen
    chips = 0
    for seat in range(players):
        lone &= ~(table.hands[seat] << 1 | table.hands[seat] >> 1)
        chips += table.chips[seat]
        distance = distance_to(table, seat, players)
        _write_hand(table, outlook, seat, seats[seat])
        _write_standing(table, outlook, seat, seats[seat])
        seats[seat].moves = distance == 0
        seats[seat].moves_next = distance == 1
        seats[seat].moves_last = distance == players - 1
        seats[seat].distance = distance / (players - 1)
        seats[seat].traits = traits[seat]
    shown.deck_share = 3 * outlook.deck_share - 1.5
    shown.near_the_end = 3 / (1 + table.left)
    shown.one_left = table.left == 1
    shown.two_left = table.left == 2
    shown.appear_chance = 3 * appears - 1.5
    shown.none_removed = count(unseen) == table.left
    shown.one_removed = count(unseen) == table.left + 1
    shown.players = (players - 4) / 2
    shown.three_players = players == 3
    shown.mean_chips = chips / players / 4 - 2.6
    shown.mean_card = face_total(unseen) / max(count(unseen), 1) / 4 - 4.75
    shown.mean_lone_card = outlook.mean_lone_card / 6 - 1
    shown.unseen_pairs = appears**2 * face_total(unseen & unseen << 1) / 80 - 1
    shown.low_lone_cards = appears * count(lone & _LOW) / 3
    shown.middle_lone_cards = appears * count(lone & ~_LOW & ~_HIGH) / 3
    shown.high_lone_cards = appears * count(lone & _HIGH) / 3
