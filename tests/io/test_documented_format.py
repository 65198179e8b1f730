"""Reads the golden files, and new keys, by docs/formats.md alone, with none of tutti's code."""

import cmath
import ctypes
import hashlib
import math
import os
import struct
import subprocess
import tempfile
import unittest
from collections.abc import Iterator, Sequence
from ctypes.util import find_library
from functools import cached_property
from itertools import count, islice
from pathlib import Path

GOLDEN = Path(__file__).parent / "golden"
KINDS = {"keys": 1, "secret": 2, "public": 3, "ciphertext": 4}
HEADER = struct.Struct("<8sIIQQII48Q1024sQQ")
LARGEST_ERROR = 32
Rows = dict[int, list[list[int]]]  # of a key, by prime and term

# Of narrow.ini, wide.ini and paper.ini: base, s2c and mult; two boot primes; and one of P.
ENTRY_LEVEL, EXIT_LEVEL, AUX = 1, 2, 5
NARROW_FIELDS = struct.pack("<11Q2d5Q", 0, 1, 8, 2, 1, 0, 0, 4, 32, 1, 1, 64, 1, 2, 1, 4, 1, 2)

sodium, xxhash = (ctypes.CDLL(find_library(name)) for name in ("sodium", "xxhash"))
xxhash.XXH3_64bits_withSeed.restype = ctypes.c_uint64


def xxh3(data: bytes, seed: int = 0) -> int:
    size = ctypes.c_size_t(len(data))
    return int(xxhash.XXH3_64bits_withSeed(data, size, ctypes.c_uint64(seed % 2**64)))


def integers(data: bytes, size: int) -> list[int]:
    return [int.from_bytes(data[i : i + size], "little") for i in range(0, len(data), size)]


def stream_hash(seed: bytes, *name: int) -> bytes:
    packed = struct.pack(f"<4I{len(name) - 4}Q", *name)
    return hashlib.blake2b(packed, digest_size=32, key=seed).digest()


def times_two(x: int) -> int:
    return x << 1 ^ (0x11B if x & 0x80 else 0)


def aes_box() -> list[int]:
    powers = [1]
    while len(powers) < 255:
        powers.append(powers[-1] ^ times_two(powers[-1]))
    inverses = [0] + [powers[-powers.index(x)] for x in range(1, 256)]
    spread = [x ^ x << 1 ^ x << 2 ^ x << 3 ^ x << 4 for x in inverses]
    return [x & 0xFF ^ x >> 8 ^ 0x63 for x in spread]


BOX = aes_box()


def aes(key_bytes: bytes, block: bytes) -> bytes:
    """AES-128 on one block, which neither libsodium nor Python offers."""
    key, constant = list(key_bytes), 1
    state = [x ^ k for x, k in zip(block, key, strict=True)]
    for last in [False] * 9 + [True]:
        for i in range(16):
            key[i] ^= key[i - 4] if i >= 4 else BOX[key[12 + (i + 1) % 4]] ^ (0 if i else constant)
        constant = times_two(constant)
        state = [BOX[state[5 * i % 16]] for i in range(16)]
        if not last:
            columns = [state[i & 12 : (i & 12) + 4] * 2 for i in range(16)]
            turned = [column[i % 4 :] for i, column in enumerate(columns)]
            state = [times_two(c[0] ^ c[1]) ^ c[1] ^ c[2] ^ c[3] for c in turned]
        state = [x ^ k for x, k in zip(state, key, strict=True)]
    return bytes(state)


