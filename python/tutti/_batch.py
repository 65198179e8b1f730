"""Any number of encrypted rows for one program."""

import itertools
from typing import TYPE_CHECKING, Any

from ._bundle import Bundle, received
from ._calls import Path, Pointer, c_text, call, create, patiently
from ._ciphertext import Ciphertext
from ._native import ffi, lib
from ._owner import Stored, counted, size_of
from ._sets import Set

if TYPE_CHECKING:
    from typing_extensions import Self


class Batch(Stored):
    """A program's inputs or results, for each row of a table. It never changes."""

    def __init__(self) -> None:
        raise TypeError("a batch comes from Client.encrypt of a table, or from Batch.load")

    @classmethod
    def load(cls, path: Path, *, insecure: bool = False) -> "Self":
        return cls._of(patiently("loading", create, "batch", lib.tutti_batch_load, c_text(path)))

    def _save(self, path: Pointer, chosen: Pointer) -> None:
        patiently("saving", call, lib.tutti_batch_save, self._pointer, path, chosen)

    @classmethod
    def from_bytes(cls, content: bytes) -> "Self":
        buffer = ffi.from_buffer(content)
        return cls._of(create("batch", lib.tutti_batch_read, buffer, len(buffer)))

    def __bytes__(self) -> bytes:
        content = bytearray(self.nbytes)
        call(lib.tutti_batch_write, self._pointer, ffi.from_buffer(content), len(content))
        return bytes(content)

    def __reduce__(self) -> tuple[Any, ...]:
        return Batch.from_bytes, (bytes(self),)

    @property
    def set(self) -> Set:
        return Set._of_object(lib.tutti_batch_set, self._pointer)

    def __len__(self) -> int:
        return int(lib.tutti_batch_rows(self._pointer))

    @property
    def shape(self) -> tuple[int, int]:
        """Its rows, and the values in each."""
        return len(self), int(lib.tutti_batch_columns(self._pointer))

    @property
    def nbytes(self) -> int:
        """In memory, in its file and on a network alike."""
        return int(lib.tutti_batch_bytes(self._pointer))

    @property
    def has_results(self) -> bool:
        """Whether a program has run on it."""
        return bool(lib.tutti_batch_has_results(self._pointer))

    @property
    def _vector_lengths(self) -> list[int]:
        lengths = (lib.tutti_batch_vector_length(self._pointer, i) for i in itertools.count())
        return list(itertools.takewhile(bool, lengths))

    def _describe(self) -> str:
        rows, columns = self.shape
        values = counted(columns, "result" if self.has_results else "value")
        return f"{counted(rows, 'row')} of {values} on {self.set.name}, {size_of(self.nbytes)}"


def encrypted(x: object) -> Batch | Bundle | Ciphertext:
    """From any of those, a sequence of ciphertexts, or their bytes."""
    if isinstance(x, bytes | bytearray | memoryview):
        start = bytes(x[:16])
        if lib.tutti_file_kind_of(start, len(start)) == lib.TUTTI_FILE_BATCH:
            return Batch.from_bytes(x)  # type: ignore[arg-type]
    return x if isinstance(x, Batch) else received(x)
