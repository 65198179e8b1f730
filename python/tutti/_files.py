"""Loading a file of any kind."""

import os
from typing import Any

from ._batch import Batch
from ._bundle import Bundle
from ._calls import Path
from ._ciphertext import Ciphertext
from ._client import PublicKey
from ._errors import FileError
from ._keys import Keys
from ._native import lib
from ._owner import Stored
from ._program import Program

KINDS: dict[int, type[Stored]] = {
    lib.TUTTI_FILE_PUBLIC_KEY: PublicKey,
    lib.TUTTI_FILE_CIPHERTEXT: Ciphertext,
    lib.TUTTI_FILE_PROGRAM: Program,
    lib.TUTTI_FILE_BATCH: Batch,
    lib.TUTTI_FILE_UNKNOWN: Ciphertext,  # whose loader says what is wrong
}


def load(path: Path, *, insecure: bool = False, threads: int | None = None) -> Any:
    """Keys, a public key, a ciphertext, a batch, a program, or the folder of a bundle."""
    if os.path.isdir(path):
        return Bundle.load(path)
    try:
        with open(os.fspath(path), "rb") as file:
            start = file.read(16)
    except OSError as error:
        raise FileError(f"cannot read '{path}': {error.strerror}") from None
    kind = lib.tutti_file_kind_of(start, len(start))
    if kind == lib.TUTTI_FILE_SECRET:
        raise FileError(f"{path} holds a secret; use Client.load")
    if kind == lib.TUTTI_FILE_KEYS:
        return Keys.load(path, insecure=insecure, threads=threads)
    if kind not in KINDS:
        raise FileError(f"{path} holds no keys, ciphertext, batch or program")
    return KINDS[kind].load(path, insecure=insecure)
