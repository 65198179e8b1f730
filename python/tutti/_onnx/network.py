"""Reading a model, and running its nodes on tensors. The package onnx folds its constants."""

import dataclasses
import math
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import onnx
from google.protobuf.message import DecodeError
from onnx.reference import ReferenceEvaluator

from .._errors import Error, FileError, InvalidError
from .._tensor import Tensor
from .operators import ONLY_SHAPES, OPERATORS

OPSETS = range(7, 30)  # earlier ones broadcast by other rules, and later ones may change any
STANDARD = ("", "ai.onnx")
SOFTMAXES = ("Softmax", "LogSoftmax")
# Some are random, and for the others the evaluator has only the rules of opset 13.
NEVER_FOLDED = re.compile("Random.*|Bernoulli|Multinomial|(Log)?Softmax|Hardmax")
REALS = (onnx.TensorProto.FLOAT, onnx.TensorProto.DOUBLE, onnx.TensorProto.FLOAT16)


@dataclasses.dataclass(frozen=True)
class Input:
    name: str
    shape: tuple[int, ...]  # with 1 for a batch of any size

    @property
    def has_batch(self) -> bool:
        return len(self.shape) > 1 and self.shape[0] == 1

    @property
    def sample_shape(self) -> tuple[int, ...]:
        return self.shape[self.has_batch :] or (1,)


