"""Encrypted arrays of exact integers, whose operators run at once."""

from __future__ import annotations

from typing import Any

from ._calls import call, options, patiently
from ._ciphertext import Ciphertext, empty
from ._graph import Graph
from ._native import lib
from ._operators import Exact
from ._whole import DType, dtype_of


class Integers(Exact, Ciphertext):  # type: ignore[misc]
    """A ciphertext with a type of NumPy's, and with that type's arithmetic."""

    @property
    def dtype(self) -> DType:
        return dtype_of(lib.tutti_ciphertext_type(self._pointer))

    @property
    def shape(self) -> tuple[int, ...]:
        return self._shape_in_rows

    def _describe(self) -> str:
        return f"{' x '.join(map(str, self.shape))} of {self.dtype} on {self.set.name}"

    def _checked(self) -> Any:
        return self.astype(self.dtype)

    _on_integers = Ciphertext._on_integers

    def _slice(self, first: int, length: int) -> Any:
        server, out, graph = self._server_with(), empty(), Graph(())
        x = graph.add("integer_input", lib.tutti_ciphertext_type(self._pointer), self.shape[-1])
        graph.add("output", graph.add("slice", x, first, length))
        target = options("compile_options", set=lib.tutti_keys_set(server._pointer))
        call(lib.tutti_program_compile, graph.pointer, target)
        arguments = *server._context, graph.pointer, [self._pointer], 1, [out], 1
        patiently("computing", call, lib.tutti_program_run, *arguments)
        return Ciphertext._result(out, server)
