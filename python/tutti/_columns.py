"""Rows and tables as users have them. Named columns are matched by name, and not by position."""

import dataclasses
import math
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np

from ._arrays import Array, numbers
from ._cells import Column, cells_of
from ._errors import InvalidError
from ._json import Cell, plain

Names: TypeAlias = tuple[Cell, ...]


@dataclasses.dataclass(frozen=True)
class Argument:
    """What the user calls an argument of a program, and its values."""

    name: str | None
    columns: Names | None
    shape: tuple[int, ...] | None = None  # of one sample, if it need not be a vector

    @property
    def has_names(self) -> bool:
        return _are_names(self.columns)

    def name_of(self, index: int) -> str:
        """Of one of its values, in messages."""
        is_named = self.columns is not None and index < len(self.columns)
        value = f"column {self.columns[index]!r}" if self.columns and is_named else f"value {index}"
        if self.name:
            return f"{value} of the argument {self.name}"
        return value if is_named else f"{value} of the input"


UNNAMED = Argument(None, None)


def arguments_with(columns: Iterable[Any]) -> list[Argument]:
    """From the names of one argument's values, or from a list of names or None for each."""
    given = list(columns)
    is_nested = all(x is None or np.ndim(x) for x in given)
    return [
        Argument(None, None if x is None else tuple(map(plain, x)))
        for x in (given if is_nested else [given])
    ]


def labels_of(values: Any) -> Names | None:
    """A DataFrame's columns or a Series' index, without importing pandas."""
    if isinstance(values, list | tuple):  # of rows
        return next(filter(None, map(labels_of, filter(_may_have_labels, values))), None)
    labels = getattr(values, "columns", getattr(values, "index", None))
    return tuple(map(plain, labels)) if isinstance(labels, Iterable) else None


def _may_have_labels(row: object) -> bool:
    return not isinstance(row, float | int | str | list | tuple)


def _are_names(labels: Names | None) -> bool:
    """Pandas labels values 0, 1, 2 and so on where it was given no names."""
    return labels is not None and labels != tuple(range(len(labels)))


def _listed(names: Sequence[Hashable]) -> str:
    more = f" and {len(names) - 5} more" if len(names) > 5 else ""
    return f"column{'s' * (len(names) > 1)} {', '.join(map(repr, names[:5]))}{more}"


def _positions(labels: Names | None, names: Names | None, needed: Collection[int] | None) -> Any:
    """Where each name is among the labels, or None if the values count by position."""
    if names is None or labels is None or labels == names:
        return None
    if not (_are_names(labels) or set(labels) == set(names)):
        return None
    places, known = {label: i for i, label in enumerate(labels)}, set(names)
    wanted = names if needed is None else [names[i] for i in sorted(needed)]
    counts = Counter(labels) | Counter(names)
    faults = {
        "missing": [name for name in wanted if name not in places],
        "unknown": [label for label in labels if label not in known and needed is None],
        "repeated": [name for name in dict.fromkeys(wanted) if counts[name] > 1],
    }
    if causes := [f"{kind} {_listed(found)}" for kind, found in faults.items() if found]:
        raise InvalidError(f"columns are matched by name: {'; '.join(causes)}")
    return [places.get(name, 0) for name in names]  # any column stands for one that is not needed


class Table:
    """One row or several of an argument, with the columns in that argument's order.

    With `needed`, only the columns of those numbers must be there, and unknown ones are ignored.
    """

    def __init__(
        self, values: Any, argument: Argument = UNNAMED, needed: Collection[int] | None = None
    ) -> None:
        self.argument = argument
        labels = labels_of(values)
        if labels is not None and isinstance(values, list | tuple):
            values = _stacked([Table(row, argument, needed) for row in values])
            labels = None
        # The cells column by column. Those of a mixed frame are kept apart, with their own types.
        self._cells: Array | list[Array]
        if labels and _is_mixed_frame(values):
            self._cells = [cells_of(values.iloc[:, j]) for j in range(len(labels))]
            shape = values.shape
        else:
            cells = _flattened(cells_of(values), argument)
            self._cells, shape = np.atleast_2d(cells).T, cells.shape
        if len(shape) > 2:
            raise InvalidError(f"expected a row or a table, not the shape {shape}")
        if 0 in shape:
            raise InvalidError(f"the table is empty, with the shape {shape}; give at least one row")
        self.is_row, self.rows = len(shape) < 2, len(self._cells[0])
        if (positions := _positions(labels, argument.columns, needed)) is not None:
            whole = self._cells
            self._cells = (
                [whole[j] for j in positions] if isinstance(whole, list) else whole[positions]
            )

    @property
    def width(self) -> int:
        return len(self._cells)

    def as_samples(self) -> "Table":
        if self.is_row:
            raise InvalidError(
                "samples need a row for each sample; for single values, use reshape(-1, 1)"
            )
        return self

    def _column(self, index: int) -> Column:
        names = self.argument.columns or ()
        name = str(names[index]) if index < len(names) else f"x{index}"
        return Column(self.argument.name_of(index), name, self._cells[index])

    def columns(self) -> list[Column]:
        return list(map(self._column, range(self.width)))

    def numbers(self) -> Array:
        """Finite ones, row by row."""
        if isinstance(self._cells, list) or self._cells.dtype == object:
            return np.column_stack([column.finite() for column in self.columns()])
        for index in np.flatnonzero(~np.isfinite(self._cells).all(axis=1)):
            self._column(int(index)).finite()  # which names the cell
        return numbers(self._cells.T, 2)


