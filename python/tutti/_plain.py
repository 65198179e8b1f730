"""A user's function on plain arrays, which is the truth that its program is held to."""

from __future__ import annotations

import contextlib
import inspect
import operator
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ._arrays import Array
from ._columns import Argument, Table, expect_same_order, labels_of, sample_shape
from ._comparison import Original
from ._errors import InvalidError
from ._notes import Notes


def _bare(x: Any, *, as_vector: bool = False) -> Any:
    if isinstance(x, tuple | list):
        return type(x)(_bare(each, as_vector=as_vector) for each in x)
    if isinstance(x, PlainArray):
        return np.atleast_1d(x.view(np.ndarray)) if as_vector else x.view(np.ndarray)
    return x


def _dressed(x: Any) -> Any:
    return np.asarray(x).view(PlainArray) if isinstance(x, np.ndarray | np.floating) else x


class PlainArray(np.ndarray[Any, Any]):
    """An array with what only traced values have: rotate, within, and scalars of length 1.

    All its arithmetic is numpy's own, so that it shares no mistake with the tracer.
    """

    __pandas_priority__ = 5000  # as a traced value has

    def rotate(self, steps: int) -> Any:
        return np.roll(self, -operator.index(steps))

    def within(self, low: float, high: float) -> PlainArray:
        return self.copy()

    def __len__(self) -> int:
        return self.size

    def __iter__(self) -> Any:
        return (self[i] for i in range(self.size))

    def __getitem__(self, index: Any) -> Any:
        return _dressed(_bare(self, as_vector=not isinstance(index, tuple))[index])

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **keywords: Any) -> Any:
        out = keywords.pop("out", None)
        if out is not None and out[0].ndim:  # since a scalar never changes in place
            keywords["out"] = _bare(out)
        operands = _bare(inputs, as_vector=ufunc is np.matmul)
        return _dressed(getattr(ufunc, method)(*operands, **keywords))

    def __array_function__(self, function: Any, _: Any, arguments: Any, keywords: Any) -> Any:
        operands = _bare(arguments, as_vector=function in (np.dot, np.concatenate))
        return _dressed(function(*operands, **{key: _bare(x) for key, x in keywords.items()}))


def parameters_of(function: Callable[..., Any], count: int) -> list[str | None]:
    """The names of its first arguments, for messages."""
    names: list[str | None] = []
    with contextlib.suppress(TypeError, ValueError):  # since some functions have no signature
        parameters = inspect.signature(function).parameters.values()
        names = [x.name for x in parameters if x.kind == x.POSITIONAL_OR_KEYWORD]
    return (names + [None] * count)[:count]


class Function(Original):
    name = "the function"
    remedy = (
        "a function must depend on its arguments alone, so look for random numbers, state that "
        "outlives a call, a plain array that takes traced values in place, or a variable that "
        "changes after tutti.apply"
    )

    def __init__(self, function: Callable[..., Any], tables: Sequence[Any]) -> None:
        columns = [labels_of(table) for table in tables]
        for table in tables:
            expect_same_order(table, columns)
        names = parameters_of(function, len(tables))
        arguments = list(map(Argument, names, columns, map(sample_shape, tables)))
        samples = [table.as_samples().numbers() for table in map(Table, tables, arguments)]
        super().__init__(samples, Notes(arguments))
        self._function = function

    def traceable(self, *arguments: Any) -> Any:
        pairs = zip(arguments, self.notes.arguments or (), strict=True)
        return self._function(*(x.reshape(own.shape) if own.shape else x for x, own in pairs))

    def _outputs_for(self, sample: int, kind: type[Array]) -> list[Array]:
        """The arguments are copies, which it may change, and so are the outputs."""
        pairs = zip(self.samples, self.notes.arguments or (), strict=True)
        values = (each[sample].reshape(x.shape or -1) for each, x in pairs)
        results = self._function(
            *(x.copy().view(kind if x.ndim == 1 else np.ndarray) for x in values)
        )
        outputs = results if isinstance(results, tuple | list) else [results]
        return [np.array(output, float).ravel() for output in outputs]

    def _all_outputs(self, kind: type[Array]) -> list[list[Array]]:
        rows = []
        for sample in range(len(self.samples[0])):
            try:
                with np.errstate(all="ignore"):
                    rows.append(self._outputs_for(sample, kind))
            except Exception as error:
                raise InvalidError(
                    f"the function fails on the plain values of sample {sample}, so its program "
                    f"cannot be checked: {type(error).__name__}: {error}"
                ) from error
        return rows

    def results(self) -> list[Array]:
        try:
            rows = self._all_outputs(np.ndarray)
        except InvalidError:  # It may use what only traced values have.
            rows = self._all_outputs(PlainArray)
        if len({tuple(map(len, outputs)) for outputs in rows}) > 1:
            raise InvalidError(f"the lengths of the function's outputs vary; {self.remedy}")
        return [np.array(output) for output in zip(*rows, strict=True)]
