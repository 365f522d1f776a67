"""Plays deals to the end, several games in step."""

from analysis.kernels.deals import begin, take_and_note
from analysis.kernels.features import policy_features
from analysis.kernels.jit import Array, Record, helper, kernel
from analysis.kernels.network import urge
from analysis.kernels.outlook import survey
from analysis.kernels.policy import FORMULA, NETWORK, coin_takes, felt_pot, formula_takes
from analysis.kernels.table import NO_CARD, pay, reveal

# Enough games in step to overlap their arithmetic; few enough to share the fastest cache with the network.
LANES = 8
_IDLE = -1


@helper
def _play_on(table: Record, outlook: Record, habits: Array, deal: Record, outcome: Record, new: bool) -> bool:
    """Play until a network has to decide (True) or the game is over (False)."""
    while True:
        if table.card == NO_CARD:
            if table.left == 0:
                return False
            reveal(table, deal.deck[table.left - 1])
            new = True
        while table.chips[table.mover]:
            habit = habits[table.mover]
            if habit.kind == NETWORK:
                if new:
                    survey(table, outlook)
                return True
            if formula_takes(table, habit) if habit.kind == FORMULA else coin_takes(table, deal.whims):
                break
            pay(table)
        take_and_note(table, outcome)


@kernel
def play_deals(
    root: Record,
    pools: Array,
    networks: Array,
    deals: Array,
    outcomes: Array,
    tables: Array,
    outlooks: Array,
    habits: Array,
    rows: Array,
    urges: Array,
    games: Array,
) -> None:
    """Fill `outcomes[0]` by playing each deal after a take and, if there is room, `outcomes[1]` after a pass.

    A root with no card on offer is played from its first reveal. The arrays from `tables` on are working
    space, one entry a lane.
    """
    started = 0
    total = outcomes.size
    flat = outcomes.reshape(total)
    for lane in range(LANES):
        games[lane] = _IDLE
    waiting = 1
    while waiting:
        waiting = 0
        for lane in range(LANES):
            table = tables[lane]
            outlook = outlooks[lane]
            seats = habits[lane]
            game = games[lane]
            takes = urges[lane] > 0
            new = False
            while game != _IDLE or started < total:
                if game == _IDLE:
                    game = started
                    takes = started < len(deals)
                    new = True
                    started += 1
                deal = deals[game if game < len(deals) else game - len(deals)]
                outcome = flat[game]
                if new:
                    tables[lane] = root
                    begin(table, deal, outcome)
                    for seat in range(root.players):
                        seats[seat] = pools[seat, deal.habit[seat]]
                if not takes:
                    pay(table)
                elif table.card != NO_CARD:
                    take_and_note(table, outcome)
                if _play_on(table, outlook, seats, deal, outcome, new):
                    pot = felt_pot(table, outlook, seats[table.mover], deal.whims)
                    policy_features(table, outlook, pot, rows[lane])
                    waiting += 1
                    break
                game = _IDLE
            games[lane] = game
        for lane in range(LANES):
            if games[lane] != _IDLE:
                urges[lane] = urge(networks[habits[lane, tables[lane].mover].network], rows[lane])
