"""For each kind of predictor: what the server computes, and how the client reads that.

Each function takes the model, and the samples as they reach it.
"""

import dataclasses
import functools
import itertools
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from .._arrays import Array
from .._comparison import SHARE
from .._decisions import LINKS, Best, Decision, Signs, Values, Votes
from .._functions import exp, relu, sigmoid, tanh
from .._json import Cell, plain
from .._preparation import Affine
from .affine import is_affine, measure_near
from .asking import ask, ask_about_columns, dense

ACTIVATIONS: dict[str, Callable[[Any], Any]] = {
    "identity": lambda x: x,
    "logistic": sigmoid,
    "relu": relu,
    "tanh": tanh,
    "exp": exp,
}


@dataclasses.dataclass(frozen=True)
class Head:
    """The last step of a model."""

    function: Callable[[Any], Any]  # of traced features
    decision: Decision | None
    # The model's own method that shows most of the outputs, and what turns them into its answers.
    method: str | None
    comparable: Callable[[Array], Array] = np.asarray
    precision: DTypeLike = float  # in which the model is asked


def _classes(model: Any) -> tuple[Cell, ...]:
    return tuple(map(plain, model.classes_))


def _link(model: Any) -> str:
    """A guess, which the comparison with predict_proba confirms or drops."""
    if getattr(model, "multi_class", None) == "ovr":
        return "logistic"
    loss = str(getattr(model, "loss", None))
    return {"log_loss": "logistic", "modified_huber": "huber"}.get(loss, "softmax")


def _decision(model: Any, features: Array) -> Decision | None:
    """By the shape of what it predicts."""
    shape = np.shape(ask_about_columns(model, "predict", list(features[:1].T)))
    if not hasattr(model, "classes_"):
        is_regressor = not hasattr(model, "decision_function")
        return Values(shape[1] if len(shape) > 1 else None) if is_regressor else None
    if len(shape) > 1:
        return Signs("sigmoid", shape[1])
    return Best(_link(model), _classes(model)) if len(model.classes_) > 1 else None


def _method(model: Any) -> str:
    return "decision_function" if hasattr(model, "decision_function") else "predict"


def _coefficients(model: Any) -> Affine:
    weights = np.atleast_2d(dense(model.coef_)).astype(float)
    return Affine("", weights, np.resize(model.intercept_, len(weights)).astype(float))


def linear(model: Any, features: Array) -> Head:
    """Some models have coefficients, and yet predict otherwise: PLS centres its inputs."""
    method, layer = _method(model), _coefficients(model)
    answers = functools.partial(ask, model, method)
    if not is_affine(answers, layer, features, 0):
        layer = measure_near(answers, features)
        if not is_affine(answers, layer, features, SHARE):
            raise TypeError(
                f"{type(model).__name__} cannot be compiled, since its {method} is not linear in "
                "the features"
            )
    return Head(layer.of, _decision(model, features), method)


def generalised_linear(model: Any, features: Array) -> Head:
    link = getattr(model, "link", "log")
    if link == "identity" or (link == "auto" and model.power <= 0):
        return linear(model, features)
    layer = _coefficients(model)
    return Head(lambda x: exp(layer.of(x)), Values(None), "predict")


def perceptron(model: Any, features: Array) -> Head:
    """A classifier stops at its scores, since the client can take their softmax exactly."""
    first, *others = zip(model.coefs_, model.intercepts_, strict=True)

    def function(x: Any) -> Any:
        x = x @ first[0] + first[1]
        for weights, biases in others:
            x = ACTIVATIONS[model.activation](x) @ weights + biases
        return exp(x) if model.out_activation_ == "exp" else x

    decision = _decision(model, features)
    if not hasattr(model, "predict_proba"):
        return Head(function, decision, "predict")
    link = "sigmoid" if isinstance(decision, Signs) else "softmax"
    return Head(function, decision, "predict_proba", LINKS[link])


