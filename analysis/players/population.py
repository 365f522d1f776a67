"""The varied players behind `mixed`, who are also the league that the expert trains against.

A player's *kind* is the expert's network, one of several small networks, tutored or self-taught,
or one of three bands of rules of thumb. Within a kind, players differ by their quirks.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from analysis.kernels.features import BLIND_SPOTS, unwanted_shown
from analysis.kernels.jit import Array
from analysis.kernels.policy import COIN, FORMULA, NETWORK
from analysis.kernels.table import SEATS
from analysis.players.habits import habit, quirks

POOL_SIZE = 1024
HABIT_DRAWS = 6


@dataclass(frozen=True)
class Taste:
    """How a network is trained. Each taste settles on its own self-consistent prices."""

    wariness: float = 0.0  # win share that it would give to avoid an unwanted 20 at the start of a game
    win_per_point: float = 0.0007  # small, so that the score matters only once the win is decided
    blind_spots: int = 0  # 1: no sense of what its hand may attract; 2: no forecasts either; 3: no bridges
    erratic: float = 0.0  # the whims of the copies that it practises with
    patience: float = 1.0  # multiplies the length of its training

    @property
    def ignored_inputs(self) -> list[int]:
        return [column for spots in BLIND_SPOTS[: self.blind_spots] for column in spots]

    def felt_gaps(self, gaps: Array, rows: Array) -> Array:
        """How much it prefers taking, from take minus pass in (win share, score) and the policy's inputs."""
        return gaps[:, 0] - self.win_per_point * gaps[:, 1] - self.wariness * unwanted_shown(rows)


TASTES = (
    Taste(0.0, blind_spots=2, erratic=2),
    Taste(0.012),
    Taste(0.02, blind_spots=1, erratic=1),
    Taste(0.028, blind_spots=2, erratic=1.5),
    Taste(0.036, blind_spots=2),
    Taste(0.04, erratic=1),
    Taste(0.055, 0.002, blind_spots=1, erratic=2),
    Taste(0.025, 0.004, blind_spots=1),
)
# Members who learn by trial and error, as most programs do. Without them the pool shares one teacher's ideas.
SELF_TAUGHT = (
    Taste(win_per_point=0.005, blind_spots=2),
    Taste(win_per_point=0.001, blind_spots=3),
    Taste(win_per_point=0.02, blind_spots=2),
    Taste(win_per_point=0.01, blind_spots=3),
    Taste(win_per_point=0.0, blind_spots=3, patience=2),
    Taste(win_per_point=0.003, blind_spots=2, patience=2),
    Taste(win_per_point=0.01, blind_spots=3, patience=2),
    Taste(win_per_point=0.002, blind_spots=3, patience=2),
    # Left alone, they all learn to take an early 30 for two or three chips. These wait for four to nine.
    Taste(0.02, 0.005, blind_spots=3, patience=0.6),
    Taste(0.04, 0.002, blind_spots=3, patience=0.6),
    Taste(0.05, 0.01, blind_spots=2, patience=0.6),
    Taste(0.07, 0.003, blind_spots=3, patience=0.6),
)
NETWORK_KINDS = 1 + len(TASTES) + len(SELF_TAUGHT)

# The points that a rule of thumb allows for each chip: from waiting very long to about right.
_WORTHS = np.array([(1.0, 1.3), (1.3, 2.2), (2.2, 3.5)])
PRIOR = np.array([0.04, *[0.025] * len(TASTES), *[0.055] * len(SELF_TAUGHT), 0.08, 0.01, 0.01])
_LIKE_THE_TABLE = (0.0, 0.7, 1.0)  # people who play together tend to play alike
_OF_EACH_KIND = 256
_WARINESS = np.array([0, *(30 * t.wariness - 0.3 for t in TASTES), *(30 * t.wariness - 1 for t in SELF_TAUGHT)])


def habits_of(rng: np.random.Generator, kinds: Array) -> Array:
    """A player of each of these kinds."""
    drawn = quirks(rng, kinds.size).reshape(kinds.shape)
    drawn["network"] = kinds
    simple = kinds >= NETWORK_KINDS
    worths = rng.uniform(*_WORTHS[kinds[simple] - NETWORK_KINDS].T)
    drawn[simple] = habit(FORMULA)
    drawn["worth"][simple] = worths
    drawn["limit"][simple] = rng.uniform(0, 14, len(worths)) / worths
    return drawn


def kinds_at_tables(rng: np.random.Generator, tables: int) -> Array:
    """[table, seat]."""
    own, shared = (rng.choice(len(PRIOR), (tables, seats), p=PRIOR) for seats in (SEATS, 1))
    return np.where(rng.random(own.shape) < rng.choice(_LIKE_THE_TABLE, (tables, 1)), shared, own)


@cache
def players_by_kind() -> Array:
    kinds = np.arange(len(PRIOR)).repeat(_OF_EACH_KIND)
    players = habits_of(np.random.default_rng(0), kinds)
    players["salt"] = np.arange(len(players))
    return players


def weighted_pool(chances: Array = PRIOR) -> Array:
    """Equally likely players, with each kind as common among them as its chance."""
    edges = np.concatenate([[0], np.cumsum(chances)])
    places = np.interp((np.arange(POOL_SIZE) + 0.5) / POOL_SIZE, edges / edges[-1], np.arange(len(edges)))
    return players_by_kind()[(places * _OF_EACH_KIND).astype(int)]


def traits(habits: Array) -> Array:
    """What the value network is told of a player: how early it takes, how spiteful or crude and how wary it is."""
    kind = habits["kind"]
    network = habits["network"]
    member = (network > 0) & (network < NETWORK_KINDS)
    network_haste = habits["eager"] + habits["bold"] + 0.3 * habits["thrifty"] + 0.3 * habits["hasty"]
    formula_haste = 8 - (22 - habits["limit"]) / np.maximum(habits["worth"], 1)
    haste = np.select([kind == NETWORK, kind == COIN], [network_haste, 8], formula_haste)
    crude = np.where(kind == NETWORK, habits["spiteful"] / 2 + 0.4 * member, 2)
    return np.stack([haste / 3, crude, _WARINESS[network * member]], axis=-1).astype(np.float32)
