"""The trained weights, as a NumPy archive without pickles."""

import hashlib
import os
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from boltons.fileutils import atomic_save

from analysis.kernels.arrays import Float32s, Floats, Int16s, Structs
from analysis.kernels.features import LOGISTIC_FEATURES, LOGISTIC_INPUTS, as_rows
from analysis.kernels.logistic import KINDS, OFF_EQUILIBRIUM, write_evidence
from analysis.kernels.network import JUDGEMENT_SHAPE, LARGEST_WEIGHT, POLICY_SHAPE, pack
from analysis.kernels.table import SEATS
from analysis.kernels.workspace import new_workspace
from analysis.players.hidden_chips import STACKS_SHAPE
from analysis.players.networks import VALUE_SHAPE, Layers, evaluate, policy_rows
from analysis.players.population import Population
from engine import InputError

FORMAT = 3
MODELS = Path(__file__).parents[1] / "models"
_SHIPPED = MODELS / "model.npz"
# With no card removed, or one, a player can win by taking them all. That is another game, with experts of its own.
HOUSE_EXPERTS = ("removed-0", "removed-1")
_NETWORKS = {"expert": POLICY_SHAPE, "value": VALUE_SHAPE, "stacks": STACKS_SHAPE, "judgements": JUDGEMENT_SHAPE}
_NETWORKS |= dict.fromkeys(HOUSE_EXPERTS, POLICY_SHAPE)
_SHAPES = {name: [(inputs + 1, units) for inputs, units in pairwise(shape)] for name, shape in _NETWORKS.items()} | {
    "population": [(KINDS, LOGISTIC_INPUTS), (KINDS, LOGISTIC_INPUTS, LOGISTIC_INPUTS)]
}
_TRAITS = [26 + 15 * seat + trait for seat in range(SEATS) for trait in range(3)]  # among format 2's value inputs
_TAKE_RATE_INPUTS = 2  # the last inputs of the stacks network, which format 1 lacks


def save_networks(path: Path, networks: dict[str, Layers]) -> None:
    """Write the archive in one step, so that an interruption cannot leave half of one."""
    arrays: dict[str, Any] = {f"{name}.{at}": layer for name, net in networks.items() for at, layer in enumerate(net)}
    with atomic_save(str(path), overwrite_part=True) as file:
        np.savez_compressed(file, allow_pickle=False, format=FORMAT, **arrays)


def load_networks(path: Path) -> dict[str, list[Float32s]]:
    try:
        with np.load(path, allow_pickle=False) as saved:
            arrays = dict(saved)
        version = int(arrays.pop("format"))
    except (OSError, EOFError, KeyError, TypeError, ValueError, zipfile.BadZipFile) as error:
        raise InputError(f"{path} is not a readable model file.") from error
    if not 1 <= version <= FORMAT:
        raise InputError(f"{path} is a model of format {version}; this release reads formats 1 to {FORMAT}.")
    networks: dict[str, list[Float32s]] = {}
    for key in sorted(arrays):
        networks.setdefault(key.partition(".")[0], []).append(arrays[key])
    if version < 3:
        networks = {name: _FROM_FORMAT_2.get(_sizes(layers), list)(layers) for name, layers in networks.items()}
    return _from_format_1(networks) if version == 1 and "stacks" in networks else networks


def _widened(expert: list[Float32s]) -> list[Float32s]:
    """An expert of format 1 or 2 in today's shape. The inputs and units that it lacks get no weight."""
    wide = [np.zeros(shape, np.float32) for shape in _SHAPES["expert"]]
    for layer, narrow in zip(wide, expert, strict=True):
        layer[: len(narrow) - 1, : narrow.shape[1]] = narrow[:-1]
        layer[-1, : narrow.shape[1]] = narrow[-1]
    return wide


def _without_traits(value: list[Float32s]) -> list[Float32s]:
    """A value network of format 1 or 2 in today's shape, without its inputs that were always 0 or its unused scores."""
    first, middle, last = value
    return [np.delete(first, _TRAITS, axis=0), middle, last[:, :SEATS]]


