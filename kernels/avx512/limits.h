/* Loops that do only what the core cannot avoid, for the benchmarks to time; they are no part of
 * the library. Each returns a checksum, so that none of its work is dead. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { LIMIT_CHAINS = 8 }; /* independent vectors in flight, which hide every latency */

/* Each step is one AES round on every chain. Needs VAES. */
uint64_t avx512_aes_rounds(size_t steps);
/* Reads the four quarters of `memory` side by side. `bytes` is a multiple of 256. */
uint64_t avx512_read(const void *memory, size_t bytes);
