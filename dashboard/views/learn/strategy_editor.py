"""The guide's five numbers, and every price behind them, to change."""

from functools import partial

from analysis.library.stored_game import seats_of
from analysis.players.strategy import HIGHEST, PRICE_CELLS, Strategy
from analysis.teaching.own_prices import own_prices
from analysis.teaching.price_guide import COSTS, LINES, QUOTED_CARD, STACKS, STAGES, net_cost_rule
from analysis.text.wording import counted
from dashboard.state.visit import Visit
from dashboard.widgets.safe_text import tag
from dashboard.widgets.taps import button, handing_over, stepper, surface
from engine.position_text import read_chips
from engine.record import Record

LONE = f"Take a lone {QUOTED_CARD} once its chips reach"
IN_PROPORTION = f"A lone card joins none of yours. Others go in proportion: a {QUOTED_CARD // 2} needs half as many."
JOINING = (
    "Send a card that joins your run round the table for more chips, unless a rival has none, or could take it at no "
    "loss."
)
_STAGE_NAMES = ("Early", "Middle", "Late")
_NET_COSTS = range(HIGHEST + 1)
_USUAL_NET_COST = 10
_LATEST_GAMES = 30


def show(visit: Visit, guide: Strategy) -> None:
    state = visit.exploring
    strategy = state.strategy or guide
    cards = _folded("Card by card", _stage(strategy, state.stage))
    starts = _folded("Start from something else", _starts(strategy))
    tools = button("reset", "Back to the guide") + handing_over("copy", "Copy its style name", str(strategy))
    own = f'<div class="row">{tools * (strategy != guide)}</div>'
    html = f'<div class="table guide">{_lines(strategy)}{own}{cards}{starts}</div>'
    surface("strategy", html, partial(_tap, visit, guide))


def _folded(title: str, html: str) -> str:
    return f'<details class="panel">{tag("summary", title)}<div class="table">{html}</div></details>'


def _setting(title: str, tap: str, value: int | None) -> str:
    return f'<div class="row heading" data-quick>{tag("p", title)}{stepper(tap, value, title, blank="–")}</div>'


def _lines(strategy: Strategy) -> str:
    *prices, laps = (_setting(line.title, f"line {at}", line.number(strategy)) for at, line in enumerate(LINES))
    is_uneven = any(line.number(strategy) is None for line in LINES)
    note = IN_PROPORTION + " A dash stands for prices that were set card by card." * is_uneven
    return f"{tag('h3', f'{LONE}:')}{''.join(prices)}{tag('small', note)}{tag('p', JOINING, 'say')}{laps}"


def _stage(strategy: Strategy, stage: int) -> str:
    stages = (button(f"stage {at}", name, kind="pill", on=at == stage) for at, name in enumerate(_STAGE_NAMES))
    rows = ""
    for row, stack in enumerate(STACKS):
        first = (stage * len(STACKS) + row) * len(COSTS)
        boxes = (
            f'<td><input data-tap="cell {first + column}" inputmode="numeric" maxlength="2" '
            f'value="{strategy.cells[first + column]}" aria-label="Price of {cards} with {stack}"></td>'
            for column, cards in enumerate(COSTS)
        )
        rows += f"<tr><th>{stack}</th>{''.join(boxes)}</tr>"
    heads = "".join(tag("th", heading) for heading in ("Holding", *COSTS))
    copies = (
        button(f"to {at}", f"Copy to {name}")
        if strategy.with_stage_copied(stage, at) != strategy
        else tag("small", f"{name} is the same.")
        for at, name in enumerate(_STAGE_NAMES)
        if at != stage
    )
    return (
        f'<div class="row" data-quick>{"".join(stages)}<small>{STAGES[stage]}</small></div>'
        f'<table class="figures prices"><tr>{heads}</tr>{rows}</table>'
        f"{_setting('Times round, in this stage', f'cell {PRICE_CELLS + stage}', strategy.laps[stage])}"
        f'<div class="row">{"".join(copies)}</div>'
    )


def _net_cost(strategy: Strategy) -> int | None:
    return next((points for points in _NET_COSTS if net_cost_rule(points) == strategy), None)


def _starts(strategy: Strategy) -> str:
    return (
        _setting("Take at this net cost or less", "net 0", _net_cost(strategy))
        + tag("small", "The net cost is a card’s points less its chips. Each column gets its middle card’s price.")
        + f'<div class="row">{button("played", "How I have really played")}</div>'
    )


def _own_games(visit: Visit) -> list[tuple[Record, int]]:
    """The latest in the library, or without one, the game on the Game page; each with the visitor's seat."""
    if visit.library is None:
        playing = visit.playing
        return [(playing.record, playing.me)] if playing.record else []
    own = seats_of(visit.library.own_name(), (game for game in visit.library.games() if game.moves))
    return [(game.record, seat) for game, seat in own[-_LATEST_GAMES:]]


def _entered(typed: str, now: int) -> int:
    steps = {"less": max(now - 1, 0), "more": min(now + 1, HIGHEST)}
    return steps[typed] if typed in steps else Strategy.checked(read_chips(typed))


def _tap(visit: Visit, guide: Strategy, verb: str, detail: str) -> None:
    state = visit.exploring
    strategy = state.strategy or guide
    place, _, typed = detail.partition(" ")
    if verb == "stage":
        state.stage = int(place) % len(STAGES)
    elif verb == "reset":
        state.strategy = None
    elif verb == "to":
        state.strategy = strategy.with_stage_copied(state.stage, int(place) % len(STAGES))
    elif verb == "line":
        line = LINES[int(place)]
        state.strategy = line.put(strategy, _entered(typed, line.nearest(strategy)))
    elif verb == "cell":
        state.strategy = strategy.with_cell(int(place), _entered(typed, strategy.cells[int(place)]))
    elif verb == "net":
        now = _net_cost(strategy)
        is_first_step = now is None and typed in ("less", "more")
        state.strategy = net_cost_rule(_USUAL_NET_COST if is_first_step else _entered(typed, now or 0))
    elif verb == "played":
        state.strategy, decisions, agreeing = own_prices(_own_games(visit), guide)
        visit.notice = (
            f"These prices agree with {agreeing:,} of your {counted(decisions, 'decision')}. Where your moves say "
            "nothing, they stay near the guide’s."
        )
