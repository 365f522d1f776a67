"""The `nothanks` command. With no sub-command it starts the dashboard."""

import argparse
import io
import ipaddress
import os
import signal
import socket
import sys
import threading
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from analysis.cli.main import run
from analysis.library.database import library_path
from engine import InputError
from engine.errors import quoted

HERE = Path(__file__).parent
FIRST_PORT = 8501
_PORTS_TO_TRY = 50
_LONGEST_REQUEST_HEAD = 200_000  # bytes
_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")


def _flags(settings: dict[str, Any], prefix: str = "") -> Iterator[str]:
    for name, value in settings.items():
        if isinstance(value, dict):
            yield from _flags(value, f"{prefix}{name}.")
        else:
            for item in value if isinstance(value, list) else [value]:
                yield f"--{prefix}{name}={str(item).lower() if isinstance(item, bool) else item}"


def shipped_settings() -> dict[str, Any]:
    """From the wheel's copy, or else the checkout's. As flags they hold whatever the working folder is."""
    paths = (folder / ".streamlit" / "config.toml" for folder in (HERE, HERE.parent))
    return tomllib.loads(next(path for path in paths if path.exists()).read_text(encoding="utf-8"))


def _bind_error(host: str, port: int) -> OSError | None:
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        return error
    return None


def free_port(host: str, asked: int | None) -> int:
    if asked is not None and not 1 <= asked <= 65535:
        raise InputError(f"There is no port {asked}; ports run from 1 to 65535.")
    if error := _bind_error(host, 0):
        raise InputError(f"Cannot listen on {quoted(host)}: {error.strerror}. Use an address of this computer.")
    first = asked or FIRST_PORT
    free = next((p for p in range(first, min(first + _PORTS_TO_TRY, 65536)) if not _bind_error(host, p)), None)
    if free is None or free != (asked or free):
        advice = f"Try --port {free}" if free else "Choose another with --port"
        raise InputError(f"Port {first} is in use, or not allowed. {advice}.")
    return free


def own_addresses() -> list[str]:
    """This computer's addresses, the one on its default route first."""
    found = []
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # an address reserved for examples; this picks a route and sends nothing
        found.append(probe.getsockname()[0])
    with suppress(OSError):
        found += socket.gethostbyname_ex(socket.gethostname())[2]
    return list(dict.fromkeys(address for address in found if not address.startswith("127.")))


def reachable_names(host: str) -> list[str]:
    """The names by which a browser may ask for the dashboard, the best for other devices first."""
    with suppress(ValueError):
        if ipaddress.ip_address(host).is_unspecified:
            name = socket.gethostname()
            return [*own_addresses(), name, f"{name}.local", *_LOOPBACK_NAMES]
    return list(dict.fromkeys([host, *_LOOPBACK_NAMES]))


def address_of(name: str, port: int) -> str:
    return f"http://{f'[{name}]' if ':' in name else name}:{port}"


def announce(address: str) -> None:
    print(f"No Thanks! analysis is at {address}  (Ctrl+C stops it)")
    if urlsplit(address).hostname not in _LOOPBACK_NAMES:
        import segno

        print("There is no login: anyone who can reach that address can use it. For a phone, scan this:")
        segno.make(address, micro=False).terminal(code := io.StringIO(), compact=True, border=2)
        # Its blocks are the light parts, so it needs white on black whatever the terminal's own colours are.
        print(
            *(f"\033[97;40m{line}\033[0m" if sys.stdout.isatty() else line for line in code.getvalue().splitlines()),
            sep="\n",
        )
    sys.stdout.flush()


def library_for(args: argparse.Namespace) -> Path | None:
    """The file in which to store games. Other people's visits share one only if that was asked for."""
    from dashboard.state.serving import is_loopback

    if args.no_library:
        return None
    if is_loopback(args.host) and not args.public_name:
        return library_path(args.library)
    if args.library is None:
        print("No games are stored, since others can reach this page. --library FILE turns the library on.", flush=True)
        return None
    print(f"Everyone who can reach the page shares the library {args.library}, and can change it.", flush=True)
    return library_path(args.library)


def open_dashboard(args: argparse.Namespace) -> int:
    port = free_port(args.host, args.port)
    names = reachable_names(args.host)

    from streamlit import cli_util, net_util
    from streamlit.runtime.state import query_params
    from streamlit.web import bootstrap, cli
    from uvicorn.protocols.http import h11_impl

    from analysis.cli.warm_up import COMPILING, needs_compiling, warm_up
    from dashboard.state.serving import Serving, is_loopback, launch

    if needs_compiling():
        print(COMPILING)
    threading.Thread(target=warm_up, daemon=True).start()
    # A proxy has a scheme and port of its own, which the name may bring along.
    public = args.public_name and urlsplit(
        args.public_name if "//" in args.public_name else f"http://{args.public_name}"
    )
    address = public.geturl().rstrip("/") if public else address_of(names[0], port)
    announce(address)
    hosts = frozenset(name.lower() for name in (*names, (public and public.hostname) or names[0]))
    launch(Serving(library_for(args), None if is_loopback(urlsplit(address).hostname) else address, hosts))
    settings = shipped_settings()
    settings["server"] |= {"address": args.host, "port": port}
    settings["server"] |= {"headless": True} if args.no_browser else {}
    settings["browser"]["serverAddress"] = public.hostname if public else names[0]
    settings["logger"] = {"hideWelcomeMessage": True, "level": "warning"}
    # Streamlit would ask a public service for our address before turning away a page from another site.
    net_util.get_external_ip = cache(lambda: None)
    # It would put its own scheme and port around a public name, and no brackets around an IPv6 address.
    open_browser = cli_util.open_browser
    cli_util.open_browser = lambda url: open_browser(address)
    # These limits would turn away a link within ours, or drop it without a word. A referrer doubles its length.
    vars(h11_impl)["DEFAULT_MAX_INCOMPLETE_EVENT_SIZE"] = _LONGEST_REQUEST_HEAD
    vars(query_params)["CLIENT_STATE_QUERY_STRING_MAX_FIELDS"] = _LONGEST_REQUEST_HEAD
    # All state is in links or in transactions, so there is nothing to wind down. Streamlit's own way of stopping
    # waits for any run, and fails if the output is closed.
    bootstrap._set_up_signal_handler = lambda server: None
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: os._exit(0))
    cli.main(["run", str(HERE / "app.py"), *_flags(settings)], prog_name="streamlit")
    return 0


def main(words: Sequence[str] | None = None) -> int:
    return run(words, open_dashboard)
