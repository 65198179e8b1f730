"""A client's labels and probabilities are the model's own."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import linear_model, svm
from sklearn.cluster import KMeans
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.naive_bayes import GaussianNB
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import tutti

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")

RANDOM = np.random.default_rng(4)
# Far from 0, so that squares which were not centred would lose their bits.
X, UNSEEN = 1000 + RANDOM.uniform(-1, 1, (120, 3)), 1000 + RANDOM.uniform(-0.8, 0.8, (40, 3))
CLASSES = np.array(["ant", "bee", "cat"])[X.argmax(axis=1)]
FOUR = (X[:, 0] > 1000) * 7 + (X[:, 1] > 1000) * 2
TWO, LABELS = X[:, 0] > X[:, 1], X > 1000
TARGET = (X - 1000) @ [0.5, -0.3, 0.2]
COUNTS = RANDOM.poisson(np.exp(1 + TARGET))


def scaled(model):
    return make_pipeline(StandardScaler(), model)


def results_of(pair, model, **options):
    program = tutti.compile(model, X, batch=len(UNSEEN), **options)
    client, server = pair(program.description())
    return program, client, server.run(program, client.encrypt(UNSEEN))


@pytest.mark.parametrize(
    ("model", "targets"),
    [
        (scaled(linear_model.LogisticRegression()), TWO),
        (scaled(linear_model.LogisticRegression()), CLASSES),
        (scaled(linear_model.SGDClassifier("log_loss", alpha=0.1, random_state=0)), CLASSES),
        (scaled(linear_model.SGDClassifier("modified_huber", alpha=1, random_state=0)), FOUR),
        (linear_model.RidgeClassifier(), LABELS),
        (LinearDiscriminantAnalysis(), FOUR),
        (svm.SVC(kernel="linear"), FOUR),
        (svm.SVC(gamma=0.5), CLASSES),
        (scaled(svm.SVC(kernel="poly", degree=2, coef0=1, break_ties=True)), FOUR),
        (scaled(svm.NuSVC(nu=0.2, kernel="sigmoid", gamma=0.1)), TWO),
        (KMeans(2, random_state=0), None),
        (KMeans(5, random_state=0), None),
        (GaussianNB(), TWO),
        (GaussianNB(), CLASSES),
        (scaled(MLPClassifier((4,), "tanh", random_state=0)), LABELS),
    ],
)
def test_classifiers_need_no_bits(pair, model, targets):
    _, client, results = results_of(pair, model.fit(X, targets))
    is_sure = ~client.ties(results)
    assert is_sure.mean() >= 0.85
    assert_array_equal(client.predict(results)[is_sure], model.predict(UNSEEN)[is_sure])
    if hasattr(model, "predict_proba"):
        assert_allclose(client.predict_proba(results), model.predict_proba(UNSEEN), atol=0.03)
    else:
        with pytest.raises(tutti.InvalidError, match="probabilities do not follow"):
            client.predict_proba(results)


@pytest.mark.parametrize(
    ("model", "targets"),
    [
        (scaled(linear_model.PoissonRegressor(alpha=0)), COUNTS),
        (scaled(linear_model.GammaRegressor(alpha=0)), COUNTS + 1),
        (scaled(linear_model.TweedieRegressor(power=1.5, alpha=0)), COUNTS),
        (scaled(MLPRegressor("poisson", (3,), "tanh", random_state=0)), COUNTS),
        (svm.SVR(gamma=0.5), TARGET),
        (linear_model.Ridge(), TARGET[:, None]),
        (linear_model.LinearRegression(), np.c_[TARGET, 1e5 * TARGET]),
    ],
)
def test_regressors(pair, model, targets):
    program, client, results = results_of(pair, model.fit(X, targets), bits=8)
    found, expected = client.predict(results), model.predict(UNSEEN)
    assert found.shape == expected.shape
    assert (np.abs(found - expected) <= program.errors).all()
    assert (np.std(found - expected, axis=0) <= 2**-8 * np.ptp(model.predict(X), axis=0)).all()
    for attempt in (client.predict_proba, client.ties):
        with pytest.raises(tutti.InvalidError, match="a regressor has no"):
            attempt(results)


def test_a_single_row_gives_a_single_answer(pair):
    model = LinearDiscriminantAnalysis().fit(X, CLASSES)
    program = tutti.compile(model, X)
    client, server = pair(program)
    result = server.run(program, client.encrypt(UNSEEN[0]))
    assert client.predict(bytes(result)) == model.predict(UNSEEN)[0]
    assert_allclose(client.predict_proba(result), model.predict_proba(UNSEEN)[0], atol=0.01)
    assert not client.ties(result)
    assert client.ties(server.run(program, client.encrypt(boundary(model, X[0], UNSEEN))))


def boundary(model, near, others):
    """A row at which the class changes, by bisection."""
    own = model.predict([near])
    far = others[model.predict(others) != own][0]
    for _ in range(40):
        middle = (near + far) / 2
        near, far = (middle, far) if model.predict([middle]) == own else (near, middle)
    return near


def test_a_tie_between_pairs_is_seen(pair):
    model = svm.SVC(kernel="linear").fit(X, FOUR)
    program, client, _ = results_of(pair, model)
    rows = [boundary(model, row, UNSEEN) for row in UNSEEN[:5]]
    assert client.ties(tutti.Server(client.make_keys()).run(program, client.encrypt(rows))).all()


def test_probabilities_that_are_not_the_models_own_are_withheld(pair):
    class Tempered(LinearDiscriminantAnalysis):
        def predict_proba(self, rows):
            return super().predict_proba(rows) / 2 + 0.25

    _, client, results = results_of(pair, Tempered().fit(X, TWO))
    with pytest.raises(tutti.InvalidError, match="probabilities do not follow"):
        client.predict_proba(results)


def test_a_model_that_was_fitted_in_single_precision():
    rows = (X - 1000).astype(np.float32)
    for model in (KMeans(3, random_state=0), GaussianNB(), scaled(svm.SVC(kernel="linear"))):
        assert tutti.compile(model.fit(rows, CLASSES), rows).classes


def test_wrong_options_are_named():
    model = linear_model.Ridge().fit(X, TARGET)
    for options, cause in (
        ({}, "give either bits.*only a classifier"),
        ({"agreement": 0.9}, "only a classifier"),
        ({"bits": 8, "set": "HT14"}, "either bits, a set or an agreement"),
        ({"bits": 0}, "1 to 40 bits, not 0"),
        ({"bits": 8, "batch": 0}, "batch must be a positive"),
        ({"bits": 8, "refusals": 1}, "refusals is a share"),
        ({"bits": 8, "refusals": 0.1, "margin": 0.1}, "either refusals"),
    ):
        with pytest.raises(tutti.InvalidError, match=cause):
            tutti.compile(model, X, **options)
