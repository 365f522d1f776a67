"""What the what-if views have in common."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

import pandas as pd

from analysis.advice.advising import Advice
from analysis.advice.cache import follow_all, share_done
from analysis.advice.question import Method, Question
from analysis.evaluation.exact import check_total_size

_SETTINGS = ("objective", "method", "rollouts", "seed", "model")


@dataclass(frozen=True)
class Snapshot:
    """A study's results so far. Only a finished one has a finding."""

    frame: pd.DataFrame
    progress: float
    finding: str | None = None


@dataclass(frozen=True)
class Study(ABC):
    """A view of one question. Its fields are all that it takes to reproduce it."""

    view: ClassVar[str]
    question: Question

    @abstractmethod
    def snapshots(self) -> Iterator[Snapshot]:
        """Yield fuller and fuller snapshots. The last does not depend on timing, or on what was worked out before."""

    def result(self) -> Snapshot:
        return deque(self.snapshots(), maxlen=1)[0]


@dataclass(frozen=True)
class Survey(Study):
    """A study that puts a fixed list of questions, a row each."""

    @abstractmethod
    def points(self) -> list[tuple[dict[str, Any], Question]]:
        """Each question, with the columns that say where it lies."""

    @abstractmethod
    def finding(self, frame: pd.DataFrame) -> str: ...

    def snapshots(self) -> Iterator[Snapshot]:
        places, questions = zip(*self.points(), strict=True)
        check_total_size(question.position for question in questions if question.method is Method.EXACT)
        for found in follow_all(questions):
            frame = pd.DataFrame([place | row_of(a) for place, a in zip(places, found, strict=True) if a])
            yield Snapshot(frame, share_done(found), self.finding(frame) if share_done(found) == 1 else None)


def origin_of(advice: Advice) -> dict[str, Any]:
    """The columns that say how a row was made."""
    result = advice.figures()
    origin = {"position": result["position"], "styles": ",".join(result["styles"])}
    return origin | {key: result[key] for key in _SETTINGS} | {"warnings": " ".join(result["warnings"])}


def row_of(advice: Advice) -> dict[str, Any]:
    """`advise --json` as one flat row. A forced take leaves the pass and edge columns empty."""
    result = advice.figures()
    blank = {"pass": ("win", "score"), "edge": ("win", "score", "win_error", "score_error")}
    row = {key: result[key] for key in ("best", "confidence", "decided_by")}
    for part in ("take", "pass", "edge"):
        values = result[part] or dict.fromkeys(blank[part], float("nan"))
        row |= {f"{part}_{key}": value for key, value in values.items()}
    return row | origin_of(advice)


def calls_of(frame: pd.DataFrame) -> "pd.Series[str]":
    """Each row's best move, or else “close” or “forced”."""
    return frame.best.where(~frame.confidence.isin(["close", "forced"]), frame.confidence)
