"""Runs other libraries beside tutti, round by round, and prints minimum against minimum."""

import argparse
import json
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from conventional import (
    compare_lattigo_dense,
    compare_openfhe_conventional,
    compare_poulpy_conventional,
)
from drivers import (
    HERE,
    Driver,
    Row,
    build_lattigo,
    build_poulpy,
    build_rust,
    install_openfhe,
    missing_for_poulpy,
    poulpy_isa,
    started,
    version,
)
from networks import compare_orion, compare_tenseal
from rounds import (
    GATE_RUNS,
    LATTIGO_RUNS,
    NTT_RUNS,
    POULPY_RUNS,
    TFHE_RUNS,
    Side,
    ask,
    interleave,
    minima,
    thread_counts,
    with_speedups,
)
from tables import (
    POULPY_TABLE,
    compare_openfhe_table,
    compare_poulpy_table,
    compare_tfhe_table,
    compare_tfhe_throughput,
)
from words import compare_words

NTT_TIMES = ("forward", "inverse", "unscaled")
LATTIGO_SLOTS = [1 << log for log in range(2, 15)]
# For each of OpenFHE's methods: the set, and our schemes that run beside it.
OPENFHE_METHODS = {
    "ginx": ("STD128", "ginx"),
    "lmkcdey": ("STD128_LMKCDEY", "lmkcdey,signed"),
    "ap": ("STD128", "ap"),
}
# TFHE-rs states these in the documentation of DEFAULT_PARAMETERS; its API does not give them.
BOOLEAN_SECURITY = "132-bit, failure 2^-64"
POULPY_PEERS = ("poulpy", "poulpy-ship", "poulpy-table", "poulpy-cv15")
# poulpy has no preset for SHIP. README.md says how these were chosen.
POULPY_SHIP = {
    "log_n": 13,
    "log_gamma": 5,
    "window": 175,
    "theta": 1,
    "mux_base": 5,
    "levels": 1,
    "log_scale": 22,
    "limb_bits": 52,
    "digit_limbs": 4,
}


def slots_text(count: int, is_complex: bool) -> str:
    return f"{count} {'complex' if is_complex else 'real'}"


def our_bootstrap_row(result: Row) -> Row:
    return {
        "library": "tutti",
        "parameters": result["set"],
        "threads": result["threads"],
        "ms": result["latency_ms"]["min"],
        "bits": result["precision_bits"],
        "slots": slots_text(result["slots"], result["complex"]),
        "levels": result["levels"],
        "security": result["security"],
    }


def our_bootstraps(build: Path, sets: str, runs: int) -> list[Row]:
    threads = ",".join(map(str, thread_counts()))
    report = ask(build / "tutti", "bench", "--set", sets, "--threads", threads, "--runs", str(runs))
    return [our_bootstrap_row(result) for result in report["results"]]


def tfhe_bootstraps(driver: Driver) -> list[Row]:
    return [
        {
            "library": "TFHE-rs",
            "parameters": row["name"],
            "threads": cores,
            "ms": row["seconds"] * 1e3,
            "bits": 4,
            "slots": "1 integer",
            "levels": 0,
            "security": f"128-bit, failure 2^{row['log2_failure']:.0f}",
        }
        for cores in thread_counts()
        for row in driver.measure(cores, TFHE_RUNS)
    ]


def lattigo_bootstraps(driver: Driver) -> list[Row]:
    return [
        {
            "library": "Lattigo",
            "parameters": row["name"],
            "threads": 1,
            "ms": row["seconds"] * 1e3,
            "bits": row["bits"],
            "slots": slots_text(row["slots"], True),
            "levels": row["levels"],
            "security": row["security"],
        }
        for row in driver.measure(1, LATTIGO_RUNS)
    ]


def compare_bootstraps(ours: Side, theirs: Side, rounds: int) -> list[Row]:
    samples = interleave([ours, theirs], rounds)
    return with_speedups(minima(samples, ("library", "parameters", "threads"), ("ms", "bits")))


def compare_tfhe(options: argparse.Namespace) -> list[Row]:
    with started(build_rust("tfhe")) as driver:
        return compare_bootstraps(
            lambda: our_bootstraps(options.build, options.tfhe_sets, TFHE_RUNS),
            lambda: tfhe_bootstraps(driver),
            options.rounds,
        )


