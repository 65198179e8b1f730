#!/usr/bin/env python3
"""Draw the figures of `tutti reproduce`, as PDF and PNG, from the tables' JSON in a folder."""

from __future__ import annotations

import argparse
import itertools
import json
import sys
import textwrap
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

try:
    from matplotlib import rcParams, ticker
    from matplotlib.figure import Figure
    from matplotlib.lines import Line2D
    from matplotlib.patches import Patch
except ImportError:
    if "--quiet" not in sys.argv:
        print("The plots need matplotlib: apt-get install python3-matplotlib", file=sys.stderr)
    sys.exit(127)

Sheet = dict[str, Any]
Cell = dict[str, Any]
Row = dict[str, Cell]
Points = Sequence[tuple[float, Cell]]

WIDTH = 7.2  # inches: a page's two columns
# A colour means the same in every plot. Schemes have Okabe and Ito's, which colour-blind readers
# can tell apart, and stages have shades that no scheme has.
COLOURS = {
    "TUTTI": "#0072B2",
    "SHIP": "#D55E00",
    "PaCo": "#009E73",
    "Conventional": "#000000",
    "TFHE-rs": "#56B4E9",
    "LMKCDEY": "#E69F00",
    "Signed LMKCDEY": "#CC79A7",
}
STAGES = {  # with the colour of the text on them
    "S2C": ("#3F007D", "white"),
    "AccMul or blind rotation": ("#CBC9E2", "black"),
    "Trace": ("#252525", "white"),
    "Product": ("#8073AC", "white"),
    "Other": ("#BDBDBD", "black"),
}
SET_MARKERS = {"S13": "^", "S13m2": "v", "LL13": "s", "LL14": "D", "HT14": "o", "HT15": "p"}
OTHER_MARKERS = "h<>PX*d"
LINES = {"optimised": "-", "reimplemented": "--", "published": ":"}
VENUES = ("measured", "simulated-here", "simulated", "published")
RC = {
    "font.family": "serif",
    "font.size": 7.5,
    "axes.titlesize": 8,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.linewidth": 0.6,
    "grid.color": "0.9",
    "grid.linewidth": 0.5,
    "lines.linewidth": 1,
    "lines.markersize": 3.6,
    "lines.markeredgewidth": 0.8,
    "legend.frameon": False,
    "legend.handlelength": 2.6,
    "pdf.fonttype": 42,
    "text.usetex": False,
}


def literal(words: str) -> str:
    """Matplotlib reads what stands between dollar signs as mathematics."""
    return words.replace("$", r"\$")


def text(row: Row, column: str) -> str:
    return literal(row[column]["text"]) if column in row else ""


def has_figure(row: Row, column: str) -> bool:
    return "value" in row.get(column, {})


def grouped(rows: Sequence[Row], *columns: str) -> dict[tuple[str, ...], list[Row]]:
    groups: dict[tuple[str, ...], list[Row]] = {}
    for row in rows:
        groups.setdefault(tuple(text(row, column) for column in columns), []).append(row)
    return groups


def thread_counts(rows: Sequence[Row]) -> list[int]:
    return sorted({int(c[2:]) for row in rows for c in row if c[:2] == "T=" and has_figure(row, c)})


def points_of(rows: Sequence[Row], x: str, y: str) -> Points:
    return [(int(text(row, x)), row[y]) for row in rows if has_figure(row, y)]


def is_insecure(rows: Sequence[Row]) -> bool:
    """The paper puts its SHIP at about 126 bits."""
    return any(
        text(row, "Security") == "insecure"
        or (text(row, "Scheme"), text(row, "Version")) == ("SHIP", "published")
        for row in rows
    )


