"""Tensors, against numpy and schoolbook loops. Compiling compares each function on every sample."""

import itertools
import pickle

import numpy as np
import pytest
from conftest import ROOT

import tutti
from tutti._compile import _original, _trace

RANDOM = np.random.default_rng(0)
SAMPLES = RANDOM.uniform(-1, 1, (40, 2, 4, 6))
WEIGHTS = RANDOM.normal(size=(6, 3))
KERNEL = RANDOM.normal(size=(4, 2, 3, 3)) / 4


def traced(function, samples=SAMPLES):
    """Its values in the clear, without the time that compiling takes."""
    program = _trace(_original(function, samples))
    return program._evaluate(samples[:3].reshape(3, -1))


FUNCTIONS = {
    "broadcast": lambda x: x * np.arange(6) + np.ones((3, 1, 1, 1)),
    "two broadcast": lambda x: x[0, :, :1] * x[1, 0] - x,
    "transpose": lambda x: x.transpose(2, 0, 1) + x.T.sum(),
    "slices": lambda x: x[::-1, 1:, 5:0:-2],
    "indices": lambda x: x[[1, 0, 1], None, ..., [0, 0, 3]],
    "pad": lambda x: np.pad(x, [(0, 1), (2, 0), (1, 1)], constant_values=3),
    "reflect": lambda x: np.pad(x, 1, "reflect"),
    "join": lambda x: np.concatenate([x, np.tanh(x[:, :1]), np.ones((2, 2, 6))], axis=1),
    "stack": lambda x: np.stack([x[0], x[1] ** 2], axis=-1),
    "split": lambda x: np.split(x, 3, axis=2)[1],
    "moves": lambda x: np.roll(np.flip(np.tile(x, (1, 2, 1)), 2), 3, 1),
    "sums": lambda x: x.sum((0, -1), keepdims=True) + np.mean(x, axis=1)[:, None],
    "variance": lambda x: x.std(axis=(1, 2), ddof=1),
    "extremes": lambda x: x[:, 1:].max(axis=1) - np.min(x, axis=(0, 1)),
    "maximum": lambda x: np.maximum(0.1, x) + tutti.minimum(x, x[0, 0]),
    "clip": lambda x: np.clip(x, -0.3, 0.5) + tutti.clip(x, None, 0.2),
    "functions": lambda x: tutti.hardswish(4 * x) + tutti.erf(x) + tutti.apply(np.cos, x),
    "products": lambda x: WEIGHTS[:, :2] @ (x @ WEIGHTS).reshape(2, -1),
    "vectors": lambda x: WEIGHTS[:4, 0] @ x @ WEIGHTS[:, 1],
    "two matrices": lambda x: x @ x[0].T,
    "logarithm": lambda x: np.log(x[:, ::2, 1::3] + 2),
}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_traced_tensor_gives_what_numpy_does(name):
    function = FUNCTIONS[name]
    assert np.allclose(traced(function), [function(x).ravel() for x in SAMPLES[:3]], atol=1e-12)


def window_at(x, position, size, stride, padding, dilation):
    """The taps that lie inside x, each with the values of all the channels there."""
    for tap in np.ndindex(*size):
        place = np.array(position) * stride + np.array(tap) * dilation - padding[:, 0]
        if ((place >= 0) & (place < x.shape[1:])).all():
            yield tap, x[(slice(None), *place)]


@pytest.mark.parametrize("seed", range(24))
def test_windows_give_what_schoolbook_loops_do(seed):
    random = np.random.default_rng(seed)
    axes, groups, depth = random.integers(1, 3), random.integers(1, 4), random.integers(1, 3)
    size, stride, dilation = random.integers(1, [[4], [4], [3]], (3, axes))
    padding = random.integers(0, size[:, None], (axes, 2))
    samples = random.normal(size=(3, groups * depth, *random.integers(5, 9, axes)))
    kernel = random.normal(size=(groups, 2, depth, *size))
    counts = (samples.shape[2:] + padding.sum(1) - (size - 1) * dilation - 1) // stride + 1
    steps = {"stride": stride, "padding": padding, "dilation": dilation}

    def convolved(taps):
        return sum(kernel[(..., *tap)] @ x.reshape(groups, depth, 1) for tap, x in taps).ravel()

    for function, by_loops in [
        (
            lambda x: tutti.convolve(x, kernel.reshape(-1, depth, *size), groups=groups, **steps),
            convolved,
        ),
        (lambda x: tutti.mean_pool(x, size, **steps), lambda t: np.mean([x for _, x in t], 0)),
        (lambda x: tutti.max_pool(x, size, **steps), lambda t: np.max([x for _, x in t], 0)),
    ]:
        windows = (list(window_at(samples[0], at, size, **steps)) for at in np.ndindex(*counts))
        expected = np.array(list(map(by_loops, windows))).T.reshape(-1, *counts)
        assert np.allclose(function(samples[0]), expected)
        assert np.allclose(traced(function, samples)[0], expected.ravel())


