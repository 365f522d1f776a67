"""Who sits at the training tables, and by which rules they play."""

from collections.abc import Callable
from functools import cache
from typing import TypeAlias

import numpy as np

from analysis.kernels.arrays import Bools, Floats, Int16s, Ints, Structs
from analysis.kernels.endings import Seating
from analysis.kernels.features import as_rows
from analysis.kernels.habits import COIN, FORMULA, NETWORK, Players, habit
from analysis.kernels.logistic import BRISK, KINDS, PATIENT, STRONG
from analysis.kernels.network import pack
from analysis.kernels.table import table_of
from analysis.kernels.teacher_features import TRAITS
from analysis.players.networks import Layers, take_chances
from analysis.players.population import POOL_SIZE, Population, strong_habits
from analysis.players.reading_text import Rounded
from analysis.players.self_play import opening_of
from analysis.players.styles import EXPERIENCED, PRIORS, Prior, expert_among, table_kind
from engine import Position, rules
from engine.rules import Rules

# Given the number of games, their size and the learner's network, it says who plays.
Matchmaker: TypeAlias = Callable[[np.random.Generator, int, int, Layers], Seating]

_SOLVED = 0.4  # the share of tables at which every seat plays near equilibrium
_STANDOFFS = {0.02: 0.85, 0.4: 0.15}  # the share of a solved game's cards, and how often it is that
_TACTICAL = 0.08
_ODD_STACKS = 0.06
_ODD_DECKS = 0.08
_FORMULAS = POOL_SIZE // 5  # in each pool of players who are not strong
_COIN_TOSSERS = 5
_SPREADS = (0.4, 1.1)  # the part of a strong player's drawn distance from the mean that is kept
_DECISIVENESS = 1.3  # their weights are multiplied by this, so that they seldom waver
_NEAR_EQUILIBRIUM = KINDS  # the pool of the learner itself, with leanings
_ALIKE = (0.0, 0.6, 1.0)  # how often a rival is of the table's kind, as people who play together play alike
_READ = 0.4  # the share of tables at which the learner is told more of its rivals than a prior

# The cards by which the teacher knows a player.
_OFFERS = {
    "lone": [f"25:{pot}/8:9/13:9/31:9" for pot in (2, 5, 8, 12, 16, 21)],
    "fitting": [f"25:{pot}/24:9/13:9/31:9" for pot in (0, 4, 8, 12)],
    "short_of_chips": [f"25:{pot}/8:2/13:12/31:12" for pot in (1, 4, 8, 14)],
}


def opening_tables_of(rng: np.random.Generator, count: int, players: int, removed: int | None) -> Structs:
    """Opening tables for training, mostly of standard games. With so many cards `removed`, all have that house rule."""
    return np.concatenate([opening_of(players, _variant(rng, players, removed)) for _ in range(count)])


