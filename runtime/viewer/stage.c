/* The world as the camera sees it. Detail is shed as the crowd in view grows, which keeps both
 * the picture legible and the frame quick. */
#include <math.h>

#include "viewer/captions.h"
#include "viewer/palette.h"
#include "viewer/panels.h"
#include "viewer/terrain.h"

enum { MOST_FIGURES = 500, MOST_WITH_SIGHT = 100, MOST_WITH_OVERLAYS = 400, MOST_LABELLED = 96 };

static const double NEARBY = 12; /* metres from which an agent's overlays reach into view */
static const double LABEL_ZOOM =
    5; /* points a metre from which agents are labelled; things need twice it */
static const float REACH = 40; /* points from which its meter or label does */

typedef struct census {
    figure figures[MOST_FIGURES];
    int count;    /* of those in view that fit above */
    bool crowded; /* there are more */
    int nearby;
    skulk_agent hovered;
} census;

static bool in_view(const camera *eye, const figure *body, float margin) {
    return rect_holds(rect_inset(eye->frame, -margin - body->radius), body->at);
}

static void take_census(scene *view, census *seen) {
    const camera *eye = &view->eye;
    seen->count = seen->nearby = 0;
    seen->crowded = false;
    seen->hovered =
        view->help_open || view->honest || scene_editing(view) || view->aiming || view->by_gamepad
            ? (skulk_agent){0}
            : scene_pointed_at(view);
    for (figure body = {0}; scene_next_figure(view, &body);) {
        seen->nearby += in_view(eye, &body, (float)(NEARBY * eye->zoom));
        if (!in_view(eye, &body, REACH)) continue;
        seen->crowded = seen->count == MOST_FIGURES;
        if (seen->crowded) continue;
        skulk_agent_kit(view->test->world, body.agent, &body.kit);
        seen->figures[seen->count++] = body;
    }
}

static unsigned layers_shown(const scene *view) {
    if (scene_editing(view))
        return SKULK_LAYER_THINGS | SKULK_LAYER_ROUTES | SKULK_LAYER_POSTS | LAYER_LABELS;
    return view->honest ? SKULK_LAYER_THINGS | SKULK_LAYER_SPEECH | LAYER_METERS : view->layers;
}

/* The layers that a crowd leaves room for. */
static unsigned layers_kept(const scene *view, int nearby) {
    unsigned kept = layers_shown(view) & SKULK_LAYER_ALL;
    if (nearby > MOST_WITH_SIGHT) kept &= ~(unsigned)(SKULK_LAYER_SIGHT | SKULK_LAYER_ROUTES);
    if (nearby > MOST_WITH_OVERLAYS) kept &= SKULK_LAYER_THINGS;
    return kept;
}

static overlay ask_for_shapes(const scene *view, const camera *eye, unsigned layers, extent box) {
    skulk_world *world = view->test->world;
    overlay shown = {.eye = eye,
                     .view = view,
                     .selected = view->selected,
                     .player = skulk_world_player(world),
                     .labelled =
                         (layers_shown(view) & LAYER_LABELS) && eye->zoom >= 2 * LABEL_ZOOM};
    if (skulk_world_draw(world, layers, box.min, box.max, &shown.drawing) != SKULK_OK)
        shown.drawing.count = 0;
    for (int i = 0; i < shown.drawing.count; i++)
        shown.has_candidates |= shown.drawing.shapes[i].style == SKULK_STYLE_CANDIDATE;
    return shown;
}

static void draw_map(const scene *view, painter *out, const overlay *shown) {
    skulk_map map;
    skulk_world_map(view->test->world, &map);
    terrain_draw_ground(out, shown->eye, &map);
    overlay_draw(out, shown, DEPTH_SHADE, DEPTH_GROUND);
    terrain_draw_obstacles(out, shown->eye, &map);
    overlay_draw(out, shown, DEPTH_ABOVE, DEPTH_ABOVE);
}

/* The selected agent keeps the layers that a crowd has lost. */
static void draw_selection(const scene *view, painter *out, const camera *eye, unsigned layers) {
    skulk_agent_state selected;
    if (!layers || !scene_agent(view, view->selected, &selected)) return;
    skulk_point at = {selected.x, selected.y};
    overlay shown = ask_for_shapes(view, eye, layers, (extent){at, at});
    shown.selected_only = true;
    overlay_draw(out, &shown, DEPTH_SHADE, DEPTH_AIR);
}

