"""Evaluation keys."""

from typing import TYPE_CHECKING

from ._calls import Path, Pointer, c_text, call, create, options, patiently, runtime
from ._native import lib
from ._owner import Stored, from_file_bytes, size_of
from ._sets import Set

if TYPE_CHECKING:
    from typing_extensions import Self


class Keys(Stored):
    """What a server needs to compute. They do not reveal the secret."""

    def __init__(self) -> None:
        raise TypeError("keys come from Client.make_keys or Keys.load")

    @classmethod
    def load(cls, path: Path, *, insecure: bool = False, threads: int | None = None) -> "Self":
        arguments = (
            runtime(threads),
            c_text(path),
            options("load_options", allow_insecure=bool(insecure)),
        )
        keys = cls._of(patiently("loading keys", create, "keys", lib.tutti_keys_load, *arguments))
        keys.set._warn_of_keys(lib.tutti_keys_are_for_tests(keys._pointer))
        return keys

    @classmethod
    def _from_pickle(cls, content: bytes) -> "Self":
        """Computing with another's weak keys exposes nothing, and they never allow their set."""
        return from_file_bytes(cls, content, insecure=True)

    def _save(self, path: Pointer, chosen: Pointer) -> None:
        patiently("saving keys", call, lib.tutti_keys_save, runtime(1), self._pointer, path, chosen)

    @property
    def set(self) -> Set:
        return Set._of_object(lib.tutti_keys_set, self._pointer)

    @property
    def nbytes(self) -> int:
        """In memory, which is about twice their file."""
        return int(lib.tutti_keys_memory(self._pointer))

    def _describe(self) -> str:
        return f"{self.set.name}, {size_of(self.nbytes)}"
