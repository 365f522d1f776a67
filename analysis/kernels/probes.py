"""A few paired rollouts from each of many recorded moves: a noisy but unbiased measure of each one's gap."""

from analysis.kernels import chance
from analysis.kernels.jit import Array, kernel
from analysis.kernels.rollouts import play_deals


@kernel
def probe_moves(
    moves: Array, pools: Array, networks: Array, seed: int, gaps: Array, deals: Array, outcomes: Array, lanes: Array
) -> None:
    """Write take minus pass, as (win share, score), for moves of seat 0.

    Each game keeps its players, `pools[game, seat, 0]`, and their whims. Only the deck is drawn again.
    """
    tables, outlooks, habits, rows, urges, games = lanes
    for index in range(len(moves)):
        move = moves[index]
        key = chance.branch(seed, index)
        root = move.table
        for number in range(len(deals)):
            deal = deals[number]
            chance.shuffle_deck(root.unseen, root.left, chance.branch(key, number), deal.deck)
            deal.whims = move.whims
            for seat in range(root.players):
                deal.chips[seat] = root.chips[seat]
        play_deals(root, pools[move.game], networks, deals, outcomes, tables, outlooks, habits, rows, urges, games)
        for number in range(len(deals)):
            taken = outcomes[0, number]
            passed = outcomes[1, number]
            gaps[index, 0] += (taken.wins[0] - passed.wins[0]) / len(deals)
            gaps[index, 1] += (taken.score - passed.score) / len(deals)
