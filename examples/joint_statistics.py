"""Statistics over the columns of two parties, of whom neither sees the other's.

    python examples/joint_statistics.py [PEOPLE]

A clinic has each person's blood pressure, and a gym has their hours of exercise, in one agreed
order. Both encrypt with an analyst's public key. A server computes, and the analyst decrypts the
statistics. The analyst could decrypt the columns too, so only the server may receive those. The
values are made up.
"""

import sys
from typing import Any

import numpy as np

import tutti

NAMES = (
    "mean pressure",
    "mean exercise",
    "variance of pressure",
    "variance of exercise",
    "covariance",
)


def statistics(pressure: Any, exercise: Any) -> tuple[Any, ...]:
    covariance = np.mean((pressure - pressure.mean()) * (exercise - exercise.mean()))
    return pressure.mean(), exercise.mean(), pressure.var(), exercise.var(), covariance


def with_ranges(pressure: Any, exercise: Any) -> tuple[Any, ...]:
    """Ranges that are stated hold for any people, where those of samples might not."""
    return statistics(pressure.within(70, 200), exercise.within(0, 20))


def people(count: int, random: np.random.Generator) -> tuple[Any, Any]:
    exercise = random.gamma(2, random.uniform(1, 3), count).clip(0, 20)
    usual, spread, benefit = random.uniform([120, 5, 0], [145, 20, 2])
    pressure = random.normal(usual, spread, count) - benefit * exercise
    return pressure.clip(70, 200), exercise


def main() -> None:
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 100_000
    random = np.random.default_rng(0)
    samples = tuple(map(np.array, zip(*(people(count, random) for _ in range(20)), strict=True)))
    program = tutti.compile(with_ranges, samples, bits=16)
    print(program)

    analyst = tutti.Client(program)
    server, public_key = tutti.Server(analyst.make_keys()), analyst.make_public_key()

    pressure, exercise = people(count, random)
    from_clinic = bytes(public_key.encrypt(pressure, argument="pressure"))
    from_gym = bytes(public_key.encrypt(exercise, argument="exercise"))

    results = analyst.decrypt(server.run(program, from_clinic, from_gym))
    for name, (found,), truth in zip(NAMES, results, statistics(pressure, exercise), strict=True):
        print(f"{name}: {found:.3f}, and {truth:.3f} in the clear")


if __name__ == "__main__":
    main()
