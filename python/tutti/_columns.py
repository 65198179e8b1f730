"""Named values, such as a DataFrame's columns, which are matched by name and not by position."""

import dataclasses
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np

from ._arrays import Array, numbers
from ._errors import InvalidError

Names: TypeAlias = tuple[Hashable, ...]


@dataclasses.dataclass(frozen=True)
class Argument:
    """What the user calls an argument of a program, and its values."""

    name: str | None
    columns: Names | None


def arguments_with(columns: Iterable[Any]) -> list[Argument]:
    """From the names of one argument's values, or from a list of names or None for each."""
    given = list(columns)
    is_nested = all(x is None or np.ndim(x) for x in given)
    return [
        Argument(None, None if x is None else tuple(x)) for x in (given if is_nested else [given])
    ]


def labels_of(values: Any) -> Names | None:
    """A DataFrame's columns or a Series' index, without importing pandas."""
    if isinstance(values, list | tuple):  # of rows
        rows = (row for row in values if not isinstance(row, list | tuple))
        return next(filter(None, map(labels_of, rows)), None)
    labels = getattr(values, "columns", getattr(values, "index", None))
    return tuple(labels) if isinstance(labels, Iterable) else None


def _has_names(values: object) -> bool:
    """Pandas labels values 0, 1, 2 and so on where it was given no names."""
    labels = labels_of(values)
    return labels is not None and labels != tuple(range(len(labels)))


def _listed(names: Sequence[Hashable]) -> str:
    more = f" and {len(names) - 5} more" if len(names) > 5 else ""
    return f"column{'s' * (len(names) > 1)} {', '.join(map(repr, names[:5]))}{more}"


def _positions(labels: Names, names: Names) -> list[int]:
    """Where each name is among the labels."""
    places, known = {label: i for i, label in enumerate(labels)}, set(names)
    faults = {
        "missing": [name for name in names if name not in places],
        "unknown": [label for label in labels if label not in known],
        "repeated": [x for x, count in (Counter(labels) | Counter(names)).items() if count > 1],
    }
    if causes := [f"{kind} {_listed(found)}" for kind, found in faults.items() if found]:
        raise InvalidError(f"columns are matched by name: {'; '.join(causes)}")
    return [places[name] for name in names]


def in_order(values: Any, names: Names | None) -> Array:
    """A row or a table, with any named columns in the order of these names."""
    labels = labels_of(values)
    if names is None or labels is None:
        return numbers(values, 2)
    if isinstance(values, list | tuple):
        return numbers([in_order(row, names) for row in values], 2)
    if labels == names or not (_has_names(values) or set(labels) == set(names)):
        return numbers(values, 2)
    positions = _positions(labels, names)
    return np.ascontiguousarray(numbers(values, 2)[..., positions])


def expect_same_order(values: object, columns: Sequence[Names | None]) -> None:
    """A traced function computes by position, where pandas would align these values by name."""
    for labels in map(tuple, getattr(values, "axes", ())):
        for names in columns:
            if names and labels != names and set(labels) == set(names):
                raise InvalidError(
                    f"a {type(values).__name__} has the samples' {_listed(names)} in another "
                    "order, but a function computes by position; reorder it to match them"
                )


def _names_for(inputs: Sequence[object], arguments: Sequence[Argument] | None) -> list[Any]:
    """The names, if any, by which each input is to be read."""
    if arguments is not None and len(arguments) == len(inputs):
        return [argument.columns for argument in arguments]
    if any(map(_has_names, inputs)):
        if arguments is None:
            raise InvalidError(
                "these values have names, but a program's file keeps none to match them with; use "
                "Program.load(path, columns=...) with the saved program's columns, or give an "
                "array in their order, such as row[names].to_numpy()"
            )
        if any(argument.columns for argument in arguments):
            raise InvalidError(
                f"named values must come as one row for each of the program's arguments, which "
                f"number {len(arguments)} and not {len(inputs)}"
            )
    return [None] * len(inputs)


def read_inputs(inputs: Sequence[object], arguments: Sequence[Argument] | None) -> list[Array]:
    """A vector for each input of a program. A table of one row is that row."""
    arrays = list(map(in_order, inputs, _names_for(inputs, arguments)))
    for array in arrays:
        if array.ndim == 2 and len(array) > 1:
            raise InvalidError(
                f"a program takes one sample at a time, not {len(array)} rows; give each in turn"
            )
    return [array.ravel() for array in arrays]


def name_of_value(index: int, lengths: Sequence[int], arguments: Sequence[Argument] | None) -> str:
    """In the user's words. The index counts through inputs of these lengths."""
    number = int(np.searchsorted(np.cumsum(lengths), index, side="right"))
    index -= sum(lengths[:number])
    is_known = arguments is not None and len(arguments) == len(lengths)
    argument = arguments[number] if arguments and is_known else Argument(None, None)
    names = argument.columns or ()
    value = f"column {names[index]!r}" if len(names) == lengths[number] else f"value {index}"
    if argument.name:
        return f"{value} of the argument {argument.name}"
    return f"{value} of " + (f"input {number}" if len(lengths) > 1 else "the input")
