"""keygen, encrypt, eval, bootstrap, decrypt and info, each in a process of its own."""

import itertools
import math
import os
import random
import resource
import shutil
import signal
import stat
import subprocess
import tempfile
import unittest
from pathlib import Path

from command import BINARY, ROOT, TINY, CommandTest, tutti

GOLDEN = ROOT / "tests" / "io" / "golden"
X = [0.5, -0.25, 0.75, -1]
Y = [0.125, 0.5, -0.5, 0.25]
KEYS = "--insecure --keys keys"
SECRET = "--insecure --secret secret"
FILES = "--secret secret --keys keys --public public"


def write_values(name, values):
    Path(name).write_text("".join(f"{value}\n" for value in values))


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


class Session(CommandTest):
    """Each test works in its own copy of a folder with keys, and the ciphertexts of `inputs`."""

    keygen = f"{TINY} --rotations -1,3"
    inputs = (("x", X), ("y", Y))

    @classmethod
    def setUpClass(cls):
        cls.original = tempfile.mkdtemp()
        cls.addClassCleanup(shutil.rmtree, cls.original)
        os.chdir(cls.original)
        tutti(f"keygen {cls.keygen} {FILES} --threads 2").check_returncode()
        for name, values in cls.inputs:
            write_values(f"{name}.txt", values)
            tutti(f"encrypt {SECRET} {name}.txt -o {name}").check_returncode()

    def setUp(self):
        os.chdir(shutil.copytree(self.original, self.new_folder() / "work"))
        self.addCleanup(os.chdir, "/")

    def decrypt(self, name):
        return [float(line) for line in self.output(f"decrypt {SECRET} {name}").splitlines()]

    def evaluate(self, operation):
        self.output(f"eval {KEYS} {operation} -o out")
        return self.decrypt("out")

    def assert_close(self, values, expected, error=2e-3):
        self.assertEqual(len(values), len(expected))
        for value, wanted in zip(values, expected, strict=True):
            self.assertAlmostEqual(value, wanted, delta=error)

    def assert_fails(self, line, status, *phrases, **options):
        """With one line beside the warnings, and with every file as it was."""
        before = contents()
        done = tutti(line, **options)
        lines = done.stderr.splitlines(keepends=True)
        done.stderr = "".join(line for line in lines if not line.startswith("tutti: warning: "))
        self.assert_refused(done, status, *phrases)
        self.assertTrue(contents() == before, sorted(contents()))


