"""Runs a command, and turns refused input into one message and exit status 2."""

import argparse
import errno
import io
import os
import pkgutil
import signal
import sys
from collections.abc import Callable, Sequence

from analysis.cli.parser import parse
from analysis.cli.terminal import REFUSED, note
from engine import InputError

_INTERRUPTED = 130


def run(words: Sequence[str] | None, open_dashboard: Callable[[argparse.Namespace], int]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        args = parse(words)
        command = pkgutil.resolve_name(f"analysis.cli.{args.command}") if args.command else open_dashboard
        return int(command(args) or 0)
    except InputError as error:
        note(f"nothanks: {error}")
        return REFUSED
    except KeyboardInterrupt:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # a second one then ends the wait for the workers, quietly
        return _INTERRUPTED
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # the second is a closed pipe on Windows
            raise
        # The reader has seen enough. Python would otherwise complain again while flushing at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
