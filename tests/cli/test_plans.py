import json
import os
import unittest
from pathlib import Path

from command import MACHINES, TINY, XEON, CommandTest, tutti

ALLOWED = sorted(os.sched_getaffinity(0))
EDITED = """[plan]
cores = 1, 0
tasks_per_worker = 3
least_task_us = 0.5
[pools]
s2c = 1
accmul = 0-1
trace = 0
product = 1-1
[key_rows]
accmul = interleaved
"""


def seats(layout):
    """Every CPU of `topo --json` that has a worker, in the workers' order."""
    cpus = [
        {
            **cpu,
            "socket": socket["id"],
            "node": node["id"],
            "core": core["id"],
            "slow": core["slow"],
        }
        for socket in layout["sockets"]
        for node in socket["nodes"]
        for core in node["cores"]
        for cpu in core["cpus"]
        if "worker" in cpu
    ]
    return sorted(cpus, key=lambda cpu: cpu["worker"])


def extent(layout, stage):
    """How many CPUs, cores, nodes and sockets a stage has."""
    cpus = [cpu for cpu in seats(layout) if stage in cpu["stages"]]
    return tuple(len({cpu[part] for cpu in cpus}) for part in ("id", "core", "node", "socket"))


class BuiltInPlans(CommandTest):
    def test_the_default_spans_the_nodes_for_accmul_only(self):
        layout = self.report("topo --threads 384", *XEON)
        self.assertEqual(extent(layout, "accmul"), (192, 192, 6, 2))
        for stage in ("s2c", "trace", "product"):
            self.assertEqual(extent(layout, stage), (96, 96, 3, 1), stage)

    def test_paper_is_the_published_allocation(self):
        for name, accmul in (("S13", (32, 32, 1, 1)), ("LL13", (192, 192, 6, 2))):
            layout = self.report(f"topo --set {name} --threads 384 --plan paper", *XEON)
            self.assertEqual(extent(layout, "s2c"), (384, 192, 6, 2))
            self.assertEqual(extent(layout, "accmul"), accmul)
            for stage in ("trace", "product", "im2"):
                self.assertEqual(extent(layout, stage), (96, 96, 3, 1), stage)
        text = self.output("topo --plan paper --ini", *XEON)
        self.assertIn("s2c = interleaved", text)
        self.assertIn("accmul = local", text)

    def test_fast_cores_fill_first_and_siblings_last(self):
        desktop = str(MACHINES / "core-i9-14900k.xml")
        cpus = seats(self.report("topo --threads 32 --plan paper --machine", desktop))
        self.assertEqual([cpu["slow"] for cpu in cpus], [False] * 8 + [True] * 16 + [False] * 8)
        self.assertEqual(len({cpu["core"] for cpu in cpus[:24]}), 24)


