"""Times a logistic regression over a table on one thread: regression.py tutti|tenseal"""

import json
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression

FEATURES, ROWS, SAMPLES = 30, 10_000, 2000
# The smallest 128-bit ring with one level. A larger one takes longer for each row.
DEGREE, PRIMES, SCALE = 4096, [40, 29, 40], 2**29

# From a table to the seconds of the server's work, the bytes that were sent, and the scores.
Scoring = Callable[[Any], tuple[float, int, Any]]


def on_tutti(model: Any, samples: Any) -> tuple[Scoring, str]:
    import tutti

    program = tutti.compile(model, samples, batch=ROWS)
    client = tutti.Client(program, threads=1)
    server = tutti.Server(client.make_keys(), threads=1)

    def score(table: Any) -> tuple[float, int, Any]:
        x, start = client.encrypt(table), time.perf_counter()
        y = server.run(program, x)
        seconds = time.perf_counter() - start
        try:
            return seconds, x.nbytes, client.decrypt(y)[:, 0]
        except tutti.RefusedRowsError as error:
            return seconds, x.nbytes, error.results[:, 0]

    return score, f"{program.set.name}, {program.rows} rows a run"


def on_tenseal(model: Any, _samples: Any) -> tuple[Scoring, str]:
    """With a ciphertext for each feature, and one rescaling for each of their products."""
    import tenseal

    context = tenseal.context(
        tenseal.SCHEME_TYPE.CKKS,
        DEGREE,
        coeff_mod_bit_sizes=PRIMES,
        encryption_type=tenseal.ENCRYPTION_TYPE.SYMMETRIC,
        n_threads=1,
    )
    context.global_scale = SCALE
    weights, bias, slots = model.coef_[0].tolist(), float(model.intercept_[0]), DEGREE // 2

    def combine(features: list[Any]) -> Any:
        total = features[0] * weights[0] + bias
        for feature, weight in zip(features[1:], weights[1:], strict=True):
            total += feature * weight
        return total

    def score(table: Any) -> tuple[float, int, Any]:
        groups = [
            [tenseal.ckks_vector(context, column) for column in table[first : first + slots].T]
            for first in range(0, len(table), slots)
        ]
        start = time.perf_counter()
        results = list(map(combine, groups))
        seconds = time.perf_counter() - start
        sent = sum(len(x.serialize()) for group in groups for x in group)
        return seconds, sent, np.concatenate([y.decrypt() for y in results])

    return score, f"N = 2^12, {slots} rows a run"


def main() -> None:
    rows, labels = make_classification(SAMPLES + ROWS, FEATURES, n_informative=20, random_state=0)
    samples, table = rows[:SAMPLES], rows[SAMPLES:]
    model = LogisticRegression(max_iter=1000).fit(samples, labels[:SAMPLES])
    expected = model.decision_function(table)
    score, name = (on_tutti if sys.argv[1] == "tutti" else on_tenseal)(model, samples)
    print(flush=True)
    for request in sys.stdin:
        _cores, runs = map(int, request.split())
        seconds, sent, found = zip(*(score(table) for _ in range(runs)), strict=True)
        bits = -np.log2(np.sqrt(np.nanmean(np.subtract(found, expected) ** 2)) / np.ptp(expected))
        if not bits >= 8:
            sys.exit(f"{sys.argv[1]} kept only {bits:.1f} bits")
        row = {
            "parameters": name,
            "ms": min(seconds) * 1e3,
            "bits": bits,
            "refused_rows": int(np.isnan(found[0]).sum()),
            "bytes_per_row": sent[0] / ROWS,
        }
        print(json.dumps(row), end="\n\n", flush=True)


if __name__ == "__main__":
    main()