def matching_slots(build: Path, sets: str) -> int:
    """The fewest complex slots that hold as many real numbers as the largest of our sets."""
    reports = [ask(build / "tutti", "params", "--set", name) for name in sets.split(",")]
    needed = max(report["slots"] // (1 if report["complex"] else 2) for report in reports)
    return next((slots for slots in LATTIGO_SLOTS if slots >= needed), LATTIGO_SLOTS[-1])


def compare_lattigo(options: argparse.Namespace) -> list[Row]:
    slots = options.lattigo_slots or matching_slots(options.build, options.lattigo_sets)
    with started(build_lattigo(), f"-log-slots={slots.bit_length() - 1}") as driver:
        return compare_bootstraps(
            lambda: our_bootstraps(options.build, options.lattigo_sets, LATTIGO_RUNS),
            lambda: lattigo_bootstraps(driver),
            options.rounds,
        )


def with_time_per_value(row: Row, result: Row) -> Row:
    """A complex slot counts as two values."""
    values = result["slots"] * (2 if result["complex"] else 1)
    return row | {"us_per_value": row["ms"] * 1e3 / values}


def ours_beside_poulpy(build: Path, *selection: str) -> list[Row]:
    # One thread alone, since poulpy's threaded back end is not timed.
    report = ask(build / "tutti", "bench", *selection, "--threads", "1", "--runs", str(POULPY_RUNS))
    rows = []
    for result in report["results"]:
        name = f"{result['set']} {result['scheme']} {result['circuit']}"
        rows.append(with_time_per_value(our_bootstrap_row(result) | {"parameters": name}, result))
    return rows


def poulpy_bootstraps(driver: Driver) -> list[Row]:
    (result,) = driver.measure(1, POULPY_RUNS)
    row = {
        "library": f"poulpy, {poulpy_isa()}",
        "parameters": result["name"],
        "threads": 1,
        "ms": result["seconds"] * 1e3,
        "bits": result["bits"],
        "slots": slots_text(result["slots"], result["complex"]),
        "levels": result["levels"],
        "security": result["security"],
    }
    return [with_time_per_value(row, result)]


def compare_with_poulpy(ours: list[Side], arguments: list[str], rounds: int) -> list[Row]:
    with started(build_poulpy(), *arguments) as driver:
        samples = interleave([*ours, lambda: poulpy_bootstraps(driver)], rounds)
    return with_speedups(minima(samples, ("library", "parameters"), ("ms", "bits", "us_per_value")))


def compare_poulpy(options: argparse.Namespace) -> list[Row]:
    ours = partial(ours_beside_poulpy, options.build, "--set", options.poulpy_sets)
    return compare_with_poulpy([ours], ["conventional"], options.rounds)


def compare_poulpy_ship(options: argparse.Namespace) -> list[Row]:
    ll13 = partial(ours_beside_poulpy, options.build, "--set", "LL13")
    ours: list[Side] = [partial(ll13, "--scheme", "ship", "--circuit", "paper,fast"), ll13]
    settings = [f"{name}={value}" for name, value in options.poulpy_ship.items()]
    return compare_with_poulpy(ours, ["ship", *settings], options.rounds)


def ntt_row(ours: Row, theirs: Row) -> Row:
    forward, inverse, unscaled = (theirs[time] * 1e6 for time in NTT_TIMES)
    return {
        "bits": ours["bits"],
        "log_n": ours["log_n"],
        "isa": ours["isa"],
        "peer_isa": theirs["isa"],
        "forward_us": ours["forward_us"],
        "peer_forward_us": forward,
        "forward_speedup": forward / ours["forward_us"],
        "inverse_us": ours["inverse_us"],
        "peer_inverse_us": inverse,
        "inverse_speedup": inverse / ours["inverse_us"],
        "peer_unscaled_us": unscaled,
    }


def compare_ntt(options: argparse.Namespace) -> list[Row]:
    floors = options.build / "bench" / "tutti-floors"
    with started(build_rust("ntt")) as driver:
        sides: list[Side] = [
            lambda: ask(floors, "ntt", "--rounds", "1")["ntt"],
            lambda: driver.measure(1, NTT_RUNS),
        ]
        rows = interleave(sides, options.rounds)
    shape = ("bits", "log_n")
    ours = minima([row for row in rows if "forward_us" in row], shape, ("forward_us", "inverse_us"))
    theirs = minima([row for row in rows if "forward" in row], shape, NTT_TIMES)
    return [ntt_row(a, b) for a in ours for b in theirs if all(a[key] == b[key] for key in shape)]


def our_gates(build: Path, set_name: str, schemes: str) -> list[Row]:
    selection = ("--set", set_name, "--scheme", schemes)
    report = ask(build / "tutti", "bench", *selection, "--threads", "1", "--runs", str(GATE_RUNS))
    return [
        {
            "library": "tutti",
            "parameters": result["set"],
            "method": result["scheme"],
            "n": result["gates"]["lwe_dimension"],
            "q": result["gates"]["lwe_modulus"],
            "threads": result["threads"],
            "ms": result["latency_ms"]["min"],
            "security": f"{result['security']}, "
            f"failure 2^{result['gates']['predicted']['log2_failure']:.0f}",
        }
        for result in report["results"]
    ]


def peer_gates(driver: Driver, library: str, set_name: str, method: str, claim: str) -> list[Row]:
    return [
        {
            "library": library,
            "parameters": set_name,
            "method": method,
            "n": row["lwe_dimension"],
            "q": row["lwe_modulus"],
            "threads": 1,
            "ms": row["seconds"] * 1e3,
            "security": claim,
        }
        for row in driver.measure(1, GATE_RUNS)
    ]


def compare_gates(sides: list[Side], rounds: int) -> list[Row]:
    samples = interleave(sides, rounds)
    return with_speedups(minima(samples, ("library", "parameters", "method"), ("ms",)))


def compare_openfhe_method(options: argparse.Namespace, python: Path, method: str) -> list[Row]:
    set_name, schemes = OPENFHE_METHODS[method]
    script = str(HERE / "openfhe-python" / "nand.py")
    with started(python, script, set_name, method.upper(), OMP_NUM_THREADS="1") as driver:
        sides: list[Side] = [
            lambda: our_gates(options.build, set_name, schemes),
            lambda: peer_gates(driver, "OpenFHE", set_name, method, "128-bit"),
        ]
        return compare_gates(sides, options.rounds)


def compare_openfhe(peer: str, options: argparse.Namespace) -> list[Row]:
    python = install_openfhe(peer)
    methods = options.openfhe_methods
    return [row for method in methods for row in compare_openfhe_method(options, python, method)]


def compare_boolean(options: argparse.Namespace) -> list[Row]:
    with started(build_rust("boolean")) as driver:
        sides: list[Side] = [
            lambda: our_gates(options.build, *OPENFHE_METHODS["ginx"]),
            lambda: our_gates(options.build, *OPENFHE_METHODS["lmkcdey"]),
            lambda: peer_gates(driver, "TFHE-rs", "DEFAULT_PARAMETERS", "ginx", BOOLEAN_SECURITY),
        ]
        return compare_gates(sides, options.rounds)


COMPARISONS: dict[str, tuple[str, Callable[[argparse.Namespace], list[Row]]]] = {
    "tfhe": ("TFHE-rs", compare_tfhe),
    "ntt": ("tfhe-ntt", compare_ntt),
    "lattigo": ("Lattigo", compare_lattigo),
    "openfhe": ("OpenFHE", partial(compare_openfhe, "openfhe")),
    "openfhe-1.6": ("OpenFHE", partial(compare_openfhe, "openfhe-1.6")),
    "boolean": ("TFHE-rs Boolean", compare_boolean),
    "poulpy": ("poulpy", compare_poulpy),
    "poulpy-ship": ("poulpy SHIP", compare_poulpy_ship),
    "poulpy-cv15": ("Conventional at 2^15: poulpy", compare_poulpy_conventional),
    "lattigo-cv16": ("Conventional at 2^16: Lattigo", compare_lattigo_dense),
    "openfhe-cv16": ("Conventional at 2^16: OpenFHE", compare_openfhe_conventional),
    "tfhe-table": ("One table: TFHE-rs", compare_tfhe_table),
    "tfhe-throughput": ("Tables by the value: TFHE-rs", compare_tfhe_throughput),
    "poulpy-table": ("Tables by the value: poulpy", compare_poulpy_table),
    "openfhe-table": ("Tables by the value: OpenFHE", compare_openfhe_table),
    "tfhe-words": ("Integers of 64 bits: TFHE-rs", compare_words),
    "tenseal": ("MNIST: TenSEAL", partial(compare_tenseal, "network")),
    "tenseal-cnn": ("Fashion-MNIST: TenSEAL", partial(compare_tenseal, "convolution")),
    "tenseal-batch": ("A table of rows: TenSEAL", partial(compare_tenseal, "regression")),
    "orion-squares": ("Fashion-MNIST with squares: Orion", compare_orion),
}


def print_table(title: str, rows: list[Row]) -> None:
    lines = [[key.replace("_", " ") for key in rows[0]]]
    lines += [[f"{v:.2f}" if isinstance(v, float) else str(v) for v in r.values()] for r in rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    print(title)
    for line in lines:
        print("  ".join(cell.rjust(width) for cell, width in zip(line, widths, strict=True)))
    print(flush=True)


def changed_settings(defaults: dict[str, int], text: str) -> dict[str, int]:
    settings = dict(defaults)
    for change in text.split(","):
        name, _, value = change.partition("=")
        if name not in settings:
            raise argparse.ArgumentTypeError(
                f"no setting '{name}'; give any of {', '.join(settings)}"
            )
        if not value.isdecimal() or int(value) == 0:
            raise argparse.ArgumentTypeError(f"{name} takes a positive whole number, not '{value}'")
        settings[name] = int(value)
    return settings


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    peers, methods = ", ".join(COMPARISONS), ",".join(OPENFHE_METHODS)
    add("peers", nargs="*", metavar="PEER", help=f"any of {peers}; all by default")
    add("--rounds", type=int, default=5, metavar="N", help="5 by default")
    add("--json", action="store_true", help="print JSON in place of tables")
    add("--build", type=Path, default=HERE.parents[1] / "build", help="tutti's build folder")
    add("--tfhe-sets", default="S13", metavar="SET,...", help="ours; S13 by default")
    add("--lattigo-sets", default="HT14,LL14", metavar="SET,...", help="ours; HT14,LL14 by default")
    slots_help = "Lattigo's complex slots, 4 to 16384; by default enough for our sets' values"
    add("--lattigo-slots", type=int, choices=LATTIGO_SLOTS, metavar="N", help=slots_help)
    methods_help = f"any of {methods}; all by default. ap needs 10 GiB"
    add("--openfhe-methods", default=methods, metavar="METHOD,...", help=methods_help)
    add("--poulpy-sets", default="LL14,HT15", metavar="SET,...", help="ours; LL14,HT15 by default")
    add(
        "--poulpy-ship",
        type=partial(changed_settings, POULPY_SHIP),
        default=POULPY_SHIP,
        metavar="NAME=N,...",
        help=f"changes to the settings of poulpy's SHIP: {', '.join(POULPY_SHIP)}",
    )
    add(
        "--poulpy-table",
        type=partial(changed_settings, POULPY_TABLE),
        default=POULPY_TABLE,
        metavar="NAME=N,...",
        help=f"changes to the settings of poulpy's table bootstrap: {', '.join(POULPY_TABLE)}",
    )
    latency_help = "ours in tfhe-table; INT13 by default"
    add("--latency-sets", default="INT13", metavar="SET,...", help=latency_help)
    throughput_help = "ours in tfhe-throughput, poulpy-table and openfhe-table; INT14 by default"
    add("--throughput-sets", default="INT14", metavar="SET,...", help=throughput_help)
    options = parser.parse_args()
    options.openfhe_methods = options.openfhe_methods.split(",")
    if unknown := set(options.peers) - set(COMPARISONS):
        parser.error(f"no peer '{min(unknown)}'; give any of {peers}")
    if unknown := set(options.openfhe_methods) - set(OPENFHE_METHODS):
        parser.error(f"OpenFHE has no method '{min(unknown)}'; give any of {methods}")
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    if not (options.build / "tutti").exists():
        parser.error(f"{options.build} has no tutti; build it first, or give --build")
    return options


def runnable_peers(named: list[str]) -> list[str]:
    """A machine that cannot run poulpy still runs the rest, unless poulpy was asked for."""
    peers = named or list(COMPARISONS)
    if set(peers).isdisjoint(POULPY_PEERS) or not (missing := missing_for_poulpy()):
        return peers
    if named:
        sys.exit(f"compare: poulpy needs {missing}")
    print(f"compare: leaving out poulpy, which needs {missing}", file=sys.stderr)
    return [peer for peer in peers if peer not in POULPY_PEERS]


def run(options: argparse.Namespace) -> None:
    report = {}
    for peer in runnable_peers(options.peers):
        title, compare = COMPARISONS[peer]
        rows = compare(options)
        report[peer] = {"version": version(peer), "rounds": options.rounds, "results": rows}
        if not options.json:
            print_table(f"{title} {version(peer)}", rows)
    if options.json:
        print(json.dumps(report, indent=2))


def main() -> None:
    try:
        run(parse_options())
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"compare: {error}")
