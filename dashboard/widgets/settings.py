"""The settings of a table: what to play for, the variant, and who sits where."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from analysis.advice.words.rivals import OFFERED_STYLES, style_phrase
from analysis.advice.words.wording import percent_interval
from analysis.evaluation.tally import Objective
from analysis.library.friends import readable_friends, style_of
from analysis.players.model import default_model
from analysis.players.styles import (
    UNSET,
    Style,
    parse_style,
)
from analysis.teaching.figures import strengths
from dashboard.state.editor import Editor
from dashboard.widgets.controls import choose, control, tabs, text_box
from dashboard.widgets.safe_text import say, text_table
from dashboard.widgets.session import session
from dashboard.widgets.taps import handing_over, surface
from engine import rules
from engine.names import MAX_NAME

_FRIEND = "friend:"
TACTICAL_HELP = "In the tactical variant the 10, 20 and 30 are known to be out, and everyone starts with 10 chips."


def style_titles(*also: object) -> dict[str, str]:
    """The titles of the styles on offer, and of any other that a link has brought, by name."""
    brought = {str(style): style_phrase(style).capitalize() for style in also if isinstance(style, Style)}
    offered = {name: title for name, (title, _) in OFFERED_STYLES.items()}
    own = session().exploring.strategy
    return offered | brought | offered | ({str(own): "My strategy"} if own else {})


def rival_titles(*also: object) -> dict[str, str]:
    """The styles on offer for a rival's seat, which follows “Your rivals” until it is given one."""
    return style_titles(*also) | {str(UNSET): "Like your other rivals"}


def friend_titles(wording: str) -> dict[str, str]:
    """A title for each friend in the library."""
    return {_FRIEND + each.name: wording.format(each.name) for each in readable_friends(session().library).values()}


def choose_style(
    label: str,
    key: str,
    titles: Mapping[str, str],
    style: object,
    edit: Callable[[str], None],
    on_friend: Callable[[str], None] = lambda name: None,
) -> None:
    """A drop-down of styles, and of friends, who stand for their readings. `edit` is given a style's name."""
    library = session().library

    def chosen(choice: str) -> None:
        if library and choice.startswith(_FRIEND):
            on_friend(choice.removeprefix(_FRIEND))
            choice = str(style_of(library, choice.removeprefix(_FRIEND), default_model()))
        edit(choice)

    choose(label, key, titles, str(style), chosen)


def style_guide() -> None:
    found = strengths("rivals")
    rows = (
        (f"{title}. {text}", percent_interval(found.shares[name])) for name, (title, text) in OFFERED_STYLES.items()
    )
    st.html(f"<small>{text_table(('Style', 'Wins'), rows)}</small>")
    say(
        f"Each played {found.games:,} games against a mix of new and strong players, where luck alone would win 33%.",
        "note",
    )


def seating(key: str, editor: Editor) -> None:
    """How many play, and whose turn it is."""
    draft = editor.draft.shown
    sizes = {size: str(size) for size in range(rules.MIN_PLAYERS, rules.MAX_PLAYERS + 1)}

    def resize(players: int) -> None:
        editor.edit(lambda shown: shown.with_players(players))

    def turn_to(seat: int) -> None:
        editor.edit(lambda shown: shown.with_turn(seat))

    with st.container(horizontal=True, gap="medium"):
        tabs("Players", f"{key}-players", sizes, draft.table.players, resize, named=True)
        choose("Whose turn", f"{key}-turn", dict(enumerate(draft.names)), draft.table.turn, turn_to, width=200)


