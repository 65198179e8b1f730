"""tutti choose. With TUTTI_FULL set, a grid of needs is run at full size."""

import os
import re
import unittest

from command import CommandTest, tutti

STRICT_CAPS = {(8192, 512): 208, (8192, 0): 214, (16384, 0): 430, (32768, 0): 868, (65536, 0): 1746}
QUICK = ((1, 7, 1), (4, 6, 1), (4096, 5, 1))  # the last has the narrowest prime for S2C
GRID = (
    *((1, bits, levels) for bits, levels in ((5, 1), (9, 2), (14, 5), (25, 9))),
    *((8, bits, levels) for bits, levels in ((6, 1), (12, 3), (25, 1))),
    *((64, bits, levels) for bits, levels in ((5, 2), (8, 9), (20, 2))),
    *((256, bits, levels) for bits, levels in ((6, 1), (12, 4), (16, 7))),
    *((1024, bits, levels) for bits, levels in ((5, 1), (10, 6), (22, 3))),
    (4096, 5, 1),
    (4096, 9, 2),
    (8192, 5, 9),
    (8192, 17, 1),
    (16384, 5, 1),
    (16384, 12, 9),
    (32768, 28, 8),
)


class Choose(CommandTest):
    def chosen(self, slots, bits, levels, more=""):
        path = self.new_folder() / "mine.ini"
        needs = f"--slots {slots} --bits {bits} --levels {levels} {more}"
        choices = self.report(f"choose {needs} -o {path}")["choices"]
        report = self.report(f"params --set {path}")
        self.assertEqual((report["security"], report["disputed"]), ("128-bit", False))
        self.assertLessEqual(
            report["log_pq"], STRICT_CAPS[report["degree"], report["dense_weight"]]
        )
        self.assertGreaterEqual(report["levels"], levels)
        self.assertGreaterEqual(report["slots"], slots)
        self.assertEqual(choices[0]["file_bytes"], report["file_bytes"])
        self.assertEqual(choices, sorted(choices, key=lambda choice: choice["predicted_ms"]))
        return path, report

    def test_a_chosen_set_delivers(self):
        for slots, bits, levels in GRID if os.environ.get("TUTTI_FULL") else QUICK:
            with self.subTest(slots=slots, bits=bits, levels=levels):
                path, report = self.chosen(slots, bits, levels)
                (result,) = self.bench(f"--set {path} --seed 1 --runs {50 if slots == 1 else 3}")
                print(
                    slots,
                    bits,
                    levels,
                    report["predicted_bits"],
                    result["precision_bits"],
                    flush=True,
                )
                self.assertGreaterEqual(result["precision_bits"], bits)

    def test_complex_slots_and_a_bound_on_the_key(self):
        _, free = self.chosen(2000, 8, 3, "--complex")
        _, bound = self.chosen(
            2000, 8, 3, f"--complex --key-size {0.8 * free['file_bytes'] / 1024}KiB"
        )
        self.assertEqual((bound["complex"], bound["slots"]), (True, 2048))
        self.assertLess(bound["file_bytes"], 0.8 * free["file_bytes"])

    def test_any_back_end_can_be_the_target(self):
        times = []
        for isa in ("avx512", "avx2", "neon", "portable"):
            report = self.report(f"choose --slots 1 --bits 7 --levels 1 --isa {isa}")
            times.append(report["choices"][0]["predicted_ms"])
        self.assertEqual(times, sorted(set(times)))

    def test_the_nearest_needs_fit(self):
        done = tutti("choose --slots 64 --bits 25 --levels 32")
        self.assert_refused(done, 1, "no secure set keeps 25 bits")
        nearest = re.findall(r"(\d+) bits with (\d+) levels? fit", done.stderr)
        self.assertEqual(len(nearest), 2)
        for bits, levels in nearest:
            self.chosen(64, int(bits), int(levels))
        done = tutti("choose --slots 1 --bits 5 --levels 1 --memory 1M")
        self.assert_refused(done, 1, "the least memory is")

    def test_bad_needs(self):
        for flags, status, cause in (
            ("--slots 99999 --bits 5 --levels 1", 1, "1 to 32768 slots"),
            ("--slots 32768 --bits 5 --levels 1 --scheme tutti", 1, "at most 16384 slots"),
            ("--slots 4 --bits 0.5 --levels 1", 1, "2 to 53 bits"),
            ("--slots 4 --bits many --levels 1", 2, "--bits many"),
            ("--slots 4 --bits 5 --levels 1 --memory 2Q", 2, "no size"),
            ("--slots 4 --bits 5 --levels 1 --isa sse", 2, "--isa sse is unknown"),
        ):
            self.assert_refused(tutti(f"choose {flags}"), status, cause)


if __name__ == "__main__":
    unittest.main()
