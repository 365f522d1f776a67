"""nothanks arena, nothanks bench and nothanks measure."""

import argparse
import json
from collections.abc import Callable

import pandas as pd

from analysis.cli.advising import announce_compiling
from analysis.cli.terminal import checked_scale, note, print_json, progress_bar, write_file
from analysis.cli.warm_up import warm_up
from analysis.measures import bench as workload
from analysis.measures import honesty, house, outsiders, teaching, tuning
from analysis.measures.sample import Measurement, Sample
from analysis.players.model import default_model
from analysis.players.model_name import model_name
from analysis.teaching import figures
from analysis.tournament import running_results
from engine import InputError

_MEASURES = {
    function.__name__: function
    for function in (
        *(teaching.rivals, teaching.chips, teaching.gaps, teaching.rules),
        *(honesty.honesty, honesty.endgames, tuning.variance),
        *(outsiders.reading, outsiders.stacks, outsiders.calibration),
        *(house.house, house.standings),
    )
}


def arena(args: argparse.Namespace) -> None:
    names = [name for word in args.bots for name in word.split(",") if name]
    announce_compiling()
    with progress_bar("Games", args.games, always=not args.json) as reached:
        for results in running_results(
            names, games=args.games, seed=args.seed, tactical=args.tactical, removed=args.removed, start=args.start
        ):
            reached(results.games, f"{results.bots[0]} {results.shares[0].mean:.1%}")
    if args.json:
        print_json(results.to_dict())
        return
    for name, share in zip(results.bots, results.shares, strict=True):
        print(f"{name[:13]:14}{share.mean:6.1%} ± {share.margin:.1%}")
    even = f"an even share is {1 / len(names):.1%}"
    print(f"{results.games:,} games, 95% intervals; {even}. Model {model_name(results.model)}.")


def _show(figure: Measurement, *, as_json: bool) -> None:
    if as_json:
        print_json(figure)
        return
    print(pd.DataFrame(figure["rows"]).to_string(index=False, float_format="{:,.5g}".format, na_rep=""))
    print("; ".join(f"{key.replace('_', ' ')}: {value}" for key, value in figure.items() if key != "rows"))


def _measured(
    method: Callable[[Sample], Measurement], args: argparse.Namespace, report: Callable[[float], None]
) -> Measurement:
    model = default_model()
    return {"model": model_name(model)} | method(Sample(model, checked_scale(args.scale), report))


def bench(args: argparse.Namespace) -> None:
    announce_compiling()
    warm_up()
    with progress_bar("Verdicts") as reached:
        figure = _measured(workload.bench, args, reached)
    _show(figure, as_json=args.json)


def measure(args: argparse.Namespace) -> None:
    if args.write and args.figure not in figures.SHIPPED:
        raise InputError(f"“{args.figure}” is not shipped; --write is for {', '.join(figures.SHIPPED)}.")
    announce_compiling()
    with progress_bar("Measuring") as reached:
        figure = _measured(_MEASURES[args.figure], args, reached)
    _show(figure, as_json=args.json)
    if args.write:
        rows = ",\n  ".join(map(json.dumps, figure.pop("rows")))
        write_file(figures.path_of(args.figure), f'{json.dumps(figure)[:-1]}, "rows": [\n  {rows}\n]}}\n')
        note(f"Wrote {figures.path_of(args.figure)}.")
