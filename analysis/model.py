"""The trained weights, as a NumPy archive without pickles."""

import hashlib
import os
import zipfile
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from analysis.kernels.jit import Array
from analysis.kernels.network import POLICY_SHAPE, pack
from analysis.networks import VALUE_SHAPE, Layers
from engine import InputError

FORMAT = 1
MODELS = Path(__file__).with_name("models")


@dataclass(frozen=True, eq=False)
class Model:
    """`policies[0]` is the expert; any others are further members of the `mixed` pool."""

    policies: tuple[Layers, ...]
    value: Layers
    stacks: Layers

    @cached_property
    def networks(self) -> Array:
        return pack(self.policies)

    @cached_property
    def fingerprint(self) -> bytes:
        return hashlib.sha256(b"".join(layer.tobytes() for layer in self._arrays().values())).digest()

    def save(self, path: Path) -> None:
        """Write the archive in one step, so that an interruption cannot leave half of one."""
        draft = path.with_suffix(".draft.npz")
        np.savez_compressed(draft, allow_pickle=False, format=FORMAT, **self._arrays())
        draft.replace(path)

    @staticmethod
    def load(path: Path) -> "Model":
        try:
            with np.load(path, allow_pickle=False) as saved:
                version, arrays = int(saved["format"]), dict(saved)
        except (OSError, KeyError, TypeError, ValueError, zipfile.BadZipFile) as error:
            raise InputError(f"{path} is not a model file: {error}") from error
        if version != FORMAT:
            raise InputError(f"{path} is a model of format {version}; this release reads format {FORMAT}.")
        names = sorted({key.partition(".")[0] for key in arrays if key.startswith("policy")}) or ["policy0"]

        def layers(name: str, shape: tuple[int, ...] | None = None) -> Layers:
            found = [arrays[key].astype(np.float32) for key in sorted(arrays) if key.startswith(f"{name}.")]
            # The compiled network trusts these sizes and would read past the end of smaller layers.
            wanted = shape and [(inputs + 1, units) for inputs, units in zip(shape, shape[1:], strict=False)]
            if wanted and [layer.shape for layer in found] != wanted:
                raise InputError(f"The {name} network in {path} does not have the sizes {shape}.")
            return found

        policies = tuple(layers(name, POLICY_SHAPE) for name in names)
        return Model(policies, layers("value", VALUE_SHAPE), layers("stacks"))

    def _arrays(self) -> dict[str, Array]:
        named = {f"policy{index}": layers for index, layers in enumerate(self.policies)}
        named |= {"value": self.value, "stacks": self.stacks}
        return {f"{name}.{depth}": layer for name, net in named.items() for depth, layer in enumerate(net)}


@cache
def current_model() -> Model:
    """The shipped model, or the file that NOTHANKS_MODEL names."""
    return Model.load(Path(os.environ.get("NOTHANKS_MODEL") or MODELS / "model.npz"))
