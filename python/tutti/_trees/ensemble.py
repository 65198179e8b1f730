"""Fitted trees, in the one form that the library takes."""

import dataclasses
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

import numpy as np

from .._arrays import Array, doubles
from .._calls import call, create
from .._native import ffi, lib
from .._program import Program

NODE = np.dtype(  # tutti_tree_node
    [
        ("left", np.uint32),
        ("right", np.uint32),
        ("feature", np.uint32),
        ("missing_goes_left", bool),
        ("zero_is_missing", bool),
        ("threshold", float),
    ],
    align=True,
)
SHARED = "keeps_doubles", "is_strict", "refuses_missing", "negligible"  # with tutti_forest


@dataclasses.dataclass(frozen=True)
class Tree:
    nodes: Array
    scores: Array  # a row for each node
    first_score: int = 0  # of the ensemble's, to which that row adds


def tree_of(is_leaf: Array, scores: Any, first_score: int = 0, **fields: Any) -> Tree:
    nodes = np.zeros(len(is_leaf), NODE)
    for name, values in fields.items():
        nodes[name] = np.where(is_leaf, 0, values)
    return Tree(nodes, np.reshape(scores, (len(nodes), -1)), first_score)


@dataclasses.dataclass(frozen=True)
class Ensemble:
    trees: Sequence[Tree]
    features: int
    # The model's own sums for rows of features, which may have a constant that no tree holds.
    own_scores: Callable[[Array], Any]
    has_base: bool = True
    precision: float = 2.0**-40  # of those sums
    link: str = "softmax"  # from a classifier's scores to its probabilities, as far as is known
    keeps_doubles: bool = False
    is_strict: bool = False
    negligible: float = 0.0
    missing: float = np.nan  # which stands for a missing feature, as NaN always does
    refuses_missing: bool = False
    # Of a library's bare model, which is no estimator of scikit-learn.
    predict: Callable[[Array], Any] | None = None

    @property
    def scores(self) -> int:
        return max((x.first_score + x.scores.shape[1] for x in self.trees), default=1)

    def planted(self, base: Array) -> Program:
        """It is not compiled yet."""
        width = len(base)
        parts = [
            (
                ffi.from_buffer("tutti_tree_node[]", x.nodes.view(np.uint8)),
                len(x.nodes),
                doubles(_widened(x, width))[0],
            )
            for x in self.trees
        ]
        fields = {
            "trees": ffi.new("tutti_tree[]", parts),
            "count": len(parts),
            "features": self.features,
            "scores": width,
            "base": doubles(base)[0],
            "missing": ffi.new("double *", self.missing),
        } | {name: getattr(self, name) for name in SHARED}
        program = create("program", lib.tutti_program_create)
        call(lib.tutti_program_forest, program, ffi.new("tutti_forest *", fields))
        return Program._of(program)


def _widened(tree: Tree, width: int) -> Array:
    scores = np.zeros((len(tree.nodes), width))
    scores[:, tree.first_score :][:, : tree.scores.shape[1]] = tree.scores
    return scores


def refuse(model: object, what: str, remedy: str) -> NoReturn:
    raise TypeError(f"{type(model).__name__} with {what} cannot be compiled; {remedy}")


def refuse_categories(model: object) -> NoReturn:
    refuse(model, "categorical splits", "put an OrdinalEncoder or a OneHotEncoder before it")
