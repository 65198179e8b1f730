"""Which transformers the client runs, and which the server does."""

from collections.abc import Sequence

import numpy as np

from .._arrays import Array
from .._cells import Column
from .._preparation import NOTHING, Affine, Branches, Chain, Encode, Impute, Step, chain
from .affine import composed, identity, side_by_side


def _needs_client(step: Step) -> bool:
    return any(isinstance(part, Encode | Impute) for part in step.walk())


def _as_affine(step: Step, width: int) -> Affine:
    """Of a step that has no part for the client."""
    if isinstance(step, Affine):
        return step
    if isinstance(step, Branches):
        layers = [(picks, _as_affine(part, len(picks))) for picks, part in step.branches]
        return side_by_side(layers, width)
    layer = identity(width)
    for part in step.parts:
        layer = composed(layer, _as_affine(part, len(layer.biases)))
    return layer


def _width_after(step: Step, width: int) -> int:
    return len(step.apply([Column("", "", np.empty(0))] * width))


def _divide_branches(step: Branches) -> tuple[Step, Affine]:
    """The client picks the columns, so that it never sends one that the model drops."""
    branches, layers, first = [], [], 0
    for picks, part in step.branches:
        own, layer = divide(part, len(picks))
        width = layer.weights.shape[-1]
        branches.append((picks, own))
        layers.append((range(first, first + width), layer))
        first += width
    return Branches(step.source, tuple(branches)), side_by_side(layers, first)


def divide(step: Step, width: int) -> tuple[Step, Affine]:
    """The client runs encoders, imputers and whatever precedes them. The rest is affine."""
    if isinstance(step, Branches):
        return _divide_branches(step)
    if isinstance(step, Chain) and step.steps:
        last = max((i for i, part in enumerate(step.steps) if _needs_client(part)), default=0)
        before = chain(*step.steps[:last])
        own, layer = divide(step.steps[last], _width_after(before, width))
        after = _as_affine(chain(*step.steps[last + 1 :]), len(layer.biases))
        return chain(before, own), composed(layer, after)
    if _needs_client(step):
        return step, identity(_width_after(step, width))
    return NOTHING, _as_affine(step, width)


def rows_for_rare_cases(columns: Sequence[Column], samples: Array) -> Array:
    """More samples, so that a category or a fill that the samples lack is within the ranges.

    Each is a typical sample with such a value. It comes twice, since margins are fitted by holding
    each sample back, and one copy must then cover the other.
    """
    members: dict[object, list[int]] = {}
    rare: dict[object, list[tuple[int, float]]] = {}
    for j, (column, values) in enumerate(zip(columns, samples.T, strict=True)):
        members.setdefault(column.group or j, []).append(j)
        for case in column.cases:
            if min(np.sum(values <= case), np.sum(values >= case)) < 2:
                rare.setdefault(column.group or j, []).append((j, case))
    if not rare:
        return samples[:0]
    deviations = np.abs(samples - samples.mean(axis=0)) / (samples.std(axis=0) + 1e-300)
    typical = samples[deviations.sum(axis=1).argmin()]
    rows = np.tile(typical, (max(map(len, rare.values())), 1))
    for group, cases in rare.items():
        for row, (j, case) in zip(rows, cases, strict=False):
            row[members[group]] = 0
            row[j] = case
    return np.vstack([rows, rows])
