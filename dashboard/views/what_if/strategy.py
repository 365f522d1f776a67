"""My strategy: a table of prices to edit, and how it fares."""

from functools import partial
from html import escape

import streamlit as st

from analysis.players.model import default_model
from analysis.players.strategy import HIGHEST, PRICE_CELLS, Strategy
from analysis.teaching.price_guide import COSTS, STACKS, STAGES, price_guide
from analysis.teaching.quiz import SEAT_NAMES
from analysis.text.rivals import rivals_phrase
from analysis.text.verdict import verdict
from analysis.text.wording import counted, percent, percent_interval, wins_in_100
from analysis.what_if.trial import Trial, trial
from dashboard.charts.theme import COLOURS, NEUTRAL
from dashboard.state.visit import Visit
from dashboard.views.learn.quiz_card import bars
from dashboard.widgets.controls import page_places
from dashboard.widgets.rivals import my_table_switch
from dashboard.widgets.safe_text import alert, say, tag
from dashboard.widgets.table import whole_table
from dashboard.widgets.taps import button, handing_over, stepper, surface
from engine import InputError
from engine.position_text import read_chips
from engine.table import Table

_STAGE_NAMES = ("Early", "Middle", "Late")


def _strategy(visit: Visit) -> Strategy:
    return visit.exploring.strategy or price_guide(visit.my_table)


def show(visit: Visit) -> None:
    answer, entry, more = page_places()
    strategy = _strategy(visit)
    with entry:
        surface("strategy", _editor(visit, strategy), partial(_tap, visit))
        my_table_switch(visit)
    table = visit.draft.table
    try:
        opening = Table.new(table.players, table.rules.for_next_deal())
    except InputError as error:
        with answer:
            alert(f"This uses the rules of the table on the Position page. {error}")
        return
    found = trial(opening, strategy, visit.my_table, default_model())
    with answer:
        rivals = rivals_phrase([visit.my_table])
        say(f"Your strategy wins {percent(found.own.mean)} of {opening.players}-player games against {rivals}.", "lead")
        shares = (("Yours", found.own, COLOURS["take"]), ("The expert", found.experts, NEUTRAL))
        st.html(bars((name, share.mean, colour, percent_interval(share)) for name, share, colour in shares))
        say(f"Each played the same {found.games:,} games. An even share is {percent(1 / opening.players)}.", "note")
    with more:
        surface("weaknesses", _weaknesses(found))


def _editor(visit: Visit, strategy: Strategy) -> str:
    stage = visit.exploring.stage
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
    heads = "".join(tag("th", heading) for heading in ("Your stack", *COSTS))
    laps = stepper(f"cell {PRICE_CELLS + stage}", strategy.laps[stage], "Laps")
    tools = button("reset", "Back to the price guide", off=visit.exploring.strategy is None)
    return (
        f'<div class="table"><div class="row" data-quick>{"".join(stages)}<small>{STAGES[stage]}</small></div>'
        "<small>Take a lone card at this many chips:</small>"
        f'<table class="figures prices"><tr>{heads}</tr>{rows}</table>'
        f'<div class="row heading" data-quick><p>Laps for a card that joins only your run</p>{laps}</div>'
        f'<div class="row">{tools}{handing_over("copy", "Copy its style name", str(strategy))}</div></div>'
    )


def _tap(visit: Visit, verb: str, detail: str) -> None:
    state = visit.exploring
    strategy = _strategy(visit)
    if verb == "stage":
        state.stage = int(detail) % len(STAGES)
    elif verb == "reset":
        state.strategy = None
    elif verb == "cell":
        cell, _, typed = detail.partition(" ")
        now = strategy.cells[int(cell)]
        steps = {"less": max(now - 1, 0), "more": min(now + 1, HIGHEST)}
        state.strategy = strategy.with_cell(int(cell), steps[typed] if typed in steps else read_chips(typed))


def _weaknesses(found: Trial) -> str:
    rows = ""
    for situation, loss, example in found.weaknesses:
        position = example.advice.position
        words = (
            f"{situation}, which costs {wins_in_100(loss.mean, loss.margin)}. "
            f"For example, the {position.card} with {counted(position.pot, 'chip')} on it."
        )
        shown = whole_table(Table.of(position), SEAT_NAMES[: position.players]) + tag("p", str(verdict(example.advice)))
        rows += f'<details class="panel"><summary>{escape(words)}</summary>{shown}</details>'
    nothing = "No situation was found in which it clearly does worse than the expert."
    return f'<div class="branches"><h3>Where it loses most</h3>{rows or nothing}</div>'
