"""A fixed workload. Times are given in games of a plain Python loop timed in the same run."""

import hashlib
import json
import os
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

import numpy as np

from analysis.advice.advising import advise
from analysis.advice.cache import clear_cache
from analysis.advice.explanation import explain
from analysis.advice.question import Question
from analysis.dev.measures.sample import Measurement, Sample
from analysis.evaluation.workers import thread_count
from analysis.library import importing
from analysis.library.friends import friend_named, full_reading
from analysis.library.store import Store
from analysis.library.stored_game import StoredGame
from analysis.notebook.games import arena, simulate
from analysis.play.bots import bot
from analysis.players.model import Model
from analysis.players.sample_games import real_positions
from analysis.review.reviews import review
from analysis.what_if.decision_map import DecisionMap
from analysis.what_if.prices import PriceList
from analysis.what_if.rules import Effect, RuleChanges
from analysis.what_if.variations import Axis
from engine import Position
from engine.game import shuffled_deck
from engine.position_text import EXAMPLE
from engine.record import Record
from engine.table import Table

_OPENING = Position.parse("25:0/-:11/-:11/-:11")
_Result = TypeVar("_Result")


def _plain_games(count: int) -> None:
    """Play the benchmark's unit: games of three threshold-8 players, written without a thought for speed."""
    rng = random.Random(0)
    cards = list(range(3, 36))
    for _ in range(count):
        hands: list[set[int]] = [set(), set(), set()]
        stacks = [11, 11, 11]
        turn = 0
        for card in rng.sample(cards, 24):
            pot = 0
            while stacks[turn] > 0:
                hand = hands[turn]  # the cost is spelt out, since a call here would flatter every ratio
                if (0 if card - 1 in hand else card) - (card + 1 if card + 1 in hand else 0) <= pot + 8:
                    break
                stacks[turn] -= 1
                pot = pot + 1
                turn = (turn + 1) % 3
            hands[turn].add(card)
            stacks[turn] += pot


def _timed(job: Callable[[], _Result]) -> tuple[float, _Result]:
    clear_cache()
    start = time.perf_counter()
    result = job()
    return time.perf_counter() - start, result


def _verdict(position: Position) -> str:
    """Work out a verdict, with the look at strong players that tells whether it is a bet."""
    return str(advise(position).to_dict()["best"])


def _played_game(seed: int = 0) -> Record:
    record = Record(("A", "B", "C"), Table.new(3))
    bots = [bot("mixed", seat) for seat in range(3)]
    for card in shuffled_deck(random.Random(seed)):
        record = record.reveal(card)
        while (table := record.table).card:
            record = record.play(bots[table.turn].choose(table.position()))
    return record


def _simulating(bots: str, games: int) -> dict[str, Any]:
    """The time that `simulate` takes, as a multiple of what `arena` takes for the same games."""
    simulate(bots, games=1)  # so that no compiling is timed
    jobs = (partial(simulate, bots, games=games, rotate=True, progress=False), partial(arena, bots, games=games))
    seconds, arenas = np.median([[_timed(job)[0] for job in jobs] for _ in range(3)], axis=0).tolist()
    return {"work": f"simulate {bots}", "seconds": seconds, "arena_ratio": seconds / arenas}


def _friends_reading(games: int, model: Model) -> float:
    """The seconds until a friend's page has its record and reading, with nothing kept from before."""
    with TemporaryDirectory() as folder:
        store = Store(Path(folder) / "library.sqlite")
        for seed in range(games):
            importing.add(store, [importing.Contents([StoredGame.of(_played_game(seed), None)])])
        return _timed(lambda: full_reading(store, friend_named(store, "A"), model))[0]


def _first_verdict() -> float:
    """The seconds from a start with no compiled code."""
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-c", f"import analysis; analysis.advise({EXAMPLE!r}).is_bet"]
        return _timed(partial(subprocess.run, command, env=os.environ | {"NOTHANKS_CACHE": folder}, check=True))[0]


def _waits(sample: Sample) -> dict[str, float]:
    """Time the other things that pages keep people waiting for. A small scale leaves out the longest."""
    opening = Question.of(_OPENING, rollouts=None if sample.scale >= 1 else 16)
    positions = real_positions(np.random.default_rng(1), sample.size(30), sample.model)

    def explained(position: Position) -> object:
        return explain(position).to_dict()

    times = {
        "median explanation": statistics.median(_timed(partial(explained, each))[0] for each in positions),
        "an opening's price at each stack": _timed(PriceList(opening, Axis.CHIPS).result)[0],
        "a friend's reading": _friends_reading(sample.size(20), sample.model),
    }
    if sample.scale >= 1:
        for effect in Effect:
            times[f"house rules: {effect}"] = _timed(RuleChanges(opening, effect=effect, alone=True).result)[0]
        times["first verdict after installing"] = _first_verdict()
    return times


def bench(sample: Sample) -> Measurement:
    plain = sample.size(10_000)
    unit = statistics.median(_timed(partial(_plain_games, plain))[0] for _ in range(3)) / plain
    rows: list[dict[str, Any]] = []
    results: list[object] = []
    for name, style, deals in (("threshold-8", "threshold-8", 600_000), ("default", None, 60_000)):
        seconds, advice = _timed(partial(advise, _OPENING, styles=style, rollouts=sample.size(deals)))
        spread = sum(value.win.mean * (1 - value.win.mean) for value in (advice.taking, advice.passing))
        worth = 2 * spread / max(advice.edge.win.error, 1e-9) ** 2  # the unpaired games that would give this error
        rows.append({"work": f"{name} rollouts", "seconds": seconds, "speed_ratio": worth * unit / seconds})
        results.append([advice.edge.to_dict(), advice.plans[-1].laps])

    verdicts = [
        _timed(partial(_verdict, p))
        for p in sample.each(real_positions(np.random.default_rng(0), sample.size(200), sample.model))
    ]
    results += [best for _, best in verdicts]
    study = DecisionMap(Question.of(_OPENING), size=min(sample.size(12), 12))
    game = _played_game()
    map_seconds, picture = _timed(study.result)
    size = None if sample.scale >= 1 else 64
    own_seconds = _timed(lambda: review(game, seat=0, rollouts=size).story(0))[0]
    review_seconds, reviewed = _timed(partial(review, game, rollouts=size))
    results += [list(picture.frame.edge_win.fillna(0)), [each.graded.grade for each in reviewed.decisions]]
    times = {
        "median verdict": statistics.median(seconds for seconds, _ in verdicts),
        "slowest verdict": max(seconds for seconds, _ in verdicts),
        "first picture of a map": _timed(lambda: next(study.snapshots()))[0],
        "whole map": map_seconds,
        "three-player review: first screen": own_seconds,
        "three-player review: everyone": own_seconds + review_seconds,
    }
    times |= _waits(sample)
    rows += [
        {"work": work, "seconds": seconds, "plain_games": round(seconds / unit)} for work, seconds in times.items()
    ]
    reading = reviewed.readings[-1].readings[0]
    update = statistics.median(_timed(partial(reading.after, _OPENING, "pass"))[0] for _ in range(101))
    rows.append({"work": "reading one move", "seconds": update, "plain_games": round(update / unit)})
    rows.append(_simulating("expert,mixed,mixed", sample.size(30_000)))
    rows.append(_simulating(",".join(["threshold-8"] * 3), sample.size(150_000)))
    signature = hashlib.sha256(json.dumps(results).encode()).hexdigest()[:12]
    return {"threads": thread_count(), "plain_games_a_second": round(1 / unit), "signature": signature, "rows": rows}
