"""Our own side: the bootstraps that the manual times, each as a call of tutti bench."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

from drivers import Row


@dataclass(frozen=True)
class Case:
    flags: str  # what follows --set, and the case's name in the tables
    runs: int  # in each round, on each thread count
    published: str = ""  # its section of configs/published.ini
    is_large: bool = False  # --quick leaves it out


BOOTSTRAPS = (
    Case("S13", 100),
    Case("S13 --circuit paper", 100, "S13 tutti"),
    Case("LL13", 8),
    Case("LL13 --circuit paper", 2, "LL13 tutti", is_large=True),
    Case("LL13s", 8),
    Case("LL14", 2, is_large=True),
    Case("HT14", 2, "HT14 tutti", is_large=True),
    Case("LL13 --scheme ship", 2, "LL13 ship", is_large=True),
    Case("HT14 --scheme paco --complex", 3, "HT14 paco 128 slots", is_large=True),
)
TABLES = (Case("INT13", 50), Case("INT14", 3, is_large=True), Case("BIT13", 4), Case("FUN13", 4))
GATES = tuple(
    Case(flags, 20)
    for flags in (
        "STD128 --scheme ginx",
        "STD128_LMKCDEY --scheme lmkcdey",
        "STD128_LMKCDEY --scheme signed",
    )
)
ON_RANKS = Case("LL13", 8)


def report(*command: str | Path) -> Row:
    """Warnings are left out: the tables say what is disturbed or insecure."""
    done = subprocess.run([*command, "--json"], capture_output=True, text=True, check=False)
    if done.returncode:
        raise OSError(f"{' '.join(map(str, command))} failed: {done.stderr.strip()}")
    return dict(json.loads(done.stdout))


def describe(tutti: Path, flags: str) -> Row:
    return report(tutti, "params", "--set", *flags.split(), "--threads", "2", "--insecure")


def sample(name: str, threads: int, result: Row) -> Row:
    tables, gates = result.get("tables", {}), result.get("gates", {}).get("measured", {})
    if tables.get("wrong") or gates.get("wrong_gates"):
        raise OSError(f"{name} gave a wrong result")
    return {
        "name": name,
        "threads": threads,
        "ms": result["latency_ms"]["min"],
        "bits": result.get("precision_bits"),
        "peak_bytes": result["peak_rss_bytes"],
        "disturbed": result["disturbed"],
    }


def bench_command(tutti: Path, case: Case, threads: str) -> list[str]:
    selection = ["--set", *case.flags.split()]
    return [str(tutti), "bench", *selection, "--threads", threads, "--runs", str(case.runs)]


def time_case(tutti: Path, case: Case) -> list[Row]:
    results = report(*bench_command(tutti, case, "1" if case in GATES else "1,2"))["results"]
    return [sample(case.flags, result["threads"], result) for result in results]


def time_ranks(tutti: Path, launcher: list[str]) -> list[Row]:
    (result,) = report(*launcher, "-n", "2", *bench_command(tutti, ON_RANKS, "1"))["results"]
    return [sample("ranks", 2, result)]
