"""Affine maps that are known only by their answers."""

from collections.abc import Callable

import numpy as np

from ._arrays import Array
from ._comparison import ROUNDING

Layer = tuple[Array, Array]  # weights with a row for each output, and biases
Answers = Callable[[Array], Array]  # a row of outputs for each row of features

FEATURES_AT_ONCE = 256  # which bounds the memory of the probes


def measure_affine(answers: Answers, samples: Array) -> Layer:
    """From steps along each feature, so that the samples need not span all directions."""
    lows, highs = samples.min(axis=0), samples.max(axis=0)
    centre = (lows + highs) / 2
    highs = np.where(highs > lows, highs, highs + np.maximum(np.abs(highs), 1))
    features, rises = np.arange(len(centre)), []
    for first in range(0, len(centre), FEATURES_AT_ONCE):
        moves = features[first : first + FEATURES_AT_ONCE, None] == features
        below, above = (answers(np.where(moves, ends, centre)) for ends in (lows, highs))
        rises.append(above - below)
    weights = np.vstack(rises).T / (highs - lows)
    return weights, answers(centre[None])[0] - weights @ centre


def is_affine(answers: Answers, layer: Layer, samples: Array, share: float) -> bool:
    """On the samples, and where their box takes each output furthest, which shows any clipping.

    Apart from rounding, an output may be off by that share of its spread.
    """
    weights, biases = layer
    if weights.shape[1] != samples.shape[1]:
        return False
    rises = np.vstack([weights > 0, weights < 0])
    rows = np.vstack([samples, np.where(rises, samples.max(axis=0), samples.min(axis=0))])
    expected, found = answers(rows), rows @ weights.T + biases
    if expected.shape != found.shape or not np.isfinite(expected).all():
        return False
    terms = np.abs(rows).max(axis=0) @ np.abs(weights).T + np.abs(biases)
    spread = np.ptp(expected[: len(samples)], axis=0)
    return bool((np.abs(found - expected) <= share * spread + ROUNDING * terms).all())
