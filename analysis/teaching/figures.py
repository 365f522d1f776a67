"""Measured figures that ship with the model. `nothanks measure NAME --write` regenerates each."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd

from analysis.evaluation.tally import Estimate
from analysis.players.model import MODELS
from analysis.players.styles import MIXED, Prior
from engine.rules import CARDS_REMOVED, MIN_PLAYERS

SHIPPED = ("rivals", "chips", "gaps", "rules")


def path_of(name: str) -> Path:
    return MODELS / f"{name}.json"


@cache
def shipped(name: str) -> dict[str, Any]:
    return dict(json.loads(path_of(name).read_text(encoding="utf-8")))


def gap_chances() -> pd.DataFrame:
    """By cards left: the chance that a gap's card appears, and the measured chance of filling the gap."""
    rows = pd.DataFrame(shipped("gaps")["rows"])
    return rows.assign(appears=rows.cards_left / (rows.cards_left + CARDS_REMOVED))


@dataclass(frozen=True)
class Strengths:
    games: int
    shares: dict[str, Estimate]


def strengths(name: str, rivals: Prior = MIXED, players: int = MIN_PLAYERS) -> Strengths:
    """Win shares at a table of such rivals: of the “rivals” themselves, or of the “rules” of thumb."""
    figure = shipped(name)
    rows = (row for row in figure["rows"] if (row["rivals"], row.get("players", MIN_PLAYERS)) == (rivals.name, players))
    return Strengths(figure["games"], {row["player"]: Estimate(row["win"], row["win_error"]) for row in rows})
