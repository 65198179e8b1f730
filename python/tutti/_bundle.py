"""Several ciphertexts that travel as one, in bytes or in a folder."""

from __future__ import annotations

import hashlib
import itertools
import os
import pathlib
import re
from typing import NoReturn

from . import _ciphertext
from ._calls import Path
from ._ciphertext import Ciphertext
from ._errors import FileError, InvalidError
from ._folders import locked, replacing_together
from ._native import lib
from ._owner import expect

# Says which of a folder's files are the parts, in the format of sha256sum.
LIST = ".tutti-bundle"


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
        place, names = pathlib.Path(folder), [_name(i) for i in range(len(self))]
        with locked(place, to_write=True):
            old = _own_files(place, names, overwrite)
            with replacing_together(place, old, [LIST, *reversed(names)]) as new:
                for name, x in zip(names, self, strict=True):
                    x.save(new / name)
                (new / LIST).write_text("".join(f"{_digest(new / n)}  {n}\n" for n in names))

    @classmethod
    def load(cls, folder: Path) -> Bundle:
        """What `save` stored, whatever else is in the folder."""
        place = pathlib.Path(folder)
        if not place.is_dir():
            raise InvalidError(f"{folder} holds no bundle of ciphertexts")
        with locked(place, to_write=False):
            listed = _listed_parts(place)
            names = _check_unlisted(place) if listed is None else _check_listed(place, listed)
            return cls(Ciphertext.load(place / name) for name in names)


vars(_ciphertext)["Bundle"] = Bundle  # where stored pickles look for it


def _name(index: int) -> str:
    return f"{index:04}.ct"


def _digest(path: pathlib.Path) -> str | None:
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else None


def _key_of(path: pathlib.Path) -> bytes | None:
    """The key's fingerprint in a ciphertext's header; None for any other file."""
    if not path.is_file():
        return None
    with path.open("rb") as file:
        header = file.read(1456)
    is_ciphertext = lib.tutti_file_kind_of(header, len(header)) == lib.TUTTI_FILE_CIPHERTEXT
    return header[1448:] if is_ciphertext else None


def _listed_parts(folder: pathlib.Path) -> dict[str, bool] | None:
    """Whether each part is still as it was saved. None if no list applies."""
    if not (folder / LIST).exists():
        return None
    intact = {}
    for i, line in enumerate((folder / LIST).read_text(errors="replace").splitlines()):
        if not re.fullmatch(f"[0-9a-f]{{64}}  {_name(i)}", line):
            raise FileError(f"'{folder / LIST}' is damaged at line {i + 1}; copy or delete it")
        intact[_name(i)] = _digest(folder / _name(i)) == line[:64]
    # The command, which keeps no list, may have written another bundle over all of them.
    is_replaced = not any(intact.values()) and all(_key_of(folder / name) for name in intact)
    return None if is_replaced else intact


def _unlisted_parts(folder: pathlib.Path) -> list[str]:
    names = map(_name, itertools.count())
    return list(itertools.takewhile(lambda name: (folder / name).exists(), names))


def _check_listed(folder: pathlib.Path, parts: dict[str, bool]) -> list[str]:
    for name, is_intact in parts.items():
        if not (folder / name).exists():
            raise FileError(f"'{folder / name}' is missing from its bundle; save or copy it again")
        if not is_intact:
            raise FileError(
                f"'{folder / name}' is not the part that was saved with the others; save or copy "
                f"the bundle again, or delete '{folder / LIST}' if you meant to replace that part"
            )
    return list(parts)


def _check_unlisted(folder: pathlib.Path) -> list[str]:
    """Without a list, only the numbers and the keys show what belongs together."""
    names = _unlisted_parts(folder)
    keys = {path.name: _key_of(path) for path in sorted(folder.glob("[0-9][0-9][0-9][0-9].ct"))}
    first = keys.get(_name(0))
    for name, key in keys.items():
        if key and name not in names and first in (key, None):
            raise FileError(
                f"'{folder}' has {name} but no {_name(len(names))}; copy the bundle again, or move "
                f"{name} away if it is no part of it"
            )
        if key and name in names and first not in (key, None):
            raise FileError(f"'{folder}' mixes bundles: {name} has another key than {_name(0)}")
    if not names:
        raise InvalidError(f"{folder} holds no bundle of ciphertexts")
    return names


def _own_files(folder: pathlib.Path, names: list[str], overwrite: bool) -> list[str]:
    """Those that a save of `names` replaces or deletes. It refuses to touch any other."""
    listed = _listed_parts(folder)
    if listed is not None:
        own = [n for n in listed if listed[n] or (n in names and (folder / n).is_file())]
    else:
        keys = {name: _key_of(folder / name) for name in _unlisted_parts(folder)}
        own = [n for n, key in keys.items() if key and (n in names or key == keys[_name(0)])]
    for name in names:
        if name not in own and os.path.lexists(folder / name):
            raise InvalidError(f"'{folder / name}' exists, and is no part of a bundle; move it")
    if own and not overwrite:
        raise InvalidError(f"'{folder / own[0]}' exists; choose another folder, or overwrite=True")
    return [*own, LIST] if (folder / LIST).exists() else own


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
