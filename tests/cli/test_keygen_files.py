"""The files of keygen or of run appear together or not at all, whatever happens meanwhile."""

import itertools
import os
import resource
import shutil
import signal
import subprocess
import time
import unittest
from pathlib import Path

from command import BINARY, ROOT, SANITIZED, start, tutti
from folder import InFolder, adder

KEYGEN = f"keygen --insecure --threads 1 --set {ROOT}/tests/io/golden/narrow.ini"
FILES = "--secret s --keys k --public p"


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)


class KeygenFiles(InFolder):
    def assert_of_one_secret(self):
        self.assertEqual(sorted(os.listdir()), ["k", "p", "s"])
        fingerprints = {Path(name).read_bytes()[1448:1456] for name in "kps"}
        self.assertEqual(len(fingerprints), 1)

    def test_rivals_leave_the_files_of_one_secret(self):
        for _ in range(10 if SANITIZED else 300):
            rivals = [start(f"{KEYGEN} {FILES} --force") for _ in range(2)]
            for rival in rivals:
                rival.communicate()
                self.assertEqual(rival.returncode, 0)
            self.assert_of_one_secret()

    def pause_before_the_renames(self, flags):
        """It has written the keys, and waits for a reader of its public key."""
        pipe = self.new_folder() / "pipe"
        os.mkfifo(pipe)
        process = start(f"{KEYGEN} --secret s --keys k --public {pipe} {flags}")
        self.addCleanup(process.kill)
        wait_for(Path(f"k.new-{process.pid}").exists)
        return process, pipe

    def test_a_slower_rival_replaces_nothing(self):
        for flags, cause in (("", "exists"), ("--keep-secret --force", "replaced meanwhile")):
            slower, pipe = self.pause_before_the_renames(flags)
            self.output(f"{KEYGEN} {FILES} --force")
            pipe.read_bytes()
            self.assertIn(cause, slower.communicate()[1])
            self.assertEqual(slower.returncode, 1)
            self.assert_of_one_secret()

    def test_a_signal_leaves_nothing_new(self):
        self.output(f"{KEYGEN} {FILES}")
        old = Path("k").read_bytes()
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            previous = signal.signal(number, signal.SIG_DFL)
            process, _ = self.pause_before_the_renames("--force")
            signal.signal(number, previous)
            process.send_signal(number)
            self.assertIn("stopped by", process.communicate(timeout=60)[1])
            self.assertEqual(process.returncode, -number)
            self.assert_of_one_secret()
            self.assertEqual(Path("k").read_bytes(), old)

    def test_a_signal_ends_a_write_that_nobody_reads(self):
        """The signal only shortens a write that has begun, and the rest waits anew."""
        pipe = self.new_folder() / "pipe"
        os.mkfifo(pipe)
        process = start(f"keygen --set S13 --secret s --keys {pipe}")  # its writes are long
        self.addCleanup(process.kill)
        with pipe.open("rb", buffering=0) as reader:
            reader.read(1)
            time.sleep(0.2)  # for the pipe to fill
            process.terminate()
            self.assertIn("stopped by SIGTERM", process.communicate(timeout=60)[1])
        self.assertEqual(os.listdir(), [])

    def test_a_limit_on_file_sizes_is_an_error(self):
        done = tutti(
            f"{KEYGEN} {FILES}",
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000)),
        )
        self.assertEqual(done.returncode, 1)
        self.assertIn("File too large", done.stderr)
        self.assertEqual(os.listdir(), [])


def contents(names):
    return [Path(name).read_bytes() if os.path.exists(name) else None for name in names]


def tampered(line, *injections):
    """strace counts the calls of each name apart, and acts before the chosen one."""
    flags = [f"--inject={injection}" for injection in injections]
    words = ["strace", "-o", os.devnull, *flags, BINARY, *line.split()]
    return subprocess.run(words, capture_output=True, check=False).returncode


NAMING_CALLS = "?link,linkat", "?rename,?renameat", "renameat2", "?unlink,unlinkat"
WITHOUT_LINKS = "?symlink,symlinkat:error=EPERM"


