"""The operators that ciphertexts and traced values share, and their place in numpy's protocols."""

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NoReturn

import numpy as np

from ._arrays import Array, numbers
from ._errors import InvalidError

if TYPE_CHECKING:
    from typing_extensions import Self

    from ._graph import Graph

# Numpy's functions, by name, to what does their work. _functions adds those that are not linear.
NUMPY: dict[str, Callable[..., Any]] = {
    "negative": operator.neg,
    "positive": operator.pos,
    "square": lambda x: x * x,
    "sum": lambda x: x.sum(),
    "mean": lambda x: x.mean(),
    "var": lambda x, ddof=0: x.var(ddof=ddof),
    "std": lambda x, ddof=0: x.std(ddof=ddof),
    "roll": lambda x, shift: x.rotate(-_whole(shift)),
    "copy": operator.pos,
}
OPERATORS = {
    "add": "add",
    "subtract": "sub",
    "multiply": "mul",
    "divide": "truediv",
    "matmul": "matmul",
    "dot": "matmul",
    "power": "pow",
    "bitwise_and": "and",
    "bitwise_or": "or",
    "bitwise_xor": "xor",
}
COMPARISONS = "equal", "not_equal", "less", "less_equal", "greater", "greater_equal"
WITH_AXIS = {"sum", "mean", "var", "std", "concatenate"}  # which is their second argument


def _whole(number: Any) -> int:
    """As Python's integer, since numpy's narrow ones wrap around when they are negated."""
    return int(number) if isinstance(number, np.bool_) else operator.index(number)


def _comparison(name: str) -> Callable[..., Any]:
    return lambda x, other: x._compare(name, x, other)