def _quadratics(curvatures: Array, slopes: Affine, centre: Array) -> Callable[[Any], Any]:
    """About the samples' mean, so that no large squares cancel. They take two levels."""
    return lambda x: curvatures @ (x - centre) ** 2 + slopes.of(x - centre)


def _gaussian_kernel(vectors: Array, gamma: float, features: Array) -> Callable[[Any], Any]:
    centre = features.mean(axis=0)
    vectors = vectors - centre
    slopes = Affine("", 2 * gamma * vectors, -gamma * (vectors**2).sum(axis=1))
    exponents = _quadratics(np.full(vectors.shape, -gamma), slopes, centre)
    # Intervals cannot see that they are never positive, apart from rounding.
    return lambda x: exp(exponents(x).within(-1e30, 1e-6))


def _kernel(model: Any, features: Array) -> Callable[[Any], Any]:
    """Between traced features and every support vector."""
    vectors, gamma = dense(model.support_vectors_).astype(float), model._gamma
    if model.kernel == "rbf":
        return _gaussian_kernel(vectors, gamma, features)
    products = Affine("", gamma * vectors, np.full(len(vectors), float(model.coef0)))
    if model.kernel == "sigmoid":
        return lambda x: tanh(products.of(x))
    return lambda x: products.of(x) ** model.degree


def _pairwise_weights(model: Any) -> Array:
    """Of the support vectors, which lie class by class, with a row for each pair of classes."""
    duals = dense(model.dual_coef_)
    owners = np.repeat(np.arange(len(model.classes_)), model.n_support_)
    pairs = itertools.combinations(range(len(model.classes_)), 2)
    return np.array([(owners == i) * duals[j - 1] + (owners == j) * duals[i] for i, j in pairs])


def _scores(model: Any, features: Array, has_votes: bool) -> Callable[[Any], Any]:
    if model.kernel == "linear":
        return _coefficients(model).of
    kernel = _kernel(model, features)
    weights = _pairwise_weights(model) if has_votes else dense(model.dual_coef_)
    return lambda x: weights @ kernel(x) + model.intercept_


def support_vectors(model: Any, features: Array) -> Head:
    has_votes = len(getattr(model, "classes_", ())) > 2
    if model.kernel == "linear" and not has_votes:
        return linear(model, features)
    function = _scores(model, features, has_votes)
    if not has_votes:
        return Head(function, _decision(model, features), _method(model))
    votes = Votes(_classes(model), bool(model.break_ties))
    if model.decision_function_shape == "ovo":
        return Head(function, votes, "decision_function")
    return Head(function, votes, "decision_function", lambda y: np.add(*votes.tally(y)))


def _relative(terms: Array) -> Array:
    """What all classes share decides nothing, and would only widen the scores' range."""
    relative: Array = terms[1:] - terms[:1] if len(terms) == 2 else terms - terms.mean(axis=0)
    return relative


def k_means(model: Any, features: Array) -> Head:
    """A score is minus half a squared distance, without the square that all of them share."""
    centre = features.mean(axis=0)
    centres = model.cluster_centers_ - centre
    scores = Affine("", _relative(centres), _relative(-(centres**2).sum(axis=1) / 2))
    nearest, precision = Best(None, tuple(range(len(centres)))), model.cluster_centers_.dtype
    return Head(lambda x: scores.of(x - centre), nearest, None, precision=precision)


def gaussian_naive_bayes(model: Any, features: Array) -> Head:
    """A score is a joint log-likelihood."""
    centre, variances = features.mean(axis=0), model.var_.astype(float)
    means = model.theta_ - centre
    constants = np.log(model.class_prior_) - (np.log(variances) + means**2 / variances).sum(1) / 2
    slopes = Affine("", _relative(means / variances), _relative(constants))
    scores = _quadratics(_relative(-0.5 / variances), slopes, centre)
    return Head(scores, Best("softmax", _classes(model)), "predict_proba", LINKS["softmax"])


# For a model that ends with a transformer, whose results are the outputs.
NO_PREDICTOR = Head(lambda x: x, None, "transform")