class Computing(Session):
    def test_a_sum_in_the_unused_slots_does_not_spoil_a_bootstrap(self):
        self.output(f"eval {KEYS} add x 10 -o far")
        self.output(f"eval {KEYS} sum far -o mean")
        self.output(f"eval {KEYS} mul mean 0.25 -o mean")
        self.output(f"eval {KEYS} sub far mean -o centred")
        self.output(f"bootstrap {KEYS} centred -o centred")
        self.assert_close(self.decrypt("centred"), [x - sum(X) / 4 for x in X], 0.01)

    def test_a_replaced_file_stays_private(self):
        Path("private").touch(0o600)
        self.output(f"decrypt {SECRET} x -o private")
        self.assertEqual(stat.S_IMODE(os.stat("private").st_mode), 0o600)

    def test_a_server_without_the_secret_spans_two_bootstraps(self):
        server = self.new_folder()
        for name in ("keys", "x"):
            shutil.move(name, server)
        steps = (("eval square", 1), ("bootstrap", 2), ("eval square", 1), ("eval square", 0))
        for step, levels in (*steps, ("bootstrap", 2)):
            done = tutti(f"{step} {KEYS} x -o x", cwd=server)
            self.assertEqual((done.returncode, done.stdout), (0, ""), done.stderr)
            self.assertIn(f"levels left: {levels}\n", done.stderr)
        self.assert_close(self.decrypt(server / "x"), [x**8 for x in X], 0.02)

    def test_everything_goes_through_pipes(self):
        script = f"""
            cat x.txt | "$0" encrypt --insecure --public <(cat public) - -o - |
            "$0" eval --insecure --keys <(cat keys) mul - <(cat y.txt) -o - |
            "$0" eval {KEYS} add <(cat y) - -o - |
            "$0" bootstrap {KEYS} - -o - | "$0" decrypt --insecure --secret <(cat secret) -"""
        done = subprocess.run(
            ["bash", "-o", "pipefail", "-c", script, BINARY], capture_output=True, check=True
        )
        expected = [x * y + y for x, y in zip(X, Y, strict=True)]
        self.assert_close([float(line) for line in done.stdout.split()], expected, 0.01)

    def test_each_operation_equals_its_cleartext(self):
        write_values("series", [0.1, -0.5, 0.25])
        for operation, function in (
            ("add x y", lambda x, y: x + y),
            ("add x -0.5", lambda x, _: x - 0.5),
            ("add y.txt x", lambda x, y: x + y),
            ("sub x y", lambda x, y: x - y),
            ("sub x -1e-1", lambda x, _: x + 0.1),
            ("sub 1 x", lambda x, _: 1 - x),
            ("sub x y.txt", lambda x, y: x - y),
            ("sub y.txt x", lambda x, y: y - x),
            ("mul x y", lambda x, y: x * y),
            ("MUL x -.5", lambda x, _: -x / 2),
            ("mul x y.txt", lambda x, y: x * y),
            ("square x", lambda x, _: x * x),
            ("sum y", lambda *_: sum(Y)),
            ("poly -0.5,0,0,1 x", lambda x, _: 4 * x**3 - 3 * x - 0.5),
            ("poly series x", lambda x, _: 0.1 - x / 2 + (2 * x * x - 1) / 4),
            ("poly --interval -1,3 0,1 x", lambda x, _: (x - 1) / 2),
        ):
            with self.subTest(operation):
                self.assert_close(self.evaluate(operation), list(map(function, X, Y)))

    def test_rotations_go_both_ways(self):
        self.assert_close(self.evaluate("rotate 3 x"), [X[3], 0, 0, 0])
        self.assert_close(self.evaluate("rotate x -1"), [0, *X[:3]])
        self.assert_close(self.evaluate("rotate x -2"), [0, 0, *X[:2]])

    def test_operands_meet_at_the_lower_level(self):
        self.output(f"eval {KEYS} square x -o squared")
        self.assert_close(
            self.evaluate("mul y squared"), [x * x * y for x, y in zip(X, Y, strict=True)]
        )
        self.assert_fails(f"eval {KEYS} square out -o z", 1, "bootstrap")

    def test_a_short_value_file_is_refused(self):
        write_values("short", [2, 2])
        self.assert_fails(f"eval {KEYS} mul x short -o out", 1, "short has 2 values", "has 4")

    def test_as_many_values_come_out_as_went_in(self):
        generator = random.Random(1)
        for count, key in ((1, "secret"), (7, "public"), (256, "public")):
            values = [generator.uniform(-1, 1) for _ in range(count)]
            write_values("v", values)
            self.output(f"encrypt --insecure --{key} {key} v -o out")
            self.assert_close(self.decrypt("out"), values)

    def test_a_spreadsheet_is_read_and_its_heading_is_told(self):
        Path("v").write_text("Größe\r\n0,5\r\n\u22121,25E-01\r\n", encoding="utf-16")
        self.assertIn("values start on line 2", tutti(f"encrypt {SECRET} v -o out").stderr)
        self.assert_close(self.decrypt("out"), [0.5, -0.125])

    def test_the_comma_flag_settles_doubt(self):
        Path("v").write_text("0,5\n")
        self.assert_fails(f"encrypt {SECRET} v -o out", 1, "v, line 1", "--comma")
        for choice, expected in (("decimal", [0.5]), ("Separator", [0, 5])):
            self.output(f"encrypt {SECRET} --comma {choice} --range 0,5 v -o out")
            self.assert_close(self.decrypt("out"), expected)

    def test_values_beyond_the_default_range_need_their_own(self):
        write_values("v", [1, -1.5, 3])
        self.assert_fails(f"encrypt {SECRET} v -o out", 1, "line 2: -1.5 is outside", "--range")
        self.output(f"encrypt {SECRET} v --range -2,3 -o out")
        self.assert_close(self.decrypt("out"), [1, -1.5, 3])

    def test_bad_values_are_refused_with_their_line(self):
        for values, phrase in (
            ([0, math.nan], "line 2: 'nan' is not finite"),
            ([0, 0, -math.inf], "line 3: '-inf' is not finite"),
            ([1e30], "line 1: 1e+30 is outside [-1, 1]"),
            ([0] * 257, "line 257: '0' is value 257, but at most 256 fit"),
            ([], "v is empty"),
        ):
            write_values("v", values)
            self.assert_fails(f"encrypt {SECRET} v -o out", 1, phrase)

    def test_wrong_files_are_refused(self):
        self.output(f"keygen {TINY} --secret other --keys other-keys")
        Path("cut").write_bytes(Path("x").read_bytes()[:-1])
        for line, *phrases in (
            ("decrypt --insecure --secret other x", "under key"),
            ("bootstrap --insecure --keys other-keys x -o z", "under key"),
            ("decrypt --insecure --secret keys x", "evaluation keys"),
            (f"decrypt {SECRET} x.txt", "not a tutti file"),
            (f"encrypt {SECRET} x -o z", "a ciphertext already"),
            (f"encrypt {SECRET} nothing -o z", "'nothing'", "No such file"),
            (f"eval {KEYS} add x secret -o z", "secret holds a secret"),
            (f"eval {KEYS} add x cut -o z", "'cut' is truncated"),
            (f"eval {KEYS} add x.txt 1 -o z", "neither x.txt nor 1"),
            (f"eval {KEYS} poly x y -o z", "must be plain"),
            (f"eval {KEYS} xor x y -o z", "xor is for bits"),
            (f"eval {KEYS} square x -o nowhere/z", "nowhere/z"),
            ("info cut", "truncated"),
        ):
            with self.subTest(line):
                self.assert_fails(line, 1, *phrases)

    def test_wrong_usage(self):
        for line, phrase in (
            (f"eval {KEYS} -o z", "needs an operation"),
            (f"eval {KEYS} div x y -o z", "no operation 'div'"),
            (f"eval {KEYS} add x -o z", "takes 2 operands, not 1"),
            (f"eval {KEYS} add x 0,5 -o z", "not one constant"),
            (f"eval {KEYS} add 1 2 -o z", "needs a ciphertext"),
            (f"eval {KEYS} add - - -o z", "standard input holds one"),
            (f"eval {KEYS} rotate 1.5 x -o z", "whole number"),
            (f"eval {KEYS} rotate x y -o z", "whole number"),
            (f"eval {KEYS} sum x --interval 0,1 -o z", "is for poly"),
            (f"eval {KEYS} poly 0,1 x --interval 1,0 -o z", "LOW,HIGH"),
            (f"bootstrap {KEYS} x", "needs --output"),
            (f"bootstrap {KEYS} x y -o z", "one file, not 2"),
            ("bootstrap --key keys x -o z", "did you mean --keys"),
            ("encrypt x.txt -o z", "either --secret or --public"),
            (f"encrypt {SECRET} --public public x.txt -o z", "either --secret or --public"),
            (f"keygen {TINY} --secret a --keys b --rotations 1,,2", "whole numbers"),
        ):
            with self.subTest(line):
                self.assert_fails(line, 2, phrase)

    def test_a_name_may_start_with_a_dash(self):
        os.rename("x", "-x")
        self.assert_close(self.decrypt("-- -x"), X)


