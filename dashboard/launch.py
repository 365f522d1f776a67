"""The `nothanks` command. With no sub-command it starts the dashboard."""

import argparse
import io
import ipaddress
import socket
import sys
import threading
import time
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import platformdirs

from analysis.cli.main import run
from analysis.library.database import LibraryError, library_path
from engine import InputError
from engine.errors import quoted

if TYPE_CHECKING:
    from analysis.library.visitors import DataFolder
    from dashboard.state.serving import Serving

FIRST_PORT = 8501
_PORTS_TO_TRY = 50
_SECONDS_BETWEEN_SWEEPS = 3600
_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")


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


def library_for(args: argparse.Namespace) -> "Path | DataFolder | None":
    """Where to store games. Other people's visits share one library only if that was asked for."""
    from analysis.library.visitors import DataFolder, Limits
    from dashboard.state.serving import is_loopback

    if args.data and (args.library or args.no_library):
        raise InputError("--data gives each visitor a library, so it goes with neither --library nor --no-library.")
    if args.no_library:
        return None
    if args.data or (args.is_class and not args.library):
        limits = {name: value for name in Limits._fields if (value := getattr(args, name, None))}
        folder = DataFolder(args.data or platformdirs.user_data_path("nothanks") / "visitors", Limits(**limits))
        folder.prepare()
        print(f"Each visitor has a private library, in {folder.path}.", flush=True)
        return folder
    if is_loopback(args.host) and not args.public_name:
        return library_path(args.library)
    if args.library is None:
        print("No games are stored, since others can reach this page. --library FILE turns the library on.", flush=True)
        return None
    print(f"Everyone who can reach the page shares the library {args.library}, and can change it.", flush=True)
    return library_path(args.library)


def public_address(name: str) -> str:
    """The server's address from its public name, which may bring a proxy's own scheme and port along."""
    with suppress(ValueError):
        parts = urlsplit(name if "//" in name else f"http://{name}")
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return f"{parts.scheme}://{parts.netloc.lower()}{parts.path.rstrip('/')}"
    raise InputError(f"{quoted(name)} is not a public name. Give one such as https://cards.example.org.")


def _keep_forgetting(serving: "Serving") -> None:
    from analysis.library.visitors import DataFolder

    while True:
        with suppress(LibraryError):
            serving.rooms.erase_expired()
            if isinstance(serving.library, DataFolder):
                serving.library.forget_unused()
        time.sleep(_SECONDS_BETWEEN_SWEEPS)


def open_dashboard(args: argparse.Namespace) -> int:
    port = free_port(args.host, args.port)
    names = reachable_names(args.host)
    address = public_address(args.public_name) if args.public_name else address_of(names[0], port)

    from analysis.cli.warm_up import COMPILING, needs_compiling, warming_up
    from dashboard import server
    from dashboard.state.serving import Serving, launch

    hosts = frozenset(name.lower() for name in (*names, urlsplit(address).hostname or names[0]))
    launch(serving := Serving(library_for(args), address, hosts))
    if needs_compiling():
        print(COMPILING, flush=True)
    compiling = warming_up()
    if args.is_public:  # so that a proxy sends nobody here until all is ready
        compiling.join()
    threading.Thread(target=_keep_forgetting, args=[serving], daemon=True).start()
    announce(address)
    server.run(serving, args.host, port, lambda: args.no_browser or webbrowser.open(address))
    return 0


def main(words: Sequence[str] | None = None) -> int:
    return run(words, open_dashboard)
