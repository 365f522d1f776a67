"""Sixty phones vote on one server: `python -m tests.benchmarks.voting` prints how far the projector lags."""

import random
import re
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from analysis.library.visitors import hashed
from dashboard.state.classroom import Classroom
from dashboard.state.rooms import Kind, Rooms
from tests.benchmarks.device import Device
from tests.driving import hosting

PHONES = 60
SECONDS = 8  # within which they all tap


def hold_vote(address, rooms, phones=PHONES, seconds=SECONDS):
    """The seconds from each tap until the projector counted it, and those from the first tap to the last."""
    rng, tapped, counted = random.Random(0), [], []
    code = rooms.open(Kind.CLASS, hashed("teacher"), str(Classroom()))
    with ExitStack() as stack, ThreadPoolExecutor(phones) as threads:
        teacher = Device(
            address, stack, "teacher", "learn", f"topic=lessons&lesson=price&class={code}&present=1", "slide"
        )
        devices = [Device(address, stack, f"phone{n}", "class", f"code={code}", "class") for n in range(phones)]

        def take_part(device, answer, delay):
            time.sleep(delay)
            tap = re.search(f'data-tap="(vote [^"]* {answer})"', device.data["html"])[1]
            tapped.append(time.monotonic())
            assert f"You answered “{answer}”" in device.run(tap)

        answers = ["Take" if n % 3 else "Pass" for n in range(phones)]
        voters = [
            threads.submit(take_part, *each, rng.uniform(0, seconds)) for each in zip(devices, answers, strict=True)
        ]
        deadline = time.monotonic() + 60
        while len(counted) < phones and time.monotonic() < deadline:
            teacher.wait()
            count = int(re.search(r"(\d+) of \d+ phone", teacher.run())[1])
            counted += [time.monotonic()] * (count - len(counted))
        for voter in voters:
            voter.result()
        revealed = [int(votes) for votes in re.findall(r"(\d+) <small>of the class", teacher.run("forward"))]
    assert revealed == [answers.count("Take"), answers.count("Pass")], "a vote was lost, or counted twice"
    return [seen - sent for sent, seen in zip(sorted(tapped), counted, strict=True)], max(tapped) - min(tapped)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, hosting(folder) as (url, _):
        lags, span = hold_vote(url, Rooms(Path(folder, "rooms.sqlite")))
    print(f"{len(lags)} phones voted within {span:.1f} s, and each was counted once.")
    print(f"The projector was {sum(lags) / len(lags):.2f} s behind on average, and {max(lags):.2f} s at most.")
