"""Compiled programs, and Boolean circuits."""

import dataclasses
import decimal
import functools
import itertools
import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from ._arrays import Array, doubles
from ._calls import Callback, Path, Pointer, c_text, call, create, options, text_of
from ._columns import Argument, Names, arguments_with, find_argument
from ._decisions import Decision
from ._errors import InvalidError
from ._exact_inputs import IntegerInputs
from ._inputs import Inputs, read_inputs
from ._native import ffi, lib
from ._notes import Notes, read_notes
from ._owner import Owner, Stored, counted, file_bytes, from_file_bytes, size_of
from ._sets import Set
from ._whole import DType, dtype_of, pointer_to, words

if TYPE_CHECKING:
    from typing_extensions import Self

    from ._evaluation import Report


@dataclasses.dataclass(frozen=True)
class Port:
    """One ciphertext of an input or an output. Its range and its error cover all its values."""

    length: int
    low: float
    high: float
    error: float
    vector: int = 0  # the number of the input or the output that it is a part of
    dtype: DType | None = None  # of exact integers


@dataclasses.dataclass(frozen=True)
class Validity:
    """How far a program's results can be trusted."""

    is_proved: bool  # every input within its ranges gives a right result
    has_witness: bool  # decryption refuses a row that has left a range
    is_error_proved: bool  # errors follow from the rules, and not from trials
    refusals: float  # the share of rows like the samples that is expected to be refused, or NaN
    undecided: float  # steps, such as sign and greater, are undecided within this of 0

    def __str__(self) -> str:
        witness = "with a witness" if self.has_witness else "without a witness"
        facts = ["ranges proved" if self.is_proved else f"ranges fitted {witness}"]
        if self.refusals > 0:
            facts.append(f"up to about {100 * self.refusals:.2g}% of rows refused")
        if self.undecided:
            facts.append(f"steps undecided within {self.undecided:.2g} of 0")
        return ", ".join(facts)


