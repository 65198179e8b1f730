"""A program while it is built, and the places in it where traced values lie."""

import functools
from collections.abc import Sequence

import numpy as np

from ._arrays import Array, doubles
from ._calls import Callback, call, create
from ._columns import Names
from ._errors import InvalidError
from ._native import lib

# A place is one value of one node, as the number node * NODE_STRIDE + index.
NODE_STRIDE = 1 << 32


class Graph:
    """A program while it is built. Its nodes never change."""

    def __init__(self, columns: Sequence[Names | None]) -> None:
        self.pointer = create("program", lib.tutti_program_create)
        self.columns = columns  # of each argument
        self.callbacks: list[Callback] = []
        self._gathered: dict[bytes, int] = {}

    def add(self, operation: str, *arguments: object) -> int:
        node: int = getattr(lib, f"tutti_program_{operation}")(self.pointer, *arguments)
        if not node:
            call(lib.tutti_program_check, self.pointer)
            raise InvalidError("this value belongs to a program that is compiled already")
        return node

    def add_product(self, matrix: Array, node: int) -> int:
        return self.add("matvec", doubles(matrix)[0], *matrix.shape, node)

    def fold(self, operation: str, nodes: Sequence[int]) -> int:
        return functools.reduce(functools.partial(self.add, operation), nodes)

    def length(self, node: int) -> int:
        return int(lib.tutti_program_length(self.pointer, node))

    def places_of(self, node: int) -> Array:
        return node * NODE_STRIDE + np.arange(self.length(node))

    def node_at(self, places: Array) -> int:
        """One node that holds these values."""
        runs = np.split(places, np.flatnonzero(np.diff(places // NODE_STRIDE)) + 1)
        nodes = [int(run[0]) // NODE_STRIDE for run in runs]
        if len(nodes) == 1 and np.array_equal(places, self.places_of(nodes[0])):
            return nodes[0]
        if (key := places.tobytes()) not in self._gathered:
            distinct = dict.fromkeys(nodes)
            self._gathered[key] = (
                self.fold("concatenate", [self._cut(run) for run in runs])
                if len(distinct) == len(runs)
                else self.fold("add", [self._share_of(node, places) for node in distinct])
            )
        return self._gathered[key]

    def _cut(self, places: Array) -> int:
        """These all lie in one node."""
        node, first = divmod(int(places[0]), NODE_STRIDE)
        if (np.diff(places) != 1).any():
            return self._share_of(node, places)
        is_whole = len(places) == self.length(node)
        return node if is_whole else self.add("slice", node, first, len(places))

    def _share_of(self, node: int, places: Array) -> int:
        """The values that this node has among the places, with zeros for the others."""
        own = self.places_of(node)
        is_own = places // NODE_STRIDE == node
        if len(own) == len(places) and (own == places)[is_own].all():
            return self.add("multiply_plain", node, *doubles(is_own.astype(float)))
        return self.add_product((places[:, None] == own).astype(float), node)
