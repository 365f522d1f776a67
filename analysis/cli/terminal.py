"""Reading from and writing to the terminal."""

import argparse
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from boltons.fileutils import atomic_save
from tqdm import tqdm

from engine import InputError

MAX_SCALE = 100
REFUSED = 2  # the exit status for bad input


def print_json(value: object) -> None:
    print(json.dumps(value, allow_nan=False), flush=True)


def print_result(args: argparse.Namespace, value: object, text: str) -> None:
    print_json(value) if args.json else print(text)


def note(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def write_file(path: Path, text: str, encoding: str = "utf-8") -> None:
    """Write a text file in such a way that a failure leaves any old file whole."""
    try:
        with atomic_save(str(path.resolve()), overwrite_part=True) as file:
            file.write(text.encode(encoding))
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error


@contextmanager
def progress_bar(label: str, total: float = 1.0, *, always: bool = False) -> Iterator[Any]:
    """Yields a function to call with the amount done. Unless `always`, it draws only on a terminal."""
    shape = "{desc} {percentage:3.0f}% |{bar}| {elapsed}<{remaining}{postfix}"
    interval = 0.2 if sys.stderr.isatty() else 20
    options = {"leave": False, "disable": False if always else None, "mininterval": interval, "maxinterval": 60}
    with tqdm(desc=label, total=total, bar_format=shape, delay=0.5, miniters=0, **options) as bar:  # type: ignore[call-overload]

        def reached(amount: float, remark: str = "") -> None:
            bar.set_postfix_str(remark, refresh=False)
            bar.update(min(amount, total) - bar.n)

        yield reached


def checked_scale(scale: float) -> float:
    if not 0 < scale <= MAX_SCALE:
        raise InputError(f"The scale must be above 0 and at most {MAX_SCALE}, not {scale}.")
    return scale