class Program(Stored):
    """A whole computation, with its set. Its description is all that a client needs."""

    _callbacks: Sequence[Callback] = ()
    _arguments: Sequence[Argument] | None = None  # for a file that keeps no names

    def __init__(self) -> None:
        raise TypeError("a program comes from tutti.compile or Program.load")

    @classmethod
    def load(
        cls,
        path: Path,
        *,
        insecure: bool = False,
        columns: Iterable[Iterable[Hashable] | None] | None = None,
    ) -> "Self":
        """If the file has no names of columns, named inputs need the saved program's `columns`."""
        chosen = options("load_options", allow_insecure=bool(insecure))
        program = cls._of(create("program", lib.tutti_program_load, c_text(path), chosen))
        stored = program.columns  # which checks the notes
        if columns is not None:
            program._arguments = arguments_with(columns)
            if program._notes.preparation and program.columns != stored:
                raise InvalidError("this program's file has other columns; leave out columns")
        return program

    def __reduce__(self) -> tuple[Any, ...]:
        return *super().__reduce__(), {"_arguments": self._arguments}

    def _save(self, path: Pointer, chosen: Pointer) -> None:
        save = lib.tutti_program_save_description if self.is_description else lib.tutti_program_save
        call(save, self._pointer, path, chosen)

    def description(self) -> "Program":
        """A copy without the weights, which cannot run."""

        def save(path: Path) -> None:
            call(lib.tutti_program_save_description, self._pointer, c_text(path), ffi.NULL)

        description = from_file_bytes(Program, file_bytes(save), insecure=self.set._is_allowed)
        description._arguments = self._arguments
        return description

    @functools.cached_property
    def _stored_notes(self) -> Notes:
        """A program from C has at most the names of its columns."""
        text = text_of(lib.tutti_program_notes(self._pointer))
        if notes := read_notes(text, total_length(self.inputs), total_length(self.outputs)):
            return notes
        names = (lib.tutti_program_column(self._pointer, i) for i in itertools.count())
        columns = tuple(map(text_of, itertools.takewhile(bool, names)))
        return Notes([Argument(None, columns)] if columns else None)

    @property
    def _notes(self) -> Notes:
        notes = self._stored_notes
        return (
            dataclasses.replace(notes, arguments=tuple(self._arguments))
            if self._arguments
            else notes
        )

    @property
    def _decision(self) -> Decision:
        if self._notes.decision is None:
            raise InvalidError("this program is of no classifier or regressor; use decrypt")
        return self._notes.decision

    @property
    def columns(self) -> tuple[Names | None, ...] | None:
        """For each argument, any names of its values in their order. None if a file keeps none."""
        arguments = self._notes.arguments
        return None if arguments is None else tuple(x.columns for x in arguments)

    @property
    def classes(self) -> tuple[Hashable, ...] | None:
        """A classifier's, in the order of its probabilities."""
        return getattr(self._notes.decision, "classes", None)

    @property
    def reveals(self) -> tuple[str, ...]:
        """The steps of its model that run on the client, so that the description shows them."""
        return self._notes.reveals

    @property
    def is_description(self) -> bool:
        return bool(lib.tutti_program_is_description(self._pointer))

    @property
    def set(self) -> Set:
        return Set._of_object(lib.tutti_program_set, self._pointer)

    def _ports(self, read: Callable[..., bool], read_type: Callable[..., int]) -> tuple[Port, ...]:
        x = ffi.new("tutti_port *")
        indices = itertools.takewhile(lambda i: read(self._pointer, i, x), itertools.count())
        types = (read_type(self._pointer, i) for i in indices)
        return tuple(
            Port(x.length, x.low, x.high, x.error, x.vector, dtype_of(kind) if kind else None)
            for kind in types
        )

    @property
    def inputs(self) -> tuple[Port, ...]:
        """One for each ciphertext, of which a long input has several."""
        return self._ports(lib.tutti_program_input_port, lib.tutti_program_input_type)

    @property
    def outputs(self) -> tuple[Port, ...]:
        return self._ports(lib.tutti_program_output_port, lib.tutti_program_output_type)

    @property
    def input_ranges(self) -> Array:
        """The low ends of all the values that are encrypted, over their high ends."""
        ends = np.empty((2, total_length(self.inputs)))
        lib.tutti_program_input_ranges(self._pointer, doubles(ends[0])[0], doubles(ends[1])[0])
        return ends

    @property
    def errors(self) -> Array:
        """For each value of the outputs. `validity` says whether they are proved."""
        errors = np.empty(total_length(self.outputs))
        lib.tutti_program_output_errors(self._pointer, doubles(errors)[0])
        return errors

    @property
    def validity(self) -> Validity:
        found = lib.tutti_program_validity_of(self._pointer)
        return Validity(*(getattr(found, x.name) for x in dataclasses.fields(Validity)))

    @property
    def batch(self) -> int:
        """The number of rows that it was compiled for."""
        return int(lib.tutti_program_batch_size(self._pointer))

    @property
    def rows(self) -> int:
        """Those that share one run."""
        return int(lib.tutti_program_rows(self._pointer))

    @property
    def bootstraps(self) -> int:
        return int(lib.tutti_program_cost_of(self._pointer).bootstraps)

    @property
    def key_bytes(self) -> int:
        """Of the key file."""
        return int(lib.tutti_program_cost_of(self._pointer).key_bytes)

    @property
    def milliseconds(self) -> float:
        """Predicted for one run, on one typical core."""
        return float(lib.tutti_program_cost_of(self._pointer).milliseconds)

    @property
    def passes(self) -> str | None:
        """What each pass of the compiler did. A description has none."""
        return text_of(lib.tutti_program_passes(self._pointer)) or None

    @property
    def _is_forest(self) -> bool:
        return bool(lib.tutti_program_is_forest(self._pointer))

    @property
    def _integers(self) -> IntegerInputs | None:
        """None unless it computes on those."""
        if not lib.tutti_program_input_type(self._pointer, 0):
            return None
        wanted = [(np.dtype(port.dtype), port.length) for port in self.inputs]
        return IntegerInputs(self._notes.arguments, wanted)

    def _read(self, inputs: Sequence[object]) -> Inputs:
        return read_inputs(inputs, self._notes, vector_lengths(self.inputs), self._is_forest)

    def _find_argument(self, which: int | str) -> tuple[int, Argument]:
        """From its name or its number."""
        count, arguments = len(vector_lengths(self.inputs)), self._notes.arguments or ()
        if self._notes.preparation or self._is_forest:
            raise InvalidError("a model takes whole rows; leave out argument")
        if len(arguments) != count:
            arguments = [Argument(str(number), None) for number in range(count)]
        return find_argument(arguments, which)

    def _call(self, function: Callable[..., int], *arguments: object) -> None:
        """One that may call the user's functions."""
        try:
            call(function, self._pointer, *arguments)
        finally:
            for callback in self._callbacks:
                callback.raise_failure()

    def _check(self, inputs: Inputs) -> None:
        inputs.expect_within(*self.input_ranges)
        for number, row in enumerate(inputs.values):
            try:
                self._call(lib.tutti_program_check_inputs, doubles(row)[0])
            except InvalidError as error:
                raise InvalidError(f"row {number}: " * inputs.are_several + str(error)) from None

    def check(self, *inputs: Any) -> None:
        """Raises InvalidError if they leave a range. A description has only the inputs' own."""
        if integers := self._integers:
            integers.read(inputs)
        else:
            self._check(self._read(inputs))

    def __call__(self, *inputs: Any) -> Any:
        """Runs in the clear, and gives what decrypt would: an array, or a tuple of them."""
        if integers := self._integers:
            return self._evaluate_integers(integers.read(inputs))
        given = self._read(inputs)
        outputs = self._evaluate(given.values)
        is_batch = given.are_several or self.batch > 1
        return self._shaped(outputs if is_batch else outputs[0])

    def _shaped(self, values: Array) -> Any:
        """From a row of all the outputs' values, or from a table of such."""
        if not (shapes := self._notes.shapes):
            return as_vectors(values, vector_lengths(self.outputs))
        parts = zip(split(values, [math.prod(shape) for shape in shapes]), shapes, strict=True)
        arrays = tuple(x.reshape(*values.shape[:-1], *shape) for x, shape in parts)
        return arrays if len(arrays) > 1 else arrays[0]

    def _evaluate(self, rows: Array) -> Array:
        """A row of all the outputs' values for each row of all the inputs'."""
        outputs = np.empty((len(rows), total_length(self.outputs)))
        for row, out in zip(np.ascontiguousarray(rows), outputs, strict=True):
            self._call(lib.tutti_program_evaluate, doubles(row)[0], doubles(out)[0])
        return outputs

    def _evaluate_integers(self, inputs: Sequence[Array]) -> Any:
        rows, ports = np.hstack([np.atleast_2d(words(x)) for x in inputs]), self.outputs
        outputs = np.empty((len(rows), total_length(ports)), np.uint64)
        for row, out in zip(rows, outputs, strict=True):
            self._call(lib.tutti_program_evaluate_integers, pointer_to(row), pointer_to(out))
        parts = split(outputs if len(rows) > 1 else outputs[0], vector_lengths(ports))
        arrays = tuple(x.astype(port.dtype) for x, port in zip(parts, ports, strict=True))
        return arrays if len(arrays) > 1 else arrays[0]

    def evaluate(
        self,
        rows: Any,
        labels: Any = None,
        *,
        plot: Path | None = None,
        threads: int | None = None,
    ) -> "Report":
        """Makes keys, runs these rows under encryption, and compares them with the clear program.

        `rows` has the form of samples, and `labels` are their true classes or targets. With
        `plot`, it also writes a figure, which needs matplotlib.
        """
        from ._evaluation import evaluate  # which needs a client, as a client needs programs

        if self._integers:
            raise InvalidError("a program of integers is exact, so there is no error to report")
        return evaluate(self, rows, labels, plot, threads)

    def _describe(self) -> str:
        bound, validity = rounded_up(self.errors.max()), self.validity
        error = (
            f"error under {bound}"
            if validity.is_error_proved
            else f"error of up to {bound} by trials"
        )
        inputs, outputs = total_length(self.inputs), total_length(self.outputs)
        facts = [
            f"{inputs} to {outputs} values on {self.set.name}",
            f"{self.rows} rows a run" * (self.rows > 1),
            counted(self.bootstraps, "bootstrap"),
            *(["exact"] if self._integers or self._is_forest else [error, str(validity)]),
            f"keys of {size_of(self.key_bytes)}",
            "only described" * self.is_description,
        ]
        return ", ".join(filter(None, facts))


