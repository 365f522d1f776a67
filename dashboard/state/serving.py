"""What the launcher decided about this server. It runs in the same process."""

import ipaddress
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from analysis.library.database import library_path
from analysis.library.store import Store


@dataclass(frozen=True)
class Serving:
    library: Path | None
    address: str | None  # by which other devices reach it, if they can
    hosts: frozenset[str]  # the names that it answers to


_launched: list[Serving] = []


def launch(serving: Serving) -> None:
    _launched[:] = [serving]


def is_loopback(host: str | None) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host or "").is_loopback
    return host == "localhost"


def unexpected_host(header: str) -> str | None:
    """The name in a Host header, if the server does not answer to it: another site could have pointed it here."""
    name = urlsplit(f"//{header}").hostname or ""
    return name if _launched and name not in _launched[0].hosts else None


def served_library(*hosts: str | None) -> Store | None:
    """The launcher's choice. Without a launcher, the user's own, if all these hosts are this computer."""
    path = _launched[0].library if _launched else library_path() if all(map(is_loopback, hosts)) else None
    return Store(path) if path else None


def address_for_phones(page: str) -> str | None:
    """The dashboard's address as another device would open it, given this page's; None if none can."""
    if not is_loopback(urlsplit(page).hostname):
        return page.rpartition("/")[0] if urlsplit(page).path else page
    return _launched[0].address if _launched else None
