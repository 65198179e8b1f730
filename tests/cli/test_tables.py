"""Tables, integers and packed bits through the command. TUTTI_FULL adds the long chains."""

import math
import os
import unittest
from pathlib import Path

from command import SETS, CommandTest, tutti
from folder import InFolder, adder

FULL = bool(os.environ.get("TUTTI_FULL"))


def changed_set(name, **fields):
    lines = (SETS / f"{name}.ini").read_text().splitlines()
    lines = [line for line in lines if line.split(" ")[0] not in fields]
    Path("set.ini").write_text("\n".join(lines + [f"{k} = {v}" for k, v in fields.items()]) + "\n")
    return "set.ini"


class Integers(InFolder):
    def setUp(self):
        super().setUp()
        self.do("keygen --set tinytables --secret s --keys k --public p")
        self.encrypt("x", [7, 0, 3])

    def test_sums_wrap_and_a_table_applies(self):
        Path("t").write_text("square\r\n" + "".join(f"{m * m % 8}\r\n" for m in range(8)))
        self.do("encrypt --public p v -o y")
        self.do("eval --keys k add x y -o z")
        self.do("eval --keys k add z 3 -o z")
        self.assertEqual(self.do("decrypt --secret s z").split(), ["1", "3", "1"])
        self.do("bootstrap --keys k x -o y")
        self.assertEqual(self.decrypt("y"), [7, 0, 3])
        self.do("bootstrap --keys k --table t x -o y")
        self.assertEqual(self.decrypt("y"), [1, 0, 1])
        self.do("eval --keys k mul y 3 -o y")
        self.assertEqual(self.decrypt("y"), [3, 0, 3])

    def test_a_weight_survives_its_file(self):
        self.do("bootstrap --keys k x -o x")
        self.do("eval --keys k add x x -o y")
        self.assertAlmostEqual(self.report("info y")["weight"], 2, delta=0.01)
        self.assert_fails("eval --keys k add y y -o z", "weight of 4")

    def test_refusals(self):
        for text, line, cause in (
            ("1 2 3", "bootstrap --keys k --table t x -o y", "8 entries, not 3"),
            ("0 1 2 3 4 5 6 8", "bootstrap --keys k --table t x -o y", "0 to 7"),
            ("0 1 2 3 4 5 6 6.5", "bootstrap --keys k --table t x -o y", "whole number"),
            ("0 " * 9, "bootstrap --keys k --table t x -o y", "8"),
            ("", "bootstrap --keys k --function relu x -o y", "holds integers"),
            ("1 8", "encrypt --secret s t -o y", "0 to 7"),
            ("1.5", "encrypt --secret s t -o y", "whole number"),
            ("", "eval --keys k mul x 0.5 -o y", "no whole number"),
        ):
            Path("t").write_text(text)
            with self.subTest(line, text=text):
                self.assert_fails(line, cause)
        self.do("keygen --set tiny --slots 2 --secret s2 --keys k2")
        Path("t").write_text("0 1")
        self.do("encrypt --secret s2 t -o x")
        self.assert_fails("bootstrap --keys k2 --table t x -o y", "has no tables")
        self.assert_fails("bootstrap --keys k2 --function relu x -o y", "has no tables")
        self.assertFalse(Path("y").exists())


class Reals(InFolder):
    def test_named_functions(self):
        path = changed_set("tiny", series=16, gamma=3, harmonics=1, slots=4)
        values = [-1, -0.3, 0.4, 1]
        self.do(f"keygen --set {path} --secret s --keys k")
        self.encrypt("x", values)
        for flag, truth in (("", float), ("--function tanh", math.tanh), ("--function abs", abs)):
            self.do(f"bootstrap --keys k {flag} x -o y")
            for found, value in zip(self.decrypt("y"), values, strict=True):
                self.assertAlmostEqual(found, truth(value), delta=0.01)
        self.do("bootstrap --keys k --function exp x -o y")
        self.assert_fails("bootstrap --keys k --function tanh y -o z", "takes only [-1, 1]")
        self.do("bootstrap --keys k y -o y")
        for found, value in zip(self.decrypt("y"), values, strict=True):
            self.assertAlmostEqual(found, math.exp(value), delta=0.03)
        self.assert_fails("bootstrap --keys k --function rel x -o y", "relu")
        self.assert_fails("bootstrap --keys k --table v x -o y", "takes a function")


