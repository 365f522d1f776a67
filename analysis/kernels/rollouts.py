"""Plays deals to the end, several games in step."""

from analysis.kernels.arrays import Int16s, Ints, Struct, Structs
from analysis.kernels.bits import pop_lowest
from analysis.kernels.deals import deal_out, start_deal, take_and_record
from analysis.kernels.features import policy_features
from analysis.kernels.habits import JUDGING, NETWORK, Players
from analysis.kernels.jit import helper, kernel
from analysis.kernels.logistic import tosses_a_take, write_features
from analysis.kernels.network import is_small, take_logit, two_logits, write_judgements
from analysis.kernels.outlook import reveal_luck, update_outlook
from analysis.kernels.policy import least_logit, never_takes, takes_card, takes_without_network, write_inputs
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
            habit = players.habits[table.mover, deal.habit[table.mover]]
            if table.mover == 0 and (laps != OWN_STYLE or passes == 0):
                if passes == laps * table.players:
                    break
            elif takes_card(table, habit, deal.noise_seed, players.networks, space):
                break
            pass_card(table)
        pots[index] = table.pot


@helper
def _habit(lane: int, space: Workspace) -> Struct:
    return space.habits[lane, space.tables[lane].mover]


@helper
def _play_on(lane: int, deal: Struct, outcome: Struct, space: Workspace) -> bool:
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
            habit = _habit(lane, space)
            if habit.rule == NETWORK or habit.rule == JUDGING:
                if not never_takes(table, outlook, habit):
                    return True
            elif takes_without_network(table, outlook, habit, deal.noise_seed, space.logistic_features[lane]):
                break
            pass_card(table)
        take_and_record(table, outcome)


@helper
def _write_inputs(lane: int, habit: Struct, noise_seed: int, space: Workspace) -> None:
    table = space.tables[lane]
    outlook = space.outlooks[lane]
    if habit.rule == NETWORK:
        write_inputs(table, outlook, habit, noise_seed, space.features[lane])
        space.logits[lane] = least_logit(table, habit, noise_seed)
    else:
        write_features(table, outlook, space.logistic_features[lane])
        policy_features(table, outlook, float(table.pot), space.features[lane], False)


@helper
def _decide(waiting: int, judging: int, experts: int, networks: Int16s, deals: Structs, space: Workspace) -> None:
    """Run the networks for masks of lanes. Like work goes together, so that the processor foresees its branches."""
    single = waiting & ~judging & ~experts
    lanes = judging
    while lanes:
        lane, lanes = pop_lowest(lanes)
        network = networks[_habit(lane, space).network]
        write_judgements(network, space.features[lane], space.logistic_features[lane].judgements)
    while experts & (experts - 1):
        lane, experts = pop_lowest(experts)
        other, experts = pop_lowest(experts)
        logit, others_logit = two_logits(networks[0], space.features[lane], space.features[other])
        space.takes[lane] = logit > space.logits[lane]
        space.takes[other] = others_logit > space.logits[other]
    single |= experts
    while single:
        lane, single = pop_lowest(single)
        network = networks[_habit(lane, space).network]
        space.takes[lane] = take_logit(network, space.features[lane]) > space.logits[lane]
    while judging:
        lane, judging = pop_lowest(judging)
        logit = dot(_habit(lane, space).weights, space.logistic_features[lane])
        space.takes[lane] = tosses_a_take(logit, space.tables[lane], deals[space.deals[lane]].noise_seed)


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
    is_large = not is_small(players.networks[0])
    waiting = 1
    while waiting:
        waiting = judging = experts = 0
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
                    deal = deals[space.deals[lane]]
                    space.tables[lane] = root
                    for seat in range(root.players):
                        space.habits[lane, seat] = players.habits[seat, deal.habit[seat]]
                    start_deal(table, deal, starts[game], results[game])
                deal = deals[space.deals[lane]]
                if _play_on(lane, deal, results[game], space):
                    habit = _habit(lane, space)
                    _write_inputs(lane, habit, deal.noise_seed, space)
                    waiting |= 1 << lane
                    judging |= (habit.rule == JUDGING) << lane
                    experts |= ((habit.rule == NETWORK) & (habit.network == 0) & is_large) << lane
                    break
                game = _IDLE
            space.games[lane] = game
        _decide(waiting, judging, experts, players.networks, deals, space)
    for game in range(total):
        if _repeats(starts, game, len(deals)):
            results[game] = results[game - len(deals)]
