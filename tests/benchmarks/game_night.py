"""A library of a thousand games on a server: `python -m tests.benchmarks.game_night` prints how long its pages take."""

import statistics
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from analysis.library.friends import friends_in
from analysis.library.grades import grading_of
from analysis.library.store import Store
from analysis.library.stored_game import StoredGame
from analysis.library.tips import tips_against
from analysis.play.setup import Setup
from analysis.players.model import default_model
from tests.benchmarks.classroom import Pupil, different_links
from tests.driving import serving
from tests.helpers import add_games, played_record

GAMES = 1000
STYLES = {"Bo": "beginner", "Cy": "hoarder", "Di": "chaser", "Ed": "careful"}


def filled(path):
    store = Store(path)
    tables = [list(STYLES)[first : first + 2] for first in range(3)]
    records = (
        played_record(n, ["mixed", *map(STYLES.get, tables[n % 3])], ("You", *tables[n % 3])) for n in range(GAMES)
    )
    add_games(store, [StoredGame.of(record, Setup()) for record in records])
    for friend in friends_in(store).values():
        tips_against(store, friend, default_model())
    return store


def seconds_to_open(visitor, link, expected):
    message, started, shown = BackMsg(), time.perf_counter(), b""
    message.rerun_script.page_name, message.rerun_script.query_string = "library", link
    visitor.socket.send(message.SerializeToString())
    while not ForwardMsg.FromString(data := visitor.socket.recv(timeout=120)).HasField("script_finished"):
        shown += data
    assert expected.encode() in shown
    return time.perf_counter() - started


def main(folder):
    store = filled(folder / "library.sqlite")
    with ExitStack() as stack:
        servers = (stack.enter_context(serving(folder, library=library)) for library in (store.path, None))
        storing, plain = (Pupil(address, stack) for address, _ in servers)
        for link, expected in (
            ("shelf=games", f"{GAMES:,} games"),
            ("shelf=friends&friend=Cy", "How to play against Cy"),
        ):
            waits = [seconds_to_open(storing, link, expected) for _ in range(6)][1:]
            print(f"{link:24} median {statistics.median(waits):.2f} s, longest {max(waits):.2f} s")
        plain.open(different_links(1)[0])
        waits = {storing: [], plain: []}
        for link in different_links(5):
            # The grading has started again before the first verdict, and not yet before the second.
            for (visitor, found), pause in zip(waits.items(), (1.5, 0.7), strict=True):
                time.sleep(pause)
                found.append(visitor.open(link)[0])
        medians = list(map(statistics.median, waits.values()))
        graded = len(grading_of(store, default_model()).graded)
    print(
        f"A verdict while {graded} games were graded: {medians[0]:.3f} s, {medians[0] / medians[1]:.2f} times as long"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