def _flattened(cells: Array, argument: Argument) -> Array:
    """A sample of the argument's shape becomes a row, and an array of them a table."""
    if (shape := argument.shape) is None:
        return cells
    size, leading = math.prod(shape), cells.shape[: -len(shape)]
    if cells.shape[-len(shape) :] == shape and leading[1:] in ((), (1,)):
        return cells.reshape(*leading[:1], size)
    if cells.ndim > 2 or cells.shape[-1:] != (size,):
        raise InvalidError(
            f"{argument.name or 'the input'} has the shape {shape}, so give that or an array of "
            f"such, not the shape {cells.shape}"
        )
    return cells


def sample_shape(samples: Any) -> tuple[int, ...] | None:
    """None unless each has several axes."""
    shape = cells_of(samples).shape if labels_of(samples) is None else ()
    return shape[1:] if len(shape) > 2 else None


def _is_mixed_frame(values: Any) -> bool:
    if not hasattr(values, "iloc") or values.ndim != 2:
        return False
    return len(set(map(str, values.dtypes))) > 1


def _stacked(rows: Sequence[Table]) -> list[list[Any]]:
    if not all(row.is_row for row in rows):
        raise InvalidError("expected a table or a list of rows, not a list of tables")
    return [[cells[0] for cells in row._cells] for row in rows]


def tables_in(samples: Any) -> tuple[Any, ...]:
    """One for each argument. A tuple of rows is one table."""
    is_several = isinstance(samples, tuple) and any(
        sample_shape(x) or not Table(x).is_row for x in samples
    )
    return samples if is_several else (samples,)


def expect_same_order(values: object, columns: Sequence[Names | None]) -> None:
    """A traced function computes by position, where pandas would align these values by name."""
    for axis in getattr(values, "axes", ()) if any(columns) else ():
        labels = tuple(map(plain, axis))
        for names in columns:
            if names and labels != names and set(labels) == set(names):
                raise InvalidError(
                    f"a {type(values).__name__} has the samples' {_listed(names)} in another "
                    "order, but a function computes by position; reorder it to match them"
                )


def arguments_for(inputs: Sequence[object], arguments: Sequence[Argument] | None) -> list[Argument]:
    """By which each of the inputs is to be read."""
    if arguments is not None and len(arguments) == len(inputs):
        return list(arguments)
    if any(_are_names(labels_of(values)) for values in inputs):
        if arguments is None:
            raise InvalidError(
                "these values have names, but this program's file keeps none to match them with; "
                "use Program.load(path, columns=...) with the saved program's columns, or give an "
                "array in their order, such as row[names].to_numpy()"
            )
        if any(argument.columns for argument in arguments):
            raise InvalidError(
                f"named values must come as one row for each of the program's arguments, which "
                f"number {len(arguments)} and not {len(inputs)}"
            )
    return [Argument(str(i) if len(inputs) > 1 else None, None) for i in range(len(inputs))]


def find_argument(arguments: Sequence[Argument], which: int | str) -> tuple[int, Argument]:
    """From its name or its number."""
    for number, argument in enumerate(arguments):
        if which in (number, argument.name):
            return number, argument
    names = ", ".join(x.name or str(number) for number, x in enumerate(arguments))
    raise InvalidError(f"the program has no argument {which!r}, but only {names}")
