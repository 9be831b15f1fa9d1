#include "import/things.h"

#include "import/properties.h"

#include <strings.h>

/* The properties that may say which archetype or item a thing is. */
static const char *const WHICH_KEYS[] = {"archetype", "kind", "type", "item"};

static meaning meaning_of_thing(const vocabulary *words, const thing *t, meaning of_layer) {
    if (meaning_silences(of_layer)) return of_layer;
    meaning m = t->meaning.kind ? t->meaning : meaning_of_typed(words, t->type, t->name);
    for (int i = 0; i < COUNT_OF(WHICH_KEYS); i++) {
        meaning said = meaning_of(words, tree_text(tree_find(t->properties, WHICH_KEYS[i])));
        meaning_kind expected = m.kind ? m.kind : of_layer.kind;
        bool is_archetype = i == 0 && said.kind == MEANS_SPAWN;
        if (said.which && (said.kind == expected || is_archetype)) m = meaning_either(m, said);
    }
    return of_layer.kind >= MEANS_SPAWN && !m.which ? meaning_either(m, of_layer) : m;
}

/* In a layer of walls, an object's own solid and opaque say what sort of wall it is. */
static facts facts_of_unnamed(plan *p, const thing *t, facts of_layer) {
    facts own = plan_read_facts(p, t->properties, 0);
    return plan_read_facts(p, t->properties, own ? of_layer & ~FACT_WALL : of_layer);
}

void thing_interpret(plan *p, thing *t, heritage layer) {
    meaning m = t->meaning = meaning_of_thing(&p->words, t, layer.meaning);
    t->facts = m.kind ? facts_of_meaning(m) : facts_of_unnamed(p, t, layer.facts);

    bool drawn = t->shape.kind >= SHAPE_POLYGON;
    if (!t->route.count && (m.kind == MEANS_PATH || (m.kind == MEANS_SPAWN && drawn)))
        t->route = shape_outline(p->job, t->shape);
}

static bool lacks_which(const thing *t) {
    return (t->meaning.kind == MEANS_SPAWN || t->meaning.kind == MEANS_ITEM) && !t->meaning.which;
}

bool thing_is_recognised(const thing *t) {
    return t->facts || (t->meaning.kind >= MEANS_SPAWN && !lacks_which(t));
}

/* ---- What each kind reads ---- */

#define OTHER(key_text)                                                                            \
    { key_text, .kind = PROPERTY_OTHER }
#define ROUTE_RULES OTHER("loop"), OTHER("wait"), OTHER("waits"), OTHER("facings")
#define WHICH_RULES OTHER("archetype"), OTHER("kind"), OTHER("type"), OTHER("item")

static const double LONGEST_WAIT = 1e6, WIDEST_ANGLE = 1e6;

static const property_rule SPAWN_RULES[] = {
    {"z", PROPERTY_NUMBER, .max = 100},
    {"faction", PROPERTY_CHOICE, .module = "factions"},
    {"squad", .kind = PROPERTY_NAME},
    {"bot", PROPERTY_CHOICE, .module = "bots"},
    {"weapon", PROPERTY_CHOICE, .module = "weapons", .or_none = true},
    {"dormant", .kind = PROPERTY_TRUTH},
    {"params", .kind = PROPERTY_PARAMS},
    {"memory", .kind = PROPERTY_MEMBERS},
    OTHER("facing"),
    OTHER("path"),
    OTHER("waypoint"),
    ROUTE_RULES,
    WHICH_RULES,
    {0},
};

static const property_rule ITEM_RULES[] = {{"rounds", PROPERTY_WHOLE, .max = 1e6},
                                           {"spare", PROPERTY_WHOLE, .max = 1e6},
                                           WHICH_RULES,
                                           {0}};

static const property_rule PATH_RULES[] = {ROUTE_RULES, {0}};

static const property_rule GROUP_RULES[] = {
    {"light", PROPERTY_NUMBER, .max = 1}, {"lamp", .kind = PROPERTY_TRUTH}, OTHER("radius"), {0}};

