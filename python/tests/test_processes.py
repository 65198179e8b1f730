"""Files, pickles, threads, signals and other processes."""

import os
import pickle
import pty
import re
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import tutti


def test_the_command_reads_our_files_and_we_read_its(command):
    client = tutti.Client("tiny", slots=2, insecure=True)
    client.save_secret("s")
    client.make_keys().save(Path("k"))
    client.make_public_key().save("p")
    tutti.load("p", insecure=True).encrypt([0.5, -0.25]).save("x")
    command("eval --keys k square x -o y")
    found = tutti.Client.load("s", insecure=True).decrypt(tutti.load("y"))
    assert found == pytest.approx([0.25, 0.0625], abs=1e-3)
    assert Path("s").stat().st_mode & 0o777 == 0o600
    with pytest.raises(tutti.InvalidError, match="exists"):
        client.save_secret("k")
    with pytest.raises(tutti.FileError, match=r"Client\.load"):
        tutti.load("s")
    with pytest.raises(tutti.InsecureError):
        tutti.load("k")


def test_the_command_reads_what_numpy_and_pandas_write(command):
    import pandas as pd

    command("keygen --set tiny --slots 2 --secret s --keys k")
    frame = pd.DataFrame({"name": ["a, b", "c"], "x": [0.5, -0.25]})
    np.save("a.npy", frame.x.to_numpy(np.float32))
    frame.to_csv("b.csv")
    frame.to_csv("c.csv", sep=";", decimal=",", encoding="utf-8-sig")
    frame.to_json("d.json")
    frame.to_json("e.json", orient="records")
    for name in ("a.npy", "b.csv", "c.csv", "d.json", "e.json"):
        command(f"encrypt --secret s {name} -o x {'' if name == 'a.npy' else '--column x'}")
        found = tutti.Client.load("s", insecure=True).decrypt(tutti.load("x"))
        assert found == pytest.approx([0.5, -0.25], abs=1e-3)


def test_pickles(pair):
    client, server = pair("LL13s", slots=2)
    made = client.make_keys(), client.make_public_key(), server, client.set
    keys, public, server, set = pickle.loads(pickle.dumps(made))
    x = server.receive(public.encrypt([0.5]))
    assert len(pickle.dumps(x)) < 1.1 * len(bytes(x))
    y = tutti.Server(keys).receive(pickle.loads(pickle.dumps(x * x))).bootstrap()
    assert client.decrypt(y) == pytest.approx([0.25], abs=y.error)
    assert set.slots == 2


def test_threads_share_a_server(pair):
    client, server = pair(slots=2)
    values = np.linspace(-1, 1, 40)

    def work(value):
        return client.decrypt((server.receive(client.encrypt(value)) ** 2).bootstrap())[0]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, values)) == pytest.approx(values**2, abs=0.01)


def test_another_thread_runs_during_a_bootstrap(pair):
    client, server = pair("LL13", threads=1)
    x, ticks = server.receive(client.encrypt([0.5])), 0
    worker = threading.Thread(target=x.bootstrap)
    worker.start()
    while worker.is_alive():
        time.sleep(0)
        ticks += 1
    assert ticks > 20


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_multiprocessing(script, method):
    process = script(f"""
        import multiprocessing, tutti

        def work(server, x):
            return (server.receive(x) * 0.5).bootstrap()

        if __name__ == "__main__":
            client = tutti.Client("tiny", slots=2, insecure=True)
            server = tutti.Server(client.make_keys())
            work(server, client.encrypt(0))
            context = multiprocessing.get_context("{method}")
            child = context.Process(target=work, args=(server, client.encrypt(0)))
            child.start()
            child.join()
            with context.Pool(2) as pool:
                results = pool.starmap(work, [(server, client.encrypt(v)) for v in (1, -0.5)])
            print(child.exitcode, *(round(client.decrypt(y)[0], 2) for y in results))
    """)
    assert process.communicate(timeout=120)[0] == "0 0.5 -0.25\n"


@pytest.mark.parametrize("imports", ["tutti, sklearn.cluster", "sklearn.cluster, tutti"])
def test_nobody_is_pinned_but_our_workers(script, imports):
    process = script(f"""
        import os
        allowed = os.sched_getaffinity(0)
        import {imports}
        theirs = os.listdir("/proc/self/task")
        client = tutti.Client("tiny", insecure=True)
        tutti.Server(client.make_keys()).receive(client.encrypt(0)).bootstrap()
        ours = set(os.listdir("/proc/self/task")) - set(theirs)
        sklearn.cluster.KMeans(2).fit([[i] for i in range(999)])
        theirs = set(os.listdir("/proc/self/task")) - ours
        print(all(os.sched_getaffinity(int(thread)) == allowed for thread in theirs))
    """)
    assert process.communicate(timeout=120)[0] == "True\n"


def test_a_long_call_shows_progress_and_stops_on_an_interrupt(script):
    screen, terminal = pty.openpty()
    process = script(
        """
        import signal, tutti
        signal.signal(signal.SIGINT, signal.default_int_handler)
        client = tutti.Client("S13")
        server, x = tutti.Server(client.make_keys(), threads=1), client.encrypt(0.5)
        try:
            server.bootstrap([x] * 2000)
        except KeyboardInterrupt:
            print(round(client.decrypt(server.receive(x).bootstrap())[0], 1))
        """,
        stderr=terminal,
    )
    os.close(terminal)
    shown = b""
    while b"computing: " not in shown:
        shown += os.read(screen, 100)
    process.send_signal(signal.SIGINT)
    assert process.communicate(timeout=120)[0] == "0.5\n"
    os.close(screen)


def test_a_batch_shows_progress_and_stops_on_an_interrupt(script):
    screen, terminal = pty.openpty()
    process = script(
        """
        import signal, numpy as np, tutti
        signal.signal(signal.SIGINT, signal.default_int_handler)
        rows = np.random.default_rng(0).uniform(-1, 1, (400, 2))
        program = tutti.compile(lambda x: x**255, rows, set="S13", margin=0)
        client = tutti.Client(program)
        server, x = tutti.Server(client.make_keys(), threads=1), client.encrypt(rows)
        try:
            server.run(program, x)
        except KeyboardInterrupt:
            print(len(server.run(program, client.encrypt(rows[:2]))))
        """,
        stderr=terminal,
    )
    os.close(terminal)
    shown = b""
    while not re.search(rb"(?<!encrypting): \d+%", shown):
        shown += os.read(screen, 100)
    process.send_signal(signal.SIGINT)
    assert process.communicate(timeout=120)[0] == "2\n"
    os.close(screen)
