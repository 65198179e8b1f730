"""Includes point down the layers, and the command computes through the public headers alone."""

import re
import unittest

from command import ROOT

# From the bottom up. The folders of one entry include nothing of each other.
LAYERS = (
    "runtime/include kernels sched runtime/base",
    "runtime/params",
    "runtime/ring",
    "runtime/rlwe",
    "runtime/ckks",
    "runtime/boot runtime/fhew",
    "runtime/sets",
    "runtime/io runtime/mpi",
    "runtime/nodes",
    "runtime/routines",
    "runtime/sizing",
    "runtime/executor",
    "runtime/keys",
    "runtime/words",
    "runtime/compiler/graph",
    "runtime/compiler/tensors",
    "runtime/compiler/passes runtime/compiler/fitting",
    "runtime/compiler",
    "runtime/batch",
    "runtime/api",
    "tools/cli",
    "tools/study",
)
HEIGHT = {folder: height for height, layer in enumerate(LAYERS) for folder in layer.split()}
OPEN_TO_THE_COMMAND = {"runtime/include", "runtime/base", "tools/cli"}


def folder_of(path):
    if path.startswith("tutti/"):
        return "runtime/include"
    return max((folder for folder in HEIGHT if path.startswith(folder + "/")), key=len)


def includes():
    for top in ("kernels", "sched", "runtime", "tools"):
        for path in (ROOT / top).rglob("*.[ch]"):
            for quoted, public in re.findall(r'#include (?:"(.*)"|<(tutti/.*)>)', path.read_text()):
                yield str(path.relative_to(ROOT)), quoted or public


class Layers(unittest.TestCase):
    def test_includes_point_down(self):
        pairs = list(includes())
        self.assertGreater(len(pairs), 300)
        for path, header in pairs:
            if folder_of(path) != folder_of(header):
                self.assertLess(HEIGHT[folder_of(header)], HEIGHT[folder_of(path)], (path, header))

    def test_the_command_takes_no_private_header_that_computes(self):
        for path, header in includes():
            if folder_of(path) == "tools/cli":
                self.assertIn(folder_of(header), OPEN_TO_THE_COMMAND, (path, header))


if __name__ == "__main__":
    unittest.main()
