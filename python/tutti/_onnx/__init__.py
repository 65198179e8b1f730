"""Networks in the format ONNX, as functions that can be traced."""

import os
from collections.abc import Sequence
from typing import Any

import numpy as np

from .._arrays import Array
from .._columns import Argument, Table
from .._comparison import Original
from .._decisions import Highest
from .._errors import InvalidError
from .._notes import Notes
from .._owner import counted


def is_network(subject: object) -> bool:
    return isinstance(subject, str | os.PathLike) or type(subject).__name__ == "ModelProto"


class Network(Original):
    """Its program leaves out a last Softmax, and the axis of the batch."""

    has_own_rule = False

    def __init__(self, source: Any, tables: Sequence[Any]) -> None:
        try:
            from .network import Graph
        except ModuleNotFoundError as error:
            raise ModuleNotFoundError(f"{error}; for ONNX, install tutti[onnx]") from None
        self._graph = Graph(source)
        if len(tables) != len(inputs := self._graph.inputs):
            raise InvalidError(
                f"the network has {counted(len(inputs), 'input')}, so give as many arrays of "
                f"samples, not {len(tables)}"
            )
        arguments = [Argument(x.name, None, x.sample_shape) for x in inputs]
        samples = [table.as_samples().numbers() for table in map(Table, tables, arguments)]
        super().__init__(samples, Notes(arguments))

    def traceable(self, *arguments: Any) -> Any:
        outputs = self._graph.run(arguments)
        if len(outputs) == 1 and len(shape := np.shape(outputs[0])) == 1 and shape[0] > 1:
            link = "softmax" if self._graph.ends_in_softmax else None
            self.notes = Notes(self.notes.arguments, decision=Highest(link, shape[0]))
        return outputs

    def results(self) -> list[Array]:
        return []
