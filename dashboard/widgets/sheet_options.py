"""What a sheet may need to be told: the seat order, its rules, and its encoding."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from dashboard.state.new_game import LONGEST_ORDER, NewGame
from dashboard.state.visit import Visit
from dashboard.widgets.controls import choose, control
from engine import rules
from engine.formats.code_pages import TITLES

_VARIANTS = {"": "As the sheet shows", "standard": "Standard", "tactical": "Tactical"}


def sheet_options(key: str, form: NewGame, try_again: Callable[[], None]) -> None:
    def reorder(text: str) -> None:
        form.seat_order = text
        try_again()

    def say_rule(name: str, value: int | None) -> None:
        form.sheet_rules = replace(form.sheet_rules, **{name: value})  # type: ignore[arg-type]
        try_again()

    def say_variant(variant: str) -> None:
        say_rule("tactical", variant == "tactical" if variant else None)

    said = form.sheet_rules
    label = "Players in seat order, if a sheet does not show it"
    box: Callable[..., object] = partial(st.text_input, placeholder="A, B, C", max_chars=LONGEST_ORDER)
    control(box, label, f"{key}-players", form.seat_order, reorder)
    with st.container(horizontal=True):
        variant = "" if said.tactical is None else "tactical" if said.tactical else "standard"
        choose("Its rules", f"{key}-variant", _VARIANTS, variant, say_variant, width=190)
        for label, name, most in (("Starting chips", "start", 33), ("Cards removed", "removed", rules.MOST_REMOVED)):
            box = partial(st.number_input, min_value=0, max_value=most, placeholder="Usual", width=130)
            control(box, label, f"{key}-{name}", getattr(said, name), partial(say_rule, name))


def encoding_choice(key: str, visit: Visit, try_again: Callable[[], None]) -> None:
    """Show the choice of encoding for a file that is not Unicode."""

    def chosen(code_page: str) -> None:
        visit.code_page = code_page
        try_again()

    choose("If that is wrong, read it as", f"{key}-encoding", TITLES, visit.code_page, chosen, width=300)
