"""Compiled programs, and Boolean circuits."""

import dataclasses
import itertools
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Array, doubles
from ._calls import Callback, Path, Pointer, c_text, call, create, options, text_of
from ._columns import Argument, Names, arguments_with, name_of_value, read_inputs
from ._errors import InvalidError
from ._native import ffi, lib
from ._owner import Owner, Stored, counted, file_bytes, from_file_bytes
from ._sets import Set

if TYPE_CHECKING:
    from typing_extensions import Self


@dataclasses.dataclass(frozen=True)
class Port:
    """An input or an output. An output's error is predicted for its worst value."""

    length: int
    low: float
    high: float
    error: float


class Program(Stored):
    """A whole computation, with its set. Its description is all that a client needs."""

    _callbacks: Sequence[Callback] = ()
    _arguments: Sequence[Argument] | None = None  # which a file does not keep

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
        """A file has no names of columns, so named inputs need the saved program's `columns`."""
        chosen = options("load_options", allow_insecure=bool(insecure))
        program = cls._of(create("program", lib.tutti_program_load, c_text(path), chosen))
        if columns is not None:
            program._arguments = arguments_with(columns)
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

    @property
    def columns(self) -> tuple[Names | None, ...] | None:
        """For each argument, any names of its values in their order. None once a file lost them."""
        return None if self._arguments is None else tuple(x.columns for x in self._arguments)

    @property
    def is_description(self) -> bool:
        return bool(lib.tutti_program_is_description(self._pointer))

    @property
    def set(self) -> Set:
        return Set._of_object(lib.tutti_program_set, self._pointer)

    def _ports(self, read: Callable[..., bool]) -> tuple[Port, ...]:
        port = ffi.new("tutti_port *")
        indices = itertools.takewhile(lambda i: read(self._pointer, i, port), itertools.count())
        return tuple(Port(port.length, port.low, port.high, port.error) for _ in indices)

    @property
    def inputs(self) -> tuple[Port, ...]:
        """One for each ciphertext, of which a long input has several."""
        return self._ports(lib.tutti_program_input_port)

    @property
    def outputs(self) -> tuple[Port, ...]:
        return self._ports(lib.tutti_program_output_port)

    @property
    def bootstraps(self) -> int:
        return int(lib.tutti_program_cost_of(self._pointer).bootstraps)

    @property
    def key_bytes(self) -> int:
        """Of the key file."""
        return int(lib.tutti_program_cost_of(self._pointer).key_bytes)

    @property
    def milliseconds(self) -> float:
        """Predicted, for one typical core."""
        return float(lib.tutti_program_cost_of(self._pointer).milliseconds)

    @property
    def passes(self) -> str | None:
        """What each pass of the compiler did. A description has none."""
        return text_of(lib.tutti_program_passes(self._pointer)) or None

    def _read(self, inputs: Sequence[ArrayLike]) -> list[Array]:
        """Each must end where one of the program's inputs does."""
        arrays = read_inputs(inputs, self._arguments)
        given, wanted = [len(array) for array in arrays], [port.length for port in self.inputs]
        ends = set(itertools.accumulate(wanted))
        if sum(given) != sum(wanted) or not ends.issuperset(itertools.accumulate(given)):
            parts = f", in parts of {wanted}" if len(wanted) > 1 else ""
            lengths = " + ".join(map(str, given)) or "none"
            raise InvalidError(
                f"the program takes {counted(sum(wanted), 'value')}{parts}, not {lengths}"
            )
        return arrays

    def _joined(self, inputs: Sequence[ArrayLike]) -> Array:
        """All their values, which must lie in the ranges of the program's inputs."""
        arrays = self._read(inputs)
        values = np.concatenate(arrays)
        lows, highs = input_ranges(self.inputs)
        for i in np.flatnonzero((values < lows) | (values > highs)):
            name = name_of_value(int(i), [len(array) for array in arrays], self._arguments)
            raise InvalidError(
                f"{name} is {values[i]:g}, outside the range [{lows[i]:g}, {highs[i]:g}] that the "
                "program takes; compile it with samples that reach so far, or a wider margin"
            )
        return values

    def _in_the_clear(self, function: Callable[..., int], *arguments: object) -> None:
        try:
            call(function, self._pointer, *arguments)
        finally:
            for callback in self._callbacks:
                callback.raise_failure()

    def check(self, *inputs: ArrayLike) -> None:
        """Raises InvalidError if they leave a range. A description has only the inputs' own."""
        self._in_the_clear(lib.tutti_program_check_inputs, doubles(self._joined(inputs))[0])

    def __call__(self, *inputs: ArrayLike) -> Any:
        """Runs in the clear, and gives an array, or a tuple of them."""
        (outputs,) = self._evaluate(np.concatenate(self._read(inputs))[None])
        parts = split_among(self.outputs, outputs)
        return parts[0] if len(parts) == 1 else tuple(parts)

    def _evaluate(self, rows: Array) -> Array:
        """A row of all the outputs' values for each row of all the inputs'."""
        outputs = np.empty((len(rows), sum(port.length for port in self.outputs)))
        for row, out in zip(np.ascontiguousarray(rows), outputs, strict=True):
            self._in_the_clear(lib.tutti_program_evaluate, doubles(row)[0], doubles(out)[0])
        return outputs

    def _describe(self) -> str:
        lengths = (sum(port.length for port in ports) for ports in (self.inputs, self.outputs))
        error = max(port.error for port in self.outputs)
        return (
            f"{' to '.join(map(str, lengths))} values on {self.set.name}, "
            f"{counted(self.bootstraps, 'bootstrap')}, error under {error:.2g}, "
            f"keys of {self.key_bytes / 2**20:.0f} MiB{', only described' * self.is_description}"
        )


def input_ranges(ports: Sequence[Port]) -> Array:
    """The low ends of all their values, over the high ends."""
    ends = [(port.low, port.high) for port in ports]
    return np.repeat(ends, [port.length for port in ports], axis=0).T


def split_among(ports: Sequence[Port], values: Array) -> list[Array]:
    return np.split(values, np.cumsum([port.length for port in ports])[:-1])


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
