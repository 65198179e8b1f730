"""The man page, the completion and docs/commands.md, against what --help prints."""

import re
import subprocess
import sys
import unittest
from pathlib import Path

from command import BINARY, CommandTest

ROOT = Path(__file__).resolve().parents[2]
KEPT = ROOT / "tools" / "cli"


def offers(line):
    script = (
        'source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _tutti; echo "${COMPREPLY[@]}"'
    )
    words = ["bash", "-c", script, KEPT / "tutti.bash", *line.split(" ")]
    return subprocess.run(words, capture_output=True, text=True, check=True).stdout.split()


class Manual(CommandTest):
    def flags_by_command(self):
        for command in re.findall(r"^  (\w+) ", self.output("--help"), re.MULTILINE):
            yield command, re.findall(r"^  (--[\w-]+)", self.output(f"{command} -h"), re.MULTILINE)

    def test_the_kept_files_are_current(self):
        folder = self.new_folder()
        subprocess.run(
            [sys.executable, ROOT / "scripts/write_manual.py", BINARY, folder], check=True
        )
        for name in ("tutti.1", "tutti.bash"):
            self.assertTrue(
                (folder / name).read_text() == (KEPT / name).read_text(),
                f"{name} is out of date; run scripts/write_manual.py build/tutti tools/cli",
            )

    def test_every_flag_is_in_the_man_page_and_is_completed(self):
        sections = (KEPT / "tutti.1").read_text().replace(r"\-", "-").split("\n.SS ")[1:]
        for section, (command, flags) in zip(sections, self.flags_by_command(), strict=True):
            self.assertEqual(re.findall(r"^\.B (--[\w-]+)", section, re.MULTILINE), flags)
            self.assertEqual(offers(f"tutti {command} --"), [*flags, "--help"])

    def test_every_command_is_in_the_reference(self):
        reference = (ROOT / "docs" / "commands.md").read_text()
        for command, _ in self.flags_by_command():
            self.assertRegex(reference, rf"\n## .*`tutti {command}`")

    def test_the_help_lists_every_scheme(self):
        table = (ROOT / "runtime" / "params" / "scheme.h").read_text()
        names = {name.lower() for name in re.findall(r"\bSCHEME_([A-Z]+),", table)}
        self.assertEqual(set(offers("tutti bench --scheme ")), names)

    def test_completion_offers_what_fits(self):
        for line, expected in (
            ("tutti de", ["demo", "decrypt"]),
            ("tutti help ke", ["keygen"]),
            ("tutti keygen --set LL", ["LL13", "LL13s", "LL14"]),
            ("tutti bench --circuit ", ["fast", "paper"]),
            ("tutti eval --keys k s", ["sub", "square", "sum"]),
            ("tutti eval --keys s", []),
            ("tutti eval --keys k add s", []),
        ):
            self.assertEqual(offers(line), expected, line)


if __name__ == "__main__":
    unittest.main()
