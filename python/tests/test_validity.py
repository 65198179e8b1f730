"""A program's result is right within its stated error, or is refused."""

import numpy as np
import pytest
from sklearn import datasets
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import tutti


@pytest.fixture
def random():
    return np.random.default_rng(0)


@pytest.fixture
def decrypted(pair):
    """By a client that has only the description. A refused row has NaN."""

    def run(program, rows):
        client, server = pair(program.description())
        if np.ndim(rows) == 1:
            return client.decrypt(server.run(program, client.encrypt(rows)))
        try:
            return client.decrypt(server.run(program, client.encrypt(rows)))
        except tutti.RefusedRowsError as error:
            return error.results

    return run


def is_right(program, found, expected):
    return (np.abs(found - expected) <= program.errors).all(axis=-1)


@pytest.mark.parametrize("batch", [None, 256])
def test_rows_that_leave_an_inner_range_are_right_or_refused(decrypted, random, batch):
    w1, w2 = random.normal(0, 0.3, (16, 8)), random.normal(0, 0.3, (3, 16))
    samples = random.uniform(-1, 1, (500, 8))

    def network(x):
        return tutti.relu(x @ w1.T + 0.1) @ w2.T

    program = tutti.compile(network, samples, bits=5, batch=batch)
    assert program.validity.is_proved or program.validity.has_witness
    count = batch or 4
    corners = np.vstack(
        [[-1, 1, 1, 1, -1, 1, 1, 1], np.sign(w1), random.choice([-1, 1], (count, 8))]
    )
    rows = np.vstack([corners[:count] * 0.99, random.uniform(-1, 1, (count, 8))])
    found = decrypted(program, rows)
    is_refused = np.isnan(found).all(axis=1)
    assert (is_refused | is_right(program, found, network(rows))).all()
    assert is_refused[count:].sum() <= count / 50


@pytest.mark.parametrize(
    "function",
    [
        lambda x: np.tanh(x[0]) * (x[1] - x[2]),
        lambda x: (x[1] - x[2]) / (x[0] + 8),
        lambda x: tutti.relu(x[0] - x[1]) * (x[1] - x[2]),
        lambda x: (x[0] - x[1]) * (x[1] - x[2]),
        lambda x: np.exp(x[1] - x[2]),
    ],
)
def test_errors_hold_far_from_the_samples_and_bits_near_them(decrypted, random, function):
    samples = random.normal(0, 1, (500, 1)) + random.normal(0, 0.01, (500, 3))
    program = tutti.compile(function, samples, bits=8, batch=400)
    rows = np.vstack([samples[:100], random.choice([-2.5, -1, 0, 0.3, 2.5], (300, 3))])
    found, expected = decrypted(program, rows), np.array([[function(row)] for row in rows])
    assert (np.isnan(found[:, 0]) | is_right(program, found, expected)).all()
    spread = np.ptp([function(row) for row in samples])
    assert np.sqrt(np.mean((found - expected)[:100] ** 2)) < 1.5 * 2**-8 * spread


def test_the_error_of_a_variance_holds_for_a_regular_vector(pair, random):
    program = tutti.compile(lambda x: x.var(), random.normal(50, 10, (8, 40_000)), bits=10)
    client, server = pair(program.description())
    found = client.decrypt(server.run(program, client.encrypt(np.tile([5.0, 95.0], 20_000))))
    assert is_right(program, found, 45**2) and program.errors[0] < 0.5


def test_the_error_of_an_own_function_is_not_called_proved(random):
    program = tutti.compile(lambda x: tutti.apply(np.sin, x), random.random((50, 1)), bits=8)
    assert not program.validity.is_error_proved


def test_a_witness_refuses_a_single_row(decrypted, random):
    samples = random.uniform(-1, 1, (300, 1)) + random.normal(0, 0.02, (300, 2))
    program = tutti.compile(lambda x: tutti.sigmoid([[30, -30]] @ x), samples, bits=8)
    assert program.validity.has_witness and 0 < program.validity.refusals < 0.02
    assert "ranges fitted with a witness, up to about 0." in repr(program)
    assert is_right(program, decrypted(program, [0.5, 0.5]), 0.5)
    with pytest.raises(tutti.UnreliableError):
        decrypted(program, [0.9, -0.9])


