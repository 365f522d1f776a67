"""A visitor's hold on their library at a server that keeps one for each: other devices, and being forgotten."""

from functools import partial

import streamlit as st

from analysis.advice.words.wording import counted
from analysis.library.background import BACKGROUND
from analysis.library.visitors import INVITATION_MINUTES, DataFolder, VisitorsStore
from dashboard.state.serving import MOST_SHARED_DEALS, MOST_SHARED_UPLOAD, address_for_phones
from dashboard.state.visit import Visit
from dashboard.widgets.inviting import qr_code
from dashboard.widgets.safe_text import alert, say, tag
from dashboard.widgets.session import browser_id, screen
from dashboard.widgets.taps import button, handing_over, surface
from engine import InputError

INVITATION = "join"  # the field of a link from “Use on another device”
NOTHING_KEPT = "This browser blocks cookies, so nothing is kept. To keep a game, save it from the Game page."


def _what_is_kept(folder: DataFolder) -> str:
    days = folder.limits.keep_days
    unused = f", or have stayed away for {counted(days, 'day')}" if days else ""
    return (
        "This server knows you only by a cookie, and keeps your games, the names in them and your practice answers "
        f"until you erase them{unused}."
    )


def _limits(folder: DataFolder) -> str:
    return (
        f"A library holds up to {folder.limits.library_megabytes:,} MB, an upload {MOST_SHARED_UPLOAD} MB, and a "
        f"question {MOST_SHARED_DEALS:,} simulated games. Export everything to have a backup of your own."
    )


def show(visit: Visit, store: VisitorsStore) -> None:
    """What is kept, with the ways to share it with another device and to erase it."""
    state = visit.browsing
    below = f'<div class="row">{button("invite", "Use on another device")}{button("ask", "Forget me…")}</div>'
    if state.is_leaving:
        question = "Erase all your games, friends and answers from this server, for all your devices? That is final."
        choices = button("close", "Keep them") + button("forget", "Erase everything")
        below = f'{tag("p", question, "say warning into-view")}<div class="row">{choices}</div>'
    elif state.offered:
        below = _invitation(state.offered)
    surface(
        "keeping",
        f'<div class="table">{tag("small", _what_is_kept(store.folder))}{below}</div>',
        partial(_tap, visit, store),
    )


def show_limits(store: VisitorsStore) -> None:
    say(_limits(store.folder), "note")


def _invitation(secret: str) -> str:
    page = st.context.url or ""
    address = address_for_phones(page)
    link = f"{f'{address}/library' if address else page}?{INVITATION}={secret}"
    words = (
        f"Scan this with your other device. It works once, for {INVITATION_MINUTES} minutes. Show it to nobody else."
    )
    tools = handing_over("copy", "Copy its link", link) + button("close", "Done")
    return f'{tag("p", words, "say")}{qr_code(link, "your library")}<div class="row into-view">{tools}</div>'


def _tap(visit: Visit, store: VisitorsStore, verb: str, _detail: str) -> None:
    state = visit.browsing
    if verb == "invite":
        state.offered = store.folder.invite(store)
    elif verb == "ask":
        state.is_leaving = True
    elif verb == "close":
        state.offered, state.is_leaving = None, False
    elif verb == "forget" and state.is_leaving:
        store.folder.forget(store)
        visit.start_afresh()
        screen().is_forgotten = True
        visit.notice = "Everything of yours has been erased from this server."


def ask_about_joining(visit: Visit, store: VisitorsStore, secret: str) -> bool:
    """Ask whether to take up an invitation from another device. Returns whether there was anything to ask."""
    try:
        other = store.folder.invited_to(secret)
    except InputError as error:
        alert(str(error))
        return False
    if other == store:
        alert("This browser uses that library already. Scan the code with your other device.")
        return False
    theirs, own = (counted(len(each.games()), "game") for each in (other, store))
    adding = f" What this browser has stored ({own}) will be added to it." * store.path.exists()
    words = tag("p", "Use your other device’s library here too?", "say lead")
    words += tag("p", f"It holds {theirs}.{adding} Both devices will then see and change the same library.", "say")
    words += tag("p", "Go on only if the code came from a device of your own.", "say warning")
    choices = button("join", "Join them", kind="primary") + button("cancel", "Cancel")
    surface(
        "joining", f'<div class="table">{words}<div class="row">{choices}</div></div>', partial(_answer, visit, store)
    )
    return True


def _answer(visit: Visit, store: VisitorsStore, verb: str, _detail: str) -> None:
    secret, visit.invitation = visit.invitation, None
    if verb == "join" and secret and (browser := browser_id()):
        visit.library = store.folder.join(browser, secret)
        BACKGROUND.wake(visit.library)
