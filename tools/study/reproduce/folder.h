/* The output folder: what made it, one file for each finished job, and the tables. */
#pragma once

#include "runtime/base/output.h"
#include "tools/study/reproduce/campaign.h"

struct folder {
    const char *path;
    json_t *origin; /* the build, the machine and its settings, as in origin.json */
    int lock;
};

/* Creates the folder, or checks that the same build created it on the same machine. Call
 * folder_close even after a failure. */
bool folder_open(struct folder *folder, const char *path, const struct campaign *campaign,
                 struct fault *fault);
void folder_close(struct folder *folder);

/* Loads the saved results. A job stays pending if it can now do better than its saved one. */
void folder_resume(const struct folder *folder, struct campaign *campaign);

bool folder_save(const struct folder *folder, const char *name, file_writer *writer,
                 const void *content, struct fault *fault);
bool folder_save_job(const struct folder *folder, const struct experiment *experiment,
                     const struct job *job, struct fault *fault);
/* Saves a sheet in every format, with the folder's origin. */
bool folder_save_sheet(const struct folder *folder, json_t *sheet, struct fault *fault);
