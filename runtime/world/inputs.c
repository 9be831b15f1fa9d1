#include "world/inputs.h"

#include "world/agents.h"
#include "world/space.h"

#include <string.h>

static const char *const BUTTON_WORDS[] = {"action", "held", NULL};

/* The first is also the short form. */
static const field BUTTON_FIELDS[] = {
    FIELD(button_def, kind, FIELD_ENUM, .words = BUTTON_WORDS),
    FIELD(button_def, key, FIELD_VALUE),
    FIELD(button_def, pad, FIELD_VALUE),
    FIELD(button_def, toggle_key, FIELD_VALUE),
    FIELD(button_def, toggle_pad, FIELD_VALUE),
    FIELD(button_def, doc, FIELD_VALUE),
    FIELD(button_def, aimed, FIELD_BOOL),
    FIELD(button_def, repeats, FIELD_BOOL),
    FIELD(button_def, hint, FIELD_BOOL),
    END_OF_FIELDS,
};

typedef struct input_rules {
    const value *list;
    const button_def *buttons; /* in the order of `list` */
} input_rules;

struct inputs {
    world *world;
    const input_rules *rules;
    ARRAY(input) slots; /* only as far as the last that has had input, which few ever do */
};

/* Metres from a pointer within which a body counts as under it. */
static const double POINTER_REACH = 1;

static const input NO_INPUT = {.aim = {NAN, NAN, NAN}};

#define AXIS_FIELDS                                                                                \
    FIELD_AS("move_x", input, move.x, FIELD_NUMBER),                                               \
        FIELD_AS("move_y", input, move.y, FIELD_NUMBER),                                           \
        FIELD_AS("aim_x", input, aim.x, FIELD_NUMBER, .fallback = NAN),                            \
        FIELD_AS("aim_y", input, aim.y, FIELD_NUMBER, .fallback = NAN),                            \
        FIELD_AS("aim_z", input, aim.z, FIELD_NUMBER, .fallback = NAN)

static const field STICK_FIELDS[] = {AXIS_FIELDS, END_OF_FIELDS};

static const field INPUT_FIELDS[] = {
    FIELD(input, present, FIELD_BOOL),
    AXIS_FIELDS,
    ARRAY_FIELD(input, held, NAME_ITEMS),
    END_OF_FIELDS,
};

inputs *inputs_create(world *w) {
    inputs *all = NEW(w->memory, inputs);
    all->world = w;
    return all;
}

const input *inputs_of(const inputs *all, agent_id id) {
    return slot_of(id) < all->slots.count ? &all->slots.items[slot_of(id)] : &NO_INPUT;
}

static input *input_to_change(inputs *all, int slot) {
    while (all->slots.count <= slot)
        array_push(all->world->memory, &all->slots, NO_INPUT);
    return &all->slots.items[slot];
}

static bool check_key(const inputs *all, const reader *in, const value *entry) {
    for (const field *axis = STICK_FIELDS; axis->key; axis++)
        if (strcmp(axis->key, entry->name) == 0) return true;
    bool down;
    if (value_get(all->rules->list, entry->name))
        return field_read(in, entry, &(field){.kind = FIELD_BOOL}, &down);

    suggestion hint = {.typed = entry->name};
    for (const field *axis = STICK_FIELDS; axis->key; axis++)
        suggestion_offer(&hint, axis->key);
    VALUE_EACH (button, all->rules->list)
        suggestion_offer(&hint, button->name);
    value_fail(entry, in->problem, "there is no input \"%s\".", entry->name);
    return suggestion_append(&hint, in->problem);
}

static bool is_down(const inputs *all, const value *entry, button_kind kind) {
    int index = value_index(all->rules->list, entry->name);
    return index >= 0 && all->rules->buttons[index].kind == kind && entry->truth;
}

static bool read_input(const inputs *all, const reader *in, const value *table, input *out) {
    if (!expect_map(in, table) || !record_read_some(in, table, STICK_FIELDS, out)) return false;
    if (!isnan(out->aim.x) != !isnan(out->aim.y))
        return value_fail(table, in->problem, "give both aim_x and aim_y, or neither");
    if (fabs(out->aim.x) > FARTHEST_POINT || fabs(out->aim.y) > FARTHEST_POINT)
        return value_fail(table, in->problem, "aim_x and aim_y must be from %d to %d, not (%g, %g)",
                          -FARTHEST_POINT, FARTHEST_POINT, out->aim.x, out->aim.y);
    VALUE_EACH (entry, table)
        if (!check_key(all, in, entry)) return false;
    out->move = vec2_limit(out->move, 1);
    return true;
}

/* A pointer on a screen has no height. It means whoever is in view under it, or else the floor that
 * is seen there from above the agent's own. */
static double height_of_pointer(world *w, agent_id id, vec2 pointer) {
    const body *own = world_body(w, id);
    double nearest = POINTER_REACH, z = space_floor(w, place_at(pointer, own->position.z)).z;
    for (int slot = 0; slot < w->bodies.count; slot++) {
        const body *b = &w->bodies.items[slot];
        double gap = vec2_distance(place_xy(b->position), pointer);
        if (gap >= nearest || b == own || !b->alive || b->kind == BODY_NONE ||
            !space_clear(w, (space_line){own->position, b->position, own->def->eye, body_eye(b)},
                         RAY_SIGHT))
            continue;
        nearest = gap;
        z = b->position.z;
    }
    return z;
}

