"""The other libraries' side, through the drivers of bench/peers, on one thread."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from comparisons import POULPY_SHIP
from drivers import (
    HERE,
    Driver,
    Row,
    build_lattigo,
    build_poulpy,
    build_rust,
    install_openfhe,
    install_tenseal,
)
from tables import POULPY_TABLE

NETWORK = "MNIST"  # our side of tenseal, which has a driver too


@dataclass(frozen=True)
class Peer:
    library: str
    job: str
    values: int  # that one call works on; a complex slot counts as two
    against: tuple[str, ...]  # our cases
    runs: int  # in each round
    build: Callable[[], Path]
    arguments: tuple[str, ...] = ()
    caveat: str = ""  # follows the library's name: how its job differs from ours


def settings(values: dict[str, int]) -> tuple[str, ...]:
    return tuple(f"{name}={value}" for name, value in values.items())


def network(side: str, library: str, runs: int, caveat: str = "") -> Peer:
    arguments = (str(HERE / "tenseal-python" / "network.py"), side)
    return Peer(library, "An MNIST digit", 1, (NETWORK,), runs, install_tenseal, arguments, caveat)


def openfhe_nand(release: str) -> Peer:
    arguments = (str(HERE / "openfhe-python" / "nand.py"), "STD128_LMKCDEY", "LMKCDEY")
    job, against = "A NAND by LMKCDEY", ("STD128_LMKCDEY --scheme lmkcdey",)
    return Peer("OpenFHE", job, 1, against, 20, lambda: install_openfhe(release), arguments)


OUR_NETWORK = network("tutti", "tutti", 4)

# By their names in bench/peers/compare.
PEERS = {
    "tenseal": network("tenseal", "TenSEAL", 1, ", with squares for ReLU"),
    "tfhe": Peer(
        "TFHE-rs", "A table on 4 bits", 1, ("INT13", "INT14"), 16, lambda: build_rust("tfhe")
    ),
    "poulpy-table": Peer(
        "poulpy",
        "A table on 4 bits",
        32768,
        ("INT14",),
        1,
        build_poulpy,
        ("table", *settings(POULPY_TABLE)),
    ),
    "openfhe-table": Peer(
        "OpenFHE",
        "A table on 4 bits",
        65536,
        ("INT14",),
        1,
        lambda: install_openfhe("openfhe-1.6"),
        (str(HERE / "openfhe-python" / "table.py"),),
    ),
    "lattigo": Peer(
        "Lattigo", "A CKKS bootstrap", 8192, ("LL14",), 1, build_lattigo, ("-log-slots=12",)
    ),
    "poulpy": Peer(
        "poulpy", "A CKKS bootstrap", 32768, ("LL14",), 1, build_poulpy, ("conventional",)
    ),
    "poulpy-ship": Peer(
        "poulpy",
        "A CKKS bootstrap",
        4096,
        ("LL13", "LL13 --scheme ship"),
        2,
        build_poulpy,
        ("ship", *settings(POULPY_SHIP)),
        ", by SHIP without S2C at insecure settings",
    ),
    "openfhe": openfhe_nand("openfhe"),
    "openfhe-1.6": openfhe_nand("openfhe-1.6"),
    "boolean": Peer(
        "TFHE-rs",
        "A NAND",
        1,
        ("STD128_LMKCDEY --scheme signed",),
        20,
        lambda: build_rust("boolean"),
    ),
}


def time_peer(name: str, peer: Peer, driver: Driver) -> list[Row]:
    """A driver may time several sets of parameters."""
    return [
        {"ms": row.get("seconds", 0) * 1e3, "parameters": row.get("name", ""), "bits": None}
        | row
        | {"name": name, "threads": 1}
        for row in driver.measure(1, peer.runs)
    ]
