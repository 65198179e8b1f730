"""From a table file to a table file. save_programs.c makes the programs."""

import json
import math
import os
import shutil
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

from command import BINARY, ROOT, SANITIZED, XEON, tutti
from folder import InFolder
from test_programs import X, Y, expected_outputs

GOLDEN = ROOT / "tests" / "io" / "golden"
PROGRAMS = tempfile.TemporaryDirectory()


def setUpModule():
    subprocess.run(
        [os.path.abspath(os.environ["TUTTI_SAVE_PROGRAMS"])], cwd=PROGRAMS.name, check=True
    )


def tearDownModule():
    PROGRAMS.cleanup()


def rows_of(count):
    return [[4 * math.sin(row), 4 * math.cos(3 * row), row % 9 - 4] for row in range(count)]


def scores_of(rows):
    return [[age + 2 * size - dose, size] for age, size, dose in rows]


def csv_of(rows, header=""):
    return header + "".join(",".join(map(str, row)) + "\n" for row in rows)


def parsed(text):
    return [
        [float(cell) if cell.strip('"') else None for cell in line.split(",")]
        for line in text.splitlines()
    ]


class BatchTest(InFolder):
    def use(self, program):
        shutil.copy(Path(PROGRAMS.name) / program, "p")
        Path("d").unlink(missing_ok=True)
        self.output("info p --description d")
        self.output("keygen --program d --secret s --keys k --public pk --force")

    def compute(self, table, flags="--secret s"):
        """What encrypt said. The results are in the file `out`."""
        Path("t").write_bytes(table if isinstance(table, bytes) else table.encode())
        done = tutti(f"encrypt --program d t -o in {flags}")
        self.assertEqual(done.returncode, 0, done.stderr)
        self.output("run --keys k p in -o out")
        return done.stderr

    def assert_rows(self, text, expected, error=0.02):
        for row, truth in zip(parsed(text), expected, strict=True):
            for found, wanted in zip(row, truth, strict=True):
                if wanted is None:
                    self.assertIsNone(found)
                else:
                    self.assertAlmostEqual(found, wanted, delta=error)


