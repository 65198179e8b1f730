"""Homomorphic encryption with low-latency bootstrapping. docs/python.md is the manual."""

from ._batch import Batch
from ._bundle import Bundle
from ._calls import text_of
from ._ciphertext import Ciphertext, Matrix
from ._client import Client, PublicKey
from ._compile import compile as compile
from ._errors import (
    Error,
    FileError,
    InsecureError,
    InvalidError,
    LevelError,
    MismatchError,
    PrecisionWarning,
    RefusedRowsError,
    SecurityWarning,
    UnreliableError,
)
from ._evaluation import Report
from ._files import load
from ._functions import abs as abs
from ._functions import (
    apply,
    clip,
    concatenate,
    erf,
    exp,
    gelu,
    greater,
    hardswish,
    inverse,
    log,
    maximum,
    minimum,
    relu,
    sigmoid,
    sign,
    sqrt,
    tanh,
)
from ._integers import Integers
from ._keys import Keys
from ._native import lib
from ._program import Circuit, Port, Program, Validity
from ._server import Server
from ._sets import Set, choose
from ._tables import Table
from ._tensor import Tensor
from ._tracing import Traced
from ._windows import convolve, max_pool, mean_pool

__version__ = text_of(lib.tutti_version())
del lib, text_of

# Without abs and compile, which would hide the built-in ones.
__all__ = [
    "Batch",
    "Bundle",
    "Ciphertext",
    "Circuit",
    "Client",
    "Error",
    "FileError",
    "InsecureError",
    "Integers",
    "InvalidError",
    "Keys",
    "LevelError",
    "Matrix",
    "MismatchError",
    "Port",
    "PrecisionWarning",
    "Program",
    "PublicKey",
    "RefusedRowsError",
    "Report",
    "SecurityWarning",
    "Server",
    "Set",
    "Table",
    "Tensor",
    "Traced",
    "UnreliableError",
    "Validity",
    "apply",
    "choose",
    "clip",
    "concatenate",
    "convolve",
    "erf",
    "exp",
    "gelu",
    "greater",
    "hardswish",
    "inverse",
    "load",
    "log",
    "max_pool",
    "maximum",
    "mean_pool",
    "minimum",
    "relu",
    "sigmoid",
    "sign",
    "sqrt",
    "tanh",
]
