"""How much to measure, and how to report on the way."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

from analysis.evaluation.tally import Estimate
from analysis.players.model import Model

Measurement: TypeAlias = dict[str, Any]
_Item = TypeVar("_Item")


@dataclass(frozen=True)
class Sample:
    model: Model
    scale: float = 1.0
    report: Callable[[float], None] = lambda _share: None

    def size(self, full: int) -> int:
        return max(round(full * self.scale), 2)

    def each(self, items: Sequence[_Item]) -> Iterator[_Item]:
        for done, item in enumerate(items):
            self.report(done / len(items))
            yield item


def columns(**estimates: Estimate) -> dict[str, float]:
    return {
        key: round(value, 5)
        for name, e in estimates.items()
        for key, value in ((name, e.mean), (f"{name}_error", e.error))
    }
