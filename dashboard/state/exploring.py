"""What the What if page is showing, and the pinned scenarios."""

from dataclasses import dataclass, field, replace
from urllib.parse import parse_qs, urlencode

from analysis.what_if.compare import MAX_SCENARIOS
from analysis.what_if.variations import Axis
from dashboard.state.draft import Draft
from dashboard.state.editor import Editor
from dashboard.state.position_link import read_draft, write_draft
from dashboard.state.query import Query, choice, number, written
from engine import InputError
from engine.rules import MAX_PLAYERS

VIEWS = {"price": "Break-even", "prices": "Price list", "map": "Map", "removed": "Removed nine", "compare": "Compare"}
_AXES = [axis.value for axis in Axis]


@dataclass
class Exploring:
    view: str = "price"
    x: str = "pot"
    y: str = "chips"
    rival: int = 1
    pins: list[Editor] = field(default_factory=list)
    editing: int | None = None

    def pin(self, draft: Draft) -> None:
        if len(self.pins) == MAX_SCENARIOS:
            raise InputError(f"{MAX_SCENARIOS} scenarios are pinned, which is the limit. Remove one first.")
        self.pins.append(Editor(replace(draft, rollouts=None)))

    def unpin(self, index: int) -> None:
        self.pins = self.pins[:index] + self.pins[index + 1 :]
        self.editing = None

    def set_axis(self, name: str, axis: str) -> None:
        """Choosing the other axis's quantity swaps the two."""
        if axis in (self.x, self.y) and axis != getattr(self, name):
            self.x, self.y = self.y, self.x
        setattr(self, name, axis)

    def to_query(self) -> Query:
        changed = {
            key: value
            for key in ("view", "x", "y", "rival")
            if (value := getattr(self, key)) != getattr(Exploring, key)
        }
        return written(**changed, pin=[urlencode(write_draft(pin.draft), doseq=True, safe=":/,") for pin in self.pins])

    @staticmethod
    def from_query(query: Query) -> "Exploring":
        x = choice(query, "x", _AXES)
        y = choice(query, "y", list(dict.fromkeys([Exploring.y, *_AXES])))
        if x == y:
            raise InputError(f"Both axes of the map are “{x}”.")
        state = Exploring(choice(query, "view", VIEWS), x, y, number(query, "rival", 1, MAX_PLAYERS - 1) or 1)
        for pin in query.get("pin", []):
            if "p" not in (fields := parse_qs(pin)):
                raise InputError("A pinned scenario has no position.")
            state.pin(read_draft(fields))
        return state