class Keeping(Session):
    def test_info_describes_each_kind(self):
        self.output(f"eval {KEYS} square x -o x")
        kinds = {"secret": "secret", "keys": "keys", "public": "public_key", "x": "ciphertext"}
        reports = {name: self.report(f"info {name}") for name in kinds}
        for name, report in reports.items():
            self.assertEqual(report["kind"], kinds[name])
            self.assertEqual(report["bytes"], os.path.getsize(name))
            self.assertEqual((report["set"], report["test_keys"]), ("tiny", False))
            self.assertIn(reports["secret"]["key_id"], self.output(f"info {name}"))
        self.assertEqual((reports["x"]["values"], reports["x"]["levels_left"]), (4, 1))
        self.assertEqual(reports["keys"]["rotations"], [-1, 1, 2, 3, 4, 8, 16, 32, 64, 128])

    def test_test_keys_repeat_and_are_marked_wherever_they_go(self):
        made = []
        for threads in (1, 2):
            done = tutti(f"keygen {TINY} {FILES} --force --seed 7 --threads {threads}")
            self.assertIn("test keys", done.stderr)
            made.append(contents())
        self.assertTrue(made[0] == made[1])
        for line in (
            "encrypt --insecure --public public x.txt -o x",
            f"eval {KEYS} square x -o x",
            f"decrypt {SECRET} x",
        ):
            self.assertIn("test keys", tutti(line).stderr)
        self.assertTrue(self.report("info x")["test_keys"])

    def test_insecure_keys_need_the_flag_every_time(self):
        for line in (
            "keygen --set tiny --secret a --keys b",
            "keygen --set LL13 --scheme ship --secret a --keys b",
            "encrypt --secret secret x.txt -o z",
            "encrypt --public public x.txt -o z",
            "eval --keys keys square x -o z",
            "bootstrap --keys keys x -o z",
            "decrypt --secret secret x",
        ):
            with self.subTest(line):
                self.assert_fails(line, 1, "is insecure", "--insecure")

    def test_no_command_overwrites_keys_unless_forced(self):
        Path("damaged").write_bytes(Path("secret").read_bytes()[:20])
        os.symlink("secret", "link")
        for name in ("secret", "keys", "public", "damaged", "link"):
            for line in (
                f"keygen {TINY} --secret {name} --keys new",
                f"keygen {TINY} --secret new --keys newer --public {name}",
                f"encrypt {SECRET} x.txt -o {name}",
                f"eval {KEYS} square x -o {name}",
                f"bootstrap {KEYS} x -o {name}",
                f"tune {TINY} -o {name}",
                f"bench {TINY} --trace {name}",
                f"topo --save {name}",
            ):
                with self.subTest(line):
                    self.assert_fails(line, 1, f"'{name}'", "another name")
        self.output(f"encrypt {SECRET} x.txt -o public --force")
        self.assert_close(self.decrypt("public"), X)

    def test_a_ciphertext_replaces_values_only_if_forced(self):
        values = Path("x.txt").read_bytes()
        for line in f"encrypt {SECRET} x.txt", f"eval {KEYS} mul x x.txt":
            self.assert_fails(f"{line} -o x.txt", 1, "is no ciphertext", "--force")
        self.assertEqual(Path("x.txt").read_bytes(), values)
        Path("empty").touch()
        self.output(f"encrypt {SECRET} x.txt -o empty")

    def test_decrypt_writes_a_file_but_never_over_its_secret(self):
        self.output(f"decrypt {SECRET} x -o clear")
        self.assert_close([float(line) for line in Path("clear").read_text().split()], X)
        self.assert_fails(f"decrypt {SECRET} x -o secret", 1, "holds a secret")

    def test_conjugate_negates_imaginary_parts(self):
        self.output(f"keygen {TINY} --complex {FILES} --force")
        Path("pairs").write_text("0.1 0.2 0.3 0.4")
        self.output(f"encrypt {SECRET} pairs -o z")
        self.output(f"eval {KEYS} conjugate z -o z")
        self.assert_close(self.decrypt("z"), [0.1, -0.2, 0.3, -0.4])

    def test_force_replaces_all_three_and_leaves_nothing_else(self):
        old, names = self.report("info secret")["key_id"], set(contents())
        os.chmod("secret", 0o644)
        self.output(f"keygen {TINY} {FILES} --force")
        new = {self.report(f"info {name}")["key_id"] for name in ("secret", "keys", "public")}
        self.assertEqual((len(new), set(contents())), (1, names))
        self.assertNotIn(old, new)
        self.assertEqual(stat.S_IMODE(os.stat("secret").st_mode), 0o600)

    def test_two_outputs_cannot_share_a_file(self):
        os.symlink("secret", "link")
        for secret, keys in (("a", "a"), ("a", "../work/a"), ("secret", "link"), ("-", "-")):
            self.assert_fails(
                f"keygen {TINY} --force --secret {secret} --keys {keys}", 1, "one file"
            )

    def test_outputs_are_checked_before_the_set_is_opened(self):
        self.assert_fails("keygen --set S99 --secret no/secret --keys new", 1, "no/secret")

    def test_a_failed_write_leaves_the_old_files(self):
        def limit_files():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

        self.assert_fails(f"keygen {TINY} {FILES} --force", 1, "too large", preexec_fn=limit_files)
        for files in (
            "--force --secret secret --keys keys --public /dev/full",
            "--force --secret /dev/full --keys keys --public public",
            "--secret /dev/full --keys new",
        ):
            self.assert_fails(f"keygen {TINY} {files}", 1, "No space left")

    def test_a_failed_rename_brings_the_old_keys_back(self):
        """While keygen waits for a reader of its public key, a folder takes the secret's name."""
        os.mkfifo("pipe")
        line = f"keygen {TINY} --force --secret new --keys keys --public pipe"
        before = contents()
        with subprocess.Popen([BINARY, *line.split()], stderr=subprocess.PIPE, text=True) as keygen:
            self.assertIn("is insecure", keygen.stderr.readline())  # the outputs are checked by now
            os.mkdir("new")
            Path("pipe").read_bytes()
            self.assertIn("cannot replace 'new'", keygen.stderr.read())
        self.assertEqual(keygen.returncode, 1)
        self.assertTrue(contents() == before, sorted(contents()))

    def test_keys_can_be_written_to_a_pipe(self):
        script = f'"$0" keygen {TINY} --secret new --keys - | "$0" info -'
        done = subprocess.run(["sh", "-c", script, BINARY], capture_output=True, check=True)
        self.assertIn(self.report("info new")["key_id"].encode(), done.stdout)


