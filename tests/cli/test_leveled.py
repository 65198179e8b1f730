"""Sets without a bootstrap through the command, and the stored files of the newest kinds of set."""

import math
import os
import unittest

from command import ROOT, tutti
from folder import InFolder

GOLDEN = ROOT / "tests" / "io" / "golden"


class Decrypting(InFolder):
    def assert_decrypts(self, line, expected, tolerance):
        values = [float(value) for value in self.output(f"decrypt {line}").split()]
        for value, truth in zip(values, expected, strict=True):
            self.assertAlmostEqual(value, truth, delta=tolerance)


class Leveled(Decrypting):
    def test_stored_keys_compute_until_the_levels_run_out(self):
        self.output("keygen --set LEV13 --secret s --keys k --public p")
        self.output("encrypt --public p -o x", self.file_with("0.9\n-0.5\n"))
        for _ in range(3):
            self.output("eval --keys k mul x x -o x")
        self.output("eval --keys k sum x -o y")
        self.assert_decrypts("--secret s y", [0.9**8 + 0.5**8] * 2, 0.001)
        self.assertIn("LEV13 (leveled", self.output("info k"))
        self.assert_refused(tutti("eval --keys k mul x x -o y"), 1, "a set with more levels")
        self.assert_refused(tutti("bootstrap --keys k x -o y"), 1, "has no bootstrap")

    def test_what_measures_a_bootstrap_is_refused(self):
        for command in ("bench", "tune -o plan", "simulate"):
            with self.subTest(command):
                self.assert_refused(tutti(f"{command} --set LEV13"), 1, "has no bootstrap")

    def test_params_and_demo_tell_of_no_bootstrap(self):
        output = self.output("params --set LEV13")
        self.assertIn("3 levels and no bootstrap", output)
        self.assertNotRegex(output, "sparse|sine|gamma")
        self.assertIn("refused", self.output("demo --scheme leveled"))

    def test_a_modulus_beyond_the_cap_is_refused(self):
        recipe = self.output("params --set LEV13 --ini").replace("30 x 3", "30 x 4")
        done = tutti("keygen --secret s --keys k --set", self.file_with(recipe))
        self.assert_refused(done, 1, "above the cap of 214")

    def test_a_bad_set_file_names_its_field(self):
        recipe = self.output("params --set LEV13 --ini")
        for old, new, cause in (
            ("scale = 30", "scale = 41", "scale = 41: give a number from 4 to 40"),
            ("scale = 30", "", "scale is missing"),
            ("scale = 30", "scale = 30\ngamma = 8", "the leveled scheme has no such setting"),
            ("20.5 x 2", "24 x 9", "give 1 to 8 widths"),
        ):
            with self.subTest(new):
                done = tutti("params --set", self.file_with(recipe.replace(old, new)))
                self.assert_refused(done, 1, cause)


class Golden(Decrypting):
    """These files are never written again. Their ciphertexts hold 0.5 and -0.25."""

    def test_they_compute_and_their_keys_keep_their_bytes(self):
        for name, command, expected in (
            ("leveled", "eval mul x x", [0.25, 0.0625]),
            ("accmul", "bootstrap --function tanh x", [math.tanh(0.5), math.tanh(-0.25)]),
        ):
            with self.subTest(name):
                for short, kind in (("s", "secret"), ("k", "keys"), ("x", "ciphertext")):
                    os.symlink(GOLDEN / f"{name}.{kind}", short)
                self.output(f"{command} --keys k --insecure -o y")
                self.assert_decrypts("--secret s --insecure y", expected, 0.01)
                self.output("keygen --keep-secret --secret s --insecure --keys again")
                with open("again", "rb") as again:
                    self.assertEqual(again.read(), (GOLDEN / f"{name}.keys").read_bytes())
                for path in ("s", "k", "x", "y", "again"):
                    os.remove(path)


if __name__ == "__main__":
    unittest.main()