static const char *const PEEKS[] = {"none", "left", "right", "up", NULL};

static const property_rule POST_RULES[] = {
    {"peek", PROPERTY_CHOICE, .words = PEEKS}, OTHER("facing"), {0}};

static const property_rule POINT_RULES[] = {
    {"tags", .kind = PROPERTY_NAMES}, {"data", .kind = PROPERTY_MEMBERS}, OTHER("facing"), {0}};

static const property_rule EMITTER_RULES[] = {
    {"sound", PROPERTY_CHOICE, .module = "sounds"}, {"every", PROPERTY_NUMBER, .max = 86400}, {0}};

typedef enum section { GROUPS, PATHS, POSTS, POINTS, EMITTERS, ITEMS, SPAWNS, SECTIONS } section;

static const char *const SECTION_KEYS[] = {"groups",   "paths", "posts", "points",
                                           "emitters", "items", "spawns"};

static const struct {
    section section;
    const property_rule *rules;
} KINDS[MEANING_KINDS] = {
    [MEANS_SPAWN] = {SPAWNS, SPAWN_RULES},       [MEANS_ITEM] = {ITEMS, ITEM_RULES},
    [MEANS_PATH] = {PATHS, PATH_RULES},          [MEANS_GROUP] = {GROUPS, GROUP_RULES},
    [MEANS_DARK] = {GROUPS, GROUP_RULES},        [MEANS_LAMP] = {GROUPS, GROUP_RULES},
    [MEANS_POST] = {POSTS, POST_RULES},          [MEANS_POINT] = {POINTS, POINT_RULES},
    [MEANS_EMITTER] = {EMITTERS, EMITTER_RULES},
};

/* What has been settled about one thing. */
typedef struct record {
    bool kept;
    name name, path;
    int waypoints;
} record;

typedef struct scribe {
    plan *plan;
    job *job;
    table sections[SECTIONS];
    record *records;
    name_map wanted[SECTIONS]; /* how many things ask for each name */
    name_map given[SECTIONS];  /* which thing has it */
    name_map by_reference;
} scribe;

static const char *label(const thing *t) {
    return *t->name ? t->name : t->type;
}

static int index_of(const scribe *s, const thing *t) {
    return (int)(t - s->plan->things.items);
}

/* ---- Positions ---- */

static double rounded(double x) {
    return round(x * 1000) / 1000;
}

static vec2 in_metres(const plan *p, vec2 at) {
    double cell = plan_cell_size(p);
    return (vec2){rounded((at.x - p->area.left) * cell), rounded((at.y - p->area.top) * cell)};
}

/* The far edges belong to the cells beyond, so what is on one comes in by a millimetre. */
static vec2 onto_map(const plan *p, vec2 at) {
    vec2 size = in_metres(p, (vec2){p->area.right, p->area.bottom}), metres = in_metres(p, at);
    return (vec2){clamp(metres.x, 0, rounded(size.x - 0.001)),
                  clamp(metres.y, 0, rounded(size.y - 0.001))};
}

static bool touches_map(const plan *p, box bounds) {
    return box_overlaps(bounds,
                        (box){{p->area.left, p->area.top}, {p->area.right, p->area.bottom}});
}

static void add_position(job *j, table *entry, vec2 at) {
    table_add_number(j, entry, "x", at.x);
    table_add_number(j, entry, "y", at.y);
}

static table add_pair(job *j, table *list, vec2 at) {
    table pair = table_new(j, list->self, NULL);
    table_add(list, pair.self);
    table_add_number(j, &pair, NULL, at.x);
    table_add_number(j, &pair, NULL, at.y);
    return pair;
}

static void add_facing(job *j, const thing *t, table *entry) {
    double facing;
    if (property_number(j, tree_find(t->properties, "facing"), -WIDEST_ANGLE, WIDEST_ANGLE,
                        &facing))
        table_add_number(j, entry, "facing", facing);
    else if (t->rotation != 0 && t->shape.kind < SHAPE_POLYGON)
        table_add_number(j, entry, "facing", rounded(angle_wrap(t->rotation)));
}

