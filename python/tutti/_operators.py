"""NumPy's operators on integers whose values cannot be seen, by the library's names for them."""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable
from typing import Any, NoReturn

import numpy as np
from numpy.typing import DTypeLike

from ._calls import c_text
from ._errors import InvalidError
from ._native import lib
from ._whole import DType, integer_dtype, whole

REDUCTIONS = ("sum", "min", "max", "argmin", "argmax", "any", "all")
MOST_EXPONENT = 64


def _forward(name: str) -> Callable[..., Any]:
    return lambda *operands: operands[0]._on_integers(name, *operands)


def _reflected(name: str) -> Callable[[Any, Any], Any]:
    return lambda x, other: x._on_integers(name, other, x)


def _in_place(name: str) -> Callable[[Any, Any], Any]:
    """NumPy would keep an array's type and widen a scalar's, and we cannot tell the two apart."""

    def update(x: Exact, other: object) -> Any:
        if (result := x._on_integers(name, x, other)).dtype != x.dtype:
            raise TypeError(
                f"{name} in place would turn {x.dtype} into {result.dtype}; write x = x + y or "
                "the like, or cast the other operand"
            )
        return result

    return update


def _binary(name: str) -> tuple[Callable[..., Any], ...]:
    return _forward(name), _reflected(name), _in_place(name)


def _reduction(name: str) -> Callable[..., Any]:
    def reduce(x: Exact, axis: int | None = None, *, keepdims: bool = False) -> Any:
        if x.ndim > 1 and not (axis in (1, -1) and keepdims):
            raise InvalidError(
                f"the rows of a batch stay apart; write {name}(axis=1, keepdims=True)"
            )
        if axis not in (None, -1, x.ndim - 1):
            raise InvalidError(f"a vector has no axis {axis}")
        return x._on_integers(name, x)

    return reduce


def _truth(x: Any) -> Any:
    return x.astype(bool) if isinstance(x, Exact) else whole(x).astype(bool)


