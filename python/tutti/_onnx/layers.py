"""The operators that have weights or windows."""

from typing import Any

import numpy as np

from .. import _windows as windows
from .._arrays import Array
from .._errors import InvalidError


def expect_inference(training_mode: Any) -> None:
    if training_mode:
        raise InvalidError("it is in the mode for training; export the network for inference")


def _by_channel(values: Any, x: Any) -> Array:
    return np.asarray(values, float).reshape(-1, *[1] * (x.ndim - 2))


def gemm(
    a: Any,
    b: Any,
    c: Any = None,
    alpha: float = 1,
    beta: float = 1,
    transA: int = 0,
    transB: int = 0,
) -> Any:
    product = (np.swapaxes(a, -1, -2) if transA else a) @ (b.T if transB else b) * alpha
    return product if c is None else product + c * np.array([beta], float)


def normalise(
    x: Any,
    *statistics: Any,
    epsilon: float = 1e-5,
    momentum: float = 0.9,
    training_mode: int = 0,
    spatial: int = 1,
) -> Any:
    expect_inference(training_mode)
    if not spatial:
        raise InvalidError("it has statistics for each place, and not for each channel")
    scale, bias, mean, variance = (_by_channel(each, x) for each in statistics)
    slope = scale / np.sqrt(variance + epsilon)
    return x * slope + (bias - mean * slope)


class Sweep:
    """The attributes of a window, as tutti's own functions take them."""

    def __init__(
        self,
        x: Any,
        kernel_shape: Any,
        auto_pad: str = "NOTSET",
        pads: Any = None,
        strides: Any = 1,
        dilations: Any = 1,
    ) -> None:
        if len(kernel_shape) != x.ndim - 2:
            raise InvalidError(
                f"a window of {list(kernel_shape)} does not suit the shape {x.shape}"
            )
        if auto_pad not in ("", "NOTSET", "VALID", "SAME_UPPER", "SAME_LOWER"):
            raise InvalidError(f"there is no auto_pad {auto_pad!r}")
        self.size, self._space = list(kernel_shape), np.array(x.shape[2:])
        self.steps = {"stride": strides, "dilation": dilations}
        self._stride, self._reach = np.array(strides), (np.array(self.size) - 1) * dilations + 1
        self.padding = np.zeros((len(self.size), 2), int)
        if auto_pad.startswith("SAME"):
            total = np.maximum(self._span(-(-self._space // self._stride)) - self._space, 0)
            before = (total + (auto_pad == "SAME_LOWER")) // 2
            self.padding = np.column_stack([before, total - before])
        elif pads is not None:
            self.padding = np.reshape(pads, (2, -1)).T

    def _span(self, positions: Array) -> Any:
        return (positions - 1) * self._stride + self._reach

    def overhang(self, ceil_mode: int) -> Array:
        """More padding after each axis, for a last window that starts before the padding there."""
        padded = self._space + self.padding.sum(axis=1)
        positions = -(-(padded - self._reach) // self._stride) + 1
        positions -= (positions - 1) * self._stride >= self._space + self.padding[:, 0]
        return np.outer(np.maximum(self._span(positions) - padded, 0), [0, int(bool(ceil_mode))])


def convolve(x: Any, kernel: Any, bias: Any = None, group: int = 1, **attributes: Any) -> Any:
    sweep = Sweep(x, **attributes | {"kernel_shape": kernel.shape[2:]})
    y = windows.convolve(x, kernel, padding=sweep.padding, groups=group, **sweep.steps)
    return y if bias is None else y + _by_channel(bias, y)


def mean_pool(x: Any, ceil_mode: int = 0, count_include_pad: int = 0, **attributes: Any) -> Any:
    sweep = Sweep(x, **attributes)
    padding = sweep.overhang(ceil_mode) + (0 if count_include_pad else sweep.padding)
    x = np.pad(x, [(0, 0), (0, 0), *sweep.padding]) if count_include_pad else x
    return windows.mean_pool(x, sweep.size, padding=padding, **sweep.steps)


def max_pool(x: Any, ceil_mode: int = 0, storage_order: int = 0, **attributes: Any) -> Any:
    sweep = Sweep(x, **attributes)
    padding = sweep.overhang(ceil_mode) + sweep.padding
    return windows.max_pool(x, sweep.size, padding=padding, **sweep.steps)
