"""Runs the binary that $TUTTI names, as a user would."""

import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

BINARY = os.environ["TUTTI"]
SANITIZED = os.environ.get("TUTTI_SANITIZERS", "none") != "none"
TINY = "--set tiny --insecure"
ROOT = Path(__file__).resolve().parents[2]
MACHINES, SETS = ROOT / "configs" / "machines", ROOT / "configs" / "sets"
XEON = ("--machine", str(MACHINES / "xeon-6975p.xml"))


def tutti(line, *more, **options):
    """`line` is split at spaces; `more` are arguments that may hold some."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    return subprocess.run([BINARY, *line.split(), *more], text=True, check=False, **options)


def start(line, *more):
    return subprocess.Popen(
        [BINARY, *line.split(), *more], text=True, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )


class CommandTest(unittest.TestCase):
    def new_folder(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        return Path(folder.name)

    def file_with(self, text):
        path = self.new_folder() / "a file"
        path.write_text(text)
        return str(path)

    def first_revision(self, name):
        """The path, without spaces, of a built-in set's file with the first release's keys."""
        path = self.new_folder() / f"{name}.ini"
        path.write_text(re.sub(r"revision = \d", "revision = 1", (SETS / path.name).read_text()))
        return path

    def simulate(self, flags, *more):
        return self.report(f"simulate {flags}", *more)["results"]

    def output(self, line, *more):
        done = tutti(line, *more)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def report(self, line, *more):
        return json.loads(self.output(line, *more, "--json"))

    def bench(self, flags, *more):
        return self.report(f"bench {flags}", *more)["results"]

    def assert_error(self, done, status, *phrases):
        """One line on standard error, which holds every phrase."""
        self.assertEqual(done.returncode, status, done.stderr)
        self.assertRegex(done.stderr, r"\Atutti: [^\n]+\n\Z")
        for phrase in phrases:
            self.assertIn(phrase, done.stderr)

    def assert_refused(self, done, status, *phrases):
        self.assert_error(done, status, *phrases)
        self.assertEqual(done.stdout, "")


def python_with_matplotlib():
    for python in ("python3", "/usr/bin/python3"):
        probe = subprocess.run(["env", python, "-c", "import matplotlib"], capture_output=True)
        if probe.returncode == 0:
            return python
    return None
