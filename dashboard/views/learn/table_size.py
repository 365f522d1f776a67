"""The sizes of the tables that Learn is about."""

from dashboard.state.visit import Visit
from dashboard.widgets.rivals import my_table_switch
from dashboard.widgets.taps import button, surface
from engine.rules import MAX_PLAYERS, MIN_PLAYERS


def own_table_size(visit: Visit) -> int:
    """The size of the table at which Today rates the visitor: the one chosen there, or else the Position page's."""
    return visit.learning.players or visit.draft.table.players


def table_size(visit: Visit) -> int:
    """The size of table that Learn's other topics show. Choosing one there leaves the visitor's own as it is."""
    return visit.learning.shown_players or own_table_size(visit)


def table_switches(visit: Visit, *, own: bool = False) -> None:
    chosen, setting = (own_table_size(visit), "players") if own else (table_size(visit), "shown_players")
    pills = (
        button(f"size {size}", str(size), kind="pill", label=f"{size} players", on=size == chosen)
        for size in range(MIN_PLAYERS, MAX_PLAYERS + 1)
    )
    html = f'<div class="row my-table" role="group" aria-label="Players"><small>Players</small>{"".join(pills)}</div>'
    surface("table-size", html, lambda _, size: setattr(visit.learning, setting, int(size)))
    my_table_switch(visit)
