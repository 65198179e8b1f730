"""Values that stand for a function's arguments, and record what it does in a program."""

from __future__ import annotations

import copy
import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from ._arrays import Array, common_length, doubles
from ._calls import Callback, c_text
from ._columns import expect_same_order
from ._errors import InvalidError, MismatchError
from ._graph import Graph
from ._native import lib
from ._tensor import Tensor, c_shape
from ._vector import Recorded, Vector


def _in_place(operation: Callable[[Any, Any], Any]) -> Callable[[Traced, object], Traced]:
    def update(x: Traced, other: object) -> Traced:
        result: Traced = operation(x, other)
        if x._is_scalar:  # which numpy never changes, so that only the name gets the result
            return result
        x[:] = result
        return x

    return update


class Traced(Recorded):
    """What a function gets in place of an array while tutti.compile records it.

    It is a numpy array of the places where its values lie in the graph. Indexing and assignment act
    on that array, so views, copies and scalars are exactly numpy's. Until they need it, the
    number of a node stands for all its places, so that arithmetic on long vectors takes no memory.
    """

    def __init__(self, graph: Graph, where: Array | int) -> None:
        self._graph, self._where = graph, where

    @property
    def _places(self) -> Array:
        if isinstance(self._where, int):
            self._where = self._graph.places_of(self._where)
        return self._where

    def __len__(self) -> int:
        return self._graph.length(self._where) if isinstance(self._where, int) else self._where.size

    def __repr__(self) -> str:
        return f"<tutti.Traced: shape {self.shape}>"

    @property
    def _is_scalar(self) -> bool:
        return not isinstance(self._where, int) and self._where.ndim == 0

    def _places_in(self, graph: Graph) -> Array:
        if self._graph is not graph:
            raise MismatchError("this value is from another call of the traced function")
        return np.atleast_1d(self._places)

    def _node_in(self, graph: Graph) -> int:
        if self._graph is graph and isinstance(self._where, int):
            return self._where
        return graph.node_at(self._places_in(graph))

    def _holding(self, node: int, is_scalar: bool = False) -> Traced:
        return Traced(self._graph, self._graph.places_of(node).reshape(()) if is_scalar else node)

    def _node_from(self, operation: str, *arguments: object) -> int:
        nodes = (x._node_in(self._graph) if isinstance(x, Traced) else x for x in arguments)
        return self._graph.add(operation, *nodes)

    def _derive(self, operation: str, *arguments: object) -> Traced:
        """An operation that gives a scalar where its operands are scalars."""
        is_scalar = all(x._is_scalar for x in arguments if isinstance(x, Traced))
        return self._holding(self._node_from(operation, *arguments), is_scalar=is_scalar)

    def _real(self, values: object, dimensions: int = 1) -> Array:
        expect_same_order(values, self._graph.columns)
        return super()._real(values, dimensions)

    def _combine(self, name: str, other: object) -> Any:
        if isinstance(other, Tensor):
            return other._derive(name, other, other._operand(self))
        if isinstance(other, Traced):
            common_length(len(self), len(other))
            return self._derive(name, self, other)
        values = self._real(other)
        common_length(len(self), values.size)
        node = self._node_from(f"{name}_plain", self, *doubles(np.atleast_1d(values)))
        return self._holding(node, is_scalar=self._is_scalar and values.ndim == 0)

    def _add(self, other: object) -> Any:
        return self._combine("add", other)

    def _multiply(self, other: object) -> Any:
        return self._combine("multiply", other)

    def _times(self, matrix: object) -> Traced:
        entries = np.ascontiguousarray(matrix)
        return self._holding(self._graph.add_product(entries, self._node_in(self._graph)))

    def _apply(self, function: str | Callable[[float], float], error: float) -> Traced:
        if isinstance(function, str):
            return self._derive("function", c_text(function), self, error)
        self._graph.callbacks.append(callback := Callback(function))
        return self._derive("apply", lib.call_python, callback.context, self, error)

    def _maximum(self, other: Any, error: float) -> Any:
        if isinstance(other, Traced):
            return self._derive("maximum", self, other, error)
        return (self - other)._apply("relu", error) + other

    def reshape(self, *shape: Any) -> Tensor:
        """A tensor with these values, which does not see later assignments to them."""
        own = c_shape(np.empty(len(self), bool).reshape(*shape).shape)
        return Tensor(self._graph, "of", self._node_in(self._graph), own)

    def sum(self) -> Traced:
        return self._holding(self._node_from("sum", self), is_scalar=True)

    def rotate(self, steps: int) -> Traced:
        """Value j becomes value j + steps, cyclically within its length."""
        return self._derive("rotate", self, operator.index(steps) % len(self))

    def within(self, low: float, high: float) -> Traced:
        """A copy, with a range that its values keep within in place of the samples' one."""
        return self._derive("state_range", self, low, high)

    def copy(self) -> Traced:
        return Traced(self._graph, copy.copy(self._where))

    __copy__ = __pos__ = copy

    def __deepcopy__(self, _: object) -> Traced:
        return self.copy()

    def __getitem__(self, index: Any) -> Traced:
        if isinstance(index, str | Vector):
            self._refuse(f"an index of type {type(index).__name__}")
        places = np.asarray(self._places_in(self._graph)[index])
        if places.ndim > 1:
            self._refuse(f"the index {index}, which makes a matrix,")
        if places.size == 0:
            raise InvalidError(f"{index} leaves none of the {len(self)} values")
        return Traced(self._graph, places)

    def __setitem__(self, index: Any, values: object) -> None:
        if self._is_scalar:
            raise TypeError("a single value, such as a sum, cannot be assigned to")
        old = self[index]
        new = values if isinstance(values, Traced) else old * 0 + values
        if len(new) not in (1, len(old)):
            raise InvalidError(f"{len(new)} values cannot be assigned to {len(old)}")
        places = new._places_in(self._graph).copy()
        self._places[index] = places[0] if len(places) == 1 else places

    __iadd__ = _in_place(operator.add)
    __isub__ = _in_place(operator.sub)
    __imul__ = _in_place(operator.mul)
    __itruediv__ = _in_place(operator.truediv)
    __ipow__ = _in_place(operator.pow)
    __imatmul__ = _in_place(operator.matmul)

    def _store(self, name: str, compute: Callable[[], Any], out: object) -> Any:
        if isinstance(out, Traced):
            out[:] = compute()
            return out
        # A plain array cannot hold traced values, but `total += x` also gives `total` the result.
        # Any other name for that array keeps its old values, which the comparison then finds.
        result, length = compute(), self._real(np.zeros_like(out)).size
        return result if len(result) == length else result + np.zeros(length)
