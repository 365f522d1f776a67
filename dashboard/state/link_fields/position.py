"""The fields of the Position page, and those of What if, which starts from its table."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qs, urlencode

from analysis.evaluation.tally import Objective
from analysis.players.strategy import Strategy
from analysis.players.styles import (
    PLANNER,
    UNSET,
    Style,
    Unset,
    as_mover,
    as_rival,
    parse_from_mover,
    parse_seats,
    parse_style,
)
from analysis.what_if.compare import LABELS, MAX_SCENARIOS
from analysis.what_if.rules import Effect, Rule
from analysis.what_if.variations import Axis
from dashboard.state.draft import Draft, Player
from dashboard.state.editor import Editor
from dashboard.state.exploring import VIEWS, Exploring
from dashboard.state.query import (
    EDIT,
    QUIET,
    Field,
    Form,
    Lens,
    Link,
    Part,
    Query,
    choice,
    number,
    read_number,
    text,
)
from dashboard.state.serving import most_deals
from engine import InputError, Seat, rules
from engine.lines import MAX_LINES, MAX_PLIES, Line, read_line, write_line
from engine.names import checked_name, checked_names
from engine.position_text import read_chips, read_remembered_seat, read_seat, write_seat
from engine.rules import MAX_SEED
from engine.table import OFFERED, REMOVED, Table, read_table, write_table


def _of_draft(get: Callable[[Draft], Any], put: Callable[[Draft, Any], Draft]) -> Lens:
    return Lens(lambda editor: get(editor.draft), lambda editor, value: Editor(put(editor.draft, value)))


def _with_names(draft: Draft, names: Sequence[str]) -> Draft:
    if len(names) != draft.table.players:
        raise InputError(f"There are {len(names)} names for {draft.table.players} players.")
    return replace(draft, names=draft.table.in_seating_order(checked_names(names)))


def _styles(draft: Draft) -> str | None:
    given = ",".join(map(str, draft.position_styles))
    return None if given == ",".join(map(str, parse_from_mover(None, draft.table.players))) else given


def _with_styles(draft: Draft, by_seat: Sequence[object]) -> Draft:
    """The draft with a link's styles. The user's is how they play on; `mover` says how they would play as a rival."""
    styles = [as_rival(parse_style(style)) for style in by_seat]
    own_style = as_mover(parse_style(by_seat[draft.me]))
    styles[draft.me] = _usual_as_rival(own_style)
    return replace(draft, styles=tuple(styles), own_style=own_style)


def _usual_as_rival(own_style: Style) -> Style | Unset:
    return UNSET if own_style == PLANNER else as_rival(own_style)


def _read_line(given: str, link: Link) -> Line:
    link.state.draft.played(line := read_line(given))
    return line


def _with_lines(draft: Draft, lines: Sequence[Line]) -> Draft:
    for line in lines:
        draft = draft.played(line)
        draft = draft.with_lines(draft.lines.at(0, 0))
    return draft


def _read_player(given: str) -> Player:
    seat, total, style, name = [*given.split("/", 3), "", "", ""][:4]
    points = read_number(total, -rules.MAX_TOTAL, rules.MAX_TOTAL)
    return Player(read_remembered_seat(seat), as_rival(parse_style(style)), checked_name(name), points)


_SEAT = number(0, lambda editor: editor.draft.table.players - 1)
_TABLE = _of_draft(lambda draft: write_table(draft.table), lambda _, given: Draft.of(given))
_TURN = _of_draft(lambda d: d.table.turn, lambda d, turn: Draft.of(read_table(write_table(d.table), turn=turn)))
_NAMES = _of_draft(lambda draft: draft.position_names if draft.is_named else None, _with_names)
_STYLES = _of_draft(
    _styles, lambda d, given: _with_styles(d, d.table.in_seating_order(parse_seats(given, d.table.players)))
)
_YOU = _of_draft(lambda d: d.you, lambda d, me: _with_styles(replace(d, you=None if me == d.me else me), d.seat_styles))
_MOVER = _of_draft(
    lambda d: None if d.styles[d.me] == _usual_as_rival(d.own_style) else d.styles[d.me],
    lambda d, style: replace(d.with_style(d.me, style), own_style=d.own_style),
)
_CHOSEN = _of_draft(lambda d: d.lines.chosen, lambda d, chosen: d.with_lines(d.lines.at(chosen, 0)))
_DEPTH = _of_draft(lambda d: d.lines.depth, lambda d, depth: d.with_lines(d.lines.at(d.lines.chosen, depth)))
_PLAYER = text(_read_player, lambda each: f"{write_seat(each.seat)}/{each.total}/{each.style}/{each.name}")
_VARIANT = text(
    lambda given: rules.Rules(read_seat(given).stack, removed=read_seat(given).cards).variant,
    lambda variant: write_seat(Seat(variant.removed, variant.start)),
)
_OFFER = text(
    lambda given: (
        rules.checked_card(read_number(given.partition(":")[0], 0, 99)),
        read_chips(given.partition(":")[2]),
    ),
    lambda offer: f"{offer[0]}:{offer[1]}",
)
POSITION = Part(
    "position",
    Editor(Draft.of(Table.new(rules.MIN_PLAYERS))),
    (
        Field("p", _TABLE, text(), EDIT, required=True),
        Field("turn", _TURN, _SEAT, EDIT),
        Field("name", _NAMES, text(), EDIT, limit=rules.MAX_PLAYERS),
        Field("styles", _STYLES, text(), EDIT),
        Field("you", _YOU, _SEAT, EDIT),
        Field("mover", _MOVER, text(parse_style), EDIT),
        Field("line", _of_draft(lambda d: d.lines.tried, _with_lines), Form(_read_line, write_line), EDIT, MAX_LINES),
        Field("on", _CHOSEN, number(0, MAX_LINES), EDIT),
        Field("ply", _DEPTH, number(0, MAX_PLIES), EDIT),
        Field("objective", "draft.objective", choice(Objective), EDIT),
        Field("rollouts", "draft.rollouts", number(1, lambda _: most_deals()), EDIT),
        Field("seed", "draft.seed", number(0, MAX_SEED), EDIT),
        Field("away", "draft.away", _PLAYER, EDIT, limit=rules.MAX_PLAYERS - rules.MIN_PLAYERS),
        Field("standard", "draft.before_tactical", _VARIANT, EDIT),
        Field("was", "replaced", _OFFER, EDIT),
        Field("place", "place", choice([OFFERED, REMOVED, *range(rules.MAX_PLAYERS)]), QUIET),
    ),
)


def _read_nested(given: str, link: Link) -> Editor | None:
    """A table's fields, as the value of one field. None if the table itself is damaged, which has been noted."""
    if "p" not in (query := parse_qs(given)):
        raise InputError("It has no position.")
    editor: Editor = POSITION._replace(meaning=link.meaning).read(query, link.faults)
    return editor if is_readable(query) else None


def is_readable(query: Query) -> bool:
    """Whether the table of a position's fields can be read."""
    faults: list[str] = []
    POSITION.read({"p": query["p"]}, faults)
    return not faults


NESTED = Form(_read_nested, lambda editor: urlencode(POSITION.write(editor), doseq=True, safe=":/,"))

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
