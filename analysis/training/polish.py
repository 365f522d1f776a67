"""Learning from search: the policy is corrected by rollouts, which lack the value network's blind spots."""

from collections import deque
from collections.abc import Iterator
from functools import partial

import numpy as np

from analysis.evaluation.simulation import lane_space
from analysis.evaluation.workers import workers
from analysis.kernels.deals import DEAL, OUTCOME
from analysis.kernels.jit import Array
from analysis.kernels.network import pack
from analysis.kernels.probes import probe_moves
from analysis.players.networks import Layers, evaluate
from analysis.players.self_play import new_tables, play_games
from analysis.training.optimiser import Learner
from analysis.training.reinforce import Course, Pupil

_GAMES_A_BATCH = 160
_BATCHES_A_ROUND = 2
_DEALS = 8
_GAP_PER_URGE = 0.015  # the output is taught to be the gap in this unit
_DOUBTFUL_URGE = 2.0  # rollouts go mostly to moves that the policy is less sure of than this


def _batch(policies: list[Layers], course: Course, number: int, part: int) -> tuple[Array, Array]:
    rng = np.random.default_rng([*course.seed, number, part])
    networks = pack(policies)
    tables = new_tables(rng, _GAMES_A_BATCH, players=course.players)
    habits, learns = course.seating(rng, tables, len(policies))
    games = play_games(tables, habits, networks, int(rng.integers(2**62)), learns)
    own = np.flatnonzero(games.free & (games.moves["table"]["mover"] == 0))
    urges = evaluate(policies[0], games.policy_rows[own])[:, 0]
    picked = own[rng.random(len(own)) < 1 / (1 + (urges / _DOUBTFUL_URGE) ** 2) ** 2]
    rows = games.policy_rows[picked]
    gaps = np.zeros((len(picked), 2))
    space = np.zeros(_DEALS, DEAL), np.zeros((2, _DEALS), OUTCOME), lane_space()
    probe_moves(games.moves[picked], habits[..., None].copy(), networks, int(rng.integers(2**62)), gaps, *space)
    return rows, course.taste.felt_gaps(gaps, rows)


def _slope(gaps: Array, outputs: Array) -> Array:
    return 20 * (_GAP_PER_URGE * outputs - gaps[:, None])


def polish(pupil: Pupil, course: Course, *, first_round: int = 0) -> Iterator[Pupil]:
    """Like `improve`, but the value network is neither used nor changed."""
    policy = Learner(pupil.policy, ignored_inputs=course.taste.ignored_inputs)
    past = deque([pupil.policy], maxlen=course.past_versions)
    for number in range(first_round + 1, course.rounds + 1):
        batch = partial(_batch, [policy.layers, *course.rivals, *past], course, number)
        rows, gaps = map(np.concatenate, zip(*workers().map(batch, range(_BATCHES_A_ROUND)), strict=True))
        policy.step(rows, partial(_slope, gaps), course.rate_at(number))
        if course.keeps_version(number):
            past.append(policy.layers)
        yield Pupil(policy.layers, pupil.value)
