"""A lesson's link, and the last screen, which hands that link out."""

from html import escape
from urllib.parse import urlencode

import streamlit as st

from dashboard.state.learning import Learning
from dashboard.state.link_fields.learn import LEARN
from dashboard.widgets.inviting import ONLY_HERE, phones_address, qr_code
from dashboard.widgets.safe_text import tag

_LONGEST_QR_CODE = 1200  # characters; a denser code cannot be scanned from across a room
_LONGEST_SHOWN = 90


def lesson_link(state: Learning) -> str:
    page = f"{address}/learn" if (address := phones_address()) else st.context.url
    return f"{page}?{urlencode(LEARN.write(state.shared()), doseq=True)}"


def link_caveat(link: str) -> str:
    if phones_address() is None:
        return ONLY_HERE
    too_long = "This lesson’s link is too long for a QR code. Send the link, or the saved file."
    return too_long if len(link) > _LONGEST_QR_CODE else ""


def closing(state: Learning) -> tuple[str, str]:
    """The picture and the words of a lesson's last screen."""
    if not state.is_teaching:
        return "", tag("p", "That is the end of the lesson.", "prompt")
    link = lesson_link(state)
    caveat = link_caveat(link) if phones_address() else "The link opens only on this computer."
    shown = link if len(link) < _LONGEST_SHOWN else "A link to this lesson"
    words = tag("p", "That is the end of the lesson. To take it with you:", "prompt")
    words += f'<a href="{escape(link)}">{escape(shown)}</a>'
    return "" if caveat else qr_code(link, "this lesson"), words + tag("small", caveat)
