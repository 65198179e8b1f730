"""Compiled functions and models, against themselves on plain values."""

import math
import pickle
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import datasets, linear_model, preprocessing
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline

import tutti

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")

RANDOM = np.random.default_rng(1)
SAMPLES = RANDOM.uniform(-1, 1, (300, 6))
W = RANDOM.uniform(-0.5, 0.5, (4, 6))
GOLDEN = Path(__file__).resolve().parents[2] / "tests" / "io" / "golden"


def assert_five_bits(pair, program, rows, truths):
    """On a dozen of the rows, as a share of the range of all."""
    client, server = pair(program)
    step, truths = len(rows) // 12, np.reshape(truths, (len(rows), -1))
    assert_allclose([program(row) for row in rows[::step]], truths[::step], atol=1e-5)
    found = [client.decrypt(server.run(program, client.encrypt(row))) for row in rows[::step]]
    assert np.sqrt(np.mean((found - truths[::step]) ** 2)) <= 2**-5 * np.ptp(truths)


def test_every_operation_is_traced_as_numpy_computes_it():
    def function(x, y):
        return (
            np.maximum(x, 0.25) - np.minimum(x, y) + abs(x) + np.tanh(x) * np.exp(y),
            tutti.concatenate([W @ x, x[1:3], x[::-2], x[-1]]),
            np.roll(x, 2) / (y + 3) + np.log(y + 2) + (x + 2) ** 0.5 + x**3,
            x - x.mean() + x @ y + tutti.gelu(x) + tutti.sigmoid(y) + tutti.apply(math.cos, x),
            tutti.greater(x, y, error=0.2),
        )

    program = tutti.compile(function, (SAMPLES, SAMPLES[::-1]), set=tutti.Set("HT15", slots=16))
    for found, expected in zip(program(*SAMPLES[:2]), function(*SAMPLES[:2]), strict=True):
        assert_allclose(found, expected, atol=1e-9)


def test_several_inputs_and_outputs_through_a_description(pair):
    program = tutti.compile(lambda x, y: (x * y, np.log(y)[0]), (SAMPLES, SAMPLES + 1.5), bits=5)
    program, description = pickle.loads(pickle.dumps((program, program.description())))
    client, server = pair(description)
    x, y = SAMPLES[0], SAMPLES[1] + 1.5
    found = client.decrypt(server.run(program, client.encrypt(x, y)))
    for values, truth, port in zip(found, (x * y, np.log(y[0])), program.outputs, strict=True):
        assert_allclose(values, truth, atol=port.error)
    with pytest.raises(tutti.InvalidError, match="description"):
        server.run(description, client.encrypt(x, y))


def test_a_long_input_is_cut_into_a_bundle(pair, command):
    samples, weights = RANDOM.uniform(0, 1, (200, 300)), RANDOM.normal(0, 0.1, (5, 300))

    def function(x):
        return W[:, :5] @ tutti.relu(weights @ (x - 0.5))

    program = tutti.compile(function, samples=samples, bits=5)
    assert [port.length for port in program.inputs] == [128, 128, 44]
    assert tutti.compile(function, samples, set="FUN13").bootstraps == 1
    assert_five_bits(pair, program, samples, [function(row) for row in samples])

    client = tutti.Client(program)
    client.make_keys().save("k")
    program.save("program")
    client.encrypt(samples[0]).save("x")
    assert len(client.decrypt(bytes(tutti.load("x")))) == 3
    command("run --keys k program x/0000.ct x/0001.ct x/0002.ct -o y")
    error = program.outputs[0].error
    assert_allclose(client.decrypt(tutti.load("y")), function(samples[0]), atol=error)


def test_a_stored_program_with_a_table_keeps_running(pair):
    program = tutti.load(GOLDEN / "fused.program", insecure=True)
    client, server = pair(program)
    found = client.decrypt(server.run(program, client.encrypt([0.5, -0.25])))
    assert_allclose(found, [0.75, 0], atol=0.03)


