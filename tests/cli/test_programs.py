"""Programs, circuits and matrices through the command. The golden programs never change."""

import itertools
import json
import math
import shutil
import statistics
import struct
import subprocess
import unittest
from pathlib import Path

from command import ROOT, XEON, python_with_matplotlib, tutti
from folder import InFolder, adder

GOLDEN = ROOT / "tests" / "io" / "golden"
X, Y = [1.5, -0.5, 2], 0.25
WEIGHT = 0.123456789


def expected_outputs():
    a = [WEIGHT * X[0] - 0.5 * X[1] + 0.25 * X[2] + 0.5, X[0] + 0.75 * X[1] - 0.5 * X[2] - 0.25]
    a = [max(value, 0) for value in a]
    b = [math.cos(0.5 * X[2] - Y), math.cos(-X[0] - Y)]
    return a + b, [a[0] * b[0] + a[1] * b[1] + Y]


class Programs(InFolder):
    def setUp(self):
        super().setUp()
        shutil.copy(GOLDEN / "whole.program", "whole")
        shutil.copy(GOLDEN / "description.program", "told")

    def prepare(self):
        self.do("keygen --program told --secret s --keys k")
        self.encrypt("x", X, "--program told --input 0")
        self.encrypt("y", [Y], "--program told --input 1")

    def test_a_client_needs_only_the_description(self):
        self.prepare()
        self.do("run --keys k whole x y -o a -o b")
        report = self.report("info told")
        self.assertGreater(report["bootstraps"], 0)
        for name, truth, port in zip("ab", expected_outputs(), report["outputs"], strict=True):
            self.assertLess(port["predicted_error"], 0.02)
            for found, wanted in zip(self.decrypt(name), truth, strict=True):
                self.assertAlmostEqual(found, wanted, delta=port["predicted_error"])
        self.assertEqual(Path("k").stat().st_size, report["file_bytes"])
        self.assertEqual(len(self.report("info k")["rotations"]), report["rotation_keys"])

    def test_a_description_has_no_weight(self):
        self.output("info whole --description copy")
        self.assertEqual(Path("copy").read_bytes(), Path("told").read_bytes())
        weight = struct.pack("<d", WEIGHT)
        self.assertIn(weight, Path("whole").read_bytes())
        self.assertNotIn(weight, Path("copy").read_bytes())
        self.assert_refused(tutti("info whole --description whole"), 1, "exists")

    def test_more_keys_for_a_secret_that_exists(self):
        self.prepare()
        self.do("keygen --program told --secret s --keep-secret --keys again")
        self.do("run --keys again whole x y -o a -o b")
        for name, truth in zip("ab", expected_outputs(), strict=True):
            for found, wanted in zip(self.decrypt(name), truth, strict=True):
                self.assertAlmostEqual(found, wanted, delta=0.02)

    def test_refusals(self):
        self.prepare()
        self.do("keygen --set tiny --secret s2 --keys k2")
        Path("wide").write_text("3 0 0")
        for line, cause, status in (
            ("run --keys k told x y -o a -o b", "only the description", 1),
            ("run --keys k whole x -o a -o b", "2 inputs and 2 outputs, not 1 and 2", 1),
            ("run --keys k whole y x -o a -o b", "input 0 has 1 value", 1),
            ("run --keys k2 whole x y -o a -o b", "make keys for this program", 1),
            ("run --keys k whole x y -o a -o a", "given twice", 2),
            ("run --keys k whole x y -o a -o whole", "holds a program", 1),
            ("run --keys k x x y -o a -o b", "a ciphertext", 1),
            ("encrypt --secret s wide --program told -o a", "has 2 inputs", 1),
            ("encrypt --secret s wide --program told --input 0 -o a", "outside", 1),
            ("encrypt --secret s wide --program told --input 1 -o a", "takes 1", 1),
            ("keygen --program told --slots 4 --secret s3 --keys k3", "--slots does not go", 2),
            ("keygen --program told --secret s3 --keys told --force", "told", 1),
            ("bench --program told", "only a description", 1),
        ):
            with self.subTest(line):
                self.assert_fails(line, cause, status)
        self.assertFalse(Path("a").exists())

    def test_any_damage_is_found(self):
        self.assert_damage_is_found(Path("whole").read_bytes(), 97)
        self.assert_damage_is_found((GOLDEN / "tabled-code.program").read_bytes(), 197)

    def assert_damage_is_found(self, whole, stride):
        for place in range(16, len(whole), stride):
            Path("bad").write_bytes(whole[:place] + bytes([whole[place] ^ 4]) + whole[place + 1 :])
            self.assert_refused(tutti("info bad"), 1)
            Path("bad").write_bytes(whole[:place])
            self.assert_refused(tutti("info bad"), 1)

    def test_bench_and_simulate_trace_the_same_tasks(self):
        tasks = []
        for command in ("bench --runs 1", "simulate"):
            line = f"{command} --program whole --threads 1 --plan paper --trace t --insecure"
            (result,) = self.report(line)["results"]
            self.assertEqual({"eval", "accmul"} - set(result["stages_ms"]), set())
            events = [e for e in json.loads(Path("t").read_text())["traceEvents"] if e["ph"] == "X"]
            events.sort(key=lambda event: event["ts"])
            for event, later in itertools.pairwise(events):
                self.assertLessEqual(event["ts"] + event["dur"], later["ts"] + 1e-6)
            tasks.append(sorted(event["name"] for event in events))
            self.assertLess(result.get("worst_error", 0), 0.02)
        self.assertEqual(*tasks)
        self.assertIn("simulated", self.output("simulate --program whole --insecure", *XEON))

    def test_layers_add_up_to_the_stages_and_are_drawn(self):
        for command in ("bench --runs 1", "simulate"):
            report = self.report(
                f"{command} --program {GOLDEN}/tabled.program --threads 1 --insecure"
            )
            (result,) = report["results"]
            layers = result["layers_ms"]
            self.assertEqual(sum("accmul" in layer for layer in layers), result["bootstraps"])
            for stage, total in result["stages_ms"].items():
                self.assertAlmostEqual(sum(layer.get(stage, 0) for layer in layers), total, 2)
        Path("report.json").write_text(json.dumps(report))
        script = ROOT / "scripts" / "plot_layers.py"
        subprocess.run(
            [python_with_matplotlib(), script, "report.json", "-o", "layers.png"], check=True
        )
        self.assertEqual(Path("layers.png").read_bytes()[1:4], b"PNG")

    def test_a_program_takes_the_plan_that_was_tuned_for_it(self):
        self.output("tune --program whole --insecure --threads 4 --seconds 1 -o plan", *XEON)
        self.assertIn(
            "threads 4", self.output("simulate --program whole --insecure --plan plan", *XEON)
        )


