"""The guide's five numbers, to change."""

from functools import partial

from analysis.players.strategy import HIGHEST, LINES, QUOTED_CARD, Strategy, guide_of
from dashboard.state.visit import Visit
from dashboard.widgets.safe_text import tag
from dashboard.widgets.taps import button, handing_over, stepper, surface
from engine.position_text import read_chips

PRICES = f"The chips to wait for on a {QUOTED_CARD} that joins none of your runs"
IN_PROPORTION = f"Other cards go in proportion: a {QUOTED_CARD // 2} needs half as many."
JOINING = (
    "Send a card that joins your run round the table for more chips, unless a rival has none, or could take it at no "
    "loss."
)


def show(visit: Visit, guide: Strategy) -> None:
    strategy = visit.exploring.strategy or guide
    *prices, laps = (
        f'<div class="row heading" data-quick>{tag("p", line.title)}'
        f"{stepper(f'line {at}', line.nearest(strategy), line.title)}</div>"
        for at, line in enumerate(LINES)
    )
    is_uneven = guide_of([line.nearest(strategy) for line in LINES]).cells != strategy.cells
    note = IN_PROPORTION + " This link sets some prices card by card, and these numbers are the nearest." * is_uneven
    tools = button("reset", "Back to the guide") + handing_over("copy", "Copy its style name", str(strategy))
    html = (
        f'<div class="table guide">{tag("h3", PRICES)}{"".join(prices)}{tag("small", note)}{tag("p", JOINING, "say")}'
        f'{laps}<div class="row">{tools * (strategy != guide)}</div></div>'
    )
    surface("strategy", html, partial(_tap, visit, guide))


def _tap(visit: Visit, guide: Strategy, verb: str, detail: str) -> None:
    state = visit.exploring
    strategy = state.strategy or guide
    if verb == "reset":
        state.strategy = None
    elif verb == "line":
        place, _, typed = detail.partition(" ")
        line = LINES[int(place)]
        now = line.nearest(strategy)
        steps = {"less": max(now - 1, 0), "more": min(now + 1, HIGHEST)}
        state.strategy = line.put(strategy, steps[typed] if typed in steps else Strategy.checked(read_chips(typed)))
