"""Games recorded move by move, and the training targets that follow from them."""

from typing import NamedTuple

import numpy as np

from analysis.kernels.arrays import Bools, Float32s, Struct, Structs
from analysis.kernels.features import value_features
from analysis.kernels.habits import Players
from analysis.kernels.jit import helper, kernel
from analysis.kernels.outlook import update_outlook
from analysis.kernels.policy import takes_card
from analysis.kernels.random_keys import DECK, EXPLORING, NOISE, below, shuffle_deck, split, uniform
from analysis.kernels.table import SEATS, TABLE, pass_card, reveal, score_of, seat_at, take, write_win_shares
from analysis.kernels.workspace import Workspace

MOVE = np.dtype(
    [
        ("table", TABLE),
        ("noise_seed", "i8"),
        ("game", "i4"),
        ("chosen", "?"),  # whether the seat's own policy takes
        ("played", "?"),  # whether it took, which exploring may overrule
        ("wins", "f4", SEATS),  # the result of taking, on the last card
        ("scores", "f4", SEATS),
    ],
    align=True,
)

BEFORE, AFTER_TAKE, AFTER_PASS = range(3)
_EPSILON = 0.004  # the least chance of playing the other action
_STANDOFF = 0.02  # the chance that everyone refuses a card for a while, which shows the policy large pots
_SURE_LOGIT = 99.0


class Seating(NamedTuple):
    """Who plays, by [game, seat]. If any seat learns, all of them explore."""

    players: Players
    traits: Structs
    learns: Bools


class Recording(NamedTuple):
    """Each move, and what the networks would be shown of it."""

    moves: Structs
    policy_features: Structs
    # By [BEFORE, AFTER_TAKE or AFTER_PASS, move]; the last only where a pass was possible and not played.
    value_features: Structs


@helper
def _explored(table: Struct, chosen: bool, logit: float, key: int) -> bool:
    """Whether to take after all. The nearer the logit is to 0, the more often the choice is overruled."""
    key = split(key, table.card)
    if uniform(key, 0) < _STANDOFF and table.pot < below(key, 1, table.card):
        return False
    return chosen != (uniform(key, 2 + table.pot) < max(1 / (1 + np.exp(2 * abs(logit))), _EPSILON))


@helper
def _record_values(table: Struct, traits: Structs, recording: Recording, index: int, space: Workspace) -> None:
    move = recording.moves[index]
    shown = recording.value_features
    after = space.tables[0]
    value_features(table, space.outlooks[0], traits, shown[BEFORE, index])
    space.tables[0] = table
    take(after)
    update_outlook(after, space.outlooks[1])
    value_features(after, space.outlooks[1], traits, shown[AFTER_TAKE, index])
    write_win_shares(after, move.wins)
    for seat in range(table.players):
        move.scores[seat] = score_of(after, seat)
    if move.played and table.chips[table.mover]:
        space.tables[0] = table
        pass_card(after)
        value_features(after, space.outlooks[0], traits, shown[AFTER_PASS, index])


@kernel
def record_games(tables: Structs, seating: Seating, seed: int, recording: Recording, space: Workspace) -> int:
    """Play each table to its end, and return the number of moves written, in whole games only."""
    written = 0
    explore = False
    for learns in seating.learns.flat:
        explore |= bool(learns)
    for game in range(len(tables)):
        table = tables[game]
        key = split(seed, game)
        first = written
        shuffle_deck(table.unseen, table.left, split(key, DECK), space.deck)
        while table.left:
            reveal(table, space.deck[table.left - 1])
            update_outlook(table, space.outlooks[0])
            while True:
                if written == len(recording.moves):
                    return first
                move = recording.moves[written]
                habit = seating.players.habits[game, table.mover]
                move.table = table
                move.noise_seed = split(key, NOISE)
                move.game = game
                move.chosen = takes_card(table, habit, move.noise_seed, seating.players.networks, space)
                move.played = move.chosen
                if explore and table.chips[table.mover]:
                    logit = space.logits[0] if seating.learns[game, table.mover] else _SURE_LOGIT
                    move.played = _explored(table, move.chosen, logit, split(key, EXPLORING))
                recording.policy_features[written] = space.features[0]
                _record_values(table, seating.traits[game], recording, written, space)
                written += 1
                if move.played:
                    break
                pass_card(table)
            take(table)
    return written


@kernel
def write_value_features(tables: Structs, traits: Structs, features: Structs, space: Workspace) -> None:
    """The value network's inputs for each table."""
    for index in range(len(tables)):
        update_outlook(tables[index], space.outlooks[0])
        value_features(tables[index], space.outlooks[0], traits, features[index])


# The share of a later TD error that is carried back across a move, and across a reveal.
_MOVE_LAMBDA = np.float32(0.95)
_REVEAL_LAMBDA = np.float32(0.65)


@kernel
def td_targets(moves: Structs, values: Float32s, targets: Float32s, edges: Float32s, carry: Float32s) -> None:
    """Write TD(λ) targets, and how much better taking is than passing, for each move.

    `values` and `targets` are by [BEFORE, AFTER_TAKE or AFTER_PASS, move, (win share, final score), distance from
    the mover]; `carry` is working space. A target follows the seat's own choice, not the explored one.
    """
    for index in range(len(moves) - 1, -1, -1):
        move = moves[index]
        table = move.table
        for part in range(2):
            for distance in range(table.players):
                seat = seat_at(table, distance)
                if_taken = values[AFTER_TAKE, index, part, distance]
                if_passed = values[AFTER_PASS, index, part, (distance or table.players) - 1]
                if table.left == 0:
                    if_taken = move.scores[seat] if part else move.wins[seat]
                td_error = carry[part, seat]
                if move.played:
                    later = if_taken
                    if table.left:
                        later = values[BEFORE, index + 1, part, distance] + _REVEAL_LAMBDA * td_error
                    targets[AFTER_TAKE, index, part, distance] = later
                    td_error = later - if_taken
                target = (if_taken if move.chosen else if_passed) + _MOVE_LAMBDA * td_error
                targets[BEFORE, index, part, distance] = target
                carry[part, seat] = target - values[BEFORE, index, part, distance]
                if distance == 0:
                    edges[index, part] = if_taken - if_passed
