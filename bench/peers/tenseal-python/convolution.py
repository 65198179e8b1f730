"""Times the network of examples/fashion.py on one thread: convolution.py SIDE

The side is tutti, tutti-squares or tenseal.
"""

import runpy
import sys
import time
from typing import Any

import numpy as np
from network import EXAMPLE, Inference, answer_requests, on_tutti

# The smallest 128-bit ring with six levels: for a convolution, the packing of its channels, two
# squares and two matrices.
DEGREE, PRIMES, SCALE = 8192, [31, 26, 26, 26, 26, 26, 26, 31], 2**26
SIZE, STRIDE = 7, 3


def trained() -> tuple[Any, Any, Any]:
    """The network, the samples to compile it from, and the pictures to classify."""
    example = runpy.run_path(str(EXAMPLE.with_name("fashion.py")))
    (seen, taught), (unseen, _) = (example["load"](example["DATA"], x) for x in ("train", "t10k"))
    return example["train"](seen, taught), seen[:2000], unseen


def layers_for_squares(model: Any) -> list[tuple[Any, Any]]:
    """The same weights and biases, scaled down so that their squares fit."""
    return [(w / 3, b / 3) for w, b in zip(model.weights, model.biases, strict=True)]


def with_squares(layers: list[tuple[Any, Any]], picture: Any) -> Any:
    """The scores in the clear."""
    (kernels, shifts), *dense = layers
    windows = np.lib.stride_tricks.sliding_window_view(picture[0], (SIZE, SIZE))
    y = (windows[::STRIDE, ::STRIDE].reshape(-1, SIZE * SIZE) @ kernels + shifts).T.ravel()
    for w, b in dense:
        y = y**2 @ w + b
    return y


def on_tutti_with_squares(model: Any, samples: Any) -> tuple[Inference, str, int]:
    import tutti

    (kernels, shifts), *dense = layers_for_squares(model)

    def scores(picture: Any) -> Any:
        y = tutti.convolve(picture, kernels.T.reshape(-1, 1, SIZE, SIZE), stride=STRIDE)
        y = (y + shifts[:, None, None]).reshape(-1)
        for w, b in dense:
            y = y**2 @ w + b
        return y

    return on_tutti(scores, samples, bits=8, activation="squares")


def on_tenseal(model: Any) -> tuple[Inference, str, int]:
    import tenseal

    context = tenseal.context(
        tenseal.SCHEME_TYPE.CKKS, DEGREE, coeff_mod_bit_sizes=PRIMES, n_threads=1
    )
    context.global_scale = SCALE
    context.generate_galois_keys()
    layers = layers_for_squares(model)
    (kernels, shifts), *dense = layers
    plain = [(tenseal.plain_tensor(w), b.tolist()) for w, b in dense]

    def infer(picture: Any) -> tuple[float, Any, Any]:
        x, count = tenseal.im2col_encoding(context, picture[0].tolist(), SIZE, SIZE, STRIDE)
        start = time.perf_counter()
        channels = [
            x.conv2d_im2col(kernel.reshape(SIZE, SIZE).tolist(), count) + float(shift)
            for kernel, shift in zip(kernels.T, shifts, strict=True)
        ]
        x = tenseal.CKKSVector.pack_vectors(channels)
        for w, b in plain:
            x = x.square().mm(w) + b
        return time.perf_counter() - start, np.array(x.decrypt()), with_squares(layers, picture)

    return infer, "N = 2^13, squares", len(context.serialize(save_public_key=False))


def main() -> None:
    model, samples, unseen = trained()
    sides = {
        "tutti": lambda: on_tutti(model, samples, bits=6),
        "tutti-squares": lambda: on_tutti_with_squares(model, samples),
        "tenseal": lambda: on_tenseal(model),
    }
    answer_requests(*sides[sys.argv[1]](), unseen)


if __name__ == "__main__":
    main()
