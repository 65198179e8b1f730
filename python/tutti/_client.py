"""Those who encrypt: the owner of a secret, and the holder of a public key."""

import copy
import operator
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NoReturn, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from ._arrays import Array, doubles, numbers
from ._batch import Batch, encrypted
from ._bundle import Bundle
from ._calls import Path, Pointer, c_size, c_text, call, create, options, patiently, runtime
from ._ciphertext import Ciphertext, empty
from ._columns import Table
from ._decisions import Decision
from ._errors import InvalidError, MismatchError, RefusedRowsError, UnreliableError
from ._inputs import Inputs, joined
from ._integers import Integers
from ._keys import Keys
from ._native import ffi, lib
from ._owner import Owner, Stored, counted, expect
from ._program import Program, as_vectors, split, vector_lengths
from ._sets import Set
from ._whole import c_integers, pointer_to, whole

if TYPE_CHECKING:
    from typing_extensions import Self

Range = tuple[float, float]


class Encrypter(Owner):
    _VERB: str  # in the names of the library's functions that encrypt with it
    _program: Program | None = None
    _threads: int | None = None

    @property
    def set(self) -> Set:
        raise NotImplementedError

    def _function(self, prefix: str = "", suffix: str = "") -> Any:
        return getattr(lib, f"tutti_{prefix}{self._VERB}{suffix}")

    def _call(self, function: Callable[..., int], *arguments: object) -> Ciphertext:
        out = empty()
        call(function, runtime(1), self._pointer, *arguments, out)
        return Ciphertext._of(out)

    def _encrypt_integers(self, arrays: Iterable[Array]) -> Any:
        function = self._function(suffix="_integers")
        x = Bundle(
            self._call(function, ffi.new("tutti_integers *", fields))
            for fields in map(c_integers, arrays)
        )
        return x[0] if len(x) == 1 else x

    def _encrypt(self, values: ArrayLike, range: Range | None, dtype: DTypeLike | None) -> Any:
        if range is not None and self.set.modulus:
            raise InvalidError(f"{self.set.name} holds exact values, which take no range")
        if self.set.has_words or dtype is not None:
            return self._encrypt_integers([whole(values, dtype)])
        array = numbers(values, is_complex=self.set.is_complex).ravel()
        if range is not None:
            low, high = range
            return self._call(self._function(suffix="_within"), *doubles(array), low, high)
        if self.set.has_gates:
            if not np.isin(array, (0, 1)).all():
                raise InvalidError(f"{self.set.name} holds bits; give only 0 and 1")
            bits = ffi.from_buffer("uint8_t[]", array.astype(np.uint8))
            return self._call(self._function(suffix="_bits"), bits, len(array))
        return self._call(self._function(), *doubles(array))

    def _encrypt_ports(self, program: Program, ports: Sequence[int], values: Array) -> Any:
        function, inputs = self._function("program_"), program.inputs
        parts = zip(ports, split(values, [inputs[i].length for i in ports]), strict=True)
        x = Bundle(self._call(function, program._pointer, i, *doubles(part)) for i, part in parts)
        return x[0] if len(x) == 1 else x

    def _encrypt_batch(self, program: Program, inputs: Inputs) -> Any:
        if program._is_forest:  # whose one ciphertext holds all the rows
            arguments = program._pointer, 0, *doubles(inputs.values)
            return patiently("encrypting", self._call, self._function("program_"), *arguments)
        owners = runtime(self._threads), self._pointer, program._pointer
        arguments = *owners, doubles(inputs.values)[0], *inputs.values.shape
        return Batch._of(
            patiently("encrypting", create, "batch", self._function("batch_"), *arguments)
        )

    def _encrypt_for(self, program: Program, given: Sequence[object]) -> Any:
        if integers := program._integers:
            return self._encrypt_integers(integers.read(given))
        inputs = program._read(given)
        if inputs.are_several or program.batch > 1 or program._is_forest:
            return self._encrypt_batch(program, inputs)
        program._check(inputs)
        return self._encrypt_ports(program, range(len(program.inputs)), inputs.values[0])

    def _encrypt_argument(self, program: Program, which: int | str, values: object) -> Any:
        if integers := program._integers:
            return self._encrypt_integers(integers.read_one(which, values))
        number, argument = program._find_argument(which)
        table, lengths = Table(values, argument), vector_lengths(program.inputs)
        if table.rows > 1 or program.batch > 1:
            raise InvalidError("a batch has all of a program's arguments; encrypt them together")
        inputs = joined([table], [lengths[number]])
        inputs.expect_within(*split(program.input_ranges, lengths)[number])
        ports = [i for i, port in enumerate(program.inputs) if port.vector == number]
        return self._encrypt_ports(program, ports, inputs.values[0])

    def _chosen(self, program: Program | None) -> Program | None:
        return self._program if program is None else expect(program, Program)

    def encrypt(
        self,
        *values: Any,
        range: Range | None = None,
        dtype: DTypeLike | None = None,
        program: Program | None = None,
        argument: int | str | None = None,
    ) -> Any:
        """A Ciphertext of one vector, whose values lie in the public `range`, or else in [-1, 1].

        On a set such as WORDS they are integers, of their own type or of `dtype`, and may be rows.

        For a program, which a client made for one need not name, it takes that program's inputs.
        Several rows, or any for a program that was compiled for a batch, give a Batch. One row that
        fills several ciphertexts gives a Bundle. With the name or the number of an `argument`, it
        takes that one alone, so that each may come from another party.
        """
        program = self._chosen(program)
        if program is not None and range is not None:
            raise InvalidError("a program has its own ranges; leave out range")
        if program is not None and dtype is not None:
            raise InvalidError("a program has its own types; leave out dtype")
        if program is not None and argument is None:
            return self._encrypt_for(program, values)
        if len(values) != 1:
            case = "without a program" if program is None else "for one argument"
            raise TypeError(f"{case}, encrypt takes one array, not {len(values)}")
        if argument is None:
            return self._encrypt(values[0], range, dtype)
        if program is None:
            raise InvalidError("only a program has arguments; give program=")
        return self._encrypt_argument(program, argument, values[0])


