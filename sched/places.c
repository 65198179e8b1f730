#include "sched/places.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>

static void add_places_of(void *library, hwloc_bitmap_t cpus) {
    int (*binds)(void) = dlsym(library, "omp_get_proc_bind");
    int (*places)(void) = dlsym(library, "omp_get_num_places");
    int (*size_of)(int) = dlsym(library, "omp_get_place_num_procs");
    void (*cpus_of)(int, int *) = dlsym(library, "omp_get_place_proc_ids");
    if (!binds || !places || !size_of || !cpus_of || !binds())
        return;
    for (int place = 0; place < places(); place++) {
        int count = size_of(place), ids[CPU_SETSIZE];
        if (count > CPU_SETSIZE)
            continue;
        cpus_of(place, ids);
        for (int i = 0; i < count; i++)
            hwloc_bitmap_set(cpus, (unsigned)ids[i]);
    }
}

struct search {
    unsigned skip;
    char path[PATH_MAX];
};

static int find_libgomp(struct dl_phdr_info *object, size_t size, void *context) {
    (void)size;
    struct search *search = context;
    if (!strstr(object->dlpi_name, "libgomp") || search->skip-- > 0)
        return 0;
    snprintf(search->path, sizeof search->path, "%s", object->dlpi_name);
    return 1;
}

/* Each libgomp gets a search of its own, since dlopen within a search would take the loader's locks
 * out of order. */
void add_openmp_places(hwloc_bitmap_t cpus) {
    for (unsigned found = 0;; found++) {
        struct search search = {.skip = found};
        if (!dl_iterate_phdr(find_libgomp, &search))
            return;
        void *library = dlopen(search.path, RTLD_LAZY | RTLD_NOLOAD);
        if (library) {
            add_places_of(library, cpus);
            dlclose(library);
        }
    }
}
