/* Writers of a sheet. */
#pragma once

#include "runtime/base/output.h"

void write_csv(FILE *file, const void *sheet);
void write_markdown(FILE *file, const void *sheet);
/* A table environment for each part. They need the booktabs and adjustbox packages. */
void write_latex(FILE *file, const void *sheet);
/* Writes any JSON value, and not only a sheet. */
void write_json(FILE *file, const void *json);
