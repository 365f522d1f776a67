"""How kernels are compiled, and where the compiled code is kept."""

import hashlib
import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.extending import intrinsic as _numba_intrinsic

_Function = TypeVar("_Function", bound=Callable[..., Any])


def _cache_folder() -> Path | None:
    """A writable folder named by the kernels' sources: Numba alone misses a change to a callee."""
    sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    name = hashlib.sha256(sources + numba.__version__.encode()).hexdigest()[:16]
    folder = Path(os.environ.get("NOTHANKS_CACHE") or platformdirs.user_cache_dir("nothanks")) / name
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder


CACHE_FOLDER = _cache_folder()


def is_cached(function: Any) -> bool:
    """Whether a kernel can run without being compiled first."""
    pattern = f"*/*.{function.__name__}-*.nbi"
    return bool(function.signatures) or (CACHE_FOLDER is not None and any(CACHE_FOLDER.glob(pattern)))


def _compiled(function: _Function, **options: Any) -> _Function:
    # Without the runtime there is no reference counting, which otherwise dominates small helpers.
    return cast(_Function, numba.njit(nogil=True, error_model="numpy", _nrt=False, **options)(function))


def kernel(function: _Function) -> _Function:
    """Compile a function that Python calls, and keep it on disk."""
    users_folder = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(CACHE_FOLDER)
    try:
        return _compiled(function, cache=CACHE_FOLDER is not None)
    finally:
        numba.config.CACHE_DIR = users_folder


def helper(function: _Function) -> _Function:
    """Compile a function into the kernels that call it."""
    return _compiled(function, forceinline=True, no_cfunc_wrapper=True, fastmath={"arcp", "nnan", "nsz"})


def intrinsic(function: Callable[..., Any]) -> Callable[..., Any]:
    """Declare a function whose body is written as LLVM instructions."""
    return cast(Callable[..., Any], _numba_intrinsic(function))
