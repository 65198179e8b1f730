"""Replacing several files of a folder as one, even if the process is killed.

A rename changes one name. So the old files and the new are gathered in two folders, and each name
becomes a link through `now`, which leads to the old. One rename turns `now` to the new, and those
then take the places of the links. Whoever opens the names at any moment finds all old or all new.
"""

import contextlib
import fcntl
import os
import pathlib
import shutil
from collections.abc import Iterator

from ._errors import Error, FileError

# The library knows links through a folder of such a name, and replaces them as plain files.
SWITCH = ".tutti.switch-0"


@contextlib.contextmanager
def locked(folder: pathlib.Path, *, to_write: bool) -> Iterator[None]:
    """Waits for other saves. A writer first clears up after one that was killed."""
    try:
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _lock(descriptor, fcntl.LOCK_EX if to_write else fcntl.LOCK_SH)
            if to_write:
                _settle(folder)
            yield
        finally:
            _lock(descriptor, fcntl.LOCK_UN)  # closing would leave it to any forked child
            os.close(descriptor)
    except Error:
        raise
    except OSError as error:
        verb, name = "write" if to_write else "read", error.filename or folder
        raise FileError(f"cannot {verb} '{name}': {error.strerror or error}") from None


@contextlib.contextmanager
def replacing_together(
    folder: pathlib.Path, old: list[str], new: list[str]
) -> Iterator[pathlib.Path]:
    """Gives a folder to write the files `new` in, which then take the place of the files `old`."""
    switch = folder / SWITCH
    try:
        for side in ("old", "new"):
            (switch / side).mkdir(parents=True)
        yield switch / "new"
        for name in set(old) & set(new):
            _withhold_rights(switch / "new" / name, folder / name)
        for name in new:
            _sync(switch / "new" / name)
        if _has_links(switch):
            _throw_switch(folder, old, new)
        else:
            _replace_in_turn(folder, old, new)
    finally:
        _settle(folder)


def _lock(descriptor: int, operation: int) -> None:
    with contextlib.suppress(OSError):  # some network file systems have no locks
        fcntl.flock(descriptor, operation)


def _sync(*paths: pathlib.Path) -> None:
    """Keeps the steps in their order across a power cut, where the file system can."""
    for path in paths:
        descriptor = os.open(path, os.O_RDONLY)
        with contextlib.suppress(OSError):
            os.fsync(descriptor)
        os.close(descriptor)


def _withhold_rights(new: pathlib.Path, old: pathlib.Path) -> None:
    mode = new.stat().st_mode
    if withheld := mode & ~old.stat().st_mode & 0o077:
        new.chmod(mode & ~withheld)


def _has_links(switch: pathlib.Path) -> bool:
    try:
        os.symlink("old", switch / "now")
    except OSError:
        return False
    return True


def _link(path: pathlib.Path, text: str, switch: pathlib.Path) -> None:
    os.symlink(text, switch / "link")
    os.replace(switch / "link", path)


def _throw_switch(folder: pathlib.Path, old: list[str], new: list[str]) -> None:
    switch = folder / SWITCH
    for name in old:
        try:
            os.link((folder / name).resolve(), switch / "old" / name)
        except OSError:
            _sync(pathlib.Path(shutil.copy2(folder / name, switch / "old" / name)))
    _sync(switch / "old", switch / "new", switch, folder)
    for name in dict.fromkeys(old + new):
        _link(folder / name, f"{SWITCH}/now/{name}", switch)
    _sync(folder)
    _link(switch / "now", "new", switch)
    _sync(switch)


def _replace_in_turn(folder: pathlib.Path, old: list[str], new: list[str]) -> None:
    """Without links, a kill can leave some names free, but never old files beside new ones."""
    for name in old:
        (folder / name).unlink()
    for name in new:
        os.replace(folder / SWITCH / "new" / name, folder / name)
    _sync(folder)


def _settle(folder: pathlib.Path) -> None:
    """Puts in the place of each link the file that it leads to, which no reader can notice."""
    switch = folder / SWITCH
    if not switch.exists():
        return
    for path in list(folder.iterdir()):
        if path.is_symlink() and os.readlink(path) == f"{SWITCH}/now/{path.name}":
            if path.exists():
                os.replace(switch / "now" / path.name, path)
            else:
                path.unlink()
    _sync(folder)
    shutil.rmtree(switch)
