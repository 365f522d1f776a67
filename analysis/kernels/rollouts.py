"""Plays deals to the end, several games in step."""

from analysis.kernels.arrays import Ints, Struct, Structs
from analysis.kernels.deals import deal_out, start_deal, take_and_record
from analysis.kernels.features import policy_features
from analysis.kernels.jit import helper, kernel
from analysis.kernels.logistic import tosses_a_take, write_features
from analysis.kernels.network import is_small, take_logit, two_logits, write_judgements
from analysis.kernels.outlook import reveal_luck, update_outlook
from analysis.kernels.policy import (
    JUDGING,
    NETWORK,
    Players,
    least_logit,
    perceived_pot,
    takes_card,
    takes_without_network,
)
from analysis.kernels.table import NO_CARD, pass_card, reveal
from analysis.kernels.vectors import dot
from analysis.kernels.workspace import LANES, Workspace

OWN_STYLE = -1  # in place of a number of laps: pass now, and decide by one's habits if the card comes back
_IDLE = -1


@kernel
def send_round(root: Struct, players: Players, deals: Structs, laps: int, pots: Ints, space: Workspace) -> None:
    """Write the pot at which the offered card is taken in each deal, if seat 0 means to pass `laps` times.

    If another seat is to move, `laps` has to be OWN_STYLE.
    """
    table = space.tables[0]
    update_outlook(root, space.outlooks[0])
    for index in range(len(deals)):
        deal = deals[index]
        space.tables[0] = root
        deal_out(table, deal)
        if deal.face_down:
            update_outlook(table, space.outlooks[0])
        while table.chips[table.mover]:
            passes = table.pot - root.pot
            if table.mover == 0 and (laps != OWN_STYLE or passes == 0):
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
def _play_on(lane: int, players: Players, deal: Struct, outcome: Struct, space: Workspace) -> bool:
    """Play a lane's game until a decision needs a network (True) or it is over (False)."""
    table = space.tables[lane]
    outlook = space.outlooks[lane]
    while True:
        if table.card == NO_CARD:
            if table.left == 0:
                return False
            reveal(table, deal.deck[table.left - 1])
            update_outlook(table, outlook)
            outcome.luck += reveal_luck(table, outlook)
        while table.chips[table.mover]:
            habit = _habit(table, players, deal)
            if habit.rule == NETWORK or habit.rule == JUDGING:
                return True
            if takes_without_network(table, outlook, habit, deal.noise_seed, space.logistic_features[lane]):
                break
            pass_card(table)
        take_and_record(table, outcome)


@helper
def _write_inputs(lane: int, players: Players, deal: Struct, space: Workspace) -> None:
    table = space.tables[lane]
    outlook = space.outlooks[lane]
    habit = _habit(table, players, deal)
    pot = float(table.pot)
    if habit.rule == NETWORK:
        pot = perceived_pot(table, outlook, habit, deal.noise_seed)
        space.logits[lane] = least_logit(table, habit, deal.noise_seed)
    else:
        write_features(table, outlook, space.logistic_features[lane])
    policy_features(table, outlook, pot, space.features[lane])


@helper
def _decide(players: Players, deals: Structs, space: Workspace) -> None:
    """Run the networks for every lane that waits on one. The first network's turns go two at a time."""
    unpaired = _IDLE
    for lane in range(LANES):
        if space.games[lane] == _IDLE:
            continue
        table = space.tables[lane]
        deal = deals[space.deals[lane]]
        habit = _habit(table, players, deal)
        network = players.networks[habit.network]
        if habit.rule == JUDGING:
            features = space.logistic_features[lane]
            write_judgements(network, space.features[lane], features.judgements)
            space.takes[lane] = tosses_a_take(dot(habit.weights, features), table, deal.noise_seed)
        elif habit.network or is_small(network):
            space.takes[lane] = take_logit(network, space.features[lane]) > space.logits[lane]
        elif unpaired == _IDLE:
            unpaired = lane
        else:
            first, second = two_logits(network, space.features[unpaired], space.features[lane])
            space.takes[unpaired] = first > space.logits[unpaired]
            space.takes[lane] = second > space.logits[lane]
            unpaired = _IDLE
    if unpaired != _IDLE:
        space.takes[unpaired] = take_logit(players.networks[0], space.features[unpaired]) > space.logits[unpaired]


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
            game = space.games[lane]
            if game != _IDLE and space.takes[lane]:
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
                if _play_on(lane, players, deal, results[game], space):
                    _write_inputs(lane, players, deal, space)
                    waiting = True
                    break
                game = _IDLE
            space.games[lane] = game
        _decide(players, deals, space)
    for game in range(total):
        if _repeats(starts, game, len(deals)):
            results[game] = results[game - len(deals)]
