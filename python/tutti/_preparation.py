"""The steps that a client takes before it encrypts: picking columns, imputing and encoding.

They travel in a program's notes as data. Nothing that they hold is ever run.
"""

import dataclasses
import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from ._arrays import Array
from ._cells import Column
from ._errors import warn
from ._json import (
    Cell,
    Malformed,
    field,
    from_cell,
    items,
    list_of,
    one_of,
    optional,
    to_cell,
    to_index,
    to_number,
)

MOST_DEPTH = 64  # of steps within steps


@dataclasses.dataclass(frozen=True)
class Step:
    """Gives columns from columns."""

    source: str  # the step of the user's model whose parameters it holds, or ""

    def apply(self, columns: Sequence[Column]) -> list[Column]:
        raise NotImplementedError

    @property
    def parts(self) -> Sequence["Step"]:
        return ()

    def walk(self) -> Iterator["Step"]:
        yield self
        for part in self.parts:
            yield from part.walk()

    @property
    def needed(self) -> set[int] | None:
        """The columns that it reads, if it picks some and ignores the others."""
        return None

    def _fields(self) -> dict[str, Any]:
        raise NotImplementedError

    def to_json(self) -> dict[str, Any]:
        return {"kind": type(self).__name__.lower(), "source": self.source, **self._fields()}


@dataclasses.dataclass(frozen=True)
class Chain(Step):
    steps: tuple[Step, ...]

    def apply(self, columns: Sequence[Column]) -> list[Column]:
        for step in self.steps:
            columns = step.apply(columns)
        return list(columns)

    @property
    def parts(self) -> Sequence[Step]:
        return self.steps

    @property
    def needed(self) -> set[int] | None:
        return self.steps[0].needed if self.steps else None

    def _fields(self) -> dict[str, Any]:
        return {"steps": [step.to_json() for step in self.steps]}


NOTHING = Chain("", ())


def chain(*steps: Step) -> Step:
    kept = tuple(step for step in steps if step is not NOTHING)
    return Chain("", kept) if len(kept) > 1 else (*kept, NOTHING)[0]


@dataclasses.dataclass(frozen=True)
class Branches(Step):
    """Each takes the columns of its numbers, and their results lie side by side."""

    branches: tuple[tuple[tuple[int, ...], Step], ...]

    def apply(self, columns: Sequence[Column]) -> list[Column]:
        if max(self.needed, default=0) >= len(columns):
            raise Malformed(f"a step reads column {max(self.needed)} of {len(columns)}")
        results = (step.apply([columns[i] for i in picks]) for picks, step in self.branches)
        return [column for result in results for column in result]

    @property
    def parts(self) -> Sequence[Step]:
        return [step for _, step in self.branches]

    @property
    def needed(self) -> set[int]:
        return {i for picks, _ in self.branches for i in picks}

    def _fields(self) -> dict[str, Any]:
        return {"branches": [{"columns": c, "step": step.to_json()} for c, step in self.branches]}


def _expect_width(columns: Sequence[Column], width: int) -> None:
    if len(columns) != width:
        raise Malformed(f"a step for {width} columns gets {len(columns)}")


@dataclasses.dataclass(frozen=True)
class Affine(Step):
    """Its weights are a matrix with a row for each result, or a factor for each column."""

    weights: Array
    biases: Array

    @property
    def is_diagonal(self) -> bool:
        return self.weights.ndim == 1

    def of(self, x: Any) -> Any:
        """Of traced values."""
        return (x * self.weights if self.is_diagonal else self.weights @ x) + self.biases

    def of_rows(self, rows: Array) -> Array:
        products: Array = rows * self.weights if self.is_diagonal else rows @ self.weights.T
        return products + self.biases

    def apply(self, columns: Sequence[Column]) -> list[Column]:
        _expect_width(columns, self.weights.shape[-1])
        if self.is_diagonal:
            return list(map(_scaled, columns, self.weights, self.biases))
        results = self.of_rows(np.column_stack([column.finite() for column in columns]))
        return [
            Column(f"result {i} of {self.source}", f"{self.source.partition(' ')[0]}[{i}]", cells)
            for i, cells in enumerate(results.T)
        ]

    def _fields(self) -> dict[str, Any]:
        key = "factors" if self.is_diagonal else "matrix"
        return {key: self.weights.tolist(), "biases": self.biases.tolist()}


