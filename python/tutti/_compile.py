"""From a function or a model, through a trace, to the library's compiler."""

import contextlib
import inspect
import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Array, doubles
from ._calls import Path, call, options, patiently
from ._columns import Argument, Names, expect_same_order, in_order, labels_of
from ._comparison import Original, compare
from ._errors import InvalidError
from ._graph import Graph
from ._models import Model, columns_of, is_model
from ._native import ffi, lib
from ._plain import Function
from ._program import Program
from ._sets import Set
from ._tracing import Traced


def _tables_of(samples: Any) -> tuple[Any, ...]:
    """One for each argument. A tuple of rows is one table."""
    is_several = isinstance(samples, tuple) and any(in_order(x, None).ndim == 2 for x in samples)
    return samples if is_several else (samples,)


def _arguments_of(subject: Any, tables: Sequence[Any]) -> list[Argument]:
    if is_model(subject):
        if len(tables) > 1:
            raise InvalidError(f"a model takes one table of samples, not {len(tables)}")
        return [Argument(None, columns_of(subject) or labels_of(tables[0]))]
    columns = [labels_of(table) for table in tables]
    for table in tables:
        expect_same_order(table, columns)
    return list(map(Argument, _parameters_of(subject, len(tables)), columns))


def _parameters_of(function: Callable[..., Any], count: int) -> list[str | None]:
    """The names of its first arguments, for messages."""
    names: list[str | None] = []
    with contextlib.suppress(TypeError, ValueError):  # since some functions have no signature
        parameters = inspect.signature(function).parameters.values()
        names = [x.name for x in parameters if x.kind == x.POSITIONAL_OR_KEYWORD]
    return (names + [None] * count)[:count]


def _read_samples(tables: Sequence[Any], columns: Sequence[Names | None]) -> list[Array]:
    arrays = list(map(in_order, tables, columns))
    if any(array.ndim != 2 for array in arrays):
        raise InvalidError(
            "samples need a row for each sample; for single values, use reshape(-1, 1)"
        )
    if len({len(array) for array in arrays}) > 1:
        raise InvalidError("give equally many samples of every argument")
    return arrays


def _trace(original: Original) -> Graph:
    """The library gives the inputs their ranges from the samples, and cuts long ones."""
    graph = Graph(original.columns)
    inputs = (graph.add("input", x.shape[1], -math.inf, math.inf) for x in original.samples)
    results = original.traceable(*(Traced(graph, node) for node in inputs))
    for result in results if isinstance(results, tuple | list) else [results]:
        if not isinstance(result, Traced):
            raise TypeError(f"the function returns a {type(result).__name__}, and no traced value")
        graph.add("output", result._node_in(graph))
    return graph


def _compiled(
    graph: Graph, rows: Array, margin: float, bits: float | None, set: Set | None
) -> Program:
    target = set._pointer if set else ffi.NULL

    def work() -> None:
        call(lib.tutti_program_fit_ranges, graph.pointer, doubles(rows)[0], len(rows), margin)
        chosen = options("compile_options", set=target, bits=bits or 0, cuts_inputs=True)
        call(lib.tutti_program_compile, graph.pointer, chosen)

    try:
        patiently("compiling", work)
    finally:
        for callback in graph.callbacks:
            callback.raise_failure()
    program = Program._of(graph.pointer)
    program._callbacks = graph.callbacks
    return program


def compile(
    subject: Any,
    samples: ArrayLike | tuple[ArrayLike, ...],
    *,
    bits: float | None = None,
    set: Set | Path | None = None,
    margin: float = 0.1,
) -> Program:
    """A program from a function of vectors, or from a fitted scikit-learn model.

    `samples` has a typical input in each row, or is a tuple of such arrays for several arguments.
    Every value gets the range that it has on them, widened at each end by `margin` times its width.
    Give `bits`, to keep the rms error within 2**-bits of the outputs' range, or else a `set`.
    It is refused unless it gives what the function or the model itself gives on every sample.
    """
    if (bits is None) == (set is None):
        raise InvalidError("give either bits, such as bits=5, or a set")
    if not 0 <= margin <= 100:
        raise InvalidError(f"the margin is from 0 to 100, not {margin}")
    if not (is_model(subject) or callable(subject)):
        raise TypeError(f"expected a function or a model, not {type(subject).__name__}")
    tables = _tables_of(samples)
    arguments = _arguments_of(subject, tables)
    columns = [argument.columns for argument in arguments]
    kind = Model if is_model(subject) else Function
    original = kind(subject, _read_samples(tables, columns), columns)
    chosen = set if set is None or isinstance(set, Set) else Set(set)
    graph, rows = _trace(original), np.hstack(original.samples)
    program = _compiled(graph, rows, margin, bits, chosen)
    program._arguments = arguments
    compare(program, original, rows)
    return program
