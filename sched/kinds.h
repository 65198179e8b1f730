/* Tells which cores are really slower. hwloc makes a separate kind of core for any difference, even
 * the extra 10 MHz of a few favoured cores. */
#pragma once

#include <hwloc.h>

/* 0 for the fastest cores, and one more for each step down in core type or in speed. */
unsigned kind_slowness(hwloc_topology_t hwloc, hwloc_obj_t pu);
