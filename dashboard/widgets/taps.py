"""A piece of our own HTML whose buttons report to Python.

Streamlit's buttons repaint slowly in numbers, can lose quick taps, and read their labels as Markdown.
"""

from collections.abc import Callable, Sequence
from html import escape
from pathlib import Path
from typing import NamedTuple

import streamlit as st

from dashboard.widgets.session import screen, take_entries

_STATIC = Path(__file__).parents[1] / "static"
_MAX_WAITING = 200
_MAX_TAP = 200


class Frame(NamedTuple):
    """A picture that a surface shows on the way to its own."""

    html: str
    milliseconds: int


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
    off: bool | str = False,
    keys: str = "",
    quick: bool = False,
    style: str = "",
) -> str:
    """A button for a surface.

    `content` is HTML, and the rest is text. `on` marks a toggle; `off` disables it, or says why; `keys` press it.

    A double tap counts once, unless the button is `quick` or lies in an element marked `data-quick`.
    """
    state = ("" if on is None else f' aria-pressed="{str(on).lower()}"') + (" disabled" if off else "")
    named = (f' aria-label="{escape(label)}"' if label else "") + (f' aria-keyshortcuts="{keys}"' if keys else "")
    state += f' style="{style}"' if style else ""
    state += f' title="{escape(off)}"' if off and isinstance(off, str) else ""
    taps = f'data-tap="{escape(tap)}"{" data-quick" * quick}'
    return f'<button type="button" class="{kind}" {taps}{named}{state}>{content}</button>'


def handing_over(tap: str, label: str, text: str, *, file: str = "", off: bool | str = False) -> str:
    """A button that saves the text as a file, or else copies it.

    It waits for Python's answer to the tap, so the text holds whatever was being typed.
    """
    return f'<span data-text="{escape(text)}" data-file="{escape(file)}">{button(tap, escape(label), off=off)}</span>'


def pass_button(tap: str, mark: str, *, can_pass: bool, off: bool | str = False, quick: bool = False) -> str:
    """The Pass button. Without chips it says so on its face, since a phone shows no tooltips."""
    words = f"{mark} Pass" if can_pass or off else "No chips to pass"
    return button(tap, words, kind="move pass", label="Pass", off=off or not can_pass, quick=quick)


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


def text_input(tap: str, value: str, label: str, longest: int, *, blank: str = "", kind: str = "text") -> str:
    """A box that reports `tap`, followed by its text, once it is left."""
    return (
        f'<input class="box" type="{kind}" data-tap="{tap}" maxlength="{longest}" value="{escape(value)}" '
        f'placeholder="{escape(blank)}" aria-label="{escape(label)}">'
    )


def undo_buttons(page: str, *, only_if_any: bool = False) -> str:
    """Undo and Redo, for a surface of that page."""
    able = {verb: screen().visit.can_step(page, back=verb == "undo") for verb in ("undo", "redo")}
    return "".join(button(verb, verb.capitalize(), off=not can) for verb, can in able.items() if can or not only_if_any)


def surface(
    key: str,
    html: str,
    on_tap: Callable[[str, str], None] = lambda verb, detail: None,
    *,
    page: str = "",
    frames: Sequence[Frame] = (),
) -> None:
    """Show the HTML. Each tap calls `on_tap(first word, the rest)` once, in order, before the next run.

    With a `page`, Undo and Redo step through that page's edits. Any new `frames` play first, until a tap.
    """
    tab = screen()

    def deliver() -> None:
        take_entries()
        report = st.session_state.get(key, {}).get("taps") or {}  # a tap may be repeated after its surface has gone
        if report.get("screen") != tab.name:
            return  # made before the server forgot the tab; the browser sends it again if it still applies
        for number, tap, *ply in report.get("waiting", [])[:_MAX_WAITING]:
            with tab.visit.lock:
                source, last = tab.taps_seen.get(key, ("", 0))
                if source != report["id"] or number > last:
                    tab.taps_seen[key] = (report["id"], number)
                    verb, _, detail = str(tap)[:_MAX_TAP].partition(" ")
                    with tab.visit.editing():
                        if ply and (shared := tab.visit.playing.shared):
                            shared.table.check_ply(shared.member, ply[0])
                        if page and verb in ("undo", "redo"):
                            tab.visit.step(page, back=verb == "undo")
                        else:
                            on_tap(verb, detail)

    mount = st.components.v2.component("taps", html='<div class="surface"></div>', js=_SCRIPT, isolate_styles=False)
    data = {"html": html, "screen": tab.name, "seen": tab.taps_seen.get(key, ("", 0)), "frames": frames}
    mount(key=key, data=data, on_taps_change=deliver)
