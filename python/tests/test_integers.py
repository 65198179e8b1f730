"""Exact integers, against NumPy."""

import operator
import os
import pickle

import numpy as np
import pandas as pd
import pytest

import tutti

TYPES = ["bool", *(f"{sign}int{bits}" for bits in (8, 16, 32, 64) for sign in ("u", ""))]
BINARY = [
    *("add", "subtract", "multiply", "floor_divide", "remainder", "minimum", "maximum"),
    *("bitwise_and", "bitwise_or", "bitwise_xor", "left_shift", "right_shift"),
    *("equal", "not_equal", "less", "less_equal", "greater", "greater_equal"),
]
UNARY = ["negative", "absolute", "invert", "sum", "min", "max", "argmin", "argmax", "any", "all"]
IS_FULL = "TUTTI_FULL" in os.environ
rng = np.random.default_rng(0)

pytestmark = pytest.mark.filterwarnings("ignore:(divide by zero|overflow):RuntimeWarning")


@pytest.fixture
def secret(client, server):
    return lambda values: server.receive(client.encrypt(values))


def edges(dtype):
    if dtype == "bool":
        return np.array([False, True])
    limits = np.iinfo(dtype)
    ends = [limits.min, limits.min + 1, limits.max - 1, limits.max]
    return np.array([0, 1, limits.bits - 1, limits.bits, -1 if limits.min else 7, *ends], dtype)


def drawn(dtype, shape):
    """Of all lengths in bits."""
    values = rng.integers(0, 2**64, shape, np.uint64).astype(dtype if dtype != "bool" else "uint8")
    if dtype == "bool":
        return values > 127
    return values >> (
        rng.integers(0, 8 * values.itemsize, shape) * rng.integers(0, 2, shape)
    ).astype(dtype)


def assert_same(found, expected):
    expected = np.atleast_1d(expected)
    assert (found.dtype, found.tolist()) == (expected.dtype, expected.tolist())


def numpy_or_none(function, *operands):
    """None where it refuses, or gives floats."""
    try:
        result = function(*operands)
    except (TypeError, OverflowError):
        return None
    return None if result.dtype.kind == "f" else result


@pytest.mark.parametrize("dtype", TYPES)
def test_every_operator_on_all_pairs_of_edge_values(client, secret, dtype):
    x, y = (each.ravel() for each in np.meshgrid(edges(dtype), edges(dtype)))
    x, y = (np.r_[each, drawn(dtype, 10_000 if IS_FULL else 15)] for each in (x, y))
    a, b = secret(x), secret(y)
    is_slow = not IS_FULL and dtype.endswith(("32", "64"))
    for name in BINARY:
        few = slice(5, None, 13) if is_slow and name in ("floor_divide", "remainder") else ...
        operands = (secret(x[few]), secret(y[few])) if few is not ... else (a, b)
        if (expected := numpy_or_none(getattr(np, name), x[few], y[few])) is not None:
            assert_same(client.decrypt(getattr(np, name)(*operands)), expected)
    for name in UNARY:
        if (expected := numpy_or_none(getattr(np, name), x)) is not None:
            assert_same(client.decrypt(getattr(np, name)(a)), expected)
    for other in TYPES:
        assert_same(client.decrypt(a.astype(other)), x.astype(other))
    assert_same(client.decrypt(np.where(a, a, b)), np.where(x, x, y))


def test_promotion_is_numpys(client, secret):
    for first in TYPES:
        x = edges(first)[-2:]
        a = secret(x)
        for other in [*(edges(dtype)[:-3:-1] for dtype in TYPES), 3, -1, 300, 2**63, True]:
            for function in (operator.or_, operator.lt, lambda p, q: q >= p):
                if (expected := numpy_or_none(function, x, other)) is not None:
                    assert_same(client.decrypt(function(a, other)), expected)
                elif function is operator.or_:
                    with pytest.raises(tutti.InvalidError, match=r"floats|holds"):
                        function(a, other)


