#include "tools/cli/cast.h"

#include "tools/cli/result.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct skill_time {
    char *skill;
    int ticks;
} skill_time;

typedef struct cast_member {
    uint32_t id;
    bool present;
    double x, y, travelled;
    skill_time *skills;
    int skill_count;
} cast_member;

static int by_id(const void *a, const void *b) {
    uint32_t first = ((const cast_member *)a)->id, second = ((const cast_member *)b)->id;
    return (first > second) - (first < second);
}

static cast_member *find(cast_member *members, int count, skulk_agent agent) {
    cast_member key = {.id = agent.id};
    return count ? bsearch(&key, members, count, sizeof key, by_id) : NULL;
}

static cast_member *join(cast *all, skulk_agent agent, const skulk_agent_state *state) {
    if (all->count == all->capacity) {
        all->capacity = 2 * all->capacity + 16;
        all->members = resize(all->members, all->capacity, sizeof *all->members);
    }
    all->members[all->count] = (cast_member){.id = agent.id, .x = state->x, .y = state->y};
    return &all->members[all->count++];
}

static void forget(cast_member *member) {
    for (int i = 0; i < member->skill_count; i++)
        free(member->skills[i].skill);
    free(member->skills);
}

static skill_time *time_in(cast_member *member, const char *skill) {
    for (int i = 0; i < member->skill_count; i++)
        if (strcmp(member->skills[i].skill, skill) == 0) return &member->skills[i];
    member->skills = resize(member->skills, member->skill_count + 1, sizeof *member->skills);
    member->skills[member->skill_count] = (skill_time){copy_text(skill), 0};
    return &member->skills[member->skill_count++];
}

static void follow(cast_member *member, const skulk_agent_state *state, int ticks) {
    double across = state->x - member->x, down = state->y - member->y;
    member->present = true;
    member->travelled += sqrt(across * across + down * down);
    member->x = state->x;
    member->y = state->y;
    if (state->skill && ticks > 0) time_in(member, state->skill)->ticks += ticks;
}

static void forget_the_absent(cast *all) {
    int kept = 0;
    for (int i = 0; i < all->count; i++) {
        cast_member member = all->members[i];
        if (!member.present) {
            forget(&member);
            continue;
        }
        member.present = false;
        all->members[kept++] = member;
    }
    all->count = kept;
}

/* Moves on to the next agent and reads its state. False past the last. */
static bool next_agent(skulk_world *world, skulk_agent *agent, skulk_agent_state *state) {
    *agent = skulk_world_next_agent(world, *agent);
    state->size = sizeof *state;
    return agent->id && skulk_agent_get(world, *agent, state) == SKULK_OK;
}

void cast_observe(cast *all, skulk_world *world, int ticks) {
    int sorted = all->count;
    skulk_agent_state state;
    for (skulk_agent agent = {0}; next_agent(world, &agent, &state);) {
        cast_member *member = find(all->members, sorted, agent);
        follow(member ? member : join(all, agent, &state), &state, ticks);
    }
    if (all->count > sorted) qsort(all->members, all->count, sizeof *all->members, by_id);
    forget_the_absent(all);
}

static json_t *skill_seconds(const cast_member *member) {
    json_t *seconds = json_object();
    for (int i = 0; i < member->skill_count; i++)
        json_put(seconds, member->skills[i].skill,
                 json_thousandths((double)member->skills[i].ticks / SKULK_TICKS_PER_SECOND));
    return seconds;
}

static json_t *member_json(const cast_member *member, const skulk_agent_state *state) {
    json_t *object = json_object();
    json_object_set_new(object, "name", json_text(state->name));
    json_object_set_new(object, "archetype", json_text(state->archetype));
    json_object_set_new(object, "x", json_thousandths(state->x));
    json_object_set_new(object, "y", json_thousandths(state->y));
    json_object_set_new(object, "skill", json_text(state->skill));
    json_object_set_new(object, "alive", json_boolean(state->alive));
    json_object_set_new(object, "unconscious", json_boolean(state->unconscious));
    json_object_set_new(object, "travelled", json_thousandths(member->travelled));
    json_object_set_new(object, "skill_seconds", skill_seconds(member));
    return object;
}

json_t *cast_json(const cast *all, skulk_world *world) {
    json_t *list = json_array();
    skulk_agent_state state;
    for (skulk_agent agent = {0}; next_agent(world, &agent, &state);) {
        const cast_member *member = find(all->members, all->count, agent);
        if (member) json_array_append_new(list, member_json(member, &state));
    }
    return list;
}

void cast_free(cast *all) {
    for (int i = 0; i < all->count; i++)
        forget(&all->members[i]);
    free(all->members);
}
