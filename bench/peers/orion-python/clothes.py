"""Times the network of examples/fashion.py in Orion, with squares for ReLU: clothes.py orion

It needs ../tenseal-python on PYTHONPATH, for what the drivers of networks share.
"""

import sys
import time
from contextlib import redirect_stdout
from typing import Any

import orion  # type: ignore[import-not-found]
import torch  # type: ignore[import-not-found]
from convolution import SIZE, STRIDE, layers_for_squares, trained, with_squares
from network import Inference, answer_requests

# The parameters of Orion's LoLA example, which also has a convolution and two dense layers.
FOR_SQUARES: dict[str, Any] = {
    "ckks_params": {
        "LogN": 13,
        "LogQ": [29] + [26] * 5,
        "LogP": [29] * 2,
        "H": 8192,
        "RingType": "ConjugateInvariant",
    }
}


class Network(orion.nn.Module):  # type: ignore[misc]
    def __init__(self, layers: list[tuple[Any, Any]], activation: Any) -> None:
        super().__init__()
        (kernels, _), (hidden, _), (last, _) = layers
        self.convolution = orion.nn.Conv2d(1, kernels.shape[1], SIZE, stride=STRIDE)
        self.flatten = orion.nn.Flatten()
        self.hidden, self.last = orion.nn.Linear(*hidden.shape), orion.nn.Linear(*last.shape)
        self.first_activation, self.second_activation = activation(), activation()
        for module, (w, b) in zip((self.convolution, self.hidden, self.last), layers, strict=True):
            module.weight.data.copy_(torch.tensor(w.T).reshape(module.weight.shape))
            module.bias.data.copy_(torch.tensor(b))

    def forward(self, x: Any) -> Any:
        x = self.flatten(self.first_activation(self.convolution(x)))
        return self.last(self.second_activation(self.hidden(x)))


def compiled(network: Network, parameters: dict[str, Any], samples: Any) -> Any:
    """The level at which the client encrypts."""
    # Debugging, which is on by default, decrypts around every layer.
    orion.init_scheme(parameters | {"orion": {"debug": False}})
    network.eval()
    # A loader's batch size is that of the encrypted input.
    pictures = torch.utils.data.TensorDataset(torch.tensor(samples))
    orion.fit(network, torch.utils.data.DataLoader(pictures, batch_size=1))
    level = orion.compile(network)
    network.he()
    return level


def on_orion(model: Any, samples: Any) -> tuple[Inference, str, None]:
    layers = layers_for_squares(model)
    network = Network(layers, orion.nn.Quad)
    with redirect_stdout(sys.stderr):
        level = compiled(network, FOR_SQUARES, samples)

    def infer(picture: Any) -> tuple[float, Any, Any]:
        x = orion.encrypt(orion.encode(torch.tensor(picture[None]), level))
        start = time.perf_counter()
        y = network(x)
        seconds = time.perf_counter() - start
        return seconds, y.decrypt().decode().numpy().ravel(), with_squares(layers, picture)

    return infer, "N = 2^13, squares", None


def main() -> None:
    model, samples, unseen = trained()
    answer_requests(*on_orion(model, samples), unseen)


if __name__ == "__main__":
    main()