def _sizes(layers: Layers) -> tuple[tuple[int, ...], ...]:
    return tuple(layer.shape for layer in layers)


_FROM_FORMAT_2: dict[tuple[tuple[int, ...], ...], Callable[[list[Float32s]], list[Float32s]]] = {
    ((49, 64), (65, 32), (33, 1)): _widened,
    ((120, 160), (161, 96), (97, 14)): _without_traits,
}


def _from_format_1(networks: dict[str, list[Float32s]]) -> dict[str, list[Float32s]]:
    """The networks of a format 1 file, with the shipped population and house experts, and no weight on take rates."""
    first, *rest = networks["stacks"]
    stacks = [np.insert(first, [-1] * _TAKE_RATE_INPUTS, 0, axis=0), *rest]
    shipped = load_networks(_SHIPPED)
    return shipped | networks | {"stacks": stacks}


@dataclass(frozen=True, eq=False)
class Model:
    expert: Layers
    value: Layers
    stacks: Layers
    population: Population
    house_experts: tuple[Layers, ...]  # by the number of removed cards

    @cached_property
    def networks(self) -> Int16s:
        """The networks that play, packed for the kernels."""
        return pack([self.expert, self.population.network])

    def networks_for(self, cards_removed: int) -> Int16s:
        """The networks that play, with the expert for this number of removed cards if there is one."""
        return self._house_networks[cards_removed] if cards_removed < len(self.house_experts) else self.networks

    @cached_property
    def _house_networks(self) -> list[Int16s]:
        return [pack([expert, self.population.network]) for expert in self.house_experts]

    def take_logits(self, tables: Structs, expert: Structs) -> Float32s:
        """How much the expert with this habit favours a take at each table."""
        return evaluate(self.expert, policy_rows(tables, expert))[:, 0]

    def evidence(self, tables: Structs) -> tuple[Float32s, Floats]:
        """For each table: a row of the population's features, and the chance that each of the experts takes."""
        features = np.zeros(len(tables), LOGISTIC_FEATURES)
        chances = np.zeros((len(tables), len(OFF_EQUILIBRIUM)))
        write_evidence(tables, self.networks, features, chances, new_workspace())
        return as_rows(features), chances

    @cached_property
    def fingerprint(self) -> bytes:
        return hashlib.sha256(b"".join(layer.tobytes() for net in self._named().values() for layer in net)).digest()

    def save(self, path: Path) -> None:
        save_networks(path, self._named())

    @staticmethod
    def load(path: Path) -> "Model":
        saved = load_networks(path)
        for name, shapes in _SHAPES.items():
            # The compiled networks trust these sizes, and would read past the end of smaller layers.
            if list(_sizes(saved.get(name, []))) != shapes:
                raise InputError(f"{path} has no “{name}” with the sizes {shapes}.")
        for name in ("expert", "judgements", *HOUSE_EXPERTS):
            if not (largest := max(np.abs(layer[:-1]).max() for layer in saved[name])) <= LARGEST_WEIGHT:
                raise InputError(f"“{name}” in {path} has a weight of {largest:.1f}; the limit is ±{LARGEST_WEIGHT}.")
        population = Population(saved["judgements"], *saved["population"])
        house_experts = tuple(saved[name] for name in HOUSE_EXPERTS)
        return Model(saved["expert"], saved["value"], saved["stacks"], population, house_experts)

    def _named(self) -> dict[str, Layers]:
        population = self.population
        networks = (self.expert, self.value, self.stacks, population.network, *self.house_experts)
        return dict(zip(_SHAPES, (*networks, [population.means, population.covariances]), strict=True))


@cache
def default_model() -> Model:
    """The shipped model, or the file that NOTHANKS_MODEL names. Entry points ask for it, and pass it on."""
    return Model.load(Path(os.environ.get("NOTHANKS_MODEL") or _SHIPPED))
