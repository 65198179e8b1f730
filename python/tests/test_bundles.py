"""A bundle's folder holds the old bundle or the new, and its other files are left alone."""

import errno
import itertools
import os
import pickle
import random
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import ROOT

import tutti

GOLDEN = ROOT / "tests" / "io" / "golden"
FULL = "TUTTI_FULL" in os.environ


@pytest.fixture
def bundle():
    client = tutti.Client("tinygates", insecure=True)

    def make(count):
        return tutti.Bundle(client.encrypt([1]) for _ in range(count))

    make.client = client
    return make


def save_without_a_list(parts, folder):
    """As bundles were first stored."""
    os.makedirs(folder, exist_ok=True)
    for i, x in enumerate(parts):
        x.save(f"{folder}/{i:04}.ct", overwrite=True)


def loaded(folder="x"):
    return bytes(tutti.load(folder))


def test_a_stored_bundle_without_a_list_loads_whole():
    os.mkdir("x")
    for i in range(3):
        shutil.copy(GOLDEN / "gates.ciphertext", f"x/{i:04}.ct")
    Path("x/2023.ct").write_text("a scan")
    assert loaded() == 3 * (GOLDEN / "gates.ciphertext").read_bytes()


def test_a_stored_pickle_loads(bundle):
    x = bundle(2)
    stored = pickle.dumps(x, 0).replace(b"tutti._bundle", b"tutti._ciphertext")
    assert bytes(pickle.loads(stored)) == bytes(x)


@pytest.mark.parametrize("name", ["2023.ct", "0003.ct"])
def test_other_files_are_neither_touched_nor_loaded(bundle, name):
    (other,) = bundle(1)
    os.mkdir("x")
    other.save(f"x/{name}")
    for i, count in enumerate((3, 1, 2)):
        x = bundle(count)
        x.save("x", overwrite=i > 0)
        assert loaded() == bytes(x)
        assert Path("x", name).read_bytes() == bytes(other)
        assert len(os.listdir("x")) == count + 2


def test_a_refused_save_changes_nothing(bundle):
    x = bundle(2)
    x.save("x")
    bundle(1)[0].save("x/0002.ct")
    with pytest.raises(tutti.InvalidError, match="overwrite=True"):
        bundle(1).save("x")
    with pytest.raises(tutti.InvalidError, match=r"0002\.ct' exists, and is no part"):
        bundle(3).save("x", overwrite=True)
    closed = bundle(2)
    closed[1].close()
    with pytest.raises(tutti.InvalidError, match="closed"):
        closed.save("x", overwrite=True)
    assert loaded() == bytes(x)
    assert len(os.listdir("x")) == 4


def test_a_bundle_without_a_list_is_replaced_whole_and_stays_private(bundle):
    save_without_a_list(bundle(4), "x")
    os.chmod("x/0000.ct", 0o600)
    bundle(1)[0].save("x/2023.ct")
    bundle(2).save("x", overwrite=True)
    assert sorted(path.stem for path in Path("x").glob("*.ct")) == ["0000", "0001", "2023"]
    assert os.stat("x/0000.ct").st_mode & 0o777 == 0o600


@pytest.mark.parametrize("missing", ["0000.ct", "0001.ct"])
@pytest.mark.parametrize("save", [tutti.Bundle.save, save_without_a_list])
def test_a_gap_is_refused(bundle, save, missing):
    save(bundle(3), "x")
    os.remove(f"x/{missing}")
    with pytest.raises(tutti.FileError, match=missing):
        loaded()


def test_a_mixture_is_refused(bundle):
    bundle(3).save("x")
    save_without_a_list(bundle(1), "x")
    with pytest.raises(tutti.FileError, match=r"0000\.ct' is not the part"):
        loaded()
    save_without_a_list(whole := bundle(4), "x")
    assert loaded() == bytes(whole)
    shutil.copy(GOLDEN / "gates.ciphertext", "x/0001.ct")
    with pytest.raises(tutti.FileError, match="mixes bundles"):
        loaded()


def test_the_command_takes_a_bundle_from_among_other_files(bundle, command):
    client = bundle.client
    client.make_keys().save("k")
    Path("c").write_text("1 3\n2 1 1\n1 1\n2 1 0 1 2 XOR\n")
    tutti.Bundle([client.encrypt([1, 1]), client.encrypt([0, 1])]).save("x")
    client.encrypt([0, 0]).save("x/2023.ct")

    def run(paths):
        command(f"run --keys k c {' '.join(map(str, paths))} -o y")
        return client.decrypt(tutti.load("y")).tolist()

    assert run(sorted(Path("x").glob("*.ct"))) == [1, 0]
    assert run(["x/0000.ct", "x/2023.ct"]) == [1, 1]
    os.remove("x/0001.ct")
    with pytest.raises(subprocess.CalledProcessError):
        run(sorted(Path("x").glob("*.ct")))


def is_killed_while_saving(x, moment):
    """A child saves, and dies before its call of that number to the system."""
    if child := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status in (0, -signal.SIGKILL)
        return status != 0
    calls, status = itertools.count(), 1

    def count(event, _):
        if event.startswith(("os.", "open")) and event != "os.kill" and next(calls) == moment:
            os.kill(os.getpid(), signal.SIGKILL)

    try:
        sys.addaudithook(count)
        x.save("x", overwrite=True)
        status = 0
    finally:
        os._exit(status)


def by_pattern():
    return b"".join(path.read_bytes() for path in sorted(Path("x").glob("0*.ct")) if path.exists())


@pytest.mark.parametrize(
    ("save", "before", "after"),
    [(tutti.Bundle.save, 3, 2), (save_without_a_list, 2, 3), (save_without_a_list, 0, 2)],
)
def test_a_killed_save_leaves_the_old_or_the_new(bundle, save, before, after):
    old, new, seen, steps = bundle(before), bundle(after), set(), random.Random(before)
    for moment in itertools.accumulate(1 if FULL else steps.randint(1, 3) for _ in range(999)):
        shutil.rmtree("x", ignore_errors=True)
        save(old, "x")
        Path("x/2023.ct").write_text("a scan")
        if not is_killed_while_saving(new, moment):
            break
        seen.add(found := by_pattern())
        if found:
            assert loaded() == found
        else:
            with pytest.raises(tutti.InvalidError, match="no bundle"):
                loaded()
        new.save("x", overwrite=bool(found))
        assert loaded() == bytes(new)
        assert len(os.listdir("x")) == after + 2
        assert Path("x/2023.ct").read_text() == "a scan"
    assert seen == {bytes(old), bytes(new)}


def test_a_file_system_without_links_takes_bundles(bundle, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EPERM, "no links here")

    for function in ("link", "symlink"):
        bundle(3).save("x", overwrite=True)
        monkeypatch.setattr(os, function, refuse)
        (x := bundle(2)).save("x", overwrite=True)
        assert loaded() == bytes(x) == by_pattern()
