"""The comparison of operations on 64-bit integers."""

import argparse
from functools import partial

from drivers import HERE, Driver, Row, build_rust, install_tutti, started
from rounds import interleave, minima, with_speedups


def operations(driver: Driver, library: str) -> list[Row]:
    return [
        {
            "library": library,
            "operation": row["name"],
            "pairs": row.get("pairs", 1),
            "threads": 1,
            "ms_per_pair": row["seconds"] * 1e3 / row.get("pairs", 1),
        }
        for row in driver.measure(1, 1)
    ]


def compare_words(options: argparse.Namespace) -> list[Row]:
    with (
        started(install_tutti(), str(HERE.parent / "integers.py"), "--driver") as ours,
        started(build_rust("words"), RAYON_NUM_THREADS="1") as theirs,
    ):
        sides = [partial(operations, ours, "tutti"), partial(operations, theirs, "TFHE-rs")]
        samples = interleave([*sides], options.rounds)
    rows = minima(samples, ("library", "operation", "pairs"), ("ms_per_pair",))
    names = dict.fromkeys(row["operation"] for row in rows)
    groups = ([row for row in rows if row["operation"] == name] for name in names)
    return [row for group in groups for row in with_speedups(group, "ms_per_pair")]
