/* The parts of a frame. Those that take `room` dock at an edge of it, and cut off what they use. */
#ifndef SKULK_VIEWER_PANELS_H
#define SKULK_VIEWER_PANELS_H

#include "tools/viewer/scene.h"

enum { BAR_HEIGHT = 40 };

/* Whether the window is wide enough for the bars to show everything. */
static inline bool is_roomy(const painter *out) {
    return out->width >= 860;
}

/* A bar's background. Returns the row that its contents go in. */
rect draw_bar(scene *view, painter *out, rect bar, float rule_y);
void draw_divider(painter *out, rect gap);

/* At the left of a bar's row. */
void draw_menus(scene *view, painter *out, rect *row);

void draw_top_bar(scene *view, painter *out, rect *room);
void draw_layer_bar(scene *view, painter *out, rect *room);
void draw_player_bar(scene *view, painter *out, rect *room);
void draw_faults(scene *view, painter *out, rect *room);
void draw_inspector(scene *view, painter *out, rect *room);
void draw_prompt(scene *view, painter *out, rect *room);
void draw_timeline(scene *view, painter *out, rect *room);
void draw_editor(scene *view, painter *out, rect *room);
void draw_editor_panel(scene *view, painter *out, rect *room);

void draw_quit_question(scene *view, painter *out);

/* The sign of a kind of marker. */
void draw_marker(painter *out, skulk_marker_kind kind, point at);

/* Says what the marker under the pointer is, over everything else. */
void draw_marker_tip(scene *view, painter *out);

/* Where the old run had those who are now elsewhere. Labels are kept off them. */
void draw_ghosts(scene *view, painter *out, const camera *eye, label_layout *labels);

/* The map, the overlays and the agents, in the camera's frame. */
void draw_stage(scene *view, painter *out);

/* Draws nothing for a level with one storey. */
void draw_storey_picker(scene *view, painter *out);
float storey_picker_width(const scene *view, painter *out);

/* Where the player aims, what it could climb, and where it was hit from. */
void draw_player_signs(scene *view, painter *out);

/* An arc round a place, on the side that a hit came from. */
void draw_wound(painter *out, point at, float radius, float bearing, float strength);

/* Notices, hints and the outcome, which float over the stage. The editor has only notices. */
void draw_messages(scene *view, painter *out);
void draw_help(scene *view, painter *out);

/* Writes ticks as minutes and seconds. */
void format_time(char *text, size_t size, int ticks);

#endif