FUNCTIONS = [
    lambda x, y: np.where(y <= x, x - y, x),
    lambda x, y: 7 - x // 10 + 100 % y + (1 << y) + (x >> 3) * 25,
    lambda x, y: np.clip(x, -5, 90) ** 3 + np.square(y),
    lambda x, y: divmod(x, y)[1] ^ ~y,
    lambda x, y: np.logical_and(x, np.logical_not(y > 3)),
    lambda x, y: x @ y + np.count_nonzero(x > 0),
    lambda x, y: x[2:5] + y[-1] + x[:3],
    lambda x, y: np.arange(7, dtype=np.int8) * x - x.max() + abs(y).argmin(),
]


@pytest.mark.parametrize("function", FUNCTIONS)
def test_a_function_runs_at_once_and_compiled(client, server, secret, function):
    x, y = drawn("int16", (3, 7)), drawn("int8", (3, 7))
    assert_same(client.decrypt(function(secret(x[0]), secret(y[0]))), function(x[0], y[0]))
    program = tutti.compile(function, (x[:1] * 0, y[:1] * 0), exact=True, set=client.set)
    program.save("program")
    description, program = program.description(), tutti.load("program", insecure=True)
    found = client.decrypt(server.run(program, client.encrypt(x, y, program=description)))
    assert_same(found, np.array([np.atleast_1d(function(*row)) for row in zip(x, y, strict=True)]))
    assert_same(program(x, y), found)


def test_a_compiled_sum_shares_its_bootstraps(client):
    rows = tuple(drawn("uint64", (1, 1)) for _ in range(16))
    program = tutti.compile(lambda *x: sum(x[1:], x[0]), rows, exact=True, set=client.set)
    assert program.bootstraps <= 6  # of 15 for one addition at a time
    assert "exact" in repr(program)
    assert program.inputs[0].dtype == np.uint64


def test_a_long_chain_stays_exact(client, secret):
    x = drawn("uint64", 3)
    a = secret(x)
    for step in range(40):
        x, a = ((v ^ (v >> 7)) + v if step % 3 else v * v + 1 for v in (x, a))
    assert_same(client.decrypt(a.bootstrap()), x)


def test_a_query_takes_the_columns_of_a_table_by_name(client, server):
    def query(t):
        chosen = (t["region"] == 2) & (t.age >= 40)
        return np.where(chosen, t["amount"], 0).sum(), chosen.any()

    types = {"amount": "uint32", "age": "uint8", "region": "int8"}
    table = pd.DataFrame({"amount": drawn("uint32", 50), "age": range(50), "region": 2})
    program = tutti.compile(query, [table.astype(types) * 0], exact=True, set=client.set)
    request = client.encrypt(table[["region", "amount", "age"]], program=program.description())
    total, is_any = client.decrypt(bytes(server.run(program, bytes(request))))
    assert (total.tolist(), is_any.tolist()) == ([sum(table.amount.tolist()[40:])], [True])
    with pytest.raises(tutti.InvalidError, match=r"column 'age'.* has 300, and uint8 holds 0 to"):
        client.encrypt(table.assign(age=300), program=program)


def test_parties_encrypt_their_own_arguments(client, server):
    bids = np.array([[2**64 - 1], [2**64 - 2]], np.uint64)
    program = tutti.compile(lambda a, b: a > b, (bids, bids), exact=True, set=client.set)
    key = client.make_public_key()
    b, a = (
        key.encrypt(x, program=program, argument=n) for x, n in ((2**64 - 2, "b"), (bids[0], 0))
    )
    assert client.decrypt(server.run(program, a, b)).tolist() == [True]


def test_the_rows_of_a_batch_stay_apart(client, secret):
    x = drawn("int32", (11, 5))
    a = secret(x)
    assert_same(client.decrypt(a - a.min(1, keepdims=True)), x - x.min(1, keepdims=True))
    assert_same(client.decrypt(a[:, 1:3] * [2, 3]), x[:, 1:3] * [2, 3])
    with pytest.raises(tutti.InvalidError, match="axis=1, keepdims=True"):
        a.sum()