def test_inputs_are_checked_against_every_range():
    samples = SAMPLES[:, :1] + 0.1 * SAMPLES[:, 1:3]
    set = tutti.Set("tiny", slots=2, insecure=True)
    program = tutti.compile(lambda x: tutti.relu([[1, -1]] @ x), samples, set=set)
    for row in samples:
        program.check(row)
    program.description().check([1, -1])
    with pytest.raises(tutti.InvalidError, match=r"node 2.*beyond its range"):
        program.check([1, -1])
    with pytest.raises(tutti.InvalidError, match="beyond its range"):
        tutti.Client(program).encrypt([1, -1])
    for attempt in (program.description().check, tutti.Client(program).encrypt):
        with pytest.raises(tutti.InvalidError, match="outside"):
            attempt([0, 2])
        with pytest.raises(tutti.InvalidError, match="takes 2 values, not 3"):
            attempt([0, 0, 0])


def test_without_units_operators_work_on_inputs_and_outputs(pair):
    program = tutti.compile(
        lambda x: W @ x, SAMPLES, set=tutti.Set("tiny", slots=8, insecure=True), units=False
    )
    client, server = pair(program.set)
    x = server.receive(client.encrypt(SAMPLES[0] / 2, range=(-0.5, 0.5)))
    assert_allclose(client.decrypt(server.run(program, x + x) + 1), W @ SAMPLES[0] + 1, atol=0.01)


def scores_of(model, rows):
    if hasattr(model, "decision_function"):
        return model.decision_function(rows)
    if not hasattr(model, "predict_proba"):
        return model.predict(rows)
    chances = model.predict_proba(rows)
    return np.log(chances[:, 1] / chances[:, 0])


@pytest.mark.parametrize(
    ("data", "steps"),
    [
        (datasets.load_diabetes, [linear_model.LinearRegression()]),
        (datasets.load_wine, [preprocessing.MinMaxScaler(), linear_model.LogisticRegression()]),
        (
            datasets.load_breast_cancer,
            [preprocessing.StandardScaler(), linear_model.LogisticRegression()],
        ),
        (
            datasets.load_breast_cancer,
            [preprocessing.StandardScaler(), MLPClassifier((8,), random_state=0)],
        ),
        (
            datasets.load_iris,
            [
                preprocessing.RobustScaler(),
                MLPRegressor(hidden_layer_sizes=(6, 4), activation="tanh", random_state=0),
            ],
        ),
    ],
)
def test_models(pair, data, steps):
    rows, targets = data(return_X_y=True, as_frame=True)
    model = make_pipeline(*steps).fit(rows, targets)
    program = tutti.compile(model, samples=rows, bits=5)
    assert_five_bits(pair, program, rows.values, scores_of(model, rows))


def test_what_cannot_be_compiled_is_named():
    labels = SAMPLES[:, 0] > 0

    def fitted(*steps):
        return make_pipeline(*steps).fit(SAMPLES, labels)

    for subject, cause in (
        (np.sin, "numpy.sin"),
        (np.sort, "numpy.sort"),
        (lambda x: x.argmax(), "argmax"),
        (lambda x: x if x[0] > 0 else -x, "comparison"),
        (lambda x: math.exp(x[0]), "math module"),
        (lambda x: 1.5, "float"),
        (lambda x: W.T @ x, r"\(6, 4\) and \(6,\)"),
        (lambda x: tutti.apply(math.log, x), "domain|positive"),
        (tutti.log, "node 2"),
        (fitted(KNeighborsClassifier(2)), "KNeighborsClassifier"),
        (fitted(preprocessing.MinMaxScaler(clip=True), linear_model.Ridge()), "clip=True"),
        (linear_model.Ridge(), "not fitted"),
        (linear_model.Ridge().fit(SAMPLES[:, :2], labels), "2 features, not 6"),
    ):
        with pytest.raises((TypeError, ValueError, AttributeError), match=cause):
            tutti.compile(subject, SAMPLES, bits=5)
    for samples, cause in ((SAMPLES[0], "a row for each"), (SAMPLES * math.nan, "NaN")):
        with pytest.raises(tutti.InvalidError, match=cause):
            tutti.compile(np.tanh, samples, bits=5)
