/* What there is to see in a part of the world. Finding the agents there takes one look at each
 * body's place, and everything dearer is done only for those that are found. */
#include "api/api.h"

static box box_between(skulk_point min, skulk_point max) {
    return (box){{min.x, min.y}, {max.x, max.y}};
}

static const char NO_BOX[] = "the corners of the box must be numbers, not NaN";

/* Infinite ones will do, for a box that holds everything. */
static bool are_corners(skulk_point min, skulk_point max) {
    return !isnan(min.x) && !isnan(min.y) && !isnan(max.x) && !isnan(max.y);
}

/* The first slot from `slot` on whose agent stands in an area; or else the number of slots. */
static int next_slot_in(const world *w, box area, int slot) {
    for (; slot < w->bodies.count; slot++) {
        place at = w->bodies.items[slot].position;
        bool inside = (at.x >= area.min.x) & (at.x <= area.max.x) & (at.y >= area.min.y) &
                      (at.y <= area.max.y);
        if (inside && w->agents.items[slot].id != NOBODY) break;
    }
    return slot;
}

#define EACH_SLOT_IN(slot, w, area)                                                                \
    for (int slot = next_slot_in(w, area, 0); slot < (w)->bodies.count;                            \
         slot = next_slot_in(w, area, slot + 1))

int skulk_world_count_agents(const skulk_world *handle, skulk_point min, skulk_point max,
                             int most) {
    if (!api_usable(handle)) return 0;
    int count = 0;
    EACH_SLOT_IN (slot, handle->sim->world, box_between(min, max))
        if (++count >= most) break;
    return count;
}

static skulk_speck speck_of(const skulk_world *handle, int slot) {
    const world *w = handle->sim->world;
    const agent *a = &w->agents.items[slot];
    const body *b = &w->bodies.items[slot];
    skulk_footing footing = {0};
    if (w->storeys) skulk_agent_footing(handle, (skulk_agent){a->id}, &footing);
    return (skulk_speck){.agent = {a->id},
                         .faction = a->faction,
                         .at = {b->position.x, b->position.y, b->position.z},
                         .storeys = footing.storeys,
                         .velocity = {b->velocity.x, b->velocity.y},
                         .radius = b->def->radius,
                         .color = world_archetype(w, a->id)->look.color,
                         .alive = b->alive};
}

static void list_specks(skulk_world *handle, box area) {
    const world *w = handle->sim->world;
    handle->specks.count = 0;
    EACH_SLOT_IN (slot, w, area)
        array_push(&handle->memory, &handle->specks, speck_of(handle, slot));
}

skulk_status skulk_world_specks(skulk_world *handle, skulk_point min, skulk_point max,
                                const skulk_speck **specks, int *count) {
    if (!specks || !count) return api_refuse(handle, "there is nowhere to put the specks");
    *count = 0;
    if (!are_corners(min, max)) return api_refuse(handle, NO_BOX);
    /* Volatile, as whatever lives across a setjmp must be. */
    const box *volatile area = &(box){{min.x, min.y}, {max.x, max.y}};
    API_ENTER(handle);
    list_specks(handle, *area);
    *specks = handle->specks.items;
    *count = handle->specks.count;
    return api_leave(handle, SKULK_OK);
}

static void choose_agents(canvas *out, const world *w, const skulk_frame *frame) {
    out->slots.count = 0;
    if (frame->only.id) {
        if (world_has(w, frame->only.id))
            array_push(out->memory, &out->slots, slot_of(frame->only.id));
    } else if (frame->reach == INFINITY) {
        EACH_SLOT (slot, w)
            array_push(out->memory, &out->slots, slot);
    } else {
        vec2 margin = {frame->reach, frame->reach};
        box area = {vec2_sub(out->view.min, margin), vec2_add(out->view.max, margin)};
        EACH_SLOT_IN (slot, w, area)
            array_push(out->memory, &out->slots, slot);
    }
}

skulk_status skulk_world_draw_frame(skulk_world *handle, const skulk_frame *frame,
                                    skulk_drawing *drawing) {
    if (!frame || !drawing) return api_refuse(handle, "there is nowhere to put the drawing");
    if (!are_corners(frame->min, frame->max)) return api_refuse(handle, NO_BOX);
    API_ENTER(handle);
    canvas *out = &handle->canvas;
    out->layers = frame->layers;
    out->view = box_between(frame->min, frame->max);
    out->grain = frame->grain;
    choose_agents(out, handle->sim->world, frame);
    sim_draw(handle->sim, out);
    *drawing = (skulk_drawing){out->shapes.items, out->shapes.count};
    return api_leave(handle, SKULK_OK);
}

skulk_status skulk_world_draw(skulk_world *handle, unsigned layers, skulk_point min,
                              skulk_point max) {
    return skulk_world_draw_frame(handle, &(skulk_frame){layers, min, max, .reach = INFINITY},
                                  &(skulk_drawing){0});
}

bool skulk_world_shape(const skulk_world *handle, int index, skulk_shape *out) {
    return api_usable(handle) && !handle->drawing && index >= 0 &&
           index < handle->canvas.shapes.count &&
           sized_write(&SIZED_SHAPE, out, &handle->canvas.shapes.items[index]);
}

int skulk_shape_color(const skulk_shape *given) {
    skulk_shape shape;
    if (!sized_read(&SIZED_SHAPE, given, &shape)) return 0;
    const skulk_styling *styling = skulk_styling_of(shape.style);
    return skulk_styling_apply(styling ? styling : skulk_styling_of(SKULK_STYLE_SKETCH), &shape)
        .color;
}
