"""The comparisons of whole models."""

import argparse
from functools import partial

from drivers import HERE, Driver, Row, install_tenseal, started
from rounds import interleave, minima, with_speedups

RUNS = 2


def inferences(driver: Driver, library: str) -> list[Row]:
    return [{"library": library, "threads": 1} | row for row in driver.measure(1, RUNS)]


def compare_tenseal(model: str, options: argparse.Namespace) -> list[Row]:
    python, script = install_tenseal(), str(HERE / "tenseal-python" / f"{model}.py")
    with started(python, script, "tutti") as ours, started(python, script, "tenseal") as theirs:
        sides = [partial(inferences, ours, "tutti"), partial(inferences, theirs, "TenSEAL")]
        return with_speedups(
            minima(interleave([*sides], options.rounds), ("library",), ("ms", "bits"))
        )
