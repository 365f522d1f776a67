"""The fields of the What if page."""

from analysis.players.strategy import Strategy
from analysis.what_if.compare import LABELS, MAX_SCENARIOS
from analysis.what_if.rules import Effect, Rule
from analysis.what_if.variations import Axis
from dashboard.state.exploring import VIEWS, Exploring
from dashboard.state.link_fields.position import NESTED
from dashboard.state.query import (
    EDIT,
    Field,
    Form,
    Lens,
    Part,
    choice,
    number,
    text,
)
from engine import rules

_AXES = choice([axis.value for axis in Axis])
_PIN = Form(
    lambda given, link: LABELS.index(choice(list(LABELS[: len(link.state.pins)])).read(given, link)), LABELS.__getitem__
)
WHAT_IF = Part(
    "view",
    Exploring(),
    (
        Field("view", "view", choice(VIEWS)),
        Field("x", Lens(lambda state: state.x, lambda state, axis: state.with_axis("x", axis)), _AXES),
        Field("y", Lens(lambda state: state.y, lambda state, axis: state.with_axis("y", axis)), _AXES),
        Field("rival", "rival", number(1, rules.MAX_PLAYERS - 1)),
        Field("rule", "rule", choice(Rule)),
        Field("effect", "effect", choice(Effect)),
        Field("strategy", "strategy", text(Strategy.parse)),
        Field("pin", "pins", NESTED, EDIT, limit=MAX_SCENARIOS),
        Field("editing", "editing", _PIN, EDIT),
    ),
)
