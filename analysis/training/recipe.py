"""The stages that make a model, each with its checkpoint."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from analysis.kernels.network import POLICY_SHAPE, SMALL_SHAPE, pack
from analysis.players.model import Model, load_networks, save_networks
from analysis.players.networks import VALUE_SHAPE, Layers
from analysis.players.population import SELF_TAUGHT, TASTES
from analysis.training import league
from analysis.training.optimiser import fresh_layers
from analysis.training.polish import polish
from analysis.training.readers import learn_readers
from analysis.training.reinforce import Course, Pupil, improve
from analysis.training.trial_and_error import trial_and_error
from engine.formats.files import FileError

_ROUNDS = {
    "foundation": 800,
    "member": 400,
    "self-taught": 3500,
    "expert": 4500,
    "polish": 1500,
    "value": 1000,
    "readers": 1000,
    "exploiter": 1200,
}
_ROUNDS_A_CHECKPOINT = 250

# Called with the stage, and the rounds done and to do in the whole run.
Report = Callable[[str, int, int], None]
Method = Callable[..., Iterator[Pupil]]


@dataclass
class _Trainer:
    folder: Path
    scale: float
    seed: int
    report: Report
    stages: tuple[tuple[str, float], ...]  # with the patience of each
    done: int = 0

    def rounds(self, stage: str, patience: float = 1) -> int:
        return max(round(_ROUNDS[stage] * patience * self.scale), 2)

    def counted(self, name: str, rounds: int = 1) -> None:
        self.done += rounds
        self.report(name, self.done, sum(self.rounds(*stage) for stage in self.stages))

    def teach(self, name: str, pupil: Pupil, course: Course, method: Method = improve) -> Pupil:
        """Carries on from the stage's checkpoint, if there is one, with a fresh optimiser and league."""
        path = self.folder / f"{name}.npz"
        first = 0
        course = replace(course, seed=(self.seed, *name.encode()))
        if path.exists():
            saved = load_networks(path)
            first, *plan = (int(number) for number in saved["progress"][0])
            if plan != [course.rounds, self.seed]:
                raise FileError(f"{path} is from a run with another seed or scale; choose an empty folder.")
            pupil = Pupil(saved["policy"], saved["value"])
            self.counted(name, first)
        steps = method(pupil, course, first_round=first)
        for number, pupil in enumerate(steps, first + 1):
            self.counted(name)
            if number % _ROUNDS_A_CHECKPOINT == 0 or number == course.rounds:
                progress = [np.array([number, course.rounds, self.seed])]
                save_networks(path, {"policy": pupil.policy, "value": pupil.value, "progress": progress})
        return pupil


def train_model(folder: Path, *, scale: float, seed: int, report: Report) -> Model:
    """A foundation by self-play; the pool's members; the expert against them all, polished and valued; the readers."""
    stages = [
        (stage, 1.0) for stage in ("foundation", *["member"] * len(TASTES), "expert", "polish", "value", "readers")
    ]
    trainer = _Trainer(folder, scale, seed, report, (*stages, *(("self-taught", t.patience) for t in SELF_TAUGHT)))
    rng = np.random.default_rng(seed)
    members = list[Layers]()
    with threadpool_limits(1):  # two threads of our own already fill two cores
        fresh = Pupil(fresh_layers(rng, POLICY_SHAPE), fresh_layers(rng, VALUE_SHAPE))
        base = trainer.teach("foundation", fresh, Course(trainer.rounds("foundation"), 0.003, league.mirror(1.5)))
        for number, taste in enumerate(TASTES, 1):
            course = Course(trainer.rounds("member"), 0.003, league.mirror(taste.erratic), taste=taste)
            pupil = Pupil(fresh_layers(rng, SMALL_SHAPE), base.value)
            members.append(trainer.teach(f"member-{number}", pupil, course).policy)
        for number, taste in enumerate(SELF_TAUGHT, 1):
            name = f"self-taught-{number}"
            course = Course(trainer.rounds("self-taught", taste.patience), 0.004, taste=taste)
            rng = np.random.default_rng([seed, *name.encode()])
            pupil = Pupil(fresh_layers(rng, SMALL_SHAPE), fresh_layers(rng, SMALL_SHAPE))
            members.append(trainer.teach(name, pupil, course, trial_and_error).policy)
        course = Course(trainer.rounds("expert"), 0.0015, league.league, rivals=tuple(members))
        expert = trainer.teach("expert", base, course)
        expert = trainer.teach("polish", expert, replace(course, rounds=trainer.rounds("polish"), rate=0.0004), polish)
        # The review's chart is about equal players, whom the league seldom seats together.
        expert = trainer.teach("value", expert, Course(trainer.rounds("value"), 0.001, policy_pace=0))
        policies = (expert.policy, *members)
        for readers in learn_readers(pack(policies), rounds=trainer.rounds("readers"), seed=seed):  # noqa: B007
            trainer.counted("readers")
    return Model(policies, expert.value, *readers)


def train_exploiter(model: Model, folder: Path, *, scale: float, seed: int, report: Report) -> Layers:
    """A player that starts as the expert and is trained only to beat two of it."""
    trainer = _Trainer(folder, scale, seed, report, (("exploiter", 1),))
    expert = model.policies[0]
    course = Course(trainer.rounds("exploiter"), 0.0015, league.exploiter, players=3, past_versions=0)
    with threadpool_limits(1):
        return trainer.teach(
            "exploiter", Pupil(expert, model.value), replace(course, rivals=(*model.policies[1:], expert))
        ).policy
