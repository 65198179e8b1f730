/* The timed runs of a set of integers. Each lane is a chain: its next result is a new random table,
 * applied to the sum of its last two results and of random plain values, which keep the slots
 * apart. */
#pragma once

#include "tools/study/trial.h"

bool table_trial_run(struct trial *trial, uint64_t number, struct run *run, struct fault *fault);
