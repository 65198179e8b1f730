"""Finds the vectors that are nearest to a query, which the server that has them never sees.

    python examples/similarity.py [VECTORS]

The vectors are random, of length 1, and stand for the embeddings of documents or faces. The client
gets the cosine of its query with each of them.
"""

import sys
import time
from typing import Any

import numpy as np

import tutti

DIMENSIONS, NEAREST = 128, 3


def normalised(vectors: Any) -> Any:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def main() -> None:
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 50_000
    random = np.random.default_rng(0)
    library = normalised(random.normal(size=(count, DIMENSIONS)))
    samples = normalised(random.normal(size=(100, DIMENSIONS)))

    # A match has a far higher cosine than any sample, so the ranges are stated and not fitted.
    def cosines(query: Any) -> Any:
        return (library @ query.within(-1, 1)).within(-1, 1)

    program = tutti.compile(cosines, samples, bits=10)
    print(program)
    client = tutti.Client(program.description())
    server = tutti.Server(client.make_keys())

    for wanted in random.choice(count, 2):
        query = normalised(library[wanted] + random.normal(0, 0.05, DIMENSIONS))
        began = time.perf_counter()
        found = client.decrypt(server.run(program, client.encrypt(query)))
        seconds = time.perf_counter() - began
        nearest = ", ".join(f"{i} ({found[i]:.3f})" for i in np.argsort(-found)[:NEAREST])
        print(f"a noisy copy of vector {wanted} is nearest to {nearest}, in {seconds:.2f} s")


if __name__ == "__main__":
    main()
