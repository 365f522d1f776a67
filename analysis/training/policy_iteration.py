"""Policy iteration: the value network learns from play, and the policy learns what the values prefer."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

import numpy as np

from analysis.kernels.arrays import Float32s, Floats, Structs
from analysis.kernels.habits import Players
from analysis.kernels.network import pack
from analysis.kernels.self_play import AFTER_PASS, AFTER_TAKE, BEFORE, Seating, td_targets
from analysis.kernels.table import SEATS
from analysis.players import networks
from analysis.players.networks import Layers
from analysis.players.self_play import new_tables, play_seated
from analysis.training.league import Matchmaker, mirror
from analysis.training.members import Preferences, traits
from analysis.training.optimiser import Learner

GAMES_A_ROUND = 128
_SCORE_WEIGHT = 0.15
_VALUE_STEPS = 5
_POLICY_STEPS = 3
_VALUE_SAMPLE = 0.55  # one card's decisions are much alike, so the value network sees only some


@dataclass(frozen=True)
class Hyperparameters:
    """`rivals` stay in the league for good, ahead of the learner's own past versions."""

    rounds: int
    rate: float
    matchmaker: Matchmaker = field(default=mirror(0))
    preferences: Preferences = field(default_factory=Preferences)
    rivals: tuple[Layers, ...] = ()
    past_versions: int = 12
    policy_rate: float = 1.5  # its learning rate, against the value network's
    players: int | None = None
    cards_removed: int | None = None  # a house rule
    seed: tuple[int, ...] = ()

    def tables(self, rng: np.random.Generator, count: int) -> Structs:
        return new_tables(rng, count, players=self.players, cards_removed=self.cards_removed)

    def rate_at(self, number: int) -> float:
        """The learning rate in a round. It falls to almost nothing by the last."""
        return self.rate * min(1.0, 0.01 + 1.4 * (1 - number / self.rounds))

    def keeps_version(self, number: int) -> bool:
        return number % max(self.rounds // 25, 1) == 0


@dataclass(frozen=True)
class Agent:
    policy: Layers
    value: Layers


@dataclass(frozen=True)
class _Batch:
    value_rows: Float32s
    value_targets: Float32s
    policy_rows: Float32s
    edges: Float32s | Floats


def _prepare(rng: np.random.Generator, policies: list[Layers], value: Layers, settings: Hyperparameters) -> _Batch:
    tables = settings.tables(rng, GAMES_A_ROUND)
    habits, learns = settings.matchmaker(rng, tables, len(policies))
    games = play_seated(
        tables, Seating(Players(habits, pack(policies)), traits(habits), learns), int(rng.integers(2**62))
    )
    moves = games.moves
    rows = games.value_rows
    free = games.free
    took = moves["played"]
    last_card = moves["table"]["left"] == 0
    learning = free & learns[moves["game"], moves["table"]["mover"]]

    values = np.zeros((3, len(moves), 2, SEATS), np.float32)
    values[BEFORE] = networks.values(value, rows[BEFORE])
    needed = (learning | took | moves["chosen"]) & ~last_card
    values[AFTER_TAKE, needed] = networks.values(value, rows[AFTER_TAKE, needed])
    values[AFTER_PASS] = np.roll(values[BEFORE], -1, axis=0)
    values[AFTER_PASS, took & free] = networks.values(value, rows[AFTER_PASS, took & free])
    targets = np.zeros_like(values)
    edges = np.zeros((len(moves), 2), np.float32)
    td_targets(moves, values, targets, edges, np.zeros((2, SEATS), np.float32))

    kept = np.stack([rng.random(len(moves)) < _VALUE_SAMPLE, took & ~last_card])
    for_value = tuple(rng.permutation(np.argwhere(kept)).T)
    for_policy = rng.permutation(np.flatnonzero(learning))
    shown = games.policy_rows[for_policy]
    edge = settings.preferences.utility_edges(edges[for_policy], shown)
    return _Batch(rows[for_value], targets[for_value], shown, edge)


def _fit_value(value: Learner, rows: Float32s, targets: Float32s, rate: float) -> None:
    def loss_gradient(outputs: Float32s) -> Float32s:
        error = (networks.values_from(outputs, rows) - targets) * networks.seated(rows)[:, None]
        error[:, 1] *= _SCORE_WEIGHT / networks.SCORE_UNIT
        return error.reshape(outputs.shape)

    value.step(rows, loss_gradient, rate)


def _fit_policy(policy: Learner, rows: Float32s, edges: Float32s | Floats, rate: float) -> None:
    """Logistic loss weighted by what is at stake, so the sign learnt is that of the mean edge."""

    def loss_gradient(outputs: Float32s) -> Float32s:
        return (20 * np.abs(edges) * (networks.sigmoid(outputs[:, 0]) - (edges > 0)))[:, None]

    policy.step(rows, loss_gradient, rate)


def policy_iteration(agent: Agent, settings: Hyperparameters, *, first_round: int = 0) -> Iterator[Agent]:
    """Train, reporting after each round.

    One thread plays the next round while this one learns from the last, always with the same lag, so a
    seed gives one result.
    """
    policy = Learner(agent.policy, ignored_inputs=settings.preferences.ignored_inputs)
    value = Learner(agent.value)
    past = deque([agent.policy], maxlen=settings.past_versions)
    with ThreadPoolExecutor(1) as player:

        def next_batch(number: int) -> Callable[[], _Batch]:
            rng = np.random.default_rng([*settings.seed, number])
            policies = [policy.layers, *settings.rivals, *past]
            return player.submit(_prepare, rng, policies, value.layers, settings).result

        coming = next_batch(first_round)
        for number in range(first_round + 1, settings.rounds + 1):
            batch = coming()
            coming = next_batch(number)
            rate = settings.rate_at(number)
            for part in (slice(at, None, _VALUE_STEPS) for at in range(_VALUE_STEPS)):
                _fit_value(value, batch.value_rows[part], batch.value_targets[part], rate)
            for part in (slice(at, None, _POLICY_STEPS) for at in range(_POLICY_STEPS)):
                _fit_policy(policy, batch.policy_rows[part], batch.edges[part], settings.policy_rate * rate)
            if settings.keeps_version(number):
                past.append(policy.layers)
            yield Agent(policy.layers, value.layers)