def block(x):
    y = tutti.convolve(x, KERNEL, padding=1, stride=2) ** 2
    return y + np.pad(x[:, ::2, ::2], [(1, 1), (0, 0), (0, 0)]), y.mean((1, 2))


@pytest.mark.parametrize("batch", [None, 5, 5000])
def test_outputs_keep_their_shapes_under_encryption_and_in_files(pair, batch):
    program = pickle.loads(pickle.dumps(tutti.compile(block, SAMPLES, bits=12, batch=batch)))
    client, server = pair(program.description())
    for x in (SAMPLES[0], SAMPLES[:5]):
        found = client.decrypt(server.run(program, client.encrypt(x)))
        rows = x.ndim > 3 or batch
        expected = zip(*map(block, x.reshape(-1, 2, 4, 6)), strict=True)
        for y, truth in zip(found, expected, strict=True):
            assert y.shape == np.shape(truth if rows else truth[0])
            assert np.abs(y - truth).max() <= program.errors.max() < 0.05


def test_a_vector_becomes_a_tensor_and_meets_one():
    def function(x):
        return np.maximum(x[:3], x.reshape(2, 3)) * x[3:] + x[0]

    samples = RANDOM.normal(size=(3, 6))
    assert np.allclose(traced(function, samples), [function(x).ravel() for x in samples])


def test_values_that_no_window_has_made_keep_ranges_of_their_own():
    samples = RANDOM.uniform(0, 1, (100, 2, 4, 4)) * [1, 10, 100, 1000] + [0, 0, 0, 5000]
    flat, shaped = (
        tutti.compile(np.square, x, bits=6) for x in (samples.reshape(100, -1), samples)
    )
    assert np.allclose(shaped.errors, flat.errors, rtol=0.2)


def test_a_convolution_takes_about_the_room_of_its_kernel():
    kernel, samples = RANDOM.normal(size=(8, 8, 3, 3)), RANDOM.normal(size=(9, 8, 32, 32))
    program = tutti.compile(lambda x: tutti.convolve(x, kernel, padding=1), samples, bits=8)
    assert len(pickle.dumps(program)) < 8 * 8192 * 72 / 4


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda x: x + np.ones(5), r"\(2, 4, 6\) and \(5,\) do not match"),
        (lambda x: x @ np.ones((4, 6)), "do not match in a product"),
        (lambda x: x.sum(3), "has no axis 3"),
        (lambda x: x[:, :0], r"not the shape \(2, 0, 6\)"),
        (lambda x: np.concatenate([x, x[:, :1]]), "cannot be joined along axis 0"),
        (lambda x: tutti.convolve(x, np.ones((1, 3, 1, 1))), "does not suit the shape"),
        (lambda x: tutti.convolve(x, np.ones((1, 2, 5, 5))), "spans 5 places, but its axis has 4"),
        (lambda x: tutti.convolve(x, x[None]), "kernel must be plain"),
        (lambda x: tutti.convolve(x, KERNEL, stride=0), "a stride is a whole number"),
        (lambda x: tutti.convolve(x, KERNEL * np.nan), "NaN"),
        (lambda x: tutti.max_pool(x, 2, padding=2), "wholly in the padding"),
        (lambda x: tutti.convolve(x, KERNEL, padding=5000), "1 to 16777216 values"),
        (lambda x: x[(None,) * 6], "at most 8 axes"),
    ],
)
def test_shapes_that_do_not_fit_are_refused_with_the_cause(function, message):
    with pytest.raises(tutti.InvalidError, match=message):
        traced(function)


def test_a_pooling_after_relu_needs_no_refresh_in_a_batch():
    def layers(x):
        x = tutti.max_pool(tutti.relu(tutti.convolve(x, KERNEL, padding=1)), 2)
        return tutti.relu(x.reshape(4, 6) @ WEIGHTS)

    program = tutti.compile(layers, SAMPLES, bits=4, batch=4)
    assert program.set.has_tables and program.rows > 1


def test_an_input_of_another_shape_is_refused():
    program = tutti.compile(lambda image: image.sum(0), SAMPLES, bits=8)
    assert program(SAMPLES[0].ravel()).shape == (4, 6)
    for axes in list(itertools.permutations(range(3)))[1:]:
        with pytest.raises(tutti.InvalidError, match=r"image has the shape \(2, 4, 6\)"):
            program(SAMPLES[0].transpose(axes))


def test_a_stored_convolution_still_runs(pair):
    """Its kernel is 1 to 9, with a stride of 2."""
    program = tutti.Program.load(ROOT / "tests" / "io" / "golden" / "convolved.program")
    client, server = pair(program.description())
    image = np.linspace(-0.5, 0.5, 81).reshape(1, 9, 9) ** 3
    windows = np.lib.stride_tricks.sliding_window_view(image, (3, 3), (1, 2))[:, ::2, ::2]
    found = client.decrypt(server.run(program, client.encrypt(image)))
    assert np.allclose(found, windows.reshape(1, 4, 4, 9) @ np.arange(1, 10), atol=0.01)