def centred(x: int, modulus: int) -> int:
    return (x + modulus // 2) % modulus - modulus // 2


class File:
    def __init__(self, name: str, kind: str, folder: Path = GOLDEN, has: int = 0) -> None:
        self.data = (folder / f"{name}.{kind}").read_bytes()
        fields = HEADER.unpack_from(self.data)
        magic, version, number, length, self.digest, flags, prime_count = fields[:7]
        text, self.fingerprint, self.checksum = fields[-3:]
        assert (magic, version, number, flags) == (b"\x89TUTTI\r\n", 1, KINDS[kind], 1 | has)
        assert length == len(self.data) and self.checksum == xxh3(self.data[:1456])
        self.primes: list[int] = list(fields[7 : 7 + prime_count])
        self.recipe = dict(line.split("=") for line in text.rstrip(b"\0").decode().splitlines())
        self.name, self.n, self.offset = name, 256, HEADER.size
        self.word = 4 if max(self.primes) < 2**30 else 8

    def block(self, size: int) -> bytes:
        start, self.offset = self.offset, self.offset + size + 8
        payload, checksum = self.data[start : start + size], self.data[start + size : self.offset]
        assert integers(checksum, 8) == [xxh3(payload, self.checksum + start)]
        return payload

    def is_over(self) -> bool:
        return self.offset == len(self.data)

    def row(self, prime: int, extra: int = 0) -> list[int]:
        packed = self.recipe.get("circuit") == "fast" and self.primes[prime] < 2 ** (6 * self.word)
        size = self.word * 3 // 4 if packed else self.word
        return integers(self.block((self.n + extra) * size), size)

    def uniform_row(self, seed: bytes, prime: int, *name: int) -> list[int]:
        digest, p = stream_hash(seed, *name), self.primes[prime]

        def words() -> Iterator[int]:
            for block in count():
                counter = digest[16:24] + struct.pack("<I", prime) + struct.pack(">I", block)
                yield from integers(aes(digest[:16], counter), self.word)

        masked = (word % 2 ** p.bit_length() for word in words())
        return list(islice((x for x in masked if x < p), self.n))

    @cached_property
    def secret(self) -> list[int]:
        file = File(self.name, "secret")
        seeds = file.block(64)
        assert file.is_over() and xxh3(seeds[32:]) == self.fingerprint
        stream = ctypes.create_string_buffer(8 * self.n)
        key = stream_hash(seeds[:32], 1, 0, 0, 0)
        sodium.crypto_stream_chacha20(stream, ctypes.c_ulonglong(len(stream)), bytes(8), key)
        words = integers(stream.raw, 8)
        if self.recipe.get("secret") != "gaussian":
            return [(3 * word >> 64) - 1 for word in words]
        weights = [2 * math.exp(-k * k / (2 * 3.19**2)) for k in range(1, 65)]
        tails = [sum(weights[k:]) / (1 + sum(weights)) * 2**63 for k in range(32)]
        return [(1 - 2 * (w & 1)) * sum(tail > w >> 1 for tail in tails) for w in words]

    def phase(self, prime: int, b: list[int], a: list[int], factor: int = 1) -> list[int]:
        """The coefficients of (b + a s) times `factor`."""
        n, p = self.n, self.primes[prime]
        roots = (pow(x, (p - 1) // (2 * n), p) for x in count(2))
        root = next(x for x in roots if pow(x, n, p) == p - 1)
        psi = min(pow(root, k, p) for k in range(1, 2 * n, 2))
        powers = [pow(psi, k, p) for k in range(2 * n)]
        points = [2 * int(f"{j:08b}"[::-1], 2) + 1 for j in range(n)]
        s = [sum(c * powers[e * k % (2 * n)] for k, c in enumerate(self.secret)) for e in points]
        values = [(b[j] + a[j] * s[j]) * factor * pow(n, -1, p) % p for j in range(n)]
        return [
            centred(sum(values[j] * powers[-e * k % (2 * n)] for j, e in enumerate(points)), p)
            for k in range(n)
        ]


class DocumentedFormat(unittest.TestCase):
    def test_digest(self) -> None:
        ckks, gates = File("narrow", "secret"), File("gates", "secret")
        self.assertEqual(ckks.digest, xxh3(ckks.data[40 : 40 + 8 * 6], xxh3(NARROW_FIELDS)))
        own = xxh3(struct.pack("<7I", 2, 2**8, 2**14, 4, 2**7, 0, 1), 2 << 32)
        fields = struct.pack("<18Q", 7, 0, 8, 1, 1, *[0] * 13)
        self.assertEqual(gates.digest, xxh3(gates.data[40:48], xxh3(fields, own)))

    def test_values(self) -> None:
        for name, gamma in ("narrow", 2**6), ("wide", 2**8), ("paper", 2**6):
            file = File(name, "ciphertext")
            self.assertEqual(integers(file.block(8), 4), [EXIT_LEVEL, 2])
            b, a = ([file.row(prime) for prime in range(EXIT_LEVEL + 1)] for _ in "ba")
            self.assertTrue(file.is_over())
            scale = math.sqrt(file.primes[0] / gamma * file.primes[ENTRY_LEVEL + 1])
            message = file.phase(0, b[0], a[0])
            for slot, value in enumerate((0.5, -0.25)):
                angle = math.pi * 5**slot / file.n
                found = sum(c * math.cos(angle * k) for k, c in enumerate(message)) / scale
                self.assertAlmostEqual(found, value, places=3)

    def test_bits(self) -> None:
        file = File("gates", "ciphertext")
        self.assertEqual(integers(file.block(8), 4), [0, 3])
        s, q = file.secret, file.primes[0]
        for sign in 1, -1, 1:
            *a, b = file.row(0, extra=1)
            phase = b + a[0] * s[0] - sum(a[i] * s[-i] for i in range(1, file.n))
            self.assertLess(abs(centred(phase, q) - sign * q / 8), LARGEST_ERROR)
        self.assertTrue(file.is_over())

    def test_public_keys_encrypt_zero(self) -> None:
        for name in "narrow", "wide", "paper", "gates":
            file = File(name, "public")
            seed = file.block(32)
            for prime in [0] if name == "gates" else [*range(EXIT_LEVEL + 1), AUX]:
                factor = 1 if name == "gates" or prime == AUX else file.primes[AUX]
                a = file.uniform_row(seed, prime, 12, 0, 0, 0)
                error = file.phase(prime, file.row(prime), a, factor)
                self.assertLess(max(map(abs, error)), LARGEST_ERROR)
            self.assertTrue(file.is_over())

    def test_keys(self) -> None:
        """A switching key's message is a multiple of P, so its rows on P hold the error alone."""
        for name in "narrow", "wide", "gates":
            file = File(name, "keys")
            seed, rotation_count, key_count = struct.unpack("<32sII", file.block(40))
            self.assertEqual(integers(file.block(8 * rotation_count), 8), [1] * (name != "gates"))
            for *key, terms, primes in struct.iter_unpack("<4IQ", file.block(24 * key_count)):
                for _ in range(terms if key[0] == 6 else 0):
                    self.assertLess(max(integers(file.block(2 * 7 * 2), 2)), 2**14)
                rows = {i: [file.row(i) for _ in range(terms)] for i in range(6) if primes >> i & 1}
                if key[0] == 1:
                    a = file.uniform_row(seed, AUX, 5 + key[0], *key[1:], terms - 1)
                    error = file.phase(AUX, rows[AUX][-1], a)
                    self.assertLess(max(map(abs, error)), LARGEST_ERROR)
            self.assertTrue(file.is_over())


class SmallCiphertexts(unittest.TestCase):
    """Under the narrow secret, and of the values 0.5 and -0.25."""

    ESTIMATE, WITNESS, UNITS, SEEDED, ROUNDED = 2, 8, 16, 32, 64
    WITNESSED = (0.5 + 0.001j, -0.25 - 0.001j)

    def setUp(self) -> None:
        self.narrow = File("narrow", "ciphertext")
        self.primes, self.n = self.narrow.primes, self.narrow.n
        self.scale = math.sqrt(self.primes[0] / 2**6 * self.primes[ENTRY_LEVEL + 1])

    def assert_slots(self, message: Sequence[float], expected: Sequence[complex]) -> None:
        for slot, value in enumerate(expected):
            root = cmath.exp(1j * math.pi * 5**slot / self.n)
            found = sum(c * root**k for k, c in enumerate(message)) / self.scale
            self.assertAlmostEqual(found, value, delta=4e-4)

    def strings(self, data: bytes, widths: Sequence[int]) -> list[list[int]]:
        self.assertEqual(8 * len(data), self.n * sum(widths))
        number, rows = int.from_bytes(data, "little"), []
        for bits in widths:
            rows.append([number >> bits * i & 2**bits - 1 for i in range(self.n)])
            number >>= bits * self.n
        return rows

    def packed(self, name: str, form: int) -> tuple[bytes, bytes]:
        """The last 32 bytes of the head, and the body."""
        data = (GOLDEN / f"{name}.packed").read_bytes()
        self.assertEqual(struct.unpack_from("<2I2HI", data), (form, 6, EXIT_LEVEL, 0, 2))
        return data[144:176], data[176:]

    def test_seed(self) -> None:
        file = File("seeded", "ciphertext", has=self.ESTIMATE | self.SEEDED)
        file.block(56)
        a = file.uniform_row(file.block(32), 1, 3, 0, 0, 0)
        b = [file.row(prime) for prime in range(EXIT_LEVEL + 1)]
        self.assertTrue(file.is_over())
        self.assert_slots(self.narrow.phase(1, b[1], a), (0.5, -0.25))

    def test_witness_and_units(self) -> None:
        file = File("witnessed", "ciphertext", has=self.ESTIMATE | self.WITNESS | self.UNITS)
        file.block(56)
        self.assertEqual(struct.unpack("<d", file.block(8)), (2**-8,))
        self.assertEqual(struct.unpack("<4d", file.block(32)), (100, 4, 0, -0.5))
        b, a = ([file.row(prime) for prime in range(EXIT_LEVEL + 1)] for _ in "ba")
        self.assertTrue(file.is_over())
        self.assert_slots(self.narrow.phase(0, b[0], a[0]), self.WITNESSED)

    def test_packed_rows(self) -> None:
        widths = [p.bit_length() for p in self.primes[: EXIT_LEVEL + 1]]
        rows = self.strings(self.packed("whole", 0)[1], widths * 2)
        self.assert_slots(self.narrow.phase(2, rows[2], rows[5]), self.WITNESSED)
        seed, body = self.packed("seeded", 1)
        a = self.narrow.uniform_row(seed, 2, 3, 0, 0, 0)
        self.assert_slots(self.narrow.phase(2, self.strings(body, widths)[2], a), (0.5, -0.25))

    def rounded(self, body: bytes, widths: Sequence[int], primes: int) -> list[int]:
        """The coefficients of b + a s."""
        q, s = math.prod(self.primes[:primes]), self.narrow.secret
        halves = zip(self.strings(body, widths), widths, strict=True)
        b, a = ([(y * q + 2 ** (bits - 1)) >> bits for y in half] for half, bits in halves)
        products = (
            sum(a[i] * s[k - i] * (1 if i <= k else -1) for i in range(self.n))
            for k in range(self.n)
        )
        return [centred(x + y, q) for x, y in zip(b, products, strict=True)]

    def test_compact(self) -> None:
        rounding, body = self.packed("compact", 2)
        primes, factor, *widths = struct.unpack_from("<2Q2I", rounding)
        self.assert_slots([x / factor for x in self.rounded(body, widths, primes)], self.WITNESSED)

    def test_rounded(self) -> None:
        file = File("rounded", "ciphertext", has=self.ESTIMATE | self.ROUNDED)
        self.assertEqual(integers(file.block(56)[:8], 4), [ENTRY_LEVEL, 2])
        widths = integers(file.block(8), 4)
        message = self.rounded(file.block(self.n * sum(widths) // 8), widths, ENTRY_LEVEL + 1)
        self.assertTrue(file.is_over())
        self.scale = self.primes[0] / 2**6
        self.assert_slots(message, (0.5, -0.25))


class SecondRevision(unittest.TestCase):
    """Keys that $TUTTI makes for the secret of the golden narrow files."""

    REVISION = 2

    def setUp(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            recipe = (GOLDEN / "narrow.ini").read_text() + f"revision = {self.REVISION}\n"
            Path(folder, "set.ini").write_text(recipe)
            flags = "--insecure --share 1 --seed 1 --secret narrow.secret --keys narrow.keys"
            command = [os.environ["TUTTI"], "keygen", *flags.split(), "--set", "set.ini"]
            subprocess.run(command, cwd=folder, check=True, capture_output=True)
            self.file = File("narrow", "keys", Path(folder))

    def test_digest(self) -> None:
        layout = self.file.recipe["revision"], self.file.recipe["share"]
        self.assertEqual(layout, (str(self.REVISION), "1"))
        first = File("narrow", "keys").digest
        self.assertEqual(self.file.digest, xxh3(struct.pack("<2Q", self.REVISION, 1), first))

    def name_of_set(self) -> list[int]:
        return [self.file.digest]

    def check_switching_key(self, seed: bytes, record: tuple[int, ...], rows: Rows) -> None:
        """Each prime of Q is in one term's digit. Elsewhere a term holds its error alone."""
        file, (kind, index, variant, terms, primes) = self.file, record
        level, borrowed = variant & 0xFF, variant >> 16 & 0xFF
        aux = range(AUX - borrowed, AUX + 1)
        self.assertEqual(list(rows), [*range(level + 1), *aux])
        for prime in 0, aux[0]:
            factor = 1 if prime in aux else math.prod(file.primes[i] for i in aux)
            messages = 0
            for term, b in enumerate(rows[prime]):
                name = (5 + kind, index, variant, term, primes, *self.name_of_set())
                phase = file.phase(prime, b, file.uniform_row(seed, prime, *name), factor)
                messages += max(map(abs, phase)) >= LARGEST_ERROR
            self.assertEqual((len(rows[prime]), messages), (terms, prime not in aux))

    def test_keys(self) -> None:
        file, borrowing = self.file, 0
        seed, rotation_count, key_count = struct.unpack("<32sII", file.block(40))
        file.block(8 * rotation_count)
        for record in struct.iter_unpack("<4IQ", file.block(24 * key_count)):
            kind, _, variant, terms, primes = record
            rows = {i: [file.row(i) for _ in range(terms)] for i in range(6) if primes >> i & 1}
            if kind <= 1:
                self.check_switching_key(seed, record, rows)
                borrowing += variant >> 16 & 0xFF > 0
        self.assertTrue(file.is_over())
        self.assertGreater(borrowing, 0)


class ThirdRevision(SecondRevision):
    REVISION = 3

    def name_of_set(self) -> list[int]:
        primes = self.file.data[36 : 40 + 8 * 48]  # with their number
        identity = NARROW_FIELDS + bytes(13 * 4) + primes + struct.pack("<2Q", 3, 1)
        return integers(hashlib.blake2b(identity, digest_size=32).digest(), 8)


if __name__ == "__main__":
    unittest.main()
