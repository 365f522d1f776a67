"""Which view the What if page is showing, and the pinned scenarios."""

from dataclasses import dataclass, replace

from analysis.players.strategy import Strategy
from analysis.what_if.compare import MAX_SCENARIOS
from analysis.what_if.rules import Effect, Rule
from analysis.what_if.variations import Axis
from dashboard.state.draft import Draft
from dashboard.state.editor import Editor
from engine import InputError

TABS = {"price": "Break-even", "compare": "Compare", "rules": "Rules", "removed": "Removed nine"}
# Break-even with a second axis is “prices” or “map”. Links to “strategy” open the price guide.
VIEWS = (*TABS, "prices", "map", "strategy")


@dataclass
class Exploring:
    view: str = "price"
    x: str = "pot"
    y: str = "chips"
    rival: int = 1
    pins: tuple[Editor, ...] = ()
    editing: int | None = None
    rule: Rule = Rule.REMOVED
    effect: Effect = Effect.VERDICT
    strategy: Strategy | None = None  # once it differs from the price guide

    @property
    def tab(self) -> str:
        return "price" if self.view in ("prices", "map") else self.view

    @property
    def second_axis(self) -> str:
        """What Break-even varies as well as the first, if anything."""
        return {"map": self.y, "prices": Axis.CARD.value}.get(self.view, "")

    def with_second_axis(self, axis: str) -> "Exploring":
        """The view with a second axis, or none. Over the pot and the card, it becomes a list of prices."""
        if not axis:
            return replace(self, view="price", x=Exploring.x, y=Exploring.y)
        state = self.with_axis("y", axis)
        return replace(state, view="prices" if (state.x, state.y) == (Axis.POT, Axis.CARD) else "map")

    def pin(self, draft: Draft) -> None:
        if len(self.pins) == MAX_SCENARIOS:
            raise InputError(f"{MAX_SCENARIOS} scenarios are pinned, which is the limit. Remove one first.")
        self.pins += (Editor(draft),)

    def unpin(self, index: int) -> None:
        self.pins = self.pins[:index] + self.pins[index + 1 :]
        self.editing = None

    def tap_pin(self, verb: str, detail: str) -> None:
        if self.editing is not None:
            self.pins[self.editing].tap(verb, detail)

    def with_axis(self, name: str, axis: str) -> "Exploring":
        """The view with a quantity on one axis. Choosing the other axis's quantity swaps the two."""
        x, y = (self.y, self.x) if axis in (self.x, self.y) and axis != getattr(self, name) else (self.x, self.y)
        return replace(self, x=axis, y=y) if name == "x" else replace(self, x=x, y=axis)
