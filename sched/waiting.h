/* How an idle worker looks for work: the rules that worker.c follows and forecast.c replays. */
#pragma once

enum {
    /* The head of a worker's own list usually becomes ready within the time of a hand-over between
     * cores. Looking at other lists sooner would only take their cache lines from their owners. */
    PATIENCE_NANOS = 1500,
    /* The pause between scans doubles up to this time for each worker, so that a list is read no
     * more often in a large team than in a small one. The pause is longer if the worker may take
     * none of the heads. */
    SCAN_PAUSE_NANOS = 250,
    BARRED_PAUSES = 8,
};
