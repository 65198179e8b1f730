"""How a client gets a model's answers from a program's outputs, of which it has a row each."""

import dataclasses
import itertools
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ._arrays import Array
from ._errors import InvalidError
from ._json import Cell, Malformed, field, from_cell, items, one_of, optional, to_cell, to_index


def _sigmoid(scores: Array) -> Array:
    chances: Array = np.exp(-np.logaddexp(0, -scores))
    return chances


def _shares(weights: Array) -> Array:
    """Of each row's total. A row of zeros is shared equally."""
    weights = weights + (weights.sum(axis=1, keepdims=True) == 0)
    shares: Array = weights / weights.sum(axis=1, keepdims=True)
    return shares


def _each_against_the_rest(chance: Callable[[Array], Array]) -> Callable[[Array], Array]:
    def chances(scores: Array) -> Array:
        own = chance(scores)
        return np.hstack([1 - own, own]) if scores.shape[1] == 1 else _shares(own)

    return chances


def _for_each_class(scores: Array) -> Array:
    """The one score of two classes is the second's, against 0 for the first."""
    return np.hstack([np.zeros_like(scores), scores]) if scores.shape[1] == 1 else scores


def _softmax(scores: Array) -> Array:
    scores = _for_each_class(scores)
    return _shares(np.exp(scores - scores.max(axis=1, keepdims=True)))


# From scores to probabilities.
LINKS: dict[str, Callable[[Array], Array]] = {
    "softmax": _softmax,
    "logistic": _each_against_the_rest(_sigmoid),
    "huber": _each_against_the_rest(lambda scores: (np.clip(scores, -1, 1) + 1) / 2),
    "sigmoid": _sigmoid,
    "identity": np.array,
    "exp": np.exp,
}


@dataclasses.dataclass(frozen=True)
class Decision:
    @property
    def width(self) -> int:
        """Of the outputs that it reads."""
        raise NotImplementedError

    def predict(self, outputs: Array) -> Array:
        raise NotImplementedError

    def probabilities(self, outputs: Array) -> Array:
        raise InvalidError("this model's probabilities do not follow from its scores; use predict")

    def ties(self, outputs: Array, errors: Array) -> Array:
        """Whether errors of up to that size could change each row's answer."""
        raise NotImplementedError

    def to_json(self) -> dict[str, Any]:
        fields = {key: from_cell(value) for key, value in vars(self).items()}
        return {"rule": type(self).__name__.lower(), **fields}


@dataclasses.dataclass(frozen=True)
class Values(Decision):
    """A regressor's outputs are its predictions."""

    targets: int | None  # None for one, which is a number and no array

    @property
    def width(self) -> int:
        return self.targets or 1

    def predict(self, outputs: Array) -> Array:
        return outputs if self.targets else outputs[:, 0]

    def probabilities(self, outputs: Array) -> Array:
        raise InvalidError("a regressor has no probabilities; use predict")

    def ties(self, outputs: Array, errors: Array) -> Array:
        raise InvalidError("a regressor has no ties; see program.errors")


@dataclasses.dataclass(frozen=True)
class Linked(Values):
    """Its predictions are a function of its outputs."""

    link: str

    def predict(self, outputs: Array) -> Array:
        return super().predict(LINKS[self.link](outputs))


@dataclasses.dataclass(frozen=True)
class Scores(Decision):
    """Those from which probabilities may follow."""

    link: str | None

    def probabilities(self, outputs: Array) -> Array:
        return LINKS[self.link](outputs) if self.link else super().probabilities(outputs)


def _chosen(classes: tuple[Cell, ...], merits: Array) -> Array:
    is_uniform = len(set(map(type, classes))) == 1 and not isinstance(classes[0], tuple)
    labels = np.array(classes) if is_uniform else np.fromiter(classes, object)
    chosen: Array = labels[merits.argmax(axis=1)]
    return chosen


def _may_be_overtaken(merits: Array, lows: Array, highs: Array) -> Array:
    is_best = np.arange(merits.shape[1]) == merits.argmax(axis=1)[:, None]
    overtakes: Array = np.where(is_best, -np.inf, highs).max(axis=1) >= lows[is_best]
    return overtakes


@dataclasses.dataclass(frozen=True)
class Best(Scores):
    """The class of the highest score."""

    classes: tuple[Cell, ...]

    @property
    def width(self) -> int:
        return 1 if len(self.classes) == 2 else len(self.classes)

    def predict(self, outputs: Array) -> Array:
        return _chosen(self.classes, _for_each_class(outputs))

    def ties(self, outputs: Array, errors: Array) -> Array:
        return _may_be_overtaken(*(_for_each_class(outputs + k * errors) for k in (0, -1, 1)))