/* ---- Names ---- */

/* Leaves room for a suffix, and cuts no character in two. */
static name shortened(job *j, const char *text) {
    size_t size = strnlen(text, NAME_LONGEST - 40);
    while (size > 0 && ((unsigned char)text[size] & 0xc0) == 0x80)
        size--;
    return job_format(j, "%.*s", (int)size, text);
}

/* NULL if it can do without. */
static name wanted_name(const scribe *s, const thing *t) {
    section where = KINDS[t->meaning.kind].section;
    const char *text = t->name;
    if (where == GROUPS || where == PATHS) {
        /* Scripts look for "exit", however the designer has capitalised it. */
        meaning m = *text ? meaning_of(&s->plan->words, text) : t->meaning;
        if (!*text || (m.kind == MEANS_GROUP && strcasecmp(m.word, text) == 0)) text = m.word;
    } else if (where == SPAWNS && !*text && tree_is_true(tree_find(t->properties, "dormant"))) {
        text = t->meaning.which;
    }
    return *text ? shortened(s->job, text) : NULL;
}

static bool is_free(const scribe *s, section where, name candidate) {
    return name_map_get(&s->given[where], candidate) < 0 &&
           name_map_get(&s->wanted[where], candidate) < 0;
}

/* The id stays the same when other things come and go. */
static name with_suffix(scribe *s, section where, name wanted, const thing *t) {
    name chosen = *t->id ? job_format(s->job, "%s_%.8s", wanted, t->id) : NULL;
    for (int n = 1; !chosen || !is_free(s, where, chosen); n++)
        chosen = job_format(s->job, "%s_%d_%d", wanted, index_of(s, t), n);
    return chosen;
}

/* Of groups and paths, the first keeps a shared name, since something may refer to it. */
static name claim(scribe *s, section where, name wanted, const thing *t) {
    bool shared = where == SPAWNS ? name_map_get(&s->wanted[where], wanted) > 1
                                  : name_map_get(&s->given[where], wanted) >= 0;
    name chosen = shared ? with_suffix(s, where, wanted, t) : wanted;
    name_map_set(&s->job->memory, &s->given[where], chosen, index_of(s, t));
    return chosen;
}

/* ---- Entries ---- */

/* Steps along a list that has a number, or a gap, for each waypoint. */
static bool next_number(job *j, const value **item, double min, double max, double *out) {
    const value *given = *item;
    if (!given) return false;
    *item = given->next;
    return !(given->type == VALUE_STRING && !given->size) &&
           property_number(j, given, min, max, out);
}

static void write_route(scribe *s, const thing *t, record *r) {
    job *j = s->job;
    name own = r->name ? r->name : t->meaning.which;
    r->path = t->meaning.kind == MEANS_PATH
                  ? r->name
                  : claim(s, PATHS, job_format(j, "%s_route", shortened(j, own)), t);
    name_map_set(&j->memory, &s->by_reference, job_format(j, "#%s", t->id), index_of(s, t));
    table path = table_new(j, t->shape.source, r->path);
    table_add(&s->sections[PATHS], path.self);

    const value *waits = value_first(property_items(j, tree_find(t->properties, "waits")));
    const value *facings = value_first(property_items(j, tree_find(t->properties, "facings")));
    double usual_wait, number;
    if (!property_number(j, tree_find(t->properties, "wait"), 0, LONGEST_WAIT, &usual_wait))
        usual_wait = 0;
    box bounds = shape_bounds(t->route);
    r->waypoints = vec2_distance(bounds.min, bounds.max) > 0 ? t->route.count : 1;
    for (const vec2 *at = t->route.points; at < t->route.points + r->waypoints; at++) {
        if (!touches_map(s->plan, (box){*at, *at}))
            job_warn(j, t->shape.source,
                     "a waypoint of \"%s\" is off the map, and was moved onto it", r->path);
        table stop = add_pair(j, &path, onto_map(s->plan, *at));
        if (!next_number(j, &waits, 0, LONGEST_WAIT, &number)) number = usual_wait;
        if (number > 0) table_add_number(j, &stop, "wait", number);
        if (next_number(j, &facings, -WIDEST_ANGLE, WIDEST_ANGLE, &number))
            table_add_number(j, &stop, "facing", number);
    }
    bool loops;
    if (!tree_as_truth(tree_find(t->properties, "loop"), &loops))
        loops = t->route.kind == SHAPE_POLYGON;
    if (loops && r->waypoints > 1) table_add_truth(j, &path, "loop", true);
}

