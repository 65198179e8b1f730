"""A program while it is built, and the places in it where traced values lie."""

import functools
import hashlib
from collections.abc import Sequence

import numpy as np

from ._arrays import Array, doubles
from ._calls import Callback, call, create
from ._columns import Names
from ._errors import InvalidError
from ._native import lib

# A place is one value of one node, as the number node * NODE_STRIDE + index.
NODE_STRIDE = 1 << 32
# Of the matrix that picks scattered values from a node.
MOST_PICKING_ENTRIES = 1 << 26


class Graph:
    """A program while it is built. Its nodes never change."""

    def __init__(self, columns: Sequence[Names | None]) -> None:
        self.pointer = create("program", lib.tutti_program_create)
        self.columns = columns  # of each argument
        self.callbacks: list[Callback] = []
        self._gathered: dict[bytes, int] = {}

    def add(self, operation: str, *arguments: object) -> int:
        return self.checked(getattr(lib, f"tutti_program_{operation}")(self.pointer, *arguments))

    def checked(self, node: int) -> int:
        """The number of a new node or tensor, which is 0 after a failure."""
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
        if (key := hashlib.sha256(places.tobytes()).digest()) not in self._gathered:
            self._gathered[key] = self._gather(places)
        return self._gathered[key]

    def _gather(self, places: Array) -> int:
        nodes = places // NODE_STRIDE
        starts = np.flatnonzero(np.diff(nodes)) + 1  # of each run but the first
        distinct = dict.fromkeys(nodes[np.r_[0, starts]].tolist())
        if len(distinct) == len(starts) + 1:
            return self.fold("concatenate", [self._cut(run) for run in np.split(places, starts)])
        return self.fold("add", [self._share_of(node, places) for node in distinct])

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
        if len(places) * len(own) > MOST_PICKING_ENTRIES:
            raise InvalidError(
                f"picking {len(places)} scattered values from {len(own)} takes a matrix of more "
                "than 2**26 entries; take slices without steps, or reorder the input itself"
            )
        return self.add_product((places[:, None] == own).astype(float), node)
