/* What a designer does to a world, other than play it. Each is a command, and so is recorded. */
#ifndef SKULK_VIEWER_MEDDLING_H
#define SKULK_VIEWER_MEDDLING_H

#include "tools/viewer/scene.h"

/* False if the gesture is of another kind. */
bool meddle(scene *view, gesture asked);

/* Carries out the line that has just been entered. */
void meddle_as_typed(scene *view);

void meddle_move(scene *view, skulk_agent agent, skulk_place to);

#endif
