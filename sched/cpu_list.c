#include "sched/cpu_list.h"

#include <ctype.h>
#include <fnmatch.h>
#include <hwloc.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_RANGE = 63 };

/* hwloc also takes hexadecimal and open ranges, and allocates a bitmap for a number of any size. */
#define NUMBER "*([ \t])*(0)[0-9]?([0-9])?([0-9])?([0-9])?([0-9])*([ \t])"
#define RANGE NUMBER "?(-" NUMBER ")"

/* hwloc would take a blank for a comma, and a leading zero for the sign of an octal number. */
static void drop_padding(char *text) {
    char *kept = text;
    for (bool in_number = false; *text; text++)
        if (!isblank(*text) && (*text != '0' || in_number || !isdigit(text[1])))
            in_number = (*kept++ = *text) != '-';
    *kept = '\0';
}

bool cpu_range_read(const char **text, struct cpu_range *range) {
    char item[LONGEST_RANGE + 1];
    size_t length = strcspn(*text, ",");
    snprintf(item, sizeof item, "%.*s", (int)length, *text);
    *text += length;
    if (length > LONGEST_RANGE || fnmatch(RANGE, item, FNM_EXTMATCH) != 0)
        return false;
    drop_padding(item);
    hwloc_bitmap_t cpus = hwloc_bitmap_alloc();
    bool read = cpus && hwloc_bitmap_list_sscanf(cpus, item) == 0 && !hwloc_bitmap_iszero(cpus);
    if (read)
        *range = (struct cpu_range){hwloc_bitmap_first(cpus), hwloc_bitmap_last(cpus)};
    hwloc_bitmap_free(cpus);
    return read;
}

void cpu_list_print(const uint16_t *numbers, unsigned count, FILE *file) {
    hwloc_bitmap_t rising = hwloc_bitmap_alloc();
    for (unsigned i = 0; rising && i < count; i++) {
        char *text;
        bool is_last = i + 1 == count;
        hwloc_bitmap_set(rising, numbers[i]);
        if ((is_last || numbers[i + 1] <= numbers[i]) &&
            hwloc_bitmap_list_asprintf(&text, rising) >= 0) {
            fprintf(file, "%s%s", text, is_last ? "" : ",");
            free(text);
            hwloc_bitmap_zero(rising);
        }
    }
    hwloc_bitmap_free(rising);
}
