"""Plain actor-critic self-play. It makes weaker players than policy iteration does, with faults of another sort."""

from collections.abc import Iterator

import numpy as np

from analysis.kernels.actor_critic import STEP, lambda_returns, play_by_chance
from analysis.kernels.arrays import Float32s, Structs
from analysis.kernels.features import POLICY_FEATURES, as_rows
from analysis.kernels.network import pack
from analysis.kernels.workspace import new_workspace
from analysis.players.networks import evaluate
from analysis.training.members import Preferences, least_cost
from analysis.training.optimiser import Learner
from analysis.training.policy_iteration import GAMES_A_ROUND, Agent, Hyperparameters

_LAMBDA = 0.93
_ENTROPY_BONUS = 0.012
_ROOM = 250 * GAMES_A_ROUND


def _learn(
    actor: Learner, critic: Learner, steps: Structs, rows: Float32s, preferences: Preferences, rate: float
) -> None:
    values = evaluate(critic.layers, rows)[:, 0].copy()
    chances = steps["chance"]
    returns = steps["win"] - preferences.win_per_point * steps["score"]
    lambda_returns(steps, values, _LAMBDA, returns)
    advantages = returns - values
    spread = advantages.std()
    ascent = advantages / spread * (steps["took"] - chances)
    ascent -= preferences.card_aversion / spread * least_cost(rows) * chances * (1 - chances)
    critic.step(rows[::2], lambda outputs: outputs - returns[::2, None], rate)
    actor.step(rows, lambda logits: (_ENTROPY_BONUS * logits[:, 0] * chances * (1 - chances) - ascent)[:, None], rate)


def actor_critic(agent: Agent, settings: Hyperparameters, *, first_round: int = 0) -> Iterator[Agent]:
    """Train, reporting after each round. Every seat is the agent, whose critic sees the policy's inputs."""
    actor = Learner(agent.policy, ignored_inputs=settings.preferences.ignored_inputs, adam_only=True)
    critic = Learner(agent.value, adam_only=True)
    steps = np.zeros(_ROOM, STEP)
    features = np.zeros(_ROOM, POLICY_FEATURES)
    for number in range(first_round + 1, settings.rounds + 1):
        rng = np.random.default_rng([*settings.seed, number])
        tables = settings.tables(rng, GAMES_A_ROUND)
        network = pack([actor.layers])[0]
        count = play_by_chance(tables, network, int(rng.integers(2**62)), steps, features, new_workspace())
        _learn(actor, critic, steps[:count], as_rows(features[:count]), settings.preferences, settings.rate_at(number))
        yield Agent(actor.layers, critic.layers)
