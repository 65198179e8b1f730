"""Those who encrypt: the owner of a secret, and the holder of a public key."""

import copy
import operator
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NoReturn, overload

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Array, doubles, numbers
from ._bundle import Bundle, received
from ._calls import Path, Pointer, c_size, c_text, call, create, options, patiently, runtime
from ._ciphertext import Ciphertext, empty
from ._errors import InvalidError
from ._keys import Keys
from ._native import ffi, lib
from ._owner import Owner, Stored, expect
from ._program import Program, split_among
from ._sets import Set

if TYPE_CHECKING:
    from typing_extensions import Self

Range = tuple[float, float]


class Encrypter(Owner):
    _FUNCTION: str  # that encrypts, to which _within and _bits are added
    _program: Program | None = None

    @property
    def set(self) -> Set:
        raise NotImplementedError

    def _call(self, suffix: str, *arguments: object) -> Ciphertext:
        out = empty()
        call(getattr(lib, self._FUNCTION + suffix), runtime(1), self._pointer, *arguments, out)
        return Ciphertext._of(out)

    def _encrypt(self, values: ArrayLike, range: Range | None) -> Ciphertext:
        array = numbers(values, is_complex=self.set.is_complex).ravel()
        if range is not None:
            if self.set.modulus:
                raise InvalidError(f"{self.set.name} holds exact values, which take no range")
            low, high = range
            return self._call("_within", *doubles(array), low, high)
        if self.set.has_gates:
            if not np.isin(array, (0, 1)).all():
                raise InvalidError(f"{self.set.name} holds bits; give only 0 and 1")
            return self._call(
                "_bits", ffi.from_buffer("uint8_t[]", array.astype(np.uint8)), len(array)
            )
        return self._call("", *doubles(array))

    def _encrypt_for(self, program: Program, inputs: tuple[ArrayLike, ...]) -> Ciphertext | Bundle:
        program.check(*inputs)
        ports = program.inputs
        parts = zip(ports, split_among(ports, program._joined(inputs)), strict=True)
        x = Bundle(self._encrypt(values, (port.low, port.high)) for port, values in parts)
        return x[0] if len(x) == 1 else x

    def encrypt(
        self, *values: ArrayLike, range: Range | None = None, program: Program | None = None
    ) -> Any:
        """A Ciphertext of one vector, whose values lie in the public `range`, or else in [-1, 1].

        For a program, which a client made for one need not name, it takes that program's inputs.
        If they fill several ciphertexts, it gives a Bundle.
        """
        program = self._program if program is None else program
        if program is not None:
            if range is not None:
                raise InvalidError("a program has its own ranges; leave out range")
            return self._encrypt_for(expect(program, Program), values)
        if len(values) != 1:
            raise TypeError(f"without a program, encrypt takes one array, not {len(values)}")
        return self._encrypt(values[0], range)


class PublicKey(Encrypter, Stored):
    """With it, anyone can encrypt."""

    _FUNCTION = "tutti_public_encrypt"

    def __init__(self) -> None:
        raise TypeError("a public key comes from Client.make_public_key or PublicKey.load")

    @classmethod
    def load(cls, path: Path, *, insecure: bool = False) -> "Self":
        arguments = runtime(1), c_text(path), options("load_options", allow_insecure=bool(insecure))
        key = cls._of(create("public_key", lib.tutti_public_key_load, *arguments))
        key.set._warn_of_keys(lib.tutti_public_key_is_for_tests(key._pointer))
        return key

    def _save(self, path: Pointer, chosen: Pointer) -> None:
        call(lib.tutti_public_key_save, self._pointer, path, chosen)

    @property
    def set(self) -> Set:
        return Set._of_object(lib.tutti_public_key_set, self._pointer)

    def _describe(self) -> str:
        return self.set.name


