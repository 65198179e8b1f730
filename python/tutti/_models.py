"""Fitted scikit-learn models, as functions that can be traced."""

import contextlib
import importlib
import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from ._affine import Layer, is_affine, measure_affine
from ._arrays import Array
from ._columns import Names
from ._comparison import SHARE, Original
from ._errors import InvalidError
from ._functions import relu, sigmoid, tanh

ACTIVATIONS: dict[str, Callable[[Any], Any]] = {
    "identity": lambda x: x,
    "logistic": sigmoid,
    "relu": relu,
    "tanh": tanh,
}
SCALERS = {"MaxAbsScaler", "MinMaxScaler", "RobustScaler", "StandardScaler"}
SUPPORTED = "give a linear model, a logistic regression or an MLP, alone or after a scaler"


def is_model(subject: object) -> bool:
    return hasattr(subject, "fit") and hasattr(subject, "get_params")


def _refusal(model: object, detail: str = "") -> TypeError:
    return TypeError(f"{type(model).__name__}{detail} cannot be compiled; {SUPPORTED}")


def _steps_of(model: Any) -> list[Any]:
    from sklearn.exceptions import NotFittedError
    from sklearn.pipeline import Pipeline
    from sklearn.utils.validation import check_is_fitted

    if isinstance(model, Pipeline):
        parts = (step for _, step in model.steps if step not in (None, "passthrough"))
        return [step for part in parts for step in _steps_of(part)]
    try:
        check_is_fitted(model)
    except NotFittedError:
        raise InvalidError(
            f"this {type(model).__name__} is not fitted; call its fit first"
        ) from None
    return [model]


def _layers_of(model: Any) -> list[Layer]:
    if hasattr(model, "coefs_"):
        if getattr(model, "out_activation_", None) == "exp":
            raise _refusal(model, " with a Poisson loss")
        return [(w.T, b) for w, b in zip(model.coefs_, model.intercepts_, strict=True)]
    if not hasattr(model, "coef_") or not hasattr(model, "intercept_"):
        raise _refusal(model)
    weights = model.coef_.toarray() if hasattr(model.coef_, "toarray") else model.coef_
    return [(np.atleast_2d(weights), np.ravel(model.intercept_))]


@contextlib.contextmanager
def _without_names() -> Iterator[None]:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "X does not have valid feature names")
        yield


def _after_scaler(layer: Layer, scaler: Any) -> Layer:
    """A scaler is an affine map of each feature, which the first layer absorbs."""
    if type(scaler).__name__ not in SCALERS or getattr(scaler, "clip", False):
        raise _refusal(scaler, " with clip=True" * bool(getattr(scaler, "clip", False)))
    weights, biases = layer
    far = 2.0**64  # so that a large offset does not round the slope away
    with _without_names():
        offsets, ends = np.asarray(scaler.transform(np.outer([0, far], np.ones(weights.shape[1]))))
    return weights * ((ends - offsets) / far), biases + weights @ offsets


def _method_of(model: Any, last: Any) -> str:
    """The one that shows most of what the program computes."""
    if hasattr(last, "coefs_") and hasattr(model, "predict_proba"):
        return "predict_proba"
    return "decision_function" if hasattr(model, "decision_function") else "predict"


def columns_of(model: Any) -> Names | None:
    """The names of the features that it was fitted on."""
    names = getattr(_steps_of(model)[0], "feature_names_in_", None)
    return None if names is None else tuple(map(str, names))


def _softmax(scores: Array) -> Array:
    weights = np.exp(scores - scores.max(axis=1, keepdims=True))
    chances: Array = weights / weights.sum(axis=1, keepdims=True)
    return chances


def _for_each_class(scores: Array) -> Array:
    """The one score of two classes is the second's, against 0 for the first."""
    return np.hstack([np.zeros_like(scores), scores]) if scores.shape[1] == 1 else scores


