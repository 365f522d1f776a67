"""Plain actor-critic self-play. It makes weaker players than `improve` does, with faults of another sort."""

from collections.abc import Iterator

import numpy as np

from analysis.kernels.features import POLICY_INPUTS, unwanted_shown
from analysis.kernels.jit import Array
from analysis.kernels.network import pack
from analysis.kernels.outlook import OUTLOOK
from analysis.kernels.table import SEATS
from analysis.kernels.trials import TRIAL, trace_back, try_games
from analysis.players.networks import evaluate
from analysis.players.self_play import new_tables
from analysis.training.optimiser import Learner
from analysis.training.reinforce import GAMES_A_ROUND, Course, Pupil
from engine.rules import CARDS

_TRACE = 0.93
_CURIOSITY = 0.012  # the weight of the entropy bonus
_ROOM = 250 * GAMES_A_ROUND


def _learn(
    actor: Learner, critic: Learner, trials: Array, rows: Array, rewards: Array, rate: float, wariness: float
) -> None:
    hopes = evaluate(critic.layers, rows)[:, 0].copy()
    chances = trials["chance"]
    trace_back(trials, hopes, _TRACE, rewards)
    surprises = rewards - hopes
    spread = surprises.std()
    pull = surprises / spread * (trials["took"] - chances)
    pull -= wariness / spread * unwanted_shown(rows) * chances * (1 - chances)
    critic.step(rows[::2], lambda outputs: outputs - rewards[::2, None], rate)
    actor.step(rows, lambda outputs: (_CURIOSITY * outputs[:, 0] * chances * (1 - chances) - pull)[:, None], rate)


def trial_and_error(pupil: Pupil, course: Course, *, first_round: int = 0) -> Iterator[Pupil]:
    """Like `improve`, but every seat is the pupil, whose value network is a small critic of the policy's inputs."""
    actor = Learner(pupil.policy, ignored_inputs=course.taste.ignored_inputs, plain=True)
    critic = Learner(pupil.value, plain=True)
    trials = np.zeros(_ROOM, TRIAL)
    rows = np.zeros((_ROOM, POLICY_INPUTS), np.float32)
    space = np.zeros(1, OUTLOOK)[0], np.zeros(len(CARDS), np.int8), np.zeros(SEATS, "f4"), np.zeros(SEATS, int)
    for number in range(first_round + 1, course.rounds + 1):
        rng = np.random.default_rng([*course.seed, number])
        tables = new_tables(rng, GAMES_A_ROUND, players=course.players)
        count = try_games(tables, pack([actor.layers])[0], int(rng.integers(2**62)), trials, rows, *space)
        rewards = trials["win"][:count] - course.taste.win_per_point * trials["score"][:count]
        _learn(actor, critic, trials[:count], rows[:count], rewards, course.rate_at(number), course.taste.wariness)
        yield Pupil(actor.layers, critic.layers)
