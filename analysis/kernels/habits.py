"""A player's way of deciding, as the kernels read it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from analysis.kernels.arrays import Int16s, Structs
from analysis.kernels.features import LOGISTIC_FEATURES, TABLE_KIND

# The rules by which a player may decide. A PERFECT_PLAY player exists only in the endgame solver.
FORMULA, COIN, NETWORK, LOGISTIC, JUDGING, PERFECT_PLAY, PRICES = range(7)

# A table of PRICES has bands of these three, each given by its last value. Stages go by the cards to come.
STAGE_BANDS = (7, 15)
STACK_BANDS = (3, 9)
COST_BANDS = (9, 15, 21, 27, 31)
PRICES_SHAPE = (len(STAGE_BANDS) + 1, len(STACK_BANDS) + 1, len(COST_BANDS) + 1)

# One player's way of deciding.
HABIT = np.dtype(
    [
        ("rule", "i4"),
        ("network", "i4"),  # its place among the networks
        # A FORMULA takes when cost - chip_worth * pot <= threshold.
        ("threshold", "f4"),
        ("chip_worth", "f4"),
        # A NETWORK takes when its logit is above 0. It is shown this many more chips on the card than there are:
        ("bias", "f4"),  # always
        ("cost_bias", "f4"),  # per 20 points that the card costs
        ("low_stack_bias", "f4"),  # when down to one chip, fading as the stack grows
        ("profit_bias", "f4"),  # when the chips cover the card, so that it is not sent round again
        ("bridge_bias", "f4"),  # when the card could come to join its hand
        ("block_bias", "f4"),  # when the card fits a rival, per 20 points and growing with the table
        ("noise", "f4"),  # at most this many more or fewer, drawn once a card
        ("logit_noise", "f4"),  # the same, in its logit, so that it wavers most where little is at stake
        ("is_human", "i4"),  # whether it passes a dear card that has next to no chips on it, whatever its logit
        ("table_kind", TABLE_KIND),  # what it is told of its rivals
        # A LOGISTIC player takes with the chance that these give. A JUDGING one weighs a network's judgements too.
        ("weights", LOGISTIC_FEATURES),
        # A player with PRICES takes a lone card at so many chips, by [stage from the first, stack, cost]:
        ("prices", "i1", PRICES_SHAPE),
        ("laps", "i1", PRICES_SHAPE[0]),  # and sends one that joins a run round so often, by stage
    ],
    align=True,
)


def habit(rule: int, **fields: ArrayLike) -> Structs:
    """An array of one habit; fields that are not given are 0."""
    made = np.zeros(1, HABIT)
    for name, value in {"rule": rule, **fields}.items():
        made[name] = value
    return made


class Players(NamedTuple):
    """Habits, and the packed networks that they name."""

    habits: Structs
    networks: Int16s
