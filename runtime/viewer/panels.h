/* The parts of a frame. Those that take `room` dock at an edge of it, and cut off what they use. */
#ifndef SKULK_VIEWER_PANELS_H
#define SKULK_VIEWER_PANELS_H

#include "viewer/scene.h"

void draw_top_bar(scene *view, painter *out, rect *room);
void draw_bottom_bar(scene *view, painter *out, rect *room);
void draw_faults(scene *view, painter *out, rect *room);
void draw_inspector(scene *view, painter *out, rect *room);

/* The map, the overlays and the agents, in the camera's frame. */
void draw_stage(scene *view, painter *out);

/* Notices, hints and the outcome, which float over the stage. */
void draw_messages(scene *view, painter *out);
void draw_help(scene *view, painter *out);

/* A column of samples, made by the code that draws the real things. */
void draw_legend(painter *out, rect *column);

/* Writes ticks as minutes and seconds. */
void format_time(char *text, size_t size, int ticks);

#endif
