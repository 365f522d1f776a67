"""How likely each split of the unknown chips is, given everyone's cards.

The unknown seats are dealt their stacks in turn order. A small network gives each one's distribution from
its hand and take rate, those of the unknown seats after it, and the chips still to be shared.
"""

from typing import NamedTuple

import numpy as np

from analysis.kernels.arrays import Bools, Float32s, Floats, Ints, Structs
from analysis.kernels.bits import cards_of
from analysis.kernels.deals import DEAL
from analysis.kernels.features import HAND_FEATURES, STACK_FEATURES, STACK_INPUTS, as_rows
from analysis.kernels.table import SEATS, table_of
from analysis.players.face_down import deal_face_down, holders_of
from analysis.players.networks import Layers, evaluate, softmax
from engine import Position
from engine.rules import HIGHEST_CARD
from engine.scoring import card_cost

TYPICAL_OFFER = Position.parse("25:9/8,15:8/12-13,31:8/5,20-21:8")
STACKS_SHAPE = (STACK_INPUTS, 48, 32, 7)
_EVEN_SHARE = 0.02  # keeps every split possible, for rivals who play like nobody in training


class Sharing(NamedTuple):
    """For each of some tables: one of `seats` shares `spare` chips with the seats flagged in `later`."""

    seats: Ints
    later: Bools
    spare: Ints
    take_rates: Floats  # by seat: the chance of taking TYPICAL_OFFER, less that of a `mixed` player


def _hand_features(tables: Structs) -> Float32s:
    """HAND_FEATURES, by [table, seat, feature]."""
    hands = tables["hands"]
    faces = np.arange(HIGHEST_CARD + 1, dtype=np.float32)

    def spelt_out(masks: Ints) -> Float32s:
        octets = np.ascontiguousarray(masks, "<i8")[..., None].view(np.uint8)
        return np.unpackbits(octets, axis=-1, count=len(faces), bitorder="little").astype(np.float32)

    card = tables["card"][:, None]
    players = tables["players"][:, None]
    distance = (np.arange(SEATS) - tables["mover"][:, None]) % players
    found = np.zeros(hands.shape, HAND_FEATURES)
    found["cards"] = spelt_out(hands) @ np.column_stack([faces**0 / 4, faces / 80, faces**2 / 2000])
    found["runs"] = spelt_out(hands & ~(hands << 1)) @ np.column_stack([faces**0 / 3, faces / 40, faces**2 / 1000])
    found["no_cards"] = hands == 0
    found["fits"] = (hands >> card - 1 | hands >> card + 1) & 1
    found["passes"] = (tables["pot"][:, None] + distance) // players
    found["distance"] = distance / players
    return as_rows(found)


def stack_features(tables: Structs, sharing: Sharing) -> Float32s:
    """A row of STACK_FEATURES for each table."""
    seats, later, spare, take_rates = sharing
    hands = _hand_features(tables).astype(float)
    rows = np.arange(len(tables))
    sharers = later.sum(axis=1)
    theirs = (hands * later[..., None]).sum(axis=1) / sharers[:, None]
    found = np.zeros(len(tables), STACK_FEATURES)
    as_rows(found["own_less_later"])[:] = hands[rows, seats] - theirs
    as_rows(found["later"])[:] = theirs
    found["spare"] = spare / 20
    found["even_share"] = spare / (sharers + 1) / 8
    found["log_spare"] = np.log1p(spare) / 2
    found["one_over_later_seats"] = 1 / sharers
    found["cards_left"] = tables["left"] / 12 - 1
    found["pot"] = tables["pot"] / 6
    found["card"] = tables["card"] / 20
    found["players"] = tables["players"] / 2 - 2
    found["movers_chips"] = tables["chips"][rows, tables["mover"]] / 10
    found["take_rate"] = 2 * take_rates[rows, seats]
    found["later_take_rate"] = 2 * (take_rates * later).sum(axis=1) / sharers
    return as_rows(found)


