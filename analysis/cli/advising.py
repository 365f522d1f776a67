"""nothanks advise."""

import argparse
import io
import sys
from collections import deque
from collections.abc import Iterator
from typing import Any, cast

from analysis.advice.advising import Advice
from analysis.advice.cache import follow
from analysis.advice.explanation import Explanation
from analysis.advice.question import Question
from analysis.advice.words.facts import reasons
from analysis.advice.words.reason import LEDGER_TITLES
from analysis.advice.words.verdict import edge_sentence, headline, verdict
from analysis.advice.words.wording import percent, percent_interval, signed, tenths, whole_percents, with_margin
from analysis.cli.terminal import REFUSED, note, print_json, progress_bar
from analysis.cli.warm_up import COMPILING, needs_compiling, needs_compiling_for, warm_up
from analysis.what_if import robustness
from engine import InputError
from engine.formats.files import encoding_of
from engine.position_text import MAX_LENGTH, check_length


def options_of(args: argparse.Namespace) -> dict[str, Any]:
    return {name: getattr(args, name) for name in ("objective", "method", "styles", "rollouts", "seed")}


def announce_compiling() -> None:
    if needs_compiling():
        note(COMPILING)
        warm_up()


def _answer(text: str, args: argparse.Namespace) -> None:
    question = Question.of(text, **options_of(args))
    question = question.settling if args.explain else question
    if needs_compiling_for(question):
        note(COMPILING)
    with progress_bar("Deals", question.rollouts or 1) as reached:
        for advice in follow(question):
            reached(advice.rollouts)
    if args.json:
        print_json((Explanation(advice) if args.explain else advice).to_dict())
    else:
        print(report(advice), flush=True)
        if args.explain:
            print(f"\n{details(Explanation(advice))}", flush=True)
        if forgotten := Explanation(advice).forgotten_sentence():
            print(forgotten)
        if caveat := robustness.unless(advice, deque(robustness.stack_reversals(advice), maxlen=1)[0]):
            print(caveat, flush=True)


def report(advice: Advice) -> str:
    words = verdict(advice)
    lines = [f"{words} ({words.confidence})", *filter(None, [words.bet]), *words.notes, ""]
    lines.append(f"{'':6}{'win share':>16}{'final score':>16}")
    for action in advice.position.actions:
        value = advice.value(action)
        win = percent_interval(value.win).replace("\u00a0", " ") if advice.rollouts else percent(value.win.mean, 1)
        score = with_margin(value.score.mean, value.score.margin)
        lines.append(f"{action:6}{win:>16}{score:>16}")
    if advice.plans:
        lines.append(edge_sentence(advice))
    if len(advice.plans) > 1:
        lines += ["", f"{'laps':>4}{'take at':>9}{'comes back':>12}{'win share':>11}{'final score':>13}"]
        lines += [
            f"{p.laps:4}{p.chips:9}{percent(p.returns):>12}{percent(p.win, 1):>11}{tenths(p.score):>13}"
            for p in advice.plans
        ]
    lines += ["", *reasons(advice), words.basis + (" ± is a 95% interval." if advice.rollouts else "")]
    return "\n".join(lines + [f"Warning: {warning}" for warning in advice.position.warnings])


def details(explanation: Explanation) -> str:
    lines = []
    if ledger := explanation.ledger:
        rows = {**{LEDGER_TITLES[line]: points for line, points in ledger._asdict().items()}, "In all": ledger.lead}
        lines += ["What taking does to your final lead, in points:"]
        lines += [f"  {title:22}{signed(points, 1):>7}" for title, points in rows.items()]
    lines += [
        f"Finishing places after {action}: {', '.join(f'{each}%' for each in whole_percents(chances))}"
        for action, chances in explanation.places.items()
    ]
    lines += [f"Against {kind} rivals: {headline(each)}." for kind, each in explanation.tables.items()]
    return "\n".join(lines + explanation.hinge_sentences())


def _lines() -> Iterator[tuple[str, int]]:
    """Each line as it arrives, and its length. One that is too long is cut."""
    data = cast(io.BufferedReader, sys.stdin.buffer)
    text = cast(io.TextIOWrapper, sys.stdin)
    text.reconfigure(encoding=encoding_of(data.peek()), errors="replace", newline=None)
    while line := text.readline(MAX_LENGTH + 2):
        rest = line
        length = len(line)
        while rest and not rest.endswith("\n"):
            length += len(rest := text.readline(MAX_LENGTH))
        if line.strip():
            yield line, length - rest.endswith("\n")


def advise(args: argparse.Namespace) -> int:
    if args.position != "-":
        _answer(args.position, args)
        return 0
    status = 0
    for line, length in _lines():
        try:
            if not args.json:
                print(f"\n{line.strip()[:MAX_LENGTH]}")
            check_length(length)
            _answer(line.rstrip("\n"), args)
        except InputError as error:
            status = REFUSED
            if args.json:
                print_json({"error": str(error)})
            else:
                note(f"nothanks: {error}")
    return status
