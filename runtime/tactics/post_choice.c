#include "tactics/post_choice.h"

#include "tactics/ray_fans.h"
#include "world/footing.h"
#include "world/rules.h"
#include "world/space.h"

typedef struct selector_rules {
    const value *list;
    const selector *selectors;
} selector_rules;

enum { MOST_SHOWN = 4 };

typedef struct question {
    name selector, criteria[MOST_CRITERIA];
    int tick;
    place focus;
    bool by_rays;
    shortlist list;
} question;

struct post_choice {
    post_tools tools;
    const selector_rules *rules;
    flood *around_focus;
    post_list found;

    /* For tools: the watched agent's latest use of each of a few selectors, the newest first. */
    agent_id shown_for;
    ARRAY(question) shown;
};

post_choice *post_choice_create(const battlefield *scene, reach *walks, costed_paths *paths,
                                const callbacks *scripts) {
    post_choice *all = NEW(scene->world->memory, post_choice);
    all->tools = (post_tools){scene, walks, paths, scripts, .lines = {0}};
    all->around_focus = flood_create(scene->world->memory);
    return all;
}

/* ---- Candidates ---- */

/* Keeps the list in order of distance from the focus, and no longer than `most`. */
static void offer(shortlist *list, int most, place focus, post offered) {
    double distance = place_distance_squared(offered.at, focus);
    int i = list->count;
    if (list->count < most) list->count++;
    for (; i > 0 && place_distance_squared(list->items[i - 1].post.at, focus) > distance; i--)
        if (i < most) list->items[i] = list->items[i - 1];
    if (i < most) list->items[i] = (candidate){.post = offered};
}

/* Cover that faces away cannot protect, and would fill half the list. */
static bool is_worth_scoring(const post_query *query, const selector *how, const post *spot) {
    if (place_distance(spot->at, query->focus) > how->radius) return false;
    return spot->peek == PEEK_NONE || !how->wants_protection ||
           vec2_dot(vec2_from_angle(spot->facing), place_sub(query->target, spot->at)) > 0;
}

static void add_fixed_posts(post_choice *all, const post_query *query, const selector *how,
                            shortlist *list) {
    world *w = all->tools.scene->world;
    all->found.count = 0;
    ARRAY_EACH (const post, each, &w->entities.posts)
        if (how->posts == POSTS_ANY || (each->peek == PEEK_NONE) == (how->posts == POSTS_OPEN))
            array_push(w->memory, &all->found, *each);
    if (how->posts != POSTS_OPEN)
        w->work +=
            cover_find(w, world_body(w, query->agent)->def, query->focus, how->radius, &all->found);
    int most = how->posts == POSTS_ANY ? (how->candidates + 1) / 2 : how->candidates;
    ARRAY_EACH (const post, each, &all->found)
        if (is_worth_scoring(query, how, each)) offer(list, most, query->focus, *each);
}

/* Open posts are spread evenly over the floor that is a short walk from the focus; or, if the
 * agent cannot get to the focus, from the nearest place that it can. */
static void add_open_posts(post_choice *all, const post_query *query, const selector *how,
                           shortlist *list) {
    world *w = all->tools.scene->world;
    ways over;
    foothold here, origin;
    if (!reach_footing(w, query->agent, &over, &here) ||
        !ways_nearest(over, query->focus, &here, &origin, &w->work))
        return;
    w->work += flood_run(all->around_focus, over, origin, how->radius);
    int count = flood_count(all->around_focus),
        wanted = min_int(how->candidates - list->count, count);
    for (int i = 0; i < wanted; i++) {
        place at =
            ways_place(over, flood_node(all->around_focus, (int)((int64_t)i * count / wanted)));
        list->items[list->count++] =
            (candidate){.post = {at, vec2_angle(place_sub(query->focus, at)), PEEK_NONE}};
    }
}

static void add_fan_posts(post_choice *all, const post_query *query, const selector *how,
                          shortlist *list) {
    world *w = all->tools.scene->world;
    fan shape = {space_floor(w, query->focus),
                 query->facing,
                 how->inner,
                 how->radius,
                 how->arc,
                 how->posts == POSTS_FAN ? how->rays : how->candidates};
    all->found.count = 0;
    if (how->posts == POSTS_FAN)
        w->work += fan_cover(w, world_body(w, query->agent)->def, &shape, &all->found);
    else
        fan_follow_points(w->memory, &shape, &all->found);
    ARRAY_EACH (post, each, &all->found) {
        each->at = point_place(world_grid_at(w, shape.hub), place_xy(each->at));
        offer(list, how->candidates, query->focus, *each);
    }
}

static bool is_fan(const selector *how) {
    return how->posts == POSTS_FOLLOW || how->posts == POSTS_FAN;
}

/* ---- Choosing ---- */

static bool is_first_of_its_name(const selector *how, const criterion *which) {
    for (const criterion *each = how->criteria; each < which; each++)
        if (each->name == which->name) return false;
    return true;
}

static bool explain(const selector *how, const shortlist *list, problem *reason) {
    if (list->count == 0)
        return problem_set(reason, NULL, 0,
                           how->posts == POSTS_COVER || how->posts == POSTS_FAN
                               ? "there is no cover within %g m"
                               : "there is nowhere to stand within %g m",
                           how->radius);
    problem_set(reason, NULL, 0, "all %d posts were vetoed:", list->count);
    const char *joint = "";
    for (const criterion *each = how->criteria; each < how->criteria + how->criterion_count;
         each++) {
        int vetoes = 0;
        for (int i = 0; i < list->count; i++)
            vetoes += list->items[i].veto == each->name;
        if (vetoes == 0 || !is_first_of_its_name(how, each)) continue;
        problem_append(reason, "%s %d by \"%s\"", joint, vetoes, each->name);
        joint = ",";
    }
    return false;
}

