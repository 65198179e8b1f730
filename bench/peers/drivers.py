"""Builds the peers' drivers in a cache that all clones share, and talks to them."""

import json
import os
import platform
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

Row = dict[str, Any]

HERE = Path(__file__).resolve().parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "tutti-peers"
RUST_SOURCES = ("Cargo.toml", "*/Cargo.toml", "*/src/*.rs")
NATIVE_RUST = "-C target-cpu=native"
PINS = {
    "tfhe": ("tfhe/Cargo.toml", r'"=([\d.]+)"'),
    "ntt": ("ntt/Cargo.toml", r'"=([\d.]+)"'),
    "lattigo": ("lattigo/go.mod", r"lattigo/v\d+ v([\d.]+)"),
    "openfhe": ("openfhe-python/1.5.txt", r"openfhe==(\d+\.\d+\.\d+)"),
    "openfhe-1.6": ("openfhe-python/1.6.txt", r"openfhe==(\d+\.\d+\.\d+)"),
    "boolean": ("boolean/Cargo.toml", r'"=([\d.]+)"'),
    "poulpy": ("poulpy/Cargo.toml", r'"=([\d.]+)"'),
    "tenseal": ("tenseal-python/requirements.txt", r"tenseal==([\d.]+)"),
    "orion-squares": ("orion-python/requirements.txt", r"orion-fhe==([\d.]+)"),
    "poulpy-ship": ("poulpy/Cargo.toml", r'"=([\d.]+)"'),
}
PINS |= {
    "tfhe-table": PINS["tfhe"],
    "tfhe-words": PINS["tfhe"],
    "tfhe-throughput": PINS["tfhe"],
    "poulpy-table": PINS["poulpy"],
    "openfhe-table": PINS["openfhe-1.6"],
    "poulpy-cv15": PINS["poulpy"],
    "lattigo-cv16": PINS["lattigo"],
    "openfhe-cv16": PINS["openfhe-1.6"],
    "tenseal-batch": PINS["tenseal"],
    "tenseal-cnn": PINS["tenseal"],
}


def version(peer: str) -> str:
    manifest, pattern = PINS[peer]
    return str(re.findall(pattern, (HERE / manifest).read_text())[0])


def staged_sources() -> Path:
    """Cargo goes by paths and dates, so a build from another clone would start again."""
    staged = CACHE / "source"
    for source in (path for pattern in RUST_SOURCES for path in HERE.glob(pattern)):
        copy = staged / source.relative_to(HERE)
        if not copy.exists() or copy.read_bytes() != source.read_bytes():
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(source.read_bytes())
    return staged


def run_build(command: list[str], folder: Path, **settings: str) -> None:
    subprocess.run(command, cwd=folder, env=os.environ | settings, stdout=sys.stderr, check=True)


def build_rust(peer: str) -> Path:
    # --workspace gives the drivers the same features, so they share their dependencies' builds.
    # TFHE-rs's two APIs are kept apart, so that each driver waits for its own alone.
    command = ["cargo", "build", "--release", "--workspace", "--bin", f"peer-{peer}"]
    command += ["--exclude", "peer-tfhe" if peer == "boolean" else "peer-boolean"]
    command += ["--target-dir", str(CACHE / "cargo")]
    run_build(command, staged_sources(), RUSTFLAGS=NATIVE_RUST)
    return CACHE / "cargo" / "release" / f"peer-{peer}"


def has_x86_feature(name: str) -> bool:
    return platform.machine() == "x86_64" and name in Path("/proc/cpuinfo").read_text().split()


def can_run(*command: str) -> bool:
    """A version manager's shim can be on the path and yet not run."""
    if not shutil.which(command[0]):
        return False
    return subprocess.run(command, capture_output=True, check=False).returncode == 0


def poulpy_isa() -> str:
    """That of the back end which poulpy/Cargo.toml picks for this processor."""
    return "AVX-512 IFMA" if has_x86_feature("avx512ifma") else "AVX2"


def missing_for_poulpy() -> str | None:
    if not (has_x86_feature("avx2") and has_x86_feature("fma")):
        return "a processor with AVX2 and FMA"
    # Unlike `cargo +nightly`, this never installs a toolchain.
    if not can_run("rustup", "run", "nightly", "cargo", "--version"):
        return "a nightly Rust (rustup toolchain install nightly)"
    return None


