"""What a No Thanks! position is worth."""

from analysis.advice import Advice, advise
from analysis.bots import bot

__all__ = ["Advice", "advise", "bot"]