const selector *post_choice_selector(const post_choice *all, const char *id, problem *out) {
    if (!value_find(all->rules->list, "selector", id, NULL, out)) return NULL;
    return &all->rules->selectors[value_index(all->rules->list, id)];
}

static void remember(post_choice *all, const selector *how, place focus, const shortlist *list) {
    const world *w = all->tools.scene->world;
    if (all->shown_for != w->watched) all->shown.count = 0;
    all->shown_for = w->watched;
    int index = 0;
    while (index < min_int(all->shown.count, MOST_SHOWN - 1) &&
           all->shown.items[index].selector != how->id)
        index++;
    array_extend(w->memory, &all->shown, index + 1);
    question *newest = all->shown.items;
    for (; index > 0; index--)
        newest[index] = newest[index - 1];
    *newest = (question){how->id, .tick = w->tick, focus, is_fan(how), *list};
    for (int i = 0; i < how->criterion_count; i++)
        newest->criteria[i] = how->criteria[i].name;
}

bool post_choice_find(post_choice *all, agent_id id, const selector *how, post focus, post *best,
                      problem *reason) {
    const battlefield *scene = all->tools.scene;
    const fact *target = knowledge_target(scene->knowledge, id);
    post_query query = {&all->tools, id, focus.at, focus.facing, target ? target->at : focus.at};
    shortlist list = {0};
    (is_fan(how) ? add_fan_posts : add_fixed_posts)(all, &query, how, &list);
    if (how->posts == POSTS_OPEN || how->posts == POSTS_ANY)
        add_open_posts(all, &query, how, &list);
    all->tools.has_lines = false;
    const candidate *winner = selector_rank(how, &query, &list);
    all->tools.has_lines =
        false; /* a criterion may have asked this, from within another question */
    if (id == scene->world->watched) remember(all, how, focus.at, &list);
    if (winner) *best = winner->post;
    return winner || explain(how, &list, reason);
}

/* ---- The system ---- */

static bool is_shown(const post_choice *all, agent_id id) {
    const world *w = all->tools.scene->world;
    return id == all->shown_for && id == w->watched && world_alive(w, id);
}

static void draw(void *self, canvas *out) {
    post_choice *all = self;
    const world *w = all->tools.scene->world;
    if (!(out->layers & SKULK_LAYER_POSTS)) return;
    int first = world_next_slot(w, 0);
    agent_id model = world_has(w, w->watched)  ? w->watched
                     : first < w->agents.count ? w->agents.items[first].id
                                               : NOBODY;
    cover_draw(w, model ? world_body(w, model)->def : &w->rules->archetypes->body, &all->found,
               out);
    if (!is_shown(all, w->watched)) return;
    const question *newest = all->shown.items;
    const candidate *list = newest->list.items, *end = list + newest->list.count;
    double best = 0;
    for (const candidate *each = list; each < end; each++)
        best = max_of(best, each->score);
    for (const candidate *each = list; each < end; each++) {
        if (newest->by_rays) {
            canvas_begin(out, (skulk_shape){.kind = SKULK_SHAPE_LINE,
                                            .style = SKULK_STYLE_RAY,
                                            .owner = {w->watched}});
            canvas_point(out, newest->focus);
            canvas_point(out, each->post.at);
        }
        skulk_shape shape = marker(SKULK_STYLE_CANDIDATE, w->watched, each->veto);
        shape.amount = best > 0 ? each->score / best : 0;
        canvas_mark(out, shape, each->post.at);
    }
}

static void describe_question(const question *asked, writer *out) {
    write_integer(out, "tick", asked->tick);
    write_table(out, "candidates");
    for (int i = 0; i < asked->list.count; i++) {
        const candidate *each = &asked->list.items[i];
        write_table(out, NULL);
        record_write_fields(out, POST_FIELDS, &each->post);
        write_number(out, "score", each->score);
        write_string(out, "veto", each->veto);
        write_table(out, "criteria");
        for (int j = 0; j < MOST_CRITERIA; j++)
            if (each->marks[j]) write_number(out, asked->criteria[j], (each->marks[j] - 1) / 100.0);
        write_end(out);
        write_end(out);
    }
    write_end(out);
}

static void describe(void *self, agent_id id, writer *out) {
    const post_choice *all = self;
    if (!is_shown(all, id)) return;
    ARRAY_EACH (const question, each, &all->shown) {
        write_table(out, each->selector);
        describe_question(each, out);
        write_end(out);
    }
}

static const void *compile(void *self, const definitions *scripts) {
    (void)self;
    selector_rules *rules = ARENA_NEW(scripts->pool, selector_rules, 1);
    rules->list = value_get(scripts->modules, "selectors");
    selector *next = ARENA_NEW(scripts->pool, selector, value_count(rules->list));
    rules->selectors = next;
    VALUE_EACH (module, rules->list)
        if (!selector_compile(scripts, module, next++)) return NULL;
    return rules;
}

static void adopt(void *self, const void *rules) {
    ((post_choice *)self)->rules = rules;
}

const system_type POST_CHOICE_SYSTEM = {
    .name = "post_choice",
    .describe = describe,
    .draw = draw,
    .compile = compile,
    .adopt = adopt,
};
