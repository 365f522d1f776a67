"""Working space for the kernels, which never allocate."""

from typing import NamedTuple

import numpy as np

from analysis.kernels.arrays import Bools, Float32s, Int8s, Ints, Structs
from analysis.kernels.features import LOGISTIC_FEATURES, POLICY_FEATURES
from analysis.kernels.habits import HABIT
from analysis.kernels.outlook import OUTLOOK
from analysis.kernels.table import SEATS, TABLE
from engine.rules import CARDS

# Enough games in step to overlap their arithmetic; few enough to share the fastest cache with the network.
LANES = 16


class Workspace(NamedTuple):
    """Scratch arrays, with an entry for each lane in all but the last two. A one-game kernel uses the first few."""

    tables: Structs
    habits: Structs  # by [lane, seat]: copies, as the pools are too large for the fastest cache
    outlooks: Structs
    features: Structs
    logistic_features: Structs
    logits: Float32s
    takes: Bools
    games: Ints
    deals: Ints
    deck: Int8s
    wins: Float32s


def new_workspace() -> Workspace:
    return Workspace(
        tables=np.zeros(LANES, TABLE),
        habits=np.zeros((LANES, SEATS), HABIT),
        outlooks=np.zeros(LANES, OUTLOOK),
        features=np.zeros(LANES, POLICY_FEATURES),
        logistic_features=np.zeros(LANES, LOGISTIC_FEATURES),
        logits=np.zeros(LANES, np.float32),
        takes=np.zeros(LANES, np.bool_),
        games=np.zeros(LANES, np.int64),
        deals=np.zeros(LANES, np.int64),
        deck=np.zeros(len(CARDS), np.int8),
        wins=np.zeros(SEATS, np.float32),
    )