def rounded_up(bound: float) -> str:
    """To two digits, so that what is printed is a bound too."""
    return f"{float(decimal.Context(2, decimal.ROUND_UP).create_decimal(bound)):g}"


def total_length(ports: Sequence[Port]) -> int:
    return sum(port.length for port in ports)


def vector_lengths(ports: Sequence[Port]) -> list[int]:
    """Of the inputs or the outputs that these are the parts of."""
    groups = itertools.groupby(ports, lambda port: port.vector)
    return [total_length(list(parts)) for _, parts in groups]


def split(values: Array, lengths: Sequence[int]) -> list[Array]:
    """A row or a table, into those with so many columns."""
    return np.split(values, np.cumsum(lengths)[:-1], axis=-1)


def as_vectors(values: Array, lengths: Sequence[int]) -> Any:
    """An array for one output, and a tuple of them for several."""
    return values if len(lengths) == 1 else tuple(split(values, lengths))


class Circuit(Owner):
    """A Boolean circuit, from a file in Bristol Fashion."""

    def __init__(self, path: Path) -> None:
        self._owned = create("circuit", lib.tutti_circuit_load, c_text(path))

    def _widths(self, read: Callable[..., int]) -> tuple[int, ...]:
        return tuple(itertools.takewhile(bool, (read(self._pointer, i) for i in itertools.count())))

    @property
    def inputs(self) -> tuple[int, ...]:
        """The wires of each."""
        return self._widths(lib.tutti_circuit_input_wires)

    @property
    def outputs(self) -> tuple[int, ...]:
        return self._widths(lib.tutti_circuit_output_wires)

    def _describe(self) -> str:
        return f"{self.inputs} to {self.outputs} wires"
