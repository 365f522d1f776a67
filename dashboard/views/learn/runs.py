"""What runs are worth: a hand to build, and the chance of filling a gap."""

from functools import partial

import streamlit as st

from analysis.advice.words.wording import percent, signed
from analysis.teaching.figures import gap_chances, shipped
from dashboard.charts import teaching as charts
from dashboard.state.learning import Learning
from dashboard.state.visit import Visit
from dashboard.widgets.controls import plot
from dashboard.widgets.safe_text import say
from dashboard.widgets.table import card_grid, lone_seat
from dashboard.widgets.taps import button, surface
from engine import Seat, score
from engine.scoring import card_cost, runs


def show(visit: Visit) -> None:
    state = visit.learning
    left, right = st.columns([3, 2], gap="large")
    with left:
        surface("hand", _hand_builder(state.hand, state.last_card), partial(_tap, state))
    with right:
        rows = gap_chances()
        half = rows.iloc[(rows.cards_left - 12).abs().argmin()]
        st.html("<h3>Will a gap be filled?</h3>")
        say(
            f"With {half.cards_left:.0f} cards to come, the missing card appears {percent(half.appears)} of "
            f"the time, and you get it {percent(half.filled)} of the time."
        )
        plot(
            charts.gap_chances(rows),
            "gaps",
            "The chance that a gap's card appears, and that you get it, as the deck runs down",
        )
        say(
            f"“I get it” counts the expert's gaps in {shipped('gaps')['games']:,} three-player games; the "
            "bars are 95% intervals.",
            "note",
        )


def _tap(state: Learning, verb: str, detail: str) -> None:
    state.last_card = int(detail) if verb == "card" else None
    state.hand = state.hand ^ {state.last_card} if state.last_card else frozenset()


def _last_change(cards: frozenset[int], card: int | None) -> str:
    if card is None:
        return "Only the lowest card of a run counts. Tap cards in and out; under each is what it would add or save."
    cost = card_cost(cards - {card}, card)
    if card not in cards:
        return (
            f"Without the {card}, the score {'rises' if cost < 0 else 'falls'} by {abs(cost)}."
            if cost
            else f"The {card} was free."
        )
    if cost < -1:
        return f"The {card} filled the gap between two runs, so the {card + 1} no longer counts: {-cost} points fewer."
    effects = {-1: "now starts its run: 1 point fewer", 0: "sits on top of a run, and is free"}
    return f"The {card} {effects.get(cost, f'starts a run of its own: {cost} points more')}."


def _hand_builder(cards: frozenset[int], last_card: int | None) -> str:
    def cell(card: int) -> str:
        if card in cards:
            return button(f"card {card}", f"{card} <span>yours</span>", kind="priced", on=True)
        cost = card_cost(cards, card)
        kind = "priced saves" if cost <= 0 else "priced"
        return button(f"card {card}", f"{card} <span>{signed(cost)}</span>", kind=kind, on=False)

    starts = [str(run.start) for run in runs(cards)]
    working = f"{' + '.join(starts)} = " if len(starts) > 1 else ""
    return (
        f'<div class="table large" data-quick><div class="row heading"><p class="say lead">These cards score {working}'
        f"{score(cards)}</p>"
        f"{button('clear', 'Start again', off=not cards)}</div>{card_grid(cell)}{lone_seat(Seat(cards))}"
        f'<p class="say" role="status">{_last_change(cards, last_card)}</p></div>'
    )
