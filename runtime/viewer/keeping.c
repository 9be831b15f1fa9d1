#include "viewer/keeping.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

file_name unused_name(const char *ending) {
    file_name made;
    int number = 1;
    do
        snprintf(made.text, sizeof made.text, "skulk-%03d%s", number++, ending);
    while (access(made.text, F_OK) == 0);
    return made;
}

static skulk_status write_scenario(const scene *view, const char *spec) {
    char stem[sizeof(file_name)];
    snprintf(stem, sizeof stem, "%.*s", (int)strcspn(spec, "_"), spec);
    return skulk_world_write_scenario(view->test->world, stem, view->selected);
}

bool keep(scene *view, action asked) {
    skulk_world *world = view->test->world;
    file_name fresh;
    const char *path = QUICK_SAVE;
    skulk_status status;
    switch (asked) {
    case ACTION_QUICK_SAVE: status = skulk_world_save_file(world, path); break;
    case ACTION_WRITE_TUNING: status = skulk_world_write_tuning(world, &path); break;
    case ACTION_WRITE_SCENARIO:
        fresh = unused_name("_spec.lua");
        path = fresh.text;
        status = write_scenario(view, path);
        break;
    case ACTION_WRITE_RECORDING:
        fresh = unused_name(".rec");
        path = fresh.text;
        status = skulk_world_write_recording(world, path);
        break;
    default: return false;
    }
    if (playtest_expect(view->test, status)) playtest_announce(view->test, "Wrote %s", path);
    return true;
}
