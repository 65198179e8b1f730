"""The last step of compiling: a program must give what its original gives, on every sample."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ._arrays import Array
from ._errors import InvalidError
from ._notes import Notes
from ._program import Program, vector_lengths

SHARE = 2.0**-16  # of a value's spread over the samples, by which the two may differ at most
ROUNDING = 2.0**-44  # of a magnitude: what sums of doubles in another order may differ by
NUDGE = 2.0**-38  # of a feature's magnitude, which moves a result by more than that


class Original:
    """What the user asked to compile, with its samples: a matrix for each argument."""

    name: str
    remedy: str
    has_own_rule = True  # of decision, with which that of its notes must be compared

    def __init__(self, samples: Sequence[Array], notes: Notes) -> None:
        if len(set(map(len, samples))) > 1:
            raise InvalidError("give equally many samples of every argument")
        self.samples, self.notes = samples, notes
        self.rows = samples[0] if len(samples) == 1 else np.hstack(samples)

    def rows_to_fit(self) -> Array:
        """All the inputs that the ranges must hold."""
        return self.rows

    def traceable(self, *arguments: Any) -> Any:
        """Computes the outputs from traced values."""
        raise NotImplementedError

    def results(self) -> list[Array]:
        """Its own, without any tracing: a matrix for each output, with a row for each sample.

        There are none if only its decisions can be compared.
        """
        raise NotImplementedError

    def comparable(self, outputs: Array) -> Array:
        """A program's rows of outputs, in the terms of those results."""
        return outputs

    def confirm_decision(self, outputs: Array) -> None:
        """Raises InvalidError if it decides otherwise than its notes do from these outputs.

        The notes lose their probabilities unless those are its own.
        """


def _allowance(program: Program, expected: Array, sizes: Array) -> Array:
    """For each value of the outputs. It is small beside both their spread and their error."""
    finite = np.ma.masked_invalid(expected)
    spread = (finite.max(axis=0) - finite.min(axis=0)).filled(0)
    # An output that cancels to nothing still has the rounding of its terms.
    magnitude = np.maximum(np.abs(finite).max(axis=0).filled(0), min(sizes.max(), 1))
    error = program.errors if len(program.errors) == len(spread) else program.errors.min()
    allowance: Array = np.minimum(SHARE * spread, error / 16) + ROUNDING * magnitude
    return allowance


def _wobble(program: Program, original: Original, row: Array, sizes: Array) -> Array:
    """How far rounding alone can move each output here, as it does a step at its very edge."""
    nudges = NUDGE * sizes * np.random.default_rng(0).uniform(-1, 1, (8, len(row)))
    nearby = np.clip(row + np.vstack([nudges, -nudges]), *program.input_ranges)
    wobble: Array = np.ptp(original.comparable(program._evaluate(np.vstack([row, nearby]))), axis=0)
    return wobble


def _name_of_output(index: int, results: Sequence[Array]) -> str:
    number = 0
    while index >= results[number].shape[1]:
        index, number = index - results[number].shape[1], number + 1
    value = f"value {index} of " if results[number].shape[1] > 1 else ""
    return value + (f"output {number}" if len(results) > 1 else "the output")


def compare(program: Program, original: Original) -> None:
    """Raises InvalidError at the first sample on which the two differ."""
    rows, results = original.rows, original.results()
    if not results:
        return
    expected, found = np.hstack(results), original.comparable(program._evaluate(rows))
    own_lengths = vector_lengths(program.outputs)
    if expected.shape != found.shape or len(results) != len(own_lengths):
        lengths = " + ".join(str(result.shape[1]) for result in results)
        raise InvalidError(
            f"the program would differ from {original.name}, which gives {lengths} values and not "
            f"{' + '.join(map(str, own_lengths))}; {original.remedy}"
        )
    sizes = np.abs(rows).max(axis=0)
    excess = np.abs(found - expected) - _allowance(program, expected, sizes)
    for sample in np.flatnonzero(~(excess <= 0).all(axis=1)):
        is_close = excess[sample] <= 2 * _wobble(program, original, rows[sample], sizes)
        for i in np.flatnonzero(~is_close):
            raise InvalidError(
                f"the program would differ from {original.name}: on sample {sample}, "
                f"{_name_of_output(int(i), results)} is {expected[sample, i]:.9g}, but the "
                f"program gives {found[sample, i]:.9g}; {original.remedy}"
            )
