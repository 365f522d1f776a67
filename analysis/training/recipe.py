"""The stages that make a model, each with its checkpoint."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from analysis.kernels.network import POLICY_SHAPE, SMALL_SHAPE, pack
from analysis.players.model import HOUSE_EXPERTS, Model, load_networks, save_networks
from analysis.players.networks import VALUE_SHAPE, Layers
from analysis.training import league
from analysis.training.actor_critic import actor_critic
from analysis.training.fine_tuning import fine_tune
from analysis.training.members import SELF_TAUGHT, SELF_TAUGHT_STRANGERS, TUTORED, TUTORED_STRANGERS, Preferences
from analysis.training.optimiser import initial_layers
from analysis.training.policy_iteration import Agent, Hyperparameters, policy_iteration
from analysis.training.population import learn_population, real_players
from analysis.training.stacks import learn_stacks
from engine import InputError
from engine.record import Record

_ROUNDS = {
    "foundation": 800,
    "member": 400,
    "self-taught": 3500,
    "expert": 4500,
    "polish": 1500,
    "value": 1000,
    "stacks": 1000,
    "house": 3000,
    "house-polish": 700,
    "exploiter": 1200,
}
_ROUNDS_A_CHECKPOINT = 250
_SELF_TAUGHT_WORK = 0.08  # such a round plays no rollouts, so it takes this part of any other's time

# Called with the stage, and the share of the whole run that is done.
Report = Callable[[str, float], None]
Algorithm = Callable[..., Iterator[Agent]]


@dataclass
class _Trainer:
    folder: Path
    scale: float
    seed: int
    report: Report
    stages: tuple[tuple[str, float], ...]  # with the length of each
    done: float = 0

    def rounds(self, stage: str, length: float = 1) -> int:
        return max(round(_ROUNDS[stage] * length * self.scale), 2)

    def counted(self, name: str, work: float = 1) -> None:
        self.done += work
        whole = sum(self.rounds(*each) * (_SELF_TAUGHT_WORK if each[0] == "self-taught" else 1) for each in self.stages)
        self.report(name, self.done / whole)

    def train(
        self, name: str, agent: Agent, settings: Hyperparameters, algorithm: Algorithm = policy_iteration
    ) -> Agent:
        """Carries on from the stage's checkpoint, if there is one, with a fresh optimiser and league."""
        path = self.folder / f"{name}.npz"
        first = 0
        work = _SELF_TAUGHT_WORK if algorithm is actor_critic else 1
        settings = replace(settings, seed=(self.seed, *name.encode()))
        if path.exists():
            saved = load_networks(path)
            first, *plan = (int(number) for number in saved["progress"][0])
            if plan != [settings.rounds, self.seed]:
                raise InputError(f"{path} is from a run with another seed or scale; choose an empty folder.")
            agent = Agent(saved["policy"], saved["value"])
            self.counted(name, first * work)
        steps = algorithm(agent, settings, first_round=first)
        for number, agent in enumerate(steps, first + 1):
            self.counted(name, work)
            if number % _ROUNDS_A_CHECKPOINT == 0 or number == settings.rounds:
                progress = [np.array([number, settings.rounds, self.seed])]
                save_networks(path, {"policy": agent.policy, "value": agent.value, "progress": progress})
        return agent


def _tutored(trainer: _Trainer, name: str, preferences: Preferences, rng: np.random.Generator, value: Layers) -> Layers:
    settings = Hyperparameters(trainer.rounds("member"), 0.003, league.mirror(preferences.noise), preferences)
    return trainer.train(name, Agent(initial_layers(rng, SMALL_SHAPE), value), settings).policy


def _self_taught(trainer: _Trainer, name: str, preferences: Preferences, rng: np.random.Generator) -> Layers:
    settings = Hyperparameters(trainer.rounds("self-taught", preferences.length), 0.004, preferences=preferences)
    agent = Agent(initial_layers(rng, SMALL_SHAPE), initial_layers(rng, SMALL_SHAPE))
    return trainer.train(name, agent, settings, actor_critic).policy


def _house_expert(trainer: _Trainer, expert: Agent, removed: int) -> Layers:
    """The expert, trained on with so many cards removed."""
    settings = Hyperparameters(trainer.rounds("house"), 0.0015, league.house_league, cards_removed=removed)
    return _polished(trainer, trainer.train(f"house-{removed}", expert, settings), removed)


