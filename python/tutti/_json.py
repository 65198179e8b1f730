"""Values in JSON that another party wrote, and so may be anything."""

import math
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

import numpy as np

T = TypeVar("T")
# A category, a class or the label of a column.
Cell: TypeAlias = str | int | float | tuple["Cell", ...] | None


class Malformed(Exception):
    """Says what is wrong with a part of a program's notes."""


def plain(x: object) -> Cell:
    """As one of Python's own values. What JSON cannot hold, such as a date, becomes its text."""
    if isinstance(x, tuple):
        return tuple(map(plain, x))
    if isinstance(x, np.str_ | np.bool_ | np.integer | np.floating):
        x = x.item()
    return x if x is None or isinstance(x, str | int | float) else str(x)


def from_cell(cell: Cell) -> Any:
    if isinstance(cell, tuple):
        return list(map(from_cell, cell))
    return {"float": str(cell)} if isinstance(cell, float) and not math.isfinite(cell) else cell


def to_cell(data: Any) -> Cell:
    if isinstance(data, list):
        return tuple(map(to_cell, data))
    if not isinstance(data, dict):
        return plain(data)
    if (text := field(data, "float", str)) not in ("nan", "inf", "-inf"):
        raise Malformed(f"{text!r:.40} is no number")
    return float(text)


def to_number(data: Any) -> float:
    cell = to_cell(data)
    if not isinstance(cell, int | float) or (isinstance(cell, int) and abs(cell) > 2**53):
        raise Malformed(f"{cell!r:.40} is no number")
    return float(cell)


def to_index(data: Any) -> int:
    if type(data) is not int or not 0 <= data < 2**31:
        raise Malformed(f"{data!r:.40} is no index")
    return data


def field(data: Any, key: str, kind: type[T]) -> T:
    if not isinstance(data, dict) or key not in data:
        raise Malformed(f'"{key}" is missing')
    if not isinstance(value := data[key], kind):
        raise Malformed(f'"{key}" is no {kind.__name__}')
    return value


def optional(data: Any, key: str, read: Callable[[Any], T]) -> T | None:
    return None if (value := field(data, key, object)) is None else read(value)


def list_of(data: Any, read: Callable[[Any], T]) -> tuple[T, ...]:
    if not isinstance(data, list):
        raise Malformed(f"{data!r:.40} is no list")
    return tuple(map(read, data))


def items(data: Any, key: str, read: Callable[[Any], T]) -> tuple[T, ...]:
    return list_of(field(data, key, list), read)


def one_of(data: Any, key: str, choices: dict[str, T]) -> T:
    if (name := field(data, key, str)) not in choices:
        raise Malformed(f'"{key}" is {name!r:.40}, which this version of tutti does not know')
    return choices[name]