bool inputs_set(inputs *all, const reader *in, agent_id id, const value *table) {
    world *w = all->world;
    input next = {.present = table != NULL};
    if (!read_input(all, in, table, &next)) return false;
    if (isnan(next.aim.z) && !isnan(next.aim.x))
        next.aim.z = height_of_pointer(w, id, place_xy(next.aim));
    input *own = input_to_change(all, slot_of(id));
    next.held = own->held;
    next.held.count = 0;
    /* In the order of inputs.lua, so that the order they were given in leaves no trace. */
    VALUE_EACH (button, all->rules->list) {
        const value *entry = value_get(table, button->name);
        if (entry && is_down(all, entry, BUTTON_HELD))
            array_push(w->memory, &next.held, world_name(w, entry->name));
    }
    *own = next;

    event news = {world_name(w, "input"), .agent = id, .at = world_body(w, id)->position};
    event_list_add(&w->pending, news, NULL);
    /* An action carries its own aim: a later input may replace this one before the next tick. */
    news.amount = !isnan(next.aim.x);
    if (news.amount > 0) news.at = next.aim;
    VALUE_EACH (entry, table) {
        if (!is_down(all, entry, BUTTON_ACTION)) continue;
        news.kind = world_name(w, entry->name);
        event_list_add(&w->pending, news, NULL);
    }
    return true;
}

static bool read_button(const reader *in, const value *entry, button_def *out) {
    out->entry = entry;
    if (entry->type != VALUE_TABLE) return field_read(in, entry, BUTTON_FIELDS, &out->kind);
    if (!record_read(in, entry, BUTTON_FIELDS, out)) return false;
    const value **texts[] = {&out->key, &out->pad, &out->toggle_key, &out->toggle_pad, &out->doc};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        const value *given = *texts[i];
        if (!given || given->type == VALUE_STRING) continue;
        if (given->type != VALUE_BOOL || given->truth)
            return value_fail(given, in->problem, "\"%s\" must be a string or false, not %s",
                              given->name, value_type_name(given->type));
        *texts[i] = NULL;
    }
    return true;
}

static const void *compile(void *self, const definitions *scripts) {
    (void)self;
    input_rules *rules = ARENA_NEW(scripts->pool, input_rules, 1);
    rules->list = value_get(scripts->modules, "inputs");
    if (!expect_map(&scripts->in, rules->list)) return NULL;
    button_def *next = ARENA_NEW(scripts->pool, button_def, value_count(rules->list));
    rules->buttons = next;
    VALUE_EACH (entry, rules->list)
        if (!read_button(&scripts->in, entry, next++)) return NULL;
    return rules;
}

const button_def *inputs_buttons(const inputs *all, int *count) {
    *count = value_count(all->rules->list);
    return all->rules->buttons;
}

static void adopt(void *self, const void *rules) {
    ((inputs *)self)->rules = rules;
}

static void agent_added(void *self, agent_id id, const spawn *from) {
    (void)from;
    inputs *all = self;
    if (slot_of(id) >= all->slots.count) return;
    array_free(all->world->memory, &all->slots.items[slot_of(id)].held);
    all->slots.items[slot_of(id)] = NO_INPUT;
}

static void save(void *self, writer *out) {
    const inputs *all = self;
    write_table(out, "slots");
    EACH_SLOT (slot, all->world)
        record_write(out, NULL, INPUT_FIELDS, inputs_of(all, all->world->agents.items[slot].id));
    write_end(out);
}

static bool load(void *self, const reader *in, const value *saved) {
    inputs *all = self;
    const value *slots = value_get(saved, "slots");
    if (!world_expect_slots(all->world, in, slots)) return false;
    const value *entry = value_first(slots);
    EACH_SLOT (slot, all->world) {
        bool blank = value_is(entry, VALUE_TABLE) && entry->count == 0;
        if (!blank && !record_read(in, entry, INPUT_FIELDS, input_to_change(all, slot)))
            return false;
        entry = entry->next;
    }
    return true;
}

static void describe(void *self, agent_id id, writer *out) {
    record_write_fields(out, INPUT_FIELDS, inputs_of(self, id));
}

static bool set_input(void *self, const reader *in, const value *arguments) {
    inputs *all = self;
    agent_id id;
    return agents_read(all->world, in, arguments, "agent", true, &id) &&
           inputs_set(all, in, id, value_get(arguments, "input"));
}

static const command_type COMMANDS[] = {{"input", set_input}, {NULL, NULL}};

static const char *const EVENTS[] = {"input", NULL};

const system_type INPUTS_SYSTEM = {
    .name = "inputs",
    .save = save,
    .load = load,
    .describe = describe,
    .compile = compile,
    .adopt = adopt,
    .agent_added = agent_added,
    .commands = COMMANDS,
    .events = EVENTS,
};
