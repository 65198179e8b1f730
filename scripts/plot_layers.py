#!/usr/bin/env python3
"""Draws the layers of a program, from the JSON of `tutti bench` or `simulate` with --program."""

import argparse
import json
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

STAGES = {
    "eval": ("Matrices and arithmetic", "#E69F00"),
    "s2c": ("S2C", "#3F007D"),
    "accmul": ("AccMul", "#CBC9E2"),
    "product": ("Product", "#8073AC"),
    "im2": ("Tables", "#009E73"),
}


def draw(axes: Any, result: dict[str, Any]) -> None:
    layers = result["layers_ms"]
    numbers, tops = range(1, len(layers) + 1), [0.0] * len(layers)
    for stage in dict.fromkeys(stage for layer in layers for stage in layer):
        label, colour = STAGES.get(stage, (stage, "#BDBDBD"))
        times = [layer.get(stage, 0) for layer in layers]
        axes.bar(numbers, times, bottom=tops, color=colour, label=label)
        tops = [top + time for top, time in zip(tops, times, strict=True)]
    source = "Simulated" if result["simulated"] else "Measured"
    title = f"{source} on {result['threads']} thread{'s' * (result['threads'] > 1)}"
    axes.set(title=f"{title}: {sum(tops):.0f} ms", xlabel="Layer", ylabel="ms")
    axes.locator_params(axis="x", integer=True)
    axes.spines[["top", "right"]].set_visible(False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reports", nargs="+", type=Path)
    parser.add_argument("-o", "--output", required=True, type=Path)
    arguments = parser.parse_args()
    results = [r for path in arguments.reports for r in json.loads(path.read_text())["results"]]
    if not results or not all("layers_ms" in result for result in results):
        parser.error("a report has no layers; run tutti bench or simulate with --program --json")
    figure = Figure(figsize=(8, 2.8 * len(results)), layout="constrained")
    panels = figure.subplots(len(results), squeeze=False)[:, 0]
    for axes, result in zip(panels, results, strict=True):
        draw(axes, result)
    panels[0].legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    figure.savefig(arguments.output, dpi=110)


if __name__ == "__main__":
    main()
