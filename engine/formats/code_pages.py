"""The encodings in which Excel saves a CSV. It writes the Windows code page of its user's language."""

import codecs
import locale
import re
import warnings
from contextlib import suppress

from engine.errors import InputError, quoted

WESTERN = "cp1252"
# By encoding: what a person would call it, and the languages for which Windows uses it.
_CODE_PAGES = {
    WESTERN: ("Western European", ""),
    "cp1250": ("Central European", "bs cs hr hu pl ro sk sl sq sr-latn tk"),
    "cp1251": ("Cyrillic", "ba be bg kk ky mk mn ru sr tg tt uk"),
    "cp1253": ("Greek", "el"),
    "cp1254": ("Turkish", "az tr uz"),
    "cp1255": ("Hebrew", "he yi"),
    "cp1256": ("Arabic", "ar fa ur"),
    "cp1257": ("Baltic", "et lt lv"),
    "cp1258": ("Vietnamese", "vi"),
    "cp874": ("Thai", "th"),
    "cp932": ("Japanese", "ja"),
    "gbk": ("Simplified Chinese", "zh"),
    "cp950": ("Traditional Chinese", "zh-hant zh-hk zh-mo zh-tw"),
    "cp949": ("Korean", "ko"),
}
_BY_LANGUAGE = {tag: encoding for encoding, (_, tags) in _CODE_PAGES.items() for tag in tags.split()}
TITLES = {encoding: f"{title} ({encoding})" for encoding, (title, _) in _CODE_PAGES.items()}


def code_page_of(language: str | None) -> str:
    """The code page for a language tag such as pl-PL or zh_TW."""
    parts = re.split(r"[-_]", (language or "").lower())
    return _BY_LANGUAGE.get("-".join(parts[:2])) or _BY_LANGUAGE.get(parts[0], WESTERN)


def system_code_page() -> str:
    """The code page for this computer's language."""
    # No other call gives a language tag on Windows too, or for a locale that is not installed.
    with suppress(ValueError), warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        return code_page_of(locale.getdefaultlocale(("LC_ALL", "LANG"))[0])
    return WESTERN


def checked_encoding(name: str) -> str:
    """Python's own name for a text encoding."""
    try:
        b"a".decode(name, "replace")
    except (LookupError, ValueError):
        raise InputError(f"{quoted(name)} is not a text encoding. Excel’s are {', '.join(_CODE_PAGES)}.") from None
    return codecs.lookup(name).name
