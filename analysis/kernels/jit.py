"""How kernels are compiled, and where the compiled code is kept."""

import hashlib
import os
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import llvmlite.binding as llvm
import numba
import platformdirs
from numba.extending import intrinsic as _numba_intrinsic

_Function = TypeVar("_Function", bound=Callable[..., Any])


def _cache_folder() -> Path | None:
    """A writable folder named by all that the compiled code depends on: Numba alone misses a change to a callee."""
    sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    machine = (numba.__version__, sys.version, llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten())
    name = hashlib.sha256(sources + repr(machine).encode()).hexdigest()[:16]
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
    index = getattr(getattr(function._cache, "_cache_file", None), "_index_path", None)  # which is this install's own
    return bool(function.signatures) or (index is not None and Path(index).exists())


def _compiled(function: _Function, **options: Any) -> _Function:
    # Without the runtime there is no reference counting, which otherwise dominates small helpers.
    options |= {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
    return cast(_Function, numba.njit(**options)(function))


def kernel(function: _Function) -> _Function:
    """Compile a function that Python calls, and keep it on disk."""
    users_folder = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(CACHE_FOLDER)
    try:
        compiled = _compiled(function, cache=CACHE_FOLDER is not None)
    finally:
        numba.config.CACHE_DIR = users_folder
    _rebuild_if_damaged(cast(Any, compiled)._cache)
    return compiled


def _rebuild_if_damaged(cache: Any) -> None:
    """Make a kernel's cache survive damaged files. Numba trusts them, though a full disk can leave half of one."""
    load = cache.load_overload
    save = cache.save_overload

    def checked(*signature: Any) -> Any:
        try:
            return load(*signature)
        except Exception:  # unpickling damaged bytes can raise anything
            with suppress(OSError):
                cache.flush()
            return None

    def if_possible(*compiled: Any) -> None:
        with suppress(OSError):  # on a full disk it is compiled again next time
            save(*compiled)

    cache.load_overload = checked
    cache.save_overload = if_possible


def helper(function: _Function) -> _Function:
    """Compile a function into the kernels that call it. Python cannot call it, which saves a quarter of the time."""
    return _compiled(function, forceinline=True, no_cpython_wrapper=True, fastmath={"arcp", "nnan", "nsz"})


def intrinsic(function: Callable[..., Any]) -> Callable[..., Any]:
    """Declare a function whose body is written as LLVM instructions."""
    return cast(Callable[..., Any], _numba_intrinsic(function))
