/* A world with bodies and the three movement systems, and nothing else. */
#ifndef SKULK_TESTS_STAGE_H
#define SKULK_TESTS_STAGE_H

#include "movement/body_glitches.h"
#include "movement/motion.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define WALK 1.4
#define RUN 4.5

#define assert_between(number, low, high)                                                          \
    do {                                                                                           \
        double actual = (number);                                                                  \
        if (!(actual >= (low) && actual <= (high)))                                                \
            fail_msg("%s is %g, not from %g to %g", #number, actual, (double)(low),                \
                     (double)(high));                                                              \
    } while (0)

static const body_def PERSON = {.kind = BODY_MOBILE,
                                .radius = 0.3,
                                .acceleration = 10,
                                .turn_rate = 300,
                                .gaze_rate = 400,
                                .gaze_limit = 75};
static const body_def PLAYER = {.kind = BODY_MOBILE,
                                .radius = 0.3,
                                .acceleration = 25,
                                .turn_rate = 720,
                                .gaze_rate = 400,
                                .gaze_limit = 75};

static const system_type *const STAGE_SYSTEMS[] = {&STEERING_SYSTEM, &MOTION_SYSTEM,
                                                   &BODY_GLITCHES_SYSTEM};

typedef struct stage {
    memory memory;
    names names;
    world *world;
    steering *steering;
    void *systems[COUNT_OF(STAGE_SYSTEMS)];
} stage;

#define STAGE_CALL(s, hook, ...)                                                                   \
    for (int each = 0; each < COUNT_OF(STAGE_SYSTEMS); each++)                                     \
        if (STAGE_SYSTEMS[each]->hook) STAGE_SYSTEMS[each]->hook((s)->systems[each], __VA_ARGS__)

/* '#' is wall and '.' is floor. */
static inline stage *stage_sized(const void *symbols, int width, int height, double cell_size) {
    stage *s = calloc(1, sizeof *s);
    s->names.text.memory = &s->memory;
    s->world = world_create(&s->memory, &s->names);
    terrain legend[256] = {
        ['.'] = {.known = true}, ['#'] = {true, true, true, .height = FULL_HEIGHT}};
    s->world->grid =
        grid_create(&s->memory, &(grid_def){width, height, cell_size, symbols, .legend = legend});
    s->systems[0] = s->steering = steering_create(s->world);
    value *archetypes = value_new_table(&s->world->keep, NULL);
    value_append(archetypes, value_new_table(&s->world->keep, "usual"));
    problem why;
    definitions usual = {
        {&s->memory, &s->names, .problem = &why}, &s->world->keep, .archetypes = archetypes};
    STEERING_SYSTEM.adopt(s->steering, STEERING_SYSTEM.compile(s->steering, &usual));
    s->systems[1] = motion_create(s->world, s->steering);
    s->systems[2] = body_glitches_create(s->world, s->steering);
    return s;
}

/* From rows that each end in a newline. */
static inline stage *stage_scaled(const char *rows, double cell_size) {
    int width = (int)strcspn(rows, "\n"), height = (int)strlen(rows) / (width + 1);
    char *symbols = malloc(strlen(rows));
    for (int y = 0; y < height; y++)
        memcpy(symbols + (ptrdiff_t)y * width, rows + (ptrdiff_t)y * (width + 1), (size_t)width);
    stage *s = stage_sized(symbols, width, height, cell_size);
    free(symbols);
    return s;
}

static inline stage *stage_of(const char *rows) {
    return stage_scaled(rows, 1);
}

static inline stage *stage_open(int width, int height) {
    size_t size = (size_t)width * (size_t)height;
    char *symbols = memset(malloc(size), '.', size);
    stage *s = stage_sized(symbols, width, height, 1);
    free(symbols);
    return s;
}

static inline void stage_free(stage *s) {
    memory_release(&s->memory);
    free(s);
}

static inline body *body_of(const stage *s, agent_id id) {
    return world_body(s->world, id);
}

static inline agent_id agent_in(const stage *s, int slot) {
    return s->world->agents.items[slot].id;
}

static inline void stage_make_room(stage *s, int slots) {
    array_extend(&s->memory, &s->world->agents, slots);
    array_extend(&s->memory, &s->world->bodies, slots);
    array_extend(&s->memory, &s->world->intents, slots);
}

static inline agent_id stage_add(stage *s, const body_def *def, double x, double y) {
    world *w = s->world;
    int slot = 0;
    while (slot < w->agents.count && w->agents.items[slot].id != NOBODY)
        slot++;
    stage_make_room(s, slot + 1);
    agent *added = &w->agents.items[slot];
    added->id = (agent_id)++added->generation << 16 | (agent_id)slot;
    w->bodies.items[slot] =
        (body){.position = {x, y, 0}, .def = def, .kind = def->kind, .alive = true};
    w->population++;
    STAGE_CALL(s, agent_added, added->id, NULL);
    return added->id;
}