def _load(source: Any) -> tuple[onnx.ModelProto, dict[str, Any]]:
    """With its constants, by their names."""
    is_file = isinstance(source, str | os.PathLike)
    name = os.fspath(source) if is_file else "the model"
    try:
        model = onnx.load(source, format="protobuf") if is_file else source
        onnx.checker.check_model(model)
        return model, {x.name: onnx.numpy_helper.to_array(x) for x in model.graph.initializer}
    except OSError as error:
        raise FileError(f"cannot read {name}: {error.strerror or error}") from None
    except (DecodeError, ValueError, onnx.checker.ValidationError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise FileError(f"{name} is damaged, or no ONNX model: {cause}") from None


def _attributes(node: onnx.NodeProto) -> dict[str, Any]:
    values = {x.name: onnx.helper.get_attribute_value(x) for x in node.attribute}
    return {name: x.decode() if isinstance(x, bytes) else x for name, x in values.items()}


def _name_of(node: onnx.NodeProto) -> str:
    return f"{node.op_type} {node.name or node.output[0]!r}"


def _faults_of_input(value: onnx.ValueInfoProto) -> Iterator[str]:
    tensor = value.type.tensor_type
    if tensor.elem_type not in REALS:
        yield f"the input {value.name!r} is not of real numbers"
    for axis, size in enumerate(tensor.shape.dim):
        if size.dim_value < 1 and (axis > 0 or len(tensor.shape.dim) == 1):
            yield f"axis {axis} of the input {value.name!r} has the dynamic size {size.dim_param!r}"


class Graph:
    def __init__(self, source: Any) -> None:
        model, self._constants = _load(source)
        graph = model.graph
        self._opset = max(
            (x.version for x in model.opset_import if x.domain in STANDARD), default=0
        )
        self._outputs = [x.name for x in graph.output]
        self._nodes = self._needed(graph.node)
        self._softmax = self._take_last_softmax()
        declared = [x for x in graph.input if x.name not in self._constants]
        self.inputs = [
            Input(x.name, tuple(max(d.dim_value, 1) for d in x.type.tensor_type.shape.dim))
            for x in declared
        ]
        faults = [*self._faults_of_nodes(), *(y for x in declared for y in _faults_of_input(x))]
        if self._opset not in OPSETS:
            faults.append(f"its opset is {self._opset}, and not from {OPSETS[0]} to {OPSETS[-1]}")
        if faults:
            raise InvalidError(
                f"the network cannot be compiled: {'; '.join(faults)}. docs/networks.md lists "
                "what can"
            )

    @property
    def ends_in_softmax(self) -> bool:
        return self._softmax is not None

    def _needed(self, nodes: Sequence[onnx.NodeProto]) -> list[onnx.NodeProto]:
        names, needed = set(self._outputs), []
        for node in reversed(nodes):
            if names.intersection(filter(None, node.output)):
                names.update(node.input)
                needed.append(node)
        return needed[::-1]

    def _take_last_softmax(self) -> onnx.NodeProto | None:
        while len(self._outputs) == 1 and self._nodes and self._nodes[-1].op_type == "Identity":
            self._outputs = list(self._nodes.pop().input)
        last = self._nodes[-1] if self._nodes else None
        if last is None or last.op_type not in SOFTMAXES or list(last.output) != self._outputs:
            return None
        self._outputs = list(last.input)
        return self._nodes.pop()

    def _faults_of_nodes(self) -> Iterator[str]:
        varying, unknown = {x.name for x in self.inputs}, Counter[str]()
        for node in self._nodes:
            has_graph = any(x.type == x.GRAPH for x in node.attribute)  # which may read anything
            is_own = (
                node.domain not in STANDARD or has_graph or NEVER_FOLDED.fullmatch(node.op_type)
            )
            if is_own or (varying.intersection(node.input) and node.op_type not in ONLY_SHAPES):
                varying.update(filter(None, node.output))
                if is_own or node.op_type not in OPERATORS:
                    unknown[f"{node.domain}.{node.op_type}".lstrip(".")] += 1
        for name, count in unknown.items():
            where = " other than as its one output" * (name in SOFTMAXES)
            yield f"it has the operator {name}{where}" + f", {count} times" * (count > 1)

    def _fold(self, node: onnx.NodeProto, values: dict[str, Any]) -> list[Any]:
        """The evaluator heeds the opset only in a whole graph."""
        inputs = {name: values[name] for name in node.input if name}
        ports = (
            list(map(onnx.helper.make_empty_tensor_value_info, x)) for x in (inputs, node.output)
        )
        graph = onnx.helper.make_graph([node], "constants", *ports)
        return list(ReferenceEvaluator(graph, opsets={"": self._opset}).run(None, inputs))

    def _run_node(self, node: onnx.NodeProto, values: dict[str, Any]) -> list[Any]:
        operands = [values[name] if name else None for name in node.input]
        if not any(isinstance(x, Tensor) for x in operands):
            return self._fold(node, values)
        operator, keywords = OPERATORS[node.op_type], _attributes(node)
        if node.op_type == "Split":
            keywords["outputs"] = len(node.output)
        results = operator(*operands, **keywords)
        return results if isinstance(results, list) else [results]

    def _check_softmax(self, node: onnx.NodeProto, shape: tuple[int, ...]) -> None:
        axis = _attributes(node).get("axis", -1 if self._opset >= 13 else 1)
        if len(shape) > 2 or shape[axis:][:1] != (math.prod(shape),) or shape[-1] < 2:
            raise InvalidError(
                f"{_name_of(node)}: a last Softmax must be over all of one vector of scores, not "
                f"over axis {axis} of the shape {shape}"
            )

    def run(self, arguments: Sequence[Any]) -> list[Any]:
        values = dict(self._constants)
        values |= {x.name: y.reshape(x.shape) for x, y in zip(self.inputs, arguments, strict=True)}
        for node in self._nodes:
            try:
                values.update(zip(node.output, self._run_node(node, values), strict=False))
            except KeyError as error:
                raise InvalidError(
                    f"{_name_of(node)} reads {error}, which cannot be compiled"
                ) from None
            except (
                Error,
                ArithmeticError,
                IndexError,
                RuntimeError,
                TypeError,
                ValueError,
            ) as error:
                raise InvalidError(f"{_name_of(node)}: {error}") from None
        if missing := [x for x in self._outputs if not isinstance(values.get(x), Tensor)]:
            raise InvalidError(f"the output {missing[0]!r} is no real function of the inputs")
        outputs = [values[name] for name in self._outputs]
        if self._softmax is not None:
            self._check_softmax(self._softmax, np.shape(outputs[0]))
        has_batch = any(x.has_batch for x in self.inputs)
        return [y[0] if has_batch and y.ndim > 1 and len(y) == 1 else y for y in outputs]
