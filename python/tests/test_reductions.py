"""NumPy's reductions, on a ciphertext and on lists and arrays of them."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import tutti

ROWS = np.array([[0.5, -0.25, 0.75], [0.125, 0.5, -0.5], [-0.75, 0.25, 0.5]])
WEIGHTS = np.array([0.5, -0.25, 0.125])


@pytest.fixture(scope="module")
def parties():
    client = tutti.Client(tutti.choose(4, bits=12, levels=4), threads=1)
    server = tutti.Server(client.make_keys(), threads=1)
    return client, lambda values: server.receive(client.encrypt(values))


@pytest.mark.parametrize("container", [list, tuple, np.array])
def test_each_ciphertext_of_a_list_is_one_element(parties, container):
    client, encrypt = parties
    columns = container([encrypt(row) for row in ROWS])
    for found, expected in (
        (np.sum(columns), ROWS.sum(axis=0)),
        (np.sum(columns, axis=0), ROWS.sum(axis=0)),
        (np.mean(columns), ROWS.mean(axis=0)),
        (np.prod(columns), ROWS.prod(axis=0)),
        (np.var(columns), ROWS.var(axis=0)),
        (np.var(columns, ddof=1), ROWS.var(axis=0, ddof=1)),
        (np.dot(columns, WEIGHTS), WEIGHTS @ ROWS),
        (np.dot(columns, columns), (ROWS**2).sum(axis=0)),
        (WEIGHTS @ columns, WEIGHTS @ ROWS),
    ):
        assert_allclose(client.decrypt(found), expected, atol=1e-3)


def test_matrices_of_single_ciphertexts(parties):
    client, encrypt = parties
    plain = ROWS[:2, :2]
    matrix = np.vectorize(encrypt)(plain)
    for function in (
        lambda a: a @ a @ a,
        lambda a: plain @ a,
        lambda a: np.sum(a, axis=0),
        lambda a: a.mean(axis=1),
        lambda a: np.prod(a, axis=-1),
        lambda a: np.var(a, axis=0),
        lambda a: a - a.mean(),
        lambda a: a.sum() - a,
        lambda a: a[0, 0] * a + a[1, 1],
    ):
        found = np.vectorize(lambda x: client.decrypt(x)[0])(function(matrix))
        assert_allclose(found, function(plain), atol=1e-3)


def test_reductions_of_one_ciphertext(parties):
    client, encrypt = parties
    x = encrypt(ROWS[0])
    for function in (np.var, lambda x: x.var(ddof=1), lambda x: np.mean(x, axis=0)):
        assert_allclose(client.decrypt(function(x)), [function(ROWS[0])], atol=1e-3)
    for kind, cause, attempt in (
        (tutti.InvalidError, "no axis 1", lambda: np.sum(x, 1)),
        (tutti.InvalidError, "less than 3, not 3", lambda: x.var(ddof=3)),
        (TypeError, "keepdims=", lambda: np.var(x, keepdims=True)),
        (TypeError, "sqrt needs tutti.compile", x.std),
    ):
        with pytest.raises(kind, match=cause):
            attempt()
