"""Any what-if view: its finding, its chart as that fills in, and its downloads."""

from collections.abc import Callable
from typing import Any

import pandas as pd
import streamlit as st
from plotly.graph_objects import Figure

from analysis.what_if import export
from analysis.what_if.compare import Comparison
from analysis.what_if.study import Snapshot, Study
from dashboard.widgets.controls import download, live, plot, progress_bar
from dashboard.widgets.safe_text import alert, say
from dashboard.widgets.session import session


def show_study(
    study: Study,
    chart: Callable[[pd.DataFrame], Figure],
    note: str,
    pick: Callable[[Any], None] | None = None,
    below: Callable[[], None] = lambda: None,
) -> Snapshot:
    """Show a study's finding and chart as they fill in, and its exports. `below` draws what follows the chart."""

    def draw(snapshot: Snapshot, suffix: str) -> None:
        if snapshot.finding:
            say(snapshot.finding, "lead finding")
        else:
            st.html(progress_bar(snapshot.progress, "Working where the answer is in doubt"))
        if not snapshot.frame.empty:
            plot(
                chart(snapshot.frame),
                f"{study.view}{suffix}",
                snapshot.finding or "A chart that is still filling in",
                pick,
            )

    snapshot = live(study.snapshots(), draw)
    for warning in study.question.position.warnings:
        alert(warning)
    beneath = st.container()
    say(note, "note")
    visit = session()
    draft = visit.exploring.pins[0].draft if isinstance(study, Comparison) else visit.draft
    is_of_the_table = draft.is_named and "position" in snapshot.frame
    names = draft.position_names if is_of_the_table else ()
    with st.popover("Export", icon=":material/download:"):
        download("CSV", export.write_csv(snapshot.frame, names), f"{study.view}.csv")
        download("JSON", export.write_json(study, snapshot, names), f"{study.view}.json")
        again = f"The command “nothanks reproduce {study.view}.json” gives the same numbers again."
        say(f"{again} For an image, use the camera at the chart's corner.", "note")
    with beneath:
        below()
    return snapshot
