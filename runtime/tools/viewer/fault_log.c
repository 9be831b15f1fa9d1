#include "tools/viewer/fault_log.h"

#include <stdio.h>
#include <stdlib.h>

static uint64_t hash_of(const char *text) {
    uint64_t hash = 0xcbf29ce484222325U;
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * 0x100000001b3U;
    return hash;
}

static bool was_printed(const fault_log *log, int likely_index, uint64_t hash) {
    for (int i = 0; i < log->count; i++)
        if (log->printed[(likely_index + i) % log->count] == hash) return true;
    return false;
}

void fault_log_update(fault_log *log, const skulk_world *world, bool reloaded) {
    skulk_report report = {.size = sizeof report};
    int count = reloaded ? 0 : log->count;
    while (skulk_world_report(world, count, &report))
        count++;
    if (!reloaded && count == log->count) return;

    uint64_t *standing = calloc((size_t)count + 1, sizeof *standing);
    if (!standing) return;
    for (int i = 0; i < count && skulk_world_report(world, i, &report); i++) {
        standing[i] = hash_of(report.message);
        if (was_printed(log, i, standing[i])) continue;
        fprintf(stderr, "%s\n", report.message);
        if (*report.traceback) fprintf(stderr, "%s\n", report.traceback);
    }
    free(log->printed);
    *log = (fault_log){standing, count};
}

void fault_log_free(fault_log *log) {
    free(log->printed);
    *log = (fault_log){0};
}
