"""A compiled model answers as scikit-learn's does, on columns that are matched by name."""

import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn import linear_model, svm
from sklearn.cross_decomposition import PLSRegression
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import tutti
from tutti import InvalidError

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")

RANDOM = np.random.default_rng(3)
X, UNSEEN = RANDOM.normal(5, 1, (200, 4)), RANDOM.uniform(4, 6, (5, 4))
TARGET = X @ [0.5, -0.4, 0.3, 0.2]
CLASSES = np.array(["a", "b", "c"])[X[:, :3].argmax(axis=1)]
LABELS = X[:, :3] > 5
FRAME = pd.DataFrame(X, columns=["age", "dose", "mass", "pulse"])
SHUFFLED = FRAME[["mass", "age", "pulse", "dose"]]
STORED = Path(__file__).resolve().parents[2] / "tests" / "io" / "golden" / "fused.program"


def compiled(subject, samples=X):
    return tutti.compile(subject, samples, set=tutti.Set("HT15", slots=16))


def with_own_predict(kind, rule, **options):
    class Own(kind):
        def predict(self, rows):
            return rule(self, rows, super().predict(rows))

    return Own(**options)


@pytest.mark.parametrize(
    ("model", "targets"),
    [
        (PLSRegression(2), 1013 + TARGET / 10),
        (make_pipeline(StandardScaler(), PLSRegression(2)), np.c_[TARGET, X[:, 0] * 100]),
        (with_own_predict(linear_model.Ridge, lambda _, __, y: 1.8 * y + 32), TARGET),
        (linear_model.TweedieRegressor(power=0), TARGET),
        (svm.SVR(kernel="linear"), TARGET),
        (svm.SVC(kernel="linear"), CLASSES == "a"),
        (svm.SVC(kernel="linear", decision_function_shape="ovo"), CLASSES),
        (svm.LinearSVC(), CLASSES),
        (LinearDiscriminantAnalysis(), CLASSES),
        (linear_model.RidgeClassifier(), LABELS),
    ],
)
def test_affine_models(model, targets):
    program = compiled(model.fit(X, targets))
    expected = getattr(model, "decision_function", model.predict)(UNSEEN)
    assert_allclose([program(row) for row in UNSEEN], expected.reshape(5, -1), atol=1e-9)


def test_a_measured_model_needs_only_a_few_samples():
    model = PLSRegression(2).fit(X, TARGET)
    program = compiled(model, np.array([[4, 5, 5, 6], [6, 5, 4, 6]]))
    assert_allclose(program(UNSEEN[0]), model.predict(UNSEEN)[0])


def test_coefficients_that_were_rounded_to_single_precision():
    rows = X.astype(np.float32)
    model = make_pipeline(StandardScaler(), PLSRegression(2)).fit(rows, TARGET.astype(np.float32))
    assert_allclose(compiled(model, rows)(UNSEEN[0]), model.predict(UNSEEN)[0], rtol=1e-12)


def test_a_scaler_with_a_large_offset():
    rows = X * 3 + 1e5
    model = make_pipeline(StandardScaler(), MLPRegressor(hidden_layer_sizes=(), random_state=0))
    program = tutti.compile(model.fit(rows, TARGET), rows, bits=3)
    assert_allclose(program(rows[0]), model.predict(rows)[0], rtol=0, atol=1e-9)


@pytest.mark.parametrize("targets", [CLASSES, LABELS])
def test_networks_of_several_classes_or_labels(targets):
    model = MLPClassifier((4,), random_state=0).fit(X.astype(np.float32), targets)
    weights = np.exp(compiled(model)(UNSEEN[0]))
    chances = weights / (weights.sum() if targets.ndim == 1 else 1 + weights)
    assert_allclose(chances, model.predict_proba(UNSEEN)[0])


def test_a_model_that_answers_otherwise_is_refused():
    def cautious(model, rows, _):
        return model.predict_proba(rows)[:, 1] > 0.9

    def capped(_, __, y):
        return np.minimum(y, TARGET.max() + 0.1)  # which no sample reaches

    for model, targets, cause in (
        (with_own_predict(linear_model.Ridge, capped), TARGET, "predict is not linear"),
        (
            with_own_predict(
                MLPRegressor, lambda _, __, y: y + 1, hidden_layer_sizes=2, random_state=1
            ),
            TARGET,
            "Own's predict: on sample 0",
        ),
        (with_own_predict(linear_model.LogisticRegression, cautious), LABELS[:, 0], "its own"),
    ):
        with pytest.raises((TypeError, InvalidError), match=cause):
            compiled(model.fit(X, targets))


