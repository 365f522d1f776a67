"""What the launcher decided about this server. It runs in the same process."""

import ipaddress
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from analysis.library.database import library_path
from analysis.library.store import Store
from analysis.library.visitors import DataFolder
from dashboard.state.rooms import Rooms

KEY_COOKIE = "nothanks_key"
MOST_DEALS = 1_000_000  # that a page plays for one question
MOST_SHARED_DEALS = 200_000  # the same, on a server that keeps its visitors' libraries
MOST_SHARED_UPLOAD = 20  # MB


@dataclass(frozen=True)
class Serving:
    library: Path | DataFolder | None  # one for everybody, one for each visitor, or none
    address: str  # the best by which a browser can reach it
    hosts: frozenset[str]  # the names that it answers to

    @property
    def rooms(self) -> Rooms:
        return _rooms_beside(self.library)

    @property
    def is_secure(self) -> bool:
        return urlsplit(self.address).scheme == "https"

    @property
    def key_cookie(self) -> str:
        """The cookie's name. Browsers let no other site of the same domain set one with that prefix."""
        return "__Host-" * self.is_secure + KEY_COOKIE


def _rooms_beside(library: Path | DataFolder | None) -> Rooms:
    folder = library.path if isinstance(library, DataFolder) else library_path(library).parent
    return Rooms(folder / "rooms.sqlite")


_launched: list[Serving] = []


def launch(serving: Serving) -> None:
    _launched[:] = [serving]


def is_loopback(host: str | None) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host or "").is_loopback
    return host == "localhost"


def key_cookie() -> str | None:
    """The name of the cookie that holds a browser's key. Only the launcher's server sets one."""
    return _launched[0].key_cookie if _launched else None


def data_folder() -> DataFolder | None:
    """Where each visitor's own library is, if this server keeps those."""
    library = _launched[0].library if _launched else None
    return library if isinstance(library, DataFolder) else None


def rooms() -> Rooms:
    return _rooms_beside(_launched[0].library if _launched else None)


def most_deals() -> int:
    return MOST_SHARED_DEALS if data_folder() else MOST_DEALS


def served_library(browser: str | None, *hosts: str | None) -> Store | None:
    """The launcher's choice for a browser. Without a launcher, the user's own, if all these hosts are this computer."""
    library = _launched[0].library if _launched else library_path() if all(map(is_loopback, hosts)) else None
    if isinstance(library, DataFolder):
        return library.library_of(browser) if browser else None
    return Store(library) if library else None


def address_for_phones(page: str) -> str | None:
    """The dashboard's address as another device would open it, given this page's; None if none can."""
    if not is_loopback(urlsplit(page).hostname):
        return page.rpartition("/")[0] if urlsplit(page).path else page
    address = _launched[0].address if _launched else page
    return None if is_loopback(urlsplit(address).hostname) else address
