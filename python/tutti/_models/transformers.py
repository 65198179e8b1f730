"""A step for each kind of transformer."""

import copy
import functools
from typing import Any

import numpy as np

from .._arrays import Array
from .._json import Cell, plain
from .._preparation import Affine, Codes, Encode, Impute, Step
from .affine import measure_diagonal, measure_matrix
from .asking import ask, ask_about_columns

STRANGER = "\0a category that no encoder knows"


def scaler(model: Any) -> Step:
    return measure_diagonal(functools.partial(ask, model, "transform"), model.n_features_in_)


def projection(model: Any) -> Step:
    return measure_matrix(functools.partial(ask, model, "transform"), model.n_features_in_)


def truncated_svd(model: Any) -> Step:
    """Its features may be too many to measure one by one."""
    return Affine("", model.components_.astype(float), np.zeros(len(model.components_)))


def _cell(value: object) -> Cell:
    return float("nan") if type(value).__name__ == "NAType" else plain(value)


def imputer(model: Any) -> Step:
    fills = tuple(map(_cell, model.statistics_))
    kept = tuple(i for i, fill in enumerate(fills) if fill == fill)  # an empty column has NaN
    indicated = tuple(model.indicator_.features_.tolist()) if model.add_indicator else ()
    return Impute("", _cell(model.missing_values), fills, kept, indicated)


def _encodings(model: Any) -> Any:
    """The encoder's own answers, so that its options need no rules here.

    Row k has category k of each column. The last has unknown ones, if the encoder takes those.
    """
    count = max(map(len, model.categories_))
    last = [STRANGER] * (model.handle_unknown != "error")
    columns = [
        np.array([*np.resize(categories.astype(object), count), *last], object)
        for categories in model.categories_
    ]
    probe = copy.deepcopy(model).set_output(transform="default")
    probe.sparse_output = True
    return ask_about_columns(probe, "transform", columns)


def _codes(model: Any, column: int, found: Array, width: int | None) -> Codes:
    categories = tuple(map(_cell, model.categories_[column]))
    unknown = None if model.handle_unknown == "error" else float(found[-1])
    return Codes(categories, tuple(found[: len(categories)].astype(float).tolist()), unknown, width)


def ordinal_encoder(model: Any) -> Step:
    columns = enumerate(_encodings(model).T)
    return Encode("", tuple(_codes(model, i, found, None) for i, found in columns), False)


def _one_hot_width(model: Any, column: int) -> int:
    infrequent = getattr(model, "infrequent_categories_", [None] * (column + 1))[column]
    merged = 0 if infrequent is None else len(infrequent) - 1
    is_dropped = model.drop_idx_ is not None and model.drop_idx_[column] is not None
    return len(model.categories_[column]) - merged - is_dropped


def one_hot_encoder(model: Any) -> Step:
    ones, first, columns = _encodings(model).tocsc(), 0, []
    for column in range(len(model.categories_)):
        width = _one_hot_width(model, column)
        found = ones[:, first : first + width] @ np.arange(1.0, width + 1) - 1
        columns.append(_codes(model, column, found, width))
        first += width
    return Encode("", tuple(columns), model.handle_unknown == "warn")
