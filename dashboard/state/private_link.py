"""Keeps a shared address from giving away more than its page.

A tab's link holds every page's state and the steps for Undo. Where visitors have libraries of their own, all that the
open page does not show is sealed with the browser's key, so a reload keeps it and nobody else can read it.
"""

import base64
import hashlib
import json
from contextlib import suppress
from urllib.parse import parse_qs, urlencode

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESSIV

from dashboard.state.link import refers_to_the_game
from dashboard.state.link_fields import PARTS
from dashboard.state.query import Query
from dashboard.state.tab import ENTRY
from engine.formats.files import pack_json, unpack

SEALED = "mine"
_SHOWN = {
    "position": ("editor",),
    "what-if": ("editor", "exploring"),
    "game": ("playing",),
    "learn": ("learning",),
    "class": ("learning",),
    "table": ("learning",),
}
_ALWAYS_SHOWN = (ENTRY, "table")
_PRACTICE = ("problem", "doing")


def _cipher(key: str) -> AESSIV:
    """A cipher that always seals a link alike, so that an address changes only when its content does."""
    return AESSIV(hashlib.sha256(f"link {key}".encode()).digest())


def _as_text(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def sealed(link: Query, page: str, key: str | None) -> Query:
    if key is None:
        return link
    parts = _SHOWN.get(page, ())
    parts += ("playing",) * ("editor" in parts and refers_to_the_game(link))
    shown = {*_ALWAYS_SHOWN, *_PRACTICE * (page == "learn"), *(f.key for part in parts for f in PARTS[part].fields)}
    if not (private := {name: values for name, values in link.items() if name not in shown}):
        return link
    text = _as_text(
        _cipher(key).encrypt(base64.urlsafe_b64decode(pack_json(urlencode(private, doseq=True)) + "==="), None)
    )
    return {name: values for name, values in link.items() if name in shown} | {SEALED: [text]}


def opened(link: Query, key: str | None) -> Query:
    """The link with its sealed fields, if this browser sealed them. For anyone else they are not there."""
    shown = {name: values for name, values in link.items() if name != SEALED}
    if key and SEALED in link:
        with suppress(InvalidTag, RecursionError, ValueError):
            data = _cipher(key).decrypt(base64.urlsafe_b64decode(link[SEALED][0] + "==="), None)
            return parse_qs(str(json.loads(unpack(_as_text(data)))), keep_blank_values=True) | shown
    return shown
