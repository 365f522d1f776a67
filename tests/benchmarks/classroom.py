"""Thirty sessions on one server: `python -m tests.benchmarks.classroom` prints their waits and its memory.

Each session speaks Streamlit's own protocol, since thirty browsers would measure the browsers.
"""

import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import parse_qs

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

from analysis.advice.cache import settled
from analysis.advice.question import Question
from dashboard.state.serving import KEY_COOKIE, MOST_SHARED_DEALS
from dashboard.widgets.verdict_card import verdict_card
from engine.names import DEFAULT_NAMES
from tests.driving import hosting

CLASS = 30
TABLE = "2/20,22:6/7-9,30:12/14:13"
CARDS = [card for card in range(3, 36) if card not in (7, 8, 9, 14, 20, 22, 30)]


class Pupil:
    def __init__(self, address, stack, cookie=""):
        url = f"{address.replace('http', 'ws')}/_stcore/stream"
        options = {"origin": address, "additional_headers": {"Cookie": cookie}, "max_size": None, "proxy": None}
        self.socket = stack.enter_context(connect(url, **options))
        self.shown = []

    def ask(self, link):
        message = BackMsg()
        message.rerun_script.query_string = link
        self.socket.send(message.SerializeToString())

    def open(self, link):
        """The seconds until the first verdict, and until the page is complete."""
        started, cards, first = time.perf_counter(), [], None
        self.ask(link)
        while not (message := ForwardMsg.FromString(self.socket.recv(timeout=120))).HasField("script_finished"):
            assert not message.delta.new_element.HasField("exception")
            cards += [body for body in [message.delta.new_element.html.body] if 'class="verdict' in body]
            first = first or (bool(cards) and time.perf_counter() - started)
        seconds, fields = time.perf_counter() - started, parse_qs(link)
        own = f'data-position="{fields["p"][0]}"'
        assert all(own in card for card in cards), "a session was shown another's position"
        self.shown.append((fields["p"][0], int(fields.get("seed", [0])[0]), cards[-1]))
        return first, seconds

    def check_answers(self):
        """Afterwards, so as not to compete with the server for the cores."""
        for position, seed, card in self.shown:
            advice = settled(Question.of(position, seed=seed).settling)
            assert card == verdict_card(advice, DEFAULT_NAMES[:3]), "a session was left another answer"


def different_links(seed):
    return [f"p={CARDS[n % len(CARDS)]}:{TABLE}&seed={seed + n // len(CARDS)}" for n in range(CLASS)]


def peak_megabytes(server):
    status = Path(f"/proc/{server.pid}/status")
    return int(status.read_text().split("VmHWM:")[1].split()[0]) // 1024 if status.exists() else None


def hold_class(address, size=CLASS):
    """The waits in each situation."""
    with ExitStack() as stack, ThreadPoolExecutor(CLASS) as threads:
        teacher, *pupils = (Pupil(address, stack, f"{KEY_COOKIE}={number}") for number in range(size + 1))
        teacher.open(f"p=3:{TABLE}&seed=99")
        waits = {"one alone": [teacher.open(link) for link in different_links(10)[:size]]}
        waits["all open one link"] = list(threads.map(Pupil.open, pupils, [f"p=21:{TABLE}"] * CLASS))
        waits["all change at once"] = list(threads.map(Pupil.open, pupils, different_links(20)))
        teacher.ask(f"p=21:{TABLE}&rollouts={MOST_SHARED_DEALS}")
        waits["one beside a deep run"] = [pupils[0].open(link) for link in different_links(30)[: size // 3]]
    for pupil in (teacher, *pupils):
        pupil.check_answers()
    return waits


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, hosting(folder) as (url, process):
        for situation, waits in hold_class(url).items():
            for until, seconds in zip(("verdict", "all"), zip(*waits, strict=True), strict=True):
                print(
                    f"{situation:24}{until:8} median {statistics.median(seconds):5.2f} s, longest {max(seconds):5.2f} s"
                )
        print(f"Peak memory: {peak_megabytes(process)} MB")
