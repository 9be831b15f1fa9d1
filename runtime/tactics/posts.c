#include "tactics/posts.h"

#include "grid/clearance.h"
#include "tactics/selector.h"

typedef struct post_rules {
    const value *list;
    const selector *selectors;
} post_rules;

typedef struct holding {
    agent_id holder;
    post post;
} holding;

typedef struct shortlist {
    int count;
    post posts[MOST_CANDIDATES];
    double scores[MOST_CANDIDATES];
} shortlist;

struct posts {
    world *world;
    const callbacks *scripts;
    const post_rules *rules;
    ARRAY(holding) held;
    reach reach;
    flood *around_focus;

    agent_id shown_for; /* the watched agent's latest question, for drawing */
    shortlist shown;
};

posts *posts_create(world *w, const callbacks *scripts) {
    posts *all = NEW(w->memory, posts);
    all->world = all->reach.world = w;
    all->scripts = scripts;
    all->reach.flood = flood_create(w->memory);
    all->around_focus = flood_create(w->memory);
    return all;
}

reach *posts_reach(posts *all) {
    return &all->reach;
}

/* ---- Holding ---- */

static int holding_of(const posts *all, agent_id id) {
    for (int i = 0; i < all->held.count; i++)
        if (all->held.items[i].holder == id) return i;
    return -1;
}

const post *posts_held(const posts *all, agent_id id) {
    int index = holding_of(all, id);
    return index < 0 ? NULL : &all->held.items[index].post;
}

void posts_release(posts *all, agent_id id) {
    int index = holding_of(all, id);
    if (index >= 0) array_remove(&all->held, index);
}

bool posts_free(const posts *all, agent_id id, vec2 at) {
    double radius = world_body(all->world, id)->def->radius;
    ARRAY_EACH (const holding, each, &all->held) {
        double room = radius + world_body(all->world, each->holder)->def->radius;
        if (each->holder != id && vec2_distance_squared(each->post.at, at) < room * room)
            return false;
    }
    return true;
}

bool posts_hold(posts *all, agent_id id, post wanted) {
    if (!posts_free(all, id, wanted.at)) return false;
    posts_release(all, id);
    array_push(all->world->memory, &all->held, (holding){id, wanted});
    return true;
}

static void cell_changed(void *self, cell at) {
    posts *all = self;
    world *w = all->world;
    reach_forget(&all->reach);
    for (int i = 0; i < all->held.count; i++) {
        holding each = all->held.items[i];
        double radius = world_body(w, each.holder)->def->radius;
        if (vec2_distance(grid_centre(w->grid, at), each.post.at) > radius + w->grid->cell_size ||
            circle_fits(w->grid, each.post.at, radius))
            continue;
        array_remove(&all->held, i--);
        world_post(w,
                   (event){world_name(w, "post_lost"), .agent = each.holder, .at = each.post.at});
    }
}

static void agent_removed(void *self, agent_id id) {
    posts_release(self, id);
}

/* ---- Finding ---- */

static void add_placed_posts(const post_query *query, const selector *how, shortlist *list) {
    ARRAY_EACH (const post, each, &query->world->places.posts)
        if (list->count < how->candidates && each->peek == PEEK_NONE &&
            vec2_distance(each->at, query->focus) <= how->radius)
            list->posts[list->count++] = *each;
}

/* Open posts are spread evenly over the floor that is a short walk from the focus; or, if the
 * agent cannot get to the focus, from the nearest place that it can. */
static void add_open_posts(const post_query *query, const selector *how, shortlist *list) {
    world *w = query->world;
    const nav *layer;
    cell here, origin;
    if (!reach_footing(w, query->agent, &layer, &here) ||
        !nav_nearest(layer, query->focus, &here, &origin, &w->work))
        return;
    w->work += flood_run(query->posts->around_focus, layer, origin, how->radius);
    int count;
    const cell *nodes = flood_nodes(query->posts->around_focus, &count);
    int wanted = min_int(how->candidates - list->count, count);
    for (int i = 0; i < wanted; i++) {
        vec2 at = nav_position(layer, nodes[(int64_t)i * count / wanted]);
        list->posts[list->count++] = (post){at, vec2_angle(vec2_sub(query->focus, at)), PEEK_NONE};
    }
}

