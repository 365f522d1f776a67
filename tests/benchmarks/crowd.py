"""A server under a crowd: `python -m tests.benchmarks.crowd` prints its waits, memory, threads and files."""

import random
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from analysis.library.visitors import DataFolder, Limits, hashed
from dashboard.state.serving import KEY_COOKIE
from tests.benchmarks.classroom import CARDS, TABLE, Pupil, peak_megabytes
from tests.driving import hosting

VISITORS = 100
SECONDS_BETWEEN_ACTS = 10
ACTS = 5


def _act(visitor, position, seed, until):
    """The seconds until the verdict, and whether the page was complete before the next act."""
    started, first = time.perf_counter(), None
    visitor.ask(f"p={position}&seed={seed}")
    while first is None or time.perf_counter() < until:
        try:
            message = ForwardMsg.FromString(visitor.socket.recv(until - time.perf_counter() if first else 60))
        except TimeoutError:
            assert first, "no verdict came"
            break
        assert not message.delta.new_element.HasField("exception")
        if first is None and f'data-position="{position}"' in message.delta.new_element.html.body:
            first = time.perf_counter() - started
        if first and message.HasField("script_finished"):
            return first, True
    return first, False


def hold_crowd(address, visitors=VISITORS, gap=SECONDS_BETWEEN_ACTS, acts=ACTS):
    """Each act opens a table that nobody has asked about, which is the costliest thing that a tap can do there."""

    def visit(number, visitor):
        rng, found = random.Random(number), []
        due = started + rng.uniform(0, gap)
        for act, card in enumerate(rng.sample(CARDS, acts)):
            time.sleep(max(due - time.perf_counter(), 0))
            due += gap
            found.append(_act(visitor, f"{card}:{TABLE}", 1000 + acts * number + act, due))
        return found

    with ExitStack() as stack, ThreadPoolExecutor(visitors) as threads:
        crowd = [Pupil(address, stack, f"{KEY_COOKIE}={number}") for number in range(visitors)]
        crowd[0].open(f"p=3:{TABLE}")
        started = time.perf_counter()
        return [each for found in threads.map(visit, range(visitors), crowd) for each in found]


def open_libraries(address, data, numbers):
    """Give each of these visitors a library, and have them open it."""
    folder = DataFolder(Path(data), Limits(new_libraries_an_hour=10**6))
    for number in numbers:
        folder.library_of(hashed(str(number))).set_own_name("Ann")
        with ExitStack() as stack:
            visitor = Pupil(address, stack, f"{KEY_COOKIE}={number}")
            message = BackMsg()
            message.rerun_script.page_name = "library"
            visitor.socket.send(message.SerializeToString())
            while not ForwardMsg.FromString(visitor.socket.recv(timeout=60)).HasField("script_finished"):
                pass


def threads_and_files(server):
    return [len(list(Path(f"/proc/{server.pid}/{name}").iterdir())) for name in ("task", "fd")]


def print_waits():
    with tempfile.TemporaryDirectory() as data, hosting(data) as (url, process):
        waits, completed = zip(*hold_crowd(url), strict=True)
        median, slow = (statistics.quantiles(waits, n=20)[at] for at in (9, 18))
        print(f"{len(waits)} verdicts: median {median:.2f} s, 95th percentile {slow:.2f} s.")
        print(f"{sum(completed)} pages were complete before the next act. Peak memory: {peak_megabytes(process)} MB.")


def print_growth():
    with tempfile.TemporaryDirectory() as data, hosting(data) as (url, process):
        for libraries in (range(10), range(10, 1000), range(1000, 10_000)):
            open_libraries(url, data, libraries)
            time.sleep(1)
            threads, files = threads_and_files(process)
            print(
                f"{libraries.stop:,} libraries: {threads} threads, {files} files, {peak_megabytes(process)} MB at most."
            )


if __name__ == "__main__":
    print_waits()
    print_growth()
