"""A finished game's scores, with each hand's runs adding up."""

from collections.abc import Sequence

from analysis.text.wording import counted, numeral
from dashboard.widgets.safe_text import tag
from dashboard.widgets.table import badge, hand, signed
from engine.scoring import runs
from engine.table import Table


def scoreboard(table: Table, names: Sequence[str]) -> str:
    """The winner comes first. Every hand and stack has to be known."""
    totals = table.final_totals
    assert totals
    seats = sorted(range(table.players), key=totals.__getitem__)
    rows = (_row(table, names, seat, 1 + sum(total < totals[seat] for total in totals)) for seat in seats)
    return f'<ol class="felt scoreboard" aria-label="The scores, lowest first">{"".join(rows)}</ol>'


def _row(table: Table, names: Sequence[str], seat: int, place: int) -> str:
    player = table.seats[seat]
    counting = " + ".join(str(run[0]) for run in runs(player.cards)) or "0"
    working = f"{counting} − {counted(player.stack, 'chip')}" if player.stack else f"{counting}, and no chips"
    earlier = table.standing.total_of(seat)
    working += f" = {numeral(player.score)}, {signed(earlier)} before" * bool(table.standing.totals)
    return (
        f'<li class="{"first" * (place == 1)}"><span class="who"><span>{place}. {badge(seat, names)}'
        f"{tag('span', names[seat], 'name')}</span></span>{tag('b', numeral(player.score + earlier), 'total')}"
        f"{hand(player.cards)}{tag('small', working)}</li>"
    )