class PublicKey(Encrypter, Stored):
    """With it, anyone can encrypt."""

    _VERB = "public_encrypt"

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

    _VERB = "encrypt"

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

    def _decrypt_one(self, x: Ciphertext, raw: bool = False) -> Array:
        set, arguments = self.set, (runtime(1), self._pointer, x._pointer)
        if set.has_gates:
            bits = np.empty(len(x), np.uint8)
            call(lib.tutti_decrypt_bits, *arguments, ffi.from_buffer("uint8_t[]", bits), len(x))
            return bits.astype(int)
        if isinstance(x, Integers):
            words = np.empty(x.shape, np.uint64)
            call(lib.tutti_decrypt_integers, *arguments, pointer_to(words), words.size)
            return words.astype(x.dtype)
        values = np.empty(x._shape_in_rows, complex if set.is_complex else float)
        call(lib.tutti_decrypt_raw if raw else lib.tutti_decrypt, *arguments, *doubles(values))
        return values.astype(int) if set.modulus and not set.has_words else values

    def _decrypt_rows(
        self, x: Batch | Ciphertext, raw: bool = False
    ) -> tuple[Array, RefusedRowsError | None]:
        """The error has no results yet."""
        if isinstance(x, Ciphertext):
            return np.atleast_2d(self._decrypt_one(x, raw)), None
        values, refusals = np.empty(x.shape), np.zeros(len(x), np.uint8)
        function = lib.tutti_batch_decrypt_raw if raw else lib.tutti_batch_decrypt
        owners = runtime(self._threads), self._pointer, x._pointer
        outputs = *doubles(values), ffi.from_buffer("uint8_t[]", refusals)
        try:
            patiently("decrypting", call, function, *owners, *outputs)
        except UnreliableError as error:
            if not refusals.any():
                raise
            refusal = RefusedRowsError(f"{error} (this error has their .rows, and all .results)")
            refusal.rows = np.flatnonzero(refusals)
            return values, refusal
        return values, None

    @overload
    def decrypt(self, x: Ciphertext, *, raw: bool = False) -> Array: ...
    @overload
    def decrypt(self, x: Batch | Sequence[Ciphertext] | bytes, *, raw: bool = False) -> Any: ...

    def decrypt(self, x: Any, *, raw: bool = False) -> Any:
        """An array, or a tuple of them for several outputs. Those of a Batch have its rows.

        It masks real values, and refuses a result that has left its ranges. With `raw` it does
        neither, and whoever has the ciphertext can find the secret from the values.
        """
        x, program = encrypted(x), self._program
        ports = program.outputs if program else ()
        if isinstance(x, Batch):
            values, refusal = self._decrypt_rows(x, raw)
            if program and x.has_results and list(x._vector_lengths) == vector_lengths(ports):
                return _unless_refused(program._shaped(values), refusal)
            return _unless_refused(as_vectors(values, x._vector_lengths), refusal)
        parts = tuple(self._decrypt_one(y, raw) for y in ([x] if isinstance(x, Ciphertext) else x))
        is_single = isinstance(x, Ciphertext)
        are_outputs = [port.length for port in ports] == list(map(len, parts))
        if program and are_outputs and not self.set.has_words and (is_single or len(parts) > 1):
            return program._shaped(np.concatenate(parts))
        return parts[0] if is_single else parts

    def _decide(
        self, results: object, program: Program | None, rule: Callable[[Program, Array], Array]
    ) -> Any:
        """Applies a rule for rows of outputs to those of a Batch, or to a single row."""
        if (program := self._chosen(program)) is None:
            raise InvalidError("this client was made for no program; give program=")
        x, decision = encrypted(results), program._decision
        if isinstance(x, Ciphertext) and lib.tutti_ciphertext_type(x._pointer):
            raise InvalidError("this ciphertext holds integers, and no model's results")
        if isinstance(x, Ciphertext) and len(x._shape_in_rows) > 1:
            return rule(program, _results_for(decision, self._decrypt_one(x)))
        if not isinstance(x, Batch):
            parts = [self._decrypt_one(each) for each in (x if isinstance(x, Bundle) else [x])]
            return rule(program, _results_for(decision, np.concatenate(parts)[None]))[0]
        if not x.has_results:
            raise InvalidError("this batch has inputs, and no results; run the program on it")
        values, refusal = self._decrypt_rows(x)
        answers = rule(program, _results_for(decision, np.nan_to_num(values, copy=False)))
        return _unless_refused(_without(answers, refusal.rows) if refusal else answers, refusal)

    def predict(self, results: Any, *, program: Program | None = None) -> Any:
        """What the model's own predict gives: for each row of a Batch, or for the one row."""
        return self._decide(results, program, lambda p, outputs: p._decision.predict(outputs))

    def predict_proba(self, results: Any, *, program: Program | None = None) -> Any:
        """The model's probabilities, in the order of `program.classes`."""
        return self._decide(results, program, lambda p, outputs: p._decision.probabilities(outputs))

    def ties(self, results: Any, *, program: Program | None = None) -> Any:
        """Whether a row is so close to another class that the program's error could decide."""
        return self._decide(
            results, program, lambda p, outputs: p._decision.ties(outputs, p.errors)
        )

    def _describe(self) -> str:
        return self.set.name


def _results_for(decision: Decision, outputs: Array) -> Array:
    if outputs.shape[1] != decision.width:
        raise MismatchError(
            f"a result of this program has {counted(decision.width, 'value')}, not "
            f"{outputs.shape[1]}; give what the server returned for it"
        )
    return outputs


def _without(answers: Array, rows: Array) -> Array:
    """Those rows become NaN, or are masked where NaN cannot stand."""
    is_real = answers.dtype.kind == "f"
    rest = answers if is_real else np.ma.array(answers)
    rest[rows] = np.nan if is_real else np.ma.masked
    return rest


def _unless_refused(results: Any, refusal: RefusedRowsError | None) -> Any:
    if refusal:
        refusal.results = results
        raise refusal
    return results
