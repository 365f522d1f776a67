"""A shared table's invitation and seats, and what its host decides."""

from functools import partial

import streamlit as st

from dashboard.state.shared_table import Place, SharedTable
from dashboard.state.sitting import Sitting
from dashboard.state.visit import Visit
from dashboard.widgets.inviting import invitation, room_link
from dashboard.widgets.safe_text import say, tag
from dashboard.widgets.taps import button, handing_over, surface, text_input
from engine import rules
from engine.names import MAX_NAME


def show_lobby(visit: Visit, sitting: Sitting) -> None:
    """Show the invitation and the seats, which are the whole page until the game starts."""
    if sitting.seat is None:
        visit.recall_players()
    say(_lead(sitting), "lead")
    seats = _own_name(visit, sitting) + _seats(sitting) + _start(sitting)
    parts = [f'<div class="table">{seats}</div>', _invitation(sitting)]
    html = "".join(reversed(parts) if sitting.member == sitting.room.host else parts)
    surface("lobby", f'<div class="lobby">{html}</div>', partial(_tap, visit, sitting))


def show_panel(visit: Visit, sitting: Sitting) -> None:
    """Show the invitation and the seats during the game, a tap away."""
    table = sitting.table
    html = _seats(sitting) + _invitation(sitting)
    if sitting.is_in_charge:
        stop = button("stop", "Change the seats")
        if not table.game.table.is_over:
            fate = "Nothing of it is kept." if table.is_online else "Each library keeps it as far as it got."
            stop = (
                f"<details><summary>End this game early</summary>{tag('p', f'It ends for everyone. {fate}', 'say')}"
                f"{button('stop', 'End it, and choose seats')}</details>"
            )
        html = f'<div class="row">{_advice_switch(table)}</div>{html}<div class="row">{stop}</div>'
    with st.expander("The code and the seats"):
        surface("seats", f'<div class="table">{html}</div>', partial(_tap, visit, sitting))


def terms_line(sitting: Sitting) -> str:
    """What every screen at the table shows: its code, and whether advice is on."""
    advice = "<b>Advice is on for everyone</b>" if sitting.table.advice else "No advice until the end"
    watching = " · You are watching" * (sitting.seat is None)
    return f'<small class="terms">Table <b>{sitting.room.code}</b> · {advice}{watching}</small>'


def _lead(sitting: Sitting) -> str:
    kind = "an online game" if sitting.table.is_online else "a game with real cards"
    if sitting.is_in_charge:
        return f"Invite your friends to {kind}."
    if sitting.seat is None:
        return f"You are invited to {kind}. Take a seat, or just watch."
    return "You are in. The game starts when the host taps Start."


def _invitation(sitting: Sitting) -> str:
    picture, words = invitation(sitting.room)
    link = room_link(sitting.room)
    copy = handing_over("copy", "Copy the link", link) if link else ""
    return f'<div class="invitation">{picture}<div>{words}{copy}</div></div>'


def _own_name(visit: Visit, sitting: Sitting) -> str:
    if sitting.seat is not None or Place() not in sitting.table.places:
        return ""
    return f'<label class="row">Your name {text_input("call", visit.new_game.typed[0], "Your name", MAX_NAME)}</label>'


def _seats(sitting: Sitting) -> str:
    table = sitting.table
    order = "" if table.moves or table.is_online else tag("small", "The seats are in the order of play.")
    return f'{order}<ol class="seats">{"".join(_seat(sitting, seat) for seat in range(len(table.places)))}</ol>'


def _seat(sitting: Sitting, seat: int) -> str:
    table = sitting.table
    place = table.places[seat]
    is_editable = sitting.is_in_charge and not table.moves
    name = table.names[seat] if table.moves else place.name
    if is_editable and not (place.member or table.is_online):
        words = text_input(f"name {seat}", name, f"The name in seat {seat + 1}", MAX_NAME, blank="A name")
    else:
        words = f"<span>{tag('b', name, 'name')} {tag('small', _about(sitting, seat))}</span>"
    tools = ""
    may_move = not table.moves or (sitting.seat is None and not table.is_online)
    if may_move and not place.member and not (name and sitting.seat is not None):
        tools = button(f"sit {seat}", "That’s me" if name else "Sit here", kind="primary" * (sitting.seat is None))
    elif place.member and not table.moves and (is_editable or seat == sitting.seat):
        tools = button(f"empty {seat}", "Stand up" if seat == sitting.seat else "Remove")
    if is_editable:
        label = f"Seat {seat + 1} starts"
        tools += button(f"starter {seat}", "starts", kind="turn", label=label, on=seat == table.starter)
    return f'<li><span class="badge seat-{seat}" aria-hidden="true" data-mark="{seat + 1}"></span>{words}{tools}</li>'


def _about(sitting: Sitting, seat: int) -> str:
    table = sitting.table
    place = table.places[seat]
    if not place.member:
        free = "A bot, unless someone sits here" if table.is_online else "" if place.name else "Free"
        return ("a bot" if table.is_online else "no phone") if table.moves else free
    marks = {
        "you": seat == sitting.seat,
        "host": place.member == sitting.room.host,
        "away": place.member not in sitting.room.present,
        "a bot plays for them": bool(place.stand_in),
    }
    return ", ".join(mark for mark, holds in marks.items() if holds)


def _advice_switch(table: SharedTable) -> str:
    return button(f"advice {int(not table.advice)}", "Advice for everyone", kind="pill", on=table.advice)


def _start(sitting: Sitting) -> str:
    table = sitting.table
    if not sitting.is_in_charge:
        return terms_line(sitting)
    players = len(table.places)
    sizes = button(f"size {players - 1}", "− Seat", label="One seat fewer", off=players == rules.MIN_PLAYERS)
    sizes += button(f"size {players + 1}", "+ Seat", label="One seat more", off=players == rules.MAX_PLAYERS)
    return (
        f'<div class="row">{sizes}{_advice_switch(table)}</div>'
        f'<div class="row">{button("start", "Start", kind="move take")}</div>'
    )


def _tap(visit: Visit, sitting: Sitting, verb: str, detail: str) -> None:
    first, _, name = detail.partition(" ")
    if verb == "call":
        visit.new_game.rename(0, detail)
    elif verb == "sit":
        visit.sit_down(sitting, int(first))
    elif verb == "empty" and int(first) == sitting.seat:
        sitting.change(lambda table, _: table.stand_up(sitting.member))
    elif verb == "name":
        sitting.as_host(lambda table: table.name_seat(int(first), name))
    elif verb == "empty":
        sitting.as_host(lambda table: table.empty_seat(int(first)))
    elif verb == "size":
        sitting.as_host(lambda table: table.resize(int(first)))
    elif verb == "starter":
        sitting.as_host(lambda table: table.choose_starter(int(first)))
    elif verb == "advice":
        sitting.as_host(lambda table: setattr(table, "advice", first == "1"))
    elif verb in ("start", "stop"):
        sitting.as_host(getattr(SharedTable, verb))
