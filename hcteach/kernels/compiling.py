"""How the kernels are compiled: once, to a cache on disk, and to run without the GIL."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

import numba
import numpy as np
from numba.extending import register_jitable

from hcteach.core import arithmetic, formulas
from hcteach.core.arithmetic import Floats

# No kernel allocates, so none needs reference counts (_nrt), which would slow every call.
_OPTIONS: Any = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}

# Numba notices a change only in a kernel's own file, so the cache is named after all it can call.
_SOURCES = (*sorted(Path(__file__).parent.glob("*.py")), formulas.__file__, arithmetic.__file__)
_EDITION = zlib.crc32(b"".join(Path(str(source)).read_bytes() for source in _SOURCES))


def kernel[F: Callable[..., Any]](function: F) -> F:
    """Compile a function that Python calls.

    If the package's folder is read-only, Numba keeps the code in the user's cache folder.
    """
    function.__qualname__ += f"_{_EDITION:08x}"
    compiled = numba.njit(nogil=True, fastmath=False, **_OPTIONS)(function)
    with suppress(RuntimeError):  # no folder can be written, so each process compiles for itself
        compiled.enable_caching()
    return cast(F, compiled)


def helper[F: Callable[..., Any]](function: F, fastmath: set[str] | bool = False) -> F:
    """Compile a function into the kernels that call it. It stays plain Python to other callers."""
    return register_jitable(fastmath=fastmath, forceinline=True, **_OPTIONS)(function)


def reduction[F: Callable[..., Any]](function: F) -> F:
    """A `helper` that may add or compare its terms in any order, and so several at a time."""
    return helper(function, {"nnan", "nsz", "reassoc", "contract"})


def read_only(array: Floats) -> Floats:
    """A view that cannot be written. Numba compiles anew for each kind of array that it meets."""
    view = np.ascontiguousarray(array).view()
    view.flags.writeable = False
    return view


for _formula in (
    formulas.single,
    formulas.complete,
    formulas.average,
    formulas.weighted,
    formulas.centroid,
    formulas.median,
    formulas.ward,
    formulas.recurrence,
):
    helper(_formula)