def layer(x):
    rows = (
        (0.5, -0.25, 0.125, 0, 0.1),
        (0.25, 0.5, 0, -0.125, -0.2),
        (-0.5, 0.125, 0.25, 0.125, 0),
        (0, 0.25, -0.25, 0.5, 0.05),
    )
    return [sum(w * value for w, value in zip(row, [*x, 1], strict=True)) for row in rows]


class Stored(InFolder):
    """Programs with and without their code, each with the keys that its description made."""

    INPUT = (0.5, -0.75, 1, 0.25)

    def assert_runs(self, name, truth, program=None):
        shutil.copy(GOLDEN / f"{name}.secret", "s")
        stem = GOLDEN / name
        program = GOLDEN / f"{program or name}.program"
        self.do(f"run --keys {stem}.keys {program} {stem}.ciphertext -o y")
        error = self.report("info y")["estimate"]["error"]
        for found, wanted in zip(self.decrypt("y"), truth, strict=True):
            self.assertAlmostEqual(found, wanted, delta=min(error, 0.02))

    def test_one_without_a_key_for_bootstraps(self):
        self.assert_runs("shallow", [statistics.pvariance(self.INPUT)])

    def test_one_with_residual_blocks(self):
        x = self.INPUT
        for _ in range(4):
            x = [(a + math.tanh(b)) / 2 for a, b in zip(x, layer(x), strict=True)]
        self.assert_runs("residual", x)
        self.assert_runs("residual", x, "residual-code")

    def test_one_with_tables(self):
        x = self.INPUT
        for _ in range(2):
            x = [max(value, 0) for value in layer(x)]
        self.assert_runs("tabled", x)
        self.assert_runs("tabled", x, "tabled-code")


