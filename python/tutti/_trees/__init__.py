"""Fitted trees, as steps for the client and a forest for the library."""

import dataclasses
from collections.abc import Callable, Iterator
from typing import Any, NoReturn

import numpy as np

from .._arrays import Array
from .._columns import Argument, Names, Table, labels_of
from .._decisions import Best, Decision, Highest, Linked, Signs, Values
from .._errors import InvalidError
from .._inputs import refuse_sparse
from .._json import plain
from .._models import is_model
from .._models.asking import ask_about_columns
from .._models.kinds import Part, Walk, sequence_of
from .._notes import Notes, Preparation
from .._preparation import NOTHING, Affine, Step
from .._program import Program
from . import lightgbm, scikit, xgboost
from .ensemble import Ensemble

# By the package and the name of a class, which stands for its subclasses too.
READERS: dict[str, Callable[[Any], Ensemble]] = {
    "sklearn.BaseDecisionTree": scikit.averaged,
    "sklearn.ForestClassifier": scikit.averaged,
    "sklearn.ForestRegressor": scikit.averaged,
    "sklearn.BaseGradientBoosting": scikit.boosted,
    "sklearn.BaseHistGradientBoosting": scikit.boosted_by_histograms,
    "xgboost.XGBModel": xgboost.read,
    "xgboost.Booster": xgboost.read,
    "lightgbm.LGBMModel": lightgbm.read,
    "lightgbm.Booster": lightgbm.read,
}
CLOSE = 2.0**-14  # a link that is right gives the model's own figures to within this share


def _parts(subject: object) -> list[Part]:
    return sequence_of(Part("", subject)) if is_model(subject) else [Part("", subject)]


def _kind_of(model: object) -> str:
    names = (f"{x.__module__.partition('.')[0]}.{x.__name__}" for x in type(model).__mro__)
    return next((name for name in names if name in READERS), "")


def is_forest(subject: object) -> bool:
    last = [part.model for part in _parts(subject)[-1:]]
    return any(_kind_of(x) and getattr(x, "booster", None) != "gblinear" for x in last)


def _names(model: Any, labels: Names | None) -> Names | None:
    """LightGBM invents names where it was given none, and turns spaces into underscores."""
    names = getattr(model, "feature_names_in_", getattr(model, "feature_names", None))
    names = model.feature_name() if hasattr(model, "feature_name") else names
    if names is None or all(name == f"Column_{i}" for i, name in enumerate(names)):
        return labels
    spelled = {str(x).replace(" ", "_"): x for x in labels or ()} | {
        str(x): x for x in labels or ()
    }
    return tuple(spelled.get(str(name), str(name)) for name in names)


def _refuse_arithmetic(step: Step) -> None:
    """Its last bit would differ from scikit-learn's, and decide a test at a threshold."""
    if sources := [x.source for x in step.walk() if isinstance(x, Affine)]:
        raise TypeError(
            f"{', '.join(sources)} cannot be compiled before trees, whose tests feel its rounding; "
            "trees need no scaling, so leave it out, or apply it yourself and compile the trees"
        )


def _are_close(found: Array, expected: Array) -> bool:
    return found.shape == expected.shape and np.allclose(found, expected, CLOSE, CLOSE**2)


class Forest:
    """Its program gives the sums of the leaves, and the client applies any link to those."""

    def __init__(self, model: Any, samples: Any) -> None:
        refuse_sparse(samples)
        parts, walk = _parts(model), Walk()
        self._model, self._last = model, parts[-1].model
        step = walk.steps(parts[:-1])
        walk.expect_none_refused()
        _refuse_arithmetic(step)
        self._ensemble = ensemble = READERS[_kind_of(self._last)](self._last)
        argument = Argument(None, _names(parts[0].model, labels_of(samples)))
        table = Table(samples, argument, step.needed).as_samples()
        width = getattr(parts[0].model, "n_features_in_", ensemble.features)
        if table.width != width:
            raise InvalidError(f"the model takes {width} features, not {table.width}")
        is_complete = ensemble.refuses_missing
        columns = [x.finite() if is_complete else x.floats() for x in step.apply(table.columns())]
        self._rows = np.column_stack(columns)
        self._cells = columns if step is NOTHING else [x.cells for x in table.columns()]
        preparation = None if step is NOTHING else Preparation(width, step)
        self.notes = Notes([argument], preparation)

    def trace(self) -> Program:
        """The libraries each keep their constant in a way of their own, so it is measured."""
        ensemble, base = self._ensemble, np.zeros(self._ensemble.scores)
        expected = np.reshape(ensemble.own_scores(self._rows.copy()), (len(self._rows), -1))
        if ensemble.has_base:
            base = np.median(expected - ensemble.planted(base)._evaluate(self._rows), axis=0)
        program = ensemble.planted(base)
        found = program._evaluate(self._rows)
        size = sum(np.abs(x.scores[x.nodes["left"] == 0]).max() for x in ensemble.trees)
        errors = ensemble.precision * (size + np.abs(base))
        for sample, score in np.argwhere(~(np.abs(found - expected) <= errors)):
            self._differ(f"on sample {sample}, score {score} is not {found[sample, score]:.9g}")
        self.notes = dataclasses.replace(self.notes, decision=self._decision(found, errors))
        return program

    def _differ(self, how: str) -> NoReturn:
        raise InvalidError(
            f"the program would differ from this {type(self._last).__name__}: {how}; compile a "
            "model with a usual objective and its library's own methods, and give an encoder "
            "before it sparse_output=False"
        )

    def _ask(self, method: str) -> Array:
        if self._ensemble.predict:
            return np.asarray(self._ensemble.predict(self._rows.copy()))
        return np.asarray(ask_about_columns(self._model, method, self._cells))

    def _candidates(self, predicted: Array) -> Iterator[Decision]:
        targets, link = (predicted.shape[1:] or [None])[0], self._ensemble.link
        if not hasattr(self._last, "classes_"):
            yield Values(targets)
            yield from (Linked(targets, x) for x in ("exp", "sigmoid", "softmax", "logistic"))
            yield Highest(None, self._ensemble.scores)
        elif targets:
            yield Signs("sigmoid", targets)
        elif len(classes := tuple(map(plain, self._last.classes_))) > 1:
            yield from (Best(x, classes) for x in (link, "logistic", "sigmoid", None))

    def _agrees(self, decision: Decision, scores: Array, errors: Array, predicted: Array) -> bool:
        if decision.width != scores.shape[1]:
            return False
        if isinstance(decision, Values):
            ends = [decision.predict(scores + k * errors) for k in (-1, 0, 1)]
            return bool(
                np.all(np.abs(ends[1] - predicted) <= np.ptp(ends, 0) + CLOSE * abs(ends[1]))
            )
        is_same = decision.predict(scores).astype(object) == predicted.astype(object)
        if not (is_same.reshape(len(scores), -1).all(1) | decision.ties(scores, errors)).all():
            return False
        return not getattr(decision, "link", None) or _are_close(
            decision.probabilities(scores), self._ask("predict_proba")
        )

    def _decision(self, scores: Array, errors: Array) -> Decision:
        """The first rule that gives the model's own answers."""
        predicted = self._ask("predict")
        with np.errstate(all="ignore"):
            candidates = self._candidates(predicted)
            found = next(
                (x for x in candidates if self._agrees(x, scores, errors, predicted)), None
            )
        return found or self._differ("its predict does not follow from the sums of its leaves")
