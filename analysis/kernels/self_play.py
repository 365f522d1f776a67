"""Games recorded move by move, and the training targets that follow from them."""

import numpy as np

from analysis.kernels import chance
from analysis.kernels.features import value_features
from analysis.kernels.jit import Array, Record, helper, kernel
from analysis.kernels.outlook import survey
from analysis.kernels.policy import COIN, FORMULA, NETWORK, coin_takes, formula_takes, network_urge
from analysis.kernels.table import SEATS, TABLE, pay, points, reveal, seat_at, settle, take

MOVE = np.dtype(
    [
        ("table", TABLE),
        ("whims", "i8"),
        ("game", "i4"),
        ("chosen", "?"),  # whether the seat's own policy takes
        ("played", "?"),  # whether it took, which exploring may overrule
        ("wins", "f4", SEATS),  # the result of taking, on the last card
        ("scores", "f4", SEATS),
    ],
    align=True,
)

_SLIP = 0.004  # the chance of playing the other action
_STANDOFF = 0.02  # the chance that everyone refuses a card for a while, which shows the policy large pots


@helper
def _explored(table: Record, chosen: bool, keenness: float, key: int) -> bool:
    key = chance.branch(key, table.card)
    if chance.uniform(key, 0) < _STANDOFF and table.pot < chance.below(key, 1, table.card):
        return False
    doubt = 1 / (1 + np.exp(2 * abs(keenness)))
    return chosen != (chance.uniform(key, 2 + table.pot) < max(doubt, _SLIP))


@kernel
def record_games(
    tables: Array,
    habits: Array,
    traits: Array,
    learns: Array,
    networks: Array,
    seed: int,
    explore: bool,
    moves: Array,
    policy_rows: Array,
    value_rows: Array,
    scratch: Array,
    outlooks: Array,
    deck: Array,
) -> int:
    """Play each table to its end, and return the number of moves written.

    `value_rows[0]` shows the table before each move and `value_rows[1]` as a take would leave it.
    `value_rows[2]` shows it as a pass would have left it, where one was possible and not played.
    Only whole games are kept, should `moves` run out.
    """
    written = 0
    outlook = outlooks[0]
    other = scratch[0]
    for game in range(len(tables)):
        table = tables[game]
        key = chance.branch(seed, game)
        first = written
        chance.shuffle_deck(table.unseen, table.left, chance.branch(key, chance.DECK), deck)
        whims = chance.branch(key, chance.WHIMS)
        exploring = chance.branch(key, chance.EXPLORING)
        while table.left:
            reveal(table, deck[table.left - 1])
            survey(table, outlook)
            while True:
                if written == len(moves):
                    return first
                move = moves[written]
                habit = habits[game, table.mover]
                free = table.chips[table.mover] > 0
                chosen = True
                keenness = 99.0
                if free and habit.kind == NETWORK:
                    inclination = network_urge(table, outlook, habit, whims, networks, policy_rows[written])
                    chosen = inclination > 0
                    keenness = inclination if learns[game, table.mover] else keenness
                elif free and habit.kind == FORMULA:
                    chosen = formula_takes(table, habit)
                elif free and habit.kind == COIN:
                    chosen = coin_takes(table, whims)
                move.table = table
                move.whims = whims
                move.game = game
                move.chosen = chosen
                move.played = _explored(table, chosen, keenness, exploring) if explore and free else chosen
                scratch[0] = table
                take(other)
                survey(other, outlooks[1])
                value_features(table, outlook, traits[game], value_rows[0, written])
                value_features(other, outlooks[1], traits[game], value_rows[1, written])
                settle(other, move.wins)
                for seat in range(table.players):
                    move.scores[seat] = points(other, seat)
                if move.played and free:
                    scratch[0] = table
                    pay(other)
                    value_features(other, outlook, traits[game], value_rows[2, written])
                written += 1
                if move.played:
                    break
                pay(table)
            take(table)
    return written


@kernel
def show_tables(tables: Array, outlook: Record, traits: Array, rows: Array) -> None:
    """The value network's inputs for each table."""
    for index in range(len(tables)):
        survey(tables[index], outlook)
        value_features(tables[index], outlook, traits, rows[index])


@kernel
def look_back(
    moves: Array, values: Array, passed: Array, traces: Array, targets: Array, gaps: Array, carry: Array
) -> None:
    """Temporal-difference targets, and how much better taking is than passing, for each move.

    `values[0]` and `values[1]` estimate (win share, final score) by seat before each move and after a take;
    `passed` does so after a pass. `traces` is the share of a later surprise that is carried back
    across a move and across a reveal. A target follows the seat's own choice, not the explored one.
    """
    for index in range(len(moves) - 1, -1, -1):
        move = moves[index]
        table = move.table
        for part in range(2):
            for distance in range(table.players):
                seat = seat_at(table, distance)
                if_taken = values[1, index, part, distance]
                if_passed = passed[index, part, (distance or table.players) - 1]
                if table.left == 0:
                    if_taken = move.scores[seat] if part else move.wins[seat]
                surprise = carry[part, seat]
                if move.played:
                    later = if_taken
                    if table.left:
                        later = values[0, index + 1, part, distance] + traces[1] * surprise
                    targets[1, index, part, distance] = later
                    surprise = later - if_taken
                target = (if_taken if move.chosen else if_passed) + traces[0] * surprise
                targets[0, index, part, distance] = target
                carry[part, seat] = target - values[0, index, part, distance]
                if distance == 0:
                    gaps[index, part] = if_taken - if_passed