def test_files_hold_all_64_bits(client, server):
    values = [1, 2**53 + 1, 2**64 - 1]
    client.encrypt(values).save("x.ct")
    x = server.receive(pickle.loads(pickle.dumps(tutti.load("x.ct"))))
    assert isinstance(x, tutti.Integers)
    assert client.decrypt(bytes(x - 1)).tolist() == [v - 1 for v in values]
    with pytest.raises(tutti.MismatchError):
        server.receive(tutti.Client("tinywords", insecure=True).encrypt(values))


@pytest.mark.parametrize(
    ("act", "cause"),
    [
        (lambda c, x: c.encrypt([1, 2.0]), "the float 2.0"),
        (lambda c, x: c.encrypt(np.ones(3)), "the float 1.0"),
        (lambda c, x: c.encrypt([256], dtype="uint8"), "256, and uint8 holds 0 to 255"),
        (lambda c, x: c.encrypt([-1, 2**63]), "-1, and uint64 holds"),
        (lambda c, x: c.encrypt([10**5000]), "a number of 16610 bits"),
        (lambda c, x: c.encrypt([]), "empty"),
        (lambda c, x: c.encrypt(np.zeros((2, 2, 2), int)), r"shape \(2, 2, 2\)"),
        (lambda c, x: c.encrypt(np.zeros(2**18 + 1, bool)), "1 to 262144 integers"),
        (lambda c, x: x + 0.5, "the float 0.5"),
        (lambda c, x: x + 256, "256, and uint8 holds 0 to 255"),
        (lambda c, x: x + c.encrypt([1, 2]), "3 and 2 values"),
        (lambda c, x: x / 2, "use //"),
        (lambda c, x: x.astype(float), "float64 is no type of integers"),
        (lambda c, x: bool(x), "a branch"),
        (lambda c, x: np.sqrt(x), "numpy.sqrt"),
        (lambda c, x: x[x > 1], "np.where"),
        (lambda c, x: operator.iadd(x, np.int64(1)), "uint8 into int64"),
        (lambda c, x: x.rotate(1), "integers"),
        (lambda c, x: tutti.compile(abs, [[1.5]], exact=True), "the float 1.5"),
        (lambda c, x: tutti.compile(abs, [[1]], exact=True, bits=8), "leave out bits"),
        (lambda c, x: tutti.compile(abs, [[1]], exact=True, set="S13"), "use the set WORDS"),
        (lambda c, x: tutti.Client("S13").encrypt([1], dtype=int), "use the set WORDS"),
    ],
)
def test_an_error_names_its_cause(client, secret, act, cause):
    with pytest.raises((tutti.Error, TypeError), match=cause):
        act(client, secret(np.array([1, 2, 3], np.uint8)))


def test_a_function_with_a_state_is_refused(client):
    numbers = iter(range(9))
    with pytest.raises(tutti.InvalidError, match="would differ from the function: on sample 0"):
        tutti.compile(lambda x: x + next(numbers), [[1]], exact=True, set=client.set)


def test_composed_functions_have_numpys_meaning(client):
    def function(x, table):
        powers = ((x > 0) ** 3 * 100 * 2, (x > 0) ** 2 * 100 * 2, np.power(x > 0, 2) * 100 * 2)
        others = (x.clip(max=9), np.clip(x, 2, 1000), *divmod(100, x), np.count_nonzero(x))
        return *powers, *others, table.a // table.b, table[:, 0] << 1

    x, table = np.array([0, 200, 7], np.uint8), pd.DataFrame({"a": [5, 9], "b": [0, 2]})
    found = tutti.compile(function, ([x], [table]), exact=True, set=client.set)(x, table)
    assert [y.tolist() for y in found] == [
        *([0, 200, 200], [0, -56, -56], [0, 200, 200], [0, 9, 7], [2, 200, 7]),
        *([0, 0, 14], [0, 100, 2], [2], [0, 4], [10, 18]),
    ]


def test_samples_of_zeros_hide_no_difference(client):
    def through_an_alias(x, y):
        z = x
        z += y
        return x

    zeros = np.zeros((1, 2), np.int8)
    with pytest.raises(tutti.InvalidError, match="on random inputs"):
        tutti.compile(through_an_alias, (zeros, zeros), exact=True, set=client.set)