class Plot:
    """A figure whose legend and caption tell only of what is drawn."""

    def __init__(self, count: int, per_row: int, height: float, **options: Any) -> None:
        columns = min(count, per_row)
        rows = -(-count // columns)
        width = WIDTH if columns > 1 else WIDTH / 2
        self.figure = Figure(figsize=(width, height * rows), layout="constrained")
        grid = list(self.figure.subplots(rows, columns, squeeze=False, **options).flat)
        for axes in grid[count:]:
            axes.remove()
        self.panels = grid[:count]
        self.keys: dict[str, Any] = {}  # of the legend: series, and then styles
        self.styles: dict[str, Any] = {}
        self.remarks: dict[str, None] = {}

    def starred(self, label: str, rows: Sequence[Row]) -> str:
        if is_insecure(rows):
            self.remarks["* Below 128 bits of security."] = None
        return label + "*" * is_insecure(rows)

    def series(self, axes: Any, points: Points, label: str, version: str, **style: Any) -> None:
        if not points:
            return
        look = {"linestyle": LINES.get(version, "-")}
        look |= {"mfc": "white"} if version == "reimplemented" else {}
        axes.plot([x for x, _ in points], [c["value"] for _, c in points], **style, **look)
        self.keys[label] = Line2D([], [], linestyle="", markersize=4.5, **style)
        if version:
            self.styles[version] = Line2D([], [], color="k", marker="o", **look)
        for x, cell in points:
            self.spread(axes, x, cell, style["color"])

    def spread(self, axes: Any, x: float, cell: Cell, colour: str) -> None:
        if cell.get("disturbed"):
            ring = {"color": "0.4", "marker": "o", "mfc": "none", "ms": 8, "mew": 0.5, "ls": ""}
            axes.plot(x, cell["value"], **ring)
            self.styles["disturbed by other work"] = Line2D([], [], **ring)
            self.remarks["Bars span the runs of a disturbed measurement."] = None
        elif cell["source"] == "simulated" and "low" in cell:
            self.remarks["Bars span the simulator's hopeful and cautious figures."] = None
        else:
            return
        axes.plot([x, x], [cell["low"], cell["high"]], color=colour, linewidth=0.6)

    def finish(self, caption: str) -> Any:
        wide = self.figure.get_figwidth() == WIDTH
        keys = self.keys | dict(sorted(self.styles.items(), key=lambda key: key[0] not in LINES))
        lines = -(-len(keys) // (5 if wide else 2))
        self.figure.legend(
            keys.values(),
            keys,
            loc="lower center",
            bbox_to_anchor=(0.5, 1),
            ncol=-(-len(keys) // lines),
        )
        words = textwrap.fill(" ".join([caption, *self.remarks]), 140 if wide else 68)
        self.figure.text(0.5, -0.015, words, ha="center", va="top", fontsize=6.5)
        return self.figure


def log_x(axes: Any, label: str, ticks: Sequence[int]) -> None:
    axes.set_xscale("log", base=2)
    axes.set_xticks(ticks, [str(tick) for tick in ticks])
    axes.xaxis.set_minor_locator(ticker.NullLocator())
    axes.set_xlabel(label)
    axes.grid(True)


def log_y(axes: Any) -> None:
    axes.set_yscale("log")
    low, high = axes.get_ylim()
    if high < 4 * low:  # too narrow for two ticks
        low, high = (low * high / 4) ** 0.5, (low * high * 4) ** 0.5
        axes.set_ylim(low, high)
    axes.yaxis.set_major_locator(ticker.LogLocator(subs=(1,) if high > 300 * low else (1, 2, 5)))
    axes.yaxis.set_major_formatter("{x:g}")
    axes.yaxis.set_minor_formatter(ticker.NullFormatter())


def thread_ticks(threads: Sequence[int]) -> list[int]:
    ticks = [threads[0]]
    for count in threads[1:]:
        if count / ticks[-1] >= (threads[-1] / threads[0]) ** (1 / 8):
            ticks.append(count)
    return ticks


def slot_ticks(rows: Sequence[Row]) -> list[int]:
    most = max(int(text(row, "Slots")) for row in rows)
    return [1 << bits for bits in range(0, most.bit_length(), 4 if most > 256 else 2)]


def marker_of(name: str, rows: Sequence[Row]) -> str:
    others = [other for (other,) in grouped(rows, "Set") if other not in SET_MARKERS]
    return SET_MARKERS.get(name) or OTHER_MARKERS[others.index(name) % len(OTHER_MARKERS)]


def latency_by_threads(rows: Sequence[Row]) -> Plot | None:
    rows = [row for row in rows if text(row, "Scheme") in COLOURS and thread_counts([row])]
    if not rows:
        return None
    sets, threads = grouped(rows, "Set"), thread_counts(rows)
    plot = Plot(len(sets), 2 if len(sets) == 4 else 3, 2.0, sharex=True)
    for axes, ((name,), set_rows) in zip(plot.panels, sets.items(), strict=True):
        for row in set_rows:
            scheme = text(row, "Scheme")
            points = [(t, row[f"T={t}"]) for t in thread_counts([row])]
            label, version = plot.starred(scheme, [row]), text(row, "Version")
            plot.series(axes, points, label, version, color=COLOURS[scheme], marker="o")
        log_x(axes, "Threads", thread_ticks(threads))
        log_y(axes)
        axes.tick_params(labelbottom=True)
        axes.set(title=name, ylabel="Latency (ms)")
    return plot


def draw_by_slots(plot: Plot, axes: Any, rows: Sequence[Row], column: str) -> None:
    for (scheme, name, version), series in grouped(rows, "Scheme", "Set", "Version").items():
        if points := points_of(series, "Slots", column):
            label = plot.starred(f"{scheme}, {name}", series)
            style = {"color": COLOURS[scheme], "marker": marker_of(name, rows)}
            plot.series(axes, points, label, version, **style)
    log_x(axes, "Slots", slot_ticks(rows))


def latency_by_slots(rows: Sequence[Row]) -> Plot | None:
    threads = thread_counts(rows)
    if not threads:
        return None
    plot = Plot(len(threads), 2 if len(threads) == 4 else 3, 2.6, sharex=True, sharey=True)
    for axes, count in zip(plot.panels, threads, strict=True):
        draw_by_slots(plot, axes, rows, f"T={count}")
        axes.set_title(f"{count} thread{'s' * (count > 1)}")
        if axes.get_subplotspec().is_first_col():
            axes.set_ylabel("Latency (ms)")
    log_y(plot.panels[0])
    return plot


def for_each_value(row: Row) -> Row:
    """Its latencies become microseconds for each value."""
    factor, ends = 1e3 / int(text(row, "Slots")), ("value", "low", "high")
    return {
        column: {key: x * factor if key in ends else x for key, x in cell.items()}
        if column.startswith("T=")
        else cell
        for column, cell in row.items()
    }


def draw_fullest_by_threads(plot: Plot, axes: Any, rows: Sequence[Row]) -> None:
    for (scheme, name), series in grouped(rows, "Scheme", "Set").items():
        row = max(series, key=lambda row: int(text(row, "Slots")))
        points = [(t, row[f"T={t}"]) for t in thread_counts([row])]
        style = {"color": COLOURS[scheme], "marker": marker_of(name, rows)}
        plot.series(axes, points, plot.starred(f"{scheme}, {name}", series), "optimised", **style)
    log_x(axes, "Threads", thread_ticks(thread_counts(rows)))


def where_each_wins(rows: Sequence[Row]) -> Plot | None:
    rows = [row for row in rows if thread_counts([row])]
    if not rows:
        return None
    ends = dict.fromkeys(thread_counts(rows)[i] for i in (0, -1))
    plot, width = Plot(2 + 2 * len(ends), 1 + len(ends), 2.1), 1 + len(ends)
    views = {"Latency (ms)": rows, "Time for each value (µs)": list(map(for_each_value, rows))}
    for line, (label, shown) in enumerate(views.items()):
        first, *others = plot.panels[line * width : (line + 1) * width]
        draw_fullest_by_threads(plot, first, shown)
        first.set(title="The most slots of each set", ylabel=label)
        for axes, count in zip(others, ends, strict=True):
            draw_by_slots(plot, axes, shown, f"T={count}")
            axes.set_title(f"{count} thread{'s' * (count > 1)}")
    for axes in plot.panels:
        log_y(axes)
    return plot


def precision_and_memory(rows: Sequence[Row]) -> Plot | None:
    """Only what was measured has a precision."""
    rows = [row for row in rows if row.get("Bits", {}).get("source") == "measured"]
    if not rows:
        return None
    plot = Plot(2, 2, 2.3)
    precision, memory = plot.panels
    draw_by_slots(plot, precision, rows, "Bits")
    draw_by_slots(plot, memory, rows, "Peak GiB")
    precision.set_ylabel("Precision (bits)")
    memory.set_ylabel("Peak memory (GiB)")
    for axes in plot.panels:
        axes.set_ylim(0, 1.08 * axes.get_ylim()[1])
    return plot


def draw_stage_bar(plot: Plot, axes: Any, y: float, row: Row) -> None:
    total, left = row["Total"], 0.0
    for stage, (colour, ink) in STAGES.items():
        share = 100 * row[stage]["value"] / total["value"]
        axes.barh(y, share, 0.84, left, color=colour, edgecolor="white", linewidth=0.3)
        plot.keys[stage] = Patch(color=colour)
        if share > 2.9 * len(label := text(row, stage)) + 1:
            axes.text(left + share / 2, y, label, ha="center", va="center", size=6, color=ink)
        left += share
    if total.get("disturbed"):
        plot.remarks["† Disturbed by other work."] = None
    mark = "†" * total.get("disturbed", False)
    axes.text(101.5, y, f"{total['text']} ms{mark}", va="center", fontsize=6.5)


def latency_by_stage(rows: Sequence[Row]) -> Plot | None:
    rows = [row for row in rows if all(has_figure(row, stage) for stage in STAGES)]
    if not rows:
        return None
    versions = grouped(rows, "Version")
    plot = Plot(len(versions), 2, 0.9 + 0.2 * max(map(len, versions.values())))
    for axes, ((version,), version_rows) in zip(plot.panels, versions.items(), strict=True):
        y, ticks = 0.0, {}
        for (name, scheme), bars in grouped(version_rows, "Set", "Scheme").items():
            for row in bars:
                title = plot.starred(f"{name}, {scheme}", bars) + "    " if row is bars[0] else ""
                ticks[y] = title + text(row, "T")
                draw_stage_bar(plot, axes, y, row)
                y += 1
            y += 0.5
        axes.set_yticks(list(ticks), list(ticks.values()))
        axes.tick_params(axis="y", length=0)
        axes.set(title=version.capitalize(), xlim=(0, 100), ylim=(y - 0.8, -0.7))
        axes.set_xlabel("Share of the latency (%), with times in ms")
    plot.panels[0].set_ylabel("Set, scheme and threads")
    return plot


def gates_by_window(rows: Sequence[Row]) -> Plot | None:
    ours = any(has_figure(row, "NAND ms") for row in rows)
    plot = Plot(1 + ours, 2, 2.3, sharex=True)
    times, counts = plot.panels[0], plot.panels[-1]
    sets = grouped(rows, "Set")
    if len(sets) == 1:
        plot.remarks[f"The set is {text(rows[0], 'Set')}."] = None
    for (name, method), series in grouped(rows, "Set", "Method").items():
        label = plot.starred(f"{method}, {name}" if len(sets) > 1 else method, series)
        style = {"color": COLOURS[method], "marker": marker_of(name, rows)}
        points = points_of(series, "Window", "NAND ms" if ours else "NAND ms, published")
        plot.series(times, points, label, "" if ours else "published", **style)
        if expected := points_of(series, "Window", "Automorphisms, expected"):
            values = [(window, cell["value"]) for window, cell in expected]
            counts.plot(*zip(*values, strict=True), color=style["color"], linestyle="-.")
            plot.styles["by formula"] = Line2D([], [], color="k", linestyle="-.")
        for window, cell in points_of(series, "Window", "Automorphisms, counted"):
            counts.plot(window, cell["value"], **style)
    counts.set_ylabel("Automorphisms per blind rotation")
    times.set_ylabel("NAND on one thread (ms)")
    windows = sorted(int(window) for (window,) in grouped(rows, "Window"))
    for axes in plot.panels:
        axes.set(xlabel="Window", ylim=(0, 1.08 * axes.get_ylim()[1]))
        axes.set_xticks(windows[::3] if len(windows) > 8 else windows)
        axes.grid(True)
    return plot


# A plot's name, the table that it is drawn from, and how.
PLOTS: list[tuple[str, str, Callable[[Sequence[Row]], Plot | None]]] = [
    ("threads", "table6", latency_by_threads),
    ("figure1", "figure1", latency_by_slots),
    ("figure5", "figure5", latency_by_stage),
    ("figure6", "figure6", precision_and_memory),
    ("fhew-figure2", "fhew-figure2", gates_by_window),
    ("schemes", "schemes", where_each_wins),
]


def figure_of(sheet: Sheet, venue: str, draw: Callable[[Sequence[Row]], Plot | None]) -> Any:
    """From the parts of one venue alone; None if they have nothing to draw."""
    parts = [part for part in sheet["parts"] if part["venue"] == venue]
    rows = [{**row, "Version": {"text": p["version"]}} for p in parts for row in p["rows"]]
    sets = list(grouped(sheet["rows"], "Set"))
    rows.sort(key=lambda row: sets.index((text(row, "Set"),)))
    plot = draw(rows) if rows else None
    return plot and plot.finish(literal(parts[0]["caption"]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path(__file__).parent)
    parser.add_argument("--quiet", action="store_true", help="print nothing")
    arguments = parser.parse_args()
    rcParams.update(RC)
    plots = [plot for plot in PLOTS if (arguments.folder / f"{plot[1]}.json").exists()]
    if not plots:
        parser.error(f"{arguments.folder} has no table to plot; give a folder of tutti reproduce")
    for (name, table, draw), venue in itertools.product(plots, VENUES):
        sheet = json.loads((arguments.folder / f"{table}.json").read_bytes())
        if "parts" not in sheet:
            parser.error(f"{table}.json is from an older tutti; run the plot.py in its folder")
        figure = figure_of(sheet, venue, draw)
        stem = name if venue == "measured" else f"{name}-{venue}"
        for path in (arguments.folder / f"{stem}.{extension}" for extension in ("pdf", "png")):
            if not figure:
                path.unlink(missing_ok=True)  # of figures that have since been measured
                continue
            figure.savefig(path, dpi=200, bbox_inches="tight")
            if not arguments.quiet:
                print(path)


if __name__ == "__main__":
    main()
