"""One move's effect on a reading, laid out as Bayes' rule for a single question: is this player the patient sort?"""

from typing import NamedTuple

from analysis.kernels.logistic import PATIENT
from analysis.players.reading import Reading, unrounded
from engine import Action, InputError, Position


class Seen(NamedTuple):
    """A move by the mover of a position."""

    action: Action
    position: Position

    @staticmethod
    def of(action: Action, position: Position) -> "Seen":
        if action not in position.actions:
            raise InputError(f"a player with no chips cannot {action}.")
        return Seen(action, position)


class Update(NamedTuple):
    prior: float
    if_patient: float  # the chance of the move
    if_not: float
    posterior: float


def _patience(reading: Reading) -> float:
    _, shares, *_ = unrounded(reading)
    return float(shares[PATIENT])


def updates(moves: tuple[Seen, ...]) -> list[Update]:
    """An update for each move in turn, from a player of unknown habits."""
    reading = Reading()
    found = []
    for action, position in moves:
        after = reading.after(position, action)
        prior, posterior = _patience(reading), _patience(after)
        chance = 1.0
        if action.other in position.actions:
            # A prior is the mean of its posteriors, which gives the chance of the move just as the reading had it.
            otherwise = _patience(reading.after(position, action.other))
            chance = (prior - otherwise) / (posterior - otherwise)
        found.append(Update(prior, chance * posterior / prior, chance * (1 - posterior) / (1 - prior), posterior))
        reading = after
    return found