class Bits(InFolder):
    def setUp(self):
        super().setUp()
        path = changed_set(
            "tinytables", modulus=2, series=1, input_weight=2, slots=256, boot="22 x 3"
        )
        self.do(f"keygen --set {'BIT13' if FULL else path} --secret s --keys k")
        Path("adder").write_text(adder(4))

    def test_an_adder_on_packed_wires(self):
        pairs = ((13, 6), (0, 0), (15, 15))
        for name, numbers in zip("ab", zip(*pairs, strict=True), strict=True):
            self.encrypt(name, [number >> bit & 1 for bit in range(4) for number in numbers])
        self.do("run --keys k adder a b -o a -o carry")
        wanted = [(a + b) >> bit & 1 for bit in range(5) for a, b in pairs]
        self.assertEqual(self.decrypt("a") + self.decrypt("carry"), wanted)

    def test_an_adder_in_every_slot(self):
        slots = range(4096 if FULL else 256)
        for wire in range(8):
            self.encrypt(wire, [slot >> wire & 1 for slot in slots])
        self.do("run --keys k adder 0 1 2 3 4 5 6 7 -o a -o b -o c -o d -o e")
        for bit, name in enumerate("abcde"):
            self.assertEqual(self.decrypt(name), [i % 16 + i // 16 % 16 >> bit & 1 for i in slots])

    def test_a_constant_output_of_a_packed_input(self):
        Path("c").write_text("3 5\n1 2\n1 3\n\n2 1 0 1 2 AND\n1 1 1 3 EQ\n2 1 0 1 4 XOR\n")
        self.encrypt("a", [1, 1])
        self.do("run --keys k c a -o b")
        self.assertEqual(self.decrypt("b"), [1, 1, 0])

    def test_what_a_rotation_moved_stays_out_of_a_packed_output(self):
        Path("c").write_text("2 4\n2 1 1\n1 2\n\n2 1 0 1 2 XOR\n2 1 0 1 3 AND\n")
        self.encrypt("a", [1, 1])
        self.encrypt("z", [0, 0])
        self.do("eval --keys k rotate -1 a -o a")
        self.do("run --keys k c a z -o b")
        self.assertEqual(self.decrypt("b"), [0, 1, 0, 0])
        self.assert_fails("eval --keys k sum z -o b", "take fewer slots")

    def test_powers_take_no_packed_input(self):
        path = changed_set("tinytables", modulus=2, slots=256, powers="29.9 x 2")
        self.do(f"keygen --set {path} --secret s --keys k --force")
        self.encrypt("a", [1, 0, 0, 1])
        self.assert_fails("run --keys k adder a a -o b -o c", "an input for each wire")

    def test_a_gate(self):
        self.encrypt("a", [0, 0, 1, 1])
        self.encrypt("b", [0, 1, 0, 1])
        self.do("eval --keys k nand a b -o c")
        self.assertEqual(self.decrypt("c"), [1, 1, 1, 0])


class Failures(InFolder):
    def tables(self, flags):
        (result,) = self.bench(f"{flags} --seed 1 --insecure")
        return result["tables"]

    def test_a_noisy_set_fails_and_no_more_often_than_stated(self):
        path = changed_set("tinytables", slots=256, base=14.5, s2c=17, powers="29 x 4")
        tables = self.tables(f"--set {path} --runs 100")
        self.assertGreater(tables["wrong"], 0)
        self.assertLess(tables["wrong"] / tables["values"], 2 ** tables["log2_failure"])
        self.assertIn(
            "warning", tutti(f"keygen --set {path} --secret s --keys k --insecure").stderr
        )

    def test_a_chosen_set_meets_its_needs(self):
        self.output("choose --slots 4 --modulus 4 --failure 2^-80 --input-weight 6 -o set.ini")
        tables = self.tables("--set set.ini --runs 3")
        self.assertEqual([tables[key] for key in ("modulus", "input_weight", "wrong")], [4, 6, 0])
        self.assertLessEqual(tables["log2_failure"], -80)

    def test_plain_values_among_results_add_no_weight(self):
        tables = self.tables("--set BIT13 --runs 3")
        self.assertEqual([tables[key] for key in ("input_weight", "wrong")], [2, 0])


@unittest.skipUnless(FULL, "they take minutes")
class Chains(CommandTest):
    def test_no_value_is_wrong(self):
        for name, runs, bar in (("INT13", 10_000, -128), ("INT14", 100, -64), ("BIT13", 100, -128)):
            (result,) = self.bench(f"--set {name} --runs {runs}")
            print(name, result["tables"], flush=True)
            self.assertEqual(result["tables"]["wrong"], 0)
            self.assertLessEqual(result["tables"]["log2_failure"], bar)
            self.assertGreaterEqual(result["tables"]["input_weight"], 2)


if __name__ == "__main__":
    unittest.main()
