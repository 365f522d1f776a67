"""A piece of our own HTML whose buttons report to Python.

Streamlit's buttons repaint slowly in numbers, can lose quick taps, and read their labels as Markdown.
"""

from collections.abc import Callable
from html import escape
from pathlib import Path

import streamlit as st

from dashboard.widgets.session import session

_STATIC = Path(__file__).parents[1] / "static"
_MAX_WAITING = 200
_MAX_TAP = 200


def static(name: str) -> str:
    return (_STATIC / name).read_text(encoding="utf-8")


_SCRIPT = static("taps.js")


def button(
    tap: str,
    content: str,
    *,
    kind: str = "",
    label: str = "",
    on: bool | None = None,
    off: bool = False,
    keys: str = "",
) -> str:
    """`content` is HTML, and the rest is text. `on` marks a toggle; `off` disables it; `keys` press it."""
    state = ("" if on is None else f' aria-pressed="{str(on).lower()}"') + (" disabled" if off else "")
    named = (f' aria-label="{escape(label)}"' if label else "") + (f' aria-keyshortcuts="{keys}"' if keys else "")
    return f'<button type="button" class="{kind}" data-tap="{escape(tap)}"{named}{state}>{content}</button>'


def stepper(tap: str, value: int | None, label: str, *, blank: str = "?") -> str:
    """Minus, a box to type in, and plus. They report `tap` followed by “less”, the text, or “more”."""
    box = (
        f'<input data-tap="{tap}" inputmode="numeric" maxlength="3" value="{"" if value is None else value}" '
        f'placeholder="{escape(blank)}" aria-label="{escape(label)}">'
    )
    less, more = (
        button(f"{tap} {way}", sign, label=f"{label}: one {way}") for way, sign in (("less", "−"), ("more", "+"))
    )
    return f'<span class="stepper">{less}{box}{more}</span>'


def surface(key: str, html: str, on_tap: Callable[[str, str], None]) -> None:
    """Show the HTML. Each tap calls `on_tap(first word, the rest)` once, in order, before the next run."""
    visit = session()

    def deliver() -> None:
        report = st.session_state[key].get("taps") or {}
        for number, tap in report.get("waiting", [])[:_MAX_WAITING]:
            with visit.editing():
                source, last = visit.taps_seen.get(key, ("", 0))
                if source != report["id"] or number > last:
                    visit.taps_seen[key] = (report["id"], number)
                    verb, _, detail = str(tap)[:_MAX_TAP].partition(" ")
                    on_tap(verb, detail)

    mount = st.components.v2.component("taps", html='<div class="surface"></div>', js=_SCRIPT, isolate_styles=False)
    mount(key=key, data={"html": html, "seen": visit.taps_seen.get(key, ("", 0))}, on_taps_change=deliver)
