#include "tools/cli/difference.h"

#include "skulk/tools.h"

#include <string.h>

typedef struct pair {
    skulk_world *recorded, *changed;
    skulk_agent then, now;
    skulk_agent_state was, is;
} pair;

static bool words_agree(const char *key, const char *was, const char *is, skulk_error *what) {
    if (!was) was = "none";
    if (!is) is = "none";
    return strcmp(was, is) == 0 || complain(what, "%s: %s, where it was %s", key, is, was);
}

static bool numbers_agree(const char *key, double was, double is, skulk_error *what) {
    return was == is || complain(what, "%s: %.8g, where it was %.8g", key, is, was);
}

static bool look_alike(const pair *both, skulk_error *what) {
    const skulk_agent_state *was = &both->was, *is = &both->is;
    return words_agree("skill", was->skill, is->skill, what) &&
           words_agree("state", was->state, is->state, what) &&
           numbers_agree("health", was->health, is->health, what) &&
           numbers_agree("x", was->x, is->x, what) && numbers_agree("y", was->y, is->y, what) &&
           numbers_agree("facing", was->facing, is->facing, what) &&
           numbers_agree("gaze", was->gaze, is->gaze, what) &&
           numbers_agree("awareness", was->awareness, is->awareness, what);
}

static bool rows_agree(const pair *both, skulk_topic topic, skulk_error *what) {
    skulk_row was = {.size = sizeof was}, is = {.size = sizeof is};
    int before, after;
    skulk_agent_explain(both->recorded, both->then, topic, &before);
    skulk_agent_explain(both->changed, both->now, topic, &after);
    for (int i = 0; i < before || i < after; i++) {
        if (!skulk_world_row(both->recorded, i, &was)) was.key = was.text = "";
        if (!skulk_world_row(both->changed, i, &is))
            return complain(what, "%s is missing", was.key);
        if (i >= before || strcmp(was.key, is.key) != 0)
            return !was.text || !*was.key ? complain(what, "%s is new", is.key)
                                          : complain(what, "%s is missing", was.key);
        if (!words_agree(is.key, was.text, is.text, what)) return false;
    }
    return true;
}

static bool think_alike(const pair *both, skulk_error *what) {
    return rows_agree(both, SKULK_TOPIC_DATA, what) && rows_agree(both, SKULK_TOPIC_SENSES, what);
}

static bool find(pair both, bool (*agree)(const pair *, skulk_error *), difference *found) {
    *found = (difference){0};
    both.was.size = both.is.size = sizeof both.is;
    for (;;) {
        both.then = skulk_world_next_agent(both.recorded, both.then);
        both.now = skulk_world_next_agent(both.changed, both.now);
        if (!both.then.id && !both.now.id) return false;
        if (both.then.id) skulk_agent_get(both.recorded, both.then, &both.was);
        if (both.now.id) skulk_agent_get(both.changed, both.now, &both.is);
        bool same = both.then.id == both.now.id;
        if (same && agree(&both, &found->what)) continue;
        bool gone = both.then.id && !skulk_world_find_agent(both.changed, both.was.name).id;
        if (!same) complain(&found->what, gone ? "it is missing" : "it is new");
        found->agent = gone || !both.now.id ? both.was.name : both.is.name;
        return true;
    }
}

bool difference_in_sight(skulk_world *recorded, skulk_world *changed, difference *found) {
    return find((pair){.recorded = recorded, .changed = changed}, look_alike, found);
}

bool difference_in_mind(skulk_world *recorded, skulk_world *changed, difference *found) {
    return find((pair){.recorded = recorded, .changed = changed}, think_alike, found);
}
