"""The trees of XGBoost. A row goes left if its feature, as a float32, is below the threshold."""

import functools
import json
from typing import Any

import numpy as np

from .ensemble import Ensemble, Tree, refuse, refuse_categories, tree_of


def _tree(model: Any, tree: dict[str, Any], weight: float, score: int) -> Tree:
    if any(tree["split_type"]):
        refuse_categories(model)
    if int(tree["tree_param"]["size_leaf_vector"]) > 1:
        refuse(model, "several values in a leaf", "fit it with one_output_per_tree")
    numbers = np.array(tree["split_conditions"], np.float32).astype(float)  # a leaf's is its score
    return tree_of(
        np.array(tree["left_children"]) < 0,
        weight * numbers,
        score,
        left=tree["left_children"],
        right=tree["right_children"],
        feature=tree["split_indices"],
        threshold=numbers,
        missing_goes_left=tree["default_left"],
    )


def _booster_of(model: Any) -> Any:
    """After early stopping, an estimator predicts with its best rounds, and a Booster with all."""
    if not hasattr(model, "get_booster"):
        return model
    booster = model.get_booster()
    best = getattr(booster, "best_iteration", None)
    return booster if best is None else booster[: best + 1]


def read(model: Any) -> Ensemble:
    booster = _booster_of(model)
    own = json.loads(booster.save_raw("json"))["learner"]["gradient_booster"]
    forest = own.get("gbtree", own)["model"]
    if "trees" not in forest:
        refuse(model, "booster='gblinear'", "compile an XGBRegressor or an XGBClassifier")
    weights = own.get("weight_drop") or forest.get("weight_drop") or [1] * len(forest["trees"])
    missing = np.nan if getattr(model, "missing", None) is None else float(model.missing)
    predict = functools.partial(booster.inplace_predict, missing=missing, validate_features=False)
    return Ensemble(
        list(map(functools.partial(_tree, model), forest["trees"], weights, forest["tree_info"])),
        booster.num_features(),
        functools.partial(predict, predict_type="margin"),
        precision=2.0**-17,
        is_strict=True,
        missing=missing,
        predict=predict if model is booster else None,
    )
