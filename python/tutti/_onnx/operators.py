"""The operators, on tensors. Each takes its inputs in order, and its attributes by their names.

Where an attribute has become an input in a later opset, one parameter serves as both.
"""

import functools
import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from onnx import TensorProto

from .. import _functions as functions
from .._errors import InvalidError
from . import layers, shapes

ONLY_SHAPES = ("Shape", "Size")  # whose results are constants
UNBOUNDED = 1e30  # exporters write the largest float for an end that is missing


def _fold(combine: Callable[[Any, Any], Any]) -> Callable[..., Any]:
    return lambda *operands: functools.reduce(combine, operands)


def _prelu(x: Any, slope: Any) -> Any:
    slope = slope.astype(float) if isinstance(slope, np.ndarray) else slope
    return functions.relu(x) * (1 - slope) + x * slope


def _clip(x: Any, min: Any = None, max: Any = None) -> Any:
    ends = (None if end is None or abs(end) > UNBOUNDED else end for end in (min, max))
    return functions.clip(x, *ends)


def _gelu(x: Any, approximate: str = "none") -> Any:
    if approximate == "none":
        return functions.gelu(x)
    return x * (1 + functions.tanh(math.sqrt(2 / math.pi) * (x + 0.044715 * x**3))) / 2


def _power(x: Any, exponent: Any) -> Any:
    return x ** (exponent.item() if np.shape(exponent) == (1,) else exponent)


def _cast(x: Any, to: int, saturate: int = 1) -> Any:
    if to not in (TensorProto.FLOAT, TensorProto.DOUBLE):
        raise InvalidError(f"real numbers cannot become {TensorProto.DataType.Name(to)}")
    return x


def _dropout(x: Any, ratio: Any = None, training_mode: Any = None, seed: int = 0) -> Any:
    layers.expect_inference(training_mode)
    return x


def _reduction(reduce: Callable[..., Any]) -> Callable[..., Any]:
    def along(x: Any, axes: Any = None, keepdims: int = 1, noop_with_empty_axes: int = 0) -> Any:
        chosen = () if axes is None else tuple(map(int, axes))
        return reduce(x, chosen if chosen or noop_with_empty_axes else None, keepdims=keepdims)

    return along


def _sum_of_squares(x: Any, axis: Any, keepdims: bool) -> Any:
    return (x * x).sum(axis, keepdims=keepdims)


def _over_space(reduce: Callable[..., Any]) -> Callable[..., Any]:
    return lambda x: reduce(x, tuple(range(2, x.ndim)), keepdims=True)


OPERATORS: dict[str, Callable[..., Any]] = {
    "Conv": layers.convolve,
    "Gemm": layers.gemm,
    "MatMul": operator.matmul,
    "BatchNormalization": layers.normalise,
    "AveragePool": layers.mean_pool,
    "MaxPool": layers.max_pool,
    "GlobalAveragePool": _over_space(np.mean),
    "GlobalMaxPool": _over_space(np.max),
    "Add": operator.add,
    "Sub": operator.sub,
    "Mul": operator.mul,
    "Div": operator.truediv,
    "Neg": operator.neg,
    "Pow": _power,
    "Sum": _fold(operator.add),
    "Mean": lambda *operands: _fold(operator.add)(*operands) / len(operands),
    "Max": _fold(functions.maximum),
    "Min": _fold(functions.minimum),
    "Abs": functions.abs,
    "Sqrt": functions.sqrt,
    "Reciprocal": functions.inverse,
    "Exp": functions.exp,
    "Log": functions.log,
    "Erf": functions.erf,
    "Relu": functions.relu,
    "LeakyRelu": lambda x, alpha=0.01: _prelu(x, alpha),
    "PRelu": _prelu,
    "Clip": _clip,
    "Sigmoid": functions.sigmoid,
    "Tanh": functions.tanh,
    "Gelu": _gelu,
    "HardSwish": functions.hardswish,
    "HardSigmoid": lambda x, alpha=0.2, beta=0.5: functions.clip(alpha * x + beta, 0, 1),
    "ReduceSum": _reduction(np.sum),
    "ReduceMean": _reduction(np.mean),
    "ReduceMax": _reduction(np.max),
    "ReduceMin": _reduction(np.min),
    "ReduceSumSquare": _reduction(_sum_of_squares),
    "ReduceL1": _reduction(lambda x, axis, keepdims: abs(x).sum(axis, keepdims=keepdims)),
    "ReduceL2": _reduction(lambda x, axis, keepdims: _sum_of_squares(x, axis, keepdims) ** 0.5),
    "Reshape": shapes.reshape,
    "Flatten": lambda x, axis=1: x.reshape(math.prod(x.shape[:axis]), -1),
    "Transpose": lambda x, perm=None: x.transpose(perm),
    "Squeeze": lambda x, axes=None: x.squeeze(None if axes is None else tuple(axes)),
    "Unsqueeze": lambda x, axes: np.expand_dims(x, tuple(axes)),
    "Slice": shapes.cut,
    "Pad": shapes.pad,
    "Concat": lambda *parts, axis: np.concatenate(parts, axis),
    "Split": shapes.split,
    "Gather": lambda x, indices, axis=0: np.take(x, indices, axis),
    "Expand": lambda x, shape: np.broadcast_to(x, np.broadcast_shapes(x.shape, tuple(shape))),
    "Tile": np.tile,
    "Shape": lambda x, start=0, end=None: np.array(x.shape[start:end], np.int64),
    "Size": lambda x: np.array(x.size, np.int64),
    "Identity": operator.pos,
    "Dropout": _dropout,
    "Cast": _cast,
}
