"""What Python keeps in a program's notes: names, the client's steps, and the rule of decision."""

import dataclasses
import json
import math
import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from ._cells import Column
from ._columns import Argument
from ._decisions import Decision, read_decision
from ._errors import FileError
from ._json import Malformed, field, from_cell, items, list_of, optional, to_cell, to_index
from ._preparation import Step, only_picks, read_step

FORMAT = 1  # under the first key, "python", which tells these notes from any others
MOST_COLUMNS = 1 << 20  # of a table that is prepared


@dataclasses.dataclass(frozen=True)
class Preparation:
    """What turns a model's table of so many columns into the program's inputs."""

    width: int
    step: Step

    def blank_results(self, argument: Argument) -> list[Column]:
        """Of a table without rows, which shows their names, and that the steps fit together."""
        names = argument.columns or [f"x{i}" for i in range(self.width)]
        blank = np.empty(0)
        columns = [Column(argument.name_of(i), str(name), blank) for i, name in enumerate(names)]
        return self.step.apply(columns)


@dataclasses.dataclass(frozen=True)
class Notes:
    arguments: Sequence[Argument] | None = None
    preparation: Preparation | None = None
    decision: Decision | None = None
    shapes: Sequence[tuple[int, ...]] | None = None  # of the outputs, if one is no vector

    @property
    def reveals(self) -> tuple[str, ...]:
        steps = self.preparation.step.walk() if self.preparation else ()
        return tuple(dict.fromkeys(step.source for step in steps if step.source))

    @property
    def input_names(self) -> list[str] | None:
        """For each value that is encrypted, if all have names of their own."""
        if not self.arguments:
            return None
        if self.preparation:
            names = [column.name for column in self.preparation.blank_results(self.arguments[0])]
        elif all(argument.has_names and not argument.shape for argument in self.arguments):
            names = [str(name) for argument in self.arguments for name in argument.columns or ()]
        else:
            return None
        is_text = all(name and name.isprintable() for name in names)
        return names if is_text and len(set(names)) == len(names) else None

    @property
    def _prepares(self) -> bool:
        """Whether a reader that only picks columns by name would get the inputs wrong."""
        if not (self.preparation and self.arguments):
            return False
        is_named = self.arguments[0].has_names and self.input_names is not None
        return not (is_named and only_picks(self.preparation.step))

    def to_text(self) -> str:
        data: dict[str, Any] = {"python": FORMAT}
        if self._prepares:
            data["prepares"] = True
        data["arguments"] = [
            {"name": x.name, "columns": from_cell(x.columns)}
            | ({"shape": x.shape} if x.shape else {})
            for x in self.arguments or ()
        ]
        if self.shapes:
            data["shapes"] = self.shapes
        data["preparation"] = self.preparation and {
            "width": self.preparation.width,
            "step": self.preparation.step.to_json(),
        }
        data["decision"] = self.decision and self.decision.to_json()
        return json.dumps(data, allow_nan=False, separators=(",", ":"))


def _read_shape(sizes: Any) -> tuple[int, ...]:
    if not (shape := tuple(list_of(sizes, to_index))) or 0 in shape:
        raise Malformed("a shape is empty")
    return shape


def _read_argument(data: Any) -> Argument:
    name = optional(data, "name", lambda _: field(data, "name", str))
    columns = optional(data, "columns", lambda names: list_of(names, to_cell))
    return Argument(name, columns, _read_shape(data["shape"]) if "shape" in data else None)


def _read_preparation(data: Any) -> Preparation:
    return Preparation(to_index(field(data, "width", int)), read_step(field(data, "step", dict)))


def _check(notes: Notes, inputs: int, outputs: int) -> Notes:
    if preparation := notes.preparation:
        if not notes.arguments or len(notes.arguments) > 1 or preparation.width > MOST_COLUMNS:
            raise Malformed(f"the steps need one table of at most {MOST_COLUMNS} columns")
        if (names := notes.arguments[0].columns) is not None and len(names) != preparation.width:
            raise Malformed(f"there are {len(names)} names for {preparation.width} columns")
        if (width := len(preparation.blank_results(notes.arguments[0]))) != inputs:
            raise Malformed(f"the steps give {width} values, but the program takes {inputs}")
    if notes.decision and notes.decision.width != outputs:
        raise Malformed(f"the rule reads {notes.decision.width} values, and not {outputs}")
    if notes.shapes and sum(map(math.prod, notes.shapes)) != outputs:
        raise Malformed(f"the shapes do not hold the {outputs} values of the outputs")
    return notes


def read_notes(text: str, inputs: int, outputs: int) -> Notes | None:
    """For a program with so many values in a row. None if these notes are not Python's."""
    if not re.match(r'\s*{\s*"python"\s*:', text):
        return None
    try:
        data = json.loads(text)
        if data["python"] != FORMAT:
            raise Malformed(f"they have the format {data['python']!r:.20}; upgrade tutti")
        arguments = items(data, "arguments", _read_argument)
        preparation = optional(data, "preparation", _read_preparation)
        decision = optional(data, "decision", read_decision)
        shapes = items(data, "shapes", _read_shape) if "shapes" in data else None
        return _check(Notes(arguments, preparation, decision, shapes), inputs, outputs)
    except (Malformed, ValueError, RecursionError) as error:
        raise FileError(f"the program's notes cannot be read: {error}") from None