class Layouts(Session):
    keygen = f"{TINY} --share 8 --seed 1"

    def assert_refreshes(self, keys, ciphertext, expected):
        self.output(f"bootstrap --insecure --keys {keys} {ciphertext} -o out")
        self.assert_close(self.decrypt("out"), expected, 0.01)

    def test_info_gives_the_layout(self):
        report = self.report("info keys")
        self.assertEqual((report["revision"], report["share"]), (4, 8))
        self.assertIn("revision 4, share 8\n", self.output("info keys"))

    def test_stored_keys_of_any_layout_refresh_their_secrets_ciphertexts(self):
        for flags in ("tiny", "tiny --share 1", "tiny --share 16", self.first_revision("tiny")):
            with self.subTest(flags):
                files = "--secret other.secret --keys other.keys --force"
                self.output(f"keygen --insecure --seed 1 {files} --set {flags}")
                self.assert_refreshes("other.keys", "x", X)

    def take_golden_files(self, name):
        for kind in ("secret", "keys", "public", "ciphertext"):
            shutil.copyfile(GOLDEN / f"{name}.{kind}", kind)

    def test_the_first_releases_keys_refresh_old_and_new_ciphertexts(self):
        write_values("values", Y[:2])
        for name in ("narrow", "wide"):
            with self.subTest(name):
                self.take_golden_files(name)
                self.assert_refreshes("keys", "ciphertext", [0.5, -0.25])
                for key in ("secret", "public"):
                    self.output(f"encrypt --insecure --{key} {key} values -o new")
                    self.assert_refreshes("keys", "new", Y[:2])

    def test_the_first_releases_ciphertexts_take_new_keys_of_their_secret(self):
        self.take_golden_files("narrow")
        flags = "--insecure --seed 1 --secret new.secret --keys new.keys"
        self.output(f"keygen {flags} --set", str(GOLDEN / "narrow.ini"))
        revisions = [self.report(f"info {k}")["revision"] for k in ("keys", "new.keys")]
        self.assertEqual(revisions, [1, 4])
        self.assert_refreshes("new.keys", "ciphertext", [0.5, -0.25])

    def test_a_released_secret_makes_keys_with_a_ladder_for_its_ciphertexts(self):
        self.take_golden_files("shared")
        ladder = "ladder = 26, 27, 62, 10\ndivide_factors = no\n"
        Path("new.ini").write_text((GOLDEN / "shared.ini").read_text() + ladder)
        self.output("keygen --insecure --keep-secret --secret secret --keys new.keys --set new.ini")
        self.assertEqual(self.report("info new.keys")["revision"], 4)
        self.assert_refreshes("new.keys", "ciphertext", [0.5, -0.25])
        shutil.copyfile("out", "fresh")
        self.output("eval --insecure --keys keys mul fresh fresh -o squared")
        self.assert_close(self.decrypt("squared"), [0.25, 0.0625], 0.01)


