"""A draft as the fields of a link. Names and styles go in the order of the position text."""

from dataclasses import replace

from analysis.evaluation.tally import Objective
from analysis.players.population import MIXED
from analysis.players.styles import seat_styles
from analysis.question import MAX_SEED
from dashboard.state.draft import Draft, filled_names
from dashboard.state.query import Query, choice, field, number, written
from engine import InputError
from engine.formats.notation import read_table, write_table
from engine.names import checked_names
from engine.rules import MAX_PLAYERS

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


def write_draft(draft: Draft) -> Query:
    players = draft.table.players
    return written(
        p=write_table(draft.table),
        turn=draft.table.turn,
        name=draft.names != filled_names((), players) and draft.position_names,
        styles=draft.position_styles != seat_styles(None, players) and ",".join(draft.position_styles),
        objective=draft.objective != Objective.WIN and draft.objective,
        rollouts=draft.rollouts,
        seed=draft.seed,
    )


def read_draft(query: Query) -> Draft:
    text = field(query, "p")
    turn = number(query, "turn", 0, MAX_PLAYERS - 1) or 0
    draft = first_example() if text is None else Draft.of(read_table(text, turn=turn))
    table = draft.table
    names = checked_names(query["name"]) if "name" in query else draft.position_names
    if len(names) != table.players:
        raise InputError(f"There are {len(names)} names for {table.players} players.")
    own_style, *rivals = seat_styles(field(query, "styles"), table.players)
    return replace(
        draft,
        names=table.in_seating_order(names),
        styles=table.in_seating_order([MIXED, *rivals]),
        own_style=own_style,
        objective=choice(query, "objective", [each.value for each in Objective]),
        rollouts=number(query, "rollouts", 1, DEPTHS[-1]),
        seed=number(query, "seed", 0, MAX_SEED) or 0,
    )
