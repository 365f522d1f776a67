"""Plays deals in which each seat follows one formula. Who takes a card is then looked up, not played out."""

from analysis.kernels.deals import begin, take_and_note
from analysis.kernels.jit import Array, Record, helper, kernel
from analysis.kernels.policy import formula_accepts, formula_takes
from analysis.kernels.table import NO_CARD, SEATS, cost, distance_to, pay, pay_rounds, reveal
from engine.rules import HIGHEST_CARD, MAX_CHIPS

# By [seat, distance from the first to decide, cost - _LEAST_COST]: how often that seat passes, chips allowing.
_LEAST_COST = -HIGHEST_CARD
WAITS_SHAPE = (SEATS, SEATS, HIGHEST_CARD - _LEAST_COST + 1)


@helper
def _fill_waits(habits: Array, waits: Array) -> None:
    for seat in range(len(habits)):
        for distance in range(len(habits)):
            rounds = 0
            for place in range(WAITS_SHAPE[-1]):
                price = place + _LEAST_COST
                while rounds < MAX_CHIPS and not formula_accepts(habits[seat], price, rounds * len(habits) + distance):
                    rounds += 1
                waits[seat, distance, place] = rounds


@helper
def _pass_until_taken(table: Record, waits: Array, players: int) -> None:
    """For a card with no chips on it yet. There is no branch here for the processor to guess wrong."""
    soonest = MAX_CHIPS << 8
    for seat in range(players):
        distance = distance_to(table, seat, players)
        place = cost(table, seat) - _LEAST_COST
        rounds = min(waits[seat, distance, place & 127], table.chips[seat])
        soonest = min(soonest, rounds << 3 | distance)
    pay_rounds(table, soonest >> 3, soonest & 7, players)


@helper
def _play_rest(tables: Array, waits: Array, deals: Array, outcomes: Array, players: int) -> None:
    """A card at a time in every game, so that their arithmetic overlaps."""
    for place in range(tables[0].left - 1, -1, -1):
        for lane in range(len(deals)):
            table = tables[lane]
            reveal(table, deals[lane].deck[place])
            _pass_until_taken(table, waits, players)
            take_and_note(table, outcomes[lane])


@kernel
def play_formulas(root: Record, habits: Array, deals: Array, outcomes: Array, tables: Array, waits: Array) -> None:
    """Fill `outcomes` just as `play_deals` would, from one habit a seat. The last two arrays are working space."""
    _fill_waits(habits, waits)
    for action in range(len(outcomes)):
        for first in range(0, len(deals), len(tables)):
            some_deals = deals[first : first + len(tables)]
            some_outcomes = outcomes[action, first:]
            for lane in range(len(some_deals)):
                tables[lane] = root
                table = tables[lane]
                passes = action > 0
                begin(table, some_deals[lane], some_outcomes[lane])
                while passes:
                    pay(table)
                    passes = table.chips[table.mover] > 0 and not formula_takes(table, habits[table.mover])
                if table.card != NO_CARD:
                    take_and_note(table, some_outcomes[lane])
            # A constant lets the compiler unroll the loops for the commonest table.
            if root.players == 3:
                _play_rest(tables, waits, some_deals, some_outcomes, 3)
            else:
                _play_rest(tables, waits, some_deals, some_outcomes, root.players)
