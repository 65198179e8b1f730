"""Tables of rows, long vectors, and the report of program.evaluate."""

import pickle
import sys
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LogisticRegression

import tutti
from tutti import InvalidError

RANDOM = np.random.default_rng(5)
X, UNSEEN = RANDOM.uniform(-1, 1, (400, 4)), RANDOM.uniform(-0.9, 0.9, (300, 4))
W = RANDOM.uniform(-1, 1, (3, 4))


def labels_of(rows):
    return np.where(rows @ W[0] > 0, "yes", "no")


@pytest.fixture(scope="module")
def scoring():
    model = LogisticRegression().fit(X, labels_of(X))
    program = tutti.compile(model, X, batch=64)
    client = tutti.Client(program.description())
    return model, program, client, tutti.Server(client.make_keys())


def test_any_number_of_rows(scoring):
    model, program, client, server = scoring
    assert (
        program.batch == 64 and program.rows > 1 and f"{program.rows} rows a run" in repr(program)
    )
    for rows in (UNSEEN[0], UNSEEN[:1], np.resize(UNSEEN, (2 * program.rows + 1, 4))):
        x = client.encrypt(rows)
        assert isinstance(x, tutti.Batch) and x.shape == np.atleast_2d(rows).shape
        expected = model.decision_function(np.atleast_2d(rows))[:, None]
        assert_allclose(client.decrypt(server.run(program, x)), expected, atol=program.errors[0])
        assert_allclose(program(rows), expected, atol=1e-9)


def test_a_batch_travels_as_bytes_pickles_and_files(scoring):
    model, program, client, server = scoring
    x = client.make_public_key().encrypt(UNSEEN)
    x.save("rows")
    assert Path("rows").read_bytes() == bytes(x) and x.nbytes == len(bytes(x))
    server.run_file(program, "rows", "results")
    received = (bytes(x), pickle.loads(pickle.dumps(x)), server.receive(tutti.load("rows")))
    for results in (
        *(bytes(server.run(program, each)) for each in received),
        tutti.load("results"),
    ):
        found = client.decrypt(results)[:, 0]
        assert_allclose(found, model.decision_function(UNSEEN), atol=program.errors[0])


def test_refused_rows_are_named_and_spoil_no_other(scoring):
    model, program, client, server = scoring
    rows = UNSEEN.copy()
    rows[[3, 70], 2] = 50, -1e300
    results, others = server.run(program, client.encrypt(rows)), np.delete(np.arange(300), [3, 70])
    for method, truth in (
        (client.decrypt, model.decision_function(UNSEEN)[:, None]),
        (client.predict_proba, model.predict_proba(UNSEEN)),
    ):
        with pytest.raises(tutti.UnreliableError, match=r"3\b.*70") as caught:
            method(results)
        error = pickle.loads(pickle.dumps(caught.value))
        assert error.rows.tolist() == [3, 70] and np.isnan(error.results[error.rows]).all()
        assert_allclose(error.results[others], truth[others], atol=program.errors[0])
    with pytest.raises(tutti.RefusedRowsError) as caught:
        client.predict(results)
    assert np.flatnonzero(caught.value.results.mask).tolist() == [3, 70]
    assert np.mean(caught.value.results.compressed() == model.predict(UNSEEN[others])) > 0.99
    with pytest.raises(InvalidError, match="value 2 of the input is 50 in row 3"):
        program.check(rows)


def test_misuse_is_named(scoring):
    _, program, client, server = scoring
    x, gap = client.encrypt(UNSEEN), np.where(UNSEEN[5, 1] == UNSEEN, np.nan, UNSEEN)
    for kind, cause, attempt in (
        (InvalidError, "empty", lambda: client.encrypt(UNSEEN[:0])),
        (InvalidError, "empty", lambda: client.encrypt([])),
        (InvalidError, "value 1 .* NaN in row 5, and no imputer", lambda: client.encrypt(gap)),
        (InvalidError, "takes 4 values, not 3", lambda: client.encrypt(UNSEEN[:, :3])),
        (InvalidError, r"shape \(1, 300, 4\)", lambda: client.encrypt(UNSEEN[None])),
        (InvalidError, "inputs, and no results", lambda: client.predict(x)),
        (InvalidError, "give it alone", lambda: server.run(program, x, x)),
        (InvalidError, "encrypt them together", lambda: client.encrypt(UNSEEN, argument=0)),
        (tutti.MismatchError, "key", lambda: tutti.Client(program).decrypt(x)),
        (tutti.FileError, "truncated|short", lambda: server.run(program, bytes(x)[:-9])),
    ):
        with pytest.raises(kind, match=cause):
            attempt()


