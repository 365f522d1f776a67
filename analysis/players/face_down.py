"""Which cards are likely to lie face down in the rivals' hands.

They are drawn one at a time, each by a softmax over the seats that may hold it and the unseen cards. Players collect
neighbours, and take dear cards only for chips, so an even draw would make the rivals' scores far too bad.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from analysis.kernels.arrays import Bools, Ints, Struct, Structs
from engine import Position
from engine.rules import CARDS, HIGHEST_CARD

ANY_RIVAL = -1
# As `nothanks measure forgotten` fits them, to games between `mixed` players.
WEIGHTS = {
    "own_neighbours": 0.72,
    "own_gaps": 0.48,
    "others_neighbours": -0.85,
    "number": 0.17,
    "cost": -0.43,
    "cost_by_chips": 0.46,
    "cost_by_score": -0.28,
    "fits_a_card_passed": -1.0,
    "score": -0.19,
    "cards": -0.04,
}
_NUMBERS = np.arange(HIGHEST_CARD + 3, dtype=np.float32)  # with room for the neighbours of the highest


def holders_of(position: Position) -> list[int]:
    """The seat of each face-down card, or ANY_RIVAL."""
    return [at for at, seat in enumerate(position.seats) for _ in range(seat.face_down)] + [
        ANY_RIVAL
    ] * position.unplaced


def spelt_out(masks: Ints) -> Bools:
    """Masks of cards as arrays of flags, with a last axis by card."""
    return (masks[..., None] >> np.arange(len(_NUMBERS)) & 1).astype(bool)


def features(table: Struct, hands: Bools, chips: Ints, seats: slice) -> list[Any]:
    """The features in the order of WEIGHTS, each of which broadcasts to [deal, one of `seats`, card]."""
    held = hands.astype(np.float32)
    below, above = np.roll(held, 1, axis=-1), np.roll(held, -1, axis=-1)
    scores = (held * (1 - below)) @ _NUMBERS - chips
    behind, richer, cards = (
        (each - each.mean(axis=1, keepdims=True))[:, seats, None].astype(np.float32)
        for each in (scores / 20, chips / 10, held.sum(axis=-1) / 3)
    )
    neighbours = below + above
    own = neighbours[:, seats]
    cost = ((1 - below[:, seats]) * _NUMBERS - above[:, seats] * (_NUMBERS + 1)) / 20
    has_passed = (np.arange(hands.shape[1]) + table["pot"] >= hands.shape[1])[seats, None]
    return [
        own,
        np.roll(held[:, seats], 2, axis=-1) + np.roll(held[:, seats], -2, axis=-1),
        neighbours.sum(axis=1, keepdims=True) - own,
        _NUMBERS / 20,
        cost,
        cost * richer,
        cost * behind,
        has_passed * (abs(_NUMBERS - table["card"]) == 1).astype(np.float32),
        behind,
        cards,
    ]


def seats_for(holder: int) -> slice:
    return slice(1, None) if holder == ANY_RIVAL else slice(holder, holder + 1)


def deal_face_down(table: Struct, holders: Sequence[int], seed: int, first: int, deals: Structs) -> None:
    """Give the deals, numbered from `first`, their face-down cards. Each deck has to hold all the unseen cards."""
    count, players = len(deals), int(table["players"])
    rows = np.arange(count)
    draws = np.random.Generator(np.random.Philox(key=seed, counter=first * len(CARDS))).random((count, 4 * len(CARDS)))
    hands = np.tile(spelt_out(table["hands"][:players]), (count, 1, 1))
    unseen = np.tile(spelt_out(np.array(table["unseen"])), (count, 1))
    for number, holder in enumerate(holders):
        seats = seats_for(holder)
        found = features(table, hands, deals["chips"][:, :players], seats)
        logits = sum(weight * each for weight, each in zip(WEIGHTS.values(), found, strict=True))
        sums = (np.exp(logits) * unseen[:, None]).reshape(count, -1).cumsum(axis=1, dtype=float)
        seat, card = divmod((sums <= draws[:, number, None] * sums[:, -1:]).sum(axis=1), len(_NUMBERS))
        hands[rows, seats.start + seat, card] = True
        unseen[rows, card] = False
        deals["holder"][rows, card] = seats.start + seat
        deals["face_down"] |= 1 << card
    decks = deals["deck"]
    decks[:] = np.take_along_axis(decks, np.argsort(~unseen[rows[:, None], decks], axis=1, kind="stable"), axis=1)
    deals["dealt"] = (1 << decks[:, : table["left"]].astype(np.int64)).sum(axis=1)
