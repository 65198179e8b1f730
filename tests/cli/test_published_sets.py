"""Every published set at full size: precision against the paper, memory against the prediction."""

import json
import os
import unittest

from command import CommandTest, tutti

ONLY = os.environ.get("TUTTI_ONLY", "")  # a part of the flags of the cases to run
MARGIN = 0.3  # bits allowed below a published precision

# flags, runs, least bits
CASES = (
    ("S13", 4096, 6.53 - MARGIN),
    ("S13m2", 4096, 6.53 - MARGIN),
    ("S13 --scheme spru", 4096, 4.9),
    ("LL13", 9, 4.9 - MARGIN),
    ("LL13s", 9, 4.07 - MARGIN),
    ("LL14", 3, 16.6),
    ("HT14", 3, 5.15 - MARGIN),
    ("HT14 --slots 128", 9, 5.15 - MARGIN),
    ("HT15 --cosets 8", 3, 18.63 - MARGIN),
    ("LL13 --scheme ship", 5, 4.6),
    ("LL14 --scheme ship", 3, 16.5),
    ("HT14 --scheme ship", 3, 4.3),
    ("HT14 --scheme paco --complex", 9, 5.8),
)
FAST_BARS = {"S13": 7.5, "LL13": 4.9, "LL13s": 4.7, "LL14": 16.9, "HT14": 5.0}
ROW = "{:<28} {:<7} {:>7} {:>9} {:>6} {:>5} {:>9} {:>9} {:>9} {:>9}"
HEADINGS = ("set", "circuit", "threads", "min ms", "bits", "bar")
HEADINGS += ("keygen s", "keys MiB", "peak MiB", "predicted")


def print_row(name, result, bar, predicted):
    figures = (result["latency_ms"]["min"], result["precision_bits"], bar, result["keygen_s"])
    sizes = (result["key_bytes"], result["peak_rss_bytes"], predicted)
    cells = [f"{figure:.2f}" for figure in figures] + [size >> 20 for size in sizes]
    print(ROW.format(name, result["circuit"], result["threads"], *cells), flush=True)


class PublishedSets(CommandTest):
    def check(self, name, circuit, runs, bar):
        flags = f"--set {name} --circuit {circuit}"
        forecast = self.report(f"params {flags} --insecure")
        predicted = forecast["peak_bytes"]
        done = tutti(f"bench {flags} --runs {runs} --seed 1 --json")
        # Only the refusal made before any key is a skip: running out later is a wrong prediction.
        if done.returncode == 1 and " of memory, and " in done.stderr:
            print(f"{name:<28} {circuit:<7} skipped: {done.stderr.strip()}", flush=True)
            self.skipTest(done.stderr)
        self.assertEqual(done.returncode, 0, done.stderr)
        (result,) = json.loads(done.stdout)["results"]
        print_row(name, result, bar, predicted)
        self.assertAlmostEqual(result["precision_bits"], forecast["predicted_bits"], delta=0.5)
        self.assertGreaterEqual(result["precision_bits"], bar)
        self.assertAlmostEqual(result["peak_rss_bytes"], predicted, delta=0.1 * predicted)

    def test_precision_and_memory(self):
        print(ROW.format(*HEADINGS), flush=True)
        for name, runs, bar in (case for case in CASES if ONLY in case[0]):
            for circuit in ("paper", "fast"):
                least = FAST_BARS.get(name, bar) if circuit == "fast" else bar
                with self.subTest(name, circuit=circuit):
                    self.check(name, circuit, runs, least)
        for name in (name for name in ("CV15 --complex", "CV16 --complex") if ONLY in name):
            with self.subTest(name):
                self.check(name, "fast", 3, 19)


if __name__ == "__main__":
    unittest.main(verbosity=0)
