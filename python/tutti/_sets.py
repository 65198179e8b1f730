"""Parameter sets."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from ._calls import Path, Pointer, c_size, c_text, call, create, options, patiently, text_of
from ._errors import InvalidError, PrecisionWarning, SecurityWarning, warn
from ._native import ffi, lib
from ._owner import Stored, counted

if TYPE_CHECKING:
    from typing_extensions import Self


class Set(Stored):
    """A built-in set, such as "HT14", or a set file. The options override it as the flags do."""

    def __init__(
        self,
        name: Path,
        *,
        slots: int | None = None,
        complex: bool = False,
        share: int | None = None,
        scheme: str | None = None,
        circuit: str | None = None,
        insecure: bool = False,
    ) -> None:
        texts = {
            key: c_text(text) for key, text in (("scheme", scheme), ("circuit", circuit)) if text
        }
        chosen = options(
            "set_options",
            slots=c_size(slots, "slots"),
            share=c_size(share, "share"),
            complex_slots=bool(complex),
            allow_insecure=bool(insecure),
            **texts,
        )
        self._owned = create("set", lib.tutti_set_open, c_text(name), chosen)

    @classmethod
    def _of_object(cls, read: Callable[[Pointer], Pointer], owner: Pointer) -> "Self":
        """A copy of another object's, so that it does not keep keys or a secret in memory."""
        return cls._of(create("set", lib.tutti_set_copy, read(owner)))

    @classmethod
    def load(cls, path: Path, *, insecure: bool = False) -> "Self":
        return cls(path, insecure=insecure)

    def _save(self, path: Pointer, chosen: Pointer) -> None:
        call(lib.tutti_set_save, self._pointer, path, chosen)

    @property
    def scheme(self) -> str:
        return text_of(lib.tutti_set_scheme(self._pointer))

    @property
    def name(self) -> str:
        pointer = self._pointer
        return text_of(lib.tutti_set_name(pointer))

    @property
    def slots(self) -> int:
        return int(lib.tutti_set_slots(self._pointer))

    @property
    def levels(self) -> int:
        """Of a fresh or bootstrapped ciphertext."""
        return int(lib.tutti_set_levels(self._pointer))

    @property
    def bits(self) -> float:
        """What a bootstrap, or else a rescaling, keeps in the worst slot. NaN for exact sets."""
        return float(lib.tutti_set_predicted_bits(self._pointer))

    @property
    def modulus(self) -> int | None:
        """Of exact values: 2 for gates, and None for real numbers."""
        return 2 if self.has_gates else lib.tutti_set_modulus(self._pointer) or None

    @property
    def log2_failure(self) -> float:
        """Of one gate, or of one integer in a bootstrap."""
        return float(lib.tutti_set_log2_failure(self._pointer))

    @property
    def is_complex(self) -> bool:
        return bool(lib.tutti_set_values(self._pointer) > self.slots)

    @property
    def has_gates(self) -> bool:
        """Whether it is for FHEW gates, which have no slots and no arithmetic."""
        return bool(lib.tutti_set_has_gates(self._pointer))

    @property
    def has_bootstrap(self) -> bool:
        """False for a leveled set, whose levels cannot be given back."""
        return bool(lib.tutti_set_has_bootstrap(self._pointer))

    @property
    def has_tables(self) -> bool:
        return bool(lib.tutti_set_has_tables(self._pointer))

    @property
    def has_words(self) -> bool:
        """Whether it holds integers of 8 to 64 bits."""
        return bool(lib.tutti_set_has_words(self._pointer))

    @property
    def security(self) -> str:
        """One of "128-bit", "unchecked" and "insecure"."""
        return text_of(lib.tutti_set_security(self._pointer))

    @property
    def is_disputed(self) -> bool:
        """Whether it is "128-bit" by the TUTTI paper's estimates, and not by a stricter table."""
        return bool(lib.tutti_set_is_disputed(self._pointer))

    def _describe(self) -> str:
        if self.has_gates:
            return f"{self.name}, for gates, {self.security}"
        holds = f"modulo {self.modulus}" if self.modulus else f"{self.bits:.1f} bits"
        shape = f"{counted(self.slots, 'slot')}, {counted(self.levels, 'level')}"
        kind = "" if self.has_bootstrap else ", no bootstrap"
        return f"{self.name}, {shape}{kind}, {holds}, {self.security}"

    @property
    def _is_allowed(self) -> bool:
        return bool(lib.tutti_set_is_allowed(self._pointer))

    def _allowing_insecure(self) -> "Self":
        return self._of(create("set", lib.tutti_set_copy_allowing_insecure, self._pointer))

    def _warn_of_keys(self, are_for_tests: bool = False) -> None:
        note = ffi.new("char[]", 512)
        if lib.tutti_set_security_note(self._pointer, note, len(note)):
            warn(text_of(note), SecurityWarning)
        if are_for_tests:
            warn(
                "these are test keys; anyone who knows their seed knows the secret", SecurityWarning
            )
        if cause := text_of(lib.tutti_set_warning(self._pointer)):
            step = "a bootstrap of" if self.has_bootstrap else "a rescaling on"
            warn(f"{step} {self.name} keeps {self.bits:.1f} bits: {cause}", PrecisionWarning)


def choose(
    slots: int,
    *,
    bits: float | None = None,
    levels: int | None = None,
    complex: bool = False,
    modulus: int | None = None,
    log2_failure: float | None = None,
    input_weight: int | None = None,
    key_bytes: int | None = None,
    memory_bytes: int | None = None,
    isa: str | None = None,
    threads: int | None = None,
    scheme: str | None = None,
) -> Set:
    """The fastest secure set whose bootstrap keeps `bits`, or is exact for a `modulus`.

    It leaves `levels`: by default one for real numbers, and none for integers. `key_bytes` and
    `memory_bytes` bound the key file and a server's memory. `isa` names that server's kernels,
    such as "avx2" or "neon", whose costs then decide. With `threads`, it has the least latency on
    that many cores, and otherwise the most throughput. `scheme` is "tutti" or "conventional".
    """
    if (bits is None) == (modulus is None):
        raise InvalidError("give either bits, for real numbers, or a modulus, for integers")
    texts = [ffi.NULL if x is None else c_text(x) for x in (isa, scheme)]
    needs = options(
        "needs",
        slots=c_size(slots, "slots"),
        bits=bits or 0,
        levels=int(modulus is None) if levels is None else c_size(levels or None, "levels"),
        complex_slots=bool(complex),
        modulus=c_size(modulus, "modulus"),
        log2_failure=log2_failure or 0,
        input_weight=c_size(input_weight, "input_weight"),
        most_key_bytes=c_size(key_bytes, "key_bytes"),
        most_memory_bytes=c_size(memory_bytes, "memory_bytes"),
        threads=c_size(threads, "threads"),
    )

    def fastest() -> Pointer:
        choice = ffi.new("tutti_choice *")
        needs.isa, needs.scheme = texts  # here, so that they outlive a search in the background
        call(lib.tutti_choose, needs, choice, ffi.new("size_t *", 1))
        return ffi.gc(choice.set, lib.tutti_set_free)

    return Set._of(patiently("choosing a set", fastest))
