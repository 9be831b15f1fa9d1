#include "script/reports.h"

#include "base/hash.h"

#include <stdio.h>
#include <string.h>

/* Of each kind. Nobody reads further, and a script must not be able to fill the memory. */
enum { MOST_REPORTS = 100 };

void reports_add(reports *all, report_kind kind, uint64_t identity, const problem *text,
                 const char *traceback) {
    if (!identity) identity = hash_bytes(HASH_START, text->message, strlen(text->message));
    int of_this_kind = 0;
    ARRAY_EACH (report, each, &all->list) {
        if (each->kind != kind) continue;
        of_this_kind++;
        if (each->identity != identity) continue;
        each->count += kind == REPORT_FAULT && !all->muted && each->count < INT32_MAX;
        return;
    }
    if (of_this_kind > MOST_REPORTS) return;
    report added = {.kind = kind, .identity = identity, .count = 1, .text = *text};
    snprintf(added.traceback, sizeof added.traceback, "%s", traceback);
    if (of_this_kind == MOST_REPORTS) {
        added = (report){.kind = kind, .count = 1};
        problem_set(&added.text, NULL, 0,
                    "there are more than these %d. Mend some to see the rest.", MOST_REPORTS);
    }
    array_push(all->memory, &all->list, added);
}

void reports_clear(reports *all, unsigned kinds) {
    for (int i = all->list.count - 1; i >= 0; i--)
        if (all->list.items[i].kind & kinds) array_remove(&all->list, i);
}

bool reports_any(const reports *all, unsigned kinds) {
    ARRAY_EACH (const report, each, &all->list)
        if (each->kind & kinds) return true;
    return false;
}
