"""A compiled function computes what numpy computes, or is refused."""

import copy
import itertools
import math
import operator

import numpy as np
import pytest
from numpy.testing import assert_allclose

import tutti

RANDOM = np.random.default_rng(2)
X, Y = RANDOM.uniform(-1, 1, (2, 60, 6))
UNSEEN = RANDOM.uniform(-0.9, 0.9, (2, 6))
W = RANDOM.uniform(-0.5, 0.5, (6, 6))
NARROW = [np.uint8(200), np.int8(-128), np.True_, np.float16(0.1), np.array(3, np.uint16)]


def compiled(function, samples=(X, Y)):
    return tutti.compile(function, samples, set=tutti.Set("HT15", slots=16))


def flat(outputs):
    return np.hstack(outputs if isinstance(outputs, tuple) else [outputs])


def assert_as_numpy(function, truth=None):
    expected = (truth or function)(*UNSEEN.copy())
    assert_allclose(flat(compiled(function)(*UNSEEN)), flat(expected), atol=1e-12)


def another_name(x, y):
    z = x
    z *= 2
    z -= y
    z /= 4
    z **= 2
    return x + z


def views(x, y):
    front, backwards = x[:4], x[::-1]
    front[1:] += y[:3]
    x *= 2
    backwards[::2] -= 1
    x[1:] += x[:-1]
    return x, front, backwards


def copies(x, y):
    kept = [+x, x**1, x.copy(), np.copy(x), copy.copy(x), copy.deepcopy(x), np.roll(x, 0)]
    kept += [np.concatenate([x]), x[[0, 1, 2, 3, 4, 5]]]
    for each in kept:
        each += y
    return x, *kept


def scalars(x, y):
    kept = [x[0], x.sum(), x @ y, np.tanh(x[1] * 2), tutti.apply(math.sin, x[2]), x[:1] + x[0]]
    for each in kept:
        each += 1
    x += 1
    return x, *kept


def assignments(x, y):
    x[0], x[1] = x[1], x[0]
    x[2] += y.sum()
    x[4:] = 0.5
    y[::2] = [1, 2, 3]
    y[np.arange(6) > 3] = x[0]
    y[[3, 1]] *= x[2:4]
    return x, y


def outputs_given(x, y):
    np.multiply(x, y, out=x)
    np.tanh(y[:2], y[4:])
    np.add(1, W[0, :2], out=x[:2])
    np.dot(W, x, out=y[:])
    return x, np.maximum(y, 0, out=y), y


def plain_total(x, y):
    total = np.ones(6)
    total += x.sum()
    total -= W @ y
    return total


@pytest.mark.parametrize(
    "function", [another_name, views, copies, scalars, assignments, outputs_given, plain_total]
)
def test_updates_in_place(function):
    assert_as_numpy(function)


@pytest.mark.parametrize("seed", range(20))
def test_random_updates_through_views(seed):
    def function(x, y):
        random, held = np.random.default_rng(seed), [x, y]
        for _ in range(8):
            a, b = (held[i] for i in random.integers(len(held), size=2))
            length = random.integers(1, min(len(a), len(b)) + 1)
            a, b = (
                v[:: random.choice([1, -1])][random.integers(len(v) - length + 1) :] for v in (a, b)
            )
            update = random.choice([operator.iadd, operator.isub, operator.add])
            held.append(update(a[:length], b[:length] / 2))
        return tuple(held)

    assert_as_numpy(function)


def test_updates_under_encryption(pair):
    def function(w, target):
        for _ in range(3):
            np.subtract(w, 0.25 * (w - target), out=w)
        w[1:3] *= 2
        w[5] = 0.5
        return w + target**0

    program = tutti.compile(function, (X, Y), bits=10)
    client, server = pair(program)
    found = client.decrypt(server.run(program, client.encrypt(*UNSEEN)))
    assert_allclose(found, function(*UNSEEN.copy()), atol=0.01)


def test_a_long_input_stays_cut_when_it_is_updated():
    samples, weights = RANDOM.uniform(0, 1, (50, 200)), RANDOM.normal(0, 0.1, (3, 200))

    def function(x):
        x -= 0.5
        return tutti.relu(weights @ x)

    program = tutti.compile(function, samples, set="FUN13")
    assert [port.length for port in program.inputs] == [128, 72]
    assert_allclose(program(samples[0]), np.maximum(weights @ (samples[0] - 0.5), 0))


@pytest.mark.parametrize("c", NARROW, ids=repr)
def test_narrow_numbers(c):
    assert_as_numpy(
        lambda x, y: (
            *(np.minimum(300 * x, c), np.minimum(c, 300 * x), np.maximum(c, 300 * x)),
            *(x - c, c - x, x / c, np.minimum(x, np.full(6, c))),
            np.roll(x, c if c.dtype.kind != "f" else 1),
        )
    )
    assert_as_numpy(lambda x, y: tutti.greater(c, 300 * x), lambda x, y: float(c) > 300 * x)


