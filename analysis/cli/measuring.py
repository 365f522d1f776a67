"""nothanks arena, nothanks simulate, nothanks bench and nothanks measure."""

import argparse
import json
import pkgutil
from dataclasses import replace
from typing import Any

import pandas as pd

from analysis.cli.advising import announce_compiling
from analysis.cli.parser import MEASURES
from analysis.cli.terminal import checked_scale, note, print_json, print_result, progress_bar, write_file
from analysis.cli.warm_up import warm_up
from analysis.dev.measures.sample import Measurement, Sample
from analysis.notebook.games import Batch
from analysis.play.lineup import Lineup
from analysis.play.tournament import running_results
from analysis.players.model import default_model
from analysis.players.version import model_name
from analysis.teaching import figures
from analysis.what_if.export import rows_of
from engine import InputError


def _bots(args: argparse.Namespace) -> list[str]:
    return [name for word in args.bots for name in word.split(",") if name]


def _rules(args: argparse.Namespace) -> dict[str, Any]:
    return {name: getattr(args, name) for name in ("tactical", "removed", "start", "hidden_stacks")}


def arena(args: argparse.Namespace) -> None:
    names = _bots(args)
    Lineup.of(names, **_rules(args))  # so that a refusal does not wait for the compiler
    announce_compiling()
    with progress_bar("Games", args.games, always=not args.json) as reached:
        for results in running_results(names, games=args.games, seed=args.seed, **_rules(args)):
            reached(results.games, f"{results.bots[0]} {results.shares[0].mean:.1%}")
    if args.json:
        print_json(results.to_dict())
        return
    for name, share in zip(results.bots, results.shares, strict=True):
        print(f"{name[:18]:19}{share.mean:6.1%} ± {share.margin:.1%}")
    even = f"an even share is {1 / len(names):.1%}"
    print(f"{results.games:,} games, 95% intervals; {even}. Model {model_name(results.model)}.")


def simulate(args: argparse.Namespace) -> None:
    """Prints the rows as they come, so that a long run needs little memory."""
    batch = Batch.of(_bots(args), games=args.games, seed=args.seed, rotate=args.rotate, rows=args.rows, **_rules(args))
    announce_compiling()
    with progress_bar("Games", batch.games) as reached:
        for number, columns in enumerate(batch.pieces()):
            frame = batch.frame(columns)
            if args.json:
                print(", " if number else "[", json.dumps(rows_of(frame))[1:-1], sep="", end="")
            else:
                print(frame.to_csv(index=False, header=not number, lineterminator="\n"), end="")
            reached(columns["game"][-1] + 1)
    if args.json:
        print("]")


def _measured(method: str, args: argparse.Namespace) -> Measurement:
    """Run and print a function of analysis.dev.measures, given as MODULE:NAME."""
    sample = Sample(default_model(), checked_scale(args.scale))
    announce_compiling()
    with progress_bar("Measuring") as reached:
        found = pkgutil.resolve_name(f"analysis.dev.measures.{method}")(replace(sample, report=reached))
    figure = {"model": model_name(sample.model), **found}
    table = pd.DataFrame(figure["rows"]).to_string(index=False, float_format="{:,.5g}".format, na_rep="")
    rest = "; ".join(f"{key.replace('_', ' ')}: {value}" for key, value in figure.items() if key != "rows")
    print_result(args, figure, f"{table}\n{rest}")
    return figure


def bench(args: argparse.Namespace) -> None:
    announce_compiling()
    warm_up()
    _measured("bench:bench", args)


def measure(args: argparse.Namespace) -> None:
    if args.write and args.figure not in figures.SHIPPED:
        raise InputError(f"“{args.figure}” is not shipped; --write is for {', '.join(figures.SHIPPED)}.")
    figure = _measured(f"{MEASURES[args.figure]}:{args.figure}", args)
    if args.write:
        rows = ",\n  ".join(map(json.dumps, figure.pop("rows")))
        write_file(figures.path_of(args.figure), f'{json.dumps(figure)[:-1]}, "rows": [\n  {rows}\n]}}\n')
        note(f"Wrote {figures.path_of(args.figure)}.")
