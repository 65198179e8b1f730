"""From what a user gives a program to the values that are encrypted."""

import dataclasses
import itertools
from collections.abc import Callable, Sequence

import numpy as np

from ._arrays import Array
from ._columns import Argument, Table, arguments_for
from ._errors import InvalidError
from ._notes import Notes, Preparation
from ._owner import counted
from ._preparation import NOTHING


@dataclasses.dataclass(frozen=True)
class Inputs:
    values: Array  # row by row
    name_of: Callable[[int], str]  # of a column, in the user's words

    @property
    def are_several(self) -> bool:
        return len(self.values) > 1

    def expect_within(self, lows: Array, highs: Array) -> None:
        for row, i in np.argwhere((self.values < lows) | (self.values > highs)):
            where = f" in row {row}" * self.are_several
            raise InvalidError(
                f"{self.name_of(i)} is {self.values[row, i]:.9g}{where}, outside the range "
                f"[{lows[i]:.9g}, {highs[i]:.9g}] that the program takes; compile it with samples "
                "that reach so far, or a wider margin"
            )


def refuse_sparse(values: object) -> None:
    if hasattr(type(values), "toarray"):
        raise InvalidError(
            "what a sparse matrix leaves out is 0 to some libraries of trees, and missing to "
            "others; give a dense array, with NaN for what is missing"
        )


def _prepared(
    values: object, argument: Argument, preparation: Preparation, keeps_missing: bool
) -> Inputs:
    table = Table(values, argument, preparation.step.needed)
    if table.width != preparation.width:
        raise InvalidError(
            f"the program takes {counted(preparation.width, 'column')}, not {table.width}"
        )
    columns = preparation.step.apply(table.columns())
    origins = [column.origin for column in columns]
    cells = [column.floats() if keeps_missing else column.finite() for column in columns]
    return Inputs(np.column_stack(cells), origins.__getitem__)


def joined(tables: Sequence[Table], lengths: Sequence[int]) -> Inputs:
    """Each table must end where one of the inputs does, which have those lengths."""
    widths = [table.width for table in tables]
    starts = [0, *itertools.accumulate(widths)]
    if starts[-1] != sum(lengths) or not {0, *itertools.accumulate(lengths)}.issuperset(starts):
        detail = f", as inputs of {list(lengths)}" * (1 < len(lengths) <= 8)
        given = " + ".join(map(str, widths)) or "none"
        raise InvalidError(
            f"the program takes {counted(sum(lengths), 'value')}{detail}, not {given}"
        )
    if len(counts := {table.rows for table in tables}) > 1:
        raise InvalidError(f"give equally many rows of every argument, not {sorted(counts)}")
    arguments = [table.argument for table in tables]

    def name_of(index: int) -> str:
        number = int(np.searchsorted(starts, index, side="right")) - 1
        return arguments[number].name_of(index - starts[number])

    arrays = [table.numbers() for table in tables]
    return Inputs(arrays[0] if len(arrays) == 1 else np.hstack(arrays), name_of)


def read_inputs(
    given: Sequence[object], notes: Notes, lengths: Sequence[int], is_forest: bool
) -> Inputs:
    """For a program whose inputs have those lengths."""
    arguments = arguments_for(given, notes.arguments)
    if notes.preparation is None and not is_forest:
        return joined(list(map(Table, given, arguments)), lengths)
    if len(given) != 1:
        raise InvalidError(f"a model takes one row or one table, not {len(given)} arguments")
    if is_forest:
        refuse_sparse(given[0])
    preparation = notes.preparation or Preparation(lengths[0], NOTHING)
    return _prepared(given[0], arguments[0], preparation, is_forest)