/* The living stand over the dead. */
static void draw_bodies(painter *out, const census *seen) {
    for (int alive = 0; alive <= 1; alive++)
        for (int i = 0; i < seen->count; i++)
            if (seen->figures[i].state.alive == alive) figure_draw(out, &seen->figures[i]);
}

static void draw_crowd(scene *view, painter *out) {
    figure body = {0};
    while (scene_next_figure(view, &body))
        if (in_view(&view->eye, &body, 0)) figure_draw_dot(out, &body);
    if (scene_player(view, &body)) figure_draw(out, &body);
}

static const char *role_of(const overlay *shown, skulk_agent agent) {
    const skulk_drawing *drawing = &shown->drawing;
    for (const skulk_shape *each = drawing->shapes; each < drawing->shapes + drawing->count; each++)
        if (each->style == SKULK_STYLE_ROLE && each->owner.id == agent.id) return each->label;
    return NULL;
}

static void pick_out(scene *view, painter *out, const overlay *shown, skulk_agent agent,
                     label_layout *labels) {
    figure body;
    if (!scene_figure(view, agent, &body)) return;
    body.role = role_of(shown, agent);
    figure_draw_brackets(out, &body, agent.id == view->selected.id ? INK_TEXT : INK_FAINT);
    figure_draw_label(out, &body, true, labels);
}

/* Words are placed in order of importance, and those that find no room are left out. */
static void annotate(scene *view, painter *out, const census *seen, const overlay *shown) {
    label_layout labels = {.frame = view->eye.frame};
    bool few = seen->count <= MOST_LABELLED, metered = layers_shown(view) & LAYER_METERS;
    for (int i = 0; few && i < seen->count; i++)
        figure_take_room(&seen->figures[i], metered, &labels);
    if (scene_editing(view)) {
        captions_draw(out, shown, &labels);
        return;
    }
    if (!view->honest) draw_ghosts(view, out, shown->eye, &labels);
    if (!view->honest) pick_out(view, out, shown, view->selected, &labels);
    if (seen->hovered.id != view->selected.id) pick_out(view, out, shown, seen->hovered, &labels);
    for (int i = 0; few && view->eye.zoom >= LABEL_ZOOM && i < seen->count; i++) {
        figure body = seen->figures[i];
        bool picked = body.agent.id == view->selected.id || body.agent.id == seen->hovered.id;
        if (picked || body.state.playable) continue;
        body.role = role_of(shown, body.agent);
        figure_draw_label(out, &body, layers_shown(view) & LAYER_LABELS, &labels);
    }
    for (int i = 0; metered && !seen->crowded && i < seen->count; i++)
        figure_draw_meter(out, &seen->figures[i]);
    captions_draw(out, shown, &labels);
}

static void draw_carried(scene *view, painter *out) {
    figure body = {0};
    if (!scene_figure(view, view->carried, &body)) return;
    paint_line(out, body.at, view->mouse.at, (pen){INK_SOFT, 1, 4});
    body.at = view->mouse.at;
    figure_draw(out, &body);
}

/* The selected spawn shows its sight, and the probe its view. */
static unsigned layers_for_editor(scene *view) {
    static const double PROBE_RANGE = 40; /* metres */
    const editor *edit = &view->edit;
    const skulk_piece *selected = editor_piece(edit, edit->selected);
    view->selected = selected ? selected->agent : (skulk_agent){0};
    skulk_world_probe(view->test->world, edit->probe, edit->probing ? PROBE_RANGE : 0);
    return SKULK_LAYER_SIGHT;
}

void draw_stage(scene *view, painter *out) {
    camera eye = camera_snapped(&view->eye, out->scale);
    census seen;
    take_census(view, &seen);
    unsigned kept = layers_kept(view, seen.nearby),
             lost = layers_shown(view) & SKULK_LAYER_ALL & ~kept;
    view->thinned = lost != 0;
    if (scene_editing(view)) lost = layers_for_editor(view);
    extent box;
    camera_bounds(&eye, 0, &box.min, &box.max);
    overlay shown = ask_for_shapes(view, &eye, kept, box);

    draw_map(view, out, &shown);
    if (seen.crowded)
        draw_crowd(view, out);
    else
        draw_bodies(out, &seen);
    overlay_draw(out, &shown, DEPTH_AIR, DEPTH_AIR);
    annotate(view, out, &seen, &shown);
    draw_selection(view, out, &eye, lost);
    draw_carried(view, out);
}
