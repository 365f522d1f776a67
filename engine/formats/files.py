"""Text and JSON as editors and spreadsheets really save them."""

import base64
import json
import re
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

import chardet

from engine.errors import InputError, quoted
from engine.formats.code_pages import WESTERN, system_code_page

MAX_BYTES = 1_000_000
_MAX_UNPACKED = 200_000

_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_FORMULA = re.compile(r"(^|[;\t])(['\" ]*[-=+@－＝＋＠])")


def read_file(path: Path, limit: int = MAX_BYTES) -> bytes:
    """Enough of a file to read it, or to tell that it is too large."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error


def _detected(data: bytes, code_page: str) -> str | None:
    """The encoding of some bytes, or None if they are not text at all."""
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_UNICODE, no_match_encoding=None)
    return found["encoding"] if found["confidence"] else code_page


def encoding_of(data: bytes, code_page: str | None = None) -> str:
    """The kind of Unicode that text is in, or else the code page. A short sheet cannot show which one that is."""
    if (found := _detected(data, code_page or system_code_page())) is None:
        raise InputError("The file is not text, or is damaged. If it is a sheet, save it as “CSV UTF-8”.")
    return found


def is_workbook(data: bytes) -> bool:
    return data.startswith(_WORKBOOKS)


def is_in_code_page(data: bytes) -> bool:
    """Whether a file is text that is not Unicode, so that its names may have been misread."""
    return not is_workbook(data) and _detected(data, WESTERN) == WESTERN


def check_size(data: bytes, limit: int = MAX_BYTES) -> None:
    if len(data) > limit:
        raise InputError(f"The file is larger than the limit of {limit // MAX_BYTES} MB ({limit:,} bytes).")


def decoded(data: bytes, limit: int = MAX_BYTES, code_page: str | None = None) -> str:
    check_size(data, limit)
    if is_workbook(data):
        raise InputError("This is a workbook or an archive, where a text file is needed.")
    text = data.decode(encoding_of(data, code_page), "replace").replace("\ufeff", "").rstrip("\0\x1a")
    if not text.strip():
        raise InputError("The file is empty.")
    return text


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found and found[key] != value:
            raise InputError(f"{quoted(key)} is given twice, with different values.")
        found[key] = value
    return found


def is_document(data: bytes, kind: str, limit: int = MAX_BYTES) -> bool:
    """Whether a file says that it is of this format, sound or not."""
    return not is_workbook(data) and bool(re.search(rf'"format"\s*:\s*"{kind}"', decoded(data, limit)))


def read_document(
    data: bytes, kind: str, version: int, limit: int = MAX_BYTES, code_page: str | None = None
) -> dict[str, Any]:
    """A JSON object of one of the product's own formats, no newer than `version`."""
    text = decoded(data, limit, code_page)
    try:
        document = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise InputError(f"The JSON breaks at line {error.lineno}, column {error.colno}: {error.msg}.") from None
    except InputError:
        raise
    except (RecursionError, ValueError):
        raise InputError("The JSON is nested too deeply, or holds a number that is too long.") from None
    if not isinstance(document, dict) or document.get("format") != kind:
        raise InputError(f"This is not a {kind} file: its “format” should be “{kind}”.")
    check_version(whole_number(document.get("version"), "“version”"), version, "file")
    return document


def write_document(kind: str, version: int, fields: dict[str, Any]) -> str:
    document = {"format": kind, "version": version, **fields}
    return json.dumps(document, indent=2, ensure_ascii=False, allow_nan=False) + "\n"


def pack_json(value: object) -> str:
    """JSON, compressed and made safe for a link."""
    compact = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return base64.urlsafe_b64encode(zlib.compress(compact.encode(), 9)).decode().rstrip("=")


def unpack(text: str) -> bytes:
    unzipper = zlib.decompressobj()
    with suppress(ValueError, zlib.error):
        data = unzipper.decompress(base64.urlsafe_b64decode(text + "==="), _MAX_UNPACKED)
        if unzipper.eof:
            return data
    raise InputError("Its text is damaged, too long or cut short.")


def check_version(found: int, known: int, thing: str) -> None:
    if found > known:
        raise InputError(
            f"This {thing} is in format version {quoted(found)}, from a newer release; "
            f"this one reads up to version {known}. Upgrade to open it."
        )
    if found < 1:
        raise InputError(f"There is no format version {quoted(found)}.")


def whole_number(value: object, place: str) -> int:
    """A whole number from JSON, also where a tool has turned it into 17.0 or "17"."""
    if isinstance(value, str) and value.strip().removeprefix("-").isdecimal() and len(value) < 20:
        return int(value)
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, bool) or not isinstance(value, int):
        raise InputError(
            f"{place} is missing." if value is None else f"{place} is {quoted(value)}, not a whole number."
        )
    return value


def listed(value: object, place: str, limit: int) -> list[Any]:
    if not isinstance(value, list):
        raise InputError(f"{place} is missing." if value is None else f"{place} should be a list.")
    if len(value) > limit:
        raise InputError(f"{place} has {len(value)} items; the limit is {limit}.")
    return value


def inert(text: str) -> str:
    """Text for a CSV cell, which a spreadsheet will not run as a formula, even one that splits it at semicolons."""
    return _FORMULA.sub(lambda start: f"{start[1]}'{start[2]}", text)


def from_inert(cell: str) -> str:
    return _FORMULA.sub(lambda start: start[1] + start[2].removeprefix("'"), cell)
