/* Stands in for the viewer and the importer, since Debian has their libraries only for Linux. With
 * it, the rest of the program can be linked and run for Windows. */
#include "skulk/import.h"
#include "tools/viewer/viewer.h"

#include <stdio.h>

const skulk_importer *skulk_standard_importer(void) {
    return NULL;
}

int viewer_find_storey(const skulk_world *world, const char *wanted) {
    (void)world, (void)wanted;
    return -1;
}

int viewer_play(const viewer_def *def) {
    fprintf(stderr, "%s: this build has no viewer.\n", def->title);
    return 2;
}

void viewer_check_keys(skulk_world *world) {
    (void)world;
}

bool viewer_screenshot(skulk_world *world, const viewer_def *def, skulk_error *error) {
    (void)world;
    snprintf(error->message, sizeof error->message, "%s: this build cannot draw.", def->screenshot);
    return false;
}