static inline void stage_remove(stage *s, agent_id id) {
    STAGE_CALL(s, agent_removed, id);
    *body_of(s, id) = (body){0};
    world_agent(s->world, id)->id = NOBODY;
    s->world->population--;
}

static inline void stage_teleport(stage *s, agent_id id, double x, double y) {
    body_of(s, id)->position = (place){x, y, 0};
    body_of(s, id)->velocity = (vec2){0, 0};
    STAGE_CALL(s, agent_moved, id);
}

static inline void stage_set(stage *s, int x, int y, char symbol) {
    grid_set(s->world->grid, (cell){x, y}, (uint8_t)symbol);
    STAGE_CALL(s, cell_changed, (cell){x, y});
}

static inline void stage_step(stage *s) {
    s->world->tick++;
    for (int i = 0; i < COUNT_OF(STAGE_SYSTEMS); i++)
        STAGE_SYSTEMS[i]->step(s->systems[i]);
}

static inline void stage_run(stage *s, double seconds) {
    for (int ticks = ticks_from(seconds); ticks > 0; ticks--)
        stage_step(s);
}

static inline void stage_go(stage *s, agent_id id, double x, double y, double speed) {
    place nearest;
    assert_true(steering_go(s->steering, id, (destination){{x, y, 0}, speed, 0, false}, &nearest));
}

static inline bool stage_anyone_going(const stage *s) {
    EACH_SLOT (slot, s->world)
        if (steering_status(s->steering, agent_in(s, slot)) == TRAVEL_GOING) return true;
    return false;
}

/* How many events of a kind an agent has had; with nobody, how many all have had. */
static inline int stage_events(const stage *s, const char *kind, agent_id id) {
    int count = 0;
    ARRAY_EACH (const event, e, &s->world->log.events)
        count += strcmp(e->kind, kind) == 0 && (id == NOBODY || e->agent == id);
    return count;
}

static inline void assert_no_glitches(const stage *s) {
    ARRAY_EACH (const event, e, &s->world->log.events)
        if (strcmp(e->kind, "glitch") == 0)
            fail_msg("slot %d: %s at (%g, %g)", slot_of(e->agent), e->detail, e->at.x, e->at.y);
}

/* Runs until nobody is going anywhere, which must be within `seconds` and with no glitch. */
static inline void stage_finish(stage *s, double seconds) {
    for (int ticks = ticks_from(seconds); ticks > 0 && stage_anyone_going(s); ticks--)
        stage_step(s);
    assert_no_glitches(s);
    assert_false(stage_anyone_going(s));
}

static inline double distance_to(const stage *s, agent_id id, double x, double y) {
    return place_distance(body_of(s, id)->position, (place){x, y, 0});
}

/* The systems' state, in the stage's own memory. */
static inline writer stage_save(stage *s) {
    writer out = {.memory = &s->memory};
    write_table(&out, NULL);
    for (int i = 0; i < COUNT_OF(STAGE_SYSTEMS); i++) {
        write_table(&out, STAGE_SYSTEMS[i]->name);
        if (STAGE_SYSTEMS[i]->save) STAGE_SYSTEMS[i]->save(s->systems[i], &out);
        write_end(&out);
    }
    write_end(&out);
    return out;
}

/* A new stage with the map and bodies of `from`, and the systems' state from `saved`; or NULL if
 * that is refused. */
static inline stage *stage_restore(const stage *from, const writer *saved) {
    const world *old = from->world;
    const grid *map = old->grid;
    stage *s = stage_sized(map->symbols, map->width, map->height, map->cell_size);
    stage_make_room(s, old->agents.count);
    for (int slot = 0; slot < old->agents.count; slot++) {
        s->world->agents.items[slot] = old->agents.items[slot];
        s->world->bodies.items[slot] = old->bodies.items[slot];
        s->world->intents.items[slot] = old->intents.items[slot];
    }
    s->world->tick = old->tick;
    s->world->population = old->population;

    arena pool = {.memory = &s->memory};
    problem why;
    reader in = {.memory = &s->memory, .names = &s->names, .problem = &why};
    const value *tree = value_decode(&pool, saved->bytes, saved->size);
    bool loaded = tree != NULL;
    for (int i = 0; loaded && i < COUNT_OF(STAGE_SYSTEMS); i++) {
        const system_type *type = STAGE_SYSTEMS[i];
        loaded = !type->load || type->load(s->systems[i], &in, value_get(tree, type->name));
    }
    if (loaded) return s;
    stage_free(s);
    return NULL;
}

#endif