class Vector:
    """A vector whose values cannot be seen. One of length 1 stands for each value of another."""

    __pandas_priority__ = 5000  # above a DataFrame's, which then leaves operators to us

    def __len__(self) -> int:
        raise NotImplementedError

    def _add(self, other: object) -> "Self":
        raise NotImplementedError

    def _multiply(self, other: object) -> "Self":
        raise NotImplementedError

    def _times(self, matrix: object) -> "Self":
        raise NotImplementedError

    def _apply(self, function: str | Callable[[float], float], error: float) -> "Self":
        raise NotImplementedError

    def sum(self) -> "Self":
        raise NotImplementedError

    def _refuse(self, what: str) -> NoReturn:
        raise NotImplementedError

    @property
    def shape(self) -> tuple[int, ...]:
        return (len(self),)

    def mean(self) -> "Self":
        return self.sum() / len(self)

    def var(self, *, ddof: float = 0) -> "Self":
        """The mean square of the deviations, with the divisor len(self) - ddof."""
        if not 0 <= ddof < len(self):
            raise InvalidError(f"ddof must be at least 0 and less than {len(self)}, not {ddof}")
        deviations = self - self.mean()  # first, since large squares would cancel
        return (deviations * deviations).sum() / (len(self) - ddof)

    def std(self, *, ddof: float = 0) -> "Self":
        return self.var(ddof=ddof)._apply("sqrt", 0)

    def __add__(self, other: object) -> "Self":
        return self._add(other)

    def __mul__(self, other: object) -> "Self":
        return self._multiply(other)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> "Self":
        return self * -1

    def __pos__(self) -> "Self":
        return self

    def __abs__(self) -> "Self":
        return self._apply("abs", 0)

    def __sub__(self, other: object) -> "Self":
        return self + (-other if isinstance(other, Vector) else -self._plain(other))

    def __rsub__(self, other: object) -> "Self":
        return -self + other

    def _real(self, values: object, dimensions: int = 1) -> Array:
        """Plain operands become doubles before any arithmetic, which their own type might wrap."""
        return numbers(values, dimensions)

    def _plain(self, values: object) -> Array:
        return self._real(values)

    def __truediv__(self, other: object) -> "Self":
        if isinstance(other, Vector):
            return self * (1 / other)
        divisors = self._plain(other)
        if not divisors.all():
            raise ZeroDivisionError("a divisor is 0")
        return self._multiply(1 / divisors)

    def __rtruediv__(self, other: object) -> "Self":
        return self._apply("inverse", 0) * other

    def __pow__(self, other: Any) -> "Self":
        if isinstance(other, Vector) or np.ndim(other) or np.iscomplexobj(other):
            self._refuse("an exponent that is no plain number")
        exponent = self._real(other).item()
        if exponent == 0:
            return self * 0 + 1
        if exponent == 0.5:
            return self._apply("sqrt", 0)
        if not (1 <= exponent <= 2**20 and exponent == int(exponent)):
            self._refuse(f"the power {other}")
        # From the lowest bit up, which spends the fewest levels.
        square, power, rest = self, None, int(exponent)
        while rest > 1:
            if rest % 2:
                power = square if power is None else power * square
            square, rest = square * square, rest // 2
        return +square if power is None else power * square

    def __matmul__(self, other: object) -> "Self":
        return self.__rmatmul__(other if isinstance(other, Vector) else self._real(other, 2).T)

    def __rmatmul__(self, other: object) -> "Self":
        factor = other if isinstance(other, Vector) else self._real(other, 2)
        if factor.shape[-1:] != self.shape:
            raise InvalidError(f"the shapes {factor.shape} and {self.shape} do not match in @")
        return self._times(factor) if len(factor.shape) == 2 else (self * factor).sum()

    def _store(self, name: str, compute: Callable[[], Any], out: object) -> Any:
        """Does the work of numpy's out=, which `array += x` also uses."""
        self._refuse(f"numpy.{name} with out=, or an update of a plain array in place,")

    def _operate(self, name: str, arguments: tuple[Any, ...]) -> Any:
        is_first = isinstance(arguments[0], Vector)
        x, other = arguments if is_first else arguments[::-1]
        method = getattr(x, f"__{'' if is_first else 'r'}{OPERATORS[name]}__", None)
        if method is None:
            self._refuse(f"numpy.{name}")
        return method(other)

    def _numpy(
        self,
        function: Callable[..., Any],
        name: str,
        arguments: tuple[Any, ...],
        keywords: dict[str, Any],
    ) -> Any:
        if name in COMPARISONS and not keywords:
            return self._compare(name, *arguments)
        if name not in NUMPY and name not in OPERATORS:
            self._refuse(f"numpy.{name}")
        if name == "dot" and len(arguments) == 3:
            keywords["out"], arguments = arguments[-1], arguments[:-1]
        if (out := keywords.pop("out", None)) is not None:
            # A ufunc has a tuple of outputs, and may have come here for their sake alone.
            out = out[0] if isinstance(out, tuple) else out
            return self._store(name, lambda: function(*arguments, **keywords), out)
        if name in WITH_AXIS:
            axis = arguments[1] if len(arguments) > 1 else keywords.pop("axis", None)
            if axis not in (None, 0, -1):
                raise InvalidError(f"a vector has no axis {axis}")
            arguments = arguments if len(arguments) > 2 else arguments[:1]
        if others := keywords.keys() - ({"ddof"} if name in ("var", "std") else set()):
            self._refuse(f"numpy.{name} with {min(others)}=")
        if len(arguments) > (3 if name == "clip" else 2):
            self._refuse(f"numpy.{name} with {len(arguments)} arguments")
        if name in NUMPY:
            return NUMPY[name](*arguments, **keywords)
        return self._operate(name, arguments)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **keywords: Any) -> Any:
        name = ufunc.__name__ if method == "__call__" else f"{ufunc.__name__}.{method}"
        return self._numpy(getattr(ufunc, method), name, inputs, keywords)

    def __array_function__(
        self,
        function: Callable[..., Any],
        _: object,
        arguments: tuple[Any, ...],
        keywords: dict[str, Any],
    ) -> Any:
        return self._numpy(function, function.__name__, arguments, keywords)

    def __float__(self) -> float:
        self._refuse("a conversion to float, as in the math module,")

    def __bool__(self) -> bool:
        self._refuse("a branch on a value")

    def _compare(self, name: str, *operands: object) -> Any:
        self._refuse("a comparison, other than by tutti.greater,")

    __eq__, __ne__, __lt__, __le__, __gt__, __ge__ = map(_comparison, COMPARISONS)

    def __hash__(self) -> int:
        return id(self)


class Recorded(Vector):
    """One that stands for an array while tutti.compile records a function."""

    def _node_in(self, graph: "Graph") -> int:
        raise NotImplementedError

    def _maximum(self, other: Any, error: float) -> Any:
        raise NotImplementedError

    def _refuse(self, what: str) -> NoReturn:
        raise TypeError(f"{what} cannot be compiled; docs/python.md lists what can")

    def __array__(self, *_: object, **__: object) -> NoReturn:
        self._refuse("a conversion to an array")

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f".{name} cannot be compiled; docs/python.md lists what can")
