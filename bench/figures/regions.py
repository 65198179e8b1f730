"""The text of each marked region, from the samples of one run."""

import configparser
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from cases import BOOTSTRAPS, GATES, ON_RANKS, TABLES
from drivers import Row, version
from others import NETWORK, PEERS
from pages import figure, table

PUBLISHED = configparser.ConfigParser(interpolation=None)
PUBLISHED.read(Path(__file__).resolve().parents[2] / "configs" / "published.ini")

# The flags of each published set, and its section of that file.
PUBLISHED_SETS = {
    "S13": "S13 tutti",
    "S13m2": "S13m2 tutti",
    "S13 --scheme spru": "S13 spru",
    "LL13": "LL13 tutti",
    "LL14": "LL14 tutti",
    "HT14": "HT14 tutti",
    "HT15 --cosets 8": "HT15 tutti 8 cosets",
    "LL13 --scheme ship": "LL13 ship",
    "LL14 --scheme ship": "LL14 ship",
    "HT14 --scheme ship": "HT14 ship",
    "HT14 --scheme paco --complex": "HT14 paco 128 slots",
}


@dataclass
class Run:
    machine: str
    method: str
    samples: list[Row]
    outputs: dict[str, str]  # of the benchmarks that print their own tables
    describe: Callable[[str], Row]  # what tutti params says of a set

    def has(self, name: str) -> bool:
        return any(row["name"] == name for row in self.samples)

    def best(self, name: str, threads: int = 1) -> Row:
        """The fastest sample, with the fewest bits that any had."""
        rows = [row for row in self.samples if row["name"] == name]
        fastest = min((row for row in rows if row["threads"] == threads), key=lambda r: r["ms"])
        return fastest | {"bits": min((row["bits"] for row in rows if row["bits"]), default=None)}

    def ms(self, name: str, threads: int = 1) -> str:
        best = self.best(name, threads)
        return figure(best["ms"]) + (" (disturbed)" if best.get("disturbed") else "")

    def values(self, name: str) -> int:
        if name == NETWORK:
            return 1
        described = self.describe(name)
        return int(described["slots"]) * (2 if described["complex"] else 1)

    def bits(self, name: str) -> str:
        if bits := self.best(name)["bits"]:
            return f"{bits:.1f}"
        return "exact"

    def key_file(self, name: str) -> str:
        if name == NETWORK:
            return f"{self.best(name)['key_mib']:.0f}"
        return mib(self.describe(name)["file_bytes"])


def mib(size: float) -> str:
    return f"{size / 2**20:.0f}"


def published(section: str, key: str) -> str:
    return PUBLISHED[section].get(key, "") if section else ""


def set_cells(run: Run, name: str) -> list[str]:
    sizes = [run.key_file(name), mib(run.best(name, 2)["peak_bytes"])]
    times = [run.ms(name), run.ms(name, 2)]
    return [f"`{name}`", str(run.values(name)), *times, run.bits(name), *sizes]


SET_HEADINGS = [
    "Set",
    "Values",
    "One thread, ms",
    "Two threads, ms",
    "Bits",
    "Key file, MiB",
    "Peak memory, MiB",
]


def bootstraps(run: Run) -> str:
    cases = [case for case in BOOTSTRAPS if run.has(case.flags)]
    rows = [[*set_cells(run, case.flags), published(case.published, "ms_1")] for case in cases]
    return table([*SET_HEADINGS, "Published, ms"], rows)


def lookups(run: Run) -> str:
    return table(SET_HEADINGS, [set_cells(run, c.flags) for c in TABLES if run.has(c.flags)])


def gates(run: Run) -> str:
    rows = [[f"`{c.flags}`", run.ms(c.flags), run.key_file(c.flags)] for c in GATES]
    return table(["Set", "A NAND on one thread, ms", "Key file, MiB"], rows)


def precision(run: Run) -> str:
    rows = []
    for flags, section in PUBLISHED_SETS.items():
        circuits = [run.describe(f"{flags} --circuit {circuit}") for circuit in ("paper", "fast")]
        bits = [f"{circuit['predicted_bits']:.2f}" for circuit in circuits]
        peaks = [mib(circuit["peak_bytes"]) for circuit in circuits]
        rows.append([f"`{flags}`", published(section, "bits"), *bits, *peaks])
    predicted = ["Predicted bits: paper", "fast", "Predicted peak MiB: paper", "fast"]
    return table(["Set", "Published bits", *predicted], rows)


def network(run: Run) -> str:
    if not run.has(NETWORK):
        return "This run did not time the network, which `--peers tenseal` does."
    cells = [run.best(NETWORK)["parameters"], run.ms(NETWORK), run.bits(NETWORK)]
    headings = ["Set", "A digit on one thread, ms", "Bits", "Key file, MiB"]
    return table(headings, [[*cells, run.key_file(NETWORK)]])


def ranks(run: Run) -> str:
    if not run.has("ranks"):
        return "This run did not time ranks, which `--mpirun` does."
    ratio = run.best("ranks", 2)["ms"] / run.best(ON_RANKS.flags, 2)["ms"]
    return (
        f"On {ON_RANKS.flags}, two ranks of one thread take {ratio:.2f} times as long as "
        "one process with two threads."
    )


def speedup(run: Run, name: str, ours: str) -> float:
    """The peer's time for each value, over ours."""
    theirs = run.best(name)["ms"] / PEERS[name].values
    return float(theirs * run.values(ours) / run.best(ours)["ms"])


def peers(run: Run) -> str:
    rows = []
    for name, peer in PEERS.items():
        if run.has(name):
            best = run.best(name)
            ratios = [
                f"{figure(speedup(run, name, ours))} on `{ours}`"
                for ours in peer.against
                if run.has(ours)
            ]
            job = [peer.job + peer.caveat, best["parameters"], str(peer.values), run.bits(name)]
            rows.append([f"{peer.library} {version(name)}", *job, run.ms(name), "; ".join(ratios)])
    if not rows:
        return "This run timed no other library, which `--peers` does."
    return table(["Library", "Job", "Parameters", "Values", "Bits", "ms", "tutti's speedup"], rows)


def printed(name: str) -> Callable[[Run], str]:
    return lambda run: f"```text\n{run.outputs[name].rstrip()}\n```"


REGIONS: dict[str, Callable[[Run], str]] = {
    "machine": lambda run: f"Machine: {run.machine}.\n{run.method}",
    "bootstraps": bootstraps,
    "precision": precision,
    "programs": printed("programs"),
    "tables": lookups,
    "network": network,
    "gates": gates,
    "ranks": ranks,
    "loading": printed("loading"),
    "peers": peers,
}
