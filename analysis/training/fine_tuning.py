"""Learning from search: the policy is corrected by rollouts, which lack the value network's blind spots."""

from collections import deque
from collections.abc import Iterator
from functools import partial

import numpy as np

from analysis.evaluation.workers import in_parallel
from analysis.kernels.arrays import Float32s, Floats
from analysis.kernels.deals import DEAL, OUTCOME
from analysis.kernels.habits import Players
from analysis.kernels.move_edges import MoveDeals, roll_out_moves
from analysis.kernels.network import pack
from analysis.kernels.self_play import Seating
from analysis.kernels.workspace import new_workspace
from analysis.players.networks import Layers, evaluate
from analysis.players.self_play import play_seated
from analysis.training.members import traits
from analysis.training.optimiser import Learner
from analysis.training.policy_iteration import Agent, Hyperparameters

_GAMES_A_BATCH = 160
_BATCHES_A_ROUND = 2
_DEALS = 8
_EDGE_PER_LOGIT = 0.015  # the output is taught to be the edge in this unit
_DOUBTFUL_LOGIT = 2.0  # rollouts go mostly to moves that the policy is less sure of than this


def _batch(
    policies: list[Layers], settings: Hyperparameters, number: int, part: int
) -> tuple[Float32s, Float32s | Floats]:
    rng = np.random.default_rng([*settings.seed, number, part])
    networks = pack(policies)
    tables = settings.tables(rng, _GAMES_A_BATCH)
    habits, learns = settings.matchmaker(rng, tables, len(policies))
    games = play_seated(tables, Seating(Players(habits, networks), traits(habits), learns), int(rng.integers(2**62)))
    own = np.flatnonzero(games.free & (games.moves["table"]["mover"] == 0))
    take_logits = evaluate(policies[0], games.policy_rows[own])[:, 0]
    picked = own[rng.random(len(own)) < 1 / (1 + (take_logits / _DOUBTFUL_LOGIT) ** 2) ** 2]
    rows = games.policy_rows[picked]
    edges = np.zeros((len(picked), 2))
    batch = MoveDeals(np.zeros(_DEALS, DEAL), np.zeros((2, _DEALS), np.int64), np.zeros((2, _DEALS), OUTCOME))
    players = Players(habits[..., None].copy(), networks)
    roll_out_moves(games.moves[picked], players, int(rng.integers(2**62)), edges, batch, new_workspace())
    return rows, settings.preferences.utility_edges(edges, rows)


def _loss_gradient(edges: Float32s, outputs: Float32s) -> Float32s:
    return 20 * (_EDGE_PER_LOGIT * outputs - edges[:, None])


def fine_tune(agent: Agent, settings: Hyperparameters, *, first_round: int = 0) -> Iterator[Agent]:
    """Like `policy_iteration`, but the value network is neither used nor changed."""
    policy = Learner(agent.policy, ignored_inputs=settings.preferences.ignored_inputs)
    past = deque([agent.policy], maxlen=settings.past_versions)
    for number in range(first_round + 1, settings.rounds + 1):
        batch = partial(_batch, [policy.layers, *settings.rivals, *past], settings, number)
        rows, edges = map(np.concatenate, zip(*in_parallel(batch, range(_BATCHES_A_ROUND)), strict=True))
        policy.step(rows, partial(_loss_gradient, edges), settings.rate_at(number))
        if settings.keeps_version(number):
            past.append(policy.layers)
        yield Agent(policy.layers, agent.value)
