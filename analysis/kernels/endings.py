"""Training games in which each card is solved.

Nothing is drawn while a card goes round, so it has one *ending* for each pot at which it may be taken. The teacher
values the endings, and backward induction gives the worth of each move from those values.
"""

from typing import NamedTuple

import numpy as np

from analysis.kernels.arrays import Bools, Float32s, Floats, Struct, Structs
from analysis.kernels.habits import Players
from analysis.kernels.jit import helper, kernel
from analysis.kernels.outlook import update_outlook
from analysis.kernels.policy import take_chance
from analysis.kernels.random_keys import DECK, EXPLORING, NOISE, below, shuffle_deck, split, uniform
from analysis.kernels.table import SEATS, pass_card, pass_laps, reveal, score_of, take, write_win_shares
from analysis.kernels.teacher_features import write_teacher_features
from analysis.kernels.workspace import Workspace

ENDING = np.dtype(
    [
        ("game", "i4"),
        ("taker", "i4"),
        ("pot", "i4"),
        ("chance", "f4"),  # that the taker's habits take at this pot
        ("reach", "f4"),  # the chance that the card gets this far
        ("learns", "?"),  # whether the policy is taught this decision
        ("first", "?"),  # of its card's endings
        ("last", "?"),
        ("played", "?"),  # whether the game went on from here
        ("explored", "?"),  # whether it did so against the players' will
        ("game_over", "?"),
        ("wins", "f4", SEATS),  # were the game to end here
        ("scores", "f4", SEATS),
    ],
    align=True,
)

_RARE = 0.01  # an ending that is less likely is left out, unless the policy could learn from it
_DOUBTFUL = 1e-4
_SPOT_CHECKS = 0.1  # the share of a learner's sure passes that are valued all the same
_SURELY_TAKEN = 0.05  # once a card's reach is under this, it is followed for only one lap more
_EXPLORING = 0.12  # the share of cards that are taken at any of their endings
_LAMBDA = np.float32(0.6)
_MOST_ENDINGS = 100  # of one card
WIN_PER_POINT = 0.0005  # small, so that the score matters only once the win is decided


class Seating(NamedTuple):
    """Who plays each game."""

    players: Players  # by [game, seat]
    traits: Structs  # by [game, seat]
    solved: Bools  # by game: whether every seat chooses by the teacher's values. Otherwise seat 0 alone learns.
    standoffs: Floats  # by game: the share of cards that everyone refuses for a while, which shows large pots


class Endings(NamedTuple):
    """Every way in which some cards' trips round the table could end, and what the networks are shown of each."""

    endings: Structs
    policy_features: Structs  # before the take
    table_features: Structs  # after it
    seat_features: Structs  # after it, by [ending, seat]


@helper
def _write_ending(table: Struct, traits: Structs, found: Endings, index: int, space: Workspace) -> None:
    ending = found.endings[index]
    ending.taker = table.mover
    ending.pot = table.pot
    ending.game_over = table.left == 0
    found.policy_features[index] = space.features[0]
    space.tables[1] = table
    after = space.tables[1]
    take(after)
    update_outlook(after, space.outlooks[1])
    write_teacher_features(after, space.outlooks[1], traits, found.table_features[index], found.seat_features[index])
    write_win_shares(after, ending.wins)
    for seat in range(table.players):
        ending.scores[seat] = score_of(after, seat)


