"""The one who computes."""

import copy
import operator
from collections.abc import Iterable, Sequence
from typing import Any, overload

from ._batch import Batch, encrypted
from ._bundle import Bundle
from ._calls import Path, Pointer, c_text, call, create, options, patiently, runtime
from ._ciphertext import Ciphertext, empty
from ._errors import InvalidError
from ._keys import Keys
from ._native import ffi, lib
from ._owner import Owner, counted, expect
from ._program import Circuit, Program
from ._sets import Set
from ._tables import Rule, Table, as_table

QUICK_DEGREE = 2**13  # of rings whose bootstrap takes a tenth of a second or so


class Server(Owner):
    """Computes with a client's keys.

    By default it pins a worker to each physical core. A number of `threads` is not pinned, so that
    several processes can share a machine.
    """

    def __init__(self, keys: Keys, *, threads: int | None = None) -> None:
        self._owned, self._threads = expect(keys, Keys)._pointer, threads
        call(lib.tutti_keys_place, *self._context)

    @property
    def _context(self) -> tuple[Pointer, Pointer]:
        """The first two arguments of every operation."""
        return runtime(self._threads), self._pointer

    @property
    def set(self) -> Set:
        return Set._of_object(lib.tutti_keys_set, self._pointer)

    def __reduce__(self) -> tuple[Any, ...]:
        return _with_threads, (Keys._of(self._pointer), self._threads)

    def _describe(self) -> str:
        return f"{self.set.name}, {lib.tutti_runtime_threads(runtime(self._threads))} threads"

    @overload
    def receive(self, x: Ciphertext) -> Ciphertext: ...
    @overload
    def receive(self, x: Batch | Sequence[Ciphertext] | bytes) -> Any: ...

    def receive(self, x: object) -> Any:
        """The same values, on which operators work. Refuses those of another secret."""
        x = encrypted(x)
        if isinstance(x, Batch):  # on which only its program works, and that checks the secret
            return x
        if isinstance(x, Bundle):
            return Bundle(self.receive(each) for each in x)
        own = copy.copy(x)
        own._server = self
        return own._checked()

    def bootstrap(
        self, inputs: Iterable[Ciphertext], *tables: Rule | Table | None
    ) -> list[Ciphertext]:
        """Several at once: with no table, with one for all, or with one for each."""
        x = [expect(each, Ciphertext) for each in inputs]
        if x and all(hasattr(each, "dtype") for each in x) and not any(tables):
            return [self.receive(each).bootstrap() for each in x]
        pointers, out = [each._pointer for each in x], [empty() for _ in x]
        arguments: tuple[Any, ...]
        if len(tables) == 0 or (len(tables) == 1 and tables[0] is None):
            arguments = lib.tutti_bootstrap_batch, *self._context, pointers, out, len(x)
        elif len(tables) in (1, len(x)):
            made = [as_table(self.set, _identity if t is None else t)._pointer for t in tables]
            made *= len(x) // len(made)
            arguments = lib.tutti_lookup_batch, *self._context, made, pointers, out, len(x)
        else:
            raise InvalidError(f"there are {len(tables)} tables for {len(x)} ciphertexts")
        # A thread of its own, from which Ctrl-C can return, would slow the shortest bootstraps.
        if len(x) == 1 and lib.tutti_set_degree(lib.tutti_keys_set(self._pointer)) <= QUICK_DEGREE:
            call(*arguments)
        elif x:
            patiently("bootstrapping", call, *arguments)
        return [Ciphertext._result(y, self) for y in out]

    def gate(self, table: int, *inputs: object) -> Ciphertext:
        """Bit k of `table`, where input i is bit i of k. It takes up to six."""
        pointers, out = [expect(x, Ciphertext)._pointer for x in inputs], empty()
        if not 1 <= len(pointers) <= lib.TUTTI_GATE_INPUTS:
            raise InvalidError(
                f"a gate has 1 to {lib.TUTTI_GATE_INPUTS} inputs, not {len(pointers)}"
            )
        if not 0 <= operator.index(table) < 2**2 ** len(pointers):
            raise InvalidError(f"the table of {len(pointers)} inputs has {2 ** len(pointers)} bits")
        context = self._context

        def compute() -> None:
            gate = ffi.new("tutti_gate *", (lib.TUTTI_TABLE, out, pointers, table))
            call(lib.tutti_gates, *context, gate, 1)

        patiently("computing", compute)
        return Ciphertext._result(out, self)

    def run(
        self, program: Program | Circuit, *inputs: Batch | Ciphertext | Sequence[Ciphertext] | bytes
    ) -> Any:
        """A Batch from a Batch. Otherwise a Ciphertext, or a Bundle of several.

        A circuit that gets a ciphertext for each wire also gives one for each.
        """
        x: list[Ciphertext] = []
        for given in map(encrypted, inputs):
            if isinstance(given, Batch):
                if len(inputs) > 1:
                    raise InvalidError("a batch has all of a program's inputs; give it alone")
                return self._run_batch(expect(program, Program), given)
            x += given if isinstance(given, Bundle) else [given]
        if isinstance(program, Circuit):
            function, widths = lib.tutti_circuit_run, program.outputs
            count = len(widths) if len(x) == len(program.inputs) else sum(widths)
        else:
            function, count = lib.tutti_program_run, len(expect(program, Program).outputs)
            _expect_one_sample(program, len(x))
        out = [empty() for _ in range(count)]
        ports = [each._pointer for each in x], len(x), out, count
        patiently("computing", call, function, *self._context, program._pointer, *ports)
        results = Bundle(Ciphertext._result(y, self) for y in out)
        return results[0] if count == 1 else results

    def _run_batch(self, program: Program, x: Batch) -> Batch:
        arguments = lib.tutti_batch_run, *self._context, program._pointer, x._pointer
        return Batch._of(patiently("computing", create, "batch", *arguments))

    def run_file(
        self, program: Program, inputs: Path, results: Path, *, overwrite: bool = False
    ) -> None:
        """From the file of a batch to another, in memory that does not grow with the rows."""
        arguments = (
            *self._context,
            expect(program, Program)._pointer,
            c_text(inputs),
            c_text(results),
        )
        chosen = options("save_options", overwrite=bool(overwrite))
        patiently("computing", call, lib.tutti_batch_run_file, *arguments, chosen)


def _expect_one_sample(program: Program, given: int) -> None:
    wanted = len(program.inputs)
    if given != wanted:
        are_rows = given > wanted and given % wanted == 0
        raise InvalidError(
            f"the program takes one sample, as {counted(wanted, 'ciphertext')}, not {given}"
            + f"; for {given // wanted} rows, encrypt them as one table" * are_rows
        )


def _with_threads(keys: Keys, threads: int | None) -> Server:
    return Server(keys, threads=threads)


def _identity(x: float) -> float:
    return x
