"""The trees of scikit-learn. A row goes left if its feature is at most the threshold."""

from typing import Any

import numpy as np

from .._arrays import Array
from .._models.asking import ask, ask_about_columns
from .ensemble import Ensemble, Tree, refuse, refuse_categories, tree_of


def _tree(estimator: Any, scores: Array, first_score: int = 0) -> Tree:
    own = estimator.tree_
    if np.any(getattr(estimator, "is_categorical_", None)):
        refuse_categories(estimator)
    return tree_of(
        own.children_left < 0,
        scores,
        first_score,
        left=own.children_left,
        right=own.children_right,
        feature=own.feature,
        threshold=own.threshold,
        missing_goes_left=getattr(own, "missing_go_to_left", 0),
    )


def _refuses_missing(model: Any) -> bool:
    """Which models take NaN depends on their options, and on the version."""
    try:
        ask_about_columns(model, "predict", [np.full(1, np.nan)] * model.n_features_in_)
    except ValueError:
        return True
    return False


def _lead(shares: Array) -> Array:
    """Two classes have one score, by which the second is ahead."""
    return np.diff(shares) if shares.shape[1] == 2 else shares


def _votes(estimator: Any) -> Array:
    weights = estimator.tree_.value[:, 0]
    return _lead(weights / weights.sum(axis=1, keepdims=True))


def averaged(model: Any) -> Ensemble:
    """One tree, or the mean of several."""
    estimators, classifies = getattr(model, "estimators_", [model]), hasattr(model, "classes_")
    if classifies and model.n_outputs_ > 1:
        refuse(model, "several labels for a row", "fit one model for each label")
    values = _votes if classifies else lambda estimator: estimator.tree_.value
    return Ensemble(
        [_tree(x, values(x) / len(estimators)) for x in estimators],
        model.n_features_in_,
        lambda x: _lead(ask(model, "predict_proba", x)) if classifies else ask(model, "predict", x),
        has_base=False,
        link="huber" if len(getattr(model, "classes_", ())) == 2 else "identity",
        refuses_missing=_refuses_missing(model),
    )


def boosted(model: Any) -> Ensemble:
    if not (model.init_ == "zero" or type(model.init_).__name__.startswith("Dummy")):
        refuse(model, "an init that is no constant", "fit it without one")
    trees = [
        _tree(estimator, model.learning_rate * estimator.tree_.value, score)
        for stage in model.estimators_
        for score, estimator in enumerate(stage)
    ]
    method = "decision_function" if hasattr(model, "classes_") else "predict"
    return Ensemble(
        trees,
        model.n_features_in_,
        lambda x: ask(model, method, x),
        refuses_missing=_refuses_missing(model),
    )


def _binned_tree(nodes: Array, score: int) -> Tree:
    return tree_of(
        nodes["is_leaf"],
        nodes["value"],
        score,
        left=nodes["left"],
        right=nodes["right"],
        feature=nodes["feature_idx"],
        threshold=nodes["num_threshold"],
        missing_goes_left=nodes["missing_go_to_left"],
    )


def boosted_by_histograms(model: Any) -> Ensemble:
    if np.any(model.is_categorical_):
        refuse_categories(model)
    trees = [
        _binned_tree(predictor.nodes, score)
        for stage in model._predictors
        for score, predictor in enumerate(stage)
    ]
    return Ensemble(
        trees, model.n_features_in_, lambda x: ask(model, "_raw_predict", x), keeps_doubles=True
    )