def _scaled(column: Column, factor: float, bias: float) -> Column:
    """What is missing stays so, for a later imputer."""
    cases = tuple(case * factor + bias for case in column.cases)
    return Column(column.origin, f"{column.name} scaled", column.floats() * factor + bias, cases)


def _is_nan(cell: object) -> bool:
    return isinstance(cell, float | np.floating) and math.isnan(cell)


def _where_missing(column: Column, missing: Cell, is_numeric: bool) -> Array:
    """As in scikit-learn, None stands for NaN only among numbers."""
    cells = column.floats() if is_numeric and missing is not None else column.cells
    if cells.dtype.kind == "f" and isinstance(missing, int | float):
        return np.isnan(cells) if _is_nan(missing) else np.equal(cells, missing)
    is_missing = _is_nan if _is_nan(missing) else lambda cell: cell == missing
    return np.fromiter(map(is_missing, cells.tolist()), bool, len(cells))


@dataclasses.dataclass(frozen=True)
class Impute(Step):
    """Fills the kept columns, and then says of the indicated ones where they were missing."""

    missing: Cell
    fills: tuple[Cell, ...]
    kept: tuple[int, ...]
    indicated: tuple[int, ...]

    def apply(self, columns: Sequence[Column]) -> list[Column]:
        _expect_width(columns, len(self.fills))
        if max(self.kept + self.indicated, default=0) >= len(columns):
            raise Malformed(f"an imputer reads beyond its {len(columns)} columns")
        is_numeric = all(isinstance(x, int | float) for x in (self.missing, *self.fills))
        gaps = [_where_missing(column, self.missing, is_numeric) for column in columns]
        return [self._filled(columns[i], gaps[i], self.fills[i]) for i in self.kept] + [
            Column(columns[i].origin, f"{columns[i].name} is missing", gaps[i] * 1.0, (0, 1))
            for i in self.indicated
        ]

    def _filled(self, column: Column, gaps: Array, fill: Cell) -> Column:
        cases = (*column.cases, fill) if isinstance(fill, int | float) else column.cases
        is_numeric = isinstance(fill, int | float) and column.cells.dtype != object
        cells: Array = column.floats().copy() if is_numeric else column.cells.astype(object)
        cells[gaps] = fill
        suffix = "" if _is_nan(self.missing) else " filled"
        return Column(column.origin, column.name + suffix, cells, cases)

    def _fields(self) -> dict[str, Any]:
        cells = {"missing": from_cell(self.missing), "fills": from_cell(self.fills)}
        return {**cells, "kept": self.kept, "indicated": self.indicated}


@dataclasses.dataclass(frozen=True)
class Codes:
    """A number for each category of one column.

    With a width, code k is a 1 in the k-th of so many columns, and -1 leaves them all 0.
    """

    categories: tuple[Cell, ...]
    codes: tuple[float, ...]
    unknown: float | None  # the code of any other category; None if that is an error
    width: int | None

    def of(self, column: Column, warns: bool) -> Array:
        known = dict(zip(map(_key, self.categories), self.codes, strict=True))
        codes = [known.get(_key(cell)) for cell in column.cells.tolist()]
        if None in codes:
            if self.unknown is None:
                column.refuse(codes.index(None), self._refusal(column.cells[codes.index(None)]))
            if warns:
                warn(f"{column.origin} has an unknown category", UserWarning)
        return np.array([self.unknown if code is None else code for code in codes], float)

    def _refusal(self, cell: object) -> str:
        if cell is None or _is_nan(cell):
            return "and no imputer fills it"
        known = ", ".join(f"{x!r:.40}" for x in self.categories[:5])
        more = f" and {len(self.categories) - 5} more" * (len(self.categories) > 5)
        return f"which is an unknown category; the model knows {known}{more}"

    def apply(self, column: Column, warns: bool) -> list[Column]:
        codes = self.of(column, warns)
        if self.width is None:
            cases = [x for x in (*self.codes, self.unknown) if x is not None and math.isfinite(x)]
            ends = (min(cases), max(cases)) if cases else ()
            return [Column(column.origin, f"{column.name} encoded", codes, ends)]
        names: dict[float, object] = {}
        for category, code in zip(self.categories, self.codes, strict=True):
            names[code] = "infrequent" if code in names else category
        group = object()
        return [
            Column(
                column.origin, f"{column.name}={names.get(k)}", (codes == k) * 1.0, (0, 1), group
            )
            for k in range(self.width)
        ]

    def to_json(self) -> dict[str, Any]:
        fields = dataclasses.asdict(self)
        return {key: from_cell(value) for key, value in fields.items()}


