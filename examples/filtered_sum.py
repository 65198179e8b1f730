"""A query on an encrypted table: the sum of the amounts in the rows that meet two conditions."""

import time
from typing import Any

import numpy as np

import tutti

ROWS = 1000


def query(amount: Any, region: Any, age: Any) -> Any:
    return np.where((region == 3) & (age >= 40), amount, 0).sum()


random = np.random.default_rng(0)
columns = (
    random.integers(0, 2**32, ROWS, np.uint32),
    random.integers(0, 8, ROWS, np.uint8),
    random.integers(18, 90, ROWS, np.uint8),
)

program = tutti.compile(query, tuple([column] for column in columns), exact=True)
client = tutti.Client(program.description())
server, request = tutti.Server(client.make_keys()), client.encrypt(*columns)
began = time.perf_counter()
result = server.run(program, request)
seconds = time.perf_counter() - began
print(f"{client.decrypt(result)[0]}, and {query(*columns)} in the clear; {seconds:.2f} s")
