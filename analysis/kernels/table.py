"""The compiled rules. A table holds only what its players can see: never the deck."""

from collections.abc import Sequence

import numpy as np

from analysis.kernels.arrays import Float32s, Floats, Struct, Structs
from analysis.kernels.bits import cards_of, holds, mask_of
from analysis.kernels.jit import helper
from engine import Position, Seat, score
from engine.rules import CARDS
from engine.table import Table

SEATS = 7
NO_CARD = 0
ROUND_VARIANCE = 740.0  # of one player's lead over another in a round, roughly
_HOPELESS = 1000
_DISTANCES = np.fromfunction(
    lambda players, mover, seat: (seat + players - mover) % players.clip(1), (8, 8, 8), dtype=np.uint8
)

_LAPS = np.fromfunction(lambda players, pot: pot // players.clip(1), (8, 128), dtype=np.uint8)

TABLE = np.dtype(
    [
        ("unseen", "i8"),
        ("hands", "i8", SEATS),
        ("players", "i4"),
        ("mover", "u4"),
        ("card", "u4"),
        ("pot", "i4"),
        ("left", "i4"),
        ("chips", "i4", SEATS),
        ("penalty", "i4", SEATS),  # in a match it also holds each seat's points behind seat 0 from other rounds
        ("spread", "f4"),  # how far a match's rounds to come may move a lead, as the scale of a logistic; else 0
    ],
    align=True,
)


def spread_of(variance: float) -> float:
    """The scale of the logistic curve that lies closest to a normal distribution's."""
    return float(variance**0.5 / 1.7)


def points_behind(totals: Sequence[float]) -> list[int]:
    """Each seat's total less seat 0's.

    A gap that nothing could close is narrowed, to spare the networks huge inputs.
    """
    if not any(totals):
        return [0] * len(totals)
    order = np.argsort(totals)
    narrowed = np.zeros(len(totals))
    narrowed[order[1:]] = np.diff(np.array(totals)[order]).clip(max=_HOPELESS).cumsum()
    return list(map(round, narrowed - narrowed[0]))


def table_of(position: Position) -> Structs:
    """A one-element array of tables, with the mover in seat 0. Unknown stacks are left at 0."""
    empty = [0] * (SEATS - position.players)
    seats = position.seats
    hands = [mask_of(seat.cards) for seat in seats] + empty
    chips = [seat.chips or 0 for seat in seats] + empty
    behind = points_behind(position.totals or [0] * position.players)
    penalty = [score(seat.cards) + points for seat, points in zip(seats, behind, strict=True)] + empty
    spread = spread_of(position.rounds * ROUND_VARIANCE)
    offer = (position.card, position.pot, position.cards_left)
    return np.array([(mask_of(position.unseen), hands, position.players, 0, *offer, chips, penalty, spread)], TABLE)


def position_of(table: Struct) -> Position:
    """A compiled table as a position, seen from its mover."""
    players = int(table["players"])
    card = int(table["card"])
    order = np.roll(np.arange(players), -int(table["mover"]))
    seats = [Seat(cards_of(int(table["hands"][seat])), table["chips"][seat]) for seat in order]
    removed = set(CARDS).difference([card], cards_of(int(table["unseen"])), *(seat.cards for seat in seats))
    start = int(table["chips"].sum() + table["pot"]) // players
    cards_removed = len(CARDS) - 1 - int(table["left"]) - sum(len(seat.cards) for seat in seats)
    return Position(card, table["pot"], seats, removed=removed, start=start, cards_removed=cards_removed)


def opening_tables(tables: Sequence[Table]) -> Structs:
    """Compiled tables for games in which no card has been revealed yet."""
    made = np.zeros(len(tables), TABLE)
    for at, table in enumerate(tables):
        made["players"][at] = table.players
        made["left"][at] = table.rules.cards_played
        made["unseen"][at] = mask_of(table.unseen)
        made["chips"][at, : table.players] = table.rules.start
    return made


@helper
def card_cost(hand: int, card: int) -> int:
    points: int = (0 if holds(hand, card - 1) else card) - (card + 1 if holds(hand, card + 1) else 0)
    return points


@helper
def cost(table: Struct, seat: int) -> int:
    """The points that the offered card would add to a seat's hand."""
    return card_cost(table.hands[seat], table.card)


@helper
def laps_in(pot: int, players: int) -> int:
    """The chips of a pot that its taker paid. It is looked up, as a division is slow."""
    return int(_LAPS[players & 7, pot & 127])


@helper
def seat_at(table: Struct, distance: int) -> int:
    """The seat that many places after the mover."""
    seat: int = table.mover + distance
    # The mask changes nothing, but lets the compiler drop its check for negative indices.
    return (seat - table.players if seat >= table.players else seat) & 7


@helper
def distance_to(table: Struct, seat: int, players: int) -> int:
    """How many places a seat is after the mover. It is looked up, as working it out needs a branch."""
    return int(_DISTANCES[players, table.mover & 7, seat])


@helper
def score_of(table: Struct, seat: int) -> int:
    return int(table.penalty[seat] - table.chips[seat])


@helper
def pass_card(table: Struct) -> None:
    """Pass: one chip onto the card, and the next player decides."""
    table.chips[table.mover] -= 1
    table.pot += 1
    table.mover = seat_at(table, 1)


@helper
def pass_laps(table: Struct, laps: int, more: int, players: int) -> None:
    """Many passes at once: whole laps of the table, and then some more."""
    mover = seat_at(table, more)
    for seat in range(players):
        table.chips[seat] -= laps + (distance_to(table, seat, players) < more)
    table.pot += laps * players + more
    table.mover = mover


@helper
def take(table: Struct) -> None:
    """Collect the card and its chips. The mover stays, and the game is over if no card is left."""
    seat = table.mover
    table.penalty[seat] += cost(table, seat)
    table.hands[seat] |= 1 << table.card
    table.chips[seat] += table.pot
    table.pot = 0
    table.card = NO_CARD


@helper
def reveal(table: Struct, card: int) -> None:
    table.card = card
    table.unseen &= ~(1 << card)
    table.left -= 1


@helper
def write_win_shares(table: Struct, wins: Float32s | Floats) -> None:
    """Write each seat's share of the win in a finished game, or its chance in a match with rounds to come."""
    best = score_of(table, 0)
    for seat in range(1, table.players):
        best = min(best, score_of(table, seat))
    if table.spread:
        weights = 0.0
        for seat in range(table.players):
            weights += np.exp((best - score_of(table, seat)) / table.spread)
        for seat in range(table.players):
            wins[seat] = np.exp((best - score_of(table, seat)) / table.spread) / weights
        return
    winners = 0
    for seat in range(table.players):
        winners += score_of(table, seat) == best
    share = 1 / winners
    for seat in range(table.players):
        wins[seat] = share * (score_of(table, seat) == best)