@dataclasses.dataclass(frozen=True)
class Highest(Scores):
    """A network's class is the number of its highest score. Even two classes each have one."""

    count: int

    @property
    def width(self) -> int:
        return self.count

    @property
    def classes(self) -> tuple[int, ...]:
        return tuple(range(self.count))

    def predict(self, outputs: Array) -> Array:
        return np.asarray(outputs.argmax(axis=1))

    def ties(self, outputs: Array, errors: Array) -> Array:
        return _may_be_overtaken(outputs, outputs - errors, outputs + errors)


@dataclasses.dataclass(frozen=True)
class Signs(Scores):
    """Several labels, of which a row has those whose scores are positive."""

    labels: int

    @property
    def width(self) -> int:
        return self.labels

    def predict(self, outputs: Array) -> Array:
        return (outputs > 0).astype(int)

    def ties(self, outputs: Array, errors: Array) -> Array:
        return np.asarray((np.abs(outputs) <= errors).any(axis=1))


@dataclasses.dataclass(frozen=True)
class Votes(Decision):
    """A score for each pair of classes, which votes for the first of them if it is positive."""

    classes: tuple[Cell, ...]
    breaks_ties: bool  # by the sums of the scores, and not for the first class

    @property
    def width(self) -> int:
        return math.comb(len(self.classes), 2)

    def tally(self, outputs: Array, doubts: Any = 0.0) -> tuple[Array, Array]:
        """Each class's votes, and a bonus within 1/3 for its scores. Doubts count in its favour."""
        shape = len(outputs), len(self.classes)
        votes, sums = np.zeros(shape), np.zeros(shape)
        pairs = itertools.combinations(range(len(self.classes)), 2)
        for (i, j), high, low in zip(
            pairs, (outputs + doubts).T, (outputs - doubts).T, strict=True
        ):
            votes[:, i] += high > 0
            votes[:, j] += low <= 0
            sums[:, i] += high
            sums[:, j] -= low
        return votes, sums / (3 * (np.abs(sums) + 1))

    def _merits(self, outputs: Array, doubts: Any = 0.0) -> Array:
        votes, bonuses = self.tally(outputs, doubts)
        order = np.linspace(0.5, 0, len(self.classes))
        merits: Array = votes + (bonuses if self.breaks_ties else order)
        return merits

    def predict(self, outputs: Array) -> Array:
        return _chosen(self.classes, self._merits(outputs))

    def ties(self, outputs: Array, errors: Array) -> Array:
        return _may_be_overtaken(*(self._merits(outputs, k * errors) for k in (0, -1, 1)))


def bits_for(decision: Decision, outputs: Array, agreement: float) -> float:
    """With which that share of rows like these keeps its answer.

    Few samples lie near a boundary, so this takes the density of rows there from the closest few,
    and as no less than that of scores which are spread evenly.
    """
    fewest, sizes = 5, np.minimum(np.abs(outputs).max(axis=0), np.ptp(outputs, axis=0))
    widths = 2.0 ** -np.arange(31)
    counts = np.array([decision.ties(outputs, width * sizes).sum() for width in widths])
    counts -= counts[-1]  # exact ties, which no bits can decide
    density = np.max((counts >= fewest) * counts / len(outputs) / widths, initial=1)
    return min(math.log2(density / (1 - agreement)), 40)


def _read_classes(data: Any) -> tuple[Cell, ...]:
    if len(classes := items(data, "classes", to_cell)) < 2:
        raise Malformed("there are fewer than two classes")
    return classes


def _read_link(data: Any) -> str | None:
    return optional(data, "link", lambda _: one_of(data, "link", {name: name for name in LINKS}))


READERS: dict[str, Callable[[Any], Decision]] = {
    "values": lambda data: Values(optional(data, "targets", to_index)),
    "linked": lambda data: Linked(
        optional(data, "targets", to_index), _read_link(data) or "identity"
    ),
    "best": lambda data: Best(_read_link(data), _read_classes(data)),
    "highest": lambda data: Highest(_read_link(data), to_index(field(data, "count", int))),
    "signs": lambda data: Signs(_read_link(data), to_index(field(data, "labels", int))),
    "votes": lambda data: Votes(_read_classes(data), field(data, "breaks_ties", bool)),
}


def read_decision(data: Any) -> Decision:
    return one_of(data, "rule", READERS)(data)