class Model(Original):
    """Its program gives a regressor's predictions, and a classifier's scores before any softmax."""

    def __init__(self, model: Any, samples: Sequence[Array], columns: Sequence[Names | None]):
        super().__init__(samples, columns)
        *scalers, last = _steps_of(model)
        self._model, self._last, self._layers = model, last, _layers_of(last)
        self._method = _method_of(model, last)
        self.name = f"this {type(last).__name__}'s {self._method}"
        self.remedy = SUPPORTED
        features = getattr([*scalers, last][0], "n_features_in_", self._layers[0][0].shape[1])
        if samples[0].shape[1] != features:
            raise InvalidError(f"the model takes {features} features, not {samples[0].shape[1]}")
        for scaler in reversed(scalers):
            self._layers[0] = _after_scaler(self._layers[0], scaler)
        if not hasattr(last, "coefs_"):
            self._layers = [self._affine_layer()]

    def traceable(self, *arguments: Any) -> Any:
        (weights, biases), *others = self._layers
        x = weights @ arguments[0] + biases
        for weights, biases in others:
            x = weights @ ACTIVATIONS[self._last.activation](x) + biases
        return x

    def _ask(self, method: str, rows: Array) -> Array:
        """The model gets a copy, with names where it was fitted on names."""
        table: Any = rows.copy()
        if (names := columns_of(self._model)) is not None:
            with contextlib.suppress(ImportError):
                table = importlib.import_module("pandas").DataFrame(table, columns=list(names))
        with _without_names(), np.errstate(all="ignore"):
            return np.reshape(np.asarray(getattr(self._model, method)(table)), (len(rows), -1))

    def _answers(self, rows: Array) -> Array:
        return self._ask(self._method, rows).astype(float)

    def _affine_layer(self) -> Layer:
        """Some models have coefficients, and yet predict otherwise: PLS centres its inputs."""
        if is_affine(self._answers, self._layers[0], self.samples[0], 0):
            return self._layers[0]
        measured = measure_affine(self._answers, self.samples[0])
        if is_affine(self._answers, measured, self.samples[0], SHARE):
            return measured
        if hasattr(self._last, "decision_function_shape") and len(self._last.classes_) > 2:
            raise TypeError(
                f"{type(self._last).__name__} cannot be compiled for more than two classes, since "
                "its scores count votes between pairs of them; use LinearSVC"
            )
        raise _refusal(self._last, f", whose {self._method} is not linear in the features,")

    def results(self) -> list[Array]:
        return [self._answers(self.samples[0])]

    def comparable(self, outputs: Array) -> Array:
        if self._method != "predict_proba":
            return outputs
        is_multilabel = self._last.out_activation_ == "logistic" and outputs.shape[1] > 1
        return sigmoid(outputs) if is_multilabel else _softmax(_for_each_class(outputs))

    def check_decisions(self, outputs: Array) -> None:
        """The scores must also give the classes of predict, which may have a rule of its own."""
        classes = getattr(self._last, "classes_", None)
        # Whoever asks for a score for each pair of classes counts the votes themselves.
        is_pairwise = getattr(self._last, "decision_function_shape", None) == "ovo"
        if classes is None or (is_pairwise and len(classes) > 2):
            return
        predicted, tie = self._ask("predict", self.samples[0]), SHARE * np.ptp(outputs)
        if predicted.shape[1] > 1:  # several labels for each sample
            agrees = (((predicted > 0) == (outputs > 0)) | (np.abs(outputs) <= tie)).all(axis=1)
        else:
            scores = _for_each_class(outputs)
            is_best = scores >= scores.max(axis=1, keepdims=True) - tie
            agrees = (is_best & (predicted.astype(object) == np.asarray(classes, object))).any(
                axis=1
            )
        for sample in np.flatnonzero(~agrees):
            raise InvalidError(
                f"this {type(self._last).__name__}'s predict gives {predicted[sample].squeeze()} "
                f"for sample {sample}, which is not the class that its scores choose; compile a "
                "model without a rule of its own, and apply that rule to the decrypted scores"
            )
