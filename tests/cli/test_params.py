import math
import unittest

from command import TINY, CommandTest, tutti

# slots, levels, log PQ
PUBLISHED = {
    "S13": (1, 1, 208.94),
    "S13m2": (1, 2, 213.95),
    "LL13": (4096, 1, 211.81),
    "LL14": (8192, 1, 430.00),
    "LL13s": (4096, 1, 207.7),
    "HT14": (8192, 9, 429.49),
    "HT15": (16384, 9, 769.00),
    "LEV13": (4096, 3, 213.07),
}


class Params(CommandTest):
    def test_the_list_has_the_published_sets_and_marks_the_rest_insecure(self):
        sets = self.report("params --circuit paper")["sets"]
        secure = [s for s in sets if s["security"] == "128-bit"]
        self.assertEqual(
            {s["set"]: (s["slots"], s["levels"], round(s["log_pq"], 2)) for s in secure}, PUBLISHED
        )
        self.assertEqual({s["security"] for s in sets if s not in secure}, {"insecure"})

    def test_the_table_gives_each_verdict(self):
        output = self.output("params --slots 1")
        self.assertRegex(output, r"\nS13 .* 128-bit\n")
        self.assertRegex(output, r"\ntiny .* insecure\n")

    def test_the_primes_suit_the_ring_and_multiply_to_pq(self):
        report = self.report("params --set S13")
        primes = [prime["value"] for prime in report["primes"]]
        self.assertEqual({p % (2 * report["degree"]) for p in primes}, {1})
        self.assertAlmostEqual(math.log2(math.prod(set(primes))), report["log_pq"], places=6)

    def test_security_figures_name_their_source(self):
        output = self.output("params --set S13")
        self.assertRegex(output, r"for the dense key +214\.00 +quoted")
        self.assertRegex(output, r"Odlyzko, list elements +128\.00 +computed")

    def test_predicted_key_bytes_are_those_that_bench_makes(self):
        for more in ("", "--cosets 2", "--share 16", "--scheme spru --slots 4"):
            flags = f"{TINY} {more}"
            with self.subTest(flags):
                (result,) = self.bench(f"{flags} --runs 1")
                self.assertEqual(self.report(f"params {flags}")["key_bytes"], result["key_bytes"])

    def test_the_layout_is_told_and_the_first_revision_points_to_the_latest(self):
        self.assertIn("revision 4, share 8\n", self.output(f"params {TINY} --share 8"))
        self.assertNotIn("revision", self.output(f"params {TINY} --circuit paper"))
        first = f"params --set {self.first_revision('LL13')}"
        self.assertIn("revision = 4 in the set file gives smaller", self.output(first))
        second = self.report("params --set LL13")
        self.assertLess(second["key_bytes"], self.report(first)["key_bytes"])

    def test_every_command_that_takes_cosets_takes_a_share_and_says_why_one_is_bad(self):
        folder = self.new_folder()
        files = f"keygen --secret {folder}/secret --keys {folder}/keys"
        tune = f"tune -o {folder}/plan"
        for command in ("demo", files, "bench", "params", "topo", tune, "simulate"):
            with self.subTest(command):
                done = tutti(f"{command} {TINY} --share 32")
                self.assert_refused(done, 1, "share 32", "at most 16")
        self.assert_refused(tutti(f"params {TINY} --share 0"), 2, "--share 0")
        self.assert_refused(tutti(f"params {TINY} --share 2 --circuit paper"), 1, "fast circuit")

    def test_an_insecure_set_is_described_in_every_format_and_then_refused(self):
        for flag, mark in (("", "INSECURE"), ("--json", '"insecure"'), ("--ini", ": insecure")):
            with self.subTest(flag):
                done = tutti(f"params --set tiny {flag}")
                self.assert_error(done, 1, "above the cap", "--insecure")
                self.assertIn(mark, done.stdout)
                self.assertEqual(self.output(f"params {TINY} {flag}"), done.stdout)


if __name__ == "__main__":
    unittest.main()
