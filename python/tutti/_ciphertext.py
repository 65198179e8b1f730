"""Ciphertexts, and the operations that run at once."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Array, common_length, doubles, numbers
from ._calls import Path, Pointer, c_text, call, create, patiently, text_of
from ._errors import MismatchError
from ._native import ffi, lib
from ._owner import Owner, Stored, counted
from ._sets import Set
from ._vector import Vector
from ._whole import plain_operand

if TYPE_CHECKING:
    from ._server import Server
    from ._tables import Rule, Table


def empty() -> Pointer:
    return create("ciphertext", lib.tutti_ciphertext_create)


def _holds_ciphertexts(x: object) -> bool:
    if isinstance(x, np.ndarray):
        return x.dtype == object and any(isinstance(each, Ciphertext) for each in x.flat)
    return isinstance(x, list) and any(isinstance(each, Ciphertext) for each in x)


def _as_element(x: object) -> object:
    """A ciphertext as an array without axes, which numpy broadcasts as it does a number."""
    return np.array(x, object) if isinstance(x, Ciphertext) else x


class Ciphertext(Stored, Vector):
    """Encrypted values. It never changes, and computes once a server has received it.

    To numpy, it is one element of any list or array that holds it.
    """

    _server: Server | None = None

    def __init__(self) -> None:
        raise TypeError("a ciphertext comes from Client.encrypt or Ciphertext.load")

    @classmethod
    def _of(cls, pointer: Pointer) -> Ciphertext:
        from ._integers import Integers  # which derives from this class

        x = object.__new__(Integers if lib.tutti_ciphertext_type(pointer) else Ciphertext)
        x._owned = pointer
        return x

    @classmethod
    def _result(cls, pointer: Pointer, server: Server | None) -> Ciphertext:
        result = cls._of(pointer)
        result._server = server
        return result

    @classmethod
    def load(cls, path: Path, *, insecure: bool = False) -> Ciphertext:
        pointer = empty()
        call(lib.tutti_ciphertext_load, c_text(path), pointer)
        return cls._of(pointer)

    def _save(self, path: Pointer, chosen: Pointer) -> None:
        call(lib.tutti_ciphertext_save, self._pointer, path, chosen)

    @classmethod
    def from_bytes(cls, content: bytes) -> Ciphertext:
        pointer, buffer = empty(), ffi.from_buffer(content)
        call(lib.tutti_ciphertext_read, buffer, len(buffer), pointer)
        return cls._of(pointer)

    def __bytes__(self) -> bytes:
        content = bytearray(self.nbytes)
        call(lib.tutti_ciphertext_write, self._pointer, ffi.from_buffer(content), len(content))
        return bytes(content)

    def __reduce__(self) -> tuple[Any, ...]:
        return Ciphertext.from_bytes, (bytes(self),)

    @property
    def set(self) -> Set:
        return Set._of_object(lib.tutti_ciphertext_set, self._pointer)

    def __len__(self) -> int:
        return int(lib.tutti_ciphertext_count(self._pointer)) // (1 + self.set.is_complex)

    @property
    def nbytes(self) -> int:
        """In its file and on a network."""
        return int(lib.tutti_ciphertext_bytes(self._pointer))

    @property
    def _shape_in_rows(self) -> tuple[int, ...]:
        """Only integers and a forest's ciphertexts hold several rows."""
        rows, length = lib.tutti_ciphertext_rows(self._pointer), Ciphertext.__len__(self)
        return (rows, length) if rows > 1 else (length,)

    @property
    def levels(self) -> int:
        """The multiplications that are left before a bootstrap."""
        return int(lib.tutti_ciphertext_levels(self._pointer))

    @property
    def error(self) -> float:
        """A bound on the worst value's error. NaN if it is unknown."""
        return float(lib.tutti_ciphertext_error(self._pointer))

    @property
    def bits(self) -> float:
        """By which that error lies below the range's magnitude."""
        return float(lib.tutti_ciphertext_precision(self._pointer))

    @property
    def range(self) -> tuple[float, float]:
        """What follows from the inputs' ranges, which are [-1, 1] unless they were stated."""
        ends = ffi.new("double[2]")
        lib.tutti_ciphertext_range(self._pointer, ends, ends + 1)
        return ends[0], ends[1]

    @property
    def weight(self) -> float:
        """Of integers: their error, in units of a table's."""
        return float(lib.tutti_ciphertext_weight(self._pointer))

    @property
    def warning(self) -> str | None:
        """Why decryption would refuse it."""
        return text_of(lib.tutti_ciphertext_warning(self._pointer)) or None

    def _describe(self) -> str:
        set = self.set
        if set.has_gates:
            return f"{counted(len(self), 'bit')} on {set.name}"
        if set.has_words:
            rows = lib.tutti_ciphertext_rows(self._pointer)
            return f"{counted(rows, 'row')} for a forest on {set.name}"
        quality = "unknown bits" if math.isnan(self.bits) else f"about {self.bits:.1f} bits"
        if set.modulus:
            quality = f"modulo {set.modulus}, weight {self.weight:.2g}"
        levels = counted(self.levels, "level")
        return f"{counted(len(self), 'value')} on {set.name}, {levels}, {quality}"

    def _refuse(self, what: str) -> NoReturn:
        remedy = "give bootstrap a table" if self.set.modulus else "see tutti.compile"
        raise TypeError(f"{what} cannot work on a ciphertext; decrypt it, or {remedy}")

    def _server_with(self, *operands: object) -> Server:
        for x in (self, *operands):
            if isinstance(x, Ciphertext) and x._server is not None:
                return x._server
        raise MismatchError("this ciphertext has no keys to compute with; use server.receive(x)")

    def _run(self, function: Callable[..., int], *arguments: object) -> Ciphertext:
        """One of the library's operations, whose first operand this is."""
        server, out = self._server_with(*arguments), empty()
        given = [x._pointer if isinstance(x, Ciphertext) else x for x in (self, *arguments)]
        call(function, *server._context, *given, out)
        return self._result(out, server)

    def _on_integers(self, name: str, *operands: object) -> Any:
        """One of the library's operators on integers, of whose operands this is one."""
        server, out = self._server_with(*operands), empty()
        fields = [
            {"encrypted": x._pointer} if isinstance(x, Ciphertext) else {"plain": plain_operand(x)}
            for x in operands
        ]
        context = server._context

        def compute() -> None:
            given = ffi.new("tutti_operand[]", fields)
            call(lib.tutti_operate, *context, c_text(name), given, len(fields), out)

        patiently("computing", compute)
        return Ciphertext._result(out, server)

    def _compare(self, name: str, *operands: object) -> Any:
        if self.set.has_gates or not self.set.modulus:
            return super()._compare(name, *operands)
        return self._on_integers(name, *operands)

    def _checked(self) -> Ciphertext:
        """The same values, from an operation that refuses those of another secret."""
        if self.set.has_words:  # Only a forest computes on it, and that checks the secret.
            return self
        return ~~self if self.set.has_gates else self._run(lib.tutti_lower, self.levels)

    def _plain(self, values: object) -> Array:
        return numbers(values, is_complex=self.set.is_complex)

    def _spread(self, length: int, server: Server) -> Ciphertext:
        """A single value goes to every slot, to meet a longer operand."""
        is_spread = lib.tutti_ciphertext_unused_slots(self._pointer) == lib.TUTTI_UNUSED_COPIES
        return (
            self if len(self) == length or is_spread else server.receive(self)._run(lib.tutti_total)
        )

    def _with_ciphertext(self, function: Callable[..., int], other: Ciphertext) -> Ciphertext:
        server, length = self._server_with(other), common_length(len(self), len(other))
        return self._spread(length, server)._run(function, other._spread(length, server))

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **keywords: Any) -> Any:
        if any(map(_holds_ciphertexts, inputs)):
            return getattr(ufunc, method)(*map(_as_element, inputs), **keywords)
        return super().__array_ufunc__(ufunc, method, *inputs, **keywords)

    def _combine(self, name: str, other: object) -> Ciphertext:
        if isinstance(other, Ciphertext):
            return self._with_ciphertext(getattr(lib, f"tutti_{name}"), other)
        if _holds_ciphertexts(other):
            return getattr(np, name)(self, other)  # type: ignore[no-any-return]
        values = self._plain(other)
        length = common_length(len(self), values.size)
        if values.size == 1 and not values.imag.any():
            return self._run(getattr(lib, f"tutti_{name}_constant"), values.real.item())
        x = self._spread(length, self._server_with())
        return x._run(getattr(lib, f"tutti_{name}_plain"), *doubles(np.resize(values, length)))

    def _add(self, other: object) -> Ciphertext:
        return self._combine("add", other)

    def _multiply(self, other: object) -> Ciphertext:
        return self._combine("multiply", other)

    def __sub__(self, other: object) -> Ciphertext:
        if isinstance(other, Ciphertext):
            return self._with_ciphertext(lib.tutti_subtract, other)
        return (
            self._combine("subtract", other)
            if _holds_ciphertexts(other)
            else super().__sub__(other)
        )

    def _times(self, matrix: object) -> Ciphertext:
        return Matrix(np.asarray(matrix)) @ self

    def _apply(self, function: str | Callable[[float], float], error: float) -> Ciphertext:
        if not self.set.has_tables or error:
            name = function if isinstance(function, str) else "a function"
            raise TypeError(f"{name} needs tutti.compile, or a set with tables and no error=")
        return self.bootstrap(function)

    def sum(self) -> Ciphertext:
        return self if len(self) == 1 else self._run(lib.tutti_total)

    def rotate(self, steps: int) -> Ciphertext:
        """Value j becomes value j + steps, cyclically. Spends a level unless the slots are full."""
        return self._run(lib.tutti_rotate_values, operator.index(steps) % len(self))

    def conjugate(self) -> Ciphertext:
        return self._run(lib.tutti_conjugate)

    def chebyshev(
        self, coefficients: ArrayLike, interval: tuple[float, float] = (-1, 1)
    ) -> Ciphertext:
        """The sum of coefficients[k] T_k(t), where t maps the interval onto [-1, 1]."""
        low, high = interval
        return self._run(lib.tutti_chebyshev, *doubles(numbers(coefficients)), low, high)

    def within(self, low: float, high: float, *, error: float | None = None) -> Ciphertext:
        """The same values, with a range, and perhaps an error, that you know to hold."""
        copy = Ciphertext.from_bytes(bytes(self))
        if error is not None:
            call(lib.tutti_ciphertext_state_error, copy._pointer, error)
        call(lib.tutti_ciphertext_state_range, copy._pointer, low, high)
        copy._server = self._server
        return copy

    def bootstrap(self, table: Rule | Table | None = None) -> Ciphertext:
        """Gives back all levels, and applies any table. A range beyond [-1, 1] needs a level."""
        return self._server_with().bootstrap([self], table)[0]

    def _gate(self, table: int, *others: object) -> Ciphertext:
        return self._server_with(*others).gate(table, self, *others)

    def _binary_gate(self, table: int, other: object) -> Ciphertext:
        if isinstance(other, Ciphertext):
            return self._gate(table, other)
        if not isinstance(other, int | np.integer | np.bool_) or other not in (0, 1):
            raise TypeError("a gate takes ciphertexts, or a plain 0 or 1")
        return self._gate(table >> 2 * int(other) & 0b11)

    def __and__(self, other: object) -> Ciphertext:
        return self._binary_gate(0b1000, other)

    def __or__(self, other: object) -> Ciphertext:
        return self._binary_gate(0b1110, other)

    def __xor__(self, other: object) -> Ciphertext:
        return self._binary_gate(0b0110, other)

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__

    def __invert__(self) -> Ciphertext:
        return self._gate(0b01)


class Matrix(Owner):
    """A plain matrix that keeps its encodings, so that only its first product pays for them."""

    def __init__(self, entries: ArrayLike) -> None:
        array = np.atleast_2d(numbers(entries, 2))
        self._owned = create("matrix", lib.tutti_matrix_create, doubles(array)[0], *array.shape)
        self.shape: tuple[int, ...] = array.shape

    def __matmul__(self, x: Ciphertext) -> Ciphertext:
        if not isinstance(x, Ciphertext):
            return NotImplemented
        server, out = x._server_with(), empty()
        arguments = *server._context, self._pointer, x._pointer, out
        patiently("multiplying", call, lib.tutti_matvec, *arguments)
        return x._result(out, server)

    def _describe(self) -> str:
        return " x ".join(map(str, self.shape))
