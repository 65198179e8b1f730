"""Makes a runtime of two threads, and prints as JSON what it tells of them.

Usage: host.py LIBRARY... with libtutti.so last.
"""

import ctypes
import json
import os
import sys

*_, lib = [ctypes.CDLL(path) for path in sys.argv[1:]]
lib.tutti_runtime_pinning_note.restype = ctypes.c_char_p
runtime = ctypes.c_void_p()
two_threads = (ctypes.c_size_t * 8)(2)  # a tutti_runtime_options
assert lib.tutti_runtime_create(two_threads, ctypes.byref(runtime), None) == 0
told = {
    "cpus": [lib.tutti_runtime_pinned_cpu(runtime, ctypes.c_size_t(i)) for i in range(3)],
    "note": (lib.tutti_runtime_pinning_note(runtime) or b"").decode(),
    "caller": sorted(os.sched_getaffinity(0)),
}
lib.tutti_runtime_free(runtime)
print(json.dumps(told))
