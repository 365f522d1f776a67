"""Streamlit widgets that show the visit's state and edit it, and results that fill in while they are worked out."""

import time
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

import streamlit as st
from plotly.graph_objects import Figure

from dashboard.widgets.session import session

_Result = TypeVar("_Result")
_FIRST_DRAWING = 0.2
_BETWEEN_DRAWINGS = 0.7  # in seconds; drawing costs as much as some thousand deals
_TOOLS = {
    "displaylogo": False,
    "modeBarButtons": [["toImage"]],
    "toImageButtonOptions": {"filename": "nothanks", "scale": 2},
}


def control(
    widget: Callable[..., Any],
    label: str,
    key: str,
    value: Any,
    edit: Callable[[Any], None],
    *,
    showing: Callable[[Any], dict[str, Any]] = lambda value: {"value": value},
    **options: Any,
) -> None:
    """`label` is Markdown, so never a visitor's text. Refused input stays in the widget.

    `showing` gives the arguments that make this kind of widget show a value.
    """
    visit = session()
    shown = visit.refused.get(key, value)
    # A value changed from elsewhere gets a new widget. A browser that lags would send the old value back,
    # and in the same widget that would look like an edit, and undo the taps in between.
    if st.session_state.get(f"{key}:{visit.renewals[key]}", shown) != shown:
        visit.renewals[key] += 1
    widget_key = f"{key}:{visit.renewals[key]}"

    def changed() -> None:
        nonlocal shown
        if (entered := st.session_state[widget_key]) == shown:
            return  # Streamlit also reports a widget that it has dropped and the browser still shows
        shown = entered
        with visit.editing():
            edit(entered)
        if visit.notice and isinstance(entered, str) and widget in (st.text_input, st.text_area):
            visit.refused[key] = entered

    widget(label, key=widget_key, on_change=changed, **showing(shown), **options)


def tabs(
    label: str, key: str, titles: Mapping[Any, str], value: Any, edit: Callable[[Any], None], **options: Any
) -> None:
    """One of a few choices, as pills that wrap on a phone."""
    options = {"label_visibility": "collapsed", "required": True, "wrap": True} | options
    options |= {"options": list(titles), "format_func": titles.__getitem__}
    control(st.pills, label, key, value, edit, showing=lambda choice: {"default": choice}, **options)


def choose(
    label: str, key: str, titles: Mapping[Any, str], value: Any, edit: Callable[[Any], None], **options: Any
) -> None:
    """A drop-down. Unlike labels, its titles are shown as plain text."""

    def chosen(choice: Any) -> None:
        if choice in titles:  # the browser sends the title, which comes back as it is if it has changed meanwhile
            edit(choice)

    def showing(choice: Any) -> dict[str, Any]:
        return {"index": None if choice is None else list(titles).index(choice)}

    options |= {"options": list(titles), "format_func": titles.__getitem__, "filter_mode": None}
    control(st.selectbox, label, key, value, chosen, showing=showing, **options)


def action(label: str, edit: Callable[[], None], **options: Any) -> None:
    visit = session()

    def clicked() -> None:
        with visit.editing():
            edit()

    st.button(label, on_click=clicked, **options)


def upload(label: str, key: str, edit: Callable[[bytes], None]) -> None:
    visit = session()

    def arrived() -> None:
        if file := st.session_state[key]:
            with visit.editing():
                edit(file.getvalue())

    st.file_uploader(label, key=key, on_change=arrived, max_upload_size=1)


def download(label: str, text: str | Callable[[], str], name: str) -> None:
    """A download button. CSV gets a byte-order mark, without which Excel garbles accents."""
    kind, encoding = {"csv": ("text/csv", "utf-8-sig"), "html": ("text/html", "utf-8")}.get(
        name.rpartition(".")[2], ("application/json", "utf-8")
    )
    data = text if isinstance(text, str) else text()
    st.download_button(label, data.encode(encoding), name, kind, on_click="ignore", icon=":material/download:")


def plot(figure: Figure, key: str, alt: str, pick: Callable[[Any], None] | None = None) -> None:
    """Show a chart. `pick` is given the custom data of a point that is tapped."""
    visit = session()

    def picked() -> None:
        if (points := st.session_state[key].selection.points) and pick and "customdata" in points[0]:
            with visit.editing():
                pick(points[0]["customdata"])

    st.plotly_chart(
        figure,
        key=key,
        alt=alt,
        config=_TOOLS | ({"displayModeBar": True} if pick else {}),
        on_select=picked if pick else "ignore",
        selection_mode="points",
    )


def progress_bar(share: float | None, text: str) -> str:
    amount = "" if share is None else f' value="{share:.3f}"'
    return f'<label class="working"><progress{amount}></progress><small>{text}</small></label>'


def live(steps: Iterable[_Result], draw: Callable[[_Result, str], object]) -> _Result:
    """Draw results as they improve, here on the page, and return the last. New input stops this.

    `draw` is also given a suffix for its widgets' keys, which is empty for the last drawing only.
    """
    slot = None
    due = time.monotonic() + _FIRST_DRAWING
    drawings = 0
    for result in steps:
        session()
        if time.monotonic() > due:
            # Made late, so that the last run's answer stays up until there is one to replace it.
            slot = slot or st.empty()
            drawings = drawings + 1
            with slot.container():
                draw(result, f"-{drawings}")
            due = time.monotonic() + _BETWEEN_DRAWINGS
    with (slot or st.empty()).container():
        draw(result, "")
    return result
