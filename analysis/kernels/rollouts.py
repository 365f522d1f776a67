"""Plays deals to the end, several games in step."""

from analysis.kernels.arrays import Ints, Struct, Structs
from analysis.kernels.deals import deal_stacks, start_deal, take_and_record
from analysis.kernels.features import policy_features
from analysis.kernels.jit import helper, kernel
from analysis.kernels.network import take_logit
from analysis.kernels.outlook import update_outlook
from analysis.kernels.policy import FORMULA, NETWORK, Players, coin_takes, formula_takes, perceived_pot, takes_card
from analysis.kernels.table import NO_CARD, pass_card, reveal
from analysis.kernels.workspace import LANES, Workspace

OWN_STYLE = -1  # in place of a number of laps: pass now, and decide by one's habits if the card comes back
_IDLE = -1


@kernel
def send_round(root: Struct, players: Players, deals: Structs, laps: int, pots: Ints, space: Workspace) -> None:
    """Write the pot at which the offered card is taken in each deal, if the mover means to pass `laps` times."""
    table = space.tables[0]
    update_outlook(root, space.outlooks[0])
    for index in range(len(deals)):
        deal = deals[index]
        space.tables[0] = root
        deal_stacks(table, deal)
        while table.chips[table.mover]:
            passes = table.pot - root.pot
            if table.mover == root.mover and (laps != OWN_STYLE or passes == 0):
                if passes == laps * table.players:
                    break
            elif takes_card(table, _habit(table, players, deal), deal.noise_seed, players.networks, space):
                break
            pass_card(table)
        pots[index] = table.pot


@helper
def _habit(table: Struct, players: Players, deal: Struct) -> Struct:
    return players.habits[table.mover, deal.habit[table.mover]]


@helper
def _play_on(table: Struct, outlook: Struct, players: Players, deal: Struct, outcome: Struct) -> bool:
    """Play until a network has to decide (True) or the game is over (False)."""
    while True:
        stale = table.card == NO_CARD
        if stale:
            if table.left == 0:
                return False
            reveal(table, deal.deck[table.left - 1])
        while table.chips[table.mover]:
            habit = _habit(table, players, deal)
            if habit.kind == NETWORK:
                if stale:
                    update_outlook(table, outlook)
                return True
            if formula_takes(table, habit) if habit.kind == FORMULA else coin_takes(table, deal.noise_seed):
                break
            pass_card(table)
        take_and_record(table, outcome)


@helper
def _repeats(pots: Ints, game: int, deals: int) -> bool:
    """Whether a game is the same as its deal's game in the row above."""
    return game >= deals and bool(pots[game] == pots[game - deals])


@kernel
def play_deals(root: Struct, players: Players, deals: Structs, pots: Ints, outcomes: Structs, space: Workspace) -> None:
    """Fill `outcomes[row, deal]` with the game that follows when the offered card is taken at `pots[row, deal]`.

    A root with no card on offer is played from its first reveal.
    """
    total = outcomes.size
    results = outcomes.reshape(total)
    starts = pots.reshape(total)
    started = 0
    space.games[:] = _IDLE
    waiting = True
    while waiting:
        waiting = False
        for lane in range(LANES):
            table = space.tables[lane]
            outlook = space.outlooks[lane]
            game = space.games[lane]
            if game != _IDLE and space.logits[lane] > 0:
                take_and_record(table, results[game])
            elif game != _IDLE:
                pass_card(table)
            while game != _IDLE or started < total:
                if game == _IDLE:
                    started += 1
                    if _repeats(starts, started - 1, len(deals)):
                        continue
                    game = started - 1
                    space.deals[lane] = game % len(deals)
                    space.tables[lane] = root
                    start_deal(table, deals[space.deals[lane]], starts[game], results[game])
                deal = deals[space.deals[lane]]
                if _play_on(table, outlook, players, deal, results[game]):
                    pot = perceived_pot(table, outlook, _habit(table, players, deal), deal.noise_seed)
                    policy_features(table, outlook, pot, space.features[lane])
                    waiting = True
                    break
                game = _IDLE
            space.games[lane] = game
        for lane in range(LANES):
            if space.games[lane] != _IDLE:
                habit = _habit(space.tables[lane], players, deals[space.deals[lane]])
                space.logits[lane] = take_logit(players.networks[habit.network], space.features[lane])
    for game in range(total):
        if _repeats(starts, game, len(deals)):
            results[game] = results[game - len(deals)]