class Passes(InFolder):
    def test_each_says_what_it_did(self):
        lines = self.output(f"info {GOLDEN}/residual.program --passes").splitlines()
        names = [line.split(":")[0] for line in lines if not line.startswith(" ")]
        self.assertEqual(
            ", ".join(names),
            "prune, lay out, ranges, scale, place, fold, emit, witness, bound, order, verify",
        )
        self.assertIn("    term 2, a matrix product: real[4], packed", lines)
        self.assert_refused(tutti(f"info {GOLDEN}/description.program --passes"), 1, "description")


class Circuits(InFolder):
    def setUp(self):
        super().setUp()
        self.do("keygen --set tinygates --secret s --keys k")
        Path("adder").write_bytes(adder(4).replace("\n", " \r\n").encode())

    def test_sums_side_by_side(self):
        pairs = ((13, 6), (0, 0), (15, 15))
        for name, numbers in zip("ab", zip(*pairs, strict=True), strict=True):
            self.encrypt(name, [number >> bit & 1 for bit in range(4) for number in numbers])
        self.do("run --keys k adder a b -o a -o carry")
        wanted = [(a + b) >> bit & 1 for bit in range(5) for a, b in pairs]
        self.assertEqual(self.decrypt("a") + self.decrypt("carry"), wanted)

    def test_a_ciphertext_for_each_wire(self):
        self.encrypt("0", [0, 1])
        self.encrypt("1", [1, 1])
        self.do("run --keys k adder 1 0 0 0 1 1 0 0 -o a -o b -o c -o d -o e")
        self.assertEqual(
            [self.decrypt(name) for name in "abcde"], [[0, 0], [0, 1], [1, 1], [0, 1], [0, 1]]
        )

    def test_bad_circuits(self):
        self.encrypt("a", [1])
        for text, cause in (
            ("2 4\n1 1\n1 1\n2 1 0 2 3 AND\n1 1 3 2 INV", "line 4: no earlier gate sets wire 2"),
            ("1 2\n1 1\n1 1\n1 1 0 0 INV", "set twice"),
            ("1 2\n1 1\n1 1\n1 1 0 9 INV", "beyond"),
            ("1 2\n1 1\n1 1\n2 1 0 0 1 OR", "'OR' is no gate"),
            ("1 2\n1 1\n1 1\n1 1 0 1 AND", "do not suit AND"),
            ("2 2\n1 1\n1 1\n1 1 0 1 INV", "ends after 1 gates"),
            ("1 3\n1 1\n1 1\n1 1 0 1 INV", "wire 2, which is an output"),
            ("1 3\n2 0 1\n\n2 1 0 1 2 AND", "needs a wire"),
            ("1 99999999999999999999", "at most"),
            ("0.5", "no circuit"),
            (adder(2), "2 inputs, of 4 wires"),
        ):
            Path("bad").write_text(text)
            with self.subTest(text):
                self.assert_fails("run --keys k bad a -o b", cause)
        self.assert_fails("run --keys k adder a a -o b -o c", "1 bits for its 4 wires")


class Matrices(InFolder):
    def setUp(self):
        super().setUp()
        self.do("keygen --set tiny --slots 8 --secret s --keys k")
        self.encrypt("x", [0.5, -1])

    def test_files_as_people_save_them(self):
        for text, wanted in (
            ("1 2\n3 4\n0 1\n", [-1.5, -2.5, -1]),
            ("1,2\r\n3,4\r\n", [-1.5, -2.5]),
            ("\ufeffa,b\n1.5,2\n", [-1.25]),
            ("1,5;2\n0,25;4\n", [-1.25, -3.875]),
        ):
            Path("m").write_text(text)
            self.do("eval --keys k matvec m x -o y")
            for found, value in zip(self.decrypt("y"), wanted, strict=True):
                self.assertAlmostEqual(found, value, delta=1e-3)

    def test_bad_matrices(self):
        for text, cause in (
            ("1 2\n3\n", "line 2: the row has 1 value, but the ciphertext has 2"),
            (",a,b\n0,1.5,2\n1,3,4\n", "index column"),
            ("1 2\n3 nan\n", "not finite"),
            ("1 2\n" * 9, "9 rows"),
        ):
            Path("m").write_text(text)
            self.assert_fails("eval --keys k matvec m x -o y", cause)


if __name__ == "__main__":
    unittest.main()
