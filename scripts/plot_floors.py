#!/usr/bin/env python3
"""Plot each stage against its floor, from the JSON of tutti-floors. Needs matplotlib."""

import argparse
import json
from pathlib import Path
from typing import Any

from matplotlib import pyplot as plt

Result = dict[str, Any]


def draw(axes: Any, result: Result) -> None:
    stages = result["stages"]
    rows = range(len(stages))
    times = [stage["ms"] for stage in stages]
    bars = axes.barh(rows, times, color="#9ecae1", label="measured")
    floors = [stage["floor_ms"] for stage in stages]
    axes.barh(rows, floors, height=0.35, color="#08519c", label="floor")
    axes.bar_label(bars, [f"{stage['over_floor']:.1f}x" for stage in stages], padding=3)
    axes.set_yticks(rows, [stage["stage"] for stage in stages])
    axes.invert_yaxis()
    axes.set(title=f"{result['set']}, {result['circuit']}", xlabel="ms", xlim=(0, 1.2 * max(times)))
    axes.spines[["top", "right"]].set_visible(False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reports", nargs="+", type=Path)
    parser.add_argument("-o", "--output", required=True, type=Path)
    arguments = parser.parse_args()
    results = [r for path in arguments.reports for r in json.loads(path.read_text())["results"]]
    if not results:
        parser.error("the reports have no bootstraps; run tutti-floors --json on a set")
    columns = (len(results) + 1) // 2
    figure, grid = plt.subplots(2, columns, figsize=(3.2 * columns, 5), layout="constrained")
    panels = list(grid.T.flat)
    for axes, result in zip(panels, results, strict=False):
        draw(axes, result)
    for axes in panels[len(results) :]:
        axes.remove()
    figure.legend(*panels[0].get_legend_handles_labels(), loc="lower right", frameon=False)
    figure.savefig(arguments.output, dpi=110)


if __name__ == "__main__":
    main()
