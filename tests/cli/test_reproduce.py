import configparser
import csv
import fcntl
import json
import math
import os
import resource
import signal
import unittest

from command import (
    MACHINES,
    SANITIZED,
    TINY,
    XEON,
    CommandTest,
    python_with_matplotlib,
    start,
    tutti,
)
from neighbour import KERNEL_COUNTS_DELAYS, crowded_cpu

# Plots take seconds, so only their own test draws them.
WITHOUT_PLOTS = {**os.environ, "TUTTI_PYTHON": "/nonexistent"}
COSETS = f"table8 {TINY} --quick"
TABLES = ("table4", "table5", "table6", "table8", "table9", "figure1", "figure5", "figure6")
GATE_TABLES = (
    "fhew-table1",
    "fhew-table2",
    "fhew-table3",
    "fhew-noise",
    "fhew-table4",
    "fhew-figure2",
)
TINY_GATES = "--set tinygates --insecure"
BEYOND = len(os.sched_getaffinity(0)) + 1


def limit_memory():
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))


class Reproduce(CommandTest):
    def setUp(self):
        self.folder = self.new_folder() / "my results"

    def attempt(self, flags, *more, **options):
        options = {"env": WITHOUT_PLOTS, **options}
        return tutti(f"reproduce {flags}", *more, "--folder", str(self.folder), **options)

    def reproduce(self, flags, *more, **options):
        done = self.attempt(flags, *more, **options)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done

    def sheet(self, name):
        return json.loads((self.folder / f"{name}.json").read_text())

    def row(self, name, **labels):
        rows = self.sheet(name)["rows"]
        (row,) = [r for r in rows if all(r[key]["text"] == labels[key] for key in labels)]
        return row

    def cells(self):
        return {path: path.read_text() for path in sorted(self.folder.glob("cells/*.json"))}

    def set_cells(self, **fields):
        for path, text in self.cells().items():
            path.write_text(json.dumps({**json.loads(text), **fields}))

    def calm(self):
        """Other tests run beside this one, and a disturbed cell would be redone."""
        self.set_cells(disturbed=False, keygen_disturbed=False)

    def text(self, name):
        return (self.folder / name).read_text()

    @unittest.skipIf(BEYOND > 384, "this machine is as large as the paper's")
    def test_every_format_says_where_each_figure_comes_from(self):
        self.reproduce(f"table6 {TINY} --threads 1,{BEYOND},1000")
        ours = self.row("table6", Scheme="SHIP", Version="optimised")
        measured, simulated, skipped = ours["T=1"], ours[f"T={BEYOND}"], ours["T=1000"]
        self.assertEqual(measured["source"], "measured")
        self.assertGreater(measured["precision_bits"], 7)
        self.assertEqual(simulated["source"], "simulated")
        self.assertIn("Xeon 6975P", simulated["note"])
        self.assertFalse({"precision_bits", "simulator_error"} & set(simulated))
        self.assertEqual(skipped["source"], "skipped")
        self.assertNotIn("value", skipped)
        self.assertEqual(ours["Security"]["text"], "insecure")

        (alone,) = self.simulate(f"{TINY} --scheme ship --threads {BEYOND}", *XEON)
        self.assertAlmostEqual(simulated["value"], alone["latency_ms"]["mean"])
        rival = self.row("table6", Scheme="TUTTI", Version="optimised")["T=1"]
        ratio = self.row("table6", Scheme="SHIP / TUTTI", Version="optimised")["T=1"]
        self.assertAlmostEqual(ratio["value"], measured["value"] / rival["value"])

        with open(self.folder / "table6.csv", newline="") as file:
            line = list(csv.DictReader(file))[5]
        self.assertEqual((line["Scheme"], line["T=1 source"].split(",")[0]), ("SHIP", "measured"))
        self.assertRegex(line[f"T={BEYOND} source"], "^simulated on .*Xeon")
        self.assertEqual(line["T=1000"], "")
        markdown = self.text("table6.md")
        self.assertIn("(optimised). Measured on", markdown)
        self.assertRegex(markdown, r"\(optimised\)\. Simulated for .*Xeon.* optimistic")
        self.assertIn(simulated["note"], markdown)
        self.assertIn(f"commit {self.sheet('origin')['commit']}", markdown)
        self.assertNotIn("T=1000", markdown)
        self.assertEqual(self.text("table6.tex").count("\\begin{table}"), 4)

    @unittest.skipIf(BEYOND > 384, "this machine is as large as the paper's")
    def test_a_printed_table_has_one_machine_and_no_empty_row_or_column(self):
        names = ("table6", "figure5", "fhew-table3", "fhew-table4")
        for flags in (
            f"--set tiny,tinygates --insecure --quick --threads 1,{BEYOND}",
            "--set LL13,STD128-paper --minutes 0",
        ):
            self.reproduce(flags, *names)
            self.assert_parts_are_whole_and_pure(names)
        self.assertIn("& $\\geq$ 128 &", self.text("table6.tex"))
        self.assertIn("& \\textbf{1345} &", self.text("table6.tex"))
        self.assertNotIn("GB", self.text("table6.md"))
        row = self.row("table6", Scheme="TUTTI", Version="optimised")
        self.assertAlmostEqual(row["Peak GiB"]["value"] / row["Peak GB"]["value"], 1e9 / 2**30)

    def assert_parts_are_whole_and_pure(self, names):
        def figures(sheet):
            cells = (row.get(column, {}) for row in sheet["rows"] for column in sheet["columns"])
            return [cell for cell in cells if "machine" in cell]

        for name in names:
            sheet = self.sheet(name)
            shown = [cell["value"] for part in sheet["parts"] for cell in figures(part)]
            self.assertEqual(sorted(shown), sorted(cell["value"] for cell in figures(sheet)), name)
            for part in sheet["parts"]:
                origins = {(cell["machine"], cell["source"]) for cell in figures(part)}
                self.assertEqual(len(origins), bool(part["venue"]), part["name"])
                for column in part["columns"]:
                    self.assertTrue({row[column]["text"] for row in part["rows"]} - {"", "-"})
                for row in part["rows"]:
                    self.assertTrue(any("value" in cell for cell in row.values()) or not origins)

    def test_a_disturbed_cell_shows_its_spread_wins_nothing_and_is_redone(self):
        flags = f"table6 {TINY} --quick --threads 1"
        self.reproduce(flags)
        latency = {"min": 1000, "median": 2000, "mean": 2000, "p99": 3000}
        self.set_cells(disturbed=True, lost_cpu_share=2, latency_ms=latency)
        done = self.reproduce(f"{flags} --minutes 0")
        self.assertIn("disturbed by other work: 4.", done.stdout)
        self.assertIn("| 2000 [1000\u20133000] (a) |", self.text("table6.md"))
        self.assertIn("| 1.00 (a) |", self.text("table6.md"))
        self.assertNotIn("**", self.text("table6.md"))
        self.assertIn('2000,"measured, but disturbed', self.text("table6.csv"))
        self.reproduce(flags)
        for text in self.cells().values():
            self.assertNotEqual(json.loads(text)["latency_ms"], latency)

    @unittest.skipUnless(KERNEL_COUNTS_DELAYS, "this kernel keeps no scheduler statistics")
    def test_cells_beside_busy_loops_are_marked_and_replace_no_calmer_ones(self):
        flags = f"figure5 --quick --insecure --threads 1 --set {self.one_slot_set()}"
        with crowded_cpu() as join:
            self.assertIn("but disturbed", self.reproduce(flags, preexec_fn=join).stdout)
            self.set_cells(disturbed=True, lost_cpu_share=0.01)
            self.assertIn("already saved: 0;", self.reproduce(flags, preexec_fn=join).stdout)
        self.assertEqual({json.loads(t)["lost_cpu_share"] for t in self.cells().values()}, {0.01})

    def one_slot_set(self):
        path = self.new_folder() / "one.ini"
        path.write_text(self.output(f"params {TINY} --slots 1 --ini"))
        return path

    def test_copies_of_a_set_file_are_told_apart(self):
        paths = [str(self.first_revision("tiny")), str(self.one_slot_set())]
        self.reproduce(f"table5 table6 --insecure --minutes 0 --set {','.join(paths)}")
        for name in ("table5", "table6"):
            self.assertEqual({row["Set"]["text"] for row in self.sheet(name)["rows"]}, set(paths))

    def reproduce_for_set_files(self, flags, names, **options):
        text, folder = self.one_slot_set().read_text(), self.new_folder()
        for name in names:
            (folder / name).write_text(text)
        self.reproduce(f"{flags} --insecure --set", ",".join(names), cwd=folder, **options)

    def test_the_names_of_set_files_stay_text(self):
        written = {  # in CSV, in Markdown and in LaTeX
            "=1+1.ini": ("'=1+1.ini", "=1+1.ini", "=1+1.ini"),
            '@"a".ini': ('\'@"a".ini', '@"a".ini', '@"a".ini'),
            r"$\foo$.ini": (r"$\foo$.ini", r"\$\\foo\$.ini", r"\$\symbol{92}foo\$.ini"),
            "<i>&lt;.ini": ("<i>&lt;.ini", r"\<i>\&lt;.ini", r"$<$i$>$\&lt;.ini"),
            "[a](b)_c_.ini": ("[a](b)_c_.ini", r"\[a\](b)\_c\_.ini", r"{[}a](b)\_c\_.ini"),
            "gamma >=2.ini": ("gamma >=2.ini", "gamma >=2.ini", "gamma $>$=2.ini"),
            "a\nb.ini": ("a\nb.ini", r"a\\x0ab.ini", r"a\symbol{92}x0ab.ini"),
            "é\udce9.ini": (r"é\xe9.ini", r"é\\xe9.ini", r"é\symbol{92}xe9.ini"),
        }
        self.reproduce_for_set_files("table5 --minutes 0", written, errors="replace")
        with open(self.folder / "table5.csv", newline="") as file:
            fields = {line["Set"] for line in csv.DictReader(file)}
        self.assertEqual(fields, {field for field, _, _ in written.values()})
        for _, markdown, latex in written.values():
            self.assertIn(f"\n| {markdown} |", self.text("table5.md"))
            self.assertIn(f"\n{latex} &", self.text("table5.tex"))

    def test_a_path_that_is_not_utf8_still_labels_a_result(self):
        path = self.one_slot_set()
        path = path.rename(path.with_name("\udce9.ini"))
        for command in "bench --runs 1", "simulate":
            line = f"{command} --insecure --threads 1 --json --set"
            (result,) = json.loads(tutti(line, str(path), errors="replace").stdout)["results"]
            self.assertEqual(result["label"], rf"{path.parent}/\xe9.ini")

    def test_the_name_of_a_set_file_is_no_mathematics_in_a_plot(self):
        if not python_with_matplotlib():
            self.skipTest("no Python has matplotlib")
        self.reproduce_for_set_files("table6 --quick --threads 1", [r"$\foo$.ini"], env=None)
        self.assertTrue((self.folder / "threads.png").exists())

    def test_a_measured_cell_has_its_stages_and_the_simulators_error(self):
        self.reproduce(f"figure5 {TINY} --threads 1")
        results = [json.loads(text) for text in self.cells().values()]
        self.assertEqual(len(results), 4)
        for result in results:
            error = result["simulated_ms"] / result["latency_ms"]["mean"] - 1
            self.assertAlmostEqual(result["simulator_error"], error)
        row = self.row("figure5", Scheme="SHIP", Version="reimplemented")
        parts = ("S2C", "AccMul or blind rotation", "Trace", "Product", "Other")
        self.assertAlmostEqual(sum(row[part]["value"] for part in parts), row["Total"]["value"])

    def test_published_figures_are_shown_or_missing(self):
        self.reproduce("table6 --set s13m2 --threads 1,8 --minutes 0")
        row = self.row("table6", Version="published")
        where = {"venue": "published", "machine": "an AWS r8i.metal-96xl"}
        self.assertEqual(row["T=8"], {"text": "6.89", "source": "published", "value": 6.89} | where)
        self.assertEqual(row["T=1"], {"text": "-", "source": "missing"})

    def test_the_tables_of_sets_need_no_keys(self):
        self.reproduce("table4 table5 TABLE9")
        self.assertEqual(self.cells(), {})
        for table in ("table4", "table9"):
            for row in self.sheet(table)["rows"]:
                ours, cap = row["log PQ"]["value"], row["Dense cap"]["value"]
                self.assertAlmostEqual(ours, row["log PQ, published"]["value"], delta=2)
                self.assertEqual(ours > cap, table == "table9")
                self.assertEqual(row["Security"]["text"] == "insecure", ours > cap)
        self.assertEqual(self.row("table5", Set="HT15")["Mult"]["text"], "39.0 x 9")
        for row in self.sheet("table9")["rows"]:
            steps = math.ceil(2 * int(row["w"]["text"]) / int(row["theta"]["text"]))
            self.assertEqual(int(row["Mux digits"]["text"]), math.ceil(math.log2(steps) / 2))
        published = configparser.ConfigParser()
        self.assertTrue(published.read(MACHINES.parent / "published.ini"))  # no key is repeated

    def values(self, name, column):
        return [row[column].get("value") for row in self.sheet(name)["rows"]]

    def test_the_gate_tables_have_the_papers_sets_bounds_and_key_sizes(self):
        self.reproduce(" ".join(GATE_TABLES) + " --minutes 0")
        sets = [" ".join(c["text"] for c in r.values()) for r in self.sheet("fhew-table2")["rows"]]
        self.assertIn("ternary 503 1024 16384 1024 27 512 32 32", sets[0])
        self.assertIn("Gaussian 446 1024 8192 1024 28 1024 32 32", sets[1])
        keys = [4 * 31 * 503, 4 * 503, 4 * 31 * 446, 2 * 446 + 11, 4 * 446 + 7]
        self.assertEqual(self.values("fhew-table1", "Keys"), keys)
        bound = self.values("fhew-table1", "Products, bound")[-1]
        self.assertAlmostEqual(bound, 2 * 446 + 6 / 7 * 446 + 512 / 7)
        self.assertEqual(self.values("fhew-table1", "Variance, bound")[1], 8 * 503)

        rows = self.sheet("fhew-table3")["rows"]
        self.assertEqual([row["Bg"]["text"] for row in rows[5:]], ["646"] * 3)
        self.assertEqual({row["Failure, published"]["source"] for row in rows[5:]}, {"missing"})
        for row, noise in zip(rows[:5], self.sheet("fhew-noise")["rows"], strict=False):
            size = row["Key MiB, published"]["value"]
            self.assertAlmostEqual(row["Key MiB, counted"]["value"], size, delta=size / 1000)
            self.assertIn("--minutes", row["Failure, measured"]["note"])
            variance = noise["Total, implied by the paper"]["value"]
            failure = math.log2(math.erfc(128 / math.sqrt(2 * variance)))
            self.assertAlmostEqual(failure, row["Failure, published"]["value"], places=3)
        words = 4 * 503 * 2 * 2 * 1024  # GINX's keys, of two digits and two polynomials
        self.assertEqual(rows[1]["Key MiB, in memory"]["value"], words * 4 / 2**20)
        self.assertEqual(self.values("fhew-table4", "ms, published")[-1], 46856)
        times = [ms for ms in self.values("fhew-figure2", "NAND ms, published") if ms]
        self.assertEqual(times, [155.68, 99.1, 112.59, 93.0])

    def test_gates_are_measured_once_for_all_their_tables(self):
        flags = f"{' '.join(GATE_TABLES)} {TINY_GATES} --quick --threads 1000"
        self.reproduce(flags)
        self.calm()
        cells = self.cells()
        self.assertEqual(len(cells), 2 + 2 * 4)  # AP, GINX, and two methods at four windows
        self.assertEqual({json.loads(text)["threads"] for text in cells.values()}, {1})
        for table, measured, formula, tolerance in (
            ("fhew-table1", "Products, counted", "Products, expected", 0.05),
            ("fhew-figure2", "Automorphisms, counted", "Automorphisms, expected", 0.1),
            ("fhew-noise", "Total, measured", "Total, predicted", 0.9),  # under a fresh, tiny key
        ):
            for row in self.sheet(table)["rows"]:
                self.assertEqual(row[measured]["source"], "measured")
                self.assertEqual(row[formula]["source"], "predicted")
                ratio = row[measured]["value"] / row[formula]["value"]
                self.assertAlmostEqual(math.log(ratio), 0, delta=tolerance)
        with open(self.folder / "fhew-table3.csv", newline="") as file:
            lines = list(csv.DictReader(file))
        self.assertEqual([line["NAND ms source"].split(",")[0] for line in lines], ["measured"] * 4)
        self.assertIn("2^-25", (self.folder / "fhew-table3.md").read_text())
        self.assertIn("Signed LMKCDEY & 7 &", (self.folder / "fhew-table4.tex").read_text())
        self.assertIn("already saved: 10;", self.reproduce(flags).stdout)
        self.assertEqual(self.cells(), cells)
        self.assertIn("2$^{-25}$", self.text("fhew-table3.tex"))
        self.set_cells(keygen_disturbed=True)
        self.assertIn("already saved: 0;", self.reproduce(f"{flags} --minutes 0").stdout)
        self.assertEqual({r["ms"]["disturbed"] for r in self.sheet("fhew-table4")["rows"]}, {True})

    @unittest.skipIf(SANITIZED, "sanitizers need the whole address space")
    def test_gates_that_do_not_fit_have_no_measured_noise(self):
        tiny = (MACHINES.parent / "sets" / "tinygates.ini").read_text()
        large_for_ap = tiny.replace("ap_base = 8", "ap_base = 256").replace("= 24", "= 200")
        path = self.file_with(large_for_ap.replace("gadget_base = 2^7", "gadget_base = 16"))
        self.reproduce("fhew-table3 --quick --insecure --set", path, preexec_fn=limit_memory)
        row = self.row("fhew-table3", Method="AP")
        sources = [row[column]["source"] for column in ("NAND ms", "Failure, measured")]
        self.assertEqual(sources, ["simulated", "skipped"])

    def test_a_table_that_no_set_suits_says_so(self):
        for table, flags in (("fhew-table3", TINY), ("table6", TINY_GATES)):
            self.reproduce(f"{table} {flags}")
            self.assertEqual(self.sheet(table)["rows"], [])
            self.assertIn("no set of --set", (self.folder / f"{table}.md").read_text())

    def test_a_second_run_adds_only_what_is_lost_or_damaged(self):
        self.reproduce(f"{COSETS} --threads 1")
        self.calm()
        before = self.cells()
        lost, damaged, *kept = before
        lost.unlink()
        damaged.write_text(before[damaged][:50])
        self.assertIn("already saved: 2;", self.reproduce(f"{COSETS} --threads 1").stdout)
        after = self.cells()
        self.assertEqual([path for path in after if after[path] == before[path]], kept)
        self.assertEqual(json.loads(after[damaged])["source"], "measured")

    def test_the_table_of_cosets_gives_each_rows_share_and_key(self):
        self.reproduce(f"{COSETS} --threads 1")
        for version, circuit in ("reimplemented", "paper"), ("optimised", "fast"):
            for cosets in 1, 8:
                row = self.row("table8", Version=version, Cosets=str(cosets))
                report = self.report(f"params {TINY} --circuit {circuit} --cosets {cosets}")
                self.assertEqual(row["Share"]["text"], str(report["share"]))
                key_bytes = report["keys"]["bootstrapping"]["bytes"]
                self.assertAlmostEqual(row["Key GiB"]["value"] * 2**30 / key_bytes, 1)

    def test_a_full_run_replaces_quick_cells_and_not_the_reverse(self):
        for flags, runs in ((" --quick", 3), ("", 5), (" --quick", 5)):
            self.reproduce(f"table8 {TINY} --threads 1{flags}")
            self.assertEqual({json.loads(text)["runs"] for text in self.cells().values()}, {runs})
            self.calm()

    @unittest.skipIf(BEYOND < 3, "it needs two threads")
    def test_the_schedule_comes_first_and_then_the_most_threads(self):
        text = self.reproduce(f"{COSETS} --threads 1,2").stdout
        self.assertTrue(text.startswith("schedule"))
        order = [line.split("T=")[1][0] for line in text.splitlines() if "T=" in line]
        self.assertEqual(order, ["2", "1"] * 4)
        keygens = {json.loads(text)["keygen_s"] for text in self.cells().values()}
        self.assertEqual(len(keygens), 4)

    def test_minutes_leave_cells_to_a_later_run(self):
        self.assertIn("left out: 4", self.reproduce(f"{COSETS} --threads 1 --minutes 0").stdout)
        self.assertIn("--minutes", self.sheet("table8")["rows"][1]["T=1"]["note"])
        self.assertEqual(self.cells(), {})
        self.reproduce(f"{COSETS} --threads 1 --minutes 60")
        self.assertEqual(self.sheet("table8")["rows"][1]["T=1"]["source"], "measured")

    def test_an_interrupted_run_writes_its_tables(self):
        flags = "reproduce table8 --set LL13 --threads 1 --folder"
        with start(flags, str(self.folder)) as process:
            self.assertIn("schedule", process.stdout.readline())
            process.send_signal(signal.SIGTERM)
            _, errors = process.communicate()
        self.assertEqual(process.returncode, 1)
        self.assertIn("resumes", errors)
        self.assertIn("interrupted", self.sheet("table8")["rows"][-1]["T=1"]["note"])

    @unittest.skipIf(SANITIZED, "sanitizers need the whole address space")
    def test_a_set_that_does_not_fit_is_simulated_with_the_reason(self):
        self.reproduce("table6 --set LL13 --threads 1", preexec_fn=limit_memory)
        row = self.row("table6", Scheme="TUTTI", Version="reimplemented")
        self.assertRegex(row["T=1"]["note"], r"^simulated on this machine: .* needs 1\.\d+ GiB")
        sources = [row[column]["source"] for column in ("T=1", "Bits", "Peak GiB")]
        self.assertEqual(sources, ["simulated", "skipped", "predicted"])

    def test_a_foreign_folder_is_refused_and_left_alone(self):
        self.reproduce("table4")
        origin, path = self.sheet("origin"), self.folder / "origin.json"
        other = ("--machine", str(MACHINES / "graviton4.xml"))
        self.assert_refused(self.attempt("table5", *other), 1, "simulated_machine")
        for field in ("commit", "executable", "compiler", "isa", "processor", "cores"):
            path.write_text(json.dumps({**origin, field: "other"}))
            self.assert_refused(self.attempt("table5"), 1, "another machine or build", field)
        path.unlink()
        self.assert_refused(self.attempt("table5"), 1, "not empty")
        self.assertEqual(list(self.folder.glob("table5*")), [])

    def test_two_runs_do_not_share_a_folder(self):
        self.folder.mkdir()
        held = os.open(self.folder, os.O_RDONLY)
        self.addCleanup(os.close, held)
        fcntl.flock(held, fcntl.LOCK_EX)
        self.assert_refused(self.attempt("table4"), 1, "another run")

    def test_the_list_names_every_table_and_predicts_for_a_described_machine(self):
        text = self.output(f"reproduce --list --quick {TINY} --threads 1,192", *XEON)
        self.assertIn("Xeon 6975P", text)
        self.assertEqual(
            [line.split()[0] for line in text.splitlines()[3:-1]],
            [*TABLES, *GATE_TABLES, "schemes"],
        )
        self.assertRegex(text, r"\ntable6 .* 8 +0 +\d+ s +[\d.]+ MiB\n")

    @unittest.skipIf(SANITIZED, "Python draws them, and other tests make these tables")
    def test_plots_are_drawn_or_can_be_later(self):
        flags = f"--set tiny,tinygates --insecure --quick --threads 1,{BEYOND}"
        self.assertIn("matplotlib", self.reproduce(flags).stderr)
        script = MACHINES.parents[1] / "scripts" / "plot_results.py"
        self.assertEqual((self.folder / "plot.py").read_text(), script.read_text())
        if not python_with_matplotlib():
            self.skipTest("no Python has matplotlib")
        self.reproduce(flags, env=None)
        names = ["threads", "figure1", "figure5", "figure6", "fhew-figure2"]
        names += [f"{name}-simulated" for name in names[:3]] + ["schemes", "schemes-simulated"]
        self.assertEqual({path.stem for path in self.folder.glob("*.png")}, set(names))
        for name in names:
            self.assertEqual((self.folder / f"{name}.pdf").read_bytes()[:4], b"%PDF")
            self.assertEqual((self.folder / f"{name}.png").read_bytes()[1:4], b"PNG")

    def test_bad_usage(self):
        self.assert_refused(self.attempt("table7"), 2, "table7", "--list")
        self.assert_refused(self.attempt("--minutes soon"), 2, "--minutes")
        self.assert_refused(self.attempt("--list"), 2, "runs nothing")
        self.assert_refused(self.attempt("--set tiny"), 1, "--insecure")
        self.assert_refused(self.attempt("--set nowhere"), 1, "nowhere")
        self.assert_refused(self.attempt("--machine", self.file_with("no XML")), 1, "hwloc")
        self.assertFalse(self.folder.exists())
        self.folder.write_text("a file")
        self.assert_refused(self.attempt("table4"), 1, "my results")


if __name__ == "__main__":
    unittest.main()
