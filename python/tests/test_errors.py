"""Misuse gives an exception that names the cause."""

import copy
import gc
import itertools
import math
import pickle

import numpy as np
import pytest

import tutti
from tutti import InvalidError, MismatchError


def test_wrong_types_shapes_and_values(pair):
    client, server = pair(slots=4)
    x, bare = server.receive(client.encrypt([0.5, 0.25])), client.encrypt([1])
    for kind, cause, attempt in (
        (TypeError, "numbers, not str", lambda: client.encrypt("0.5")),
        (TypeError, "numbers, not NoneType", lambda: x + None),
        (TypeError, "complex", lambda: x * 1j),
        (TypeError, "tutti.Ciphertext, not ndarray", lambda: client.decrypt(np.ones(2))),
        (TypeError, "tutti.Keys, not Client", lambda: tutti.Server(client)),
        (TypeError, "tutti.Program", lambda: server.run(print, x)),
        (TypeError, "numpy.sin", lambda: np.sin(x)),
        (TypeError, "comparison", lambda: x == x),
        (TypeError, "branch", lambda: bool(x)),
        (TypeError, "conversion", lambda: np.array(x, float)),
        (TypeError, "power -1", lambda: x**-1),
        (TypeError, "tutti.compile", lambda: tutti.relu(x)),
        (TypeError, "save_secret", lambda: pickle.dumps(client)),
        (TypeError, "save_secret", lambda: copy.deepcopy(client)),
        (TypeError, "Client.encrypt", tutti.Ciphertext),
        (ZeroDivisionError, "divisor", lambda: x / [1, 0]),
        (InvalidError, r"\[1\] is NaN", lambda: client.encrypt([0, math.nan])),
        (InvalidError, "NaN or infinite", lambda: x * math.inf),
        (InvalidError, "masked", lambda: client.encrypt(np.ma.array([1, 0], mask=[0, 1]))),
        (InvalidError, r"shape \(2, 2\)", lambda: client.encrypt(np.eye(2))),
        (InvalidError, r"shape \(0,\)", lambda: client.encrypt([])),
        (InvalidError, "no array", lambda: client.encrypt([[1], [1, 0]])),
        (InvalidError, "5", lambda: client.encrypt(np.zeros(5))),
        (InvalidError, r"\(2,\) and \(3,\)", lambda: x + np.ones(3)),
        (InvalidError, r"\(2,\) and \(3,\)", lambda: x * client.encrypt(np.ones(3))),
        (InvalidError, r"\(2, 3\) and \(2,\)", lambda: np.ones((2, 3)) @ x),
        (InvalidError, "outside", lambda: client.encrypt([3], range=(0, 2))),
        (InvalidError, "slots must be", lambda: tutti.Client("HT14", slots=-1)),
        (InvalidError, "null", lambda: x.save("a\0b")),
        (tutti.Error, "nothing", lambda: tutti.Client("nothing")),
        (tutti.InsecureError, "insecure=True", lambda: tutti.Client("tiny")),
        (tutti.FileError, "truncated|short", lambda: server.receive(bytes(x)[:2000])),
        (MismatchError, "server.receive", lambda: bare + bare),
        (MismatchError, "no gates", lambda: x & x),
        (MismatchError, "no tables", lambda: x.bootstrap("relu")),
    ):
        with pytest.raises(kind, match=cause):
            attempt()


@pytest.mark.parametrize("name", ["tiny", "tinygates", "tinytables"])
def test_objects_of_another_client(pair, name):
    (client, server), (other, _) = pair(name), pair(name)
    x, y = server.receive(client.encrypt([1])), other.encrypt([1])
    combine = x.__and__ if name == "tinygates" else x.__add__
    for attempt in (server.receive, client.decrypt, combine):
        with pytest.raises(MismatchError, match="under key"):
            attempt(y)


def test_use_after_close(pair):
    client, server = pair(slots=2)
    x, y = (server.receive(client.encrypt([0.5])) for _ in range(2))
    for closed, attempt in (
        (y, lambda: x + y),
        (server, lambda: x + 1),
        (client, lambda: client.decrypt(x)),
    ):
        with closed:
            attempt()
        with pytest.raises(InvalidError, match=f"{type(closed).__name__} object is closed"):
            attempt()
        assert "closed" in repr(closed)


def test_objects_may_go_in_any_order():
    for order in itertools.permutations(("keys", "server", "set", "x")):
        held = {"set": tutti.Set("tiny", slots=1, insecure=True)}
        client = tutti.Client(held["set"], threads=1)
        held["keys"] = client.make_keys()
        held["server"] = tutti.Server(held["keys"], threads=1)
        held["x"] = held["server"].receive(client.encrypt(0.5))
        y, its_set = held["x"] + 0.25, held["keys"].set
        for name in order:
            del held[name]
            gc.collect(0)
            assert client.decrypt(y * y) == pytest.approx([0.5625], abs=1e-3)
        assert its_set.name == "tiny"


def test_warnings_point_at_the_caller():
    for name, cause in (("tiny", "insecure"), ("LL13", "disputed")):
        with pytest.warns(tutti.SecurityWarning, match=cause) as caught:
            tutti.Client(name, insecure=True)
        assert [warning.filename for warning in caught] == [__file__]


def test_only_the_reader_allows_an_insecure_set(pair):
    client, _ = pair(slots=2)
    program = tutti.compile(lambda x: x * x, samples=np.eye(2), set=client.set)
    keys = pickle.loads(pickle.dumps(client.make_keys()))
    foreign = tutti.Ciphertext.from_bytes(bytes(client.encrypt([1])))
    for attempt in (
        *(
            lambda sent=sent: pickle.loads(pickle.dumps(sent))
            for sent in (client.set, program, client.make_public_key())
        ),
        lambda: tutti.Client(keys.set),
        lambda: tutti.Client(foreign.set),
    ):
        with pytest.raises(tutti.InsecureError, match="insecure=True"):
            attempt()
    assert tutti.Client(foreign.set, insecure=True).set.name == "tiny"
