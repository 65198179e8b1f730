"""Times exact integers and a forest on one thread, with the bootstrap that leaves a result fresh.

    python bench/integers.py [JOB...]

It needs scikit-learn. All the jobs take turns, and each keeps its least time. With --driver, it
answers as a driver of bench/peers does.
"""

import json
import sys
import time
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np

import tutti

ROUNDS, MANY = 3, 512
random = np.random.default_rng(0)
client = tutti.Client("WORDS", threads=1)
server = tutti.Server(client.make_keys(), threads=1)


def timed(function: Callable[..., Any], *arguments: object) -> tuple[Any, float]:
    began = time.perf_counter()
    return function(*arguments), time.perf_counter() - began


def checked(seconds: float, found: Any, expected: Any) -> float:
    if not np.array_equal(np.ravel(found), np.ravel(expected)):
        sys.exit(f"got {found}, and not {expected}")
    return seconds


def operation(name: str, pairs: int) -> float:
    """Its operands come from a bootstrap, as they do within a computation."""
    values, function = random.integers(0, 2**64, (2, pairs), np.uint64), getattr(np, name)
    x, y = (server.receive(client.encrypt(each)).bootstrap() for each in values)
    fresh = (lambda x, y: function(x, y).bootstrap()) if name == "less" else function
    result, seconds = timed(fresh, x, y)
    return checked(seconds, client.decrypt(result), function(*values))


def query(amount: Any, first: Any, second: Any) -> Any:
    return np.where((first < 2**31) & (second >= 2**30), amount, 0).sum()


def filtered_sum() -> float:
    columns = random.integers(0, 2**32, (3, 1000), np.uint32)
    program = tutti.compile(query, tuple(columns[:, None]), exact=True)
    result, seconds = timed(server.run, program, client.encrypt(*columns, program=program))
    return checked(seconds, client.decrypt(result), query(*columns))


@cache
def fitted_forest() -> tuple[Any, tutti.Program]:
    """Its labels are noisy, so that its trees are nearly full."""
    from sklearn.ensemble import RandomForestClassifier

    rows = random.normal(size=(20_000, 30))
    labels = rows.sum(axis=1) + random.normal(0, 3, len(rows)) > 0
    model = RandomForestClassifier(50, max_depth=6, random_state=0).fit(rows, labels)
    return model, tutti.compile(model, rows[:100])


def forest() -> float:
    (model, program), row = fitted_forest(), random.normal(size=(1, 30))
    result, seconds = timed(server.run, program, client.encrypt(row, program=program))
    return checked(seconds, client.predict(result, program=program), model.predict(row))


OPERATIONS = [(name, pairs) for pairs in (1, MANY) for name in ("add", "less", "multiply")]
JOBS: dict[str, Callable[[], float]] = {
    **{f"{name}-{pairs}": partial(operation, name, pairs) for name, pairs in OPERATIONS},
    "filtered-sum": filtered_sum,
    "forest": forest,
}


def serve() -> None:
    print(flush=True)
    for request in sys.stdin:
        for name, pairs in OPERATIONS:
            seconds = min(operation(name, pairs) for _ in range(int(request.split()[1])))
            print(json.dumps({"name": name, "pairs": pairs, "seconds": seconds}))
        print(flush=True)


def main(names: list[str]) -> None:
    if unknown := set(names) - set(JOBS):
        sys.exit(f"no job '{min(unknown)}'; give any of {', '.join(JOBS)}")
    times = np.array([[JOBS[name]() for name in names] for _ in range(ROUNDS)])
    print("| Job | ms |\n|---|---|")
    for name, seconds in zip(names, times.min(axis=0), strict=True):
        print(f"| `{name}` | {seconds * 1e3:.0f} |")


if sys.argv[1:] == ["--driver"]:
    serve()
else:
    main(sys.argv[1:] or list(JOBS))
