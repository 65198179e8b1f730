"""Calling a fitted model's own methods."""

import contextlib
import importlib
import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from .._arrays import Array


def dense(matrix: Any) -> Array:
    return np.asarray(matrix.toarray() if hasattr(matrix, "toarray") else matrix)


def _table_for(model: Any, columns: Sequence[Array], precision: DTypeLike) -> Any:
    """A copy, with names where the model was fitted on names."""
    copies = [x.astype(precision) if x.dtype.kind == "f" else x for x in columns]
    if (names := getattr(model, "feature_names_in_", None)) is not None:
        with contextlib.suppress(ImportError):
            pandas = importlib.import_module("pandas")
            series = [pandas.Series(x, dtype=x.dtype, copy=True) for x in copies]
            return pandas.DataFrame(dict(zip(names, series, strict=True)))
    return np.column_stack(copies)


def ask_about_columns(
    model: Any, method: str, columns: Sequence[Array], precision: DTypeLike = float
) -> Any:
    with warnings.catch_warnings(), np.errstate(all="ignore"):
        for message in ("X does not have valid feature names", "Found unknown categories"):
            warnings.filterwarnings("ignore", message)
        return getattr(model, method)(_table_for(model, columns, precision))


def ask(model: Any, method: str, rows: Array) -> Array:
    """A row of numbers for each row."""
    answers = dense(ask_about_columns(model, method, list(rows.T)))
    return answers.reshape(len(rows), -1).astype(float)
