"""OpenFHE's CKKS bootstrap on a full ring of 2^16. See ../README.md for the protocol."""

import json
import math
import random
import sys
import time
from typing import Any

import openfhe  # type: ignore[import-not-found]

DEGREE = 1 << 16
SLOTS = DEGREE // 2
SCALE_BITS, FIRST_BITS, DIGITS, DEPTH = 55, 60, 4, 23
LEVEL_BUDGET = [3, 3]  # for C2S and S2C
SECRET = openfhe.SecretKeyDist.SPARSE_ENCAPSULATED


def make_context() -> Any:
    parameters = openfhe.CCParamsCKKSRNS()
    parameters.SetSecurityLevel(openfhe.SecurityLevel.HEStd_128_classic)
    parameters.SetRingDim(DEGREE)  # which is refused if the modulus is too large for it
    parameters.SetSecretKeyDist(SECRET)
    parameters.SetCKKSDataType(openfhe.CKKSDataType.COMPLEX)
    parameters.SetScalingTechnique(openfhe.ScalingTechnique.FLEXIBLEAUTO)
    parameters.SetFirstModSize(FIRST_BITS)
    parameters.SetScalingModSize(SCALE_BITS)
    parameters.SetNumLargeDigits(DIGITS)
    parameters.SetMultiplicativeDepth(DEPTH)
    context = openfhe.GenCryptoContext(parameters)
    for feature in ("PKE", "KEYSWITCH", "LEVELEDSHE", "ADVANCEDSHE", "FHE"):
        context.Enable(getattr(openfhe.PKESchemeFeature, feature))
    context.EvalBootstrapSetup(LEVEL_BUDGET, [0, 0], SLOTS)
    return context


def sample(context: Any, secret: Any) -> dict[str, Any]:
    values = [complex(random.uniform(-1, 1), random.uniform(-1, 1)) for _ in range(SLOTS)]
    x = context.Encrypt(secret, context.MakeCKKSPackedPlaintext(values, 1, DEPTH - 1))
    began = time.perf_counter()
    y = context.EvalBootstrap(x)
    seconds = time.perf_counter() - began
    found = context.Decrypt(y, secret).GetCKKSPackedValue()
    differences = (a - b for a, b in zip(found, values, strict=True))
    errors = [abs(part) for z in differences for part in (z.real, z.imag)]
    if not max(errors) < 0.5:
        sys.exit(f"OpenFHE lost the message: an error of {max(errors)}")
    return {
        "name": f"{SCALE_BITS}-bit scale, {DIGITS} digits",
        "seconds": seconds,
        "bits": -math.log2(max(errors)),
        "mean_bits": -math.log2(sum(errors) / len(errors)),
        "slots": SLOTS,
        "levels": DEPTH - y.GetLevel() - (y.GetNoiseScaleDeg() - 1),
        "security": "128-bit",
    }


def main() -> None:
    context = make_context()
    secret = context.KeyGen().secretKey
    context.EvalMultKeyGen(secret)
    context.EvalBootstrapKeyGen(secret, SLOTS)
    print(flush=True)
    for request in sys.stdin:
        samples = [sample(context, secret) for _ in range(int(request.split()[1]))]
        print(json.dumps(min(samples, key=lambda x: x["seconds"])), end="\n\n", flush=True)


if __name__ == "__main__":
    main()
