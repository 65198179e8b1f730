import itertools
import json
import math
import os
import re
import unittest

from command import SETS, TINY, CommandTest, tutti
from neighbour import KERNEL_COUNTS_DELAYS, crowded_cpu

ISAS = ("portable", "avx2", "avx512", "avx512-doubles", "neon")
# What the first release printed for the fast and the paper's circuit, with --seed 1 --runs 1.
FIRST_DIGESTS = (
    ("tiny", "--slots 1", "330f9b368b0b4745", "157580d34a63251d"),
    ("tiny", "--slots 64", "7922e14f4f466b37", "a378d5e9bf972403"),
    ("tiny", "--complex", "a703bb7ad7091b4f", "d6344c0e5127739d"),
    ("tiny64", "--cosets 2", "0e3454a7a710a446", "e0bddcb31e2893b0"),
    ("tiny", "--scheme spru", "94c2223be887c21d", "01b31a5851dfafe6"),
    ("tiny-ship", "", "dd0930c1f1f5c144", "cbb2f759fcbcf974"),
    ("tiny-paco", "", "98eca6687abd44bc", "75ea90d8f9274efc"),
)


class Bench(CommandTest):
    def test_json_describes_the_run(self):
        report = self.report("bench --set s13 --circuit paper --threads 2 --runs 3 --isa portable")
        self.assertGreaterEqual(report["machine"]["cores"], 1)
        (result,) = report["results"]
        expected = {
            "scheme": "tutti",
            "circuit": "paper",
            "set": "S13",
            "security": "128-bit",
            "slots": 1,
            "levels": 1,
            "threads": 2,
            "isa": "portable",
            "runs": 3,
            "simulated": False,
            "precision_samples": 3,
            "test_keys": False,
        }
        self.assertEqual({key: result[key] for key in expected}, expected)
        self.assertGreater(result["precision_bits"], 6)
        self.assertGreater(result["peak_rss_bytes"], result["key_bytes"])
        self.assertRegex(result["digest"], r"\A[0-9a-f]{16}\Z")

    def test_latencies_are_ordered_and_the_stages_add_up(self):
        (result,) = self.bench(f"{TINY} --runs 5")
        latency = result["latency_ms"]
        self.assertGreater(latency["min"], 0)
        for middle in ("median", "mean"):
            self.assertTrue(latency["min"] <= latency[middle] <= latency["p99"], latency)
        self.assertAlmostEqual(sum(result["stages_ms"].values()) / latency["mean"], 1, delta=0.01)

    def test_lists_give_every_combination_in_order(self):
        results = self.bench(
            "--set tiny,tiny64 --insecure --scheme tutti,spru --slots 1,4 --threads 1,2 --runs 1"
        )
        self.assertEqual(
            [(r["set"], r["scheme"], r["slots"], r["threads"]) for r in results],
            list(itertools.product(("tiny", "tiny64"), ("tutti", "spru"), (1, 4), (1, 2))),
        )
        self.assertEqual({r["security"] for r in results}, {"insecure"})

    def test_the_first_revision_and_the_papers_circuit_keep_their_results(self):
        for name, flags, fast, paper in FIRST_DIGESTS:
            with self.subTest(name, flags=flags):
                common = f"{flags} --insecure --seed 1 --runs 1 --set"
                (first,) = self.bench(f"{common} {self.first_revision(name)}")
                (published,) = self.bench(f"{common} {SETS / name}.ini --circuit paper")
                self.assertEqual((first["digest"], published["digest"]), (fast, paper))

    def test_a_list_of_shares_gives_ever_smaller_keys(self):
        flags = f"{TINY} --share 1,2,8 --runs 1"
        results = self.bench(flags)
        self.assertEqual([(r["revision"], r["share"]) for r in results], [(4, 1), (4, 2), (4, 8)])
        for larger, smaller in itertools.pairwise(results):
            self.assertLess(smaller["key_bytes"], larger["key_bytes"])
        self.assertEqual(re.findall(r", share (\d+)", self.output(f"bench {flags}")), ["2", "8"])

    def test_a_batch_checks_every_ciphertext(self):
        (result,) = self.bench(f"{TINY} --slots 4 --batch 3 --runs 2")
        self.assertEqual(result["precision_samples"], 4 * 3 * 2)
        self.assertAlmostEqual(result["latency_ms"]["min"] / result["per_ciphertext_ms"]["min"], 3)

    def test_a_set_with_two_harmonics_is_right_on_several_slots(self):
        for result in self.bench(f"{TINY} --slots 1,2,8 --circuit paper,fast --runs 1"):
            self.assertGreater(result["precision_bits"], 8, result)

    def test_ships_published_chains_run_with_a_label_and_no_others_do(self):
        done = tutti("simulate --set ll13 --scheme SHIP --threads 1 --json")
        (result,) = json.loads(done.stdout)["results"]
        self.assertEqual((result["scheme"], result["security"]), ("ship", "insecure"))
        self.assertIn("warning: SHIP's LL13 is insecure", done.stderr)
        self.assert_refused(tutti("bench --set tiny --scheme ship"), 1, "--insecure")
        self.assert_refused(tutti("bench --set S13 --scheme ship"), 1, "no ship set", "LL13, LL14")

    def test_gates_report_their_counts_and_noise(self):
        flags = "--set tinygates --insecure --scheme ginx,signed --window 2 --batch 4 --runs 3"
        ginx, signed = (result["gates"] for result in self.report(f"bench {flags}")["results"])
        self.assertEqual((ginx["window"], ginx["measured"]["automorphisms"]), (0, 0))
        self.assertEqual((signed["window"], signed["measured"]["products"]), (2, 24))
        self.assertEqual((signed["measured"]["gates"], signed["measured"]["wrong_gates"]), (16, 0))
        self.assertIn("noise measured", self.output(f"bench {flags}"))

    def test_gates_that_fail_are_warned_of_or_refused(self):
        self.assert_refused(tutti("demo --set std128_lmkcdey-PAPER"), 1, "2^-16", "--insecure")
        measured = tutti("bench --set std128_lmkcdey-PAPER --runs 1")
        self.assertEqual(measured.returncode, 0, measured.stderr)
        self.assertIn("failures can leak", measured.stderr)
        self.assertEqual(tutti("params --set STD128_LMKCDEY").stderr, "")
        noisy = tutti("bench --set tinygates --insecure --gadget-base 1000000")
        self.assertEqual(noisy.returncode, 1)
        self.assertIn("gates wrong", noisy.stderr)
        self.assert_refused(tutti("bench --scheme signed --window 0"), 2, "--window 0")

    def test_the_table_marks_insecure_sets_and_test_keys(self):
        output = self.output(f"bench {TINY} --runs 1 --seed 0")
        self.assertRegex(output, r"\ntiny +tutti .* insecure\n")
        self.assertRegex(output, r"test keys, digest [0-9a-f]{16}")

    def digests(self, flags):
        return {result["digest"] for result in self.bench(f"{flags} --insecure --runs 1")}

    def test_one_seed_gives_one_digest_on_any_threads_and_instructions(self):
        isas = [isa for isa in ISAS if f"no {isa}" not in tutti(f"demo {TINY} --isa {isa}").stderr]
        for name in ("tiny", "tiny64", "S13"):
            with self.subTest(name):
                flags = f"--set {name} --seed 7 --threads 1,2,7"
                digests = set().union(*(self.digests(f"{flags} --isa {isa}") for isa in isas))
                self.assertEqual(len(digests), 1, digests)

    def test_384_threads_on_two_cpus_give_the_digest_of_one(self):
        two = sorted(os.sched_getaffinity(0))[:2]
        for plan in ("default", "paper"):
            line = f"bench {TINY} --seed 7 --runs 1 --threads 1,384 --plan {plan} --json"
            done = tutti(line, preexec_fn=lambda: os.sched_setaffinity(0, two))
            self.assertEqual(done.returncode, 0, done.stderr)
            one, many = json.loads(done.stdout)["results"]
            self.assertEqual((many["threads"], many["digest"]), (384, one["digest"]))
            self.assertLessEqual(set(many["placement"]["worker_cpus"]), {*two, None})

    @unittest.skipIf(os.environ.get("TUTTI_OPENMP") == "false", "plain threads have no such limit")
    def test_a_thread_limit_is_explained_and_changes_no_bit(self):
        line = f"bench {TINY} --seed 7 --runs 1 --threads 4 --plan paper"
        free, limited = self.output(line), tutti(line, env={**os.environ, "OMP_THREAD_LIMIT": "2"})
        self.assertIn("granted 2 of 4 threads; unset OMP_THREAD_LIMIT", limited.stdout)
        self.assertNotIn("OMP_THREAD_LIMIT", free)
        self.assertIn(re.search(r"digest \w+", free)[0], limited.stdout)

    def test_other_seeds_and_secret_keys_give_other_digests(self):
        digests = [self.digests(f"--set tiny {s}").pop() for s in ("--seed 0", "--seed 1", "", "")]
        self.assertEqual(len(set(digests)), 4, digests)

    @unittest.skipUnless(KERNEL_COUNTS_DELAYS, "this kernel keeps no scheduler statistics")
    def test_a_run_beside_busy_loops_is_marked(self):
        line = f"bench {TINY} --threads 1,2 --runs 60"
        with crowded_cpu() as join:
            table = tutti(line, preexec_fn=join)
            compared = tutti(f"{line} --compare --json", preexec_fn=join)
        self.assertEqual(table.stdout.count("insecure\n  ^ DISTURBED"), 2, table.stdout)
        self.assertIn("2 of 2 results are disturbed", table.stderr)
        for result in json.loads(compared.stdout)["results"]:
            self.assertIs(result["disturbed"], True)
            self.assertGreater(result["lost_cpu_share"], 0.1)

    def test_compared_cases_have_ratios_and_the_results_that_they_have_alone(self):
        for sets in ("--set tiny --slots 1,64", "--set tinygates --scheme ginx,signed"):
            flags = f"{sets} --insecure --threads 1,2 --seed 3 --runs 6 --batch 2"
            alone, compared = self.bench(flags), self.bench(f"{flags} --compare")
            for key in ("label", "scheme", "threads", "digest", "transforms", "precision_bits"):
                self.assertEqual([r[key] for r in compared], [r[key] for r in alone])
            self.assertFalse(any("ratio" in result for result in (*alone, compared[0])))
            first = compared[0]["latency_ms"]
            for result in compared[1:]:
                ratio, own = result["ratio"], result["latency_ms"]
                least, most = own["min"] / first["p99"], own["p99"] / first["min"]
                bounds = [0.999 * least, ratio["low"], ratio["median"], ratio["high"], 1.001 * most]
                self.assertEqual(bounds, sorted(bounds))

    def test_a_comparison_needs_two_cases_and_six_runs(self):
        self.assert_refused(tutti(f"bench {TINY} --compare"), 2, "two cases")
        done = tutti(f"bench {TINY} --threads 1,1 --compare --runs 2")
        self.assertIn("needs 6 runs", done.stderr)
        self.assertEqual(done.stdout.count(" 6 runs"), 2)
        self.assertRegex(done.stdout, r"95% interval.*\ntiny .* [\d.]+ to [\d.]+: ")

    def test_a_prediction_stands_beside_each_measurement(self):
        report = self.report(f"bench {TINY} --slots 1,64 --threads 1,2 --runs 2 --predict")
        self.assertIn("measured", report["machine"]["costs"]["source"])
        for result in report["results"]:
            self.assertIs(result["simulated"], False)
            error = result["simulated_ms"] / result["latency_ms"]["mean"] - 1
            self.assertAlmostEqual(result["simulator_error"], error, places=5)
            self.assertEqual(set(result["simulated_stages_ms"]), set(result["stages_ms"]))
        few, _, many, _ = (result["simulated_ms"] for result in report["results"])
        self.assertLess(few, many)
        self.assertIn("simulated   error\n", self.output(f"bench {TINY} --runs 1 --predict"))

    def test_a_batch_that_cannot_be_predicted_is_refused_before_it_is_measured(self):
        done = tutti("bench --set S13 --batch 1024 --runs 1 --predict")
        self.assert_refused(done, 1, "several passes")

    def test_copies_of_a_set_file_and_listed_settings_are_told_apart(self):
        paths = [str(self.first_revision("tiny")) for _ in range(2)]
        flags = f"--set {','.join(paths)},TINY --insecure --runs 1"
        names = [(result["set"], result["label"]) for result in self.bench(flags)]
        self.assertEqual(names, [("tiny", label) for label in (*paths, "tiny")])
        done = tutti(f"bench {flags}")
        for path in paths:
            self.assertIn(f"\n{path} tutti ", done.stdout)
        labels = [result["label"] for result in self.bench(f"{TINY} --share 1,2 --runs 1")]
        self.assertEqual(labels, ["tiny share=1", "tiny share=2"])

    def test_few_runs_of_one_slot_claim_no_more_than_the_sine_allows(self):
        flags = "--set tiny64 --insecure --slots 1"
        allowed = -math.log2(self.report(f"params {flags}")["sine_error"])
        for seed in range(4):
            (result,) = self.bench(f"{flags} --runs 1 --seed {seed}")
            self.assertLess(result["precision_bits"], allowed + 0.05)


if __name__ == "__main__":
    unittest.main()