def test_several_arguments_and_outputs_without_compiling_for_a_batch(pair):
    program = tutti.compile(lambda x, y: (W @ x, x @ y), (X, X[::-1]), bits=10)
    client, server = pair(program)
    x, y = UNSEEN[:3], UNSEEN[3:6]
    products, dots = client.decrypt(server.run(program, client.encrypt(x, y)))
    assert_allclose(products, x @ W.T, atol=0.02)
    assert_allclose(dots[:, 0], (x * y).sum(axis=1), atol=0.02)
    with pytest.raises(InvalidError, match=r"equally many rows of every argument, not \[2, 3\]"):
        client.encrypt(x, y[:2])
    with pytest.raises(InvalidError, match="no classifier or regressor"):
        client.predict(client.encrypt(x, y))


def test_long_vectors_from_two_parties(pair):
    samples = RANDOM.uniform(0, 10, (2, 4, 20_000))

    def function(first, second):
        first, second = first.within(0, 10), second.within(0, 10)
        return first + second, first.var(ddof=1)

    program = tutti.compile(function, tuple(samples), bits=12)
    client, server = pair(program)
    client.make_public_key().save("public")
    key, (x, y) = tutti.load("public"), RANDOM.uniform(0, 10, (2, 20_000))
    first = key.encrypt(x, program=program, argument="first")
    second = key.encrypt(y, program=program, argument=1)
    assert isinstance(first, tutti.Bundle)
    sums, variance = client.decrypt(server.run(program, bytes(first), second))
    assert_allclose(sums, x + y, atol=program.errors[0])
    assert_allclose(variance, x.var(ddof=1), atol=program.errors[-1])
    for argument, values, cause in (
        ("third", x, "no argument 'third', but only first, second"),
        ("second", x[1:], "20000 values, not 19999"),
        ("second", np.r_[x[1:], 99], "value 19999 of the argument second is 99"),
    ):
        with pytest.raises(InvalidError, match=cause):
            key.encrypt(values, program=program, argument=argument)


def test_tracing_a_long_vector_takes_no_memory_for_each_step():
    class Traced(Exception):
        pass

    def function(x):
        tracemalloc.start()
        kept = [(x := x * 0.5 + 1) for _ in range(20)]
        raise Traced(len(kept[-1] - x.mean()), tracemalloc.get_traced_memory()[1])

    with pytest.raises(Traced) as caught:
        tutti.compile(function, np.eye(2, 10**6), bits=8)
    tracemalloc.stop()
    assert caught.value.args[0] == 10**6 and caught.value.args[1] < 10**6
    with pytest.raises(InvalidError, match="500000 scattered values from 1000000"):
        tutti.compile(lambda x: x[::2], np.eye(2, 10**6), bits=8)


def test_a_report_has_what_a_run_gives(scoring):
    model, program, client, _ = scoring
    rows = np.vstack([UNSEEN, [9, 0, 0, 0]])
    report = program.evaluate(rows, labels_of(rows), plot="report.svg")
    assert (report.rows, report.refused.tolist(), report.refusals) == (301, [300], 1 / 301)
    errors = report.found[:, 0] - model.decision_function(UNSEEN)
    assert_allclose(report.worst_errors, np.abs(errors).max(), rtol=1e-3)
    assert_allclose(report.rms_errors, np.sqrt(np.mean(errors**2)), rtol=1e-3)
    assert_array_equal(report.stated_errors, program.errors)
    assert report.agreement == np.mean((report.found[:, 0] > 0) == (model.predict(UNSEEN) == "yes"))
    assert report.accuracy[1] == model.score(UNSEEN, labels_of(UNSEEN))
    assert report.bytes_sent == len(bytes(client.encrypt(rows))) / 301
    assert "301, of which 1 refused (0.33%)" in str(report)
    assert "301, of which 1 refused (0.33%)" in Path("report.svg").read_text()
    assert "nan" not in str(program.evaluate(rows[-1:], labels_of(rows[-1:])))


def test_reports_on_a_function(monkeypatch):
    program = tutti.compile(lambda x: W @ x, X, bits=10)
    report = program.evaluate(UNSEEN[:4], UNSEEN[:4] @ W.T + 0.5)
    assert report.agreement is None and report.loss == pytest.approx((0.5, 0.5), abs=0.01)
    assert "of which 2 refused" in str(program.evaluate(UNSEEN[:2] + 9, plot="none.png"))
    for kind, cause, attempt in (
        (InvalidError, r"shape \(3,\)", lambda: program.evaluate(UNSEEN[:4], [1, 2, 3])),
        (InvalidError, "description", lambda: program.description().evaluate(UNSEEN[:2])),
        (tutti.FileError, "no/plot.png", lambda: program.evaluate(UNSEEN[:2], plot="no/plot.png")),
    ):
        with pytest.raises(kind, match=cause):
            attempt()
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(ImportError, match="pip install matplotlib"):
        program.evaluate(UNSEEN[:2], plot="plot.png")
