"""A result is right within its error, or the command fails and names the cause."""

import math
import os
import shutil
import unittest
from pathlib import Path

from command import ROOT, CommandTest, tutti

GOLDEN = ROOT / "tests" / "io" / "golden"

# HT14's scales on a small ring, with a noise that is a quarter as large.
SET = """degree = 2^10
slots = 8
sparse_weight = 16
base = 25
s2c = 20
mult = 20.8 x 9
boot = 25 x 4
aux = 30
gamma = 2^5
revision = 3
"""


def interpolant(function, degree):
    nodes = [math.pi * (j + 0.5) / (degree + 1) for j in range(degree + 1)]
    return [
        sum(function(math.cos(t)) * math.cos(k * t) for t in nodes) * (2 - (k == 0)) / (degree + 1)
        for k in range(degree + 1)
    ]


class InFolder(CommandTest):
    def setUp(self):
        os.chdir(self.new_folder())

    def do(self, line):
        return self.output(f"{line} --insecure")

    def assert_fails(self, line, *phrases):
        done = tutti(f"{line} --insecure")
        self.assertEqual((done.returncode, done.stdout), (1, ""), done.stderr)
        for phrase in phrases:
            self.assertIn(phrase, done.stderr.splitlines()[-1])

    def decrypt(self, flags=""):
        return [float(word) for word in self.do(f"decrypt --secret s x {flags}").split()]

    def assert_holds(self, expected, share=0.1):
        """Within an error that is at most that share of the largest value."""
        error = self.report("info x")["estimate"]["error"]
        for value, wanted in zip(self.decrypt(), expected, strict=True):
            self.assertAlmostEqual(value, wanted, delta=error)
        self.assertLess(error, share * max(map(abs, expected)))

    def evaluate(self, *operations):
        for operation in operations:
            self.do(f"eval --keys k {operation} x -o x")

    def bootstrap(self):
        self.do("bootstrap --keys k x -o x")


class Results(InFolder):
    def setUp(self):
        super().setUp()
        self.keygen(SET)

    def keygen(self, recipe):
        Path("set.ini").write_text(recipe)
        self.do("keygen --set set.ini --secret s --keys k --public p --force")

    def encrypt(self, values, flags=""):
        Path("v").write_text("".join(f"{value}\n" for value in values))
        self.do(f"encrypt --public p v -o x {flags}")

    def test_a_wide_range_is_scaled_for_its_bootstrap(self):
        self.encrypt([0.9, -0.8])
        self.evaluate("mul 10")
        self.bootstrap()
        self.assert_holds([9, -8])
        self.assertEqual(self.report("info x")["levels_left"], 9)

    def test_a_shifted_range_needs_no_level(self):
        self.encrypt([0.5, -0.25])
        self.evaluate(*["mul 0.999"] * 9, "add 5")
        self.bootstrap()
        self.assert_holds([5 + 0.999**9 * value for value in (0.5, -0.25)], 0.01)

    def test_a_wide_range_at_the_last_level_must_be_narrowed(self):
        self.encrypt([0.05])
        self.evaluate(*["mul 0.999"] * 9, "mul 10")
        self.assert_fails("bootstrap --keys k x -o x", "needs a level", "narrower range")
        self.do("bootstrap --keys k x -o x --range -1,1")
        self.assert_holds([0.5 * 0.999**9], 0.2)

    def test_an_iteration_that_converges_may_state_its_error(self):
        value = 0.3
        self.encrypt([value], "--range 0,0.5")
        for _ in range(20):
            self.evaluate("square", "add 0.2 --range 0,0.5 --error 0.02")
            self.bootstrap()
            value = value**2 + 0.2
        self.assert_holds([value], 0.2)
        self.evaluate("add 0 --error 0.05")
        self.assertAlmostEqual(self.report("info x")["estimate"]["error"], 0.05)

    def test_a_matrix_with_the_signs_of_a_bootstraps_error(self):
        values = [1, -1] * 4
        Path("m").write_text(" ".join(str(value / 8) for value in values))
        self.encrypt(values)
        self.bootstrap()
        self.evaluate("matvec m")
        self.assert_holds([1])

    def test_a_polynomial_of_complex_values(self):
        self.keygen(SET + "complex = yes\n")
        for z, coefficients, truth in (
            (0.5, "3,0.5", 3.25),
            (0.5 + 0.5j, "0,0,0,1", 4 * (0.5 + 0.5j) ** 3 - 3 * (0.5 + 0.5j)),
            (0.9j, "0,0,0,0,0,1", 16 * 0.9j**5 - 20 * 0.9j**3 + 5 * 0.9j),
        ):
            self.encrypt([z.real, z.imag])
            self.evaluate(f"poly {coefficients}")
            self.assert_holds([truth.real, truth.imag], 0.5)
            self.assertGreaterEqual(self.report("info x")["estimate"]["high"], truth.imag)

    def test_scaled_data_may_pass_its_range_by_a_rounding(self):
        self.encrypt([1.0000000000000004, -1])
        self.assert_holds([1, -1])

    def test_a_high_degree(self):
        self.encrypt([1, 0.5])
        Path("c").write_text("\n".join(map(str, interpolant(abs, 511))))
        self.assert_fails("eval --keys k poly c x -o x", "no bit left", "lower the degree")
        Path("c").write_text("\n".join(map(str, interpolant(math.tanh, 15))))
        self.evaluate("poly c")
        self.assert_holds([math.tanh(1), math.tanh(0.5)])

    def test_a_range_beyond_an_interval_or_a_level(self):
        self.encrypt([0.5], "--range -3,3")
        self.assert_fails("eval --keys k poly 0,1,0.5 x -o x", "[-3, 3]", "interval [-1, 1]")
        self.evaluate(*["mul 0.999"] * 9)
        self.assert_fails("eval --keys k mul 10000000 x -o x", "holds only", "scale them down")

    def test_a_weighted_sum_has_the_range_of_its_weights(self):
        Path("w").write_text("0.5\n-0.25\n0.125\n")
        self.encrypt([1, -1, 1])
        self.evaluate("mul w", "sum")
        estimate = self.report("info x")["estimate"]
        self.assertEqual((estimate["low"], estimate["high"]), (-0.875, 0.875))

    def test_repeated_bootstraps_stay_within_their_error(self):
        self.encrypt([1, 0.9, 0.5])
        for _ in range(20):
            self.bootstrap()
        self.assert_holds([1, 0.9, 0.5], 0.2)

    def test_a_sum_counts_values_that_a_rotation_moved(self):
        self.encrypt([1, 2, 3, 4, 5], "--range 0,5")
        self.evaluate("rotate -2")
        self.do("eval --keys k add 1 x -o y")
        self.assert_fails("eval --keys k sum y -o y", "would leave out")
        self.evaluate("sum")
        self.assert_holds([15] * 5)

    def test_small_values_may_be_a_term_but_not_a_result(self):
        self.encrypt([0.5])
        shutil.copy("x", "y")
        self.evaluate("mul 0.001", "mul 0.001")
        self.assert_fails("decrypt --secret s x", "so small")
        self.evaluate("add y")
        self.assert_holds([0.5 + 0.5e-6])

    def test_a_product_by_zero(self):
        self.encrypt([0.5])
        self.evaluate("mul 0", "square")
        self.assertAlmostEqual(self.decrypt()[0], 0, delta=1e-3)

    def test_an_iteration(self):
        values = [0.9, -0.5, 0.25]
        self.encrypt(values)
        for _ in range(6):
            self.evaluate("square", "add -0.25")
            self.bootstrap()
            values = [value * value - 0.25 for value in values]
        self.assert_holds(values)

    def test_decryption_catches_a_false_range(self):
        self.encrypt([0.9])
        self.evaluate("mul 3 --range -1,1")
        self.assert_fails("decrypt --secret s x -o out", "beyond the ciphertext's range")
        self.assertFalse(Path("out").exists())
        self.assertAlmostEqual(self.decrypt("--raw")[0], 2.7, delta=0.01)

    def test_decryption_catches_an_overflow_within_the_range(self):
        self.encrypt([1000], "--range -1000,1000")
        self.evaluate("add 0 --range -1,1", *["square"] * 9, "add 0 --range -1e7,1e7")
        self.assert_fails("decrypt --secret s x", "the ranges that were stated")

    def test_the_mask_is_the_same_each_time_and_raw_has_none(self):
        self.encrypt([0.5, -0.25])
        self.assertEqual(self.decrypt(), self.decrypt())
        self.assertNotEqual(self.decrypt(), self.decrypt("--raw"))

    def test_rounding_keeps_what_is_known(self):
        self.encrypt([-4.94, 4.94], "--range -200,200")
        self.bootstrap()
        error = self.report("info x")["estimate"]["error"]
        self.assertTrue(1 < error < 4, error)
        rounded = self.decrypt("--round")
        self.assertEqual(rounded, [round(value) for value in self.decrypt()])
        self.assertTrue(rounded[0] < 0 < rounded[1])


