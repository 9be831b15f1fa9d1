/* The layers that can be shown and hidden. The keys, the buttons and the command line all go by
 * this one table. */
#ifndef SKULK_VIEWER_UI_LAYERS_H
#define SKULK_VIEWER_UI_LAYERS_H

#include "skulk/tools.h"

enum {
    /* The viewer's own, beside those of skulk_layer. */
    LAYER_LABELS = 1 << 29,
    LAYER_METERS = 1 << 30,

    LAYERS_BASIC = SKULK_LAYER_THINGS | LAYER_LABELS | LAYER_METERS,
    LAYERS_ALL = SKULK_KNOWN_LAYERS | LAYERS_BASIC,
    /* Those left out cover much of the map, and would bury the rest. */
    LAYERS_DEFAULT =
        LAYERS_ALL & ~(SKULK_LAYER_POSTS | SKULK_LAYER_EXPOSURE | SKULK_LAYER_TARGET_VIEW),

    LAYER_SWITCH_COUNT = 13
};

typedef struct layer_switch {
    const char *name; /* on the command line */
    const char *title;
    unsigned layer;
} layer_switch;

extern const layer_switch LAYER_SWITCHES[LAYER_SWITCH_COUNT];

#endif
