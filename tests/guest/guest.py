"""A Linux guest under qemu: 2 sockets of 2 nodes, each one core of 2 threads."""

import base64
import itertools
import select
import subprocess

NODES = range(4)
NODES_WITH_MEMORY = range(3)
PATIENCE_SECONDS = 600  # for a hang; nothing is timed
BOOT_SECONDS, BOOTS = 90, 3  # under emulation, a kernel now and then hangs before its first process


def machine_options():
    options = "-accel tcg -m 3G -smp 8,sockets=2,cores=2,threads=2"
    options += " -cpu max,vendor=GenuineIntel"  # with another vendor, hwloc sees no SMT
    for node in NODES:
        options += f" -numa node,cpus={2 * node}-{2 * node + 1}"
        if node in NODES_WITH_MEMORY:
            options += f",memdev=m{node} -object memory-backend-ram,id=m{node},size=1G"
    for a, b in itertools.combinations(NODES, 2):
        options += f" -numa dist,src={a},dst={b},val={12 if a // 2 == b // 2 else 21}"
    return options.split()


class Guest:
    """`folder` holds vmlinuz and initrd, and gets the kernel's console."""

    def __init__(self, folder):
        self.console = folder / "console.txt"
        for _ in range(BOOTS):
            self.start(folder)
            if self.line_within(BOOT_SECONDS):
                return
            self.close()
        raise RuntimeError(f"the guest does not boot; see {self.console}")

    def start(self, folder):
        self.qemu = subprocess.Popen(
            [
                "qemu-system-x86_64",
                *machine_options(),
                *("-nodefaults", "-nic", "none", "-display", "none", "-no-reboot"),
                *("-kernel", folder / "vmlinuz", "-initrd", folder / "initrd"),
                *("-append", "console=ttyS0 quiet panic=-1"),
                *("-serial", f"file:{self.console}", "-serial", "stdio"),
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def close(self):
        self.qemu.kill()
        self.qemu.wait()

    def line_within(self, seconds):
        alive = select.select([self.qemu.stdout], [], [], seconds)[0]
        return self.qemu.stdout.readline() if alive else ""

    def answer(self):
        if line := self.line_within(PATIENCE_SECONDS):
            return line
        self.close()
        raise RuntimeError(f"the guest stopped answering; see {self.console}")

    def run(self, line):
        print(line, file=self.qemu.stdin, flush=True)
        status, *outputs = self.answer().split(",")
        texts = (base64.b64decode(output).decode() for output in outputs)
        return subprocess.CompletedProcess(line, int(status), *texts)
