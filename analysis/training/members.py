"""The varied players whom the expert trains against, and from whom the population's strong players are learnt.

A member's *kind* is the expert's network, one of several small networks, tutored or self-taught,
or one of three bands of rules of thumb. Within a kind, members differ by their biases.
"""

from dataclasses import dataclass

import numpy as np

from analysis.kernels.arrays import Float32s, Floats, Ints, Structs
from analysis.kernels.features import POLICY_FEATURES, TRAITS, as_rows, by_name
from analysis.kernels.habits import COIN, FORMULA, NETWORK, habit
from analysis.kernels.table import SEATS

# The features that simpler and simpler networks go without, in the mover's view and in each rival's.
_IGNORED = (
    {"mean_lone_card", "long_bridge", "gaps", "own_neighbours", "neighbours"},
    {"chips_short", "others_chips_short", "lead_over_runner_up", "forecast_lead"},
    {"bridge"},
)


def least_cost(rows: Float32s) -> Float32s:
    """From rows of policy features: the card's least cost to anyone shown, in 20s, fading as the game goes on."""
    shown = by_name(rows, POLICY_FEATURES)
    costs = np.stack([shown["cost"], shown["likeliest_taker"]["cost"], shown["leader"]["cost"]])
    return costs.min(axis=0).clip(0) * 0.75 * (shown["deck_share"] + 1) / 2


@dataclass(frozen=True)
class Preferences:
    """How a network is trained. Each set of preferences settles on its own self-consistent prices."""

    card_aversion: float = 0.0  # win share that it would give to avoid an unwanted 20 at the start of a game
    win_per_point: float = 0.0007  # small, so that the score matters only once the win is decided
    simplicity: int = 0  # 1: no sense of what its hand may attract; 2: no forecasts either; 3: no bridges
    noise: float = 0.0  # the noise of the copies that it practises with
    length: float = 1.0  # multiplies the length of its training

    @property
    def ignored_inputs(self) -> list[int]:
        mask = np.zeros(1, POLICY_FEATURES)
        for shown in (mask, mask["likeliest_taker"], mask["leader"]):
            for name in set(shown.dtype.names or ()) & set().union(*_IGNORED[: self.simplicity]):
                shown[name] = 1
        return np.flatnonzero(as_rows(mask)).tolist()

    def utility_edges(self, edges: Float32s | Floats, rows: Float32s) -> Float32s | Floats:
        """How much it prefers taking, from take minus pass in (win share, score) and the policy's inputs."""
        return edges[:, 0] - self.win_per_point * edges[:, 1] - self.card_aversion * least_cost(rows)


TUTORED = (
    Preferences(0.0, simplicity=2, noise=2),
    Preferences(0.012),
    Preferences(0.02, simplicity=1, noise=1),
    Preferences(0.028, simplicity=2, noise=1.5),
    Preferences(0.036, simplicity=2),
    Preferences(0.04, noise=1),
    Preferences(0.055, 0.002, simplicity=1, noise=2),
    Preferences(0.025, 0.004, simplicity=1),
)
# Members who learn by trial and error, as most programs do. Without them the league shares one teacher's ideas.
SELF_TAUGHT = (
    Preferences(win_per_point=0.005, simplicity=2),
    Preferences(win_per_point=0.001, simplicity=3),
    Preferences(win_per_point=0.02, simplicity=2),
    Preferences(win_per_point=0.01, simplicity=3),
    Preferences(win_per_point=0.0, simplicity=3, length=2),
    Preferences(win_per_point=0.003, simplicity=2, length=2),
    Preferences(win_per_point=0.01, simplicity=3, length=2),
    Preferences(win_per_point=0.002, simplicity=3, length=2),
    # Left alone, they all learn to take an early 30 for two or three chips. These wait for four to nine.
    Preferences(0.02, 0.005, simplicity=3, length=0.6),
    Preferences(0.04, 0.002, simplicity=3, length=0.6),
    Preferences(0.05, 0.01, simplicity=2, length=0.6),
    Preferences(0.07, 0.003, simplicity=3, length=0.6),
)
SELF_TAUGHT_STRANGERS = (
    Preferences(win_per_point=0.004, simplicity=3, length=2),
    Preferences(win_per_point=0.0, simplicity=2, length=2),
    Preferences(0.03, 0.002, simplicity=3, length=1.5),
)
TUTORED_STRANGERS = (Preferences(0.005, 0.003, simplicity=3, noise=0.5), Preferences(0.025, 0.001, 3, noise=0.5))
NETWORK_KINDS = 1 + len(TUTORED) + len(SELF_TAUGHT)

