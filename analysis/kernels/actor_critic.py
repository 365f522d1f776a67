"""Games in which every seat plays one network, and takes with the chance that its logit gives."""

import numpy as np

from analysis.kernels.arrays import Float32s, Int16s, Struct, Structs
from analysis.kernels.features import policy_features
from analysis.kernels.jit import helper, kernel
from analysis.kernels.network import take_logit
from analysis.kernels.outlook import update_outlook
from analysis.kernels.random_keys import DECK, EXPLORING, shuffle_deck, split, uniform
from analysis.kernels.table import pass_card, reveal, score_of, take, write_win_shares
from analysis.kernels.workspace import Workspace

STEP = np.dtype(
    [
        ("chance", "f4"),  # of taking
        ("took", "?"),
        ("seat", "i1"),
        ("next", "i4"),  # the same player's next decision in this game
        ("win", "f4"),  # how the game ended for the player: the share of the win and the score, less the table's means
        ("score", "f4"),
    ],
    align=True,
)
_NONE = -1


@helper
def _link_and_reward(table: Struct, steps: Structs, first: int, end: int, wins: Float32s) -> None:
    """Fill in `next`, `win` and `score` for the steps of a finished game."""
    write_win_shares(table, wins)
    mean = 0.0
    for seat in range(table.players):
        mean += score_of(table, seat) / table.players
    for seat in range(table.players):
        later = _NONE
        for index in range(end - 1, first - 1, -1):
            step = steps[index]
            if step.seat == seat:
                step.next = later
                step.win = wins[seat] - 1 / table.players
                step.score = score_of(table, seat) - mean
                later = index


@kernel
def play_by_chance(
    tables: Structs, network: Int16s, seed: int, steps: Structs, features: Structs, space: Workspace
) -> int:
    """Play each table to its end, and return the number of decisions written, in whole games only."""
    written = 0
    for game in range(len(tables)):
        table = tables[game]
        key = split(seed, game)
        first = written
        shuffle_deck(table.unseen, table.left, split(key, DECK), space.deck)
        tosses = split(key, EXPLORING)
        while table.left:
            reveal(table, space.deck[table.left - 1])
            update_outlook(table, space.outlooks[0])
            while table.chips[table.mover]:
                if written == len(steps):
                    return first
                step = steps[written]
                policy_features(table, space.outlooks[0], float(table.pot), features[written])
                step.chance = 1 / (1 + np.exp(-take_logit(network, features[written])))
                step.took = uniform(tosses, written) < step.chance
                step.seat = table.mover
                written += 1
                if step.took:
                    break
                pass_card(table)
            take(table)
        _link_and_reward(table, steps, first, written, space.wins)
    return written


@kernel
def lambda_returns(steps: Structs, values: Float32s, lambda_: float, rewards: Float32s) -> None:
    """Give each decision but a player's last a blend of the next one's return and the critic's value of it."""
    for index in range(len(steps) - 1, -1, -1):
        later = steps[index].next
        if later != _NONE:
            rewards[index] = lambda_ * rewards[later] + (1 - lambda_) * values[later]
