"""The table of what can be compiled, and the walk through a model by it."""

import dataclasses
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from .._arrays import Array
from .._errors import InvalidError
from .._preparation import NOTHING, Affine, Branches, Step, chain
from . import predictors, transformers
from .predictors import Head

SUPPORTED = "docs/models.md lists what can"


@dataclasses.dataclass(frozen=True)
class Kind:
    classes: str  # of scikit-learn, which stand for their subclasses too
    transformer: Callable[[Any], Step] | None = None
    predictor: Callable[[Any, Array], Head] | None = None
    objection: Callable[[Any], str | None] = lambda _: None  # to an option that it has


def _clipping(model: Any) -> str | None:
    return "clip=True" if getattr(model, "clip", False) else None


def _own_function(model: Any) -> str | None:
    return None if model.func is None else "a function"


def _own_kernel(model: Any) -> str | None:
    if model.kernel in ("linear", "poly", "rbf", "sigmoid"):
        return None
    return "a kernel of its own" if callable(model.kernel) else f"kernel={model.kernel!r}"


def _other_categories(model: Any) -> str | None:
    for categories in model.categories_:
        for x in categories:
            if not (x is None or isinstance(x, str | int | float | np.bool_ | np.number)):
                return f"categories of type {type(x).__name__}"
    return None


def _one_cluster(model: Any) -> str | None:
    return "one cluster" if len(model.cluster_centers_) < 2 else None


def _impossible_class(model: Any) -> str | None:
    if len(model.classes_) < 2:
        return "one class"
    return None if np.all(model.class_prior_) else "a prior of 0"


KINDS = (
    Kind(
        "StandardScaler MinMaxScaler MaxAbsScaler RobustScaler",
        transformers.scaler,
        objection=_clipping,
    ),
    Kind("PCA IncrementalPCA PLSSVD", transformers.projection),
    Kind("TruncatedSVD", transformers.truncated_svd),
    Kind("SimpleImputer", transformers.imputer),
    Kind("OneHotEncoder", transformers.one_hot_encoder, objection=_other_categories),
    Kind("OrdinalEncoder", transformers.ordinal_encoder, objection=_other_categories),
    Kind("FunctionTransformer", lambda _: NOTHING, objection=_own_function),
    Kind(
        "PLSRegression PLSCanonical CCA LinearDiscriminantAnalysis",
        transformers.projection,
        predictors.linear,
    ),
    Kind("PoissonRegressor GammaRegressor TweedieRegressor", None, predictors.generalised_linear),
    Kind("SVC NuSVC SVR NuSVR OneClassSVM", None, predictors.support_vectors, _own_kernel),
    Kind("MLPClassifier MLPRegressor", None, predictors.perceptron),
    Kind("KMeans MiniBatchKMeans", None, predictors.k_means, _one_cluster),
    Kind("GaussianNB", None, predictors.gaussian_naive_bayes, _impossible_class),
)
LINEAR = Kind("", None, predictors.linear)  # any other that has coefficients and predicts


def _is_a(model: Any, classes: str) -> bool:
    bases = (base for base in type(model).__mro__ if base.__module__.startswith("sklearn."))
    return any(base.__name__ in classes.split() for base in bases)


def _kind_of(model: Any) -> Kind | None:
    is_linear = all(hasattr(model, name) for name in ("coef_", "intercept_", "predict"))
    others = LINEAR if is_linear else None
    return next((kind for kind in KINDS if _is_a(model, kind.classes)), others)


@dataclasses.dataclass(frozen=True)
class Part:
    """A fitted estimator within a model, with its path as set_params spells it."""

    path: str
    model: Any

    def within(self, name: str, model: Any) -> "Part":
        return Part(f"{self.path}__{name}" if self.path else name, model)

    def __str__(self) -> str:
        name = type(self.model).__name__
        return f"{self.path} ({name})" if self.path else name


def _expect_fitted(part: Part) -> None:
    from sklearn.exceptions import NotFittedError
    from sklearn.utils.validation import check_is_fitted

    try:
        check_is_fitted(part.model)
    except NotFittedError:
        raise InvalidError(f"this {part} is not fitted; call its fit first") from None


def sequence_of(part: Part) -> list[Part]:
    """Its steps in order, out of any pipelines and searches around them."""
    model = part.model
    if model is None or (isinstance(model, str) and model == "passthrough"):
        return []
    if _is_a(model, "Pipeline"):
        return [each for step in model.steps for each in sequence_of(part.within(*step))]
    if _is_a(model, "FrozenEstimator"):
        return sequence_of(Part(part.path, model.estimator))
    _expect_fitted(part)
    if not _is_a(model, "BaseSearchCV"):
        return [part]
    if not hasattr(model, "best_estimator_"):
        raise InvalidError(f"this {part} keeps no best estimator; fit it with refit=True")
    return sequence_of(Part(part.path, model.best_estimator_))


class Walk:
    """Reads a model's parts, and notes all those that it cannot, so that one message names them."""

    def __init__(self) -> None:
        self._refused: list[str] = []

    def _accepted(self, part: Part, role: str) -> Any:
        """The function of its kind for that role, or None."""
        kind = _kind_of(part.model)
        if kind is None or getattr(kind, role) is None:
            self._refused.append(f"{part}{f' as a {role}' * (kind is not None)}")
        elif objection := kind.objection(part.model):
            self._refused.append(f"{part} with {objection}")
        else:
            return getattr(kind, role)
        return None

    def _branches(self, part: Part) -> Iterator[tuple[tuple[int, ...], Step]]:
        model = part.model
        for name, transformer, _ in model.transformers_:
            picks = tuple(map(int, model._transformer_to_input_indices[name]))
            if not picks or (isinstance(transformer, str) and transformer == "drop"):
                continue
            step = self.steps(sequence_of(part.within(name, transformer)))
            if (weight := (model.transformer_weights or {}).get(name)) is not None:
                place = model.output_indices_[name]
                ones = np.ones(place.stop - place.start)
                step = chain(step, Affine(str(part), weight * ones, 0 * ones))
            yield picks, step

    def _step(self, part: Part) -> Step:
        if _is_a(part.model, "ColumnTransformer"):
            return Branches(str(part), tuple(self._branches(part)))
        read = self._accepted(part, "transformer")
        step: Step = read(part.model) if read else NOTHING
        return step if step is NOTHING else dataclasses.replace(step, source=str(part))

    def steps(self, parts: list[Part]) -> Step:
        return chain(*map(self._step, parts))

    def whole(self, parts: list[Part]) -> tuple[Step, Callable[[Array], Head]]:
        """The transformers, and what makes the head from the samples that those give."""
        last = parts[-1].model
        if hasattr(last, "predict"):
            step, read = self.steps(parts[:-1]), self._accepted(parts[-1], "predictor")
        else:
            step, read = self.steps(parts), lambda *_: predictors.NO_PREDICTOR
        self.expect_none_refused()
        return step, lambda features: read(last, features)

    def expect_none_refused(self) -> None:
        if self._refused:
            raise TypeError(f"{', '.join(self._refused)} cannot be compiled; {SUPPORTED}")
