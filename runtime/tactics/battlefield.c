#include "tactics/battlefield.h"

#include "tactics/cover.h"
#include "tactics/posts.h"
#include "world/rules.h"

/* For this many seconds, news of an enemy says where its shots will come from. */
static const double FRESH = 2;

/* An ally who is more metres away than this is in another fight. */
static const double SAME_FIGHT = 100;

bool battlefield_shelters(const battlefield *scene, agent_id id, place at) {
    const world *w = scene->world;
    const fact *target = knowledge_target(scene->knowledge, id);
    int cursor = 0;
    for (const fact *each; (each = knowledge_next_enemy(scene->knowledge, id, &cursor));) {
        bool fresh = w->tick - each->tick <= ticks_from(FRESH);
        if ((fresh || each == target) &&
            !weapons_sheltered(w, world_body(w, id)->def, at, each->at))
            return false;
    }
    return true;
}

static bool is_near(place ally, place here) {
    return place_distance_squared(ally, here) <= SAME_FIGHT * SAME_FIGHT;
}

void battlefield_lines_of_fire(const battlefield *scene, agent_id id, bool with_posts,
                               span_list *lines) {
    const world *w = scene->world;
    place here = world_body(w, id)->position;
    int count;
    lines->count = 0;
    const line_of_fire *raised = weapons_lines_of_fire(scene->weapons, &count);
    for (int i = 0; i < count; i++)
        if (is_near(raised[i].from, here) && world_are_comrades(w, id, raised[i].shooter))
            array_push(w->memory, lines, (span){raised[i].from, raised[i].to});
    if (!with_posts) return;
    const holding *held = posts_holdings(scene->posts, &count);
    for (int i = 0; i < count; i++) {
        agent_id ally = held[i].holder;
        if (held[i].post.peek == PEEK_NONE || !is_near(held[i].post.at, here) ||
            !world_are_comrades(w, id, ally))
            continue;
        const fact *target = knowledge_target(scene->knowledge, ally);
        if (!target) continue;
        array_push(w->memory, lines,
                   (span){cover_peek_place(&held[i].post, world_body(w, ally)->def), target->at});
    }
}
