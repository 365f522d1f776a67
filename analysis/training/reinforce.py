"""Policy iteration: the value network learns from play, and the policy learns what the values prefer."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

import numpy as np

from analysis.kernels.jit import Array
from analysis.kernels.network import pack
from analysis.kernels.self_play import look_back
from analysis.kernels.table import SEATS
from analysis.players import networks
from analysis.players.networks import Layers
from analysis.players.population import Taste
from analysis.players.self_play import new_tables, play_games
from analysis.training.league import Seating, mirror
from analysis.training.optimiser import Learner

GAMES_A_ROUND = 128
_TRACES = np.array([0.95, 0.65], np.float32)
_SCORE_WEIGHT = 0.15
_VALUE_STEPS = 5
_POLICY_STEPS = 3
_VALUE_SAMPLE = 0.55  # one card's decisions are much alike, so the value network sees only some


@dataclass(frozen=True)
class Course:
    """`rivals` stay in the league for good, ahead of the learner's own past versions."""

    rounds: int
    rate: float
    seating: Seating = field(default=mirror(0))
    taste: Taste = field(default_factory=Taste)
    rivals: tuple[Layers, ...] = ()
    past_versions: int = 12
    policy_pace: float = 1.5  # its learning rate, against the value network's
    players: int | None = None
    seed: tuple[int, ...] = ()

    def rate_at(self, number: int) -> float:
        """The learning rate falls to almost nothing by the last round."""
        return self.rate * min(1.0, 0.01 + 1.4 * (1 - number / self.rounds))

    def keeps_version(self, number: int) -> bool:
        return number % max(self.rounds // 25, 1) == 0


@dataclass(frozen=True)
class Pupil:
    policy: Layers
    value: Layers


@dataclass(frozen=True)
class _Lesson:
    value_rows: Array
    value_targets: Array
    policy_rows: Array
    gaps: Array


def _prepare(rng: np.random.Generator, policies: list[Layers], value: Layers, course: Course) -> _Lesson:
    tables = new_tables(rng, GAMES_A_ROUND, players=course.players)
    habits, learns = course.seating(rng, tables, len(policies))
    games = play_games(tables, habits, pack(policies), int(rng.integers(2**62)), learns)
    moves = games.moves
    rows = games.value_rows
    free = games.free
    took = moves["played"]
    last_card = moves["table"]["left"] == 0
    learning = free & learns[moves["game"], moves["table"]["mover"]]

    values = np.zeros((2, len(moves), 2, SEATS), np.float32)
    values[0] = networks.values(value, rows[0])
    needed = (learning | took | moves["chosen"]) & ~last_card
    values[1, needed] = networks.values(value, rows[1, needed])
    passed = np.roll(values[0], -1, axis=0)
    passed[took & free] = networks.values(value, rows[2, took & free])
    targets = np.zeros_like(values)
    gaps = np.zeros((len(moves), 2), np.float32)
    look_back(moves, values, passed, _TRACES, targets, gaps, np.zeros((2, SEATS), np.float32))

    kept = np.stack([rng.random(len(moves)) < _VALUE_SAMPLE, took & ~last_card])
    for_value = tuple(rng.permutation(np.argwhere(kept)).T)
    for_policy = rng.permutation(np.flatnonzero(learning))
    shown = games.policy_rows[for_policy]
    gap = course.taste.felt_gaps(gaps[for_policy], shown)
    return _Lesson(rows[for_value], targets[for_value], shown, gap)


def _teach_value(value: Learner, rows: Array, targets: Array, rate: float) -> None:
    def slope(outputs: Array) -> Array:
        error = (networks.values_from(outputs, rows) - targets) * networks.seated(rows)[:, None]
        error[:, 1] *= _SCORE_WEIGHT / networks.SCORE_UNIT
        return error.reshape(outputs.shape)

    value.step(rows, slope, rate)


def _teach_policy(policy: Learner, rows: Array, gaps: Array, rate: float) -> None:
    """Logistic loss weighted by what is at stake, so the sign learnt is that of the mean gap."""

    def slope(outputs: Array) -> Array:
        return (20 * np.abs(gaps) * (0.5 + 0.5 * np.tanh(outputs[:, 0] / 2) - (gaps > 0)))[:, None]

    policy.step(rows, slope, rate)


def improve(pupil: Pupil, course: Course, *, first_round: int = 0) -> Iterator[Pupil]:
    """Train, reporting after each round.

    One thread plays the next round while this one learns from the last, always with the same lag, so a
    seed gives one result.
    """
    policy = Learner(pupil.policy, ignored_inputs=course.taste.ignored_inputs)
    value = Learner(pupil.value)
    past = deque([pupil.policy], maxlen=course.past_versions)
    with ThreadPoolExecutor(1) as player:

        def next_lesson(number: int) -> Callable[[], _Lesson]:
            rng = np.random.default_rng([*course.seed, number])
            policies = [policy.layers, *course.rivals, *past]
            return player.submit(_prepare, rng, policies, value.layers, course).result

        coming = next_lesson(first_round)
        for number in range(first_round + 1, course.rounds + 1):
            lesson = coming()
            coming = next_lesson(number)
            rate = course.rate_at(number)
            for part in (slice(at, None, _VALUE_STEPS) for at in range(_VALUE_STEPS)):
                _teach_value(value, lesson.value_rows[part], lesson.value_targets[part], rate)
            for part in (slice(at, None, _POLICY_STEPS) for at in range(_POLICY_STEPS)):
                _teach_policy(policy, lesson.policy_rows[part], lesson.gaps[part], course.policy_pace * rate)
            if course.keeps_version(number):
                past.append(policy.layers)
            yield Pupil(policy.layers, value.layers)
