"""Trying a program on real encrypted rows."""

import dataclasses
import importlib
import time
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from ._arrays import Array
from ._calls import Path
from ._client import Client
from ._columns import tables_in
from ._decisions import Decision, Values
from ._errors import InvalidError
from ._program import Program, rounded_up
from ._server import Server

T = TypeVar("T")


@dataclasses.dataclass(frozen=True, repr=False)
class Report:
    """What Program.evaluate found. Only the rows that were not refused count in its shares."""

    rows: int
    refused: Array  # the numbers of those rows
    # A row of all the outputs' values for each other row: decrypted, and computed in the clear.
    found: Array
    expected: Array
    stated_errors: Array  # for each value
    is_error_proved: bool
    agreement: float | None  # of a classifier: the share that has the clear model's answer
    # Against true labels, encrypted and in the clear: a classifier's accuracy, or else an rms loss.
    accuracy: tuple[float, float] | None
    loss: tuple[float, float] | None
    # For one row.
    encrypt_seconds: float
    run_seconds: float
    decrypt_seconds: float
    bytes_sent: float
    bytes_received: float
    # Once for all rows.
    key_seconds: float
    key_bytes: int

    @property
    def refusals(self) -> float:
        """Their share of all the rows."""
        return len(self.refused) / self.rows

    @property
    def rms_errors(self) -> Array:
        """For each value."""
        return _rms(self.found - self.expected, axis=0)  # type: ignore[no-any-return]

    @property
    def worst_errors(self) -> Array:
        """For each value."""
        return np.fmax.reduce(np.abs(self.found - self.expected), axis=0, initial=np.nan)  # type: ignore[no-any-return]

    def _error_line(self) -> str:
        """Of the value that comes closest to its stated error, since their sizes may differ."""
        i = int(np.argmax(self.worst_errors / np.maximum(self.stated_errors, 1e-300)))
        basis = "proved" if self.is_error_proved else "from trials"
        which = f", in value {i}, which comes closest to it" * (len(self.stated_errors) > 1)
        return (
            f"rms {self.rms_errors[i]:.2g}, worst {self.worst_errors[i]:.2g}, "
            f"stated {rounded_up(self.stated_errors[i])} ({basis}){which}"
        )

    def __repr__(self) -> str:
        lines = {"rows": f"{self.rows}, of which {len(self.refused)} refused ({self.refusals:.2%})"}
        if len(self.found):
            if self.agreement is not None:
                lines["agreement"] = f"{self.agreement:.2%} have the clear model's answer"
            if self.accuracy:
                lines["accuracy"] = "{:.2%}, and {:.2%} in the clear".format(*self.accuracy)
            if self.loss:
                lines["rms loss"] = "{:.4g}, and {:.4g} in the clear".format(*self.loss)
            lines["error"] = self._error_line()
        times = map(_duration, (self.encrypt_seconds, self.run_seconds, self.decrypt_seconds))
        lines["time for a row"] = "{} to encrypt, {} to run, {} to decrypt".format(*times)
        sizes = map(_size, (self.bytes_sent, self.bytes_received))
        lines["bytes for a row"] = "{} sent, {} received".format(*sizes)
        lines["keys"] = f"{_size(self.key_bytes)}, made in {_duration(self.key_seconds)}"
        return "\n".join(f"{name:<17}{text}" for name, text in lines.items())


def _scaled(amount: float, base: int, units: tuple[str, ...]) -> str:
    step = sum(amount >= 999.5 * base**i for i in range(len(units) - 1))
    return f"{amount / base**step:.3g} {units[step]}"


def _duration(seconds: float) -> str:
    return _scaled(seconds * 1e6, 1000, ("us", "ms", "s"))


def _size(count: float) -> str:
    return _scaled(count, 1024, ("B", "KiB", "MiB", "GiB"))


def _rms(differences: Array, axis: int | None = None) -> Any:
    if len(differences) == 0:
        return differences.sum(axis) + np.nan
    return np.sqrt(np.mean(differences**2, axis))


def _share_equal(first: Array, second: Array) -> float:
    if len(first) == 0:
        return np.nan
    is_equal = first.astype(object) == second.astype(object)
    return float(np.mean(is_equal.reshape(len(first), -1).all(axis=1)))


def _timed(function: Callable[..., T], *arguments: object) -> tuple[T, float]:
    began = time.perf_counter()
    return function(*arguments), time.perf_counter() - began


def _answers(decision: Decision | None, outputs: Array) -> Array:
    return decision.predict(outputs) if decision else outputs


def _truths(labels: Any, answers: Array) -> Array:
    """In the shape of those answers."""
    truths = np.asarray(labels)
    if truths.ndim == 0 or len(truths) != len(answers) or truths.size != answers.size:
        raise InvalidError(f"the labels have the shape {truths.shape}, and not {answers.shape}")
    return truths.reshape(answers.shape)


def _judged(decision: Decision | None, both: list[Array], truths: Array | None) -> dict[str, Any]:
    """The figures of a report on the encrypted outputs and the clear ones."""
    answers = [_answers(decision, outputs) for outputs in both]
    figures: dict[str, Any] = dict.fromkeys(("agreement", "accuracy", "loss"))
    if decision and not isinstance(decision, Values):
        figures["agreement"] = _share_equal(*answers)
        if truths is not None:
            figures["accuracy"] = tuple(_share_equal(x, truths) for x in answers)
    elif truths is not None:
        figures["loss"] = tuple(float(_rms(x - truths)) for x in answers)
    return figures


def _plotter() -> Callable[[Report, Path], None]:
    try:
        importlib.import_module("matplotlib")
    except ImportError:
        raise ImportError("a plot needs matplotlib; run: pip install matplotlib") from None
    from ._plot import plot_report

    return plot_report


def evaluate(
    program: Program, rows: Any, labels: Any, plot: Path | None, threads: int | None
) -> Report:
    """The client has only the description, as it would in use."""
    draw, decision = None if plot is None else _plotter(), program._notes.decision
    inputs = program._read(tables_in(rows))
    with np.errstate(all="ignore"):
        expected = program._evaluate(inputs.values)
        truths = None if labels is None else _truths(labels, _answers(decision, expected))
    with program.description() as description, Client(description, threads=threads) as client:
        keys, key_seconds = _timed(client.make_keys)
        server = Server(keys, threads=threads)
        sent, encrypting = _timed(client._encrypt_batch, description, inputs)
        received, running = _timed(server.run, program, sent)
        (found, refusal), decrypting = _timed(client._decrypt_rows, received)
    count, refused = len(found), refusal.rows if refusal else np.empty(0, int)
    found, expected = (np.delete(x, refused, axis=0) for x in (found, expected))
    truths = None if truths is None else np.delete(truths, refused, axis=0)
    report = Report(
        rows=count,
        refused=refused,
        found=found,
        expected=expected,
        stated_errors=program.errors,
        is_error_proved=program.validity.is_error_proved,
        **_judged(decision, [found, expected], truths),
        encrypt_seconds=encrypting / count,
        run_seconds=running / count,
        decrypt_seconds=decrypting / count,
        bytes_sent=sent.nbytes / count,
        bytes_received=received.nbytes / count,
        key_seconds=key_seconds,
        key_bytes=program.key_bytes,
    )
    if draw and plot is not None:
        draw(report, plot)
    return report