def test_columns_are_matched_by_name(pair):
    model = make_pipeline(StandardScaler(), linear_model.Ridge()).fit(FRAME, TARGET)
    expected = model.predict(FRAME)[0]
    rows = [SHUFFLED.iloc[0], *(row for _, row in FRAME.iterrows())]
    for samples in (SHUFFLED, X, rows):
        program = compiled(model, samples)
        assert program.columns == (tuple(FRAME),)
        for row in (SHUFFLED.iloc[0], SHUFFLED.iloc[[0]], X[0], pd.Series(X[0])):
            assert_allclose(program(row), expected)
    program = tutti.compile(model, SHUFFLED, bits=10)
    description = pickle.loads(pickle.dumps(program.description()))
    client, server = pair(description)
    x = client.encrypt(SHUFFLED.iloc[0])
    assert_allclose(client.decrypt(server.run(program, x)), expected, atol=0.02)
    with pytest.raises(
        InvalidError, match="as 1 ciphertext, not 3; for 3 rows, encrypt them as one"
    ):
        server.run(program, [x, x, x])


def test_a_function_has_the_columns_of_its_samples():
    program = compiled(lambda x, y: (x - FRAME.mean()) * y[0], (FRAME, pd.DataFrame(X[:, :2])))
    found = program(SHUFFLED.iloc[0], pd.Series({1: 4.0, 0: 6.0}))
    assert_allclose(found, (X[0] - X.mean(axis=0)) * 6)
    for function, samples in (
        (lambda x: x - SHUFFLED.mean(), FRAME),
        (lambda x: x @ SHUFFLED[:2].T, FRAME),
        (lambda x, y: x - y, (FRAME, SHUFFLED)),
    ):
        with pytest.raises(InvalidError, match="another order"):
            compiled(function, samples)


def test_without_names_values_count_by_position():
    program = compiled(lambda x: x[0], X)
    assert program(SHUFFLED.iloc[0]) == SHUFFLED.iloc[0, 0]


def test_a_wrong_column_is_named():
    model = linear_model.Ridge().fit(FRAME, TARGET)
    program = compiled(model, FRAME)
    for frame, cause in (
        (FRAME.drop(columns="dose"), "missing column 'dose'"),
        (FRAME.assign(city="Brno"), "unknown column 'city'"),
        (FRAME.rename(columns={"age": "Age"}), "missing column 'age'; unknown column 'Age'"),
        (FRAME[[*FRAME, "mass"]], "repeated column 'mass'"),
    ):
        with pytest.raises(InvalidError, match=cause):
            compiled(model, frame)
        for attempt in (program, program.check, program.description().check):
            with pytest.raises(InvalidError, match=cause):
                attempt(frame.iloc[0])


def test_a_file_keeps_the_names():
    compiled(lambda x: x[0], FRAME).save("p")
    loaded = tutti.load("p")
    assert loaded(SHUFFLED.iloc[0]) == pytest.approx(X[0, 0])
    for kept in (loaded.description(), pickle.loads(pickle.dumps(loaded))):
        assert kept.columns == (tuple(FRAME),)


def test_a_file_without_names_can_be_given_them():
    row, loaded = pd.Series({"b": -0.25, "a": 0.5}), tutti.load(STORED, insecure=True)
    for lost in (loaded, loaded.description()):
        with pytest.raises(InvalidError, match=r"keeps none.*columns="):
            lost.check(row)
    for columns in ((("a", "b"),), pd.Index(["a", "b"]), ["a", "b"]):
        named = tutti.Program.load(STORED, insecure=True, columns=columns)
        assert_allclose(named(row), loaded([0.5, -0.25]))
        assert named.description().columns == (("a", "b"),)


def test_wrong_inputs_are_named_in_the_users_words():
    program = compiled(lambda patient, weights: patient * weights, (FRAME, X))
    client, row = tutti.Client(program), SHUFFLED.iloc[0]
    for inputs, cause in (
        ((row.where(row.index != "dose", 25), X[0]), "column 'dose' of the argument patient is 25"),
        ((row, [5, 5, -3, 5]), "value 2 of the argument weights is -3, outside"),
        ((X[:3], X[:2]), "equally many rows"),
        ((pd.concat([row, row]),), "one row for each of the program's arguments"),
    ):
        with pytest.raises(InvalidError, match=cause):
            program.check(*inputs)
        with pytest.raises(InvalidError, match=cause):
            client.encrypt(*inputs)