class Client(Encrypter):
    """Holds a new secret, for a program, a set, or a set's name with the options of Set."""

    _FUNCTION = "tutti_encrypt"

    def __init__(
        self, purpose: Program | Set | Path, *, threads: int | None = None, **set_options: Any
    ) -> None:
        if isinstance(purpose, Program | Set):
            if extra := set_options.keys() - {"insecure"}:
                raise TypeError(f"options such as {min(extra)} go only with a set's name")
            set = purpose.set if isinstance(purpose, Program) else purpose
            set = set._allowing_insecure() if set_options.get("insecure") else set
        else:
            set = Set(purpose, **set_options)
        self._owned = create("secret", lib.tutti_secret_create, runtime(1), set._pointer)
        set._warn_of_keys()
        self._adopt(purpose if isinstance(purpose, Program) else None, threads)

    def _adopt(self, program: Program | None, threads: int | None) -> None:
        c_size(threads, "threads")
        self._threads = threads
        if program is not None:  # a handle of its own, so that the caller may close theirs
            self._program = copy.copy(expect(program, Program))

    @classmethod
    def load(
        cls,
        path: Path,
        program: Program | None = None,
        *,
        insecure: bool = False,
        threads: int | None = None,
    ) -> "Self":
        """From a secret's file, and any program that it was made for."""
        arguments = runtime(1), c_text(path), options("load_options", allow_insecure=bool(insecure))
        client = cls._of(create("secret", lib.tutti_secret_load, *arguments))
        client.set._warn_of_keys(lib.tutti_secret_is_for_tests(client._pointer))
        client._adopt(program, threads)
        return client

    def save_secret(self, path: Path, *, overwrite: bool = False) -> None:
        """The only way that the secret leaves. The file has mode 0600, and is not encrypted."""
        chosen = options("save_options", overwrite=bool(overwrite))
        call(lib.tutti_secret_save, self._pointer, c_text(path), chosen)

    def __reduce__(self) -> NoReturn:
        raise TypeError(
            "a Client holds a secret, and is never pickled or copied; "
            "for another process, use save_secret and Client.load"
        )

    @property
    def set(self) -> Set:
        return Set._of_object(lib.tutti_secret_set, self._pointer)

    def make_keys(self, rotations: Iterable[int] = ()) -> Keys:
        """Just those of its program, or else all. Any of `rotations` then takes a single step."""
        steps = ffi.new("int64_t[]", [operator.index(step) % self.set.slots for step in rotations])
        program = ffi.NULL if self._program is None else self._program._pointer
        secret, workers = self._pointer, runtime(self._threads)

        def generate() -> Pointer:
            chosen = options(
                "keys_options",
                rotations=steps,
                rotation_count=len(steps),
                sums=not program,
                program=program,
            )
            return create("keys", lib.tutti_keys_create, workers, secret, chosen)

        return Keys._of(patiently("making keys", generate))

    def make_public_key(self) -> PublicKey:
        key = PublicKey._of(
            create("public_key", lib.tutti_public_key_create, runtime(1), self._pointer)
        )
        key._program = self._program
        return key

    @overload
    def decrypt(self, x: Ciphertext, *, raw: bool = False) -> Array: ...
    @overload
    def decrypt(
        self, x: tuple[Ciphertext, ...] | list[Ciphertext], *, raw: bool = False
    ) -> tuple[Array, ...]: ...
    @overload
    def decrypt(self, x: bytes, *, raw: bool = False) -> Any: ...

    def decrypt(self, x: Any, *, raw: bool = False) -> Any:
        """Masks real values, and refuses a result that shows an overflow.

        With `raw` it does neither, and whoever has the ciphertext can find the secret from them.
        """
        x = received(x)
        if isinstance(x, Bundle):
            return tuple(self.decrypt(each, raw=raw) for each in x)
        set, arguments = self.set, (runtime(1), self._pointer, x._pointer)
        if set.has_gates:
            bits = np.empty(len(x), np.uint8)
            call(lib.tutti_decrypt_bits, *arguments, ffi.from_buffer("uint8_t[]", bits), len(x))
            return bits.astype(int)
        values = np.empty(len(x), complex if set.is_complex else float)
        call(lib.tutti_decrypt_raw if raw else lib.tutti_decrypt, *arguments, *doubles(values))
        return values.astype(int) if set.modulus else values

    def _describe(self) -> str:
        return self.set.name
