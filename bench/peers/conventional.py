"""The comparisons of conventional bootstraps, each on all the complex slots of its ring."""

import argparse
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path

from drivers import (
    HERE,
    Driver,
    Row,
    build_lattigo,
    build_poulpy,
    install_openfhe,
    poulpy_isa,
    started,
)
from rounds import CONVENTIONAL_RUNS, Side, ask, interleave, minima, with_speedups

FIGURES = ("ms", "bits", "mean_bits")


def ours(build: Path, name: str) -> list[Row]:
    selection = ("--set", name, "--complex", "--threads", "1", "--runs", str(CONVENTIONAL_RUNS))
    (result,) = ask(build / "tutti", "bench", *selection)["results"]
    figures = {"ms": result["latency_ms"]["min"], "bits": result["precision_bits"]}
    rest = {key: result[key] for key in ("mean_bits", "slots", "levels", "security")}
    return [{"library": "tutti", "parameters": name, "threads": 1, **figures, **rest}]


def theirs(driver: Driver, library: str) -> list[Row]:
    (result,) = driver.measure(1, CONVENTIONAL_RUNS)
    figures = {"ms": result["seconds"] * 1e3, "bits": result["bits"]}
    rest = {key: result[key] for key in ("mean_bits", "slots", "levels", "security")}
    return [{"library": library, "parameters": result["name"], "threads": 1, **figures, **rest}]


def compare(
    options: argparse.Namespace, name: str, library: str, peer: AbstractContextManager[Driver]
) -> list[Row]:
    with peer as driver:
        sides: list[Side] = [partial(ours, options.build, name), partial(theirs, driver, library)]
        samples = interleave(sides, options.rounds)
    return with_speedups(minima(samples, ("library",), FIGURES))


def compare_poulpy_conventional(options: argparse.Namespace) -> list[Row]:
    peer = started(build_poulpy(), "conventional")
    return compare(options, "CV15", f"poulpy, {poulpy_isa()}", peer)


def compare_lattigo_dense(options: argparse.Namespace) -> list[Row]:
    return compare(options, "CV16", "Lattigo", started(build_lattigo(), "-dense", "-log-slots=15"))


def compare_openfhe_conventional(options: argparse.Namespace) -> list[Row]:
    script = str(HERE / "openfhe-python" / "bootstrap.py")
    peer = started(install_openfhe("openfhe-1.6"), script, OMP_NUM_THREADS="1")
    return compare(options, "CV16", "OpenFHE", peer)
