/* With OMP_PROC_BIND or OMP_PLACES set, a libgomp narrows the mask of the thread that loads it to
 * one place. Its places together are the mask that the process was given. */
#pragma once

#include <hwloc.h>

/* Adds the places of every libgomp in the process: ours, the host's, and those of Python's
 * wheels. */
void add_openmp_places(hwloc_bitmap_t cpus);