def stack_curves(spare: Ints) -> tuple[Float32s, Bools]:
    """The curves over stack sizes that the network's outputs weigh, and which sizes are possible."""
    stack, spare = np.broadcast_arrays(np.arange(spare.max() + 1), spare[:, None])
    rest = np.maximum(spare - stack, 0)
    share = stack / np.maximum(spare, 1)
    curves = [4 * share, 4 * share**2, np.log1p(stack), np.log1p(rest), stack == 0, rest == 0, stack / 5]
    return np.stack(curves, axis=-1).astype(np.float32), stack <= spare


def stack_chances(layers: Layers, tables: Structs, sharing: Sharing) -> Floats:
    """The distribution of one unknown stack, by [table, stack]."""
    spare = sharing.spare
    curves, possible = stack_curves(spare)
    weights = evaluate(layers, stack_features(tables, sharing))
    learnt = softmax(np.einsum("nkc,nc->nk", curves, weights), possible)
    return (1 - _EVEN_SHARE) * learnt + _EVEN_SHARE * possible / (spare[:, None] + 1)


def split_chances(position: Position, layers: Layers, take_rates: Floats) -> Floats:
    """The chance of each stack, by [unknown seat but the last, chips still to share, stack]."""
    hidden = position.hidden_seats
    spare = np.arange(position.hidden_chips + 1)
    tables = table_of(position).repeat(len(spare))
    chances = np.zeros((max(len(hidden) - 1, 0), len(spare), len(spare)))
    for place, seat in enumerate(hidden[:-1]):
        later = np.tile(np.isin(np.arange(SEATS), hidden[place + 1 :]), (len(spare), 1))
        chances[place] = stack_chances(
            layers, tables, Sharing(np.full(len(spare), seat), later, spare, np.broadcast_to(take_rates, later.shape))
        )
    return _within_ranges(position, chances) if any(seat.between for seat in position.seats) else chances


def _within_ranges(position: Position, chances: Floats) -> Floats:
    """The chances of the stacks, given that every stack lies in the range that the position gives for it."""
    sizes = np.arange(chances.shape[-1])
    *allowed, fits = (np.isin(sizes, position.seats[seat].possible_chips) for seat in position.hidden_seats)
    # From the last seat back, `fits` is the chance that the later seats are in range, by the chips that they share.
    for place in reversed(range(len(chances))):
        chances[place] *= allowed[place] * fits[(sizes[:, None] - sizes).clip(0)]
        fits = chances[place].sum(axis=1)
        chances[place] /= np.where(fits, fits, 1)[:, None]
    return chances


def guessed_table(position: Position, layers: Layers) -> Structs:
    """The compiled table with each unknown stack at its expected size, and one draw of any face-down cards."""
    table = table_of(position)
    if position.hidden_seats:
        for seat, chances in likely_stacks(position, layers, np.zeros(SEATS)).items():
            table["chips"][0, seat] = np.rint(chances @ np.arange(len(chances)))
    if position.face_down:
        deal = np.zeros(1, DEAL)
        deal["chips"] = table["chips"]
        deal_face_down(table[0], holders_of(position), 0, 0, deal)
        for card in cards_of(int(deal["face_down"][0])):
            seat = deal["holder"][0, card]
            table["penalty"][0, seat] += card_cost(cards_of(int(table["hands"][0, seat])), card)
            table["hands"][0, seat] |= 1 << card
        table["unseen"] &= ~deal["face_down"]
    return table


def likely_stacks(position: Position, layers: Layers, take_rates: Floats) -> dict[int, Floats]:
    """The distribution of each unknown seat's stack."""
    remaining = np.zeros(position.hidden_chips + 1)
    remaining[-1] = 1
    found = []
    for chances in split_chances(position, layers, take_rates):
        joint = remaining[:, None] * chances
        found.append(joint.sum(axis=0))
        remaining = np.array([np.trace(joint, offset=-rest) for rest in range(len(remaining))])
    return dict(zip(position.hidden_seats, [*found, remaining], strict=False))
