/* The files that a key writes. They go in the working folder, and replace none but a quick save. */
#ifndef SKULK_VIEWER_KEEPING_H
#define SKULK_VIEWER_KEEPING_H

#include "tools/viewer/scene.h"

#define QUICK_SAVE "skulk-quick.save"

/* False if the action is of another kind. */
bool keep(scene *view, action asked);

typedef struct file_name {
    char text[48];
} file_name;

/* The first of skulk-001 and so on that does not exist with this ending. It has the ending. */
file_name unused_name(const char *ending);

#endif
