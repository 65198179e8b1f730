"""The trees of LightGBM. A row goes left if its feature, as a double, is at most the threshold."""

from typing import Any

import numpy as np

from .ensemble import Ensemble, Tree, refuse, refuse_categories, tree_of

ZERO = float(np.float32(1e-35))  # up to this magnitude, a feature is 0
# The bits of a test's decision_type. With neither of the last two, it takes NaN for 0.
IS_CATEGORICAL, DEFAULT_IS_LEFT, ZERO_IS_MISSING, NAN_IS_MISSING = 1, 2, 4, 8


def _fields(section: str) -> dict[str, str]:
    return dict(line.partition("=")[::2] for line in section.splitlines())


def _tree(model: Any, fields: dict[str, str], weight: float, score: int) -> Tree:
    """Its leaves follow its tests here. In the text, leaf i has the number ~i."""
    leaves = np.array(fields["leaf_value"].split(), float)
    tests = len(leaves) - 1

    def of_tests(name: str, dtype: type = int) -> Any:
        return np.pad(np.array(fields[name].split(), dtype), (0, len(leaves)))

    kinds, thresholds = of_tests("decision_type"), of_tests("threshold", float)
    if (kinds & IS_CATEGORICAL).any():
        refuse_categories(model)
    if fields.get("is_linear") == "1":
        refuse(model, "linear_tree=True", "fit it without that")
    left, right = of_tests("left_child"), of_tests("right_child")
    has_default = kinds & (ZERO_IS_MISSING | NAN_IS_MISSING)
    return tree_of(
        np.arange(len(kinds)) >= tests,
        np.pad(weight * leaves, (tests, 0)),
        score,
        left=np.where(left < 0, tests + ~left, left),
        right=np.where(right < 0, tests + ~right, right),
        feature=of_tests("split_feature"),
        threshold=thresholds,
        missing_goes_left=np.where(has_default, kinds & DEFAULT_IS_LEFT, thresholds >= 0),
        zero_is_missing=kinds & ZERO_IS_MISSING,
    )


def read(model: Any) -> Ensemble:
    """From its text, which keeps every threshold as it is, and ends with the best round."""
    booster = getattr(model, "booster_", model)
    if booster.pandas_categorical:  # whose codes stand in place of the values, in any kind of split
        refuse_categories(model)
    text = booster.model_to_string().partition("\nend of trees")[0]
    header, *trees = map(_fields, text.split("\nTree="))
    scores = int(header["num_tree_per_iteration"])
    weight = scores / len(trees) if "average_output" in header else 1
    return Ensemble(
        [_tree(model, fields, weight, i % scores) for i, fields in enumerate(trees)],
        booster.num_feature(),
        lambda rows: weight * booster.predict(rows, raw_score=True),
        has_base=False,
        keeps_doubles=True,
        negligible=ZERO,
        predict=booster.predict if model is booster else None,
    )