@unittest.skipIf(
    SANITIZED or not shutil.which("strace") or tampered("--version"), "strace cannot run here"
)
class Kills(InFolder):
    def after_each(self, action, line, *injections):
        """Gives the exit status after `action` at each call that names a file, in a new copy."""
        origin = os.getcwd()
        for call in NAMING_CALLS:
            for count in itertools.count(1):
                folder = self.new_folder()
                os.chdir(shutil.copytree(origin, folder / "first", symlinks=True))
                status = tampered(line, f"{call}:{action}:when={count}", *injections)
                os.rename(folder / "first", folder / "moved")
                if status == 0:
                    break
                yield status

    def assert_old_or_new(self, line, names, flags):
        old, others = contents(names), [p for p in os.listdir() if p not in (*names, "far")]
        untouched = contents(others)
        os.chdir(shutil.copytree(origin := os.getcwd(), self.new_folder() / "a", symlinks=True))
        self.output(line)
        new, seen = contents(names), set()
        os.chdir(origin)
        for status in self.after_each("signal=KILL", line):
            self.assertEqual(status, -signal.SIGKILL)
            found = contents(names)
            self.assertTrue(found in (old, new))
            self.assertTrue(contents(others) == untouched)
            seen.add(found == new)
            self.output(f"{line} {flags if found == new else ''}")
            self.assertTrue(contents(names) == new)
            self.assertFalse(any(map(os.path.islink, names)))
        self.assertEqual(seen, {False, True})

    def test_keygen_leaves_the_old_files_or_the_new(self):
        os.mkdir("far")
        Path("k.new").write_text("unrelated")
        files = "--secret far/s --keys k --public p"
        self.output(f"{KEYGEN} {files} --seed 1")
        self.assert_old_or_new(f"{KEYGEN} {files} --seed 2 --force", ["far/s", "k", "p"], "")

    def test_a_first_keygen_leaves_all_files_or_none(self):
        self.assert_old_or_new(f"{KEYGEN} {FILES} --seed 2", list("skp"), "--force")

    def test_run_leaves_the_old_outputs_or_the_new(self):
        self.do("keygen --set tinygates --secret s --keys k")
        Path("adder").write_text(adder(1))
        for name in "x", "sum", "carry":
            self.encrypt(name, [1])
        line = "run --insecure --threads 1 --keys k adder x x -o sum -o carry"
        self.assert_old_or_new(line, ["sum", "carry"], "")

    def test_a_failed_step_brings_the_old_files_back(self):
        self.output(f"{KEYGEN} {FILES}")
        old = contents("kps")
        for injections in (), (WITHOUT_LINKS,):
            line, origin = f"{KEYGEN} {FILES} --force", os.getcwd()
            for status in self.after_each("error=EIO", line, *injections):
                self.assertEqual((status, sorted(os.listdir())), (1, ["k", "p", "s"]))
                self.assertTrue(contents("kps") == old)
            os.chdir(origin)

    def test_without_links_no_keys_are_beside_another_secret(self):
        self.output(f"{KEYGEN} {FILES}")
        (secret,) = contents("s")
        for _ in self.after_each("signal=KILL", f"{KEYGEN} {FILES} --force", WITHOUT_LINKS):
            found = contents("skp")
            self.assertLessEqual(len({file[1448:1456] for file in found if file}), 1)
            self.assertTrue(found[0] or not any(found))
            self.assertTrue(all(found) or secret in contents(["s", *Path().glob("s.old-*")]))


class Outputs(InFolder):
    def setUp(self):
        super().setUp()
        self.do("keygen --set tinygates --secret s --keys k")
        Path("adder").write_text(adder(1))
        self.encrypt("x", [1])

    def test_a_failed_output_leaves_the_others_old(self):
        old = contents("x")
        self.assert_fails("run --keys k adder x x -o x -o /dev/full", "No space left")
        self.assertTrue(contents("x") == old)

    def test_two_names_of_one_output_are_refused(self):
        self.assert_fails("run --keys k adder x x -o a -o ./a", "are one file")

    def test_outputs_keep_their_links_and_rights(self):
        Path("private").touch(0o600)
        os.symlink("private", "link")
        self.do("run --keys k adder x x -o link -o carry")
        self.assertEqual(self.decrypt("private") + self.decrypt("carry"), [0, 1])
        self.assertEqual(os.stat("private").st_mode & 0o777, 0o600)

    def test_a_text_replaces_another_kind_only_if_forced(self):
        tiny = "--set tiny --insecure --threads 1"
        for line in (
            "decrypt --secret s --insecure x -o",
            "choose --slots 4 --bits 8 --levels 1 -o",
            f"tune {tiny} -o",
            f"bench {tiny} --runs 1 --trace",
            f"simulate {tiny} --trace",
            "topo --threads 1 --save",
        ):
            with self.subTest(line):
                Path("mine").write_text("0.1\n0.2\n")
                self.assert_refused(tutti(f"{line} mine"), 1, "--force")
                self.assertEqual(Path("mine").read_text(), "0.1\n0.2\n")
                self.assert_refused(tutti(f"{line} s --force"), 1, "holds a secret")
                self.output(f"{line} mine --force")
                self.output(f"{line} mine")

    def test_a_circuit_may_have_as_many_gates_as_the_limit(self):
        self.encrypt("x", [0, 1] * 512)
        for gates in 1024, 1025:
            lines = "".join(f"1 1 {wire} {wire + 1} INV\n" for wire in range(gates))
            Path(f"chain{gates}").write_text(f"{gates} {gates + 1}\n1 1\n1 1\n{lines}")
        self.do("run --keys k chain1024 x -o y")
        self.assertEqual(self.decrypt("y"), [0, 1] * 512)
        self.assert_fails("run --keys k chain1025 x -o y", "1025 gates on 1024 bits")


if __name__ == "__main__":
    unittest.main()
