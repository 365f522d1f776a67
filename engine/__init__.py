"""The rules of No Thanks!, in plain Python. No probabilities and no opinions."""

from engine.errors import InputError
from engine.game import Game
from engine.layout import Seat
from engine.position import Position
from engine.rules import Action
from engine.scoring import score

__all__ = ["Action", "Game", "InputError", "Position", "Seat", "score"]
