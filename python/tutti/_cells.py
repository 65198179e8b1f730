"""One column of a table, whose cells may be numbers, text or missing."""

import dataclasses
from collections.abc import Mapping
from numbers import Real
from typing import Any, NoReturn

import numpy as np

from ._arrays import Array, numbers
from ._errors import InvalidError
from ._json import plain


@dataclasses.dataclass(frozen=True)
class Column:
    origin: str  # in messages: the user's column that it comes from
    # As an input of a program. A step that changes a number changes the name too, so that the
    # command never takes a raw column for a prepared one.
    name: str
    cells: Array
    # Values that preparing can give it, whether or not any sample has them.
    cases: tuple[float, ...] = ()
    # Shared by the columns of one category each, of which at most one is not 0.
    group: object = None

    def refuse(self, row: int, fault: str) -> NoReturn:
        where = f" in row {row}" * (len(self.cells) > 1)
        cell = plain(self.cells[row])
        shown = "NaN" if cell != cell else f"{cell!r:.60}"
        raise InvalidError(f"{self.origin} has {shown}{where}, {fault}")

    def floats(self) -> Array:
        """With NaN for what is missing."""
        if self.cells.dtype.kind == "O":
            for row, cell in enumerate(self.cells):
                if not (cell is None or isinstance(cell, Real | np.bool_)):
                    self.refuse(row, "which is no number")
        elif self.cells.dtype.kind != "f" and len(self.cells):
            return numbers(self.cells)
        return self.cells.astype(float, copy=False)

    def finite(self) -> Array:
        values = self.floats()
        for row in np.flatnonzero(~np.isfinite(values)):
            is_missing = np.isnan(values[row])
            self.refuse(
                int(row), "and no imputer fills it" if is_missing else "which is not finite"
            )
        return values


def cells_of(values: Any) -> Array:
    """Numbers keep their type. All else becomes objects, with NaN for pandas' missing values."""
    if np.ma.is_masked(values):
        raise InvalidError("some values are masked; fill them first")
    try:
        cells = np.asarray(values.toarray() if hasattr(type(values), "toarray") else values)
    except ValueError as error:
        raise InvalidError(f"the values are no array: {error}") from None
    if cells.dtype.kind in "biufc":
        return cells
    cells = np.array(values, object)
    if cells.size and isinstance(cells.flat[0], Mapping):
        raise InvalidError("a dict is no row or table; make a pandas Series or DataFrame of it")
    is_absent = np.frompyfunc(lambda x: type(x).__name__ in ("NAType", "NaTType"), 1, 1)
    cells[np.asarray(is_absent(cells), bool)] = np.nan
    return cells
