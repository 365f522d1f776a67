"""Plays deals in which each seat follows one formula. Who takes a card is then looked up, not played out."""

from analysis.kernels.arrays import Int8s, Ints, Struct, Structs
from analysis.kernels.deals import start_deal, take_and_record
from analysis.kernels.jit import helper, kernel
from analysis.kernels.policy import formula_accepts
from analysis.kernels.table import SEATS, cost, distance_to, pass_laps, reveal
from analysis.kernels.workspace import Workspace
from engine.rules import HIGHEST_CARD, MAX_CHIPS

# By [seat, distance from the first to decide, cost - _LEAST_COST]: how often that seat passes, chips allowing.
_LEAST_COST = -HIGHEST_CARD
WAITS_SHAPE = (SEATS, SEATS, HIGHEST_CARD - _LEAST_COST + 1)


@kernel
def fill_waits(habits: Structs, waits: Int8s) -> None:
    """Write how many laps each seat waits for a card of each cost, given one formula a seat."""
    for seat in range(len(habits)):
        for distance in range(len(habits)):
            laps = 0
            for place in range(WAITS_SHAPE[-1]):
                points = place + _LEAST_COST
                while laps < MAX_CHIPS and not formula_accepts(habits[seat], points, laps * len(habits) + distance):
                    laps += 1
                waits[seat, distance, place] = laps


@helper
def _pass_until_taken(table: Struct, waits: Int8s, players: int) -> None:
    """Send a card with no chips on it round to its taker, without a branch for the processor to guess wrong."""
    soonest = MAX_CHIPS << 8
    for seat in range(players):
        distance = distance_to(table, seat, players)
        place = cost(table, seat) - _LEAST_COST
        laps = min(waits[seat, distance, place & 127], table.chips[seat])
        soonest = min(soonest, laps << 3 | distance)
    pass_laps(table, soonest >> 3, soonest & 7, players)


@helper
def _play_rest(tables: Structs, waits: Int8s, deals: Structs, outcomes: Structs, players: int) -> None:
    """Finish the games a card at a time in step, so that their arithmetic overlaps."""
    for place in range(tables[0].left - 1, -1, -1):
        for lane in range(len(deals)):
            table = tables[lane]
            reveal(table, deals[lane].deck[place])
            _pass_until_taken(table, waits, players)
            take_and_record(table, outcomes[lane])


@kernel
def play_formulas(root: Struct, waits: Int8s, deals: Structs, pots: Ints, outcomes: Structs, space: Workspace) -> None:
    """Fill `outcomes` just as `play_deals` would."""
    tables = space.tables
    for row in range(len(outcomes)):
        for first in range(0, len(deals), len(tables)):
            some_deals = deals[first : first + len(tables)]
            some_outcomes = outcomes[row, first:]
            for lane in range(len(some_deals)):
                tables[lane] = root
                start_deal(tables[lane], some_deals[lane], pots[row, first + lane], some_outcomes[lane])
            # A constant lets the compiler unroll the loops for the commonest table.
            if root.players == 3:
                _play_rest(tables, waits, some_deals, some_outcomes, 3)
            else:
                _play_rest(tables, waits, some_deals, some_outcomes, root.players)
