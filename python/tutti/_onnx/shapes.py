"""The operators that move values, where they differ from numpy's functions."""

from typing import Any

import numpy as np


def reshape(x: Any, shape: Any, allowzero: int = 0) -> Any:
    return x.reshape([n if n or allowzero else x.shape[axis] for axis, n in enumerate(shape)])


def cut(x: Any, starts: Any, ends: Any, axes: Any = None, steps: Any = None) -> Any:
    index = [slice(None)] * x.ndim
    for k, axis in enumerate(range(len(starts)) if axes is None else axes):
        start = max(int(starts[k]), -x.shape[axis])  # where Python would find no place going down
        index[axis] = slice(start, int(ends[k]), 1 if steps is None else int(steps[k]))
    return x[tuple(index)]


def pad(x: Any, pads: Any, value: Any = None, axes: Any = None, mode: Any = "constant") -> Any:
    """A negative width cuts."""
    widths = np.zeros((x.ndim, 2), int)
    widths[slice(None) if axes is None else axes] = np.reshape(pads, (2, -1)).T
    cuts = np.maximum(-widths, 0)
    x = x[tuple(slice(a, n - b) for (a, b), n in zip(cuts, x.shape, strict=True))]
    filler = 0 if value is None else np.ravel(value)[0]
    return np.pad(x, np.maximum(widths, 0), mode, constant_values=filler)


def split(x: Any, split: Any = None, axis: int = 0, num_outputs: int = 0, *, outputs: int) -> Any:
    sizes = [-(-x.shape[axis] // outputs)] * outputs if split is None else split
    return np.split(x, np.cumsum(sizes)[:-1], axis)
