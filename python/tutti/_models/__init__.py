"""Fitted scikit-learn models, as steps for the client and a function that can be traced."""

import dataclasses
from typing import Any

import numpy as np

from .._arrays import Array
from .._columns import Argument, Table, labels_of
from .._comparison import SHARE, Original
from .._decisions import Best, Scores, Signs, Votes
from .._errors import InvalidError
from .._json import plain
from .._notes import Notes, Preparation
from .._preparation import NOTHING
from .asking import ask_about_columns, dense
from .dividing import divide, rows_for_rare_cases
from .kinds import Part, Walk, sequence_of


def is_model(subject: object) -> bool:
    return hasattr(subject, "fit") and hasattr(subject, "get_params")


class Model(Original):
    """Its program gives a regressor's predictions, and a classifier's scores before any softmax."""

    remedy = "compile a model whose methods are scikit-learn's own"

    def __init__(self, model: Any, samples: Any) -> None:
        if not (parts := sequence_of(Part("", model))):
            raise InvalidError("this pipeline has no steps")
        transformers, make_head = Walk().whole(parts)
        names = getattr(parts[0].model, "feature_names_in_", None)
        argument = Argument(None, labels_of(samples) if names is None else tuple(map(str, names)))
        table = Table(samples, argument, transformers.needed).as_samples()
        width = getattr(parts[0].model, "n_features_in_", table.width)
        if table.width != width:
            raise InvalidError(f"the model takes {width} features, not {table.width}")
        step, self._layer = divide(transformers, width)
        columns = step.apply(table.columns())
        inputs = np.column_stack([column.finite() for column in columns])
        self._model, self._cells = model, [column.cells for column in table.columns()]
        self._last = type(parts[-1].model).__name__
        self._head = make_head(self._layer.of_rows(inputs))
        self.name = f"this {self._last}'s {self._head.method}"
        preparation = None if step is NOTHING else Preparation(width, step)
        super().__init__([inputs], Notes([argument], preparation, self._head.decision))
        self._rare_rows = rows_for_rare_cases(columns, inputs)

    def rows_to_fit(self) -> Array:
        return np.vstack([self.rows, self._rare_rows]) if len(self._rare_rows) else self.rows

    def traceable(self, *arguments: Any) -> Any:
        (x,), layer = arguments, self._layer
        is_identity = layer.is_diagonal and (layer.weights == 1).all() and not layer.biases.any()
        return self._head.function(x if is_identity else layer.of(x))

    def _ask(self, method: str) -> Array:
        answers = dense(ask_about_columns(self._model, method, self._cells, self._head.precision))
        return answers.reshape(len(self.samples[0]), -1)

    def results(self) -> list[Array]:
        return [self._ask(self._head.method).astype(float)] if self._head.method else []

    def comparable(self, outputs: Array) -> Array:
        return self._head.comparable(outputs)

    def _check_answers(self, decision: Best | Signs | Votes, outputs: Array) -> None:
        """The scores must also give the classes of predict, which may have a rule of its own."""
        predicted, found = self._ask("predict"), decision.predict(outputs)
        if isinstance(decision, Signs):
            agrees = ((predicted > 0) == found).all(axis=1)
        else:
            agrees = np.array([plain(x) == y for x, y in zip(predicted[:, 0], found, strict=True)])
        is_tied = decision.ties(outputs, SHARE * np.ptp(outputs, axis=0))
        for sample in np.flatnonzero(~agrees & ~is_tied):
            raise InvalidError(
                f"this {self._last}'s predict gives {predicted[sample].squeeze()} for sample "
                f"{sample}, which is not the class that its scores choose; compile a model "
                "without a rule of its own, and apply that rule to the decrypted scores"
            )

    def _has_probabilities(self, decision: Scores, outputs: Array) -> bool:
        if not (decision.link and hasattr(self._model, "predict_proba")):
            return False
        expected, found = self._ask("predict_proba"), decision.probabilities(outputs)
        return expected.shape == found.shape and np.allclose(expected, found, rtol=0, atol=SHARE)

    def confirm_decision(self, outputs: Array) -> None:
        decision = self.notes.decision
        if isinstance(decision, Best | Signs | Votes):
            self._check_answers(decision, outputs)
        if isinstance(decision, Scores) and not self._has_probabilities(decision, outputs):
            decision = dataclasses.replace(decision, link=None)
            self.notes = dataclasses.replace(self.notes, decision=decision)
