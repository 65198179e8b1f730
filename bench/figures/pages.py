"""Markdown tables, and the marked regions of a page that hold them.

A region lies between the lines <!-- begin NAME --> and <!-- end NAME -->.
"""

import re
from collections.abc import Iterable, Mapping, Sequence

REGION = re.compile(r"^<!-- begin (\S+) -->\n.*?^<!-- end \1 -->$", re.MULTILINE | re.DOTALL)
MARK = re.compile(r"^<!-- (?:begin|end) ", re.MULTILINE)


def region_names(page: str) -> list[str]:
    names = [match[1] for match in REGION.finditer(page)]
    if len(MARK.findall(page)) != 2 * len(names):
        raise ValueError("a region's begin and end marks do not pair up")
    return names


def rewrite(page: str, regions: Mapping[str, str]) -> str:
    """Replaces every region of the page, so that no figure of an earlier run can stay."""
    if unknown := set(region_names(page)) - set(regions):
        raise ValueError(f"nothing was measured for the region '{min(unknown)}'")
    return REGION.sub(
        lambda m: f"<!-- begin {m[1]} -->\n{regions[m[1]]}\n<!-- end {m[1]} -->", page
    )


def figure(value: float | None) -> str:
    """Three significant digits, or all those before the point. None gives an empty cell."""
    if value is None:
        return ""
    return f"{value:.0f}" if value >= 99.95 else f"{value:#.3g}"


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    head, *body = (f"| {' | '.join(cells)} |" for cells in (headings, *rows))
    return "\n".join([head, "|---" * len(headings) + "|", *body])
