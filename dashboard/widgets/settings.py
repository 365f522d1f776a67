"""The settings of a table: what to play for, the variant, and who sits where."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from analysis.players.habits import EXPERT, RANDOM, RIVALS
from analysis.players.population import EXPERIENCED, MIXED, NEWCOMER
from analysis.teaching.figures import strengths
from analysis.text.rivals import style_phrase
from analysis.text.wording import percent_interval
from dashboard.state.editor import Editor
from dashboard.widgets.controls import choose, control, tabs, text_box
from dashboard.widgets.safe_text import say, text_table
from dashboard.widgets.session import session
from dashboard.widgets.taps import handing_over, surface
from engine import rules
from engine.names import MAX_NAME

_FRIEND = "friend:"
_TITLES = {
    MIXED: "Unknown habits",
    NEWCOMER: "New to the game",
    EXPERIENCED: "Experienced",
    EXPERT: "Expert",
    **{name: rival.title for name, rival in RIVALS.items()},
    "threshold-8": "Takes at a loss of 8 or less",
    RANDOM: "Random",
}
_DESCRIPTIONS = {
    MIXED: "Anyone, from a newcomer to an expert.",
    NEWCOMER: "Most wait until a card nearly pays for itself.",
    EXPERIENCED: "Most take early to keep their chips, and send good cards round.",
    EXPERT: "The strongest fast player.",
    **{name: rival.description for name, rival in RIVALS.items()},
    "threshold-8": "Takes once the card's cost, less its chips, is 8 or under.",
    RANDOM: "Tosses a coin.",
}


def style_titles(*also: str) -> dict[str, str]:
    """The styles on offer, and any other that a link has brought."""
    brought = {style: style_phrase(style).capitalize() for style in also if style not in _TITLES}
    own = session().exploring.strategy
    return _TITLES | brought | ({own: "My strategy"} if own else {})


def rival_titles(*also: str) -> dict[str, str]:
    """The styles on offer for a rival's seat, which follows “My table” until it is given one."""
    return style_titles(*also) | {MIXED: "Like the rest of my table"}


def friend_titles(wording: str) -> dict[str, str]:
    """A title for each friend in the library, by name."""
    keeping = session().keeping
    return {friend.name: wording.format(friend.name) for friend in keeping.friends().values()} if keeping else {}


def choose_style(
    label: str,
    key: str,
    titles: Mapping[str, str],
    style: str,
    edit: Callable[[str], None],
    friends: Mapping[str, str],
    on_friend: Callable[[str], None] = lambda name: None,
) -> None:
    """A drop-down of styles, and of friends, who stand for their readings."""
    keeping = session().keeping

    def chosen(choice: str) -> None:
        if keeping and choice.startswith(_FRIEND):
            on_friend(choice.removeprefix(_FRIEND))
            choice = keeping.style_of(choice.removeprefix(_FRIEND))
        edit(choice)

    choose(label, key, {**titles, **{_FRIEND + name: title for name, title in friends.items()}}, style, chosen)


def style_guide() -> None:
    found = strengths("rivals")
    rows = (
        (f"{_TITLES[style]}. {text}", percent_interval(found.shares[style])) for style, text in _DESCRIPTIONS.items()
    )
    st.html(f"<small>{text_table(('Style', 'Wins'), rows)}</small>")
    say(f"Each played {found.games:,} games against two rivals of unknown habits; an even share is 33%.", "note")


def table_settings(key: str, editor: Editor, *, names: bool = True) -> None:
    draft = editor.draft
    shown = {"label_visibility": "visible"}
    with st.container(horizontal=True, gap="medium"):
        aims = {"win": "The win", "score": "The lowest score"}
        tabs(
            "Play for",
            f"{key}-objective",
            aims,
            draft.objective,
            lambda aim: editor.change(replace(editor.draft, objective=aim)),
            **shown,
        )
        variants = {False: "Standard", True: "Tactical"}
        explained = "In the tactical variant the 10, 20 and 30 are known to be out, and everyone starts with 10 chips."
        tabs(
            "Variant",
            f"{key}-variant",
            variants,
            draft.table.rules.is_tactical,
            lambda on: editor.edit(lambda shown: shown.with_variant(tactical=on)),
            help=explained,
            **shown,
        )

    with st.container():
        tactical_note(draft.table.players, tactical=draft.table.rules.is_tactical)

    def rename(seat: int, name: str) -> None:
        editor.change(editor.draft.with_name(seat, name))

    def restyle(seat: int, style: str) -> None:
        editor.change(editor.draft.with_style(seat, style))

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
                (style_titles if moving else rival_titles)(style),
                style,
                partial(restyle, seat),
                {} if moving else friends,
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
        editor.edit(lambda shown: shown.with_rules(**{name: value}))

    def standing(name: str, value: object) -> None:
        editor.edit(lambda shown: shown.with_standing(**{name: value}))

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
    with st.container(horizontal=True):
        for seat in range(table.players):
            allowed = range(-rules.MAX_TOTAL, rules.MAX_TOTAL + 1)
            number_box(
                f"Total of player {seat + 1}",
                f"{key}-total-{seat}",
                table.standing.total_of(seat),
                partial(total, seat),
                allowed,
            )


def position_text(key: str, editor: Editor) -> None:
    text = editor.draft.shown.text
    text_box(
        "Paste or type a position",
        key,
        text,
        lambda typed: editor.edit(lambda shown: shown.with_text(typed)),
        help="Offer:chips / your cards:chips / each rival in turn",
    )
    surface(f"{key}-copy", handing_over("copy", "Copy the position", text, off=key in session().refused))
