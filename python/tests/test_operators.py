"""Each operator against numpy on the plain values."""

import itertools
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import tutti

A, B = np.array([0.5, -0.25, 0.125]), np.array([0.25, 0.5, -0.75])
M = np.array([[0.5, 1, 0], [-1, 0.25, 0.5]])


@pytest.mark.parametrize("slots", [4, 64])
def test_arithmetic(pair, slots):
    client, server = pair(slots=slots)
    x, y = server.receive(client.encrypt(A)), client.encrypt(B)
    for f in (
        lambda x, y: (x + y, y - x, x * y, -x, +x, x**2, x**3, x**4, x / 4, x / B, 1 - x, 3 * x),
        lambda x, y: (B + x, B - x, x - B, B * x, np.float32(2) * x, x + np.int8(1), x * [2]),
        lambda x, y: (M @ x, x @ M.T, B @ x, x @ B, x @ y, np.dot(M, x), np.square(x)),
        lambda x, y: (x.sum(), np.mean(x), x - x.mean(), x.sum() * B, x.sum() * (x + y).sum() + 1),
        lambda x, y: (
            (M @ x).sum() + x,
            x.sum().sum(),
            x.sum() + B,
            M @ x - x.mean(),
            x.sum() * np.array([1, 2]),
        ),
        lambda x, y: (
            np.roll(x, 1),
            np.roll(x, -1).sum(),
            np.ones((2, 1)) @ (x.sum() * np.ones(1)),
        ),
    ):
        for found, expected in zip(f(x, y), f(A, B), strict=True):
            assert found.shape == np.atleast_1d(expected).shape
            assert_allclose(client.decrypt(found), expected, atol=2e-3)
    for found in (list(B) + x, x + tuple(B), pd.Series(B) + x):
        assert_allclose(client.decrypt(found), A + B, atol=1e-3)
    assert_allclose(client.decrypt(M.tolist() @ x), M @ A, atol=1e-3)
    assert_allclose(client.decrypt(tutti.Matrix(M) @ x), M @ A, atol=1e-3)
    assert_allclose(client.decrypt(x * client.encrypt(0.5)), A / 2, atol=1e-3)
    assert_allclose(client.decrypt(x.chebyshev([0.5, 0, 0.5])), A**2, atol=1e-3)
    assert_allclose(client.decrypt(x.rotate(1)), np.roll(A, -1), atol=1e-3)


def test_a_sum_is_one_value_even_when_the_slots_are_full(pair):
    client, server = pair(slots=2)
    total = server.receive(client.encrypt([0.25, 0.5])).sum()
    for x in (
        total,
        total.bootstrap(),
        pickle.loads(pickle.dumps(total)),
        bytes(total),
        total.within(0, 1),
    ):
        assert client.decrypt(x) == pytest.approx([0.75], abs=0.01)


def test_a_bootstrap_gives_the_levels_back(pair):
    client, server = pair(slots=4)
    x = server.receive(client.encrypt(A)) ** 4
    with pytest.raises(tutti.LevelError, match="bootstrap"):
        x * x
    for y in (x.bootstrap(), *server.bootstrap([x, x])):
        assert y.levels == 2
        assert np.abs(client.decrypt(y) - A**4).max() < y.error < 0.01
    assert repr(y) == f"<tutti.Ciphertext: 3 values on tiny, 2 levels, about {y.bits:.1f} bits>"


def test_complex_slots(pair):
    client, server = pair(slots=4, complex=True)
    z = A + 1j * B
    x = server.receive(client.encrypt(z))
    assert_allclose(client.decrypt(1j * x * x.conjugate() - z), 1j * abs(z) ** 2 - z, atol=1e-3)
    assert_allclose(client.decrypt((x.sum() + 1j) * 0.5), (z.sum() + 1j) / 2, atol=1e-3)
    assert_allclose(client.decrypt(x.sum() * 1j + np.zeros(4)), [z.sum() * 1j] * 4, atol=1e-3)
    assert_allclose(client.decrypt(M @ x + 0.25), M @ z + 0.25, atol=1e-3)


def test_integers_and_tables(pair):
    client, server = pair("tinytables")
    x = server.receive(client.encrypt([7, 0, 3]))
    assert client.decrypt(3 * x - 1).tolist() == [4, 7, 0]
    assert client.decrypt(x.bootstrap([0, 1, 4, 1] * 2)).tolist() == [1, 0, 1]
    halves = server.bootstrap([x, x, x], lambda m: m >> 1, lambda m: m & 1, None)
    assert_array_equal(client.decrypt(halves), [[3, 0, 1], [1, 0, 1], [7, 0, 3]])
    each = tutti.Table.for_each_value(x.set, [[1] * 8, [2] * 8, range(8)])
    assert client.decrypt(x.bootstrap(each)).tolist() == [1, 2, 3]
    with pytest.raises(tutti.LevelError, match="weight"):
        4 * x.bootstrap()
    with pytest.raises(ZeroDivisionError):
        x.bootstrap(lambda m: 1 // m)


def test_relu_inside_a_bootstrap(pair):
    client, server = pair("FUN13")
    values = np.linspace(-1, 1, 128)
    x = server.receive(client.encrypt(values))
    assert_allclose(client.decrypt(tutti.relu(x)), np.maximum(values, 0), atol=0.035)
    assert_allclose(client.decrypt(np.maximum(x, -0.9)), np.maximum(values, -0.9), atol=0.05)
    with pytest.raises(TypeError, match="only with a number"):
        tutti.greater(x, x)


@pytest.mark.parametrize("name", ["tinygates", "BIT13"])
def test_gates_and_circuits(pair, name):
    client, server = pair(name, **({"slots": 16} if name == "BIT13" else {}))
    a, b, c = np.array(list(itertools.product((0, 1), repeat=3))).T
    x, y, z = (server.receive(client.encrypt(bits)) for bits in (a, b == 1, c))
    found = client.decrypt([x & y, x | ~y, 1 ^ x ^ z, x & 0, server.gate(0xE8, x, y, z)])
    assert_array_equal(found, [a & b, a | 1 - b, 1 ^ a ^ c, a & 0, a + b + c > 1])
    Path("half").write_text("2 4\n2 1 1\n1 2\n\n2 1 0 1 2 XOR\n2 1 0 1 3 AND\n")
    assert client.decrypt(server.run(tutti.Circuit("half"), x, y)).tolist() == [*a ^ b, *a & b]


def test_a_chosen_set_keeps_its_bits(pair):
    client, server = pair(tutti.choose(4, bits=8, levels=2))
    results = [server.receive(client.encrypt(A)).bootstrap() for _ in range(41)]
    assert results[0].levels >= 2
    # If one in 100 misses its bits, five of 41 do so less than once in 10,000 runs.
    assert sum(np.abs(client.decrypt(x) - A).max() > 2**-8 for x in results) < 5
    assert tutti.choose(1, modulus=4, log2_failure=-200).log2_failure <= -200


def test_a_set_is_chosen_for_any_back_end():
    assert tutti.choose(1, bits=7, isa="neon").bits >= 7
    with pytest.raises(tutti.InvalidError, match="unknown instruction set"):
        tutti.choose(1, bits=7, isa="sse")
