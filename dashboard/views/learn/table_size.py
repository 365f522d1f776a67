"""The table that the price guide and House rules are about."""

from dashboard.state.visit import Visit
from dashboard.widgets.rivals import my_table_switch
from dashboard.widgets.taps import button, surface
from engine.rules import MAX_PLAYERS, MIN_PLAYERS


def table_size(visit: Visit) -> int:
    """The one chosen on Learn, or else that of the Position page."""
    return visit.learning.players or visit.draft.table.players


def table_switches(visit: Visit) -> None:
    pills = (
        button(f"size {size}", str(size), kind="pill", label=f"{size} players", on=size == table_size(visit))
        for size in range(MIN_PLAYERS, MAX_PLAYERS + 1)
    )
    html = f'<div class="row my-table" role="group" aria-label="Players"><small>Players</small>{"".join(pills)}</div>'
    surface("table-size", html, lambda _, size: setattr(visit.learning, "players", int(size)))
    my_table_switch(visit)
