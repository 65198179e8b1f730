"""Plain whole numbers, from whatever holds them to what C reads."""

from numbers import Integral
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike

from ._arrays import Array, unmasked_array
from ._calls import Pointer, c_text, text_of
from ._errors import InvalidError
from ._native import ffi, lib

DType: TypeAlias = np.dtype[Any]


def dtype_of(c_type: int) -> DType:
    return np.dtype(text_of(lib.tutti_type_name(c_type)))


def integer_dtype(dtype: DTypeLike) -> DType:
    if np.dtype(dtype).kind not in "biu":
        raise TypeError(f"{np.dtype(dtype)} is no type of integers; take one such as uint64")
    return np.dtype(np.dtype(dtype).name)


def _as_array(values: object, what: str) -> Array:
    """A list keeps Python's integers, where numpy might round a mix of large ones to floats."""
    array = unmasked_array(values, f"{what} is")
    if array.size == 0:
        raise InvalidError(f"{what} is empty; give at least one value")
    if array.dtype.kind in "biu":
        return array
    array = np.array(values, object)
    for x in array.flat:
        if not isinstance(x, Integral | np.bool_):
            raise TypeError(
                f"{what} has the {type(x).__name__} {x!r:.40}, but exact arithmetic takes only "
                "integers; scale real numbers, round them, and give them a type such as int64"
            )
    return array


def whole(values: object, dtype: DTypeLike | None = None, what: str = "the array") -> Array:
    """In their own type, or else in one that must hold them all."""
    array = _as_array(values, what)
    if dtype is None and array.dtype != object:
        return array
    least, most = int(array.min()), int(array.max())
    kind = integer_dtype(("int64" if most < 2**63 else "uint64") if dtype is None else dtype)
    low, high = (0, 1) if kind.kind == "b" else (np.iinfo(kind).min, np.iinfo(kind).max)
    if least < low or most > high:
        stray = least if least < low else most
        shown = stray if stray.bit_length() < 200 else f"a number of {stray.bit_length()} bits"
        raise InvalidError(f"{what} has {shown}, and {kind} holds {low} to {high}")
    return array.astype(kind)


def words(array: Array) -> Array:
    """As the library takes them: in 64 bits, with a sign extended."""
    return np.ascontiguousarray(array.astype(np.uint64))


def pointer_to(array: Array) -> Pointer:
    return ffi.from_buffer("uint64_t[]", array)


def c_integers(array: Array, is_weak: bool = False) -> dict[str, Any]:
    """The fields of a tutti_integers, which keep its values alive."""
    if array.ndim > 2:
        raise InvalidError(f"expected a vector or rows of such, not the shape {array.shape}")
    rows, length = np.atleast_2d(array).shape
    kind = lib.tutti_type_named(c_text(array.dtype.name))
    values = pointer_to(words(array))
    return {"type": kind, "values": values, "length": length, "rows": rows, "is_weak": is_weak}


def plain_operand(values: object) -> dict[str, Any]:
    """Python's int takes the type of the other operand, as it does in numpy."""
    is_weak = isinstance(values, int) and not isinstance(values, bool)
    return c_integers(whole(values, what="the operand"), is_weak)