def _key(cell: object) -> object:
    """NaN equals nothing, not even itself, and a list has no hash. Neither may upset a look-up."""
    if _is_nan(cell):
        return _is_nan
    return cell if cell.__hash__ else id(cell)  # type: ignore[truthy-function]


@dataclasses.dataclass(frozen=True)
class Encode(Step):
    columns: tuple[Codes, ...]
    warns: bool  # of unknown categories

    def apply(self, columns: Sequence[Column]) -> list[Column]:
        _expect_width(columns, len(self.columns))
        pairs = zip(self.columns, columns, strict=True)
        return [result for codes, column in pairs for result in codes.apply(column, self.warns)]

    def _fields(self) -> dict[str, Any]:
        return {"columns": [codes.to_json() for codes in self.columns], "warns": self.warns}


def only_picks(step: Step) -> bool:
    return all(isinstance(part, Chain | Branches) for part in step.walk())


# ---- Reading. No step gives more columns than its text has items, which bounds the memory. ----


def _read_chain(source: str, data: Any, depth: int) -> Step:
    return Chain(source, items(data, "steps", lambda step: read_step(step, depth)))


def _read_branches(source: str, data: Any, depth: int) -> Step:
    def read(branch: Any) -> tuple[tuple[int, ...], Step]:
        return items(branch, "columns", to_index), read_step(field(branch, "step", dict), depth)

    return Branches(source, items(data, "branches", read))


def _read_affine(source: str, data: Any, _: int) -> Step:
    biases = items(data, "biases", to_number)
    weights: Sequence[Any]
    if "factors" in data:
        weights = items(data, "factors", to_number)
    else:
        weights = items(data, "matrix", lambda row: list_of(row, to_number))
        if len(set(map(len, weights))) != 1 or not weights[0]:
            raise Malformed("a matrix has no rows of one length")
    if len(weights) != len(biases):
        raise Malformed(f"there are {len(biases)} biases for {len(weights)} results")
    return Affine(source, np.array(weights, float), np.array(biases, float))


def _read_impute(source: str, data: Any, _: int) -> Step:
    missing, fills = to_cell(field(data, "missing", object)), items(data, "fills", to_cell)
    for cell in (missing, *fills):
        if not (cell is None or isinstance(cell, str)):
            to_number(from_cell(cell))
    picks = (items(data, key, to_index) for key in ("kept", "indicated"))
    return Impute(source, missing, fills, *picks)


def _read_codes(data: Any) -> Codes:
    categories, codes = items(data, "categories", to_cell), items(data, "codes", to_number)
    unknown, width = optional(data, "unknown", to_number), optional(data, "width", to_index)
    if len(codes) != len(categories) or (width or 0) > len(codes):
        raise Malformed(f"the codes do not suit the {len(categories)} categories of a column")
    return Codes(categories, codes, unknown, width)


def _read_encode(source: str, data: Any, _: int) -> Step:
    return Encode(source, items(data, "columns", _read_codes), field(data, "warns", bool))


READERS: dict[str, Callable[[str, Any, int], Step]] = {
    "chain": _read_chain,
    "branches": _read_branches,
    "affine": _read_affine,
    "impute": _read_impute,
    "encode": _read_encode,
}


def read_step(data: Any, depth: int = 0) -> Step:
    if depth == MOST_DEPTH:
        raise Malformed(f"the steps are nested more than {MOST_DEPTH} deep")
    return one_of(data, "kind", READERS)(field(data, "source", str), data, depth + 1)