@helper
def _list_endings(
    seating: Seating, game: int, key: int, standoff: int, found: Endings, at: int, space: Workspace
) -> int:
    """Write the endings of the card on `space.tables[0]` from place `at`, and return the place after them."""
    table = space.tables[0]
    solved = seating.solved[game]
    reach = 1.0
    laps_end = 0
    while True:
        if table.pot == standoff:
            reach = 1.0
        habit = seating.players.habits[game, table.mover]
        chance = take_chance(table, habit, split(key, NOISE), seating.players.networks, space)
        last = table.chips[table.mover] == 0 or 0 < laps_end <= table.pot
        learns = (solved or table.mover == 0) and not last
        if last or chance > _RARE or (learns and (chance > _DOUBTFUL or uniform(key, 9 + table.pot) < _SPOT_CHECKS)):
            _write_ending(table, seating.traits[game], found, at, space)
            ending = found.endings[at]
            ending.game = game
            ending.chance = 1.0 if last else chance
            ending.reach = reach
            ending.learns = learns
            ending.last = last
            at += 1
            reach *= 1 - chance
        if last:
            return at
        if reach < _SURELY_TAKEN and table.pot >= standoff and not laps_end:
            laps_end = table.pot + table.players + 2 * solved
        pass_card(table)


@helper
def _ending_played(endings: Structs, first: int, end: int, standoff: int, key: int) -> int:
    if uniform(key, 0) < _EXPLORING:
        index = first + below(key, 1, end - first)
        endings[index].explored = True
        return index
    index = first
    while index < end - 1 and (
        endings[index].pot < standoff or uniform(key, 2 + index - first) >= endings[index].chance
    ):
        index += 1
    endings[index].explored = standoff > 0
    return index


@kernel
def play_with_endings(tables: Structs, seating: Seating, seed: int, found: Endings, space: Workspace) -> int:
    """Play each table to its end, and return the number of endings written, in whole games only."""
    written = 0
    for game in range(len(tables)):
        table = tables[game]
        games_first = written
        shuffle_deck(table.unseen, table.left, split(split(seed, game), DECK), space.deck)
        while table.left:
            if written + _MOST_ENDINGS > len(found.endings):
                return games_first
            reveal(table, space.deck[table.left - 1])
            update_outlook(table, space.outlooks[0])
            key = split(split(seed, game), 8 + table.card)
            standoff = below(key, 7, table.card) if uniform(key, 8) < seating.standoffs[game] else 0
            space.tables[0] = table
            first = written
            written = _list_endings(seating, game, key, standoff, found, first, space)
            found.endings[first].first = True
            played = found.endings[_ending_played(found.endings, first, written, standoff, split(key, EXPLORING))]
            played.played = True
            pass_laps(table, played.pot // table.players, played.pot % table.players, table.players)
            take(table)
    return written


@helper
def _solved_chance(edge: float, win: float, temperature: float) -> float:
    """The chance of a take, by a softmax that is sharper where the game is nearly decided and edges are small."""
    spread = 0.1 + 2 * np.sqrt(max(win * (1 - win), 0.0))
    chance: float = 0.5 + 0.5 * np.tanh(edge / (2 * temperature * spread))
    return chance


@kernel
def walk_back(
    endings: Structs, solved: Bools, temperature: float, values: Float32s, edges: Float32s, sums: Float32s
) -> None:
    """Write how much better taking is than passing at each ending, and turn played endings' values into TD(λ) targets.

    `values` is by [ending, seat, (win share, final score)], and `sums` is working space for three of them.
    """
    worth, target, error = sums[0], sums[1], sums[2]
    for index in range(len(endings) - 1, -1, -1):
        ending = endings[index]
        value = values[index]
        chance = ending.chance
        if not ending.last:
            taker = ending.taker
            edges[index] = value[taker, 0] - worth[taker, 0] - WIN_PER_POINT * (value[taker, 1] - worth[taker, 1])
            if solved[ending.game]:
                chance = _solved_chance(edges[index], value[taker, 0], temperature)
        for seat in range(len(value)):
            for part in range(2):
                worth[seat, part] = chance * value[seat, part] + (1 - chance) * worth[seat, part]
                if ending.played:
                    later = value[seat, part] if ending.game_over else target[seat, part]
                    error[seat, part] = 0 if ending.explored else later - value[seat, part]
                    value[seat, part] = later
                if ending.first:
                    target[seat, part] = worth[seat, part] + _LAMBDA * error[seat, part]
