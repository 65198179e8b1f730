"""A result is right within its error, or the call raises."""

import numpy as np
import pytest
from numpy.polynomial import Chebyshev, Polynomial

import tutti


def assert_holds(client, x, truth, most):
    assert np.abs(client.decrypt(x) - truth).max() <= x.error < most


def test_values_need_a_range_that_holds_them(pair):
    client, server = pair(slots=2)
    with pytest.raises(tutti.InvalidError, match=r"range=\(low, high\)"):
        client.encrypt([2])
    x = server.receive(client.encrypt([2, 30], range=(0, 30)))
    assert_holds(client, x.bootstrap(), [2, 30], 0.1)


def test_a_level_that_cannot_hold_the_result(pair):
    client, server = pair("S13")
    x = server.receive(client.encrypt([0.9]))
    assert_holds(client, x * x * 4, 3.24, 0.01)
    with pytest.raises(tutti.UnreliableError, match="holds only"):
        x * x * 4 * 5
    with pytest.raises(tutti.UnreliableError, match="needs a level"):
        (x * x * 4).bootstrap()


def test_a_false_range_is_caught_unless_raw(pair):
    client, server = pair(slots=2)
    x = (server.receive(client.encrypt([0.9])) * 3).within(-1, 1)
    with pytest.raises(tutti.UnreliableError, match="beyond"):
        client.decrypt(x)
    assert client.decrypt(x, raw=True) == pytest.approx([2.7], abs=1e-3)


def test_an_iteration_goes_on_with_a_stated_error(pair):
    client, server = pair(slots=2)
    x, truth = server.receive(client.encrypt([0.3, -0.5])), np.array([0.3, -0.5])
    unaided = x
    with pytest.raises(tutti.UnreliableError, match="no bit left"):
        for _ in range(30):
            unaided = (unaided * unaided - [0.7, 0]).bootstrap()
    for _ in range(30):
        x = (x * x - [0.7, 0]).bootstrap().within(-1, 1, error=0.01)
        truth = truth * truth - [0.7, 0]
    assert_holds(client, x, truth, 0.011)


def test_a_rotation_keeps_its_range(pair):
    client, server = pair(slots=8)
    x = server.receive(client.encrypt([1, -1, 0.5])).rotate(1).rotate(1)
    assert (x.range, x.levels) == ((-1, 1), 0)
    assert_holds(client, x.bootstrap(), [0.5, 1, -1], 0.01)


def test_large_coefficients_and_shifted_data(pair):
    client, server = pair(tutti.choose(16, bits=20, levels=6))
    values, p = np.array([0.0, -1, 2, -3, 4]), Polynomial([2, -1, 6, 80, -2])
    x = server.receive(client.encrypt(values, range=(-4, 4)))
    series = x.chebyshev(p.convert(kind=Chebyshev, domain=(-4, 4)).coef, (-4, 4))
    assert_holds(client, series, p(values), 0.01)
    x = server.receive(client.encrypt(values + 100, range=(96, 104)))
    assert_holds(client, ((x - x.mean()) ** 2).mean(), values.var(), 1e-3)


def test_a_program_takes_shifted_data_that_it_gets_right(pair):
    random = np.random.default_rng(0)
    centres = random.normal(0, 0.1, (200, 1))
    samples = centres + random.uniform(-1, 1, (200, 16))
    program = tutti.compile(lambda x: ((x - x.mean()) ** 2).mean(), samples=samples, bits=12)
    client, server = pair(program)
    values = 0.9 + random.uniform(-0.1, 0.1, 16)
    assert_holds(client, server.run(program, client.encrypt(values)), values.var(), 2e-3)


def test_samples_must_keep_within_a_stated_range():
    with pytest.raises(tutti.InvalidError, match="beyond the stated"):
        tutti.compile(lambda x: (x * 3).within(-1, 1), samples=np.eye(2), bits=8)


def test_integers_are_compared_exactly(pair):
    client, server = pair("tinytables")
    x = server.receive(client.encrypt([3, 5, 6]))
    assert client.decrypt(tutti.greater(x, 5)).tolist() == [0, 0, 1]
    y = server.receive(client.encrypt([7, 5, 0]))
    for compare in np.less, np.less_equal, np.greater, np.greater_equal, np.equal, np.not_equal:
        for a, b in (x, y), (x, 5), (5, x), (y, -1):
            clear = (client.decrypt(v) if isinstance(v, tutti.Ciphertext) else v for v in (a, b))
            assert client.decrypt(compare(a, b)).tolist() == compare(*clear).tolist()
    with pytest.raises(TypeError, match="give bootstrap a table"):
        bool(x > 2)
