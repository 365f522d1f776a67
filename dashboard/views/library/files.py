"""Files into the library, and the export out of it."""

from dataclasses import replace
from functools import partial

import streamlit as st

from analysis.evaluation.workers import Priority, working
from analysis.library import importing
from analysis.library.background import BACKGROUND
from analysis.library.exchange import MAX_EXPORT, read_contents, write_export
from analysis.library.store import Store
from analysis.library.visitors import VisitorsStore
from analysis.library.words import Doubt, added_sentence, doubts_of, encoding_sentence, undone_sentence
from dashboard.state.browsing import Upload
from dashboard.state.serving import MOST_SHARED_UPLOAD
from dashboard.state.visit import Visit
from dashboard.views.library import keeping
from dashboard.widgets.controls import action, download, upload_many
from dashboard.widgets.safe_text import alert, say
from dashboard.widgets.sheet_options import encoding_choice, sheet_options
from engine import InputError
from engine.formats.files import MAX_BYTES, is_in_code_page
from engine.names import split_names

# For each assumption of an import: the button that says otherwise, and what that says.
_REMEDIES = {
    Doubt.THEIRS: ("It is my own export", {"mine": True}),
    Doubt.MINE: ("It is someone else’s", {"mine": False}),
    Doubt.NOT_REPLACED: ("Take the file’s date and names", {"replacing": True}),
    Doubt.STRANGERS: ("It corrects their names", {"replacing": True}),
}


def show(visit: Visit, store: Store) -> None:
    state = visit.browsing

    def arrived(files: list[tuple[str, bytes]]) -> None:
        _add(visit, store, Upload(files))

    def again(**said: bool) -> None:
        """Add the last files afresh, with more said of them."""
        if state.upload.undoing and state.upload.undoing == importing.last_import(store):
            importing.undo(store, leaving_copies=False)
        _add(visit, store, replace(state.upload, **said))  # type: ignore[arg-type]

    def retry_unread() -> None:
        if state.upload.unread:
            _add(visit, store, Upload(state.upload.unread))

    def undo() -> None:
        state.upload = Upload(report=f"{undone_sentence(*importing.undo(store))} Deleted games can be restored.")

    megabytes = MOST_SHARED_UPLOAD if isinstance(store, VisitorsStore) else MAX_EXPORT // MAX_BYTES
    upload_many("Saved games, score sheets, workbooks or an export", "library-files", arrived, megabytes)
    upload = state.upload
    with st.container():
        if upload.report:
            (alert if upload.is_correction else say)(upload.report)
        for fault in upload.faults:
            alert(fault)
        for doubt, words in upload.doubts.items():
            alert(words)
            if doubt is Doubt.ENCODING:
                encoding_choice("library", visit, again)
            else:
                label, said = _REMEDIES[doubt]
                action(label, partial(again, **said))
    with st.container(horizontal=True):
        if upload.is_correction:
            action("Replace the stored game", partial(again, replacing=True), type="primary")
            action("Keep both", partial(again, replacing=False))
        elif importing.last_import(store):
            action("Undo the last import", undo)
    sheet_options("library", visit.new_game, retry_unread)
    download("Export everything", partial(write_export, store), "nothanks-library.json")
    if isinstance(store, VisitorsStore):
        keeping.show_limits(store)


@working(Priority.BACKGROUND)  # so that a large one leaves the server to those who want an answer
def _add(visit: Visit, store: Store, said: Upload) -> None:
    """Add the uploaded files. One that cannot be read is named, and is tried again when more is said of it."""
    form = visit.new_game
    upload = Upload(said.files, said.replacing, said.mine)
    read = []
    for name, data in upload.files:
        try:
            read.append(read_contents(data, split_names(form.seat_order) or None, form.sheet_rules, visit.code_page))
        except InputError as error:
            upload.faults.append(f"{name} was not added. {error}")
            upload.unread.append((name, data))
            if is_in_code_page(data):
                upload.doubts[Doubt.ENCODING] = encoding_sentence(visit.code_page, [])
    earlier = importing.last_import(store)
    try:
        imported = importing.add(store, read, replacing=upload.replacing, mine=upload.mine, now=visit.now)
        upload.report = added_sentence(imported) if read else ""
        upload.doubts |= doubts_of(imported)
    except importing.CorrectionError as error:
        upload.report = str(error)
        upload.is_correction = True
    upload.undoing = "" if (last := importing.last_import(store)) == earlier else last
    visit.browsing.upload = upload
    BACKGROUND.wake(store)
