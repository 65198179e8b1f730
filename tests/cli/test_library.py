"""libtutti.so as a plug-in, with this interpreter as its host."""

import _ctypes
import ctypes
import os
import subprocess
import unittest
from ctypes import byref, c_double, c_size_t, c_void_p

from command import SANITIZED

LIBRARY = os.environ["TUTTI_LIBRARY"]


def address_of_malloc(library):
    return ctypes.cast(library.malloc, c_void_p).value


@unittest.skipIf(SANITIZED, "a sanitizer must be loaded before its host, and brings its own malloc")
class Library(unittest.TestCase):
    def call(self, function, *arguments):
        self.assertEqual(function(*arguments, None), 0, function.__name__)

    def refreshed(self, lib, value):
        runtime, parameters, secret, keys, x = (c_void_p() for _ in range(5))
        number, one = c_double(value), c_size_t(1)
        two_threads = (c_size_t * 8)(2)  # a tutti_runtime_options
        self.call(lib.tutti_runtime_create, two_threads, byref(runtime))
        self.call(lib.tutti_set_open, b"S13", None, byref(parameters))
        self.call(lib.tutti_keygen, runtime, parameters, None, byref(secret), byref(keys))
        self.call(lib.tutti_ciphertext_create, byref(x))
        self.call(lib.tutti_encrypt, runtime, secret, byref(number), one, x)
        self.call(lib.tutti_lower, runtime, keys, x, 0, x)
        self.call(lib.tutti_bootstrap, runtime, keys, x, x)
        number.value = 0
        self.call(lib.tutti_decrypt, runtime, secret, x, byref(number), one)
        self.assertEqual(lib.tutti_runtime_threads(runtime), 2)
        lib.tutti_ciphertext_free(x)
        lib.tutti_keys_free(keys)
        lib.tutti_secret_free(secret)
        lib.tutti_set_free(parameters)
        lib.tutti_runtime_free(runtime)
        return number.value

    def test_it_survives_dlopen_threads_and_dlclose(self):
        for value in (0.5, -0.25, 0.75):
            lib = ctypes.CDLL(LIBRARY)
            self.assertAlmostEqual(self.refreshed(lib, value), value, delta=2**-5)
            _ctypes.dlclose(lib._handle)

    def test_it_brings_no_malloc(self):
        own = address_of_malloc(ctypes.CDLL(LIBRARY))  # searches its dependencies too
        self.assertEqual(own, address_of_malloc(ctypes.CDLL("libc.so.6")))

    def test_it_avoids_aligned_alloc_which_some_jemallocs_lack(self):
        imports = subprocess.check_output(["nm", "-D", "--undefined-only", LIBRARY], text=True)
        self.assertIn("posix_memalign", imports)
        self.assertNotIn("aligned_alloc", imports)

    def test_it_exports_only_its_own_names(self):
        listing = subprocess.check_output(["nm", "-D", "--defined-only", LIBRARY], text=True)
        names = [line.split()[-1] for line in listing.splitlines()]
        self.assertIn("tutti_bootstrap", names)
        self.assertEqual([name for name in names if not name.startswith("tutti_")], [])


if __name__ == "__main__":
    unittest.main()
