"""From a function of integers, through a trace, to an exact program."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ._arrays import Array
from ._columns import Argument, Names, expect_same_order, labels_of
from ._errors import InvalidError, MismatchError
from ._exact_inputs import are_tables, is_frame, read_columns, read_vectors
from ._graph import Graph
from ._native import ffi, lib
from ._notes import Notes
from ._operators import Exact
from ._plain import Function, parameters_of
from ._program import Program
from ._whole import DType, c_integers, dtype_of, plain_operand


class TracedIntegers(Exact):
    """What a function gets in place of an array while tutti.compile records it."""

    def __init__(self, graph: Graph, node: int) -> None:
        self._graph, self._node = graph, node

    @property
    def dtype(self) -> DType:
        return dtype_of(lib.tutti_program_node_type(self._graph.pointer, self._node))

    @property
    def shape(self) -> tuple[int, ...]:
        return (self._graph.length(self._node),)

    def __repr__(self) -> str:
        return f"<traced integers: {len(self)} of {self.dtype}>"

    def _node_for(self, x: object) -> int:
        if not isinstance(x, Exact):
            expect_same_order(x, self._graph.columns)
            fields = plain_operand(x)
            return self._graph.add("integer_constant", ffi.new("tutti_integers *", fields))
        if not isinstance(x, TracedIntegers) or x._graph is not self._graph:
            raise MismatchError("this value is not from this call of the traced function")
        return x._node

    def _on_integers(self, name: str, *operands: object) -> Any:
        nodes = list(map(self._node_for, operands))
        return TracedIntegers(
            self._graph, self._graph.add("operate", name.encode(), nodes, len(nodes))
        )

    def _slice(self, first: int, length: int) -> Any:
        return TracedIntegers(self._graph, self._graph.add("slice", self._node, first, length))


class Columns:
    """What it gets in place of a table, whose columns each have a type of their own."""

    def __init__(self, columns: Sequence[Any], names: Names | None) -> None:
        self.T, self.columns = tuple(columns), names or ()
        self.shape = len(columns[0]), len(columns)

    def __len__(self) -> int:
        return self.shape[0]

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, str | int) and index in self.columns:
            return self.T[self.columns.index(index)]
        if isinstance(index, tuple) and len(index) == 2 and isinstance(index[1], int | np.integer):
            return self.T[index[1]][index[0]]
        ways = f"one of {list(self.columns)}" if self.columns else "table[:, j]"
        raise TypeError(f"a table has no {index!r:.60}; take its columns, as {ways}")

    def __getattr__(self, name: str) -> Any:
        if name in self.__dict__.get("columns", ()):
            return self[name]
        raise AttributeError(f".{name} of a table cannot be compiled; take its columns")


class _Samples:
    """Those of one argument: how they are shaped, and the arrays of each."""

    def __init__(self, name: str | None, given: Any) -> None:
        if are_tables(given):
            first = next(iter(given))
            names = labels_of(first) if is_frame(first) else None
            self.argument = Argument(name, names, np.shape(first))
            columns = read_columns(first, self.argument, [None] * np.shape(first)[1])
            self.each = [read_columns(x, self.argument, [y.dtype for y in columns]) for x in given]
            return
        self.argument = Argument(name, labels_of(given))
        if (rows := read_vectors(given, self.argument, None)).ndim != 2:
            raise InvalidError(
                "samples need a vector or a table for each sample; for one sample, use [sample], "
                "and for single values, reshape(-1, 1)"
            )
        self.each = [[row] for row in rows]

    def add_random(self, random: np.random.Generator) -> None:
        """Samples may be all zeros, which would hide any difference from the function."""
        draws = [random.integers(0, 2**64, len(x), np.uint64) for x in self.each[0]]
        pairs = zip(self.each[0], draws, strict=True)
        self.each.append([y > 2**63 if x.dtype == bool else y.astype(x.dtype) for x, y in pairs])

    def _as_argument(self, columns: Sequence[Any]) -> Any:
        return Columns(columns, self.argument.columns) if self.argument.shape else columns[0]

    def plain(self, number: int) -> Any:
        return self._as_argument([np.array(x).view(PlainIntegers) for x in self.each[number]])

    def traced(self, graph: Graph) -> Any:
        nodes = (graph.add("integer_input", c_integers(x)["type"], len(x)) for x in self.each[0])
        return self._as_argument([TracedIntegers(graph, node) for node in nodes])


def _as_outputs(results: Any) -> Sequence[Any]:
    return results if isinstance(results, tuple | list) else [results]


class PlainIntegers(np.ndarray[Any, Any]):
    """For a function that asks for a bootstrap, which in the clear changes nothing."""

    def bootstrap(self) -> Any:
        return self


class ExactFunction:
    """Its samples are a tuple, with those of each argument, or else those of its only one."""

    def __init__(self, function: Callable[..., Any], samples: Any) -> None:
        given = samples if isinstance(samples, tuple) else (samples,)
        if not all(np.iterable(x) for x in given):
            raise InvalidError("samples need a row for each sample, and a tuple has the arguments")
        self._function = function
        self._samples = list(map(_Samples, parameters_of(function, len(given)), given))
        if len({len(x.each) for x in self._samples}) != 1:
            raise InvalidError("give equally many samples of every argument")
        self.notes = Notes([x.argument for x in self._samples])

    def trace(self) -> Program:
        graph = Graph([x.argument.columns for x in self._samples if not x.argument.shape])
        for result in _as_outputs(self._function(*(x.traced(graph) for x in self._samples))):
            if not (isinstance(result, TracedIntegers) and result._graph is graph):
                raise TypeError(f"the function returns a {type(result).__name__}, no traced value")
            graph.add("output", result._node)
        return Program._of(graph.pointer)

    def _own_results(self, number: int) -> list[Array]:
        with np.errstate(all="ignore"):
            results = self._function(*(x.plain(number) for x in self._samples))
        return [np.ravel(x) for x in _as_outputs(results)]

    def compare(self, program: Program) -> None:
        """Raises InvalidError at the first sample on which the two differ."""
        given, random = len(self._samples[0].each), np.random.default_rng(0)
        for samples in self._samples:
            samples.add_random(random)
        for number in range(given + 1):
            inputs = [column for x in self._samples for column in x.each[number]]
            found = _as_outputs(program._evaluate_integers(inputs))
            try:
                expected = self._own_results(number)
            except AttributeError as error:
                if error.name == "bootstrap":  # of a scalar, which cannot be given one
                    return
                raise
            if [x.tolist() for x in found] != [x.tolist() for x in expected]:
                place = f"sample {number}" if number < given else "random inputs"
                raise InvalidError(
                    f"the program would differ from the function: on {place}, it gives "
                    f"{found!s:.200} for {expected!s:.200}; {Function.remedy}"
                )
