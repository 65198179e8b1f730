"""Trains a small convolutional network, and classifies encrypted pictures of clothes with it.

    apt-get install dataset-fashion-mnist
    python examples/fashion.py [PICTURES] [--data FOLDER]

The pictures are from Fashion-MNIST, by Han Xiao, Kashif Rasul and Roland Vollgraf of Zalando
Research, under the MIT licence.
"""

import argparse
import gzip
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

import tutti

DATA = Path("/usr/share/datasets/fashion-mnist")
CHANNELS, SIZE, STRIDE, POSITIONS, HIDDEN = 4, 7, 3, 64, 64


def load(folder: Path, part: str) -> tuple[Any, Any]:
    """Pictures of the shape (1, 28, 28) with values from 0 to 1, and their labels."""
    pixels, labels = (
        np.frombuffer(gzip.decompress((folder / f"{part}-{kind}-ubyte.gz").read_bytes()), np.uint8)
        for kind in ("images-idx3", "labels-idx1")
    )
    return pixels[16:].reshape(-1, 1, 28, 28) / np.float32(255), labels[8:]


@dataclass
class Network:
    """A convolution and two dense layers. Each has weights by input and output, and biases."""

    weights: list[Any]
    biases: list[Any]

    def __call__(self, picture: Any) -> Any:
        """This is what tutti compiles. It works on plain pictures too."""
        kernel = self.weights[0].T.reshape(CHANNELS, 1, SIZE, SIZE)
        x = tutti.convolve(picture, kernel, stride=STRIDE) + self.biases[0][:, None, None]
        x = tutti.relu(tutti.relu(x).reshape(-1) @ self.weights[1] + self.biases[1])
        return x @ self.weights[2] + self.biases[2]

    def gradients(self, pictures: Any, labels: Any) -> list[Any]:
        """Of the cross-entropy, for the weights and then for the biases."""
        (w0, w1, w2), (b0, b1, b2), count = self.weights, self.biases, len(pictures)
        windows = np.lib.stride_tricks.sliding_window_view(pictures[:, 0], (SIZE, SIZE), (1, 2))
        x0 = windows[:, ::STRIDE, ::STRIDE].reshape(-1, SIZE * SIZE)
        x1 = np.maximum(x0 @ w0 + b0, 0).reshape(count, POSITIONS, -1).swapaxes(1, 2)
        x1 = x1.reshape(count, -1)
        x2 = np.maximum(x1 @ w1 + b1, 0)
        odds = np.exp(x2 @ w2 + b2)
        d2 = (odds / odds.sum(axis=1, keepdims=True) - np.eye(10)[labels]) / count
        d1 = d2 @ w2.T * (x2 > 0)
        d0 = (d1 @ w1.T * (x1 > 0)).reshape(count, -1, POSITIONS).swapaxes(1, 2)
        d0 = d0.reshape(-1, CHANNELS)
        return [x0.T @ d0, x1.T @ d1, x2.T @ d2, d0.sum(0), d1.sum(0), d2.sum(0)]


def train(pictures: Any, labels: Any) -> Network:
    """By descent with momentum, at a falling rate."""
    random, steps = np.random.default_rng(0), 2500
    sides = [(SIZE * SIZE, CHANNELS), (CHANNELS * POSITIONS, HIDDEN), (HIDDEN, 10)]
    weights = [random.normal(size=side) / np.sqrt(side[0]) for side in sides]
    network = Network(weights, [np.zeros(side[1]) for side in sides])
    moves = [np.zeros_like(x) for x in network.weights + network.biases]
    for step in range(steps):
        batch = random.integers(len(pictures), size=64)
        gradients = network.gradients(pictures[batch], labels[batch])
        for x, move, gradient in zip(weights + network.biases, moves, gradients, strict=True):
            move[:] = 0.9 * move + gradient
            x -= 0.03 * (1 - step / steps) * move
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description="Classifies encrypted pictures of clothes.")
    parser.add_argument("pictures", type=int, nargs="?", default=200)
    parser.add_argument("--data", type=Path, default=DATA)
    options = parser.parse_args()
    seen, taught = load(options.data, "train")
    unseen, truths = (x[: options.pictures] for x in load(options.data, "t10k"))
    network = train(seen, taught)

    program = tutti.compile(network, samples=seen[:2000], bits=6)
    print(program)
    report = program.evaluate(unseen)
    answered = np.delete(np.arange(len(unseen)), report.refused)
    classes = report.found.argmax(axis=1)
    clear = [network(picture).argmax() for picture in unseen[answered]]
    print(f"{len(unseen)} pictures, {report.run_seconds:.3f} s each, {len(report.refused)} refused")
    print(f"{np.mean(classes == clear):.1%} have the clear model's class")
    print(f"{np.mean(classes == truths[answered]):.1%} are right")


if __name__ == "__main__":
    main()
