"""Players that choose a move for any position."""

import random
from typing import Protocol

from analysis.advice import advise
from analysis.kernels.policy import takes
from analysis.kernels.workspace import new_workspace
from analysis.players import styles
from analysis.players.hidden_chips import guessed_table
from analysis.players.model import current_model
from analysis.players.population import POOL_SIZE
from analysis.question import MAX_SEED, checked_number
from engine import Action, Position

ADVISOR = "advisor"


class Bot(Protocol):
    def choose(self, position: Position) -> Action: ...


class _Advisor:
    def __init__(self, seed: int) -> None:
        self._seed = seed

    def choose(self, position: Position) -> Action:
        return advise(position, seed=self._seed).best if Action.PASS in position.actions else Action.TAKE


class _StyleBot:
    def __init__(self, style: str, seed: int | None) -> None:
        self._rng = random.Random(seed)
        self._habit = styles.pool(style)[self._rng.randrange(POOL_SIZE)]
        self._noise_seed = self._rng.getrandbits(62)
        self._tosses = style == styles.RANDOM

    def choose(self, position: Position) -> Action:
        model = current_model()
        table = guessed_table(position, model.stacks)
        # A whim lasts for one card in one game; a coin is tossed afresh even if asked the same thing twice.
        noise_seed = self._rng.getrandbits(62) if self._tosses else self._noise_seed ^ int(table["unseen"][0])
        taking = takes(table[0], self._habit, noise_seed, model.networks, new_workspace())
        return Action.TAKE if taking else Action.PASS


def checked_bot(name: object) -> str:
    return ADVISOR if str(name).strip().lower() == ADVISOR else styles.checked_style(name)


def bot(name: str, seed: int | None = None) -> Bot:
    """A player of any style, or `advisor`. Without a seed, `random` and `mixed` bots differ each time.

    >>> bot("threshold-8").choose(Position.parse("9:1/-:11/-:11/-:10")).value
    'take'
    """
    name = checked_bot(name)
    seed = None if seed is None else checked_number(seed, "The seed", 0, MAX_SEED)
    return _Advisor(seed or 0) if name == ADVISOR else _StyleBot(name, seed)