class Stored(InFolder):
    """Ciphertexts of earlier releases, under the golden narrow keys."""

    def take(self, name):
        for path, copy in (
            ("narrow.secret", "s"),
            ("narrow.keys", "k"),
            (f"{name}.ciphertext", "x"),
        ):
            shutil.copy(GOLDEN / path, copy)

    def test_one_with_no_estimate(self):
        self.take("narrow")
        self.bootstrap()
        self.assertIsNone(self.report("info x")["estimate"])
        self.assertRegex(self.output("info x"), "error +unknown")
        self.assertEqual([round(value, 2) for value in self.decrypt()], [0.5, -0.25])
        self.assert_fails("decrypt --secret s x --round", "needs an estimate")

    def test_one_that_was_encrypted_with_no_range(self):
        self.take("assumed")
        self.assertFalse(self.report("info x")["estimate"]["stated"])
        self.assertEqual([round(value, 2) for value in self.decrypt()], [30, -0.25])
        self.evaluate("add 0 --range -30,30")
        self.bootstrap()
        self.assert_holds([30, -0.25])

    def test_what_comes_of_a_false_assumption_is_refused(self):
        self.take("assumed")
        self.evaluate("mul 0.5")
        self.assert_fails("decrypt --secret s x", "stated or assumed")

    def test_one_with_a_warning_is_refused_but_for_raw(self):
        self.take("warned")
        self.assert_fails("decrypt --secret s x", "stored after a bootstrap of a range beyond")
        self.assert_fails("eval --keys k add 1 x -o x", "stored after a bootstrap")
        self.assertEqual([round(value, 2) for value in self.decrypt("--raw")], [0.5, -0.25])

    def test_one_with_details(self):
        self.take("detailed")
        self.evaluate("sum")
        self.assertEqual(self.report("info x")["estimate"]["high"], 0.75)
        self.assert_holds([0.1875] * 2)


if __name__ == "__main__":
    unittest.main()