def build_poulpy() -> Path:
    target = CACHE / "cargo-nightly"
    command = ["cargo", "+nightly", "build", "--release", "--target-dir", str(target)]
    run_build(command, staged_sources() / "poulpy", RUSTFLAGS=NATIVE_RUST)
    return target / "release" / "peer-poulpy"


def build_lattigo() -> Path:
    program = CACHE / "lattigo"
    command = ["go", "build", "-buildvcs=false", "-o", str(program), "."]
    run_build(command, HERE / "lattigo", GOAMD64="v3" if has_x86_feature("avx2") else "v1")
    return program


def conda_python(prefix: Path, *packages: str) -> Path:
    python = prefix / "bin" / "python"
    if not python.exists():
        command = ["micromamba", "create", "--quiet", "--yes", "--prefix", str(prefix)]
        run_build([*command, "--channel", "conda-forge", *packages], HERE)
    return python


def python_3_10() -> str:
    if can_run("python3.10", "-V"):
        return "python3.10"
    if not shutil.which("micromamba"):
        sys.exit("compare: OpenFHE's wheel needs Python 3.10; put python3.10 or micromamba on PATH")
    return str(conda_python(CACHE / "python3.10", "python=3.10"))


def python_having(name: str, base: Callable[[], str], *packages: str) -> Path:
    environment = CACHE / name
    python = environment / "bin" / "python"
    if not (python.exists() and python.with_name("pip").exists()):
        run_build([base(), "-m", "venv", "--clear", str(environment)], HERE)
    command = [str(python), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    run_build([*command, *packages], HERE)
    return python


def python_with(peer: str, base: Callable[[], str], *packages: str) -> Path:
    """The Python of an environment that has the pinned peer."""
    return python_having(peer, base, "--requirement", PINS[peer][0], *packages)


def install_tutti() -> Path:
    """This checkout's package."""
    return python_having("tutti", lambda: sys.executable, str(HERE.parents[1]))


def install_openfhe(peer: str) -> Path:
    return python_with(peer, python_3_10)


def install_tenseal() -> Path:
    """Beside this checkout's package."""
    return python_with("tenseal", lambda: sys.executable, str(HERE.parents[1]))


def install_orion() -> Path:
    """Beside this checkout's package. Unlike PyPI's torch, conda-forge's can do without CUDA."""
    peer = "orion-squares"
    if shutil.which("micromamba"):
        conda_python(CACHE / peer, "python=3.11", "pip", "pytorch-cpu", "torchvision=*=cpu*")
    return python_with(peer, lambda: sys.executable, str(HERE.parents[1]))


def physical_cores() -> list[int]:
    """One hardware thread of each core that this process may use."""
    cores: dict[str, int] = {}
    for cpu in sorted(os.sched_getaffinity(0)):
        siblings = Path(f"/sys/devices/system/cpu/cpu{cpu}/topology/thread_siblings_list")
        cores.setdefault(siblings.read_text() if siblings.exists() else str(cpu), cpu)
    return list(cores.values())


class Driver:
    """A peer's process, which keeps its keys between rounds."""

    def __init__(self, name: str, process: "subprocess.Popen[str]") -> None:
        self.name = name
        self.process = process
        self.read_rows()  # waits for the keys, which would disturb whatever ran meanwhile

    def read_rows(self) -> list[Row]:
        assert self.process.stdout
        rows: list[Row] = []
        for line in self.process.stdout:
            if line == "\n":
                return rows
            rows.append(json.loads(line))
        sys.exit(f"compare: {self.name} stopped with status {self.process.wait()}")

    def measure(self, cores: int, runs: int) -> list[Row]:
        # The threads of a multi-bit bootstrap inherit this, so they cannot use a further core.
        os.sched_setaffinity(self.process.pid, physical_cores()[:cores])
        print(cores, runs, file=self.process.stdin, flush=True)
        return self.read_rows()


@contextmanager
def started(program: Path, *arguments: str, **settings: str) -> Iterator[Driver]:
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [program, *arguments], stdin=pipe, stdout=pipe, text=True, env=os.environ | settings
    ) as process:
        try:
            yield Driver(program.name, process)
        finally:
            process.kill()
