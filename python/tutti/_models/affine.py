"""Affine maps: measuring those that are known only by their answers, and combining them."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from .._arrays import Array
from .._comparison import ROUNDING
from .._preparation import Affine

Answers = Callable[[Array], Array]  # a row of outputs for each row of features

FEATURES_AT_ONCE = 256  # which bounds the memory of the probes
FAR = 2.0**64  # a step so long that a large offset does not round its slope away


def _moves(width: int) -> Iterator[Array]:
    """The rows of the identity matrix, a few at a time."""
    features = np.arange(width)
    for first in range(0, width, FEATURES_AT_ONCE):
        yield features[first : first + FEATURES_AT_ONCE, None] == features


def measure_diagonal(answers: Answers, width: int) -> Affine:
    """Of a map that is known to scale and shift each feature on its own."""
    offsets, ends = answers(np.outer([0, FAR], np.ones(width)))
    return Affine("", (ends - offsets) / FAR, offsets)


def measure_matrix(answers: Answers, width: int) -> Affine:
    """Of a map that is known to be affine everywhere."""
    offsets = answers(np.zeros((1, width)))[0]
    rises = [answers(FAR * moves) - offsets for moves in _moves(width)]
    return Affine("", np.vstack(rises).T / FAR, offsets)


def measure_near(answers: Answers, samples: Array) -> Affine:
    """From steps within the samples' box, so that the samples need not span all directions."""
    lows, highs = samples.min(axis=0), samples.max(axis=0)
    centre = (lows + highs) / 2
    highs = np.where(highs > lows, highs, highs + np.maximum(np.abs(highs), 1))
    rises = [
        answers(np.where(moves, highs, centre)) - answers(np.where(moves, lows, centre))
        for moves in _moves(len(centre))
    ]
    weights = np.vstack(rises).T / (highs - lows)
    return Affine("", weights, answers(centre[None])[0] - weights @ centre)


def is_affine(answers: Answers, layer: Affine, samples: Array, share: float) -> bool:
    """On the samples, and where their box takes each output furthest, which shows any clipping.

    Apart from rounding, an output may be off by that share of its spread.
    """
    weights, biases = layer.weights, layer.biases
    if weights.shape[1] != samples.shape[1]:
        return False
    rises = np.vstack([weights > 0, weights < 0])
    rows = np.vstack([samples, np.where(rises, samples.max(axis=0), samples.min(axis=0))])
    expected, found = answers(rows), layer.of_rows(rows)
    if expected.shape != found.shape or not np.isfinite(expected).all():
        return False
    terms = np.abs(rows).max(axis=0) @ np.abs(weights).T + np.abs(biases)
    spread = np.ptp(expected[: len(samples)], axis=0)
    return bool((np.abs(found - expected) <= share * spread + ROUNDING * terms).all())


def identity(width: int) -> Affine:
    return Affine("", np.ones(width), np.zeros(width))


def _matrix_of(layer: Affine) -> Array:
    return np.diag(layer.weights) if layer.is_diagonal else layer.weights


def composed(first: Affine, second: Affine) -> Affine:
    if first.is_diagonal:
        weights = second.weights * first.weights
    elif second.is_diagonal:
        weights = second.weights[:, None] * first.weights
    else:
        weights = second.weights @ first.weights
    return Affine("", weights, second.of_rows(first.biases))


def side_by_side(layers: Sequence[tuple[Sequence[int], Affine]], width: int) -> Affine:
    """Each reads the features of its numbers, among so many."""
    biases = np.concatenate([layer.biases for _, layer in layers])
    is_in_order = [i for picks, _ in layers for i in picks] == list(range(width))
    if is_in_order and all(layer.is_diagonal for _, layer in layers):
        return Affine("", np.concatenate([layer.weights for _, layer in layers]), biases)
    blocks = [np.zeros((len(layer.biases), width)) for _, layer in layers]
    for block, (picks, layer) in zip(blocks, layers, strict=True):
        np.add.at(block.T, list(picks), _matrix_of(layer).T)
    return Affine("", np.vstack(blocks), biases)