def test_plain_narrow_arrays():
    small, large = np.uint8([1, 200]), np.uint8([0, 255])
    assert tutti.minimum(small, large).tolist() == [0, 200]
    assert tutti.greater(small, large).tolist() == [1, 0]


def test_powers():
    exponents = 0, 0.0, False, np.True_, np.uint8(3), np.float16(2), np.array(2)
    assert_as_numpy(lambda x, y: tuple(x**n for n in exponents))


def test_narrow_numbers_and_powers_on_ciphertexts(pair):
    client, server = pair(slots=4)
    values = np.array([0.5, -0.25, 0.125])
    x = server.receive(client.encrypt(values))
    for function in (
        lambda x: np.roll(x, np.uint8(2)),
        lambda x: np.roll(x, np.True_),
        lambda x: x - np.uint8(1),
        lambda x: np.True_ - x,
        lambda x: x ** np.uint8(2),
        lambda x: x**0,
        lambda x: x.sum() ** 0 + x,
    ):
        assert_allclose(client.decrypt(function(x)), function(values), atol=2e-3)
    with pytest.raises(TypeError, match="out="):
        np.dot(np.eye(3), x, np.zeros(3))
    client, server = pair("tinytables")
    assert client.decrypt(server.receive(client.encrypt([0, 5])) ** 0).tolist() == [1, 1]


def test_what_only_traced_values_have_still_compiles():
    def function(x, y):
        total = alias = tutti.relu(x).sum().within(0, 6)
        alias += 1
        x[:2] *= 2
        parts = np.concatenate([x.rotate(1), total, y[0].within(-2, 2)]).rotate(-1)
        return parts, W[:, :1] @ total, total[0], tutti.apply(math.sin, y).rotate(1), sum(y)

    def truth(x, y):
        total = np.maximum(x, 0).sum()
        parts = np.roll([*np.roll(x * [2, 2, 1, 1, 1, 1], -1), total, y[0]], 1)
        return parts, W[:, 0] * total, total, np.roll(np.sin(y), -1), y.sum()

    assert_as_numpy(function, truth)


def test_rounding_alone_is_no_difference():
    whole = RANDOM.integers(0, 8, (60, 6))
    assert 3 * (1 / 10) != 3 / 10 and (whole == 3).any()
    for shift in (0, 3):
        program = compiled(lambda x, k=shift: tutti.greater((x + k) / 10, 0.3), whole - shift)
        assert_allclose(program(np.array([0, 1, 2, 4, 5, 6]) - shift), [0, 0, 0, 1, 1, 1])
    program = compiled(lambda x: np.hstack([x, (x - x.mean()).sum()]), X)
    assert_allclose(program(X[0]), [*X[0], 0], atol=1e-12)


def stale_name(x):
    total = kept = np.zeros(6)
    total += x
    return total + kept


def late_variable(x):
    return sum([tutti.apply(lambda v: math.sin(k * v), x) for k in (1, 2)])  # noqa: B023


def test_a_function_that_its_trace_misses_is_refused():
    calls = itertools.count(1)

    def only_the_last_sample(x):
        return x + (isinstance(x, np.ndarray) and (x == X[-1]).all()) * 0.001

    for function, cause in (
        (lambda x: x * next(calls), "sample 0, value 0 of the output.*state"),
        (lambda x: (x, 1e6 + x[0] + RANDOM.normal(0, 0.01)), "sample 0, output 1 .*random"),
        (lambda x: x * [1e3, 1, 1, 1, 1, 1 + 1e-3 * isinstance(x, np.ndarray)], "value 5"),
        (only_the_last_sample, "sample 59"),
        (stale_name, "plain array"),
        (late_variable, "tutti.apply"),
        (lambda x: np.sqrt(x + 0.9), "is nan"),
        (lambda x: x if isinstance(x, np.ndarray) else x[:2], "6 values and not 2"),
        (lambda x: x * (1 // isinstance(x, tutti.Traced)), "sample 0.*ZeroDivisionError"),
        (lambda x: operator.iadd(x[:1], x), "6 values cannot be assigned to 1"),
    ):
        with pytest.raises(tutti.InvalidError, match=cause):
            compiled(function, X)


def test_the_samples_are_left_as_they_were():
    samples = X.copy()
    compiled(lambda x: operator.imul(x, 2), samples)
    assert (samples == X).all()


def test_variances():
    assert_as_numpy(lambda x, y: (np.var(x), np.var(y, 0, ddof=1), x.std(), np.std(y + x, ddof=2)))
