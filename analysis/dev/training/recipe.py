"""The stages that make a model. The long ones keep a checkpoint."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from analysis.dev.training import seating
from analysis.dev.training.expert import Agent, Course, train_expert
from analysis.dev.training.learner import initial_network
from analysis.dev.training.population import fitted_to, real_players
from analysis.dev.training.stacks import learn_stacks
from analysis.dev.training.teacher import initial_teacher
from analysis.dev.training.value import learn_value
from analysis.kernels.network import POLICY_SHAPE
from analysis.players.model import HOUSE_EXPERTS, Model, load_networks, save_networks
from analysis.players.networks import Layers
from engine import InputError
from engine.record import Record

_ROUNDS = {"expert": 16000, "house": 1500, "value": 2000, "stacks": 800, "exploiter": 2000, "stranger": 1000}
_RATE = 0.004
_ROUNDS_A_CHECKPOINT = 250
_STRANGERS_TEMPERATURES = (0.005, 0.012, 0.025)

# Called with the stage, and the share of the whole run that is done.
Report = Callable[[str, float], None]


@dataclass
class _Trainer:
    folder: Path
    scale: float
    seed: int
    report: Report
    stages: Sequence[str]
    done: int = 0

    def rounds(self, stage: str) -> int:
        return max(round(_ROUNDS[stage] * self.scale), 2)

    def counted(self, name: str, rounds: int = 1) -> None:
        self.done += rounds
        self.report(name, self.done / sum(map(self.rounds, self.stages)))

    def fresh(self, name: str) -> Agent:
        rng = np.random.default_rng([self.seed, *name.encode()])
        return Agent(initial_network(rng, POLICY_SHAPE), initial_teacher(rng))

    def train(self, name: str, agent: Agent, course: Course) -> Agent:
        """Run one stage of training.

        It carries on from the stage's checkpoint, if there is one, with a fresh optimiser.
        """
        path = self.folder / f"{name}.npz"
        first = 0
        if path.exists():
            saved = load_networks(path)
            first, *plan = (int(number) for number in saved["progress"][0])
            if plan != [course.rounds, self.seed] or "teacher" not in saved:
                raise InputError(f"{path} is from a run with another seed, scale or release; choose an empty folder.")
            agent = Agent(saved["expert"], saved["teacher"])
            self.counted(name, first)
        steps = train_expert(agent, replace(course, seed=(self.seed, *name.encode())), first)
        with threadpool_limits(1):  # our own threads already fill two cores
            for number, agent in enumerate(steps, first + 1):
                self.counted(name)
                if number % _ROUNDS_A_CHECKPOINT == 0 or number == course.rounds:
                    save_networks(path, {**agent._asdict(), "progress": [np.array([number, course.rounds, self.seed])]})
        return agent

    def fit(self, stage: str, learn: Callable[..., Iterator[Layers]], model: Model) -> Layers:
        for layers in learn(model, rounds=self.rounds(stage), seed=self.seed):  # noqa: B007
            self.counted(stage)
        return layers


def _house_expert(trainer: _Trainer, agent: Agent, model: Model, removed: int) -> Layers:
    course = Course(trainer.rounds("house"), _RATE, seating.varied(model.population, house=True), removed=removed)
    return trainer.train(f"house-{removed}", agent, course).expert


def train_model(
    model: Model, folder: Path, *, scale: float, seed: int, report: Report, games: Sequence[Record] = ()
) -> Model:
    """New networks, by the stages that docs/training.md lists. The population is kept, or fitted to `games`."""
    trainer = _Trainer(folder, scale, seed, report, ["expert", *["house"] * len(HOUSE_EXPERTS), "value", "stacks"])
    if games:
        model = replace(model, population=fitted_to(real_players(games), model, scale=scale, seed=seed))
    course = Course(trainer.rounds("expert"), _RATE, seating.varied(model.population))
    agent = trainer.train("expert", trainer.fresh("expert"), course)
    house_experts = tuple(_house_expert(trainer, agent, model, removed) for removed in range(len(HOUSE_EXPERTS)))
    model = replace(model, expert=agent.expert, house_experts=house_experts)
    return replace(
        model, value=trainer.fit("value", learn_value, model), stacks=trainer.fit("stacks", learn_stacks, model)
    )


def polish_house_expert(model: Model, folder: Path, *, removed: int, scale: float, seed: int, report: Report) -> Model:
    """The model after a further run of one house expert's stage of training."""
    trainer = _Trainer(folder, scale, seed, report, ["house"])
    experts = list(model.house_experts)
    experts[removed] = _house_expert(trainer, trainer.fresh("house")._replace(expert=experts[removed]), model, removed)
    return replace(model, house_experts=tuple(experts))


def train_exploiter(model: Model, folder: Path, *, scale: float, seed: int, report: Report) -> Layers:
    """A player that starts as the expert and is trained only to beat a table of it."""
    trainer = _Trainer(folder, scale, seed, report, ["exploiter"])
    course = Course(trainer.rounds("exploiter"), _RATE, seating.against(model.expert))
    return trainer.train("exploiter", trainer.fresh("exploiter")._replace(expert=model.expert), course).expert


def train_strangers(model: Model, folder: Path, *, scale: float, seed: int, report: Report) -> dict[str, Layers]:
    """The gauntlet's players near equilibrium. Each has a teacher of its own, and sees only solved tables."""
    trainer = _Trainer(folder, scale, seed, report, ["stranger"] * len(_STRANGERS_TEMPERATURES))
    course = Course(trainer.rounds("stranger"), _RATE, seating.varied(model.population, solved_share=1))
    names = {f"equilibrium-{number}": each for number, each in enumerate(_STRANGERS_TEMPERATURES, 1)}
    return {
        name: trainer.train(name, trainer.fresh(name), replace(course, temperature=temperature)).expert
        for name, temperature in names.items()
    }
