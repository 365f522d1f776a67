"""A table being entered, as the fields of a link. Names and styles go in the order of the position text."""

from dataclasses import replace
from urllib.parse import parse_qs, urlencode

from analysis.evaluation.tally import Objective
from analysis.players.habits import EXPERT
from analysis.players.population import MIXED
from analysis.players.styles import checked_style, seat_styles
from analysis.question import MAX_SEED
from dashboard.state.draft import Draft, Player
from dashboard.state.editor import Editor
from dashboard.state.query import Link, Query, read_number, written
from engine import InputError, Seat
from engine.formats.notation import read_table, write_table
from engine.lines import MAX_LINES, MAX_PLIES, Lines, read_line, write_line
from engine.names import checked_name, checked_names, filled_names
from engine.position_text import read_seat, write_seat
from engine.rules import MAX_PLAYERS, MAX_TOTAL, Rules
from engine.table import OFFERED, REMOVED, Table

# Each "Look deeper" goes one step; the last is the most work that a link can ask for.
DEPTHS = (50_000, 200_000, 1_000_000)

EXAMPLES = {
    "Send it round?": "31:3/30,32:5/7-9,20:12/14:13",
    "First card": "30:6/-:9/-:9/-:9",
    "Hidden chips": "33:2/32:9/5-6,24/17,28",
    "Last cards": "12:5/7,22-23,25-26:2/19-21,29-30,35:24/4,8-9,14-18,31-33:2",
    "Five players": "26:7/12,28:2/8,33-34:14/19-20:9/4,15:8/22,31:15",
}


def first_example() -> Draft:
    return Draft.of(next(iter(EXAMPLES.values())))


def _usual_style(own_style: str) -> str:
    """The user's style as a rival, where a link does not give it."""
    return MIXED if own_style == EXPERT else own_style


def write_editor(editor: Editor) -> Query:
    draft = editor.draft
    mover = draft.styles[draft.me]
    before = draft.before_tactical
    return written(
        p=write_table(draft.table),
        turn=draft.table.turn,
        name=draft.is_named and draft.position_names,
        styles=draft.position_styles != seat_styles(None, draft.table.players) and ",".join(draft.position_styles),
        mover=mover != _usual_style(draft.own_style) and mover,
        objective=draft.objective != Objective.WIN and draft.objective,
        rollouts=draft.rollouts,
        seed=draft.seed,
        away=[f"{write_seat(player.seat)}/{player.total}/{player.style}/{player.name}" for player in draft.away],
        standard=before and write_seat(Seat(before.removed, before.start)),
        place=editor.place is not None and str(editor.place),
        you=draft.you is not None and str(draft.you),
        line=list(map(write_line, draft.lines.tried)),
        on=draft.lines.chosen,
        ply=draft.lines.depth,
    )


def read_editor(link: Link) -> Editor | None:
    """None if the table itself cannot be read."""
    turn = link.number("turn", 0, MAX_PLAYERS - 1) or 0
    table = link.read("p", read_table) if any(link.query.get("p", [])) else first_example().table
    if table is None:
        return None
    if "p" in link.query:
        with link.noting_faults():
            table = read_table(write_table(table), turn=turn)
    players = table.players
    styles = link.read("styles", lambda text: seat_styles(text, players)) or seat_styles(None, players)
    by_seat = list(table.in_seating_order(styles))
    you = link.number("you", 0, players - 1)
    me = table.turn if you is None else you
    own_style = by_seat[me]
    by_seat[me] = link.read("mover", checked_style) or _usual_style(own_style)
    draft = Draft(
        table,
        _read_names(link, table),
        tuple(by_seat),
        own_style,
        link.choice("objective", [each.value for each in Objective]),
        link.number("rollouts", 1, DEPTHS[-1]),
        link.number("seed", 0, MAX_SEED) or 0,
        tuple(link.each("away", _read_player, MAX_PLAYERS - players)),
        link.read("standard", _read_variant),
        None if me == table.turn else me,
    )
    place = link.option("place", [OFFERED, REMOVED, *map(str, range(players))])
    return Editor(replace(draft, lines=_read_lines(link, draft)), int(place) if place and place.isdecimal() else place)


def _read_lines(link: Link, draft: Draft) -> Lines:
    lines = Lines()
    for line in link.each("line", read_line, MAX_LINES):
        with link.noting_faults():
            lines = draft.with_lines(lines.at(0, 0)).played(line).lines
    return lines.at(link.number("on", 0, MAX_LINES) or 0, link.number("ply", 0, MAX_PLIES) or 0)


def nested(editor: Editor) -> str:
    """A table's fields as the value of one field."""
    return urlencode(write_editor(editor), doseq=True, safe=":/,")


def read_nested(link: Link, text: str) -> Editor | None:
    if "p" not in (query := parse_qs(text)):
        raise InputError("A scenario has no position.")
    return read_editor(link.part(link.meaning, query))


def _read_names(link: Link, table: Table) -> tuple[str, ...]:
    with link.noting_faults():
        if names := checked_names(link.query.get("name", [])):
            if len(names) != table.players:
                raise InputError(f"There are {len(names)} names for {table.players} players.")
            return table.in_seating_order(names)
    return filled_names((), table.players)


def _read_player(text: str) -> Player:
    seat, _, rest = text.partition("/")
    total, _, rest = rest.partition("/")
    style, _, name = rest.partition("/")
    points = read_number(total, "away", -MAX_TOTAL, MAX_TOTAL)
    return Player(read_seat(seat), checked_style(style), checked_name(name), points)


def _read_variant(text: str) -> Rules:
    seat = read_seat(text)
    return Rules(seat.stack, removed=seat.cards).variant
