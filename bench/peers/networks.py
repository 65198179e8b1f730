"""The comparisons of whole models."""

import argparse
from functools import partial

from drivers import HERE, Driver, Row, install_orion, install_tenseal, started
from rounds import interleave, minima, with_speedups

RUNS = 2
SCRIPTS = HERE / "tenseal-python"


def inferences(driver: Driver, library: str) -> list[Row]:
    return [{"library": library, "threads": 1} | row for row in driver.measure(1, RUNS)]


def compare_models(ours: Driver, theirs: Driver, library: str, rounds: int) -> list[Row]:
    sides = [partial(inferences, ours, "tutti"), partial(inferences, theirs, library)]
    return with_speedups(minima(interleave([*sides], rounds), ("library",), ("ms", "bits")))


def compare_tenseal(model: str, options: argparse.Namespace) -> list[Row]:
    python, script = install_tenseal(), str(SCRIPTS / f"{model}.py")
    with started(python, script, "tutti") as ours, started(python, script, "tenseal") as theirs:
        return compare_models(ours, theirs, "TenSEAL", options.rounds)


def compare_orion(options: argparse.Namespace) -> list[Row]:
    python, script = install_orion(), str(HERE / "orion-python" / "clothes.py")
    # Go's collector would otherwise work on the other cores.
    settings = {"PYTHONPATH": str(SCRIPTS), "GOMAXPROCS": "1", "OMP_NUM_THREADS": "1"}
    with (
        started(python, str(SCRIPTS / "convolution.py"), "tutti-squares") as ours,
        started(python, script, "orion", **settings) as theirs,
    ):
        return compare_models(ours, theirs, "Orion", options.rounds)
