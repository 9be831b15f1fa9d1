/* Reads what archetypes say about steering. */
#include "movement/traveller.h"

/* The fallbacks serve scripts that have no `steering`, such as those stored in a recording. */
#define SETTING(key, usual, least, most)                                                           \
    FIELD(steering_def, key, FIELD_NUMBER, .fallback = (usual), .min = (least), .max = (most))

static const field FIELDS[] = {
    SETTING(slow_angle, 35, 0, 179),
    SETTING(pivot_angle, 100, 1, 180),
    SETTING(look_ahead, 3, 0.5, 20),
    SETTING(corner_swing, 0.3, 0.01, 10),
    SETTING(wall_gap, 0.15, 0, 2),
    SETTING(braking, 0.4, 0.05, 1),
    SETTING(catch_up, 2.5, 0.1, 60),
    SETTING(hurry, 3, 1, 10),
    SETTING(horizon, 1.5, 0.1, 10),
    SETTING(separation, 0.12, 0, 1),
    SETTING(headway, 0.4, 0.05, 5),
    SETTING(keep_right, 0.75, 0, 1),
    SETTING(brush_speed, 1.6, 0.1, 100),
    SETTING(aside_speed, 0.9, 0, 10),
    SETTING(patience, 1, 0.1, 60),
    SETTING(barge_after, 2.5, 0.1, 60),
    SETTING(weight, 1, 0.01, 1000),
    SETTING(hazard_margin, 0.5, 0.1, 5),
    SETTING(hazard_delay, 0.3, 0, 60),
    SETTING(hazard_speed, 3, 0, 100),
    SETTING(crawl_cost, 3, 0, 1000),
    FIELD(steering_def, avoid_clouds, FIELD_TABLE),
    FIELD(steering_def, ask_game, FIELD_BOOL),
    END_OF_FIELDS,
};

const void *steering_compile(void *self, const definitions *scripts) {
    (void)self;
    const steering_def *all =
        definitions_read_each(scripts, scripts->archetypes, "steering", FIELDS, sizeof *all);
    if (!all) return NULL;
    const steering_def *next = all;
    VALUE_EACH (archetype, scripts->archetypes) {
        if (next->slow_angle >= next->pivot_angle)
            return value_fail(archetype, scripts->in.problem,
                              "steering's slow_angle (%g) must be less than its pivot_angle (%g)",
                              next->slow_angle, next->pivot_angle),
                   NULL;
        if (!expect_map(&scripts->in, next->avoid_clouds)) return NULL;
        VALUE_EACH (kind, next->avoid_clouds) {
            bool shunned;
            if (!definitions_find(scripts, "clouds", "cloud", kind->name, kind) ||
                !field_read(&scripts->in, kind, &(field){"avoid_clouds", .kind = FIELD_BOOL},
                            &shunned))
                return NULL;
        }
        next++;
    }
    return all;
}

void steering_bind(steering *s, int slot) {
    s->travellers.items[slot].manners = &s->rules[s->world->agents.items[slot].archetype_index];
}

void steering_adopt(void *self, const void *rules) {
    steering *s = self;
    s->rules = rules;
    EACH_SLOT (slot, s->world)
        steering_bind(s, slot);
}

const steering_def *steering_manners(const steering *s, agent_id id) {
    return s->travellers.items[slot_of(id)].manners;
}