def _variant(rng: np.random.Generator, players: int, removed: int | None) -> Rules:
    if removed is None and rng.random() < _TACTICAL:
        return rules.TACTICAL
    if removed is None and rng.random() < _ODD_DECKS:
        removed = int(rng.integers(2, rules.MOST_REMOVED + 1))
    start = int(rng.integers(3, rules.MAX_CHIPS // players + 1)) if rng.random() < _ODD_STACKS else None
    return Rules.of(players, start=start, removed=rules.CARDS_REMOVED if removed is None else removed)


def _formulas(rng: np.random.Generator, worths: tuple[float, float], thresholds: tuple[float, float]) -> Structs:
    """Rules of thumb. Those whose chips would be worth under a point are plain thresholds."""
    drawn = habit(FORMULA).repeat(_FORMULAS)
    drawn["chip_worth"] = rng.uniform(*worths, _FORMULAS).clip(1)
    drawn["threshold"] = rng.uniform(*thresholds, _FORMULAS) / drawn["chip_worth"]
    return drawn


@cache
def _pools(population: Population, house: bool) -> Structs:
    """The rivals' habits by [kind or _NEAR_EQUILIBRIUM, place]. Under a `house` rule, some take nearly every card."""
    rng = np.random.default_rng(0)
    beliefs = (population.belief(Prior("", tuple(shares))) for shares in np.eye(KINDS))
    pools = np.stack(
        [*(population.pool(Rounded.of(each).mixture()) for each in beliefs), strong_habits(rng, POOL_SIZE)]
    )
    # Plain draws of the strong kind play worse than the networks that it was fitted to, and teach bad habits.
    weights, mean = as_rows(pools["weights"])[STRONG], population.means[STRONG]
    weights[:] = _DECISIVENESS * (mean + rng.uniform(*_SPREADS, (POOL_SIZE, 1)) * (weights - mean))
    pools[PATIENT, :_FORMULAS] = _formulas(rng, (0.4, 1.6), (0, 14))
    pools[BRISK, :_FORMULAS] = _formulas(rng, (0, 3.5), (12, 26))
    pools[BRISK, :_COIN_TOSSERS] = habit(COIN)
    if house:
        pools[STRONG] = pools[_NEAR_EQUILIBRIUM]
        pools[:, -_FORMULAS:] = _formulas(rng, (1, 1), (16, 30))
    return pools


def _drawn_alike(rng: np.random.Generator, alike: Bools, players: int) -> Floats:
    """Uniform numbers by [game, seat], of which those that are `alike` share their game's."""
    return np.where(alike, rng.random((len(alike), 1)), rng.random((len(alike), players)))


def _beliefs_and_kinds(rng: np.random.Generator, count: int, players: int) -> tuple[Floats, Ints]:
    """By [game, seat]: the chance of each kind, as the learner is told it; and the true kind, drawn from that."""
    priors = np.array([prior.shares for prior in PRIORS.values()])
    shares = priors[rng.choice(len(priors), count, p=(0.35, 0.2, 0.45))][:, None].repeat(players, axis=1)
    own, shared = (rng.gamma(0.6 * each + 0.03) + 1e-9 for each in (shares, shares[:, :1]))
    alike = rng.random((count, players)) < rng.choice(_ALIKE, (count, 1))
    read = np.where(alike[..., None], shared, own)
    shares = np.where(rng.random((count, 1, 1)) < _READ, read / read.sum(axis=-1, keepdims=True), shares)
    return shares, (_drawn_alike(rng, alike, players)[..., None] > shares.cumsum(axis=-1)[..., :-1]).sum(axis=-1)


@cache
def _offers() -> Structs:
    return np.concatenate([table_of(Position.parse(text)) for texts in _OFFERS.values() for text in texts])


def _traits(habits: Structs, networks: Int16s) -> Structs:
    chances = take_chances(_offers(), Players(habits.ravel(), networks))
    groups = np.split(chances, np.cumsum([len(texts) for texts in _OFFERS.values()])[:-1])
    traits = np.zeros(habits.shape, TRAITS)
    for name, group in zip(_OFFERS, groups, strict=True):
        traits[name] = 4 * group.mean(axis=0).reshape(habits.shape) - 2.5
    traits["by_habit"] = 1
    traits["by_network"] = habits["rule"] == NETWORK
    traits["learns"][:, 0] = 1
    return traits


def varied(population: Population, *, house: bool = False, solved_share: float = _SOLVED) -> Matchmaker:
    """Solved tables, and tables at which the learner in seat 0 meets rivals who are drawn from a belief."""

    def seating(rng: np.random.Generator, count: int, players: int, learner: Layers) -> Seating:
        solved = rng.random(count) < solved_share
        shares, kinds = _beliefs_and_kinds(rng, count, players)
        equilibrium = rng.uniform(-0.2, 1.05, (count, 1)).clip(0, 1)
        near = _drawn_alike(rng, rng.random((count, 1)) < 0.6, players) < equilibrium
        kinds[(kinds == STRONG) & near] = _NEAR_EQUILIBRIUM
        habits = _pools(population, house)[kinds, rng.integers(POOL_SIZE, size=kinds.shape)]
        # The solved tables stand for every belief from that in experienced players up to certainty.
        sure = np.eye(KINDS)[STRONG]
        shares[solved] = sure + rng.random((solved.sum(), 1, 1)) * (EXPERIENCED.shares - sure)
        equilibrium[solved] = rng.uniform(sum(EXPERIENCED.experts), 1.05, (solved.sum(), 1)).clip(max=1)
        habits[:, 0] = habit(NETWORK)
        habits["table_kind"][:, 0] = table_kind(shares[:, 1:], equilibrium)
        habits[solved] = habits[solved, :1]
        return _seating(rng, Players(habits, pack([learner, population.network])), solved)

    return seating


def against(rival: Layers) -> Matchmaker:
    """Tables at which every other seat is this network, told that the table is strong."""

    def seating(rng: np.random.Generator, count: int, players: int, learner: Layers) -> Seating:
        habits = np.tile(expert_among(EXPERIENCED).habit, (count, players))
        habits["network"][:, 1:] = 1
        return _seating(rng, Players(habits, pack([learner, rival])), np.zeros(count, bool))

    return seating


def _seating(rng: np.random.Generator, players: Players, solved: Bools) -> Seating:
    traits = _traits(*players)
    traits[solved] = np.zeros((), TRAITS)
    standoffs = rng.choice(list(_STANDOFFS), len(solved), p=list(_STANDOFFS.values()))
    return Seating(players, traits, solved, np.where(solved, standoffs, min(_STANDOFFS)))
