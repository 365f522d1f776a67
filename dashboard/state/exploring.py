"""Which views the Position and What if pages are showing, and the pinned scenarios."""

from dataclasses import dataclass, field
from functools import partial

from analysis.players.strategy import Strategy
from analysis.teaching.price_guide import STAGES
from analysis.what_if.compare import LABELS, MAX_SCENARIOS
from analysis.what_if.rules import Effect, Rule
from analysis.what_if.variations import Axis
from dashboard.state.draft import Draft
from dashboard.state.editor import Editor
from dashboard.state.position_link import nested, read_nested
from dashboard.state.query import Link, Query, written
from engine import InputError
from engine.rules import MAX_PLAYERS

MAIN_VIEWS = {"price": "Break-even", "prices": "Price list", "compare": "Compare"}
FURTHER_VIEWS = {"rules": "Rules", "strategy": "My strategy", "map": "Map", "removed": "Removed nine"}
VIEWS = MAIN_VIEWS | FURTHER_VIEWS
MORE_VIEWS = {"scores": "Final scores", "rivals": "Other rivals"}
_AXES = [axis.value for axis in Axis]


@dataclass
class Exploring:
    view: str = "price"
    x: str = "pot"
    y: str = "chips"
    rival: int = 1
    pins: list[Editor] = field(default_factory=list)
    editing: int | None = None
    more: str | None = None  # under the verdict on the Position page
    rule: str = Rule.REMOVED.value
    effect: str = Effect.VERDICT.value
    strategy: str | None = None  # once it differs from the price guide
    stage: int = 0  # of the strategy, on the screen

    def pin(self, draft: Draft) -> None:
        if len(self.pins) == MAX_SCENARIOS:
            raise InputError(f"{MAX_SCENARIOS} scenarios are pinned, which is the limit. Remove one first.")
        self.pins.append(Editor(draft))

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
            for key in ("view", "x", "y", "rival", "more", "rule", "effect", "strategy", "stage")
            if (value := getattr(self, key)) != getattr(Exploring, key)
        }
        editing = self.editing is not None and LABELS[self.editing]
        return written(**changed, pin=list(map(nested, self.pins)), editing=editing)

    @staticmethod
    def from_link(link: Link) -> "Exploring":
        x = link.choice("x", _AXES)
        y = link.choice("y", [axis for axis in dict.fromkeys([Exploring.y, *_AXES]) if axis != x])
        pins = link.each("pin", partial(read_nested, link.part("pinned scenario")), MAX_SCENARIOS)
        editing = link.option("editing", list(LABELS[: len(pins)])) if pins and all(pins) else None
        return Exploring(
            link.choice("view", VIEWS),
            x,
            y,
            link.number("rival", 1, MAX_PLAYERS - 1) or 1,
            list(filter(None, pins)),
            LABELS.index(editing) if editing else None,
            link.option("more", MORE_VIEWS),
            link.choice("rule", [each.value for each in Rule]),
            link.choice("effect", [each.value for each in Effect]),
            link.read("strategy", lambda text: str(Strategy.parse(text))),
            link.number("stage", 0, len(STAGES) - 1) or 0,
        )
