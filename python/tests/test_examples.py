"""The examples, on small inputs; with TUTTI_FULL, on all the digits that are held out."""

import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import onnx
import pytest
from onnx_models import Builder

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"


def printed_by(name, *arguments):
    command = [sys.executable, EXAMPLES / f"{name}.py", *map(str, arguments)]
    return subprocess.check_output(command, text=True)


def agreement_in(printed):
    return float(re.findall(r"([\d.]+)% have the clear model's class", printed)[-1])


def test_encrypted_digits_get_the_clear_models_class():
    digits, least = (500, 98) if os.environ.get("TUTTI_FULL") else (20, 95)
    printed = printed_by("mnist", digits)
    assert agreement_in(printed) >= least
    assert int(re.search(r"keys of (\d+) MiB", printed)[1]) <= 200


@pytest.mark.skipif(not os.environ.get("TUTTI_FULL"), reason="it trains the network again")
def test_digits_in_a_batch():
    assert agreement_in(printed_by("mnist", 500, "--batch")) >= 98


def test_encrypted_clothes_get_the_clear_models_class():
    pictures, least = (1000, 99) if os.environ.get("TUTTI_FULL") else (20, 95)
    assert agreement_in(printed_by("fashion", pictures)) >= least


def test_images_for_a_network_from_a_file():
    random, node = np.random.default_rng(0), Builder(["n", 3, 4, 4])
    x = node("Conv", "x", random.normal(size=(5, 3, 3, 3)))
    onnx.save(node.model(node("Flatten", node("GlobalAveragePool", x))), "net.onnx")
    np.savez("data.npz", images=random.integers(256, size=(60, 3, 4, 4)), labels=np.zeros(60, int))
    assert agreement_in(printed_by("resnet", "net.onnx", "data.npz", "--samples", 50)) == 100


def test_scoring_a_table():
    printed = printed_by("score_table", 300)
    assert agreement_in(printed) >= 99
    assert int(re.search(r"(\d+) of 300 new", printed)[1]) >= 294


def test_joint_statistics():
    pairs = re.findall(r"(-?[\d.]+), and (-?[\d.]+) in the", printed_by("joint_statistics", 3000))
    assert len(pairs) == 5
    for found, truth in pairs:
        assert float(found) == pytest.approx(float(truth), rel=1e-3, abs=0.01)


def test_similarity_search():
    pairs = re.findall(r"vector (\d+) is nearest to (\d+)", printed_by("similarity", 1000))
    assert len(pairs) == 2 and all(wanted == found for wanted, found in pairs)


def test_the_auction():
    assert printed_by("auction").startswith("bidder 1 wins, and pays 8875001;")


def test_a_filtered_sum():
    found, truth = re.match(r"(\d+), and (\d+) in the clear", printed_by("filtered_sum")).groups()
    assert int(found) == int(truth) > 2**32


def test_a_forest_keeps_every_class():
    rows = 143 if os.environ.get("TUTTI_FULL") else 4
    assert f"{rows} of {rows} rows have the clear" in printed_by("forest", "--rows", rows)
