"""Exceptions and warnings."""

import sys
import warnings
from types import FrameType
from typing import Any

from ._native import lib


class Error(Exception):
    """Every refusal of the library, but that of memory."""


class InvalidError(Error, ValueError):
    """An argument that cannot be used, or an object that is closed."""


class LevelError(Error, ValueError):
    """No level or weight is left; bootstrap first."""


class MismatchError(Error, ValueError):
    """Objects of different sets or secrets, or a key that is missing."""


class InsecureError(Error, ValueError):
    """A set that is not shown to be safe, without insecure=True."""


class UnreliableError(Error, ValueError):
    """A result that could be wrong, or that decryption shows to be."""


class RefusedRowsError(UnreliableError):
    """Some rows of a batch have left the program's ranges. The others' results are right."""

    rows: Any  # an array of their numbers, from 0
    results: Any  # what the call would give, in which those rows are NaN, or masked if no numbers


class FileError(Error, OSError):
    """A file that cannot be read or written, or threads that cannot start."""


class PrecisionWarning(UserWarning):
    """A set's bootstrap keeps too few bits to be of use."""


class SecurityWarning(UserWarning):
    """Keys may not protect their values."""


for _kind in (Error, *Error.__subclasses__(), RefusedRowsError, PrecisionWarning, SecurityWarning):
    _kind.__module__ = "tutti"  # as tracebacks name it

EXCEPTIONS: dict[int, type[Exception]] = {
    lib.TUTTI_INVALID: InvalidError,
    lib.TUTTI_NO_MEMORY: MemoryError,
    lib.TUTTI_INSECURE: InsecureError,
    lib.TUTTI_WRONG_LEVEL: LevelError,
    lib.TUTTI_MISMATCH: MismatchError,
    lib.TUTTI_BAD_FILE: FileError,
    lib.TUTTI_SYSTEM: FileError,
    lib.TUTTI_UNRELIABLE: UnreliableError,
}


def warn(message: str, category: type[Warning]) -> None:
    """At the caller's line, however deep in the package this is."""
    frame: FrameType | None = sys._getframe()
    depth = 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, depth = frame.f_back, depth + 1
    warnings.warn(message, category, stacklevel=depth)
