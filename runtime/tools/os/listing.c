#include "tools/os/listing.h"

#include "skulk/tools/files.h"

#include <stdlib.h>
#include <string.h>

static void add_name(void *user, const char *leaf) {
    folder_names *all = user;
    size_t size = strlen(leaf) + 1;
    char **longer = realloc(all->names, ((size_t)all->count + 1) * sizeof *longer);
    char *copy = longer ? malloc(size) : NULL;
    if (longer) all->names = longer;
    if (copy)
        all->names[all->count++] = memcpy(copy, leaf, size);
    else
        all->fault = "out of memory";
}

static int by_name(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

folder_names folder_names_read(const char *path) {
    folder_names all = {0};
    const char *fault = skulk_path_list(path, add_name, &all);
    if (fault) all.fault = fault;
    if (all.count > 1) qsort(all.names, (size_t)all.count, sizeof *all.names, by_name);
    return all;
}

void folder_names_free(folder_names *all) {
    while (all->count > 0)
        free(all->names[--all->count]);
    free(all->names);
}