static bool explain(const selector *how, const int *vetoes, int candidates, problem *reason) {
    if (candidates == 0) return problem_set(reason, NULL, 0, "there is nowhere to stand");
    problem_set(reason, NULL, 0, "all %d posts were vetoed:", candidates);
    const char *joint = "";
    for (int i = 0; i < how->criterion_count; i++) {
        if (vetoes[i] == 0) continue;
        problem_append(reason, "%s %d by \"%s\"", joint, vetoes[i], how->criteria[i].name);
        joint = ",";
    }
    return false;
}

bool posts_check_selector(const posts *all, const char *selector_id, problem *out) {
    return value_find(all->rules->list, "selector", selector_id, NULL, out) != NULL;
}

bool posts_find(posts *all, agent_id id, const char *selector_id, vec2 focus, post *best,
                problem *reason) {
    const selector *how = &all->rules->selectors[value_index(all->rules->list, selector_id)];
    post_query query = {all->world, all, all->scripts, id, focus};
    shortlist list = {0};
    add_placed_posts(&query, how, &list);
    add_open_posts(&query, how, &list);

    int vetoes[MOST_CRITERIA] = {0};
    double best_score = 0;
    for (int i = 0; i < list.count; i++) {
        int veto = -1;
        list.scores[i] = selector_score(how, &query, &list.posts[i], &veto);
        if (veto >= 0) vetoes[veto]++;
        if (list.scores[i] <= best_score) continue;
        best_score = list.scores[i];
        *best = list.posts[i];
    }
    if (id == all->world->watched) {
        all->shown_for = id;
        all->shown = list;
    }
    return best_score > 0 || explain(how, vetoes, list.count, reason);
}

static void draw(void *self, canvas *out) {
    const posts *all = self;
    if (!(out->layers & SKULK_LAYER_TACTICS)) return;
    ARRAY_EACH (const holding, each, &all->held) {
        skulk_shape shape = marker(SKULK_STYLE_POST, each->holder, NULL);
        bool with_candidates =
            each->holder == all->shown_for && each->holder == all->world->watched;
        for (int i = 0; with_candidates && i < all->shown.count; i++) {
            shape.amount = all->shown.scores[i];
            canvas_mark(out, shape, all->shown.posts[i].at);
        }
        shape.amount = 1;
        canvas_mark(out, shape, each->post.at);
    }
}

/* ---- The system ---- */

static void step(void *self) {
    reach_forget(&((posts *)self)->reach);
}

static const void *compile(void *self, const definitions *scripts) {
    (void)self;
    post_rules *rules = ARENA_NEW(scripts->pool, post_rules, 1);
    rules->list = value_get(scripts->modules, "selectors");
    selector *next = ARENA_NEW(scripts->pool, selector, value_count(rules->list));
    rules->selectors = next;
    VALUE_EACH (module, rules->list)
        if (!selector_compile(scripts, module, next++)) return NULL;
    return rules;
}

static void adopt(void *self, const void *rules) {
    ((posts *)self)->rules = rules;
}

static const field HOLDING_FIELDS[] = {
    FIELD(holding, holder, FIELD_AGENT),
    FIELD(holding, post, FIELD_RECORD, .fields = POST_FIELDS),
    END_OF_FIELDS,
};

static const field POSTS_FIELDS[] = {ARRAY_FIELD(posts, held, HOLDING_FIELDS), END_OF_FIELDS};

static void save(void *self, writer *out) {
    record_write_fields(out, POSTS_FIELDS, self);
}

static bool load(void *self, const reader *in, const value *saved) {
    posts *all = self;
    if (!record_read(in, saved, POSTS_FIELDS, all)) return false;
    ARRAY_EACH (const holding, each, &all->held)
        if (!world_has(all->world, each->holder))
            return value_fail(saved, in->problem, "a post is held by nobody");
    return true;
}

static void describe(void *self, agent_id id, writer *out) {
    const post *own = posts_held(self, id);
    if (own) record_write(out, "held", POST_FIELDS, own);
}

static const char *const EVENTS[] = {"post_lost", NULL};

const system_type POSTS_SYSTEM = {
    .name = "posts",
    .step = step,
    .save = save,
    .load = load,
    .describe = describe,
    .draw = draw,
    .compile = compile,
    .adopt = adopt,
    .agent_removed = agent_removed,
    .cell_changed = cell_changed,
    .events = EVENTS,
};
