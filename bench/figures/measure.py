"""Measures tutti in one run, and rewrites the figures of docs/performance.md."""

import argparse
import datetime
import platform
import re
import shlex
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from functools import cache, partial
from pathlib import Path

from cases import BOOTSTRAPS, GATES, TABLES, describe, report, time_case, time_ranks
from drivers import Row, started
from others import NETWORK, OUR_NETWORK, PEERS, time_peer
from pages import rewrite
from regions import REGIONS, Run
from rounds import Side, interleave

ROOT = Path(__file__).resolve().parents[2]
TUTTI = ROOT / "build" / "tutti"
PAGE = ROOT / "docs" / "performance.md"


def output_of(*command: str | Path) -> str:
    return subprocess.check_output(command, text=True)


def machine_text() -> str:
    probe = report(TUTTI, "bench", "--set", "S13", "--runs", "1")
    machine, cpuinfo = probe["machine"], Path("/proc/cpuinfo").read_text()
    # A hypervisor may give only the brand as the name.
    model = re.search(r"^cpu family\s*: (\d+)\nmodel\s*: (\d+)", cpuinfo, re.MULTILINE)
    processor = machine["processor"] + (f" (family {model[1]}, model {model[2]})" if model else "")
    cores = f"{machine['cores']} {'virtual ' if ' hypervisor' in cpuinfo else ''}cores"
    system = platform.freedesktop_os_release()["PRETTY_NAME"]
    software = f"the `{probe['results'][0]['isa']}` kernels, {machine['compiler']} and {system}"
    return f"{processor} with {cores}, running {software}"


def method_text() -> str:
    command = shlex.join(["scripts/measure", *sys.argv[1:]])
    return f"The run was made on {datetime.date.today()}, by:\n\n    {command}"


def peer_sides(names: list[str], stack: ExitStack) -> list[Side]:
    """Everything is built, and every driver has its keys, before anything is timed."""
    peers = {name: PEERS[name] for name in names}
    if "tenseal" in names:
        peers[NETWORK] = OUR_NETWORK
    programs = {build: build() for build in {peer.build for peer in peers.values()}}
    sides: list[Side] = []
    for name, peer in peers.items():
        process = started(programs[peer.build], *peer.arguments, OMP_NUM_THREADS="1")
        sides.append(partial(time_peer, name, peer, stack.enter_context(process)))
    return sides


def take_samples(options: argparse.Namespace) -> list[Row]:
    cases = [c for c in (*BOOTSTRAPS, *TABLES, *GATES) if not (options.quick and c.is_large)]
    sides: list[Side] = [partial(time_case, TUTTI, case) for case in cases]
    if options.mpirun:
        sides.append(partial(time_ranks, TUTTI, shlex.split(options.mpirun)))
    with ExitStack() as stack:
        return interleave([*sides, *peer_sides(options.peers, stack)], options.rounds)


def printed_outputs(quick: bool) -> dict[str, str]:
    """These benchmarks interleave their own cases."""
    bench = TUTTI.with_name("bench")
    with tempfile.TemporaryDirectory() as folder:
        keys = Path(folder, "keys")
        files = ("--secret", Path(folder, "secret"), "--keys", keys)
        subprocess.run([TUTTI, "keygen", "--set", "LL13", *files], capture_output=True, check=True)
        loading = output_of(bench / "tutti-loading", keys, "1")
    programs = output_of(bench / "tutti-programs", "tiny64" if quick else "HT14")
    return {"loading": loading, "programs": programs}


def peer_names(text: str) -> list[str]:
    names = text.split(",")
    if unknown := set(names) - set(PEERS):
        raise argparse.ArgumentTypeError(
            f"no peer '{min(unknown)}'; give any of {', '.join(PEERS)}"
        )
    return names


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/measure", description=__doc__)
    add = parser.add_argument
    add(
        "--peers",
        type=peer_names,
        default=[],
        metavar="PEER,...",
        help=f"time these too: any of {', '.join(PEERS)}",
    )
    add(
        "--mpirun",
        metavar="COMMAND",
        help="time two ranks too, such as with 'mpirun --bind-to core'",
    )
    add("--rounds", type=int, metavar="N", help="3 by default")
    add("--quick", action="store_true", help="try one round on the small sets, and only print")
    options = parser.parse_args()
    if options.rounds is None:
        options.rounds = 1 if options.quick else 3
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    return options


def measure(options: argparse.Namespace) -> None:
    rewrite(PAGE.read_text(), dict.fromkeys(REGIONS, ""))  # a broken mark must not cost a run
    run = Run(
        machine_text(),
        method_text(),
        take_samples(options),
        printed_outputs(options.quick),
        cache(partial(describe, TUTTI)),
    )
    regions = {name: text_of(run) for name, text_of in REGIONS.items()}
    print(*regions.values(), sep="\n\n")
    if not options.quick:
        PAGE.write_text(rewrite(PAGE.read_text(), regions))
    if any("(disturbed)" in text for text in regions.values()):
        print("measure: some times are disturbed; run again on a quiet machine", file=sys.stderr)


if __name__ == "__main__":
    try:
        measure(parse_options())
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        sys.exit(f"measure: {error}")