class Tables(BatchTest):
    def setUp(self):
        super().setUp()
        self.use("scores")

    def test_columns_are_matched_by_name(self):
        rows = rows_of(5000)
        table = [[dose, f"p{i}", age, size] for i, (age, size, dose) in enumerate(rows)]
        said = self.compute(csv_of(table, "dose,id,age,size\n"))
        self.assertIn("does not take the column 'id'", said)
        self.output("decrypt --secret s out -o out.csv")
        report = self.report("info out")
        self.assert_rows(Path("out.csv").read_text(), scores_of(rows), report["error"])
        self.assert_rows(self.output("decrypt --secret s in"), rows)
        self.assert_rows(self.output("decrypt --secret s out --raw"), scores_of(rows))
        rounded = self.output("decrypt --secret s out --round")
        self.assert_rows(rounded, scores_of(rows), 2 * report["error"])
        self.assertLess(len(rounded), 20 * len(rows))
        program = self.report("info d")
        self.assertGreater(program["rows_per_run"], 1)
        for field, wanted in (
            ("kind", "batch"),
            ("has_results", True),
            ("rows", 5000),
            ("columns", 2),
            ("rows_per_run", program["rows_per_run"]),
            ("program_id", program["program_id"]),
        ):
            self.assertEqual(report[field], wanted)
        self.assertIn("5000, each of 3 values", self.output("info in"))

    def test_arrays_and_records(self):
        rows = rows_of(3)
        header = b"{'descr': '<f8', 'fortran_order': True, 'shape': (3, 3), }\n"
        items = [row[i] for i in range(3) for row in rows]
        array = b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header
        records = [{"size": size, "dose": dose, "age": age} for age, size, dose in rows]
        for table in (array + struct.pack("<9d", *items), json.dumps(records)):
            self.assertEqual("taken in its order" in self.compute(table), isinstance(table, bytes))
            self.assert_rows(self.output("decrypt --secret s out"), scores_of(rows))

    def test_rows_out_of_range_are_named_and_left_empty(self):
        rows = rows_of(40)
        expected = scores_of(rows)
        for row in (2, 39):
            rows[row][1], expected[row] = 4.5, [None, None]
        for key in ("--secret s", "--public pk"):
            said = self.compute(csv_of(rows, "age,size,dose\n"), key)
            self.assertIn("t, line 4, column 'size': 4.5 is outside [-4, 4]", said)
            done = tutti("decrypt --secret s out -o out.csv")
            self.assert_error(done, 3, "2 of 40 rows are refused", "rows 3, 40")
            self.assert_rows(Path("out.csv").read_text(), expected)

    def test_a_pipeline_needs_no_file(self):
        rows = rows_of(9000)
        line = (
            f"{BINARY} encrypt --public pk --program d - -o - | {BINARY} run --keys k p - -o - | "
            f"{BINARY} decrypt --secret s -"
        )
        done = subprocess.run(
            line, shell=True, input=csv_of(rows), capture_output=True, text=True, check=True
        )
        self.assert_rows(done.stdout, scores_of(rows))

    @unittest.skipIf(SANITIZED, "sanitizers hold freed memory back")
    def test_the_servers_memory_stays_level(self):
        peaks = []
        for count in (30_000, 300_000):
            self.compute("1,2,3\n" * count)
            with open("in", "rb") as batch:
                server = subprocess.Popen(
                    [BINARY, *["run", "--keys", "k", "p", "-", "-o", "-", "--threads", "1"]],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.DEVNULL,
                )
                with server:
                    server.stdin.write(batch.read(Path("in").stat().st_size - 1))
                    server.stdin.flush()
                    status = Path(f"/proc/{server.pid}/status").read_text()
                    peaks.append(1024 * int(status.split("VmHWM:")[1].split()[0]))
                    server.stdin.write(batch.read())
            self.assertEqual(server.returncode, 0)
        self.assertLess(peaks[1] - peaks[0], Path("in").stat().st_size / 8)

    def test_refusals(self):
        self.compute("1,2,3\n")
        self.output("keygen --program d --secret s2 --keys k2")
        shutil.copy(Path(PROGRAMS.name) / "prepared", "other")
        self.output("keygen --program other --secret s3 --keys k3")
        Path("short").write_text("age,dose\n1,2\n")
        Path("nan").write_text("age,size,dose\n1,2,3\n1,NaN,3\n")
        Path("bare").write_text("age,size,dose\n")
        Path("cut").write_bytes(Path("in").read_bytes()[:-9])
        encrypt = "encrypt --secret s --program d -o new"
        for line, cause, status in (
            (f"{encrypt} short", "lacks the program's column 'size'", 1),
            (f"{encrypt} nan", "line 3, column 'size': 'NaN' is not finite", 1),
            (f"{encrypt} bare", "no rows below it", 1),
            (f"{encrypt} in", "holds a batch", 1),
            (f"{encrypt} t t", "one table", 1),
            (f"{encrypt} t --input 0", "leave out --input", 1),
            ("encrypt --secret s --rows t -o new", "give --rows with --program", 2),
            ("encrypt --secret s --program d t -o t", "is no ciphertext", 1),
            ("encrypt --secret s3 --program other short -o new", "only the prepared ones", 1),
            ("run --keys k p out -o new", "has results, not inputs", 1),
            ("run --keys k2 p in -o new", "under key", 1),
            ("run --keys k3 other in -o new", "for another program", 1),
            ("run --keys k d in -o new", "only the description", 1),
            ("run --keys k p in in -o new", "give one batch", 1),
            ("run --keys k p cut -o new", "truncated", 1),
            ("decrypt --secret s2 out -o new", "under key", 1),
            ("decrypt --secret s cut -o new", "truncated", 1),
            ("decrypt --secret s out -o t", "no earlier output", 1),
            ("eval --keys k add in in -o new", "holds a batch", 1),
        ):
            with self.subTest(line):
                self.assert_fails(line, cause, status)
                self.assertFalse(Path("new").exists())


