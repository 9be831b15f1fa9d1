#include "tools/viewer/ui/layers.h"

const layer_switch LAYER_SWITCHES[] = {
    {"sight", "Sight", SKULK_LAYER_SIGHT},
    {"sound", "Sound", SKULK_LAYER_SOUND},
    {"paths", "Paths", SKULK_LAYER_PATHS},
    {"routes", "Routes", SKULK_LAYER_ROUTES},
    {"tactics", "Tactics", SKULK_LAYER_TACTICS},
    {"posts", "Posts", SKULK_LAYER_POSTS},
    {"search", "Search", SKULK_LAYER_SEARCH},
    {"exposure", "Exposure", SKULK_LAYER_EXPOSURE},
    {"target-view", "Target's view", SKULK_LAYER_TARGET_VIEW},
    {"speech", "Speech", SKULK_LAYER_SPEECH},
    {"things", "Things", SKULK_LAYER_THINGS},
    {"labels", "Labels", LAYER_LABELS},
    {"meters", "Meters", LAYER_METERS},
};
