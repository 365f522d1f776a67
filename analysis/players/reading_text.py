"""A reading as a style name, which docs/formats.md defines. Its numbers are rounded, to keep links short."""

import base64
import binascii
import re
import zlib
from typing import NamedTuple

import numpy as np

from analysis.kernels.arrays import Floats, Ints, Structs
from analysis.kernels.features import LOGISTIC_INPUTS, as_rows
from analysis.kernels.logistic import KINDS, MIXTURE, OFF_EQUILIBRIUM
from analysis.players.belief import Belief, apportioned, kept_possible
from engine import InputError
from engine.errors import quoted
from engine.formats.files import check_version

PREFIX = "reading-"
VERSION = 2
_SHARE_STEPS = 200
_WEIGHT_STEPS = 16  # in one unit of a weight
_TRIANGLE = np.triu_indices(LOGISTIC_INPUTS)
_HEADER = np.dtype([("tag", "u1", 2), ("shares", "u1", KINDS), ("experts", "u1", len(OFF_EQUILIBRIUM))])
_EXPERTS_AT = _HEADER.itemsize - len(OFF_EQUILIBRIUM)
_KIND = np.dtype([("mean", "<i2", LOGISTIC_INPUTS), ("factors", "i1", len(_TRIANGLE[0]))])
_UNWRITTEN_SHARE = 1e-4  # of a kind that the text leaves out


class Rounded(NamedTuple):
    """A belief in whole steps. `kinds` has an entry for each share that is not 0."""

    shares: Ints
    kinds: Structs
    experts: Ints

    @staticmethod
    def of(belief: Belief) -> "Rounded":
        shares = np.rint(belief.shares * _SHARE_STEPS).astype(int)
        kept = shares > 0
        factors = np.linalg.cholesky(belief.covariances[kept] + 1e-6 * np.eye(LOGISTIC_INPUTS), upper=True)
        kinds = np.zeros(kept.sum(), _KIND)
        kinds["mean"] = np.rint(belief.means[kept] * _WEIGHT_STEPS).clip(-30_000, 30_000)
        kinds["factors"] = np.rint(factors[:, *_TRIANGLE] * _WEIGHT_STEPS).clip(-127, 127)
        return Rounded(shares, kinds, apportioned(belief.experts, _SHARE_STEPS))

    def mixture(self) -> Structs:
        """An array of one MIXTURE."""
        mixture = np.zeros(1, MIXTURE)
        mixture["shares"] = self.shares / self.shares.sum()
        mixture["experts"] = self.experts / _SHARE_STEPS
        as_rows(mixture["means"])[0, self.shares > 0] = self.kinds["mean"] / _WEIGHT_STEPS
        as_rows(mixture["factors"])[0, self.shares > 0] = self._factors()
        return mixture

    def belief(self, prior: Belief) -> Belief:
        """The belief to read on from. A kind that was left out starts again from the prior."""
        means = prior.means.copy()
        covariances = prior.covariances.copy()
        factors = self._factors()
        means[self.shares > 0] = self.kinds["mean"] / _WEIGHT_STEPS
        covariances[self.shares > 0] = factors.swapaxes(1, 2) @ factors
        shares = np.maximum(self.shares / self.shares.sum(), _UNWRITTEN_SHARE)
        return Belief(shares, means, covariances, kept_possible(self.experts / _SHARE_STEPS, _UNWRITTEN_SHARE))

    def _factors(self) -> Floats:
        factors = np.zeros((len(self.kinds), LOGISTIC_INPUTS, LOGISTIC_INPUTS))
        factors[:, *_TRIANGLE] = self.kinds["factors"] / _WEIGHT_STEPS
        return factors


class Written(NamedTuple):
    rounded: Rounded
    moves: int  # on which the belief rests
    tag: bytes  # of the population whose judgements it weighs


def write_reading(rounded: Rounded, moves: int, tag: bytes) -> str:
    data = tag + bytes([*rounded.shares.tolist(), *rounded.experts.tolist()]) + rounded.kinds.tobytes()
    return f"{PREFIX}{VERSION}-{moves}-{base64.urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip('=')}"


def read_reading(text: str) -> Written:
    damaged = InputError(f"The reading {quoted(text)} is damaged or cut short.")
    match = re.fullmatch(rf"{PREFIX}([0-9]{{1,4}})-([0-9]{{1,12}})-([\w-]{{1,2000}})", text, re.ASCII)
    if not match:
        raise damaged
    check_version(int(match[1]), VERSION, "reading")
    try:
        data = zlib.decompress(base64.urlsafe_b64decode(match[3] + "==="))
        if int(match[1]) == 1:  # it knew of no experts, and so predicts as it did
            data = data[:_EXPERTS_AT] + bytes(len(OFF_EQUILIBRIUM)) + data[_EXPERTS_AT:]
        header = np.frombuffer(data, _HEADER, 1)[0]
        kinds = np.frombuffer(data, _KIND, offset=_HEADER.itemsize).copy()
    except (binascii.Error, ValueError, zlib.error):
        raise damaged from None
    shares, experts = (header[part].astype(int) for part in ("shares", "experts"))
    if not 0 < len(kinds) == np.count_nonzero(shares) or experts.sum() > _SHARE_STEPS:
        raise damaged
    return Written(Rounded(shares, kinds, experts), int(match[2]), header["tag"].tobytes())