class OtherPrograms(BatchTest):
    def test_a_row_unlike_the_samples_is_refused_alone(self):
        rows = [[102, -101.5], [140, -100], [105, -105.25]]
        for program, flags in (("fitted", ""), ("fitted-alone", "--rows")):
            self.use(program)
            self.compute(csv_of(rows), f"--secret s {flags}")
            done = tutti("decrypt --secret s out")
            self.assert_error(done, 3, "1 of 3 rows is refused", "row 2")
            self.assertEqual(done.stdout.splitlines()[1], '""')
            self.assert_rows(done.stdout, [[math.exp(0.5)], [None], [math.exp(-0.25)]])
            self.assertIn("fitted", self.output("info d"))
            self.assertFalse(self.report("info d")["validity"]["is_proved"])

    def test_long_vectors_are_a_batch_of_one_row(self):
        self.use("long")
        x, y = [math.sin(i) for i in range(40000)], [i % 3 for i in range(40000)]
        Path("x").write_text("\n".join(map(str, x)))
        Path("y").write_text(json.dumps(y))
        self.output("encrypt --secret s --program d x y -o in")
        self.output("run --keys k p in -o out")
        truth = [[a - b for a, b in zip(x, y, strict=True)]]
        self.assert_rows(self.output("decrypt --secret s out"), truth)
        self.assert_fails("encrypt --secret s --program d y x -o in", "y, line 3: 2 is outside")
        self.assert_fails("encrypt --secret s --program d x -o in", "has 2 inputs")
        self.assertIn("input 1      40000 values", self.output("info d"))

    def test_bench_and_simulate_take_any_layout(self):
        for program in ("scores", "fitted", "fitted-alone", "long"):
            with self.subTest(program):
                path = Path(PROGRAMS.name) / program
                (result,) = self.bench(f"--program {path} --runs 1 --threads 1")
                bound = max(port["predicted_error"] for port in result["outputs"])
                self.assertLess(result["worst_error"], bound)
                if result["rows_per_run"] > 1:
                    self.assertEqual(result["refused_rows"] > 0, program == "fitted")
                (result,) = self.simulate(f"--program {path} --threads 1", *XEON)
                self.assertGreater(result["latency_range_ms"]["cautious"], 0)


class Golden(BatchTest):
    """These files stand for those that users keep, and are never written again."""

    def assert_decrypts(self, secret, batch, expected):
        done = tutti("decrypt --insecure --secret", str(secret), str(batch))
        self.assertEqual(done.returncode, 3, done.stderr)
        self.assert_rows(done.stdout, expected)
        return parsed(done.stdout)

    def test_results_with_units_from_the_public_key(self):
        expected = [[2000 + 10 * i, -3 * i / 2000] if i != 9 else [None, None] for i in range(19)]
        found = self.assert_decrypts(GOLDEN / "scaled.secret", GOLDEN / "scaled.batch", expected)
        self.assertAlmostEqual(found[18][1], expected[18][1], delta=1e-6)

    def test_a_program_with_units_names_and_a_witness(self):
        """It is sigmoid(year - 2000 - 10000 dose), for samples in which the two nearly cancel."""
        shutil.copy(GOLDEN / "guarded.program", "p")
        Path("t").write_text("dose,year\n0.0005,2005.3\n-0.0009,2009\n-0.0002,1997.5\n")
        self.do("keygen --program p --seed 1 --secret s --keys k")
        self.do("encrypt --secret s --program p t -o in")
        self.do("run --keys k p in -o out")
        self.assert_decrypts("s", "out", [[0.5744], [None], [0.3775]])

    def test_inputs_still_suit_their_program(self):
        for name in ("whole.program", "whole.batch"):
            shutil.copy(GOLDEN / name, name)
        self.do("keygen --program whole.program --seed 1 --secret s --keys k")
        self.do("run --keys k whole.program whole.batch -o out")
        self.assert_decrypts("s", "whole.batch", [[*X, Y], [None] * 4])
        vector, total = expected_outputs()
        self.assert_decrypts("s", "out", [[*vector, *total], [None] * 5])


if __name__ == "__main__":
    unittest.main()
