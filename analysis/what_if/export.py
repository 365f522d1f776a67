"""Studies as CSV, and as JSON from which they can be run again."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from typing import Any

import pandas as pd

from analysis.advice.question import Question
from analysis.players.version import analysis_version, model_name
from analysis.what_if.compare import MAX_SCENARIOS, Comparison
from analysis.what_if.decision_map import MAX_SIZE, DecisionMap
from analysis.what_if.prices import BreakEven, PriceList
from analysis.what_if.removed import RemovedNine
from analysis.what_if.rules import RuleChanges
from analysis.what_if.study import Snapshot, Study
from analysis.what_if.sweeps import Sweep
from analysis.what_if.variations import Axis
from engine import InputError
from engine.errors import quoted
from engine.formats.files import inert, listed, read_document, whole_number, write_document
from engine.names import checked_names, join_names
from engine.rules import MAX_CHIPS, MAX_PLAYERS, checked_number

KIND = "nothanks-export"
VERSION = 1
_NUMBERS = ("rollouts", "seed", "seat", "size", "highest", "price")


@dataclass(frozen=True)
class _WidenedMap(DecisionMap):
    """The map of an export of the view “boundary”, which reaches four pots past a price."""

    view = "boundary"
    price: int = 0

    def values(self, axis: Axis) -> list[int]:
        values = super().values(axis)
        if axis is not Axis.POT:
            return values
        wide = range(
            min(values[0], checked_number(self.price, "“price”", 0, MAX_CHIPS)), max(values[-1], self.price + 4) + 1
        )
        return list(wide[-MAX_SIZE:] if self.price > values[0] else wide[:MAX_SIZE])


_VIEWS: dict[str, type[Study]] = {
    "sweep": Sweep,
    "prices": PriceList,
    "map": DecisionMap,
    "boundary": _WidenedMap,
    "break-even": BreakEven,
    "removed": RemovedNine,
    "compare": Comparison,
    "rules": RuleChanges,
}


@dataclass(frozen=True)
class Export:
    study: Study
    analysis: str  # the version that made it; only the model's name, in older files
    rows: list[Any]
    names: tuple[str, ...]  # in position order, if the seats have any


def rows_of(frame: pd.DataFrame) -> list[Any]:
    """The rows as JSON holds them, with null for an empty cell."""
    return list(json.loads(json.dumps(frame.astype(object).where(frame.notna(), None).to_dict("records"))))


def first_difference(saved: list[Any], found: list[Any]) -> str | None:
    """Where a file's rows first depart from those worked out again."""
    if len(saved) != len(found):
        return f"the file has {len(saved)} rows, and this run has {len(found)}"
    for number, (old, new) in enumerate(zip(saved, found, strict=True), 1):
        if not isinstance(old, dict) or old.keys() != new.keys():
            return f"row {number} of the file has other columns"
        for column, value in new.items():
            if old[column] != value:
                was, now = (quoted(json.dumps(cell, ensure_ascii=False)) for cell in (old[column], value))
                return f"row {number} has {was} for {column} in the file, and {now} in this run"
    return None


def write_csv(frame: pd.DataFrame, names: Sequence[str] = ()) -> str:
    frame = frame.assign(names=join_names(names)) if names else frame
    return (
        frame.map(lambda cell: inert(cell) if isinstance(cell, str) else cell)
        .astype(frame.dtypes)
        .to_csv(index=False, lineterminator="\n")
    )


def _options(kind: type[Study]) -> list[str]:
    return [field.name for field in fields(kind) if field.name not in ("question", "others")]


def write_json(study: Study, snapshot: Snapshot, names: Sequence[str] = ()) -> str:
    others = {"others": [other.to_dict() for other in study.others]} if isinstance(study, Comparison) else {}
    options = {name: getattr(study, name) for name in _options(type(study))}
    request = {
        "view": study.view,
        **study.question.to_dict(),
        **({"names": list(names)} if names else {}),
        **options,
        **others,
        "model": model_name(study.question.model),
        "analysis": analysis_version(study.question.model),
    }
    return write_document(KIND, VERSION, request | {"finding": snapshot.finding, "rows": rows_of(snapshot.frame)})


def _settings(document: dict[str, Any], names: Iterable[str]) -> dict[str, Any]:
    given = {name: document[name] for name in names if name in document}
    if given.get("rollouts") is None:  # a run that stopped by itself
        given.pop("rollouts", None)
    return {name: whole_number(value, f"“{name}”") if name in _NUMBERS else value for name, value in given.items()}


def _read_question(fields: object) -> Question:
    if not isinstance(fields, dict) or "position" not in fields:
        raise InputError("The export has no “position”.")
    settings = _settings(fields, ("objective", "method", "rollouts", "seed"))
    styles = fields.get("styles")
    return Question.of(
        fields["position"], styles=None if styles is None else listed(styles, "“styles”", MAX_PLAYERS), **settings
    )


def read_export(data: bytes) -> Export:
    document = read_document(data, KIND, VERSION)
    kind = _VIEWS.get(str(document.get("view")))
    if kind is None:
        raise InputError(f"{quoted(document.get('view'))} is not a view; there are {', '.join(_VIEWS)}.")
    options = _settings(document, _options(kind))
    if kind is Comparison:
        options["others"] = tuple(map(_read_question, listed(document.get("others"), "“others”", MAX_SCENARIOS)))
    rows = listed(document.get("rows", []), "“rows”", 1000)
    names = checked_names(listed(document.get("names", []), "“names”", MAX_PLAYERS))
    analysis = str(document.get("analysis", document.get("model")))
    return Export(kind(_read_question(document), **options), analysis, rows, names)
