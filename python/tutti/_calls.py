"""Calling the C library. cffi releases the GIL in every call."""

import functools
import math
import operator
import os
import sys
import threading
import time
from collections.abc import Callable
from typing import Any, TypeAlias

from ._errors import EXCEPTIONS, Error, InsecureError, InvalidError
from ._native import ffi, lib

Pointer: TypeAlias = Any
Path: TypeAlias = str | os.PathLike[str]


def text_of(pointer: Pointer) -> str:
    return str(ffi.string(pointer).decode(errors="replace")) if pointer else ""


def c_text(text: Path) -> Pointer:
    encoded = os.fsencode(text)
    if b"\0" in encoded:
        raise InvalidError(f"{text!r} has a null character")
    return ffi.new("char[]", encoded)


def c_size(number: int | None, name: str) -> int:
    """None becomes the 0 that stands for a default."""
    if number is not None and not hasattr(number, "__index__"):
        raise TypeError(f"{name} must be a whole number, not {number!r}")
    if number is not None and not 0 < operator.index(number) < 2**63:
        raise InvalidError(f"{name} must be a positive whole number, not {number}")
    return 0 if number is None else operator.index(number)


def options(kind: str, **fields: object) -> Pointer:
    """The caller keeps alive whatever the fields point to."""
    name = f"tutti_{kind}"
    return ffi.new(f"{name} *", fields)


def call(function: Callable[..., int], *arguments: object) -> None:
    error = ffi.new("tutti_error *")
    if status := function(*arguments, error):
        kind = EXCEPTIONS.get(status, Error)
        hint = " (in Python, insecure=True)" if kind is InsecureError else ""
        raise kind(text_of(error.message) + hint)


def create(kind: str, function: Callable[..., int], *arguments: object) -> Pointer:
    """A new tutti_KIND from a function that gives one last. It is freed with its last reference."""
    made = ffi.new(f"tutti_{kind} **")
    call(function, *arguments, made)
    return ffi.gc(made[0], getattr(lib, f"tutti_{kind}_free"))


def _show_progress(done: threading.Event, watch: Pointer, activity: str) -> None:
    if done.wait(0.5):
        return
    began, is_terminal = time.monotonic() - 0.5, sys.stderr is not None and sys.stderr.isatty()
    try:
        while not done.wait(0.1):
            line = f"{activity}: {time.monotonic() - began:.0f} s"
            if watch.activity:
                line = f"{text_of(watch.activity)}: {watch.fraction:.0%}"
            if is_terminal:
                print(f"\r\033[K{line}", end="", file=sys.stderr, flush=True)
    finally:
        if is_terminal:
            print("\r\033[K", end="", file=sys.stderr, flush=True)


def patiently(activity: str, function: Callable[..., Any], *arguments: object) -> Any:
    """Calls on another thread, so that this one can show progress and take a KeyboardInterrupt.

    That thread holds the arguments, so they outlive a call that cannot stop at once.
    """
    watch, done = ffi.new("struct watch *"), threading.Event()
    results: list[Any] = []
    failures: list[BaseException] = []

    def work() -> None:
        lib.watch_with(watch)
        try:
            results.append(function(*arguments))
        except BaseException as failure:
            failures.append(failure)
        done.set()

    try:
        threading.Thread(target=work, name="tutti", daemon=True).start()
        _show_progress(done, watch, activity)
    except BaseException:
        watch.should_stop = True
        done.wait(0.5)  # so that a file which was being written is gone
        raise
    if failures:
        raise failures.pop()
    return results.pop()


@functools.cache
def _runtime(threads: int, _process: int) -> Pointer:
    """Never freed. Clients and servers share it, and a fork's child has its own."""
    made = ffi.new("tutti_runtime **")
    chosen = options(
        "runtime_options",
        threads=threads,
        unpinned=threads > 0,
        progress=ffi.addressof(lib, "watch_progress"),
        should_stop=ffi.addressof(lib, "watch_should_stop"),
    )
    call(lib.tutti_runtime_create, chosen, made)
    return made[0]


def runtime(threads: int | None) -> Pointer:
    return _runtime(c_size(threads, "threads"), os.getpid())


class Callback:
    """A user's function for C. Its first exception is kept, and C gets NaN."""

    def __init__(self, function: Callable[[float], float]) -> None:
        if not callable(function):
            raise TypeError(f"expected a function of one number, not {type(function).__name__}")
        self.function = function
        self.failure: BaseException | None = None
        self.context = ffi.new_handle(self)

    def raise_failure(self) -> None:
        failure, self.failure = self.failure, None
        if failure:
            raise failure from None


def _call_python(x: float, context: Pointer) -> float:
    callback: Callback = ffi.from_handle(context)
    try:
        return math.nan if callback.failure else float(callback.function(x))
    except BaseException as failure:
        callback.failure = failure
        return math.nan


ffi.def_extern("call_python", error=math.nan)(_call_python)
