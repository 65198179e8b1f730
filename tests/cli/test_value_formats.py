"""Tables, JSON and NumPy's files as other programs write them, through encrypt and decrypt."""

import json
import re
import resource
import struct
import subprocess
import unittest
from pathlib import Path

from command import SANITIZED, tutti
from folder import InFolder

VALUES = [0.5, -0.25, 0.75]
MIB = 1 << 20


def npy(kind, shape, items, order="False", version=1):
    header = f"{{'descr': '{kind}', 'fortran_order': {order}, 'shape': {shape}, }}\n".encode()
    length = struct.pack("<H" if version == 1 else "<I", len(header))
    return b"\x93NUMPY" + bytes([version, 0]) + length + header + items


class Formats(InFolder):
    def setUp(self):
        super().setUp()
        self.do("keygen --set tiny --slots 8 --secret s --keys k")

    def read(self, content, column=None):
        """The run of encrypt, without the warning that tiny is insecure."""
        Path("v").write_bytes(content if isinstance(content, bytes) else content.encode())
        done = tutti("encrypt --secret s v -o x --insecure", *(("--column", column) * bool(column)))
        done.stderr = re.sub(r"\A.*warning: tiny.*\n", "", done.stderr)
        return done

    def assert_gives(self, content, column=None, values=VALUES):
        with self.subTest(content, column=column):
            done = self.read(content, column)
            self.assertEqual(done.returncode, 0, done.stderr)
            self.assertNotIn("warning", done.stderr)
            self.assertEqual([round(value, 3) for value in self.decrypt("x")], values)

    def assert_refuses(self, content, column, cause):
        with self.subTest(content, column=column):
            self.assert_error(self.read(content, column), 1, cause)

    def test_tables(self):
        self.assert_gives("a\tmy x\n\t0.5\nb c\t-0.25\n\n#3\t0.75\n".encode("utf-16"), "my x")
        self.assert_gives("Title;\n;\nGröße;y\n0,5;1\n-0,25;2\n0,75;3\n".encode("cp1252"), "größe")
        self.assert_refuses("x\n0.5\n#NENÍ_K_DISPOZICI\n", None, "line 3: '#NENÍ_K_DISPOZICI'")
        self.assert_refuses("1\n" + "é" * 30 + "x", None, "éé...' is not a number")
        self.assert_refuses(b"PK\3\4", None, "save it as CSV")
        self.assert_refuses(b"1\n2\0", None, "not a text file")

    def test_every_reader_of_values_takes_lines(self):
        Path("v").write_text("0\n0.5\n-0.25\n0.75\n")
        self.assert_fails("encrypt --secret s v -o x", "give --lines 2- if it is a header")
        for lines, values in (("2-", VALUES), ("1-2", [0, 0.5]), ("3-3", [-0.25])):
            self.do(f"encrypt --secret s v -o x --lines {lines}")
            self.assertEqual([round(value, 3) for value in self.decrypt("x")], values)
        for operation, value in (("add x v", 0.5), ("matvec v x", -0.1875), ("poly v x", 0.75)):
            self.do(f"eval --keys k {operation} -o y --lines 4-")
            self.assertAlmostEqual(self.decrypt("y")[0], value, delta=1e-3)
        for lines in ("2", "0-", "3-2", "-2", "1-x", "1--1"):
            self.assert_fails(f"encrypt --secret s v -o x --lines={lines}", "FIRST-LAST", 2)
        Path("v").write_text("[0.5]")
        self.assert_fails("encrypt --secret s v -o x --lines 1-", "leave out --lines")

    def test_json(self):
        for text, column in (
            ("[0.5, -0.25, 7.5e-1]", None),
            ("\ufeff [[0.5, -0.25, 0.75]]\r\n", None),
            ("[[1, 0.5], [2, -0.25], [3, 0.75]]", "2"),
            ('{"x": [0.5, -0.25, 0.75]}', None),
            ('{"0": 0.5, "1": -0.25, "2": 0.75}', None),
            ('{"y": {"0": 1}, "x": {"0": 0.5, "1": -0.25, "2": 0.75}}', "x"),
            ('[{"x": 0.5, "n": "a"}, {"x": -0.25}, {"x": 0.75}]', "x"),
            ('[{"y": {"x": [9]}, "x": 0.5}, {"x": -0.25, "y": []}, {"x": 0.75}]', "x"),
            ('{"y": [{"x": 9}], "x": [0.5, -0.25, 0.75], "z": "a"}', "x"),
            ('{"2": 0.5, "0": -0.25, "1": 0.75}', None),
            ('{"\\u6e29度": [0.5, -0.25, 0.75], "高度": [1]}', "温度"),
        ):
            self.assert_gives(text, column)
        self.assert_gives("[0, true, false]", values=[0, 1, 0])
        for text, column, cause in (
            ("[0.5, null]", None, "item 2: the value is missing"),
            ('[0.5, "1"]', None, "item 2"),
            ("[0.5,\nNaN]", None, "line 2: it is not valid JSON"),
            ("[0.5, 1", None, "not valid JSON"),
            ("[0.5] [1]", None, "not valid JSON"),
            ("[0.5, []]", None, "item 2: the value is missing"),
            ("[[[0.5]]]", None, "item 1: it is no number"),
            ("[1e999]", None, "not finite"),
            ('[{"a": 1, "a": 0}]', "a", "comes twice"),
            ('{"a": [1], "a": [0]}', "a", "twice"),
            ('{"a": [1]}', "b", "no field 'b'"),
            ('[{"a": 1}]', None, "--column"),
            ("[[1, 0]]", "3", "from 1 to 2"),
            ('{"10": 1, "2": 0, "7": 1}', None, "item 2: the keys are sorted as text"),
            ("[]", None, "no values"),
            ('{"a": [1], "b": [2]}', None, "--column"),
            ('[{"a": 1}]', "b", "no field 'b'"),
            ("[[1, 0], [1, 1]]", None, "--column"),
        ):
            self.assert_refuses(text, column, cause)

    def test_a_series_with_sorted_keys_keeps_its_order(self):
        self.do("keygen --set tiny --slots 32 --secret s --keys k --force")
        values = [(i - 12) / 16 for i in range(25)]
        series = {str(i): value for i, value in enumerate(values)}
        for content, column in ((series, None), ({"x": series, "y": {"b": 1}}, "x")):
            self.assertEqual(self.read(json.dumps(content, sort_keys=True), column).returncode, 0)
            self.assertEqual([round(16 * value) / 16 for value in self.decrypt("x")], values)

    def test_a_complex_array_needs_complex_slots(self):
        items = struct.pack("<4d", 0.5, -0.25, 0.75, 1)
        arrays = [npy("<c16", shape, items) for shape in ("(2,)", "(1, 2)", "(2, 1)")]
        for array in arrays:
            self.assert_refuses(array, None, "has complex numbers")
        self.do("keygen --set tiny --slots 2 --complex --secret s --keys k --force")
        for array in arrays:
            self.assert_gives(array, values=[*VALUES, 1])

    def test_npy(self):
        doubles = struct.pack("<3d", *VALUES)
        self.assert_gives(npy("<f8", "(3,)", doubles))
        self.assert_gives(npy(">f4", "(1, 3)", struct.pack(">3f", *VALUES), version=2))
        self.assert_gives(npy("<f8", "(3, 2)", bytes(24) + doubles, order="True"), "2")
        self.assert_gives(npy("<i2", "(2, 2)", struct.pack("<4h", -1, 5, 1, 6)), "1", [-1, 1])
        self.assert_gives(npy("|b1", "()", b"\1"), values=[1])
        for content, cause in (
            (npy("<f8", "(4,)", doubles), "cut short"),
            (npy("<f8", "(2,)", doubles), "more items"),
            (npy("<f8", "(3,)", doubles)[:20], "cut short"),
            (npy("|O", "(3,)", doubles), "astype(float)"),
            (npy("<f8", "(1, 1, 3)", doubles), "two dimensions"),
            (npy("<f8", "(1,)", struct.pack("<d", float("nan"))), "not finite"),
            (npy("<f8", "(9,)", doubles * 3), "at most 8"),
        ):
            self.assert_refuses(content, None, cause)

    def test_a_matrix_in_either(self):
        self.encrypt("x", [0.5, -1])
        for content in (
            b"[[0, 1], [1, 2], [2, 0]]",
            npy("|u1", "(3, 2)", b"\0\1\1\2\2\0"),
            npy("|u1", "(3, 2)", b"\0\1\2\1\2\0", order="True"),
        ):
            Path("m").write_bytes(content)
            self.do("eval --keys k matvec m x -o y")
            self.assertEqual([round(value, 2) for value in self.decrypt("y")], [-1, -1.5, 1])


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (256 * MIB, 256 * MIB))


