"""A few paired rollouts from each of many recorded moves: a noisy but unbiased measure of each one's edge."""

from typing import NamedTuple

from analysis.kernels.arrays import Floats, Ints, Structs
from analysis.kernels.habits import Players
from analysis.kernels.jit import kernel
from analysis.kernels.random_keys import shuffle_deck, split
from analysis.kernels.rollouts import OWN_STYLE, play_deals, send_round
from analysis.kernels.workspace import Workspace


class MoveDeals(NamedTuple):
    """Working space for one move's deals. The other two are by [(take, pass), deal]."""

    deals: Structs
    pots: Ints
    outcomes: Structs


@kernel
def roll_out_moves(
    moves: Structs, players: Players, seed: int, edges: Floats, batch: MoveDeals, space: Workspace
) -> None:
    """Write take minus pass, as (win share, score), for moves of seat 0.

    Each game keeps its players, `players.habits[game, seat, 0]`, and their noise. Only the deck is drawn again.
    """
    deals = batch.deals
    for index in range(len(moves)):
        move = moves[index]
        root = move.table
        seated = Players(players.habits[move.game], players.networks)
        for number in range(len(deals)):
            deal = deals[number]
            shuffle_deck(root.unseen, root.left, split(split(seed, index), number), deal.deck)
            deal.noise_seed = move.noise_seed
            for seat in range(root.players):
                deal.chips[seat] = root.chips[seat]
            batch.pots[0, number] = root.pot
        send_round(root, seated, deals, OWN_STYLE, batch.pots[1], space)
        play_deals(root, seated, deals, batch.pots, batch.outcomes, space)
        for number in range(len(deals)):
            taken = batch.outcomes[0, number]
            passed = batch.outcomes[1, number]
            edges[index, 0] += (taken.wins[0] - passed.wins[0]) / len(deals)
            edges[index, 1] += (taken.score - passed.score) / len(deals)
