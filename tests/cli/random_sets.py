"""Seeded set files on small rings, many of them bad."""

import math
import random


def random_set(seed):
    r = random.Random(seed)
    scheme = r.choice(["tutti"] * 5 + ["spru", "ship", "paco"])
    log_n, weight = r.randint(9, 11), r.choice([8, 16, 32])
    low, high = r.choice([(20, 30), (20, 30), (30, 50)])

    def width():
        return r.randint(low, high)

    block = 2**log_n // weight
    most = {"spru": block // 4, "paco": block // 4}.get(scheme, 2 ** (log_n - 1))
    fields = {
        "scheme": scheme,
        "circuit": r.choice(["fast", "fast", "paper"]),
        "revision": r.choice([1, 2, 3]),
        "degree": f"2^{log_n}",
        "slots": 2 ** r.randint(0, int(math.log2(most))),
        "complex": r.choice(["no", "no", "yes"]),
        "dense_weight": r.choice([0, 0, 64]),
        "sparse_weight": weight - (scheme == "ship"),
        "base": width(),
        "s2c": width(),
        "mult": f"{width()} x {r.randint(2, 3)}",
        "boot": f"{width()} x {int(math.log2(weight))}",
        "aux": width(),
        "gamma": f"2^{r.uniform(3, low / 2.5):.1f}",
        "digit_bits": r.choice([1, 1, 2, 4]),
        "digit_primes": r.choice([1, 1, 1, 2]),
    }
    if scheme == "tutti":
        fields |= {"subring": r.choice([1, 2, 4]), "groups": r.choice([1, 1, 4])}
        fields["harmonics"] = r.choice([1, 2])
    if scheme == "ship":
        fields |= {"window": block, "columns": r.choice([2, 4])}
    if scheme == "paco":
        fields["c2s"] = f"{width()} x 2"
    return "".join(f"{key} = {value}\n" for key, value in fields.items())