# The points that a rule of thumb allows for each chip: from waiting very long to about right.
_WORTHS = np.array([(1.0, 1.3), (1.3, 2.2), (2.2, 3.5)])
_SHARES = np.array([0.04, *[0.025] * len(TUTORED), *[0.055] * len(SELF_TAUGHT), 0.08, 0.01, 0.01])
_LIKE_THE_TABLE = (0.0, 0.7, 1.0)  # people who play together tend to play alike
_CARD_AVERSION = np.array(
    [0, *(30 * t.card_aversion - 0.3 for t in TUTORED), *(30 * t.card_aversion - 1 for t in SELF_TAUGHT)]
)


def _biased_networks(rng: np.random.Generator, count: int) -> Structs:
    """Players who each misjudge prices in their own way, by under a chip for a 3 and about two for a 25."""
    drawn = habit(NETWORK).repeat(count)
    eagerness = rng.uniform(-1, 1, count)
    drawn["bias"] = 0.5 * eagerness - 0.1
    drawn["cost_bias"] = 1.1 * eagerness + rng.normal(0, 0.55, count)
    drawn["low_stack_bias"] = rng.normal(0, 0.6, count)
    drawn["profit_bias"] = rng.normal(0.2, 0.7, count)
    drawn["bridge_bias"] = rng.normal(0, 0.4, count)
    # Networks learn to leave the blocking of a run to others, the more so the larger the table. People do not.
    drawn["block_bias"] = rng.normal(1.0, 0.9, count)
    drawn["noise"] = rng.uniform(0, 1.5, count)
    return drawn


def habits_of(rng: np.random.Generator, kinds: Ints) -> Structs:
    """A player of each of these kinds."""
    drawn = _biased_networks(rng, kinds.size).reshape(kinds.shape)
    drawn["network"] = kinds
    simple = kinds >= NETWORK_KINDS
    worths = rng.uniform(*_WORTHS[kinds[simple] - NETWORK_KINDS].T)
    drawn[simple] = habit(FORMULA)
    drawn["chip_worth"][simple] = worths
    drawn["threshold"][simple] = rng.uniform(0, 14, len(worths)) / worths
    return drawn


def kinds_at_tables(rng: np.random.Generator, tables: int) -> Ints:
    """Each member's kind, by [table, seat]."""
    own, shared = (rng.choice(len(_SHARES), (tables, seats), p=_SHARES) for seats in (SEATS, 1))
    return np.where(rng.random(own.shape) < rng.choice(_LIKE_THE_TABLE, (tables, 1)), shared, own)


def traits(habits: Structs) -> Structs:
    """What the value network is told of a player: how early it takes, how crude it is, and how averse to cards."""
    rule = habits["rule"]
    network = habits["network"]
    member = (network > 0) & (network < NETWORK_KINDS)
    network_eagerness = (
        habits["bias"] + habits["cost_bias"] + 0.3 * habits["low_stack_bias"] + 0.3 * habits["profit_bias"]
    )
    formula_eagerness = 8 - (22 - habits["threshold"]) / np.maximum(habits["chip_worth"], 1)
    eagerness = np.select([rule == NETWORK, rule == COIN], [network_eagerness, 8], formula_eagerness)
    crude = np.where(rule == NETWORK, habits["block_bias"] / 2 + 0.4 * member, 2)
    found = np.zeros(habits.shape, TRAITS)
    found["eagerness"] = eagerness / 3
    found["crudeness"] = crude
    found["card_aversion"] = _CARD_AVERSION[network * member]
    return found
