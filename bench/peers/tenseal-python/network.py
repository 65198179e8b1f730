"""Times the network of examples/mnist.py on one thread: network.py tutti|tenseal"""

import json
import runpy
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

EXAMPLE = Path(__file__).resolve().parents[3] / "examples" / "mnist.py"
# The smallest 128-bit ring with five levels, for three matrices and two squares.
DEGREE, PRIMES, SCALE = 8192, [38, 28, 28, 28, 28, 28, 40], 2**28

# From an image to the seconds of the server's work, its scores, and those in the clear.
Inference = Callable[[Any], tuple[float, Any, Any]]


def on_tutti(
    model: Any, samples: Any, bits: int = 5, activation: str = "ReLU"
) -> tuple[Inference, str, int]:
    import tutti

    program = tutti.compile(model, samples, bits=bits)
    client = tutti.Client(program)
    server = tutti.Server(client.make_keys(), threads=1)

    def infer(image: Any) -> tuple[float, Any, Any]:
        x, start = client.encrypt(image), time.perf_counter()
        y = server.run(program, x)
        return time.perf_counter() - start, client.decrypt(y), program(image)

    return infer, f"{program.set.name}, {activation}", program.key_bytes


def on_tenseal(model: Any, _samples: Any) -> tuple[Inference, str, int]:
    """With the same weights, scaled down so that their squares fit."""
    import tenseal

    context = tenseal.context(
        tenseal.SCHEME_TYPE.CKKS, DEGREE, coeff_mod_bit_sizes=PRIMES, n_threads=1
    )
    context.global_scale = SCALE
    context.generate_galois_keys()
    layers = [(w / 2, b / 2) for w, b in zip(model.coefs_, model.intercepts_, strict=True)]
    plain = [(tenseal.plain_tensor(w), b.tolist()) for w, b in layers]

    def infer(image: Any) -> tuple[float, Any, Any]:
        x, start = tenseal.ckks_vector(context, image), time.perf_counter()
        for i, (w, b) in enumerate(plain):
            x = (x.square() if i else x).mm(w) + b
        seconds = time.perf_counter() - start
        for i, (w, b) in enumerate(layers):
            image = (image**2 if i else image) @ w + b
        return seconds, np.array(x.decrypt()), image

    return infer, "N = 2^13, squares", len(context.serialize(save_public_key=False))


def answer_requests(infer: Inference, name: str, key_bytes: int | None, unseen: Any) -> None:
    images = iter(unseen)
    print(flush=True)
    for request in sys.stdin:
        _cores, runs = map(int, request.split())
        seconds, found, expected = zip(*(infer(next(images)) for _ in range(runs)), strict=True)
        bits = -np.log2(np.sqrt(np.mean(np.subtract(found, expected) ** 2)) / np.ptp(expected))
        if bits < 3:
            sys.exit(f"{sys.argv[1]} kept only {bits:.1f} bits")
        row = {
            "parameters": name,
            "ms": min(seconds) * 1e3,
            "bits": bits,
            "key_mib": "unknown" if key_bytes is None else key_bytes / 2**20,
        }
        print(json.dumps(row), end="\n\n", flush=True)


def main() -> None:
    model, seen, unseen, _ = runpy.run_path(str(EXAMPLE))["train"]()
    answer_requests(*(on_tutti if sys.argv[1] == "tutti" else on_tenseal)(model, seen), unseen)


if __name__ == "__main__":
    main()
