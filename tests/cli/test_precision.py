"""The noise model against bench."""

import json
import unittest

from command import SANITIZED, CommandTest, tutti
from random_sets import random_set

SCHEMES = ("tiny", "tiny64", "tiny --slots 1", "tiny --scheme spru", "tiny-ship", "tiny-paco")
LEAST_MEASURABLE = 1  # bench refuses a result with fewer bits


class Predictions(CommandTest):
    def assert_predicted(self, flags, tolerance):
        report = self.report(f"params {flags} --insecure")
        runs = 512 if report["slots"] == 1 else 9
        done = tutti(f"bench {flags} --insecure --seed 1 --threads 1 --runs {runs} --json")
        self.assertEqual("predicted to keep only" in done.stderr, report["predicted_bits"] < 2)
        if "bootstraps to noise" in done.stderr:
            self.assertLess(report["predicted_bits"], LEAST_MEASURABLE + tolerance)
            return False
        (result,) = json.loads(done.stdout)["results"]
        self.assertAlmostEqual(report["predicted_bits"], result["precision_bits"], delta=tolerance)
        return True

    def test_built_in_sets(self):
        for name in SCHEMES:
            for circuit in ("fast", "paper"):
                with self.subTest(name, circuit=circuit):
                    self.assertTrue(self.assert_predicted(f"--set {name} --circuit {circuit}", 0.5))

    def test_the_conventional_bootstrap(self):
        for flags in ("", "--complex", "--slots 16"):
            self.assertTrue(self.assert_predicted(f"--set tinyfft {flags}", 0.5))

    def test_random_set_files(self):
        path, outcomes = self.new_folder() / "set.ini", set()
        for seed in range(25 if SANITIZED else 50):
            path.write_text(random_set(seed))
            with self.subTest(seed):
                outcomes.add(self.assert_predicted(f"--set {path}", 1))
        self.assertEqual(outcomes, {True, False})

    def test_a_bad_setting_is_named(self):
        plain = self.first_revision("S13").read_text()
        for old, new, blamed in (
            ("groups = 2\n", "groups = 2\ndigit_primes = 2\n", "digit_primes"),
            ("gamma = 2^4.5", "gamma = 2^14", "gamma is too large"),
            ("aux = 30", "aux = 18", "aux is too narrow"),
        ):
            path = self.file_with(plain.replace(old, new, 1))
            self.assertLess(self.report("params --set", path)["predicted_bits"], 2)
            self.assertIn(blamed, tutti("demo --set", path).stderr)
        self.assertIn("slots", tutti("params --set LL13 --scheme spru --circuit paper").stderr)

    def test_scales_that_no_integer_holds(self):
        text = self.first_revision("tiny64").read_text()
        text = text.replace("46 x 4", "59 x 3, 30").replace("aux = 53", "aux = 41 x 2")
        self.assertIn("too wide", tutti("params --insecure --set", self.file_with(text)).stderr)

    def test_the_size_of_the_key_file(self):
        folder = self.new_folder()
        for flags in ("tiny --slots 64 --rotations 3,-5", "tiny --circuit paper", "tinygates"):
            self.output(
                f"keygen --set {flags} --insecure --force --secret {folder}/s --keys {folder}/k"
            )
            report = self.report(f"params --set {flags} --insecure")
            self.assertEqual(report["file_bytes"], (folder / "k").stat().st_size)

    def test_only_ll13_is_disputed(self):
        sets = self.report("params")["sets"]
        self.assertEqual([s["set"] for s in sets if s["disputed"]], ["LL13"])
        by_name = {s["set"]: s for s in sets}
        self.assertEqual(by_name["LL13"]["security"], "128-bit")
        self.assertLessEqual(by_name["LL13s"]["log_pq"], 208)
        self.assertGreater(
            by_name["LL13s"]["predicted_bits"], by_name["LL13"]["predicted_bits"] - 0.5
        )
        self.assertIn("disputed", self.output("params --set LL13"))


if __name__ == "__main__":
    unittest.main()
