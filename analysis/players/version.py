"""Which model and which method made a result. Stored grades, tips and readings are kept under that version."""

import hashlib
from functools import lru_cache

import numpy as np
from numpy.lib.recfunctions import repack_fields

from analysis.kernels.arrays import Float32s
from analysis.kernels.habits import HABIT
from analysis.kernels.table import SEATS, table_of
from analysis.players.hidden_chips import Sharing, stack_features
from analysis.players.model import Model
from analysis.players.networks import value_rows
from analysis.players.pools import pool
from analysis.players.styles import EXPERTS, PRIORS, RIVALS
from engine import Position

# A hash of what the search, the stopping rule and the grading give on fixed work. A test works it out again.
METHOD = "a2917bb7"
_SHIPPED_FIELDS = [name for name in HABIT.names or () if name not in ("prices", "laps")]  # those are a user's own
# Between them, these give every feature a value that shows how it is worked out.
_SAMPLES = (
    "24:5/8,10,21-22,27:6/5,7,26,31:1/12,14,33,35:21",
    "21:2/20,22:1/7-9,30,32:0/14,23:25/17,19:16",
    "9:11/4,6:9/12,28:2/11,34:14/19:9/15,17,25:10",
    "19:4/3-5,8-10,24-26:9/12-17,33:10/21-22,28-31,35:10",
)


def analysis_version(model: Model) -> str:
    return f"{model_name(model)}-{METHOD}"


@lru_cache(maxsize=8)
def model_name(model: Model) -> str:
    """A hash of all that fixes the numbers: the weights, the styles' habits, and the features of some tables."""
    habits = b"".join(
        repack_fields(pool(style, model)[_SHIPPED_FIELDS]).tobytes() for style in (*PRIORS.values(), *EXPERTS, *RIVALS)
    )
    features = b"".join(np.rint(rows * 1024).astype(np.int32).tobytes() for rows in _sample_features(model))
    return f"net-{hashlib.sha256(model.fingerprint + habits + features).hexdigest()[:8]}"


def _sample_features(model: Model) -> list[Float32s]:
    """The features of some sample tables. Those of the population depend on all of the policy's, by the judgements."""
    tables = np.concatenate([table_of(Position.parse(text)) for text in _SAMPLES])
    later = (np.arange(SEATS) > 1) & (np.arange(SEATS) < tables["players"][:, None])
    sharing = Sharing(np.ones(len(tables), int), later, tables["pot"] + 9, later / 4)
    return [model.population.features(tables), value_rows(tables), stack_features(tables, sharing)]
