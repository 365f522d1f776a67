"""Every single slip at every row of whole games, and how often the message names that row.

python -m tests.benchmarks.slips [GAMES]
"""

import random
import re
import sys
from collections import Counter, defaultdict

from engine import InputError
from engine.formats.saved_game import read_game
from tests.helpers import random_record

KINDS = ("doubled", "dropped", "swapped", "card", "name", "chips")


def slipped(record, kind, index, rng):
    """The rows with one slip, and the numbers of the rows that it touches."""
    rows = [[entry.card, record.names[entry.taker], entry.chips] for entry in record.entries]
    card, name, chips = row = rows[index]
    touched = {index + 2}
    if kind == "doubled":
        rows.insert(index, row)
        touched = {index + 3}
    elif kind == "dropped":
        del rows[index]
    elif kind == "swapped":
        rows[index : index + 2] = rows[index : index + 2][::-1]
        touched.add(index + 3)
    elif kind == "card":
        row[0] = rng.choice([other for other in (card - 1, card + 1, card + 10, int(str(card)[::-1])) if other != card])
    elif kind == "name":
        row[1] = rng.choice([name + "x", *(other for other in record.names if other != name)])
    else:
        row[2] = rng.choice([other for other in (chips - 2, chips - 1, chips + 1, chips + 2, chips + 10) if other >= 0])
    return "card,taker,chips\n" + "".join(",".join(map(str, row)) + "\n" for row in rows), touched


def outcomes(record, players, rng):
    """(kind, outcome) for each slip: its row is named “first”, “also” or “not”, or the sheet is still “possible”."""
    for kind in KINDS:
        for index in range(len(record.entries)):
            text, touched = slipped(record, kind, index, rng)
            try:
                read_game(text.encode(), players)
            except InputError as error:
                named = [int(number) for number in re.findall(r"[Rr]ow (\d+)", str(error))]
                yield kind, "first" if touched & set(named[:1]) else "also" if touched & set(named) else "not"
            else:
                yield kind, "possible"


def main(games):
    rng, counts = random.Random(0), defaultdict(Counter)
    for seed in range(games):
        record = random_record(1000 + seed, 3 + seed % 5, passing=0.85)
        for players in (record.names, None):
            for kind, outcome in outcomes(record, players, rng):
                counts[kind][outcome] += 1
                counts["all"][outcome] += 1
    for kind in (*KINDS, "all"):
        found = counts[kind]
        refused = found.total() - found["possible"]
        print(
            f"{kind:8} {found.total():6} sheets, {refused:6} refused; row named first {found['first'] / refused:.1%}, "
            f"at all {(found['first'] + found['also']) / refused:.1%}"
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 20)
