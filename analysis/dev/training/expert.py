"""Trains the expert and its teacher together.

The expert plays, and the teacher values every ending of each card. Walking back through those endings gives the
teacher its targets, and tells the expert how much better taking is than passing at each pot.
"""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np

from analysis.dev.training import teacher
from analysis.dev.training.learner import Learner, outputs
from analysis.dev.training.seating import Matchmaker, opening_tables_of
from analysis.kernels.arrays import Float32s
from analysis.kernels.endings import ENDING, Endings, play_with_endings, walk_back
from analysis.kernels.features import POLICY_FEATURES, as_rows
from analysis.kernels.teacher_features import SEAT_FEATURES, TABLE_FEATURES
from analysis.kernels.workspace import new_workspace
from analysis.players.networks import Layers

# A round has games at a table of three, and games at one larger table, whose sizes take turns.
_GAMES = {3: 128, 4: 64, 5: 48, 6: 32, 7: 32}
_LARGER_TABLES = (4, 5, 6, 4, 5, 7)
_ENDINGS_A_GAME = 480  # room for them
_TARGETS_A_GAME = 21  # of its 23 tables between cards
_TEACHER_STEPS = 4
_EXPERT_STEPS = 5
_EXPERT_BATCH = 2048
_UNREACHED = 0.05  # the weight of a decision to which the card would not have come
_EDGE_PER_LOGIT = 0.006
_LAG = 2  # rounds that are played ahead, always as many, so that a seed gives one result


class Agent(NamedTuple):
    expert: Layers
    teacher: Layers


@dataclass(frozen=True)
class Course:
    """One run of training."""

    rounds: int
    rate: float
    matchmaker: Matchmaker
    seed: tuple[int, ...] = ()
    removed: int | None = None  # a house rule
    temperature: float = 0.008  # of the softmax at solved tables, in win share

    def rate_at(self, number: int) -> float:
        """The learning rate in a round. It falls to almost nothing by the last."""
        return self.rate * min(1.0, 0.01 + 1.2 * (1 - number / self.rounds))


class _Lesson(NamedTuple):
    """What some games at one table size teach."""

    tables: Float32s
    seats: Float32s
    targets: Float32s
    decisions: Float32s
    edges: Float32s
    weights: Float32s


def _lesson(rng: np.random.Generator, players: int, agent: Agent, course: Course) -> _Lesson:
    games = _GAMES[players]
    tables = opening_tables_of(rng, games, players, course.removed)
    tables["mover"] = rng.integers(players, size=games)
    seated = course.matchmaker(rng, games, players, agent.expert)
    room = games * _ENDINGS_A_GAME * players // 3
    shown = (np.empty(room, POLICY_FEATURES), np.empty(room, TABLE_FEATURES), np.empty((room, players), SEAT_FEATURES))
    found = Endings(np.zeros(room, ENDING), *shown)
    count = play_with_endings(tables, seated, int(rng.integers(2**62)), found, new_workspace())
    endings = found.endings[:count]
    decisions, table_rows, seat_rows = (as_rows(each[:count]) for each in shown)

    over = endings["game_over"]
    scores = endings["scores"][:, :players]
    values = teacher.values(agent.teacher, table_rows, seat_rows)
    values[..., 1] += scores
    values[over] = np.stack([endings["wins"][over, :players], scores[over]], axis=-1)
    edges = np.zeros(count, np.float32)
    walk_back(endings, seated.solved, course.temperature, values, edges, np.zeros((3, players, 2), np.float32))
    values[..., 1] -= scores

    played = np.resize(rng.permutation(np.flatnonzero(endings["played"] & ~over)), games * _TARGETS_A_GAME)
    learns = endings["learns"]
    weights = _UNREACHED + endings["reach"][learns]
    return _Lesson(table_rows[played], seat_rows[played], values[played], decisions[learns], edges[learns], weights)


def _round(number: int, agent: Agent, course: Course) -> list[_Lesson]:
    rng = np.random.default_rng([*course.seed, number])
    sizes = (3, _LARGER_TABLES[number % len(_LARGER_TABLES)])
    return [_lesson(rng, players, agent, course) for players in sizes]


def _expert_loss(layers: Layers, decisions: Float32s, edges: Float32s) -> jax.Array:
    """Logistic loss in which each move is weighted by what it gains, so the sign learnt is that of the mean edge."""
    logits = outputs(layers, decisions)[:, 0]
    taking, passing = (jax.nn.softplus(sign * edges / _EDGE_PER_LOGIT) for sign in (1, -1))
    return jnp.mean(taking * jax.nn.softplus(-logits) + passing * jax.nn.softplus(logits))


def train_expert(agent: Agent, course: Course, first_round: int = 0) -> Iterator[Agent]:
    """Yield the agent after each round of training. Two threads play the coming rounds meanwhile."""
    expert, critic = Learner.of(agent.expert), Learner.of(agent.teacher)
    rng = np.random.default_rng([*course.seed, first_round])
    coming = deque[Future[list[_Lesson]]]()
    with ThreadPoolExecutor(_LAG) as threads:
        for number in range(first_round, course.rounds):
            while len(coming) <= _LAG:
                coming.append(threads.submit(_round, number + len(coming), agent, course))
            lessons = coming.popleft().result()
            rate = course.rate_at(number)
            for step in range(_TEACHER_STEPS):
                batches = (tuple(part[step::_TEACHER_STEPS] for part in lesson[:3]) for lesson in lessons)
                critic = critic.step(teacher.loss, rate, *batches)
            decisions, edges, weights = map(np.concatenate, zip(*(lesson[3:] for lesson in lessons), strict=True))
            for chosen in rng.choice(len(edges), (_EXPERT_STEPS, _EXPERT_BATCH), p=weights / weights.sum()):
                expert = expert.step(_expert_loss, 2 * rate, decisions[chosen], edges[chosen])
            agent = Agent(expert.learnt, critic.learnt)
            yield agent
