"""Ten online tables of five: `python -m tests.benchmarks.tables` prints how soon a move shows on the other phones.

Each player moves one to three seconds after their turn has shown. Afterwards all fifty only wait.
"""

import os
import random
import re
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from analysis.library.visitors import hashed
from dashboard.state.rooms import Kind, Rooms
from dashboard.state.shared_table import Place, SharedTable
from tests.benchmarks.device import Device
from tests.driving import hosting

TABLES = 10
PLAYERS = 5
SECONDS = 90  # of play
WAITING = 20  # seconds


def opened(rooms, keys):
    places = [Place(f"Name {key}", hashed(key), has_library=True) for key in keys]
    table = SharedTable(True, places, {}, 1, "mixed")
    table.start()
    return rooms.open(Kind.TABLE, places[0].member, str(table))


def play(device, rng, until):
    """By ply: when this phone tapped the move that made it, and when it first showed it."""
    tapped, shown, html = {}, {}, device.data["html"]
    while time.monotonic() < until:
        ply = int(re.search(r'data-ply="(\d+)"', html)[1])
        shown.setdefault(ply, time.monotonic())
        if moves := re.findall(r'data-tap="(play \w+)" aria-label="\w+">', html):
            time.sleep(rng.uniform(1, 3))
            tapped[ply + 1] = time.monotonic()
            html = device.run(moves[-1] if rng.random() < 0.8 else moves[0])
        elif device.wait():
            html = device.run()
    return tapped, shown


def wait(device, until):
    while time.monotonic() < until:
        if device.wait():
            device.run()


def processor_seconds(server):
    fields = Path(f"/proc/{server.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def share_of_a_core(server, work):
    before, started = processor_seconds(server), time.monotonic()
    result = work()
    return result, (processor_seconds(server) - before) / (time.monotonic() - started)


def main(folder, address, server):
    rooms = Rooms(Path(folder, "rooms.sqlite"))
    keys = [[f"{table}.{seat}" for seat in range(PLAYERS)] for table in range(TABLES)]
    with ExitStack() as stack, ThreadPoolExecutor(TABLES * PLAYERS) as threads:
        codes = [opened(rooms, each) for each in keys]
        pairs = zip(codes, keys, strict=True)
        devices = [Device(address, stack, key, "game", f"room={code}", "game") for code, some in pairs for key in some]
        until = time.monotonic() + SECONDS
        logs, busy = share_of_a_core(
            server, lambda: list(threads.map(lambda n: play(devices[n], random.Random(n), until), range(len(devices))))
        )
        list(threads.map(Device.run, devices))
        until = time.monotonic() + WAITING
        _, idle = share_of_a_core(server, lambda: list(threads.map(lambda device: wait(device, until), devices)))
    lags = []
    for first in range(0, len(logs), PLAYERS):
        table = logs[first : first + PLAYERS]
        taps = {ply: time for tapped, _ in table for ply, time in tapped.items()}
        for tapped, shown in table:  # a phone that skipped a ply showed it with the next
            others = (ply for ply in taps if ply not in tapped and ply <= max(shown))
            lags += [shown[min(each for each in shown if each >= ply)] - taps[ply] for ply in others]
    median, high = statistics.median(lags), statistics.quantiles(lags, n=20)[-1]
    print(f"{len(lags):,} times, a move showed on another phone: median {median:.2f} s, 95th percentile {high:.2f} s.")
    print(f"The server used {busy:.0%} of one core in play, and {idle:.1%} while all {len(devices)} phones waited.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data, hosting(data) as (url, process):
        main(data, url, process)
