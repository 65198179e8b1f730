"""Convolutions and poolings, of tensors and of plain arrays alike.

A size, a stride or a dilation is a number, or one for each axis of space. A padding may also be a
pair (before, after) for each.
"""

import dataclasses
import math
from typing import Any

import numpy as np

from ._arrays import Array
from ._calls import Pointer, options
from ._errors import InvalidError
from ._tensor import Tensor


def _counts(name: str, given: Any, shape: tuple[int, ...], least: int) -> Array:
    counts = np.asarray(given)
    counts = counts[:, None] if counts.ndim == 1 and len(shape) == 2 else counts
    fits = counts.ndim == 0 or counts.shape in (shape, (shape[0], 1))
    if not fits or counts.dtype.kind not in "iu" or (counts < least).any():
        raise InvalidError(
            f"{name} is a whole number of at least {least}, or one for each axis of space, "
            f"not {given}"
        )
    return np.broadcast_to(counts, shape)


@dataclasses.dataclass
class _Window:
    size: Array
    stride: Array
    padding: Array
    dilation: Array

    @classmethod
    def of(cls, axes: int, size: Any, stride: Any, padding: Any, dilation: Any) -> "_Window":
        if axes not in (1, 2):
            raise InvalidError(f"a window has one or two axes of space, not {axes}")
        return cls(
            _counts("a size", size, (axes,), 1),
            _counts("a stride", stride, (axes,), 1),
            _counts("a padding", padding, (axes, 2), 0),
            _counts("a dilation", dilation, (axes,), 1),
        )

    @property
    def pointer(self) -> Pointer:
        before, after = self.padding.T.tolist()
        lists = {name: getattr(self, name).tolist() for name in ("size", "stride", "dilation")}
        return options("window", before=before, after=after, **lists)

    def views(self, x: Array, filler: float) -> Array:
        """Of (batch, channels, space), with one more axis at the end for the window's values."""
        padded = np.pad(x, [(0, 0), (0, 0), *self.padding], constant_values=filler)
        reach = (self.size - 1) * self.dilation + 1
        if (reach > padded.shape[2:]).any():
            raise InvalidError(
                f"a window spans {reach}, but the padded space is {padded.shape[2:]}"
            )
        views: Any = np.lib.stride_tricks.sliding_window_view(
            padded, reach, tuple(range(2, x.ndim))
        )
        views = views[(..., *(slice(None, None, k) for k in (*self.stride, *self.dilation)))]
        return np.reshape(views, (*views.shape[: x.ndim], -1))

    def counts(self, x: Array) -> Array:
        """The values that each window has outside the padding."""
        counts: Array = self.views(np.ones((1, 1, *x.shape[2:])), 0).sum(axis=-1)
        if not counts.all():
            raise InvalidError("a pooling's window lies wholly in the padding; pad less")
        return counts


def _in_batch(x: Any, last: int) -> tuple[Any, tuple[int, ...]]:
    """With one axis before so many last ones, and the axes that it stands for."""
    x = x if isinstance(x, Tensor) else np.asarray(x, float)
    if x.ndim < last:
        raise InvalidError(f"this window needs {last} axes, not the shape {x.shape}")
    return x.reshape(-1, *x.shape[-last:]), x.shape[:-last]


def _convolve_plain(x: Array, kernel: Array, window: _Window, groups: int) -> Array:
    if len(kernel) % groups or kernel.shape[1] * groups != x.shape[1]:
        raise InvalidError(
            f"a kernel of the shape {kernel.shape} does not suit the shape {x.shape}"
        )
    views = window.views(x, 0)
    grouped = views.reshape(len(x), groups, kernel.shape[1], -1, views.shape[-1])
    weights = kernel.reshape(groups, -1, kernel.shape[1], views.shape[-1])
    sums: Array = np.einsum("ngcpt,gkct->ngkp", grouped, weights, optimize=True)
    return sums.reshape(len(x), len(kernel), *views.shape[2:-1])


def convolve(
    x: Any, kernel: Any, *, stride: Any = 1, padding: Any = 0, dilation: Any = 1, groups: int = 1
) -> Any:
    """The last axes of x are its channels and its space.

    The kernel's are the result's channels, those of x in a group, and space. It is not mirrored.
    """
    shape = np.shape(kernel)
    window = _Window.of(len(shape) - 2, shape[2:], stride, padding, dilation)
    groups = int(_counts("groups", groups, (1,), 1)[0])
    x, leading = _in_batch(x, len(shape) - 1)
    if isinstance(x, Tensor):
        y = x._derive("convolve", x, x._operand(kernel), window.pointer, groups)
        return y.reshape(*leading, *y.shape[1:])
    plain = _convolve_plain(x, np.asarray(kernel, float), window, groups)
    return plain.reshape(*leading, *plain.shape[1:])


def _pooling(
    x: Any, size: Any, stride: Any, padding: Any, dilation: Any
) -> tuple[Any, tuple[int, ...], _Window]:
    axes = len(size) if np.ndim(size) else 2
    window = _Window.of(axes, size, size if stride is None else stride, padding, dilation)
    x, leading = _in_batch(x, axes)
    return x.reshape(1, *x.shape), leading, window


def mean_pool(x: Any, size: Any, *, stride: Any = None, padding: Any = 0, dilation: Any = 1) -> Any:
    """Over the last axes, of which one number stands for two. The padding does not count."""
    x, leading, window = _pooling(x, size, stride, padding, dilation)
    if isinstance(x, Tensor):
        y: Any = x._derive("mean_pool", x, window.pointer)
    else:
        y = window.views(x, 0).sum(axis=-1) / window.counts(x)
    return y.reshape(*leading, *y.shape[2:])


def max_pool(
    x: Any, size: Any, *, stride: Any = None, padding: Any = 0, dilation: Any = 1, error: float = 0
) -> Any:
    """As mean_pool. In a program each comparison is approximated to within `error`."""
    x, leading, window = _pooling(x, size, stride, padding, dilation)
    if isinstance(x, Tensor):
        y: Any = x._derive("max_pool", x, window.pointer, error)
    else:
        window.counts(x)
        y = window.views(x, -math.inf).max(axis=-1)
    return y.reshape(*leading, *y.shape[2:])
