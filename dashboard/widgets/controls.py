"""Streamlit widgets that show the visit's state and edit it, and results that fill in while they are worked out."""

import time
from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial
from typing import Any, TypeVar

import streamlit as st
from plotly.graph_objects import Figure
from streamlit.delta_generator import DeltaGenerator

from analysis.evaluation.workers import give_way
from dashboard.state.tab import Refusal
from dashboard.widgets.safe_text import alert
from dashboard.widgets.session import Control, screen, session, take_entries
from engine import InputError

_Result = TypeVar("_Result")
Slot = Callable[[], DeltaGenerator]
Edit = Callable[[Any], None]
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
    edit: Edit,
    *,
    showing: Callable[[Any], dict[str, Any]] = lambda value: {"value": value},
    **options: Any,
) -> None:
    """Show a widget that edits the visit.

    `label` is Markdown, so never a visitor's text. `showing` gives the arguments that make it show a value.
    """
    held = screen().controls.setdefault(key, Control(key, value, edit))
    held.edit = edit
    # A value changed from elsewhere gets a new widget. A browser that lags would send the old value back,
    # and in the same widget that would look like an edit, and undo the taps in between.
    if held.value != value:
        held.renewals += 1
        held.value = value
    widget(label, key=held.key, on_change=take_entries, **showing(value), **options)


def text_box(
    label: str,
    key: str,
    value: str,
    edit: Callable[[str], None],
    *,
    widget: Callable[..., Any] = st.text_input,
    reason_in: DeltaGenerator | None = None,
    **options: Any,
) -> None:
    """Show a text box. Text that is refused stays in it, with the reason beneath it or in `reason_in`."""
    refused = (visit := session()).refused

    def enter(text: str) -> None:
        visit.refused.pop(key, None)
        try:
            edit(text)
        except InputError as error:
            visit.refused[key] = Refusal(text, str(error), value)

    if key in refused and refused[key].instead_of != value:
        del refused[key]
    refusal = refused.get(key)
    with st.container(gap="xsmall", width=options.pop("width", "stretch")):
        control(widget, label, key, refusal.text if refusal else value, enter, **options)
        with reason_in or st.empty():  # which clears the last reason at once, however long this run takes
            if refusal and refusal.reason:
                alert(refusal.reason)


def panel(label: str, key: str) -> DeltaGenerator | None:
    """An expander whose content is worked out only while it is open; None while it is shut."""
    expander = st.expander(label, key=key, on_change=take_entries)
    return expander if expander.open else None


def tabs(
    label: str, key: str, titles: Mapping[Any, str], value: Any, edit: Edit, *, named: bool = False, **options: Any
) -> None:
    """One of a few choices, as pills that wrap on a phone. The label shows only if they are `named`."""
    options = {"label_visibility": "visible" if named else "collapsed", "required": True} | options
    options |= {"options": list(titles), "format_func": titles.__getitem__, "wrap": True}
    control(
        st.pills, label, key, value, edit, showing=lambda choice: {"default": [choice] * (choice in titles)}, **options
    )


def choose(label: str, key: str, titles: Mapping[Any, str], value: Any, edit: Edit, **options: Any) -> None:
    """A drop-down. Unlike labels, its titles are shown as plain text."""

    def chosen(choice: Any) -> None:
        if choice in titles:  # the browser sends the title, which comes back as it is if it has changed meanwhile
            held.title = None
            edit(choice)

    def showing(choice: Any) -> dict[str, Any]:
        return {"index": None if choice is None else list(titles).index(choice)}

    options |= {"options": list(titles), "format_func": titles.__getitem__, "filter_mode": None}
    # The browser goes on showing the chosen title after that has changed, unless the widget is new.
    held = screen().controls.setdefault(key, Control(key, value, chosen))
    held.renewals += held.value == value and held.title is not None and held.title != titles.get(value)
    held.title = titles.get(value)
    control(st.selectbox, label, key, value, chosen, showing=showing, **options)


