"""The players who may sit at a table: from people who wait until a card nearly pays for itself, up to experts."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from analysis.kernels.arrays import Bools, Float32s, Floats, Int16s, Structs
from analysis.kernels.features import LOGISTIC_FEATURES, LOGISTIC_INPUTS, as_rows, by_name
from analysis.kernels.habits import JUDGING, LOGISTIC, NETWORK, habit
from analysis.kernels.logistic import JUDGEMENT_NETWORK, OFF_EQUILIBRIUM, PROGRAM, STRONG, features_of
from analysis.kernels.network import pack
from analysis.kernels.table import table_of
from analysis.kernels.workspace import new_workspace
from analysis.players.belief import Belief, apportioned
from analysis.players.networks import Layers
from analysis.players.styles import Prior
from engine import Position

POOL_SIZE = 512

# Nobody takes the first three, or passes the rest.
OBVIOUS_PASSES = ("30:1/-:11/-:11/-:10", "35:2/-:11/-:11/-:11/-:10/-:10", "33:0/8,15:9/12-13,27:12/5,20-21:12")
OBVIOUS_TAKES = ("3:4/-:10/-:10/-:9", "12:15/20:6/5:6/28:6", "21:3/20,22:8/7-9,30:0/14:22")
_LEAST_LOGITS = np.array([2.0] * len(OBVIOUS_PASSES) + [0.5] * len(OBVIOUS_TAKES))

_DRAWS = 3 * POOL_SIZE // 2  # with some to spare for those turned down
_NORMALS = np.random.default_rng(0).standard_normal((_DRAWS, LOGISTIC_INPUTS))


def strong_habits(rng: np.random.Generator, count: int) -> Structs:
    """Players who each misjudge prices in their own way, by a fraction of a chip for a 3 and about one for a 25."""
    drawn = habit(NETWORK).repeat(count)
    eagerness = rng.uniform(-1, 1, count)
    drawn["bias"] = 0.2 * eagerness - 0.05
    drawn["cost_bias"] = 0.45 * eagerness + rng.normal(-0.15, 0.25, count)
    drawn["low_stack_bias"] = rng.normal(0, 0.3, count)
    drawn["profit_bias"] = rng.normal(0.1, 0.35, count)
    drawn["bridge_bias"] = rng.normal(0, 0.2, count)
    # Networks learn to leave the blocking of a run to others, the more so the larger the table. People do not.
    drawn["block_bias"] = rng.normal(0.5, 0.5, count)
    drawn["noise"] = rng.uniform(0, 0.75, count)
    drawn["logit_noise"] = 2
    drawn["is_human"] = True
    return drawn


_LEANINGS = strong_habits(np.random.default_rng(0), POOL_SIZE)


@dataclass(frozen=True, eq=False)
class Population:
    """The network that gives the judgements, and each kind's distribution of weights."""

    network: Layers
    means: Float32s
    covariances: Float32s

    @cached_property
    def tag(self) -> bytes:
        """A short hash that tells this network's judgements from another's."""
        return hashlib.sha256(b"".join(layer.tobytes() for layer in self.network)).digest()[:2]

    def belief(self, prior: Prior) -> Belief:
        """The belief about a player who has not been seen yet."""
        return Belief(*(np.array(part, float) for part in (prior.shares, self.means, self.covariances, prior.experts)))

    def features(self, tables: Structs) -> Float32s:
        """A row of LOGISTIC_FEATURES for each table."""
        found = np.zeros(len(tables), LOGISTIC_FEATURES)
        features_of(tables, self._packed, found, new_workspace())
        return as_rows(found)

    def pool(self, mixture: Structs, size: int = POOL_SIZE) -> Structs:
        """Up to POOL_SIZE equally likely habits, drawn from a MIXTURE; always the same ones."""
        counts = apportioned(mixture["shares"][0], size)
        means = as_rows(mixture["means"][0])
        factors = as_rows(mixture["factors"][0])
        weights = [self._draw(means[kind], factors[kind], count) for kind, count in enumerate(counts)]
        pool = habit(LOGISTIC, network=JUDGEMENT_NETWORK).repeat(size)
        pool["weights"] = by_name(np.concatenate(weights, dtype=np.float32), LOGISTIC_FEATURES)
        pool["rule"][size - counts[STRONG] :] = JUDGING
        which = np.arange(len(OFF_EQUILIBRIUM)).repeat(apportioned(mixture["experts"][0], counts[STRONG]))
        experts = pool[size - len(which) :]
        experts[:] = _LEANINGS[: len(which)]
        experts["table_kind"]["off_equilibrium"] = OFF_EQUILIBRIUM[which]
        experts["is_human"] = which != PROGRAM
        return pool

    def are_sensible(self, weights: Floats) -> Bools:
        """For each row of weights: whether that player makes all the obvious moves."""
        return np.asarray((weights @ self.obvious_moves.T >= _LEAST_LOGITS).all(axis=1))

    def _draw(self, mean: Float32s, factors: Float32s, count: int) -> Floats:
        """Draw some players' weights, and leave out those from the tails who do what nobody would.

        That is, unless most do: then this player has been seen to.
        """
        drawn = mean + np.einsum("nf,fw->nw", _NORMALS[: _DRAWS * count // POOL_SIZE + 8], factors.astype(float))
        sensible = drawn[self.are_sensible(drawn)]
        return np.resize(sensible if 3 * len(sensible) > len(drawn) else drawn, (count, LOGISTIC_INPUTS))

    @cached_property
    def _packed(self) -> Int16s:
        return pack([self.network])[0]

    @cached_property
    def obvious_moves(self) -> Floats:
        """The features of the obvious moves, with the sign that makes each obvious move's logit positive."""
        tables = np.concatenate([table_of(Position.parse(text)) for text in (*OBVIOUS_PASSES, *OBVIOUS_TAKES)])
        return self.features(tables) * np.array([-1.0] * len(OBVIOUS_PASSES) + [1.0] * len(OBVIOUS_TAKES))[:, None]
