"""The figure of a report. Only this file needs matplotlib."""

from typing import TYPE_CHECKING, Any

import matplotlib
import numpy as np
from matplotlib.figure import Figure

from ._calls import Path
from ._errors import FileError, InvalidError

if TYPE_CHECKING:
    from ._evaluation import Report

MOST_POINTS = 5000
# Text is neither read as a formula nor turned into outlines.
STYLE: Any = {"text.parse_math": False, "text.usetex": False, "svg.fonttype": "none"}


def _draw_errors(axes: Any, report: "Report") -> None:
    """Each value is measured in its own stated error, so that values of any sizes share a plot."""
    shares = (report.found - report.expected) / np.maximum(report.stated_errors, 1e-300)
    axes.hist(shares.ravel(), bins=61)
    for end in (-1, 1):
        axes.axvline(end, color="tab:red", linestyle="--")
    axes.locator_params(axis="x", nbins=5)
    axes.set(xlabel="error, over the stated error", ylabel="values")


def _draw_results(axes: Any, report: "Report") -> None:
    count = report.found.size
    shown = np.random.default_rng(0).choice(count, min(count, MOST_POINTS), replace=False)
    axes.plot(report.expected.ravel()[shown], report.found.ravel()[shown], ".", markersize=3)
    axes.set(xlabel="in the clear", ylabel="decrypted")


def plot_report(report: "Report", path: Path) -> None:
    """In the format that the name's ending says. It leaves pyplot's state alone."""
    with matplotlib.rc_context(STYLE):
        figure = Figure(figsize=(9, 5.5), layout="constrained")
        places = figure.subplot_mosaic("re;tt", height_ratios=[5, 2])
        _draw_results(places["r"], report)
        _draw_errors(places["e"], report)
        places["t"].text(0, 1, str(report), family="monospace", verticalalignment="top")
        places["t"].set_axis_off()
        try:
            figure.savefig(path)
        except OSError as error:
            raise FileError(f"cannot write '{path}': {error.strerror or error}") from None
        except ValueError as error:
            raise InvalidError(f"cannot write '{path}': {error}") from None