/* The record of the thing whose route a spawn walks, or NULL. */
static const record *find_route(scribe *s, const thing *t) {
    const value *given = tree_find(t->properties, "path");
    if (t->route.count || !given) return t->route.count ? &s->records[index_of(s, t)] : NULL;
    name asked = shortened(s->job, tree_text(given));
    int index = name_map_get(&s->by_reference, asked);
    if (index < 0) index = name_map_get(&s->given[PATHS], asked);
    if (index >= 0) return &s->records[index];

    suggestion hint = {.typed = asked};
    job_spend(s->job, given, 1000 * (int64_t)s->sections[PATHS].self->count);
    VALUE_EACH (path, s->sections[PATHS].self) {
        if (strcasecmp(path->name, asked) == 0)
            return &s->records[name_map_get(&s->given[PATHS], path->name)];
        suggestion_offer(&hint, path->name);
    }
    problem advice = {0};
    suggestion_append(&hint, &advice);
    job_warn(s->job, given, "the property \"path\" was ignored: there is no path \"%s\".%s", asked,
             advice.message);
    return NULL;
}

static void add_patrol(scribe *s, const thing *t, table *entry) {
    const record *walked = find_route(s, t);
    if (!walked) return;
    table_add_text(s->job, entry, "path", walked->path);
    const value *given = tree_find(t->properties, "waypoint");
    double first;
    if (property_number(s->job, given, 0, walked->waypoints, &first) && first >= 1)
        table_add_number(s->job, entry, "waypoint", floor(first));
}

static void add_area(scribe *s, const thing *t, table *entry) {
    job *j = s->job;
    shape outline = shape_outline(j, t->shape);
    box bounds = shape_bounds(outline);
    const vec2 *corner = outline.points;
    bool upright = t->shape.kind == SHAPE_RECTANGLE &&
                   (corner[0].x == corner[1].x || corner[0].y == corner[1].y);
    if (!upright && outline.count >= 3) {
        table polygon = table_new(j, entry->self, "polygon");
        table_add(entry, polygon.self);
        for (int i = 0; i < outline.count; i++)
            add_pair(j, &polygon, in_metres(s->plan, corner[i]));
        return;
    }
    bounds = (box){in_metres(s->plan, bounds.min), in_metres(s->plan, bounds.max)};
    if (vec2_distance(bounds.min, bounds.max) == 0) {
        double radius;
        if (!property_number(j, tree_find(t->properties, "radius"), 0, 1e5, &radius))
            radius = s->plan->words.tile_size / 2;
        bounds = box_around(bounds.min, radius);
    }
    add_position(j, entry, (vec2){rounded(bounds.min.x), rounded(bounds.min.y)});
    table_add_number(j, entry, "w", rounded(bounds.max.x - bounds.min.x));
    table_add_number(j, entry, "h", rounded(bounds.max.y - bounds.min.y));
}

