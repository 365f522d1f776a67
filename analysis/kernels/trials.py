"""Games in which every seat plays one network by chance, taking more often the stronger its urge."""

import numpy as np

from analysis.kernels import chance
from analysis.kernels.features import policy_features
from analysis.kernels.jit import Array, Record, kernel
from analysis.kernels.network import urge
from analysis.kernels.outlook import survey
from analysis.kernels.table import pay, points, reveal, settle, take

TRIAL = np.dtype(
    [
        ("chance", "f4"),  # of taking
        ("took", "?"),
        ("next", "i4"),  # the same player's next decision in this game
        ("win", "f4"),  # on a player's last decision: the share of the win, and the score, less the table's mean
        ("score", "f4"),
    ],
    align=True,
)
_NONE = -1


@kernel
def try_games(
    tables: Array,
    network: Array,
    seed: int,
    trials: Array,
    rows: Array,
    outlook: Record,
    deck: Array,
    wins: Array,
    latest: Array,
) -> int:
    """Play each table to its end, and return the number of decisions written, in whole games only."""
    written = 0
    for game in range(len(tables)):
        table = tables[game]
        key = chance.branch(seed, game)
        first = written
        chance.shuffle_deck(table.unseen, table.left, chance.branch(key, chance.DECK), deck)
        tosses = chance.branch(key, chance.EXPLORING)
        for seat in range(table.players):
            latest[seat] = _NONE
        while table.left:
            reveal(table, deck[table.left - 1])
            survey(table, outlook)
            while table.chips[table.mover]:
                if written == len(trials):
                    return first
                trial = trials[written]
                policy_features(table, outlook, float(table.pot), rows[written])
                trial.chance = 1 / (1 + np.exp(-urge(network, rows[written])))
                trial.took = chance.uniform(tosses, written) < trial.chance
                trial.next = _NONE
                if latest[table.mover] != _NONE:
                    trials[latest[table.mover]].next = written
                latest[table.mover] = written
                written += 1
                if trial.took:
                    break
                pay(table)
            take(table)
        settle(table, wins)
        mean = 0.0
        for seat in range(table.players):
            mean += points(table, seat) / table.players
        for seat in range(table.players):
            if latest[seat] != _NONE:
                trial = trials[latest[seat]]
                trial.win = wins[seat] - 1 / table.players
                trial.score = points(table, seat) - mean
    return written


@kernel
def trace_back(trials: Array, hopes: Array, trace: float, rewards: Array) -> None:
    """Give each decision but a player's last a blend of the next one's reward and the critic's hope for it."""
    for index in range(len(trials) - 1, -1, -1):
        later = trials[index].next
        if later != _NONE:
            rewards[index] = trace * rewards[later] + (1 - trace) * hopes[later]