def table_settings(key: str, editor: Editor, *, names: bool = True) -> None:
    draft = editor.draft
    is_tactical = draft.table.rules.is_tactical

    def aim_at(objective: Objective) -> None:
        editor.change(replace(editor.draft, objective=objective))

    def vary(tactical: bool) -> None:
        editor.edit_start(lambda start: start.with_variant(tactical=tactical))

    with st.container(horizontal=True, gap="medium"):
        aims = {Objective.WIN: "The win", Objective.SCORE: "The lowest score"}
        tabs("Play for", f"{key}-objective", aims, draft.objective, aim_at, named=True)
        variants = {False: "Standard", True: "Tactical"}
        tabs("Variant", f"{key}-variant", variants, is_tactical, vary, named=True, help=TACTICAL_HELP)
    with st.container():
        tactical_note(draft.table.players, tactical=is_tactical)

    def rename(seat: int, name: str) -> None:
        editor.change(editor.draft.with_name(seat, name))

    def restyle(seat: int, style: str) -> None:
        editor.change(editor.draft.with_style(seat, parse_style(style)))

    friends = friend_titles("{}, from my library")
    for seat, name in enumerate(draft.names):
        moving = seat == draft.me
        style = draft.own_style if moving else draft.styles[seat]
        row = st.container(horizontal=True, wrap=False)
        beneath = st.empty()
        with row:
            if names:
                text_box(
                    f"Name {seat + 1}",
                    f"{key}-name-{seat}",
                    name,
                    partial(rename, seat),
                    reason_in=beneath,
                    max_chars=MAX_NAME,
                    width=130,
                )
            label = f"Player {seat + 1} plays {'on ' if moving else ''}as"
            choose_style(
                label,
                f"{key}-style-{seat}",
                style_titles(style) if moving else rival_titles(style) | friends,
                style,
                partial(restyle, seat),
                partial(rename, seat),
            )


def tactical_note(players: int, *, tactical: bool) -> None:
    if tactical and players > rules.TACTICAL_PLAYERS:
        say(
            f"The tactical variant is published for 3–{rules.TACTICAL_PLAYERS} players, so this goes beyond it.", "note"
        )


def number_box(label: str, key: str, value: int, edit: Callable[[int], None], allowed: range, **options: Any) -> None:
    box = partial(st.number_input, min_value=allowed[0], max_value=max(allowed[-1], value), width=150, **options)
    control(box, label, key, value, edit)


def house_rules(key: str, editor: Editor) -> None:
    """The removed cards and starting chips, and the standings of a match."""
    table = editor.draft.shown.table

    def rule(name: str, value: int) -> None:
        editor.edit_start(lambda start: start.with_rules(**{name: value}))

    def standing(name: str, value: object) -> None:
        editor.edit_start(lambda start: start.with_standing(**{name: value}))

    def total(seat: int, points: int) -> None:
        now = editor.draft.shown.table
        standing("totals", tuple(points if at == seat else now.standing.total_of(at) for at in range(now.players)))

    with st.container(horizontal=True):
        removed = range(rules.MOST_REMOVED + 1)
        number_box(
            "Cards removed", f"{key}-removed", table.rules.cards_removed, partial(rule, "cards_removed"), removed
        )
        chips = range(rules.MAX_CHIPS // table.players + 1)
        number_box("Starting chips", f"{key}-start", table.rules.start, partial(rule, "start"), chips)
        later = range(rules.MAX_ROUNDS + 1)
        number_box("Rounds after this", f"{key}-rounds", table.standing.rounds, partial(standing, "rounds"), later)
    say("In a match the lowest sum of all the rounds wins. Give each player’s points from earlier rounds:", "note")
    allowed = range(-rules.MAX_TOTAL, rules.MAX_TOTAL + 1)
    with st.container(horizontal=True):
        for seat, points in enumerate(map(table.standing.total_of, range(table.players))):
            number_box(f"Total of player {seat + 1}", f"{key}-total-{seat}", points, partial(total, seat), allowed)


def position_text(key: str, editor: Editor) -> None:
    text = editor.draft.shown.text
    text_box(
        "Paste or type a position",
        key,
        text,
        lambda typed: editor.edit(lambda shown: shown.with_text(typed)),
        help="Offer:chips / your cards:chips / each rival in turn. Write x for a card that you have forgotten.",
    )
    surface(
        f"{key}-copy",
        handing_over("copy", "Copy the position", text, off="Mend the text first" * (key in session().refused)),
    )
