"""Links for other devices: their QR codes, a room's invitation, and what to say when no phone can reach the page."""

from html import escape
from urllib.parse import urlsplit

import segno
import streamlit as st

from dashboard.state.rooms import Room
from dashboard.state.serving import address_for_phones
from dashboard.widgets.safe_text import tag

ONLY_HERE = (
    "The dashboard is open to this computer alone, so no phone can reach it. Stop it, and start it again with the "
    "command “nothanks class”. Phones on the same network can then open it."
)


def phones_address() -> str | None:
    return address_for_phones(st.context.url or "")


def qr_code(link: str, meaning: str) -> str:
    source = segno.make(link, micro=False).svg_data_uri(light="#fff", border=3)
    return f'<img class="qr" src="{source}" alt="A QR code of the link to {meaning}">'


def room_link(room: Room) -> str | None:
    """The link that joins a room, if another device can reach this server."""
    address = phones_address()
    return address and f"{address}/{room.kind}?code={room.code}"


def invitation(room: Room) -> tuple[str, str]:
    """The picture and the words that bring a phone into a room."""
    code = f'<p class="code">{room.code}</p>'
    if (link := room_link(room)) is None:
        return "", code + tag("p", ONLY_HERE, "say warning")
    typed = escape(link.removeprefix(f"{urlsplit(link).scheme}://").partition("?")[0])
    words = f'<p class="prompt">Scan this with your phone.</p><p class="say">Or open <b>{typed}</b> and type:</p>'
    return qr_code(link, f"this {room.kind}"), words + code
