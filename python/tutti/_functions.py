"""Functions of traced values, of ciphertexts on a set with tables, and of plain arrays alike.

In a program each is approximated to within `error`; with 0, the compiler decides.
"""

import math
import operator
from collections.abc import Callable, Sequence
from typing import Any, Protocol

import numpy as np

from ._arrays import Array
from ._ciphertext import Ciphertext
from ._integers import Integers
from ._tensor import Tensor
from ._tracing import Traced
from ._vector import NUMPY, Recorded, Vector


class Function(Protocol):
    def __call__(self, x: Any, *, error: float = 0) -> Any: ...


def _widened(x: Any) -> Any:
    """Plain values as doubles, since narrow types would wrap around or round."""
    return x if isinstance(x, Vector) else np.asanyarray(x, float)


def _named(name: str, in_the_clear: Callable[[Array], Any], meaning: str) -> Function:
    def function(x: Any, *, error: float = 0) -> Any:
        return x._apply(name, error) if isinstance(x, Vector) else in_the_clear(_widened(x))

    function.__name__ = function.__qualname__ = name
    function.__doc__ = f"{meaning}, for each value."
    return function


relu = _named("relu", lambda x: np.maximum(x, 0), "max(x, 0)")
abs = _named("abs", np.abs, "|x|")
sign = _named("sign", np.sign, "-1 or 1, except near 0")
sigmoid = _named("sigmoid", lambda x: (1 + np.tanh(x / 2)) / 2, "1 / (1 + exp(-x))")
tanh = _named("tanh", np.tanh, "The hyperbolic tangent")
erf = _named("erf", lambda x: apply(math.erf, x), "The error function")
gelu = _named("gelu", lambda x: x * (1 + erf(x / math.sqrt(2))) / 2, "x P(N(0, 1) < x)")
hardswish = _named(
    "hardswish", lambda x: x * np.clip(x / 6 + 0.5, 0, 1), "x clip(x / 6 + 1/2, 0, 1)"
)
exp = _named("exp", np.exp, "The exponential")
log = _named("log", np.log, "The natural logarithm")
inverse = _named("inverse", np.reciprocal, "1 / x")
sqrt = _named("sqrt", np.sqrt, "The square root")


def apply(function: Callable[[float], float], x: Any, *, error: float = 0) -> Any:
    """Your own function of one number, for each value."""
    if isinstance(x, Vector):
        return x._apply(function, error)
    results = _widened(x).copy()
    results.flat = [float(function(value)) for value in results.ravel().tolist()]
    return results[()]


def _is_eager(*operands: object) -> bool:
    return any(isinstance(x, Vector) and not isinstance(x, Recorded) for x in operands)


def _of_two(function: Callable[[float, float], float], x: Any, y: Any, error: float) -> Any:
    """A ciphertext takes it in one table, since a difference might leave [-1, 1]."""
    if all(isinstance(each, Vector) or np.ndim(each) for each in (x, y)):
        raise TypeError("outside tutti.compile, a ciphertext can be compared only with a number")
    if isinstance(x, Vector):
        return x._apply(lambda v: function(v, float(y)), error)
    return y._apply(lambda v: function(float(x), v), error)


def _leading(x: Any, y: Any) -> tuple[Any, Any]:
    """A tensor comes before a traced vector, and that before plain values."""
    swaps = isinstance(y, Tensor if isinstance(x, Recorded) else Recorded)
    return (y, x) if swaps and not isinstance(x, Tensor) else (x, y)


def maximum(x: Any, y: Any, *, error: float = 0) -> Any:
    if _is_eager(x, y):
        return _of_two(max, x, y, error)
    x, y = _leading(x, y)
    return x._maximum(y, error) if isinstance(x, Recorded) else np.maximum(x, y)


def minimum(x: Any, y: Any, *, error: float = 0) -> Any:
    if _is_eager(x, y):
        return _of_two(min, x, y, error)
    x, y = _leading(x, y)
    if not isinstance(x, Recorded):
        return np.minimum(x, y)
    return -maximum(-x, -(y if isinstance(y, Recorded) else x._real(y)), error=error)


def clip(x: Any, low: Any, high: Any, *, error: float = 0) -> Any:
    """Holds each value between two numbers, of which either may be None."""
    if low is None or high is None:
        x = x if low is None else maximum(x, low, error=error)
        return x if high is None else minimum(x, high, error=error)
    if not isinstance(x, Vector):
        return np.clip(_widened(x), low, high)
    low, high = float(low), float(high)
    if _is_eager(x):
        return x._apply(lambda v: min(max(v, low), high), error)
    if (width := high - low) <= 0:
        return x * 0 + high
    return ((x - low) / width)._apply("clip", error / width) * width + low


def greater(x: Any, y: Any, *, error: float = 0) -> Any:
    """1 where x > y and 0 where x < y, except where real numbers are close."""
    if _is_eager(x, y):
        if any(isinstance(each, Ciphertext) and each.set.modulus for each in (x, y)):
            is_one_table = not all(isinstance(each, Ciphertext) for each in (x, y))
            has_words = isinstance(x, Integers) or isinstance(y, Integers)
            return _of_two(operator.gt, x, y, error) if is_one_table and not has_words else x > y
        return _of_two(lambda a, b: (1 + math.tanh(20 * (a - b))) / 2, x, y, error)
    if not (isinstance(x, Recorded) or isinstance(y, Recorded)):
        x, y = _widened(x), _widened(y)
    return (sign(x - y, error=2 * error) + 1) / 2


def concatenate(parts: Sequence[Any]) -> Any:
    vectors = [x for x in parts if isinstance(x, Vector)]
    if not vectors:
        return np.hstack(parts)
    if tensors := [x for x in parts if isinstance(x, Tensor)]:
        operands = [tensors[0]._operand(x) for x in parts]
        return np.concatenate(
            [x if x.ndim else x[None] for x in operands], int(tensors[0].ndim > 1)
        )
    if not all(isinstance(x, Traced) for x in parts):
        vectors[0]._refuse("concatenating anything but traced values")
    graph = parts[0]._graph
    return parts[0]._holding(graph.fold("concatenate", [x._node_in(graph) for x in parts]))


NUMPY.update(
    absolute=abs,
    fabs=abs,
    sign=sign,
    tanh=tanh,
    exp=exp,
    log=log,
    reciprocal=inverse,
    sqrt=sqrt,
    expit=sigmoid,
    erf=erf,
    clip=clip,
    maximum=maximum,
    minimum=minimum,
    concatenate=concatenate,
    hstack=concatenate,
)
