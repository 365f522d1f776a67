"""The trained weights, as a NumPy archive without pickles."""

import hashlib
import os
import zipfile
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from analysis.kernels.arrays import Array
from analysis.kernels.network import POLICY_SHAPE, SMALL_SHAPE, pack
from analysis.players.hidden_chips import STACKS_SHAPE
from analysis.players.networks import VALUE_SHAPE, Layers
from analysis.players.population import NETWORK_KINDS
from analysis.players.reading_rivals import KINDS_SHAPE
from engine.formats.files import FileError

FORMAT = 1
MODELS = Path(__file__).parents[1] / "models"
_SHAPES = {
    "expert": POLICY_SHAPE,
    **{f"member-{number}": SMALL_SHAPE for number in range(1, NETWORK_KINDS)},
    "value": VALUE_SHAPE,
    "stacks": STACKS_SHAPE,
    "kinds": KINDS_SHAPE,
}


def save_networks(path: Path, networks: dict[str, Layers]) -> None:
    """Write the archive in one step, so that an interruption cannot leave half of one."""
    arrays: dict[str, Any] = {f"{name}.{at}": layer for name, net in networks.items() for at, layer in enumerate(net)}
    draft = path.with_suffix(".draft.npz")
    np.savez_compressed(draft, allow_pickle=False, format=FORMAT, **arrays)
    draft.replace(path)


def load_networks(path: Path) -> dict[str, list[Array]]:
    try:
        with np.load(path, allow_pickle=False) as saved:
            arrays = dict(saved)
        version = int(arrays.pop("format"))
    except (OSError, EOFError, KeyError, TypeError, ValueError, zipfile.BadZipFile) as error:
        raise FileError(f"{path} is not a readable model file.") from error
    if version != FORMAT:
        raise FileError(f"{path} is a model of format {version}; this release reads format {FORMAT}.")
    networks: dict[str, list[Array]] = {}
    for key in sorted(arrays):
        networks.setdefault(key.partition(".")[0], []).append(arrays[key])
    return networks


@dataclass(frozen=True, eq=False)
class Model:
    """`policies` are the expert and then the members of the `mixed` pool."""

    policies: tuple[Layers, ...]
    value: Layers
    stacks: Layers
    kinds: Layers

    @cached_property
    def networks(self) -> Array:
        return pack(self.policies)

    @cached_property
    def fingerprint(self) -> bytes:
        return hashlib.sha256(b"".join(layer.tobytes() for net in self._named().values() for layer in net)).digest()

    def save(self, path: Path) -> None:
        save_networks(path, self._named())

    @staticmethod
    def load(path: Path) -> "Model":
        saved = load_networks(path)
        for name, shape in _SHAPES.items():
            # The compiled networks trust these sizes, and would read past the end of smaller layers.
            if [layer.shape for layer in saved.get(name, [])] != [(a + 1, b) for a, b in pairwise(shape)]:
                raise FileError(f"{path} has no “{name}” network with the sizes {shape}.")
        *policies, value, stacks, kinds = (saved[name] for name in _SHAPES)
        return Model(tuple(policies), value, stacks, kinds)

    def _named(self) -> dict[str, Layers]:
        return dict(zip(_SHAPES, (*self.policies, self.value, self.stacks, self.kinds), strict=True))


@cache
def current_model() -> Model:
    """The shipped model, or the file that NOTHANKS_MODEL names."""
    return Model.load(Path(os.environ.get("NOTHANKS_MODEL") or MODELS / "model.npz"))
