"""Second opinions: the same values computed in other ways, which agree if they can be trusted."""

import ctypes
import platform
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from numbers import Integral

import numpy as np

from ..domains import Point

ROUNDING = "its values there depend on how the computer rounds"
OVERFLOW = "fixed-width integers overflow there, or nearly so"

# The C library's FE_DOWNWARD and FE_UPWARD. Rounding to nearest is 0 everywhere.
DIRECTIONS_BY_PLATFORM = {
    "win32": (0x100, 0x200),
    "x86_64": (0x400, 0x800),
    "aarch64": (0x800000, 0x400000),
}
PROCESSOR = platform.machine().replace("arm64", "aarch64")  # macOS has its own name for it
DIRECTIONS = DIRECTIONS_BY_PLATFORM.get("win32" if sys.platform == "win32" else PROCESSOR, ())

BEYOND_NUMPY = 2**64  # NumPy keeps such an integer as Python's, which cannot wrap
SAFE_BITS_PER_BYTE = 6  # a result of wrapping is as good as random, and so seldom this small


@contextmanager
def rounding(direction: int) -> Iterator[None]:
    """Round each operation of this thread down, or up. What cancellation has lost then shows."""
    library = ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None)
    try:
        library.fesetround(direction)
        yield
    finally:
        library.fesetround(0)


class Whole(float):
    """An integer that can still count and be spelt, but that NumPy takes for a float."""

    def __index__(self) -> int:
        return int(self)

    def __repr__(self) -> str:
        return repr(int(self))


def unwrapped(value: Point) -> Point:
    """Integers as floats, which cannot wrap around."""
    if isinstance(value, Integral | np.bool_):
        return Whole(value) if abs(int(value)) < BEYOND_NUMPY else value
    return value.astype(float) if _holds(value, "biu") else value


def unbounded(value: Point) -> Point:
    """NumPy's integers as Python's, for a function that refuses floats."""
    if isinstance(value, np.integer):
        return int(value)
    return value.astype(object) if _holds(value, "iu") else value


def longer(value: Point) -> Point:
    """Floats with more digits, on processors that have them."""
    if isinstance(value, float | np.floating):
        return np.longdouble(value)
    return value.astype(np.longdouble) if _holds(value, "f") else value


def converted(point: Point, convert: Callable[[Point], Point]) -> Point:
    """The point with each number in it converted. If none changes, it is the same object."""
    if isinstance(point, dict):
        old = list(point.values())
    elif isinstance(point, list | tuple) or _holds(point, "O"):
        old = list(point)
    else:
        return convert(point)
    new = [converted(part, convert) for part in old]
    if all(a is b for a, b in zip(old, new, strict=True)):
        return point
    if isinstance(point, dict):
        return dict(zip(point, new, strict=True))
    if isinstance(point, list | tuple):
        return getattr(point, "_make", type(point))(new)  # a named tuple has `_make`
    return np.array(new)


def near_limit(value: np.ndarray | np.generic) -> bool:
    """Whether this is a NumPy integer so large for its type that others may have wrapped around."""
    return _holds(value, "iu") and abs(value.item()) >= 2 ** (SAFE_BITS_PER_BYTE * value.itemsize)


def _holds(value: object, kinds: str) -> bool:
    """Whether it is NumPy's, and of one of these kinds, such as "i" for signed integers."""
    return getattr(getattr(value, "dtype", None), "kind", "?") in kinds
