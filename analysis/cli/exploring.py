"""nothanks sweep and nothanks reproduce."""

import argparse
from collections.abc import Sequence

from analysis.advice.cache import settled
from analysis.advice.question import Question
from analysis.cli.advising import announce_compiling, options_of
from analysis.cli.terminal import note, print_json, progress_bar
from analysis.players.version import analysis_version
from analysis.what_if import export
from analysis.what_if.study import Snapshot, Study
from analysis.what_if.sweeps import Sweep
from engine.errors import quoted
from engine.formats.files import read_file

_DIFFERS = 1
_NOT_FOR_READING = ["position", "styles", "objective", "method", "seed", "model", "decided_by", "warnings"]


def _worked_out(study: Study) -> Snapshot:
    announce_compiling()
    with progress_bar("Positions") as reached:
        for snapshot in study.snapshots():
            reached(snapshot.progress)
    return snapshot


def _print(snapshot: Snapshot, names: Sequence[str] = (), *, as_csv: bool) -> None:
    if as_csv:
        print(export.write_csv(snapshot.frame, names), end="")
        return
    print(snapshot.finding)
    for warning in filter(None, dict.fromkeys(snapshot.frame.get("warnings", ()))):
        print(f"Warning: {warning}")
    if not snapshot.frame.empty:
        shown = snapshot.frame.drop(columns=_NOT_FOR_READING, errors="ignore")
        print(f"\n{shown.to_string(index=False, float_format='{:.3f}'.format, na_rep='-')}")


def sweep(args: argparse.Namespace) -> None:
    study = Sweep(Question.of(args.position, **options_of(args)), args.vary)
    snapshot = _worked_out(study)
    if args.json:
        print_json([settled(question).to_dict() for _, question in study.points()])
    else:
        _print(snapshot, as_csv=args.csv)


def reproduce(args: argparse.Namespace) -> int:
    saved = export.read_export(read_file(args.file))
    snapshot = _worked_out(saved.study)
    if args.json:
        print(export.write_json(saved.study, snapshot, saved.names), end="")
    else:
        _print(snapshot, saved.names, as_csv=args.csv)
    difference = export.first_difference(saved.rows, export.rows_of(snapshot.frame))
    if difference is None:
        note(f"Reproduced: all {len(saved.rows)} rows are the same as in the file.")
        return 0
    version = analysis_version(saved.study.question.model)
    if saved.analysis != version:
        note(f"The numbers differ: the file was made by analysis {quoted(saved.analysis)}, and this is “{version}”.")
    else:
        note(f"The numbers differ, although the model and the method are the same: {difference}.")
    return _DIFFERS
