"""How the time of an import grows with its games: `python -m tests.benchmarks.large_import`."""

import tempfile
import time
from pathlib import Path

from analysis.library import importing
from analysis.library.store import Store
from analysis.library.stored_game import StoredGame
from tests.helpers import random_record

SIZES = (1000, 6000)


def seconds_to_add(games, *, is_export):
    """Into an empty library, and then again."""
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(2):
            start = time.perf_counter()
            importing.add(Store(Path(folder, "library")), [importing.Contents(games, is_export)])
            yield time.perf_counter() - start


if __name__ == "__main__":
    games = [StoredGame.of(random_record(seed), None) for seed in range(SIZES[-1])]
    for kind in ("sheets", "export"):
        small, large = (list(seconds_to_add(games[:size], is_export=kind == "export")) for size in SIZES)
        for when, few, many in zip(("new", "again"), small, large, strict=True):
            print(
                f"{kind}, {when}: {few:.1f} s for {SIZES[0]:,} games, and {many / few:.1f} times that for {SIZES[1]:,}"
            )
