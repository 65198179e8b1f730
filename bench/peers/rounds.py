"""Runs the sides of a comparison in turn, and keeps the best of each."""

import json
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from drivers import Row, physical_cores

# Both sides take their minimum over as many samples in each round.
TFHE_RUNS = 32
LATTIGO_RUNS = 3
POULPY_RUNS = 3
OPENFHE_TABLE_RUNS = 1
CONVENTIONAL_RUNS = 2
GATE_RUNS = 20
NTT_RUNS = 10  # one round of tutti-floors

Side = Callable[[], list[Row]]


def interleave(sides: list[Side], rounds: int) -> list[Row]:
    rows: list[Row] = []
    for done in range(rounds):
        print(f"round {done + 1} of {rounds}", file=sys.stderr)
        for side in sides[:: -1 if done % 2 else 1]:
            rows += side()
    return rows


def minima(rows: list[Row], keys: tuple[str, ...], figures: tuple[str, ...]) -> list[Row]:
    """One row for each value of the keys, with the least of each figure."""
    merged: dict[tuple[Any, ...], Row] = {}
    for row in rows:
        best = merged.setdefault(tuple(row[key] for key in keys), dict(row))
        best.update({figure: min(best[figure], row[figure]) for figure in figures})
    return list(merged.values())


def ask(program: Path, *arguments: str) -> Any:
    return json.loads(subprocess.check_output([program, *arguments, "--json"]))


def thread_counts() -> list[int]:
    return [1, 2][: len(physical_cores())]


def with_speedups(rows: list[Row], figure: str = "ms") -> list[Row]:
    peers = [row for row in rows if row["library"] != "tutti"]
    for row in rows:
        # A peer that is faster on fewer threads would be run on fewer.
        best = min(peer[figure] for peer in peers if peer["threads"] <= row["threads"])
        row["speedup"] = best / row[figure]
    return rows
