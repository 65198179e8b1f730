"""No set, description or key file of another party gives weak keys or repeats randomness."""

import os
import shutil
import unittest
from pathlib import Path

from command import ROOT, SETS, CommandTest, tutti

GOLDEN = ROOT / "tests" / "io" / "golden"


def edited(name, **changes):
    """The path of a built-in set's file with those fields."""
    lines = (SETS / f"{name}.ini").read_text().splitlines()
    kept = [line for line in lines if line.split(" =")[0] not in changes]
    Path("edited.ini").write_text("\n".join([*kept, *(f"{k} = {v}" for k, v in changes.items())]))
    return "edited.ini"


class Safety(CommandTest):
    def setUp(self):
        os.chdir(self.new_folder())

    def assert_fails(self, line, *phrases):
        done = tutti(line)
        self.assertEqual(done.returncode, 1, done.stderr)
        for phrase in phrases:
            self.assertIn(phrase, done.stderr.splitlines()[-1])

    def test_a_set_with_anothers_digest_gets_no_keys(self):
        forged = edited("FUN13", gamma=3.0192272074529209, gain=1.0031252732721618, digit_bits=2)
        self.output("keygen --set FUN13 --secret s --keys k")
        self.output(f"keygen --set {forged} --secret forged.s --keys forged.k")
        digests = {Path(name).read_bytes()[24:32] for name in ("s", "forged.s")}
        self.assertEqual(len(digests), 1)
        self.assert_fails(
            f"keygen --keep-secret --secret s --set {forged} --keys more", "cannot make keys"
        )
        self.assert_fails(
            "keygen --keep-secret --secret s --existing forged.k --keys more", "one set"
        )
        self.assertFalse(Path("more").exists())

    def test_what_is_not_shown_to_be_safe_is_refused(self):
        for name, changes, cause in (
            ("LL13s", {"dense_weight": 400}, "unchecked"),
            ("LL13s", {"sparse_weight": 256, "subring": 2, "boot": "22 x 8"}, "LL13s-edited is"),
            ("STD128", {"lwe_dimension": 1, "switch_modulus": "2^12"}, "STD128-edited is"),
            ("STD128-paper", {}, "2^-36"),
            ("INT13", {"input_weight": 12}, "failures can leak"),
        ):
            with self.subTest(name=name, **changes):
                path = edited(name, **changes)
                self.assert_fails(f"keygen --set {path} --secret s --keys k", cause, "--insecure")
                self.assertFalse(Path("s").exists())

    def test_stored_keys_of_such_a_set_work_and_make_nothing_new(self):
        self.output("keygen --set STD128-paper --secret s --keys k --public p --insecure")
        Path("v").write_text("0\n1\n")
        self.output("encrypt --secret s v -o x --insecure")
        self.output("eval --keys k not x -o x")
        self.assertEqual(self.output("decrypt --secret s x").split(), ["1", "0"])
        for line in (
            "encrypt --secret s v -o y",
            "encrypt --public p v -o y",
            "keygen --keep-secret --secret s --keys more",
        ):
            self.assert_fails(line, "failures can leak", "--insecure")

    def test_a_description_cannot_allow_its_set(self):
        for name, cause in (
            ("description", "insecure"),
            ("unchecked", "LL13s-edited is unchecked"),
        ):
            self.assert_fails(
                f"keygen --program {GOLDEN / name}.program --secret s --keys k", cause, "--insecure"
            )

    def test_other_fields_do_not_keep_a_built_in_name(self):
        for changes, name in (({"gamma": 4}, "FUN13-edited"), ({"slots": 64}, "FUN13")):
            self.assertEqual(self.report(f"params --set {edited('FUN13', **changes)}")["set"], name)

    def test_keys_of_the_second_revision_grow_under_a_set_of_the_third(self):
        for kind in ("secret", "keys", "ciphertext"):
            shutil.copy(GOLDEN / f"shared.{kind}", kind)
        self.output(
            f"keygen --keep-secret --secret secret --set {GOLDEN / 'shared.ini'} --existing keys "
            "--rotations 3 --keys more --insecure"
        )
        self.assertEqual(self.report("info more")["revision"], 2)
        self.output("eval --keys keys --keys more rotate 1 ciphertext -o x --insecure")
        found = self.output("decrypt --secret secret x --insecure").split()
        self.assertAlmostEqual(float(found[0]), -0.25, delta=0.005)

    def test_no_failure_is_stated_beyond_what_may_be_asked(self):
        (choice, *_) = self.report("choose --slots 1 --modulus 2")["choices"]
        self.assertGreaterEqual(choice["log2_failure"], -1024)


if __name__ == "__main__":
    unittest.main()
