/* What the program may ask about paths and the time, so that it need not know the system. */
#include "base/file.h"

#include <stdio.h>
#include <string.h>

skulk_path_kind skulk_path_kind_of(const char *path) {
    return file_kind_of(path);
}

bool skulk_path_is_taken(const char *path) {
    return os_name_is_taken(path);
}

bool skulk_path_is_same(const char *one, const char *other) {
    return file_is_same(one, other);
}

const char *skulk_path_leaf(const char *path) {
    return path_leaf(path);
}

const char *skulk_path_list(const char *folder, void (*visit)(void *user, const char *leaf),
                            void *user) {
    int fault = os_list(folder, visit, user);
    return fault ? file_fault_text(fault) : NULL;
}

void skulk_path_unused(const char *like, char *path, size_t size) {
    const char *dot = strrchr(path_leaf(like), '.');
    if (!dot) dot = like + strlen(like);
    int length = snprintf(path, size, "%s", like);
    for (int number = 2; (size_t)length < size && os_name_is_taken(path); number++)
        length = snprintf(path, size, "%.*s-%d%s", (int)(dot - like), like, number, dot);
    if ((size_t)length >= size) path[0] = '\0'; /* a path that was cut short is another file's */
}

double skulk_clock_seconds(void) {
    return os_seconds();
}