def _logical(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *operands: function(*map(_truth, operands))


def _clip(x: Any, min: Any = None, max: Any = None) -> Any:
    """As in NumPy, an int that no value of the type passes is no bound."""
    ends = np.iinfo(x.dtype) if isinstance(x, Exact) and x.dtype.kind != "b" else None
    if min is not None and not (ends and type(min) is int and min <= ends.min):
        x = np.maximum(x, min)
    if max is not None and not (ends and type(max) is int and max >= ends.max):
        x = np.minimum(x, max)
    return x


def _power(x: Any, exponent: Any) -> Any:
    if not (type(exponent) is int and 1 <= exponent <= MOST_EXPONENT):
        raise TypeError(
            f"exact integers take as their exponent a plain int of 1 to {MOST_EXPONENT}"
        )
    power = base = x.astype(np.result_type(x.dtype, exponent))
    for bit in f"{exponent:b}"[1:]:
        power = power * power * base if bit == "1" else power * power
    return power


def _square(x: Any) -> Any:
    return _power(x.astype(np.int8) if x.dtype.kind == "b" else x, 2)


def _dot(x: Any, y: Any) -> Any:
    if np.shape(x) != np.shape(y) or np.ndim(x) != 1:
        raise InvalidError(f"@ takes two vectors of one length, not {np.shape(x)}, {np.shape(y)}")
    products = x * y
    return products.sum().astype(products.dtype)


# NumPy's functions that are no operator of the library.
COMPOSED: dict[str, Callable[..., Any]] = {
    "logical_and": _logical(operator.and_),
    "logical_or": _logical(operator.or_),
    "logical_xor": _logical(operator.xor),
    "logical_not": _logical(operator.invert),
    "positive": operator.pos,
    "copy": operator.pos,
    "square": _square,
    "power": _power,
    "divmod": lambda x, y: (x // y, x % y),
    "clip": _clip,
    "dot": _dot,
    "matmul": _dot,
    "astype": lambda x, dtype: x.astype(dtype),
    "shape": lambda x: x.shape,
    "ndim": lambda x: x.ndim,
}


class Exact:
    """An array of integers or booleans. One of length 1 stands for each value of another."""

    __pandas_priority__ = 5000  # above a DataFrame's, which then leaves operators to us

    @property
    def dtype(self) -> DType:
        raise NotImplementedError

    @property
    def shape(self) -> tuple[int, ...]:
        raise NotImplementedError

    def _on_integers(self, name: str, *operands: object) -> Any:
        """This is one of the operands."""
        raise NotImplementedError

    def _slice(self, first: int, length: int) -> Any:
        """Of each row."""
        raise NotImplementedError

    def _refuse(self, what: str) -> NoReturn:
        raise TypeError(f"{what} cannot work on exact integers; docs/integers.md lists what can")

    @property
    def ndim(self) -> int:
        return len(self.shape)

    def __len__(self) -> int:
        return self.shape[0]

    def astype(self, dtype: DTypeLike) -> Any:
        return self._on_integers(integer_dtype(dtype).name, self)

    def bootstrap(self) -> Any:
        """The same values, fresh. Operators do this by themselves where they need it."""
        return self._on_integers("bootstrap", self)

    __add__, __radd__, __iadd__ = _binary("add")
    __sub__, __rsub__, __isub__ = _binary("subtract")
    __mul__, __rmul__, __imul__ = _binary("multiply")
    __floordiv__, __rfloordiv__, __ifloordiv__ = _binary("floor_divide")
    __mod__, __rmod__, __imod__ = _binary("remainder")
    __and__, __rand__, __iand__ = _binary("bitwise_and")
    __or__, __ror__, __ior__ = _binary("bitwise_or")
    __xor__, __rxor__, __ixor__ = _binary("bitwise_xor")
    __lshift__, __rlshift__, __ilshift__ = _binary("left_shift")
    __rshift__, __rrshift__, __irshift__ = _binary("right_shift")
    __neg__, __abs__, __invert__ = map(_forward, ("negative", "absolute", "invert"))
    __eq__, __ne__ = map(_forward, ("equal", "not_equal"))
    __lt__, __le__ = map(_forward, ("less", "less_equal"))
    __gt__, __ge__ = map(_forward, ("greater", "greater_equal"))
    sum, min, max, argmin, argmax, any, all = map(_reduction, REDUCTIONS)
    clip, dot, __matmul__, __divmod__ = _clip, _dot, _dot, COMPOSED["divmod"]

    def __rmatmul__(self, other: object) -> Any:
        return _dot(other, self)

    def __pos__(self) -> Any:
        return self

    def __rdivmod__(self, other: object) -> Any:
        return COMPOSED["divmod"](other, self)

    def __pow__(self, exponent: Any) -> Any:
        return _square(self) if type(exponent) is int and exponent == 2 else _power(self, exponent)

    def __truediv__(self, _: object) -> NoReturn:
        raise TypeError("/ and means give floats, which are not exact; use //")

    __rtruediv__ = __truediv__

    def __getitem__(self, index: Any) -> Any:
        """One value, or a run of them. Of a batch, x[:, i:j] takes that from each row."""
        if self.ndim > 1:
            rows, index = index if isinstance(index, tuple) and len(index) == 2 else (None, None)
            if not (isinstance(rows, slice) and rows == slice(None) and isinstance(index, slice)):
                self._refuse("an index of a batch other than [:, i:j]")
        if isinstance(index, bool) or not isinstance(index, slice | int | np.integer):
            self._refuse(f"an index of type {type(index).__name__} (np.where can select values)")
        chosen = range(self.shape[-1])[index]
        run = range(chosen, chosen + 1) if isinstance(chosen, int) else chosen
        if not run or (run.step != 1 and len(run) > 1):
            self._refuse("a slice that is empty or has a step")
        return self._slice(run.start, len(run))

    def _numpy(self, name: str, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        if name == "count_nonzero":
            return self._numpy("sum", (_truth(arguments[0]), *arguments[1:]), keywords)
        name = {"amin": "min", "amax": "max"}.get(name, name)
        if others := keywords.keys() - ({"axis", "keepdims"} if name in REDUCTIONS else set()):
            self._refuse(f"numpy.{name} with {sorted(others)[0]}=")
        if name == "divide":
            return self / 1
        if name in REDUCTIONS:
            return _reduction(name)(*arguments, **keywords)
        if name in COMPOSED:
            return COMPOSED[name](*arguments)
        if lib.tutti_operator_arity(c_text(name)) != len(arguments):
            self._refuse(f"numpy.{name}")
        return self._on_integers(name, *arguments)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **keywords: Any) -> Any:
        name = ufunc.__name__ if method == "__call__" else f"{ufunc.__name__}.{method}"
        return self._numpy(name, inputs, keywords)

    def __array_function__(
        self,
        function: Callable[..., Any],
        _: object,
        arguments: tuple[Any, ...],
        keywords: dict[str, Any],
    ) -> Any:
        return self._numpy(function.__name__, arguments, keywords)

    def _refuse_to_show(self, what: str, *_: object, **__: object) -> NoReturn:
        self._refuse(what)

    __bool__ = functools.partialmethod(_refuse_to_show, "a branch on a value (np.where can select)")
    __index__ = functools.partialmethod(_refuse_to_show, "a conversion to int")
    __array__ = functools.partialmethod(_refuse_to_show, "a conversion to an array")

    def __hash__(self) -> int:
        return id(self)
