"""How scripts/measure turns samples into tables, and rewrites the pages with them."""

import sys
import unittest

from command import ROOT

sys.path += [str(ROOT / "bench" / folder) for folder in ("figures", "peers")]

from pages import figure, region_names, rewrite
from regions import REGIONS, Run

PAGE = """# Title
<!-- begin a -->
| stale | 62.5 |
<!-- end a -->
Prose with 7 ms.
<!-- begin b -->
<!-- end b -->
"""


def sample(name, ms, bits=None, **more):
    return {"name": name, "threads": 1, "ms": ms, "bits": bits, **more}


def run_of(*samples):
    described = {"slots": 8192, "complex": False, "file_bytes": 3 << 20}
    return Run("a box", "", list(samples), {}, lambda flags: described)


class Rewriting(unittest.TestCase):
    def test_only_the_regions_change_and_their_text_is_taken_as_it_is(self):
        regions = {"a": r"one \1", "b": "two\nlines", "of another page": "x"}
        expected = PAGE.replace("| stale | 62.5 |", r"one \1")
        expected = expected.replace("<!-- end b", "two\nlines\n<!-- end b")
        self.assertEqual(rewrite(PAGE, regions), expected)
        self.assertEqual(rewrite(expected, regions), expected)

    def test_a_region_that_would_stay_stale_is_refused(self):
        with self.assertRaisesRegex(ValueError, "'b'"):
            rewrite(PAGE, {"a": ""})
        with self.assertRaisesRegex(ValueError, "do not pair up"):
            rewrite(PAGE.replace("<!-- end a -->\n", ""), {"a": "", "b": ""})

    def test_each_region_stands_once_in_the_manual(self):
        pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
        names = [name for page in pages for name in region_names(page.read_text())]
        self.assertEqual(sorted(names), sorted(REGIONS))


class Tables(unittest.TestCase):
    def test_figures_have_three_digits(self):
        found = [figure(value) for value in (4, 7.816, 63.94, 99.97, 22200.4)]
        self.assertEqual(found, ["4.00", "7.82", "63.9", "100", "22200"])

    def test_the_least_time_stands_with_the_worst_bits_and_peers_count_by_the_value(self):
        run = run_of(
            sample("LL14", 500, 18.3),
            sample("LL14", 600, 17.9, disturbed=True),
            sample("lattigo", 5000, 14.1, parameters="small"),
            sample("poulpy", 8000, 19.2, parameters="wide"),
        )
        self.assertEqual((run.ms("LL14"), run.bits("LL14")), ("500", "17.9"))
        self.assertIn("| 8192 | 14.1 | 5000 | 10.0 on `LL14` |", REGIONS["peers"](run))
        self.assertIn("| 32768 | 19.2 | 8000 | 4.00 on `LL14` |", REGIONS["peers"](run))

    def test_a_disturbed_time_says_so_and_an_absent_peer_has_no_figure(self):
        run = run_of(sample("LL14", 500, 18.3, disturbed=True))
        self.assertEqual(run.ms("LL14"), "500 (disturbed)")
        self.assertNotIn("|", REGIONS["peers"](run))


if __name__ == "__main__":
    unittest.main()
