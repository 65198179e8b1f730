"""From what a user gives an exact program to an array for each of its inputs.

An argument is a vector, which is one input, or a table, of which each column is one.
"""

import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np

from ._arrays import Array
from ._columns import Argument, Table, arguments_for, find_argument, labels_of
from ._errors import InvalidError
from ._owner import counted
from ._whole import DType, whole

Wanted = tuple[DType, int]  # an input's type and length


def is_frame(values: object) -> bool:
    return hasattr(values, "columns") and hasattr(values, "iloc")


def are_tables(values: Any) -> bool:
    """Several, as in a list of DataFrames or an array with three axes."""
    return np.iterable(values) and not is_frame(values) and np.ndim(next(iter(values), 0)) == 2


def _input_count(argument: Argument) -> int:
    return argument.shape[1] if argument.shape else 1


def _name(argument: Argument) -> str:
    return f"the argument {argument.name}" if argument.name else "the input"


def read_vectors(values: Any, argument: Argument, dtype: DType | None) -> Array:
    """One, or a row for each of a batch. Those with names are put in the argument's order."""
    if labels_of(values) is None or not argument.columns:
        return np.atleast_1d(whole(values, dtype, _name(argument)))
    table = Table(values, argument)
    columns = [whole(x.cells, dtype, x.origin) for x in table.columns()]
    return whole(np.column_stack(columns)[0 if table.is_row else ...], what=_name(argument))


def read_columns(table: Any, argument: Argument, dtypes: Sequence[DType | None]) -> list[Array]:
    """Of one table."""
    if np.ndim(table) != 2 or (not is_frame(table) and np.shape(table)[1] != len(dtypes)):
        raise InvalidError(
            f"{_name(argument)} is a table of {counted(len(dtypes), 'column')}, so it cannot have "
            f"the shape {np.shape(table)}"
        )
    cells = table if is_frame(table) else whole(table, what=_name(argument))
    columns = Table(cells, Argument(argument.name, argument.columns)).columns()
    if len(columns) != len(dtypes):
        raise InvalidError(f"{_name(argument)} has {len(dtypes)} columns, not {len(columns)}")
    return [whole(x.cells, dtype, x.origin) for x, dtype in zip(columns, dtypes, strict=True)]


def _read_tables(values: Any, argument: Argument, dtypes: Sequence[DType]) -> list[Array]:
    if not are_tables(values):
        return read_columns(values, argument, dtypes)
    tables = [read_columns(table, argument, dtypes) for table in values]
    return [whole(column, what=_name(argument)) for column in zip(*tables, strict=True)]


def _read_argument(values: object, argument: Argument, wanted: Sequence[Wanted]) -> list[Array]:
    dtypes, length = [dtype for dtype, _ in wanted], wanted[0][1]
    if argument.shape:
        arrays = _read_tables(values, argument, dtypes)
    else:
        arrays = [read_vectors(values, argument, dtypes[0])]
    if (shape := arrays[0].shape)[-1] != length or len(shape) > 2:
        size = counted(length, "row" if argument.shape else "value")
        given = shape[-1] if argument.shape else f"the shape {shape}"
        raise InvalidError(f"the program takes {size} in {_name(argument)}, not {given}")
    return arrays


class IntegerInputs:
    """The inputs of a program, by the arguments that they belong to."""

    def __init__(self, arguments: Sequence[Argument] | None, wanted: Sequence[Wanted]) -> None:
        if not arguments or sum(map(_input_count, arguments)) != len(wanted):  # as from C
            arguments = arguments_for([None] * len(wanted), None)
        self._arguments, rest = arguments, iter(wanted)
        self._wanted = [list(itertools.islice(rest, _input_count(x))) for x in arguments]

    def read_one(self, which: int | str, values: object) -> list[Array]:
        number, argument = find_argument(self._arguments, which)
        return _read_argument(values, argument, self._wanted[number])

    def read(self, given: Sequence[object]) -> list[Array]:
        if len(given) != len(self._arguments):
            raise InvalidError(
                f"the program takes {counted(len(self._arguments), 'argument')}, not {len(given)}"
            )
        arrays = [x for number, values in enumerate(given) for x in self.read_one(number, values)]
        if len(counts := {len(np.atleast_2d(x)) for x in arrays}) > 1:
            raise InvalidError(f"give equally many rows of every argument, not {sorted(counts)}")
        return arrays