class ComplexSlots(Session):
    keygen = f"{TINY} --complex --slots 4"

    def test_pairs_multiply_as_complex_numbers(self):
        products = [complex(*X[i : i + 2]) * complex(*Y[i : i + 2]) for i in (0, 2)]
        expected = [part for z in products for part in (z.real, z.imag)]
        Path("columns").write_text("re,im\n{},{}\n{},{}\n".format(*Y))
        self.assert_close(self.evaluate("mul x y"), expected)
        self.assert_close(self.evaluate("mul x columns"), expected)


ROWS = list(itertools.product((0, 1), repeat=3))


class Gates(Session):
    keygen = "--set tinygates --insecure"
    inputs = tuple(zip("sxy", zip(*ROWS, strict=True), strict=True))

    def test_truth_tables(self):
        for operation, function in (
            ("and x y", lambda _, x, y: x & y),
            ("or x y", lambda _, x, y: x | y),
            ("nand x y", lambda _, x, y: 1 - (x & y)),
            ("nor x y", lambda _, x, y: 1 - (x | y)),
            ("xor x y", lambda _, x, y: x ^ y),
            ("xnor x y", lambda _, x, y: 1 - (x ^ y)),
            ("not x", lambda _, x, __: 1 - x),
            ("mux s x y", lambda s, x, y: x if s else y),
        ):
            with self.subTest(operation):
                self.assertEqual(self.evaluate(operation), [function(*row) for row in ROWS])

    def test_the_public_key_encrypts_bits(self):
        done = tutti("encrypt --insecure --public public - -o out", input="1,0,0,1")
        self.assertEqual(self.output(f"decrypt {SECRET} out"), "1\n0\n0\n1\n", done.stderr)

    def test_numbers_are_refused(self):
        self.assert_fails(f"encrypt {SECRET} - -o z", 1, "line 2: '0.5'", input="1\n0.5")
        self.assert_fails(f"eval {KEYS} add x y -o z", 1, "add is for numbers")
        self.assert_fails(f"bootstrap {KEYS} x -o z", 1, "gates")
        self.assert_fails(
            f"keygen {self.keygen} --secret a --keys b --rotations 1", 1, "not rotate"
        )


if __name__ == "__main__":
    unittest.main()
