/* scripts/settings.lua, which explains each field. */
#ifndef SKULK_SIM_SETTINGS_H
#define SKULK_SIM_SETTINGS_H

#include "world/system.h"

typedef struct populate_settings {
    double clearance, reach, wait, elbow_room, spacing;
    int waypoints;
} populate_settings;

typedef struct settings {
    name player;
    populate_settings populate;
    const value *difficulties, *params;
    const value *level_data; /* checked here, and read by level_warnings.c */
    const value *exposure;   /* which that system reads for itself */
} settings;

bool settings_read(const reader *in, const value *modules, settings *out);

#endif
