"""Plain numbers, from whatever holds them to what C reads."""

from numbers import Real
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._calls import Pointer
from ._errors import InvalidError
from ._native import ffi

Array: TypeAlias = NDArray[Any]


def _is_exact_real(x: object) -> bool:
    return isinstance(x, Real | np.bool_) and not (isinstance(x, int) and abs(x) > 2**53)


def unmasked_array(values: object, they_are: str) -> Array:
    """`they_are` starts the refusal of what is no array."""
    if np.ma.is_masked(values):
        raise InvalidError("some values are masked; fill them first")
    try:
        return np.asarray(values)
    except ValueError as error:
        raise InvalidError(f"{they_are} no array: {error}") from None


def numbers(values: object, dimensions: int = 1, *, is_complex: bool = False) -> Array:
    """Finite doubles in a row, of up to so many dimensions. They may be the caller's own array."""
    array = unmasked_array(values, "the values are")
    if array.dtype.kind == "O" and all(_is_exact_real(x) for x in array.flat):
        array = array.astype(float)  # such as a row of a DataFrame with columns of several types
    if array.dtype.kind == "c" and not is_complex:
        raise TypeError("the values are complex, where only real ones can be used")
    if array.dtype.kind not in "biufc":
        raise TypeError(f"expected numbers, not {type(values).__name__} (of type {array.dtype})")
    if array.ndim > dimensions or array.size == 0:
        wanted = "a vector" if dimensions == 1 else "a matrix"
        raise InvalidError(f"expected {wanted} of at least one value, not the shape {array.shape}")
    if array.dtype.kind in "iu" and max(int(array.max()), -int(array.min())) > 2**53:
        raise InvalidError("whole numbers beyond 2**53 would be rounded")
    array = np.asarray(array, dtype=complex if is_complex else float, order="C")
    if not np.isfinite(array).all():
        place = np.argwhere(~np.isfinite(np.atleast_1d(array)))[0].tolist()
        raise InvalidError(f"the value at {place} is NaN or infinite; give finite numbers")
    return array


def doubles(array: Array) -> tuple[Pointer, int]:
    """With their count. A complex number is two."""
    pointer = ffi.from_buffer("double[]", array)
    return pointer, len(pointer)


def common_length(first: int, second: int) -> int:
    if first != second and 1 not in (first, second):
        raise InvalidError(f"the shapes ({first},) and ({second},) do not match")
    return max(first, second)