def _act(edit: Callable[[], object]) -> None:
    take_entries()
    with session().editing():
        edit()


def action(label: str, edit: Callable[[], None], **options: Any) -> None:
    """A button. A double tap counts once, unless its key starts with “quick”."""
    st.button(label, on_click=_act, args=(edit,), **options)


def menu(label: str, key: str, titles: Mapping[Any, str], edit: Edit) -> None:
    """A button that opens a list of choices."""
    chosen = partial(_act, lambda: edit(st.session_state[key]))
    st.menu_button(label, list(titles), key=key, on_click=chosen, format_func=titles.__getitem__, type="tertiary")


def upload(label: str, key: str, edit: Callable[[bytes], None]) -> None:
    def arrived() -> None:
        if file := st.session_state[key]:
            _act(lambda: edit(file.getvalue()))

    st.file_uploader(label, key=key, on_change=arrived, max_upload_size=1)


def upload_many(label: str, key: str, edit: Callable[[list[tuple[str, bytes]]], None], megabytes: int) -> None:
    """Show a box for several files. `edit` is given the name and content of each that has not been seen yet."""
    seen = screen().files_seen

    def arrived() -> None:
        files = [file for file in st.session_state[key] if file.file_id not in seen]
        seen.update(file.file_id for file in files)
        if files:
            _act(lambda: edit([(file.name, file.getvalue()) for file in files]))

    st.file_uploader(label, key=key, on_change=arrived, accept_multiple_files=True, max_upload_size=megabytes)


def download(label: str, text: str | Callable[[], str], name: str) -> None:
    """A download button; a function is called only when it is tapped.

    CSV gets a byte-order mark, without which Excel garbles accents.
    """
    kind, encoding = {"csv": ("text/csv", "utf-8-sig"), "html": ("text/html", "utf-8")}.get(
        name.rpartition(".")[2], ("application/json", "utf-8")
    )
    data = text.encode(encoding) if isinstance(text, str) else lambda: text().encode(encoding)
    st.download_button(label, data, name, kind, on_click="ignore", icon=":material/download:")


def plot(figure: Figure, key: str, alt: str, pick: Callable[[Any], None] | None = None) -> None:
    """Show a chart. `pick` is given the custom data of a point that is tapped."""

    def picked() -> None:
        if (points := st.session_state[key].selection.points) and pick and "customdata" in points[0]:
            _act(lambda: pick(points[0]["customdata"]))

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


def late_slot(place: DeltaGenerator | None = None) -> Slot:
    """Opens one spot for drawing, again and again. It is made late, so the last run's drawing stays up until then."""
    spot = cache(place.empty if place else st.empty)
    return lambda: spot().container()


def live(steps: Iterable[_Result], draw: Callable[[_Result, str], object], slot: Slot | None = None) -> _Result:
    """Draw results as they improve, here on the page, and return the last. New input stops this.

    `draw` is also given a suffix for its widgets' keys, which is empty for the last drawing only.
    """
    slot = slot or late_slot()
    due = time.monotonic() + _FIRST_DRAWING
    drawings = 0
    for result in steps:
        give_way()
        if time.monotonic() > due:
            drawings = drawings + 1
            with slot():
                draw(result, f"-{drawings}")
            due = time.monotonic() + _BETWEEN_DRAWINGS
    with slot():
        draw(result, "")
    return result


def page_places() -> list[DeltaGenerator]:
    """Places for a page's answer, its table, its chart, what the answer depends on, and the rest.

    That is their order on a phone. A wide screen has the second and the fourth in a column of their own.
    """
    with st.container(key="board"):
        right, left = st.container(key="right"), st.container(key="left")  # so that Tab reaches the table early
    sides = {"answer": left, "entry": right, "chart": left, "depends": right, "more": left}
    return [side.container(key=name) for name, side in sides.items()]


def main_and_side() -> tuple[DeltaGenerator, DeltaGenerator]:
    with st.container(key="board-wide"):
        return st.container(), st.container()
