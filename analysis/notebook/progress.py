"""The progress bar of a long call."""

from typing import NoReturn

from tqdm import tqdm


def progress_bar(total: int, unit: str, *, shown: bool) -> "tqdm[NoReturn]":
    """A bar on standard error, which appears after a second and leaves nothing behind."""
    return tqdm(total=total, unit=f" {unit}", delay=1, mininterval=0.5, leave=False, disable=not shown)