def test_a_small_feature_beside_a_large_one_has_its_own_range(random):
    samples = random.normal(0, 1, (500, 2)) * [1000, 1]
    program = tutti.compile(lambda x: tutti.sigmoid([[0.001, 1]] @ x), samples, bits=8)
    with pytest.raises(tutti.InvalidError, match="value 1 of the argument x is 30, outside"):
        tutti.Client(program.description()).encrypt([0, 30])


def test_a_price_and_a_rate_each_keep_their_bits(decrypted, random):
    x = random.normal(0, 1, (400, 6))
    y = np.c_[3e5 + x @ random.normal(0, 3e4, 6), 0.04 + x @ random.normal(0, 0.003, 6)]
    program = tutti.compile(LinearRegression().fit(x, y), x, bits=8)
    found = decrypted(program, x[:12])
    assert (np.sqrt(np.mean((found - y[:12]) ** 2, axis=0)) < 2**-8 * np.ptp(y, axis=0)).all()
    assert is_right(program, found, y[:12]).all() and program.errors[1] < 0.001
    assert program.validity.is_proved and "ranges proved" in repr(program)


def test_bits_hold_for_the_last_samples_too(decrypted, random):
    large = random.uniform(0.5, 1, (200, 4)) * random.choice([-1, 1], (200, 4))
    samples = np.vstack([large, random.normal(0, 0.005, (800, 4))])
    program = tutti.compile(abs, samples, bits=7, batch=100)
    found, expected = decrypted(program, samples[::10]), np.abs(samples[::10])
    assert np.sqrt(np.mean((found - expected) ** 2)) <= 2**-7
    assert is_right(program, found, expected).all()


def test_a_stated_error_holds_at_a_kink(decrypted, random):
    samples = random.uniform(0.3, 1, (300, 4)) * random.choice([-1, 1], (300, 4))
    samples[150] = 0
    program = tutti.compile(abs, samples, bits=7)
    assert is_right(program, decrypted(program, np.zeros(4)), 0)
    assert ("error under" in repr(program)) == program.validity.is_error_proved


def test_a_step_says_where_it_is_undecided(decrypted, random):
    samples = random.uniform(-1, 1, (300, 4))
    program = tutti.compile(lambda x: tutti.greater(x, 0), samples, bits=4)
    undecided = program.validity.undecided
    assert 0 < undecided < 0.3 and "steps undecided within 0." in repr(program)
    row = np.array([1.01 * undecided, -1.01 * undecided, 0.5, -0.9])
    assert is_right(program, decrypted(program, row), row > 0)


def test_held_out_classes_do_not_flip_unseen(pair):
    x, y = datasets.load_breast_cancer(return_X_y=True)
    model = make_pipeline(StandardScaler(), LogisticRegression()).fit(x[::2], y[::2])
    for options in ({}, {"bits": 5}):
        program = tutti.compile(model, x, batch=len(x), **options)
        client, server = pair(program.description())
        results = server.run(program, client.encrypt(x))
        flips = client.predict(results) != model.predict(x)
        assert client.ties(results)[flips].all() and (options or flips.sum() <= 2)


def test_features_and_targets_far_from_zero(decrypted, random):
    x = np.c_[
        random.uniform(1.7e9, 1.73e9, 500), random.integers(0, 2, 500), random.normal(0, 1e-3, 500)
    ]
    y = (x[:, 0] - 1.715e9) / 1e7 + x[:, 1] + 1e3 * x[:, 2]
    for model, targets in (
        (make_pipeline(StandardScaler(), Ridge()), y),
        (PLSRegression(2), 1013 + y / 20),
    ):
        program = tutti.compile(model.fit(x, targets), x, bits=8)
        found = decrypted(program, x[:3])[:, 0]
        assert np.abs(found - model.predict(x[:3])).max() < 2**-6 * np.ptp(targets)


def test_a_table_of_one_row_through_pca(pair):
    x, y = datasets.load_wine(return_X_y=True)
    model = make_pipeline(PCA(2), StandardScaler(), LogisticRegression()).fit(x, y)
    program = tutti.compile(model, x, bits=8)
    client, server = pair(program)
    found = client.decrypt(server.run(program, client.encrypt(x[[0]])))
    assert found == pytest.approx(model.decision_function(x[[0]])[0], abs=0.2)