@unittest.skipIf(SANITIZED, "a sanitizer needs more address space than the cap")
class Limits(InFolder):
    """Each run has 256 MiB of address space."""

    ENCRYPT = "encrypt --insecure --secret s -o x"

    def setUp(self):
        super().setUp()
        self.do("keygen --set tiny --slots 8 --secret s --keys k")

    def assert_names(self, line, limit, **options):
        done = tutti(line, preexec_fn=cap_memory, **options)
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertIn(limit, done.stderr.splitlines()[-1])

    def write_filled(self, start, unit, size):
        with open("v", "wb") as file:
            file.write(start)
            while (left := size - file.tell()) > 0:
                file.write((unit * (MIB // len(unit)))[:left])

    def test_every_format_names_the_limit(self):
        for start, unit, flags, limit in (
            (b"", b"0.5\n", "", "line 9: '0.5' is value 9, but at most 8 fit"),
            (b"", "0.5\n".encode("utf-16-le"), "", "at most 8 fit"),
            (b"a,b\n", b"1,0.5\n", "--column b", "at most 8 fit"),
            (b"", b"0.5,", "", "the row is longer than 32 MiB"),
            (b"0.5," * 7 * MIB, b"\n", "", "more than 1048576 cells"),
            (b"", b"text\n", "", "first 1000 rows"),
            (b"[", b"0.5,", "", "item 9: 0.5 is value 9, but at most 8 fit"),
            (b"[", b'{"a": 1, "b": 0.5},', "--column b", "at most 8 fit"),
            (b'{"a": "', b"text", "--column b", "longer than 4 MiB"),
            (b'{"a": ', b"[", "--column b", "more than 1024 deep"),
            (npy("<f8", f"({8 * MIB},)", b""), b"\0", "", "8388608 values, but at most 8 fit"),
        ):
            with self.subTest(start[:20], unit=unit):
                self.write_filled(start, unit, 64 * MIB)
                self.assert_names(f"{self.ENCRYPT} {flags} v", limit)

    def test_a_matrix_names_its_limit(self):
        self.encrypt("x", [0.5] * 8)
        self.write_filled(b"", b"0,1,0,1,1,1,1,1\n", 32 * MIB + 16)
        self.assert_names("eval --insecure --keys k matvec v x -o y", "at most 16777216 fit")

    def test_a_file_may_have_256_mib_and_no_more(self):
        self.write_filled(b"0.5\n", b" " * 1023 + b"\n", 256 * MIB)
        done = tutti(f"{self.ENCRYPT} v", preexec_fn=cap_memory)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertAlmostEqual(self.decrypt("x")[0], 0.5, delta=1e-3)
        with open("v", "ab") as file:
            file.write(b"\n")
        self.assert_names(f"{self.ENCRYPT} v", "v is larger than 256 MiB")
        with subprocess.Popen(["cat", "v"], stdout=subprocess.PIPE) as cat:
            self.assert_names(f"{self.ENCRYPT} -", "larger than 256 MiB", stdin=cat.stdout)


if __name__ == "__main__":
    unittest.main()
