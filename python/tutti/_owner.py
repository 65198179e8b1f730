"""What the objects that own memory of the library share."""

import pathlib
import tempfile
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from ._calls import Path, Pointer, c_text, options
from ._errors import InvalidError

if TYPE_CHECKING:
    from typing_extensions import Self

T = TypeVar("T")
S = TypeVar("S", bound="Stored")


class Owner:
    """Closing drops a reference, so whatever still uses the memory keeps it."""

    _owned: Pointer = None

    @classmethod
    def _of(cls, pointer: Pointer) -> "Self":
        owner = object.__new__(cls)
        owner._owned = pointer
        return owner

    @property
    def _pointer(self) -> Pointer:
        pointer = self._owned
        if pointer is None:
            raise InvalidError(f"this {type(self).__name__} object is closed")
        return pointer

    def close(self) -> None:
        """Gives up its memory now, and not when it is collected."""
        self._owned = None

    def __enter__(self) -> "Self":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _describe(self) -> str:
        return ""

    def __repr__(self) -> str:
        description = "closed" if self._owned is None else self._describe()
        return f"<tutti.{type(self).__name__}{description and ': '}{description}>"

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError(f"a {type(self).__name__} cannot be pickled; make one in each process")


class Stored(Owner):
    """One that has a file, whose bytes are also its pickle."""

    def save(self, path: Path, *, overwrite: bool = False) -> None:
        """Writes the file that the tutti command reads."""
        self._save(c_text(path), options("save_options", overwrite=bool(overwrite)))

    def _save(self, path: Pointer, chosen: Pointer) -> None:
        raise NotImplementedError

    @classmethod
    def load(cls, path: Path, *, insecure: bool = False) -> "Self":
        raise NotImplementedError

    @classmethod
    def _from_pickle(cls, content: bytes) -> "Self":
        """Only a reader can allow a set that is not safe, and a pickle has no way to ask."""
        return from_file_bytes(cls, content, insecure=False)

    def __copy__(self) -> "Self":
        """Another handle of the same object, which never changes. It is closed on its own."""
        handle = self._of(self._pointer)
        handle.__dict__.update(self.__dict__)
        return handle

    def __deepcopy__(self, _: object) -> "Self":
        return self.__copy__()

    def __reduce__(self) -> tuple[Any, ...]:
        return unpickle, (type(self), file_bytes(self.save))


def file_bytes(save: Callable[[Path], None]) -> bytes:
    with tempfile.TemporaryDirectory(prefix="tutti-") as folder:
        path = pathlib.Path(folder, "file")
        save(path)
        return path.read_bytes()


def unpickle(kind: type[S], content: bytes) -> S:
    return kind._from_pickle(content)


def from_file_bytes(kind: type[S], content: bytes, *, insecure: bool) -> S:
    with tempfile.TemporaryDirectory(prefix="tutti-") as folder:
        path = pathlib.Path(folder, "file")
        path.write_bytes(content)
        return kind.load(path, insecure=insecure)


def expect(value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise TypeError(f"expected a tutti.{kind.__name__}, not {type(value).__name__}")
    return value


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def size_of(count: int) -> str:
    return f"{count / 2**20:.0f} MiB" if count >= 2**20 else f"{count / 2**10:.0f} KiB"
