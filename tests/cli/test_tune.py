import os
import re
import signal
import time
import unittest
from pathlib import Path

from command import TINY, XEON, CommandTest, start, tutti

TUNE = f"tune {TINY} --threads 2 --plan paper"


def catches(process, number):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(r"SigCgt:\s*(\w+)", status)[1], 16) >> (number - 1) & 1


class Tune(CommandTest):
    def assert_only_a_working_plan(self, path):
        self.assertEqual(os.listdir(path.parent), [path.name])
        self.assertRegex(path.read_text(), r"\n# (Gain 1\.00|Measured gain)")
        flags = f"{TINY} --seed 7 --runs 1"
        (tuned,), (usual,) = self.bench(flags, "--plan", str(path)), self.bench(flags)
        self.assertEqual(tuned["digest"], usual["digest"])

    def test_a_short_budget_ends_the_search_with_a_plan(self):
        path = self.new_folder() / "tuned.plan"
        text = self.output(f"{TUNE} --seconds 1 -o", str(path))
        self.assertIn("out of time", text)
        self.assertIn(f"--plan {path}", text)
        self.assert_only_a_working_plan(path)

    def test_one_thread_has_nothing_to_try(self):
        path = self.new_folder() / "tuned.plan"
        text = self.output(f"tune {TINY} --threads 1 -o", str(path))
        self.assertRegex(text, r"0 plans tried .* no more to try.\nGain 1\.00")
        self.assert_only_a_working_plan(path)

    def test_a_described_machine_is_tuned_in_the_simulator(self):
        path = self.new_folder() / "server.plan"
        flags = "--set S13 --threads 192"
        text = self.output(f"tune {flags} --plan paper -o", str(path), *XEON)
        (start,) = self.simulate(f"{flags} --plan paper", *XEON)
        (tuned,) = self.simulate(f"{flags} --plan", str(path), *XEON)
        before, after = (result["latency_range_ms"]["cautious"] for result in (start, tuned))
        self.assertLess(after, 0.99 * before)
        gain = f"Simulated gain over the starting plan: {before / after:.2f} times, to {after:.2f}"
        self.assertIn(gain, text)
        self.assertIn(gain, path.read_text())

    def test_standard_output_gets_nothing_but_the_plan(self):
        plan = self.file_with(self.output(f"tune {TINY} --threads 4 -o -", *XEON))
        self.assertTrue(self.simulate(f"{TINY} --plan", plan, *XEON))

    def test_an_unknown_machine_is_refused_and_leaves_no_file(self):
        folder = self.new_folder()
        done = tutti("tune --set S13 --machine xeon -o", str(folder / "server.plan"))
        self.assert_refused(done, 1, "no machine 'xeon'")
        self.assertEqual(os.listdir(folder), [])

    def interrupt(self, send):
        path = self.new_folder() / "tuned.plan"
        with start(f"{TUNE} --seconds 100 -o", str(path)) as tune:
            while tune.poll() is None and not catches(tune, signal.SIGINT):
                time.sleep(0.01)
            send(tune)
            text, errors = tune.communicate()
        self.assertEqual(tune.returncode, 0, errors)
        self.assertIn("interrupted", text)
        self.assert_only_a_working_plan(path)

    def test_ctrl_c_keeps_the_best_so_far(self):
        self.interrupt(lambda tune: tune.send_signal(signal.SIGINT))

    def test_sigterm_does_too_however_often_it_comes(self):
        def insist(tune):
            while tune.poll() is None:
                tune.terminate()
                time.sleep(0.001)

        self.interrupt(insist)

    def test_a_bad_path_is_refused_before_any_work(self):
        folder = self.new_folder()
        for path, reason in ((folder / "a" / "b", "No such file"), (folder, "not a regular file")):
            self.assert_refused(tutti("tune --set nothing -o", str(path)), 1, str(path), reason)

    def test_a_failure_keeps_the_old_plan(self):
        path = Path(self.file_with("old"))
        self.assert_refused(tutti("tune --set nothing --force -o", str(path)), 1, "nothing")
        self.assertEqual((path.read_text(), os.listdir(path.parent)), ("old", [path.name]))


if __name__ == "__main__":
    unittest.main()
