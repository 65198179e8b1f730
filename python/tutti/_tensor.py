"""Traced values of several axes. The library folds their linear operations into matrices."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NoReturn

import numpy as np

from ._arrays import Array, doubles, numbers
from ._calls import Callback, c_text
from ._errors import InvalidError, MismatchError
from ._graph import Graph
from ._native import ffi, lib
from ._vector import Recorded

Axes = int | Sequence[int] | None

# Numpy's functions that only move values. They act on the values' numbers, and so are numpy's own.
MOVES = {
    *("reshape", "ravel", "transpose", "swapaxes", "moveaxis", "squeeze", "expand_dims"),
    *("broadcast_to", "flip", "roll", "tile", "repeat", "take", "split", "array_split"),
}
# Those that need more, by name.
NUMPY: dict[str, Callable[..., Any]] = {}


def c_shape(shape: Sequence[int]) -> dict[str, Any]:
    if len(shape) > lib.TUTTI_MAX_RANK:
        raise InvalidError(f"a tensor has at most {lib.TUTTI_MAX_RANK} axes, not {len(shape)}")
    return {"rank": len(shape), "sizes": list(shape)}


class Tensor(Recorded):
    """What a function gets in place of an array of several axes. It never changes."""

    def __init__(self, graph: Graph, operation: str, *arguments: object) -> None:
        self._graph = graph
        function = getattr(lib, f"tutti_tensor_{operation}")
        self._number = graph.checked(function(graph.pointer, *arguments))
        shape = lib.tutti_tensor_shape(graph.pointer, self._number)
        self._shape: tuple[int, ...] = tuple(shape.sizes[0 : shape.rank])

    @property
    def shape(self) -> tuple[int, ...]:
        return self._shape

    @property
    def ndim(self) -> int:
        return len(self._shape)

    @property
    def size(self) -> int:
        return math.prod(self._shape)

    def __len__(self) -> int:
        if not self._shape:
            raise TypeError("a single value has no length")
        return self._shape[0]

    def __iter__(self) -> Iterator[Tensor]:
        return (self[i] for i in range(len(self)))

    def __repr__(self) -> str:
        return f"<tutti.Tensor: shape {self.shape}>"

    def _node_in(self, graph: Graph) -> int:
        return graph.checked(lib.tutti_tensor_node(graph.pointer, self._own(graph)._number))

    def _own(self, graph: Graph) -> Tensor:
        if self._graph is not graph:
            raise MismatchError("this value is from another call of the traced function")
        return self

    def _real(self, values: object, dimensions: int = lib.TUTTI_MAX_RANK) -> Array:
        return numbers(values, dimensions)

    def _operand(self, other: Any) -> Tensor:
        if isinstance(other, Recorded):
            return (other if isinstance(other, Tensor) else other.reshape(-1))._own(self._graph)
        values = self._real(other)
        return Tensor(self._graph, "plain", doubles(values.ravel())[0], c_shape(values.shape))

    def _derive(self, operation: str, *arguments: object) -> Tensor:
        handles = (x._number if isinstance(x, Tensor) else x for x in arguments)
        return Tensor(self._graph, operation, *handles)

    # Arithmetic

    def _add(self, other: object) -> Tensor:
        return self._derive("add", self, self._operand(other))

    def _multiply(self, other: object) -> Tensor:
        return self._derive("multiply", self, self._operand(other))

    def _maximum(self, other: object, error: float) -> Tensor:
        return self._derive("maximum", self, self._operand(other), error)

    def _apply(self, function: str | Callable[[float], float], error: float) -> Tensor:
        if isinstance(function, str):
            return self._derive("function", c_text(function), self, error)
        self._graph.callbacks.append(callback := Callback(function))
        return self._derive("apply", lib.call_python, callback.context, self, error)

    def __matmul__(self, other: object) -> Tensor:
        x, y = self, self._operand(other)
        if not (x.ndim and y.ndim):
            raise InvalidError(f"the shapes {x.shape} and {y.shape} do not match in @")
        product = self._derive(
            "matmul", x[None] if x.ndim == 1 else x, y[:, None] if y.ndim == 1 else y
        )
        product = product[..., 0, :] if x.ndim == 1 else product
        return product[..., 0] if y.ndim == 1 else product

    def __rmatmul__(self, other: object) -> Tensor:
        return self._operand(other) @ self

    # Reductions

    def _axes(self, axis: Axes) -> list[int]:
        axes = range(self.ndim) if axis is None else np.atleast_1d(axis).tolist()
        if not all(-self.ndim <= each < self.ndim for each in axes):
            raise InvalidError(f"the shape {self.shape} has no axis {axis}")
        return sorted({each % self.ndim for each in axes})

    def _reduce(self, operation: str, axis: Axes, keepdims: bool, *arguments: object) -> Tensor:
        x, axes = self, self._axes(axis)
        for each in axes:
            x = x._derive(operation, x, each, *arguments)
        return x if keepdims else x.squeeze(tuple(axes))

    def sum(self, axis: Axes = None, *, keepdims: bool = False) -> Tensor:
        return self._reduce("sum", axis, keepdims)

    def mean(self, axis: Axes = None, *, keepdims: bool = False) -> Tensor:
        total = self.sum(axis, keepdims=keepdims)
        return total * (total.size / self.size)

    def var(self, axis: Axes = None, *, ddof: float = 0, keepdims: bool = False) -> Tensor:
        count = math.prod(self.shape[each] for each in self._axes(axis))
        if not 0 <= ddof < count:
            raise InvalidError(f"ddof must be at least 0 and less than {count}, not {ddof}")
        deviations = self - self.mean(axis, keepdims=True)
        return (deviations * deviations).sum(axis, keepdims=keepdims) / (count - ddof)

    def std(self, axis: Axes = None, *, ddof: float = 0, keepdims: bool = False) -> Tensor:
        return self.var(axis, ddof=ddof, keepdims=keepdims)._apply("sqrt", 0)

    def max(self, axis: Axes = None, *, keepdims: bool = False) -> Tensor:
        return self._reduce("max", axis, keepdims, 0)

    def min(self, axis: Axes = None, *, keepdims: bool = False) -> Tensor:
        return -(-self).max(axis, keepdims=keepdims)

    # Moves

    @property
    def _indices(self) -> Array:
        return np.arange(self.size, dtype=np.int64).reshape(self.shape)

    def _at(self, indices: Any) -> Tensor:
        """An index of -1 gives 0."""
        shape = np.shape(indices)
        if math.prod(shape) > lib.TUTTI_MAX_LENGTH:
            raise InvalidError(f"a tensor has at most {lib.TUTTI_MAX_LENGTH} values, not {shape}")
        flat = np.ascontiguousarray(indices).ravel()
        return self._derive("take", self, ffi.from_buffer("int64_t[]", flat), c_shape(shape))

    def __getitem__(self, index: Any) -> Tensor:
        return self._at(self._indices[index])

    def __setitem__(self, index: Any, values: object) -> NoReturn:
        self._refuse("an assignment to part of a tensor")

    def reshape(self, *shape: Any) -> Tensor:
        return self._derive("reshape", self, c_shape(self._indices.reshape(*shape).shape))

    def ravel(self) -> Tensor:
        return self.reshape(-1)

    flatten = ravel

    def squeeze(self, axis: Any = None) -> Tensor:
        return self.reshape(self._indices.squeeze(axis).shape)

    def transpose(self, *axes: Any) -> Tensor:
        return self._at(self._indices.transpose(*axes))

    T = property(transpose)

    def copy(self) -> Tensor:
        return self

    def _numpy(
        self,
        function: Callable[..., Any],
        name: str,
        arguments: tuple[Any, ...],
        keywords: dict[str, Any],
    ) -> Any:
        if name in MOVES and arguments[0] is self:
            moved = function(self._indices, *arguments[1:], **keywords)
            return list(map(self._at, moved)) if isinstance(moved, list) else self._at(moved)
        if name == "dot" and max(len(np.shape(x)) for x in arguments) > 2:
            self._refuse("numpy.dot of more than two axes, which differs from @,")
        if name in NUMPY:
            return NUMPY[name](*arguments, **keywords)
        return super()._numpy(function, name, arguments, keywords)


def concatenate(parts: Sequence[Any], axis: int | None = 0) -> Tensor:
    if axis is None:
        return concatenate([np.ravel(x) for x in parts])
    lead = next(x for x in parts if isinstance(x, Tensor))
    (place,) = lead._axes(axis)
    tensors = (lead._operand(x) for x in parts if 0 not in np.shape(x))
    return functools.reduce(lambda x, y: x._derive("concatenate", x, y, place), tensors)


def _pad(x: Tensor, pad_width: Any, mode: Any = "constant", constant_values: Any = 0) -> Tensor:
    if mode in ("edge", "reflect", "symmetric", "wrap"):
        return x._at(np.pad(x._indices, pad_width, mode))
    if mode != "constant":
        x._refuse(f"numpy.pad in the mode {mode}")
    padded = x._at(np.pad(x._indices, pad_width, constant_values=-1))
    return padded + np.pad(np.zeros(x.shape), pad_width, constant_values=constant_values)


NUMPY.update(
    {name: getattr(Tensor, name) for name in ("sum", "mean", "var", "std", "max", "min")},
    amax=Tensor.max,
    amin=Tensor.min,
    shape=lambda x: x.shape,
    ndim=lambda x: x.ndim,
    size=lambda x: x.size,
    concatenate=concatenate,
    stack=lambda parts, axis=0: concatenate([np.expand_dims(x, axis) for x in parts], axis),
    pad=_pad,
)
