import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import tutti

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def pair():
    """Makes a client and its server, on a ring for tests by default."""

    def make(purpose="tiny", **options):
        client = tutti.Client(purpose, insecure=True, **options)
        return client, tutti.Server(client.make_keys())

    return make


@pytest.fixture(scope="module")
def client():
    """For exact integers and trees."""
    return tutti.Client("tinywords", insecure=True)


@pytest.fixture(scope="module")
def server(client):
    return tutti.Server(client.make_keys(), threads=1)


@pytest.fixture
def command():
    def run(line):
        binary = os.environ.get("TUTTI", ROOT / "build" / "tutti")
        return subprocess.check_output([binary, *line.split(), "--insecure"], text=True)

    return run


@pytest.fixture
def script():
    """Starts a new Python on some lines."""

    def start(text, **options):
        Path("script.py").write_text(textwrap.dedent(text))
        return subprocess.Popen(
            [sys.executable, "script.py"], text=True, stdout=subprocess.PIPE, **options
        )

    return start