class PlanFiles(CommandTest):
    def test_a_printed_plan_reads_back_as_the_same_plan(self):
        for flags in ("--threads 48", "--threads 200 --plan paper"):
            with self.subTest(flags):
                text = self.output(f"topo --set S13 {flags} --ini", *XEON)
                plan = ("--plan", self.file_with(text))
                self.assertEqual(self.output("topo --ini", *XEON, *plan), text)
                (built_in,) = self.simulate(f"--set S13 {flags}", *XEON)
                (read,) = self.simulate("--set S13", *XEON, *plan)
                for field in ("plan", "latency_ms"):
                    self.assertEqual(read[field], built_in[field])

    def test_scattered_cores_and_every_policy_survive_printing(self):
        cores = list(range(380, 0, -2))
        lines = "".join(f"cores = {core}\n" for core in cores)
        plan = self.file_with(f"[plan]\n{lines}[key_rows]\ntrace = interleaved\n")
        text = self.output("topo --ini", *XEON, "--plan", plan)
        layout = self.report("topo", *XEON, "--plan", self.file_with(text))
        self.assertEqual([cpu["plan_core"] for cpu in seats(layout)], cores)
        self.assertIn("trace = interleaved", text)

    def test_cores_keep_their_order_and_may_be_padded(self):
        plan = self.file_with("[plan]\ncores = 010 - 012 ,00,  100, 7-7,8\n")
        self.assertIn("cores = 10-12,0,100,7-8\n", self.output("topo --ini", *XEON, "--plan", plan))

    @unittest.skipIf(len(ALLOWED) < 2, "it needs two CPUs")
    def test_an_edited_plan_is_obeyed_and_changes_no_bit(self):
        flags, trace = f"{TINY} --slots 4 --seed 7 --runs 1", self.new_folder() / "trace.json"
        (usual,) = self.bench(f"{flags} --threads 1")
        (edited,) = self.bench(flags, "--plan", self.file_with(EDITED), "--trace", str(trace))
        self.assertEqual(edited["digest"], usual["digest"])
        plan = edited["plan"]
        self.assertEqual((plan["tasks_per_worker"], plan["least_task_us"]), (3, 0.5))

        first, second = (cpu["id"] for cpu in seats(self.report("topo --threads 2 --plan paper")))
        for ran, planned in zip(edited["placement"]["worker_cpus"], (second, first), strict=True):
            self.assertEqual(ran, planned)
        events = json.loads(trace.read_text())["traceEvents"]
        for stage, worker in (("s2c", 1), ("trace", 0), ("product", 1)):
            tracks = {event["tid"] for event in events if event.get("cat") == stage}
            self.assertEqual(tracks, {worker + 1}, stage)

    def test_grain_and_interleaving_reach_the_planner(self):
        def simulated(lines):
            plan = self.file_with(f"[plan]\ncores = 0-47\n{lines}\n")
            return self.simulate("--set LL13", *XEON, "--plan", plan)[0]["analysis"]["stages"]

        usual = simulated("")
        coarse = simulated("least_task_us = 100000")
        interleaved = simulated("[key_rows]\naccmul = interleaved")
        self.assertLess(*(sum(s["tasks"] for s in run.values()) for run in (coarse, usual)))
        self.assertGreater(interleaved["accmul"]["work_ms"], usual["accmul"]["work_ms"])

    def test_cores_count_within_the_allocation(self):
        def on_the_last_cpu(cores):
            plan = self.file_with(f"[plan]\ncores = {cores}\n")
            return tutti(
                "topo --json --plan", plan, preexec_fn=lambda: os.sched_setaffinity(0, ALLOWED[-1:])
            )

        cpus = seats(json.loads(on_the_last_cpu("0").stdout))
        self.assertEqual([cpu["id"] for cpu in cpus], ALLOWED[-1:])
        self.assert_refused(on_the_last_cpu("0-1"), 1, ":2: ", "only cores 0 to 0")

    def test_a_bad_line_is_refused_with_its_place_and_the_reason(self):
        for lines, reason in (
            ("cores = 384", "only cores 0 to 383"),
            ("cores = 2", "core 2 is listed twice"),
            ("cores = 9-8", "numbers and ranges"),
            ("cores = -1", "numbers and ranges"),
            ("cores = all", "numbers and ranges"),
            ("cores = 4294967300", "numbers and ranges"),
            ("version = 2", "reads version 1"),
            ("tasks_per_worker = 0", "from 0.1 to 16"),
            ("tasks_per_worker = nan", "from 0.1 to 16"),
            ("least_task_us = 4 ms", "give a number"),
            ("least_task_us = 4\nleast_task_us = 5", "line 3 already gives it"),
            ("threads = 4", "no such key"),
            ("just words", "expected key = value"),
            ("[pool]\ns2c = 0", "[pools]"),
            ("[pools]\nstc = 0", "no such key"),
            ("[pools]\ns2c = 2-4", "takes worker 4, but the plan's cores give workers 0 to 3"),
            ("[pools]\ns2c = 0, 2", "one range"),
            ("[pools]\ns2c =", "one range"),
            ("[key_rows]\naccmul = remote", "local or interleaved"),
        ):
            with self.subTest(lines):
                text = f"[plan]\ncores = 0-3\n{lines}\n"
                path = self.file_with(text)
                place = f"{path}:{len(text.splitlines())}: "
                self.assert_refused(tutti("topo", *XEON, "--plan", path), 1, place, reason)

    def test_a_plan_that_is_absent_empty_or_too_wide_is_refused(self):
        empty, wide = self.file_with(""), self.file_with("[plan]\ncores = 0-3\n")
        for plan, reason in (
            ("fastest", "default, paper or a plan file"),
            (str(Path(empty).with_name("absent")), "No such file"),
            (empty, "lists no cores"),
            (wide, "4 workers, but the thread count is 2"),
        ):
            with self.subTest(reason):
                self.assert_refused(
                    tutti("topo --threads 2", *XEON, "--plan", plan), 1, plan, reason
                )
        self.assert_refused(tutti("bench --set S13 --plan", empty), 1, empty, "lists no cores")


if __name__ == "__main__":
    unittest.main()