static void write_entry(scribe *s, const thing *t, record *r) {
    job *j = s->job;
    meaning_kind kind = t->meaning.kind;
    section where = KINDS[kind].section;
    table entry = table_new(j, t->shape.source, where == GROUPS ? r->name : NULL);
    if (t->meaning.which)
        table_add_text(j, &entry, where == SPAWNS ? "archetype" : "kind", t->meaning.which);
    if (r->name && (where == SPAWNS || where == POINTS)) table_add_text(j, &entry, "name", r->name);
    if (where == GROUPS)
        add_area(s, t, &entry);
    else
        add_position(j, &entry, onto_map(s->plan, shape_anchor(t->shape)));
    if (where == SPAWNS || where == POSTS || where == POINTS) add_facing(j, t, &entry);
    if (where == SPAWNS) add_patrol(s, t, &entry);
    properties_copy(j, t->properties, KINDS[kind].rules, &entry);

    if (kind == MEANS_DARK && !value_get(entry.self, "light"))
        table_add_number(j, &entry, "light", 0);
    if (kind == MEANS_LAMP && !value_get(entry.self, "lamp"))
        table_add_truth(j, &entry, "lamp", true);
    r->kept = kind != MEANS_EMITTER || value_get(entry.self, "sound");
    if (r->kept)
        table_add(&s->sections[where], entry.self);
    else
        job_warn(j, entry.self, "this emitter was skipped. Give it a property \"sound\".");
}

/* ---- The passes ---- */

static bool belongs(const scribe *s, const thing *t) {
    if (t->meaning.kind < MEANS_SPAWN) return false;
    if (lacks_which(t)) {
        if (t->meaning.kind == MEANS_SPAWN)
            job_warn(s->job, t->shape.source,
                     "the spawn \"%s\" was skipped. Name it after an archetype, or give it a "
                     "property \"archetype\".",
                     label(t));
        return false;
    }
    section where = KINDS[t->meaning.kind].section;
    vec2 at = shape_anchor(t->shape);
    if (touches_map(s->plan, where <= PATHS ? shape_bounds(t->shape) : (box){at, at})) return true;
    job_warn(s->job, t->shape.source, "the %s \"%s\" is off the map, and was skipped", t->what,
             label(t));
    return false;
}

static void choose_and_name(scribe *s) {
    ARRAY_EACH (const thing, t, &s->plan->things) {
        record *r = &s->records[index_of(s, t)];
        r->kept = belongs(s, t);
        r->name = r->kept ? wanted_name(s, t) : NULL;
        if (!r->name) continue;
        name_map *wanted = &s->wanted[KINDS[t->meaning.kind].section];
        name_map_set(&s->job->memory, wanted, r->name,
                     max_int(name_map_get(wanted, r->name), 0) + 1);
    }
    ARRAY_EACH (const thing, t, &s->plan->things) {
        record *r = &s->records[index_of(s, t)];
        section where = KINDS[t->meaning.kind].section;
        if (r->name && where != POINTS) r->name = claim(s, where, r->name, t);
    }
}

static void report(const scribe *s, const thing *t, const record *r) {
    const char *taken = plan_terrain_word(s->plan, t->facts);
    if (r->kept) taken = t->meaning.which ? t->meaning.which : MEANING_WORDS[t->meaning.kind];
    if (!t->is_part)
        job_tally(s->job, (skulk_finding){t->what, *t->type ? t->type : t->name, taken, 1});
    if (r->kept) properties_report_rest(s->job, t->properties, KINDS[t->meaning.kind].rules);
}

void things_write(plan *p, table *level) {
    job *j = p->job;
    scribe s = {p, j, .records = JOB_NEW(j, record, p->things.count)};
    for (int i = 0; i < SECTIONS; i++)
        s.sections[i] = table_new(j, p->source, SECTION_KEYS[i]);
    choose_and_name(&s);

    /* Routes come first, since a spawn may refer to one further on. */
    ARRAY_EACH (const thing, t, &p->things) {
        record *r = &s.records[index_of(&s, t)];
        bool walks = t->meaning.kind == MEANS_PATH || t->meaning.kind == MEANS_SPAWN;
        if (r->kept && walks && t->route.count) write_route(&s, t, r);
    }
    ARRAY_EACH (const thing, t, &p->things) {
        record *r = &s.records[index_of(&s, t)];
        if (r->kept && t->meaning.kind != MEANS_PATH) write_entry(&s, t, r);
        report(&s, t, r);
    }
    for (int i = 0; i < SECTIONS; i++)
        if (s.sections[i].self->count > 0) table_add(level, s.sections[i].self);
}
