"""Sixty phones vote on one server: `python -m tests.voting` prints how far the projector lags.

Each session speaks Streamlit's own protocol, and asks for its part of the page as often as a browser would.
"""

import json
import random
import re
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from streamlit.components.v2.bidi_component.main import _make_trigger_id
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from analysis.library.visitors import hashed
from dashboard.state.classroom import code_of
from dashboard.state.serving import KEY_COOKIE
from tests.classroom import Pupil
from tests.driving import serving

PHONES = 60
SECONDS = 8  # within which they all tap


class Device(Pupil):
    def __init__(self, address, stack, token, page, link):
        super().__init__(address, stack, cookie=f"{KEY_COOKIE}={token}")
        self.page, self.link, self.part, self.interval = page, link, "", 0
        self.page_hash = ""
        self.run()

    def run(self, tap=None):
        message = BackMsg()
        rerun = message.rerun_script
        rerun.page_name, rerun.query_string, rerun.fragment_id = self.page, self.link, self.part
        rerun.page_script_hash = self.page_hash
        if tap:
            report = {"id": "device", "screen": self.data["screen"], "waiting": [[1, tap]]}
            trigger = json.dumps([{"event": "taps", "value": report}])
            rerun.widget_states.widgets.add(id=_make_trigger_id(self.surface, "events"), json_trigger_value=trigger)
        self.socket.send(message.SerializeToString())
        while not (answer := ForwardMsg.FromString(self.socket.recv(timeout=120))).HasField("script_finished"):
            element = answer.delta.new_element
            assert not element.HasField("exception")
            if answer.HasField("navigation"):
                self.page_hash = answer.navigation.page_script_hash
            elif answer.HasField("auto_rerun"):
                self.part, self.interval = answer.auto_rerun.fragment_id, answer.auto_rerun.interval
            elif 'class=\\"slide' in element.bidi_component.json:
                self.surface, self.data = element.bidi_component.id, json.loads(element.bidi_component.json)
        return self.data["html"]


def hold_vote(address, phones=PHONES, seconds=SECONDS):
    """The seconds from each tap until the projector counted it, and those from the first tap to the last."""
    rng, done, tapped, counted = random.Random(0), threading.Event(), [], []
    with ExitStack() as stack, ThreadPoolExecutor(phones) as threads:
        teacher = Device(address, stack, "teacher", "learn", "topic=lessons&lesson=price&teach=1&present=1")
        link = f"code={code_of(hashed('teacher'), 1)}"
        devices = list(threads.map(lambda n: Device(address, stack, f"phone{n}", "class", link), range(phones)))

        def take_part(device, answer, delay, phase):
            time.sleep(phase)
            for _ in range(int(delay // device.interval)):
                time.sleep(device.interval)
                device.run()
            tap = re.search(f'data-tap="(vote [^"]* {answer})"', device.data["html"])[1]
            tapped.append(time.monotonic())
            for _ in range(2):  # as a browser repeats a tap that it has no answer to
                assert f"You answered “{answer}”" in device.run(tap)
            while not done.wait(device.interval):
                device.run()

        answers = ["Take" if n % 3 else "Pass" for n in range(phones)]
        plans = [(*pair, rng.uniform(0, seconds), rng.uniform(0, 2)) for pair in zip(devices, answers, strict=True)]
        voters = [threads.submit(take_part, *plan) for plan in plans]
        deadline = time.monotonic() + 60
        while len(counted) < phones and time.monotonic() < deadline:
            time.sleep(teacher.interval)
            count = int(re.search(r"(\d+) of \d+ phone", teacher.run())[1])
            counted += [time.monotonic()] * (count - len(counted))
        done.set()
        for voter in voters:
            voter.result()
        teacher.link, teacher.part = f"{teacher.link}&guessed=0:", ""
        revealed = [int(votes) for votes in re.findall(r"(\d+) <small>of the class", teacher.run())]
    assert revealed == [answers.count("Take"), answers.count("Pass")], "a vote was lost, or counted twice"
    return [seen - sent for sent, seen in zip(sorted(tapped), counted, strict=True)], max(tapped) - min(tapped)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, serving(folder) as (url, _):
        lags, span = hold_vote(url)
    print(f"{len(lags)} phones voted within {span:.1f} s, and each was counted once.")
    print(f"The projector was {sum(lags) / len(lags):.2f} s behind on average, and {max(lags):.2f} s at most.")
