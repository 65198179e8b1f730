"""Several ciphertexts that travel as one, in bytes or in a folder."""

from __future__ import annotations

import os
import pathlib
from typing import NoReturn

from ._calls import Path
from ._ciphertext import Ciphertext
from ._errors import InvalidError
from ._owner import expect


class Bundle(tuple[Ciphertext, ...]):
    """The ciphertexts of a program's several inputs or outputs, or of one long input."""

    def __bytes__(self) -> bytes:
        return b"".join(map(bytes, self))

    def _refuse(self, _: object) -> NoReturn:
        raise TypeError("a Bundle has no arithmetic; run its program, or take one of its parts")

    __add__ = __mul__ = __rmul__ = _refuse

    def save(self, folder: Path, *, overwrite: bool = False) -> None:
        """As files whose names sort in order, for `tutti run PROGRAM FOLDER/*.ct`."""
        os.makedirs(folder, exist_ok=True)
        for i, x in enumerate(self):
            x.save(pathlib.Path(folder, f"{i:04}.ct"), overwrite=overwrite)
        for stale in _bundled_files(folder)[len(self) :]:
            stale.unlink()

    @classmethod
    def load(cls, folder: Path) -> Bundle:
        if not (files := _bundled_files(folder)):
            raise InvalidError(f"{folder} holds no bundle of ciphertexts")
        return cls(map(Ciphertext.load, files))


def _bundled_files(folder: Path) -> list[pathlib.Path]:
    return sorted(pathlib.Path(folder).glob("[0-9][0-9][0-9][0-9].ct"))


def received(x: object) -> Ciphertext | Bundle:
    """From a ciphertext, a sequence of them, or the bytes of either."""
    if isinstance(x, bytes | bytearray | memoryview):
        rest, parts = memoryview(x), list[Ciphertext]()
        while rest or not parts:
            length = int.from_bytes(rest[16:24], "little")  # in every file's header
            parts.append(Ciphertext.from_bytes(bytes(rest[: length or None])))
            rest = rest[length:]
        return parts[0] if len(parts) == 1 else Bundle(parts)
    if isinstance(x, tuple | list):
        return Bundle(expect(each, Ciphertext) for each in x)
    return expect(x, Ciphertext)
