"""Exact integers and forests through the command. The golden files never change."""

import json
import shutil
import struct
import unittest
from pathlib import Path

from command import ROOT
from folder import InFolder

GOLDEN = ROOT / "tests" / "io" / "golden"
LARGE = [2**64 - 1, 2**53 + 1, 0]


def npy(descriptor, code, values):
    header = f"{{'descr': '{descriptor}', 'fortran_order': False, 'shape': ({len(values)},)}}\n"
    start = b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header.encode()
    return start + struct.pack(f"<{len(values)}{code}", *values)


class Integers(InFolder):
    def setUp(self):
        super().setUp()
        shutil.copy(GOLDEN / "words.secret", "s")
        Path("s").chmod(0o600)

    def make_keys(self):
        self.do("keygen --keep-secret --secret s --keys k")

    def whole(self, name):
        return [int(word) for word in self.do(f"decrypt --secret s {name}").split()]

    def test_a_transfer_keeps_all_64_bits(self):
        self.make_keys()
        amounts = [2**63 + 1, 2**53 + 2, 0]
        self.encrypt("b", LARGE, "--type uint64")
        self.encrypt("a", amounts, "--type uint64")
        for line in "less_equal a b -o c", "sub b a -o d", "where c d b -o r":
            self.do(f"eval --keys k {line}")
        self.do("bootstrap --keys k r -o r")
        self.assertEqual(self.whole("r"), [2**63 - 2, 2**53 + 1, 0])
        self.do(f"eval --keys k bitwise_xor {2**64 - 2} b -o r")
        self.assertEqual(self.whole("r"), [x ^ (2**64 - 2) for x in LARGE])
        self.do("eval --keys k int8 b -o r")
        self.do("eval --keys k where c r -128 -o r")
        self.assertEqual(self.whole("r"), [-1, -128, 0])
        report = self.report("info r")
        self.assertEqual((report["type"], report["rows"], report["values"]), ("int8", 1, 3))

    def test_every_format_gives_the_same_integers(self):
        lines = "".join(f"{x}\r\n" for x in LARGE)
        for content, flags in [
            (f"amount\r\n{lines}".encode("utf-16"), ""),
            (",".join(map(str, LARGE)).encode(), ""),
            ("".join(f'n;"{x}"\n' for x in ["amount", *LARGE]).encode(), "--column amount"),
            (f"{LARGE[0]}\n{LARGE[1]}\n0.000000000000000000e+00\n".encode(), ""),
            (json.dumps(LARGE).encode(), ""),
            (json.dumps([{"id": x} for x in LARGE]).encode(), "--column id"),
            (npy("<u8", "Q", LARGE), ""),
        ]:
            Path("v").write_bytes(content)
            self.do(f"encrypt --secret s --type uint64 v -o x {flags}")
            self.assertEqual(self.whole("x"), LARGE, content)
        Path("v").write_text(json.dumps({str(i): -(2**63) + i for i in range(12)}, sort_keys=True))
        self.do("encrypt --secret s --type int64 v -o x")
        self.assertEqual(self.whole("x"), [-(2**63) + i for i in range(12)])

    def test_an_error_names_its_cause(self):
        for content, cause in [
            (b"1\n2.5\n", "line 2: '2.5' is no exact integer"),
            (b"1.23457E+11\n", "all its digits"),
            (b"1.000\n", "is no exact integer"),
            (b"1\n-1\n", "uint64 holds 0 to 18446744073709551615"),
            (b"18446744073709551616\n", "is out of range"),
            (npy("<f8", "d", [1.0]), "has floats"),
        ]:
            Path("v").write_bytes(content)
            self.assert_fails("encrypt --secret s --type uint64 v -o x", cause)
        self.assert_fails("encrypt --secret s v -o x", "--type uint64")
        self.assert_fails("encrypt --secret s --type float v -o x", "--type float", 2)
        self.make_keys()
        self.encrypt("x", [1, 2, 3], "--type uint8")
        self.encrypt("y", [1, 2], "--type uint8")
        self.assert_fails("eval --keys k add x y -o z", "have 3 and 2 values")
        self.assert_fails("eval --keys k add x 256 -o z", "uint8 holds 0 to 255")
        self.assert_fails("eval --keys k add x 0.5 -o z", "no exact integer")
        self.assert_fails("eval --keys k rotate 1 x -o z", "not for exact integers")

    def test_stored_integers_and_their_program_open(self):
        """The program is (x[1:] * 3 - 7).sum(), for int8."""
        self.make_keys()
        program = GOLDEN / "words.program"
        self.assertEqual(self.whole(GOLDEN / "words.ciphertext"), [-128, 40, -3])
        self.do(f"run --keys k {program} {GOLDEN / 'words.ciphertext'} -o y")
        self.assertEqual(self.whole("y"), [113 - 16])
        Path("v").write_text("9,1,2\n0,100,0\n")
        self.do(f"encrypt --secret s --program {program} --rows v -o x")
        self.assertEqual(self.do("decrypt --secret s x"), "9,1,2\n0,100,0\n")
        self.do(f"run --keys k {program} x -o y")
        self.assertEqual(self.whole("y"), [-5, 37 - 7])
        self.assertIn("3 of int8", self.output(f"info {program}"))

    def test_a_stored_forest_takes_missing_values(self):
        """It gives 1.5 if age <= 30, and otherwise 4 or 8 as pay <= 2 or not. Gaps go right."""
        self.make_keys()
        self.output(f"info {GOLDEN / 'forest.program'} --description d")
        for table in (
            "pay,age\n9,30\n2,30.5\n,31\n1,NA\n",
            "30,9\n30.5,2\n31,\n,1\n",
            "[[30, 9], [30.5, 2], [31, null], [null, 1]]",
        ):
            Path("v").write_text(table)
            self.do("encrypt --secret s --program d v -o x")
            self.do(f"run --keys k {GOLDEN / 'forest.program'} x -o y")
            self.assertEqual(self.decrypt("y"), [1.5, 4, 8, 4], table)
        self.assertEqual(self.decrypt(GOLDEN / "forest.ciphertext"), [1.5, 8])


if __name__ == "__main__":
    unittest.main()
