"""Classifies encrypted images with a network from an ONNX file, as it was trained.

    pip install 'tutti[onnx]'
    python examples/resnet.py resnet20.onnx cifar10.npz [--count N] [--threads N]

The .npz file has `images`, as bytes in the shape (n, channels, height, width), and `labels`. The
first of them are the compiler's samples, and the others are classified. The defaults normalise as
most networks for CIFAR-10 and ImageNet expect.
"""

import argparse
import time

import numpy as np

import tutti


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="Classifies encrypted images.")
    parser.add_argument("model")
    parser.add_argument("images")
    parser.add_argument("--samples", type=int, default=500, help="the images to compile with")
    parser.add_argument("--count", type=int, default=10, help="the images to classify")
    parser.add_argument("--bits", type=float, default=6)
    parser.add_argument("--threads", type=int)
    parser.add_argument("--mean", type=float, nargs="+", default=[0.485, 0.456, 0.406])
    parser.add_argument("--deviation", type=float, nargs="+", default=[0.229, 0.224, 0.225])
    return parser.parse_args()


def main() -> None:
    options = parse()
    with np.load(options.images) as data:
        images, labels = data["images"] / 255, data["labels"]
    images = (images - np.reshape(options.mean, (-1, 1, 1))) / np.reshape(
        options.deviation, (-1, 1, 1)
    )
    chosen = range(options.samples, len(images))[: options.count]
    if not chosen:
        raise SystemExit(f"{options.images} has only {len(images)} images; give fewer --samples")

    program = tutti.compile(options.model, samples=images[: options.samples], bits=options.bits)
    print(program)
    client = tutti.Client(program.description())
    server = tutti.Server(client.make_keys(), threads=options.threads)

    agreements = []
    for number in chosen:
        began = time.perf_counter()
        try:
            found = client.predict(server.run(program, client.encrypt(images[number])))
        except (tutti.InvalidError, tutti.UnreliableError) as error:
            print(f"image {number} is refused: {error}", flush=True)
            continue
        seconds, clear = time.perf_counter() - began, program(images[number]).argmax()
        agreements.append(found == clear)
        print(
            f"image {number}: class {found} in {seconds:.2f} s; the clear model says {clear}, "
            f"and the label {labels[number]}",
            flush=True,
        )
    print(f"{len(chosen) - len(agreements)} of {len(chosen)} refused")
    print(f"{sum(agreements) / max(len(agreements), 1):.1%} have the clear model's class")


if __name__ == "__main__":
    main()
