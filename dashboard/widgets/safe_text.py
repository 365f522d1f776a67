"""Showing text as text. Streamlit reads most strings as Markdown."""

from collections.abc import Iterable
from html import escape

import streamlit as st


def tag(name: str, text: str, kind: str = "") -> str:
    return f'<{name} class="{kind}">{escape(text)}</{name}>'


def say(text: str, kind: str = "") -> None:
    """A paragraph. The kinds are “lead”, “note”, “warning” and plain."""
    st.html(tag("p", text, f"say {kind}"))


def warning(text: str, kind: str = "") -> str:
    return f'<p class="say warning {kind}" role="alert">{escape(text)}</p>'


def alert(text: str, kind: str = "") -> None:
    st.html(warning(text, kind))


def bullets(lines: Iterable[str]) -> str:
    return f'<ul class="reasons">{"".join(tag("li", line) for line in lines)}</ul>'


def text_table(headings: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    body = "".join(f"<tr>{''.join(tag('td', str(cell)) for cell in row)}</tr>" for row in rows)
    return f'<table class="figures"><tr>{"".join(tag("th", heading) for heading in headings)}</tr>{body}</table>'