def _polished(trainer: _Trainer, agent: Agent, removed: int) -> Layers:
    settings = Hyperparameters(trainer.rounds("house-polish"), 0.0005, league.house_league, cards_removed=removed)
    settings = replace(settings, rivals=(agent.policy,) * 6)  # so that it goes on holding its own against them
    return trainer.train(f"house-polish-{removed}", agent, settings, fine_tune).policy


def polish_house_expert(model: Model, folder: Path, *, removed: int, scale: float, seed: int, report: Report) -> Model:
    """The model with that one stage run again, from where it stands."""
    trainer = _Trainer(folder, scale, seed, report, (("house-polish", 1),))
    experts = list(model.house_experts)
    with threadpool_limits(1):
        experts[removed] = _polished(trainer, Agent(experts[removed], model.value), removed)
    return replace(model, house_experts=tuple(experts))


def train_model(folder: Path, *, scale: float, seed: int, report: Report, games: Sequence[Record] = ()) -> Model:
    """Run the stages that docs/training.md lists. The players of `games` join the population."""
    stages = [(stage, 1.0) for stage in ("foundation", "expert", "polish", "value", "stacks")]
    stages += [("member", 1.0)] * len(TUTORED) + [("self-taught", each.length) for each in SELF_TAUGHT]
    stages += [("house", 1.0), ("house-polish", 1.0)] * len(HOUSE_EXPERTS)
    trainer = _Trainer(folder, scale, seed, report, tuple(stages))
    rng = np.random.default_rng(seed)
    members = list[Layers]()
    with threadpool_limits(1):  # two threads of our own already fill two cores
        fresh = Agent(initial_layers(rng, POLICY_SHAPE), initial_layers(rng, VALUE_SHAPE))
        base = trainer.train(
            "foundation", fresh, Hyperparameters(trainer.rounds("foundation"), 0.003, league.mirror(1.5))
        )
        for number, preferences in enumerate(TUTORED, 1):
            members.append(_tutored(trainer, f"member-{number}", preferences, rng, base.value))
        for number, preferences in enumerate(SELF_TAUGHT, 1):
            name = f"self-taught-{number}"
            members.append(_self_taught(trainer, name, preferences, np.random.default_rng([seed, *name.encode()])))

        settings = Hyperparameters(trainer.rounds("expert"), 0.0015, league.league, rivals=tuple(members))
        expert = trainer.train("expert", base, settings)
        expert = trainer.train(
            "polish", expert, replace(settings, rounds=trainer.rounds("polish"), rate=0.0004), fine_tune
        )
        # Luck is judged between equal players, whom the league seldom seats together.
        expert = trainer.train("value", expert, Hyperparameters(trainer.rounds("value"), 0.001, policy_rate=0))
        house_experts = tuple(_house_expert(trainer, expert, n) for n in range(len(HOUSE_EXPERTS)))
        trainer.counted("population", 0)
        population = learn_population((expert.policy, *members), real_players(games), scale=scale, seed=seed)
        networks = pack([expert.policy, population.network])
        for stacks in learn_stacks(population, networks, rounds=trainer.rounds("stacks"), seed=seed):  # noqa: B007
            trainer.counted("stacks")
    return Model(expert.policy, expert.value, stacks, population, house_experts)


def train_exploiter(model: Model, folder: Path, *, scale: float, seed: int, report: Report) -> Layers:
    """A player that starts as the expert and is trained only to beat two of it."""
    trainer = _Trainer(folder, scale, seed, report, (("exploiter", 1),))
    expert = model.expert
    settings = Hyperparameters(trainer.rounds("exploiter"), 0.0015, league.exploiter, players=3, past_versions=0)
    with threadpool_limits(1):
        return trainer.train("exploiter", Agent(expert, model.value), replace(settings, rivals=(expert,))).policy


def train_strangers(model: Model, folder: Path, *, scale: float, seed: int, report: Report) -> dict[str, Layers]:
    """The gauntlet's strong players. They are made as members are, but no league or population ever meets them."""
    stages = [("self-taught", each.length) for each in SELF_TAUGHT_STRANGERS] + [("member", 1)] * len(TUTORED_STRANGERS)
    trainer = _Trainer(folder, scale, seed, report, tuple(stages))
    found = {}
    with threadpool_limits(1):
        for number, preferences in enumerate((*SELF_TAUGHT_STRANGERS, *TUTORED_STRANGERS), 1):
            name = f"stranger-{number}"
            rng = np.random.default_rng([seed, *name.encode()])
            if preferences in SELF_TAUGHT_STRANGERS:
                found[name] = _self_taught(trainer, name, preferences, rng)
            else:
                found[name] = _tutored(trainer, name, preferences, rng, model.value)
    return found
