"""From a function or a model, through a trace, to the library's compiler."""

import dataclasses
import math
from typing import Any

from ._arrays import Array, doubles
from ._calls import Path, Pointer, c_size, call, options, patiently
from ._columns import tables_in
from ._comparison import Original, compare
from ._decisions import Best, Highest, Signs, Votes, bits_for
from ._errors import InvalidError
from ._exact import ExactFunction
from ._graph import Graph
from ._models import Model, is_model
from ._native import ffi, lib
from ._notes import Notes
from ._onnx import Network, is_network
from ._plain import Function
from ._program import Program
from ._sets import Set
from ._tracing import Traced
from ._trees import Forest, is_forest
from ._vector import Recorded

AGREEMENT = 0.999
MARGIN = 0.1  # without units, where none is fitted


def _original(subject: Any, samples: Any) -> Original:
    if not (is_model(subject) or is_network(subject) or callable(subject)):
        raise TypeError(f"expected a function or a model, not {type(subject).__name__}")
    tables = tables_in(samples)
    if is_network(subject):
        return Network(subject, tables)
    if not is_model(subject):
        return Function(subject, tables)
    if len(tables) > 1:
        raise InvalidError(f"a model takes one table of samples, not {len(tables)}")
    return Model(subject, tables[0])


def _trace(original: Original) -> Program:
    """It is not compiled yet, and its inputs have no ranges."""
    graph = Graph([argument.columns for argument in original.notes.arguments or ()])
    inputs = (graph.add("input", x.shape[1], -math.inf, math.inf) for x in original.samples)
    results = original.traceable(*(Traced(graph, node) for node in inputs))
    results = results if isinstance(results, tuple | list) else [results]
    for result in results:
        if not isinstance(result, Recorded):
            raise TypeError(f"the function returns a {type(result).__name__}, and no traced value")
        graph.add("output", result._node_in(graph))
    if any(len(result.shape) > 1 for result in results):
        shapes = [result.shape or (1,) for result in results]
        original.notes = dataclasses.replace(original.notes, shapes=shapes)
    program = Program._of(graph.pointer)
    program._callbacks = graph.callbacks
    return program


def _annotate(program: Program, notes: Notes) -> None:
    call(lib.tutti_program_write_notes, program._pointer, notes.to_text().encode())
    if names := notes.input_names:
        texts = [ffi.new("char[]", name.encode()) for name in names]
        call(lib.tutti_program_name_columns, program._pointer, texts, len(texts))


def _for_agreement(notes: Notes, outputs: Array | None, agreement: float) -> dict[str, float]:
    """The library knows the rule of the highest score. For other rules, bits stand in."""
    if isinstance(notes.decision, Best | Highest):
        return {"agreement": agreement}
    if isinstance(notes.decision, Signs | Votes) and outputs is not None:
        return {"bits": bits_for(notes.decision, outputs, agreement)}
    raise InvalidError(
        "give either bits, such as bits=8, or a set; only a classifier can do without both"
    )


def _check_target(bits: float | None, set: object, agreement: float | None) -> None:
    if sum(x is not None for x in (bits, set, agreement)) > 1:
        raise InvalidError("give either bits, a set or an agreement")
    if bits is not None and not 1 <= bits <= 40:
        raise InvalidError(f"give 1 to 40 bits, not {bits}")
    if agreement is not None and not 0 < agreement < 1:
        raise InvalidError(f"agreement is a share between 0 and 1, not {agreement}")


def _fitting(refusals: float | None, margin: float | None, units: bool) -> tuple[Any, object]:
    """The library's function that fits the ranges, and its last argument."""
    if refusals is not None and (margin is not None or not units):
        raise InvalidError("give either refusals, or a margin, which units=False implies")
    if refusals is not None and not 0 < refusals < 1:
        raise InvalidError(f"refusals is a share between 0 and 1, not {refusals}")
    if margin is not None and not 0 <= margin <= 100:
        raise InvalidError(f"the margin is from 0 to 100, not {margin}")
    if not units:
        return lib.tutti_program_fit_ranges, MARGIN if margin is None else margin
    fields = {"refusals": refusals or 0, "margin": margin or 0, "has_margin": margin is not None}
    return lib.tutti_program_fit, options("fit_options", **fields)


def _pointer_of(set: Set | Path) -> Pointer:
    return (set if isinstance(set, Set) else Set(set))._pointer


def _expect_none(**given: object) -> None:
    for name in (name for name, value in given.items() if value is not None):
        raise InvalidError(f"an exact program has no error and no ranges; leave out {name}")


def _compile_exactly(subject: Any, samples: Any, set: Set | Path | None) -> Program:
    if not (is_forest(subject) or (callable(subject) and not is_model(subject))):
        raise TypeError(f"only functions and trees are exact, and no {type(subject).__name__}")
    original = Forest(subject, samples) if is_forest(subject) else ExactFunction(subject, samples)
    program, target = original.trace(), ffi.NULL if set is None else _pointer_of(set)
    _annotate(program, original.notes)
    chosen = options("compile_options", set=target)
    patiently("compiling", program._call, lib.tutti_program_compile, chosen)
    if isinstance(original, ExactFunction):
        original.compare(program)
    return program


def compile(
    subject: Any,
    samples: Any,
    *,
    bits: float | None = None,
    set: Set | Path | None = None,
    agreement: float | None = None,
    batch: int | None = None,
    refusals: float | None = None,
    margin: float | None = None,
    units: bool = True,
    exact: bool = False,
    threads: int | None = None,
) -> Program:
    """A program from a function of arrays, a fitted model, or an ONNX model or file.

    `samples` has typical inputs along its first axis, or is a tuple of such for several arguments.
    Each value gets the range that it has on them, with margins that are fitted so that only the
    share `refusals` of such rows leaves them, or else with a `margin` of that share of its width.
    Without `units`, each vector has one range, and operators work on its inputs and outputs.

    Give `bits`, to keep each value's rms error within 2**-bits of its range, or else a `set`. A
    classifier needs neither, and then keeps its class on the share `agreement` of such rows.
    `batch` is the number of rows that usually come together. With `threads`, a bootstrap is chosen
    for its latency on that many cores.

    With `exact`, a function computes on integers, and its samples give only types and shapes. Trees
    are always exact. Neither has an error or ranges, so neither takes the options for those.

    A function or a fitted model is refused unless it agrees with its program on every sample.
    """
    if exact or is_forest(subject):
        _expect_none(bits=bits, agreement=agreement, refusals=refusals, margin=margin)
        return _compile_exactly(subject, samples, set)
    _check_target(bits, set, agreement)
    fit, fit_argument = _fitting(refusals, margin, units)
    target: dict[str, Any] = {"batch": c_size(batch, "batch"), "cuts_inputs": True}
    target["threads"] = c_size(threads, "threads")
    original = _original(subject, samples)
    program, outputs = _trace(original), None
    if original.notes.decision and original.has_own_rule:
        outputs = program._evaluate(original.rows)
        original.confirm_decision(outputs)
    if set is not None:
        target["set"] = _pointer_of(set)
    elif bits is not None:
        target["bits"] = bits
    else:
        target |= _for_agreement(original.notes, outputs, agreement or AGREEMENT)
    _annotate(program, original.notes)
    rows = original.rows_to_fit()

    def work() -> None:
        lib.tutti_program_watch(program._pointer, ffi.addressof(lib, "watch_progress"), ffi.NULL)
        program._call(fit, doubles(rows)[0], len(rows), fit_argument)
        program._call(lib.tutti_program_compile, options("compile_options", **target))

    patiently("compiling", work)
    compare(program, original)
    return program
