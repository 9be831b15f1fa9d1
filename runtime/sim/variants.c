#include "sim/variants.h"

#include "base/hash.h"
#include "script/params.h"
#include "sim/numbers.h"
#include "sim/sim.h"
#include "world/agents.h"

#include <string.h>

enum { NO_SLOT = -1 };

/* What has been tuned for one agent, one archetype, or (with neither) everybody. */
typedef struct layer {
    int slot;
    name archetype;
    byte_array spawned, set; /* tunings, encoded: by its spawn, and since */
} layer;

typedef ARRAY(layer) layer_list;

/* Every system's rules, compiled from tuned archetypes. */
typedef struct edition {
    arena pool;
    const void **rules;
    int plain_count, variant_count;
    uint64_t *signatures; /* of the variants, which come after the archetypes */
} edition;

struct variants {
    sim *sim;
    layer_list shared;   /* in order of archetype */
    layer_list own;      /* in order of slot */
    layer_list expected; /* see variants_expect() */
    edition now, next;
    arena scratch;

    /* The numbers of one archetype or variant, as they are now. Only for tools. */
    arena shown_pool;
    const tunable *shown;
    int shown_index;
};

variants *variants_create(sim *s) {
    memory *owner = s->world->memory;
    variants *all = NEW(owner, variants);
    all->sim = s;
    all->scratch.memory = all->shown_pool.memory = owner;
    return all;
}

static definitions defined_by(const variants *all, const library *version, arena *pool,
                              problem *out) {
    definitions defined = version->definitions;
    defined.in = sim_reader(all->sim, out);
    defined.pool = pool;
    return defined;
}

/* By archetype, untuned. They are found when they are first wanted. */
static const tunable *const *numbers_of(const variants *all, library *version) {
    if (version->numbers) return version->numbers;
    problem none;
    definitions defined = defined_by(all, version, &version->pool, &none);
    return version->numbers = numbers_list(&all->sim->systems, &defined, -1);
}

static library *in_use(const variants *all) {
    return all->sim->scripts->library;
}

/* ---- Layers ---- */

static const value *decoded(arena *pool, const byte_array *bytes) {
    size_t size = (size_t)bytes->count;
    const value *tuning =
        size > 0 ? value_decode(pool, arena_copy(pool, bytes->items, size), size) : NULL;
    return value_is_map(tuning) ? tuning : NULL;
}

/* The bytes are in the scratch pool. */
static byte_array encoded(variants *all, const value *tuning) {
    writer out = {.memory = all->scratch.memory};
    value_write(&out, NULL, tuning);
    byte_array bytes = {(uint8_t *)arena_copy(&all->scratch, out.bytes, out.size), (int)out.size,
                        0};
    writer_free(&out);
    return bytes;
}

static bool is_blank(const layer *each) {
    return each->spawned.count == 0 && each->set.count == 0;
}

/* The same for all who are tuned alike. */
static uint64_t signature_of(const layer *each) {
    uint64_t hash = hash_bytes(HASH_START, each->archetype, strlen(each->archetype) + 1);
    hash = hash_bytes(hash, &each->spawned.count, sizeof each->spawned.count);
    hash = hash_bytes(hash, each->spawned.items, (size_t)each->spawned.count);
    return hash_bytes(hash, each->set.items, (size_t)each->set.count);
}

static int compare_layers(const layer *a, const layer *b) {
    if (a->slot != NO_SLOT) return a->slot - b->slot;
    return strcmp(a->archetype ? a->archetype : "", b->archetype ? b->archetype : "");
}

static layer_list *list_for(variants *all, const layer *key) {
    return key->slot == NO_SLOT ? &all->shared : &all->own;
}

/* Where the layer for the same agent or archetype is, or would go. */
static int place_in(const layer_list *list, const layer *key, bool *found) {
    int at = 0;
    while (at < list->count && compare_layers(&list->items[at], key) < 0)
        at++;
    *found = at < list->count && compare_layers(&list->items[at], key) == 0;
    return at;
}

/* A blank one if there is none. Its bytes are in the scratch pool. */
static layer layer_for(variants *all, int slot, name archetype) {
    layer copy = {.slot = slot, .archetype = archetype};
    const layer_list *list = list_for(all, &copy);
    bool found;
    int at = place_in(list, &copy, &found);
    if (!found) return copy;
    copy.spawned = encoded(all, decoded(&all->scratch, &list->items[at].spawned));
    copy.set = encoded(all, decoded(&all->scratch, &list->items[at].set));
    return copy;
}

static layer lasting_copy(memory *owner, const layer *from) {
    layer copy = {.slot = from->slot, .archetype = from->archetype};
    byte_array_set(owner, &copy.spawned, from->spawned.items, from->spawned.count);
    byte_array_set(owner, &copy.set, from->set.items, from->set.count);
    return copy;
}

static void drop_layer(memory *owner, layer_list *list, int at) {
    array_free(owner, &list->items[at].spawned);
    array_free(owner, &list->items[at].set);
    array_remove(list, at);
}

static void put_layer(variants *all, const layer *next) {
    memory *owner = all->scratch.memory;
    layer_list *list = list_for(all, next);
    bool found;
    int at = place_in(list, next, &found);
    if (found) drop_layer(owner, list, at);
    if (!is_blank(next)) array_insert(owner, list, at, lasting_copy(owner, next));
}

static bool same_bytes(const byte_array *a, const byte_array *b) {
    return a->count == b->count &&
           (a->count == 0 || memcmp(a->items, b->items, (size_t)a->count) == 0);
}

/* All that applies to an archetype, or with `own` to one agent of it. */
static const value *tuning_for(const variants *all, const library *version,
                               const definitions *defined, const value *archetype,
                               const layer *own) {
    arena *pool = defined->pool;
    const value *in_file = value_get(value_get(defined->modules, "tuning"), archetype->name);
    const value *tuning =
        value_merge(pool, numbers_among(defined, version->params, value_get(archetype, "params")),
                    numbers_among(defined, version->params, in_file));
    if (own) tuning = value_merge(pool, tuning, decoded(pool, &own->spawned));
    ARRAY_EACH (const layer, each, &all->shared)
        if (!each->archetype || strcmp(each->archetype, archetype->name) == 0)
            tuning = value_merge(pool, tuning, decoded(pool, &each->set));
    return own ? value_merge(pool, tuning, decoded(pool, &own->set)) : tuning;
}

/* ---- Compiling ---- */

/* Its place among the variants, or -1. */
static int variant_in(const edition *made, const layer *own) {
    uint64_t signature = signature_of(own);
    for (int i = 0; i < made->variant_count; i++)
        if (made->signatures[i] == signature) return i;
    return -1;
}

typedef struct compiling {
    variants *all;
    library *version;
    definitions defined;
    edition *made;
    value *archetypes;
    bool tuned;
} compiling;

static void add_archetype(compiling *job, const char *called, const layer *own) {
    const value *plain = value_get(job->defined.archetypes, called);
    const value *tuning = tuning_for(job->all, job->version, &job->defined, plain, own);
    int index = value_index(job->defined.archetypes, called);
    const tunable *list = tuning ? numbers_of(job->all, job->version)[index] : NULL;
    value_append(job->archetypes, numbers_apply(&job->defined, plain, list, tuning));
    job->tuned |= tuning || own;
}

static void add_variants(compiling *job, const layer_list *owners) {
    edition *made = job->made;
    ARRAY_EACH (const layer, each, owners) {
        if (!value_get(job->defined.archetypes, each->archetype) || variant_in(made, each) >= 0)
            continue;
        made->signatures[made->variant_count++] = signature_of(each);
        add_archetype(job, each->archetype, each);
    }
}

static void discard(edition *made) {
    arena_free(&made->pool);
    *made = (edition){0};
}

/* Into `all->next`, with the variants that two lists need. */
static bool compile_for(variants *all, library *version, const void **plain,
                        const layer_list *owners, const layer_list *more, problem *out) {
    const system_list *systems = &all->sim->systems;
    edition *made = &all->next;
    *made = (edition){{.memory = all->scratch.memory},
                      .plain_count = value_count(version->definitions.archetypes)};
    made->signatures = ARENA_NEW(&made->pool, uint64_t, owners->count + more->count);
    compiling job = {all, version, defined_by(all, version, &made->pool, out), made,
                     .archetypes = value_new_table(&made->pool, "archetypes")};
    VALUE_EACH (archetype, job.defined.archetypes)
        add_archetype(&job, archetype->name, NULL);
    add_variants(&job, owners);
    add_variants(&job, more);
    if (!job.tuned) {
        discard(made);
        made->rules = plain;
        return true;
    }
    job.defined.archetypes = job.archetypes;
    made->rules = ARENA_NEW(&made->pool, const void *, systems->count);
    for (int i = 0; i < systems->count; i++) {
        const system_entry *each = &systems->items[i];
        bool again = numbers_reach(each->type);
        made->rules[i] = again ? each->type->compile(each->self, &job.defined) : plain[i];
        if (again && !made->rules[i]) return discard(made), false;
    }
    return true;
}

static bool compile(variants *all, problem *out) {
    return compile_for(all, in_use(all), all->sim->rules, &all->own, &all->expected, out);
}

static void assign_variant(variants *all, const edition *made, const layer *own) {
    world *w = all->sim->world;
    int variant = variant_in(made, own);
    array_extend(w->memory, &w->variants, own->slot + 1);
    w->variants.items[own->slot] = variant < 0 ? 0 : made->plain_count + variant;
}

static void assign_variants(variants *all) {
    all->sim->world->variants.count = 0;
    ARRAY_EACH (const layer, each, &all->own)
        assign_variant(all, &all->next, each);
}

void variants_adopted(variants *all) {
    discard(&all->now);
    all->now = all->next;
    all->next = (edition){0};
    all->shown = NULL;
    arena_free(&all->shown_pool);
}

/* Has the systems adopt what has been compiled. */
static void install(variants *all) {
    const world *w = all->sim->world;
    const system_list *systems = &all->sim->systems;
    int *before = ARENA_NEW(&all->scratch, int, w->agents.count);
    EACH_SLOT (slot, w)
        before[slot] = w->agents.items[slot].archetype_index;
    assign_variants(all);
    for (int i = 0; i < systems->count; i++) {
        const system_entry *each = &systems->items[i];
        if (!numbers_reach(each->type)) continue;
        each->type->adopt(each->self, all->next.rules[i]);
        if (!each->type->retuned) continue;
        EACH_SLOT (slot, w)
            each->type->retuned(each->self, w->agents.items[slot].id, all->now.rules[i],
                                before[slot]);
    }
    variants_adopted(all);
}

/* For a change that has been checked, or that cannot be wrong. */
static void refresh(variants *all) {
    problem none;
    if (compile(all, &none)) install(all);
}

/* Either takes effect whole, or changes nothing. */
static bool change_layer(variants *all, const layer *next, problem *out) {
    layer old = layer_for(all, next->slot, next->archetype);
    if (same_bytes(&old.spawned, &next->spawned) && same_bytes(&old.set, &next->set)) return true;
    put_layer(all, next);
    if (!compile(all, out)) return put_layer(all, &old), false;
    install(all);
    return true;
}

/* ---- Following the scripts ---- */

static bool check_overrides(variants *all, library *version, const char *archetype,
                            const value *overrides, problem *out) {
    definitions defined = defined_by(all, version, &all->scratch, out);
    int index = value_index(defined.archetypes, archetype);
    VALUE_EACH (given, defined.lenient ? NULL : numbers_among(&defined, version->params, overrides))
        if (!numbers_check(&defined.in, numbers_of(all, version) + index, 1, given)) return false;
    return true;
}

const void **variants_prepare(variants *all, library *next, const void **plain, problem *out) {
    arena_clear(&all->scratch);
    const value *in_file = value_get(next->definitions.modules, "tuning");
    VALUE_EACH (each, next->definitions.archetypes) {
        if (!check_overrides(all, next, each->name, value_get(each, "params"), out) ||
            !check_overrides(all, next, each->name, value_get(in_file, each->name), out))
            return NULL;
        VALUE_EACH (difficulty, value_get(each, "difficulty"))
            if (!check_overrides(all, next, each->name, value_get(difficulty, "params"), out))
                return NULL;
    }
    if (!compile_for(all, next, plain, &all->own, &all->expected, out)) return NULL;
    assign_variants(all);
    return all->next.rules;
}

void variants_begin(variants *all) {
    refresh(all);
}

/* ---- Following the agents ---- */

/* With what an agent in that slot has been given since it was spawned. */
static layer layer_of_spawn(variants *all, int slot, name archetype, const value *params) {
    layer own = slot == NO_SLOT ? (layer){.slot = slot, .archetype = archetype}
                                : layer_for(all, slot, archetype);
    definitions defined = defined_by(all, in_use(all), &all->scratch, NULL);
    own.spawned = encoded(all, numbers_among(&defined, in_use(all)->params, params));
    return own;
}

static bool accepts(void *self, const reader *in, const spawn *from) {
    variants *all = self;
    if (!from->params || !value_get(in_use(all)->definitions.archetypes, from->archetype))
        return true;
    arena_clear(&all->scratch);
    if (!check_overrides(all, in_use(all), from->archetype, from->params, in->problem))
        return false;
    layer own = layer_of_spawn(all, NO_SLOT, from->archetype, from->params);
    if (is_blank(&own) || variant_in(&all->now, &own) >= 0) return true;
    problem cause;
    if (!compile_for(all, in_use(all), all->sim->rules, &(layer_list){&own, 1, 1}, &(layer_list){0},
                     &cause))
        return value_fail(from->params, in->problem, "with these params, %s", cause.message);
    discard(&all->next);
    return true;
}

void variants_admit(variants *all, int slot, const spawn *from) {
    if (!from->params) return;
    arena_clear(&all->scratch);
    layer own = layer_of_spawn(all, slot, from->archetype, from->params);
    if (is_blank(&own)) return;
    put_layer(all, &own);
    if (variant_in(&all->now, &own) >= 0)
        assign_variant(all, &all->now, &own);
    else
        refresh(all);
}

static void agent_revised(void *self, agent_id id, const spawn *from) {
    variants *all = self;
    arena_clear(&all->scratch);
    layer own = layer_of_spawn(all, slot_of(id), from->archetype, from->params);
    problem keeps_the_old;
    change_layer(all, &own, &keeps_the_old);
}

/* A variant that nobody has must go, since a restored save would not have it. */
static void prune(variants *all) {
    if (all->expected.count > 0) return;
    const edition *now = &all->now;
    bool *used = ARENA_NEW(&all->scratch, bool, now->plain_count + now->variant_count);
    ARRAY_EACH (const int, index, &all->sim->world->variants)
        if (*index) used[*index] = true;
    for (int i = 0; i < now->variant_count; i++) {
        if (used[now->plain_count + i]) continue;
        refresh(all);
        return;
    }
}

void variants_release(variants *all, int slot) {
    world *w = all->sim->world;
    if (slot >= w->variants.count || !w->variants.items[slot]) return;
    w->variants.items[slot] = 0;
    arena_clear(&all->scratch);
    put_layer(all, &(layer){.slot = slot});
    prune(all);
}

void variants_expect(variants *all, const value *spawns) {
    memory *owner = all->scratch.memory;
    bool any_new = false;
    while (all->expected.count > 0)
        drop_layer(owner, &all->expected, all->expected.count - 1);
    VALUE_EACH (entry, spawns) {
        if (!value_get(entry, "params")) continue;
        arena_clear(&all->scratch);
        name archetype = world_name(all->sim->world, value_get(entry, "archetype")->text);
        layer own = layer_of_spawn(all, NO_SLOT, archetype, value_get(entry, "params"));
        if (is_blank(&own)) continue;
        array_push(owner, &all->expected, lasting_copy(owner, &own));
        any_new |= variant_in(&all->now, &own) < 0;
    }
    if (any_new) refresh(all);
    if (!spawns && all->now.variant_count > 0) prune(all);
}

/* ---- Setting ---- */

bool variants_names_number(const variants *all, const char *path) {
    char section[NAME_LONGEST + 1] = "";
    strncat(section, path, (size_t)min_int((int)strcspn(path, "."), NAME_LONGEST));
    return definitions_has_section(&in_use(all)->definitions, section) &&
           params_match(all->sim->scripts, path) != MATCH_ONE;
}

static bool set_tweak(variants *all, const reader *in, tweak wanted) {
    scripts *s = all->sim->scripts;
    const value *archetypes = s->library->definitions.archetypes;
    if (!variants_names_number(all, wanted.param)) {
        if (params_set(s, in, &wanted)) return true;
        if (params_match(s, wanted.param) == MATCH_NONE)
            numbers_suggest(numbers_of(all, s->library), value_count(archetypes), wanted.param,
                            in->problem);
        return false;
    }
    arena_clear(&all->scratch);
    name archetype = wanted.id ? world_agent(s->world, wanted.id)->archetype : wanted.archetype;
    value given = wanted.value  ? *wanted.value
                  : wanted.text ? params_parse(wanted.text)
                                : (value){0};
    given.name = wanted.param;
    if (!wanted.undo && !numbers_check(in,
                                       numbers_of(all, s->library) +
                                           (archetype ? value_index(archetypes, archetype) : 0),
                                       archetype ? 1 : value_count(archetypes), &given))
        return false;
    layer next = layer_for(all, wanted.id ? slot_of(wanted.id) : NO_SLOT, archetype);
    next.set = encoded(all, numbers_with(&all->scratch, decoded(&all->scratch, &next.set),
                                         wanted.param, wanted.undo ? NULL : &given));
    return change_layer(all, &next, in->problem);
}

bool variants_set_param(variants *all, const reader *in, const value *arguments) {
    tweak wanted;
    return params_read_tweak(all->sim->scripts, in, arguments, &wanted) &&
           set_tweak(all, in, wanted);
}

/* A name such as "hunter:patrol.speed" begins with the archetype or the agent that it is for. */
static bool read_whose(variants *all, const reader *in, tweak *wanted) {
    const char *colon = strchr(wanted->param, ':');
    if (!colon) return true;
    if (wanted->id || wanted->archetype)
        return value_fail(NULL, in->problem, "\"%s\" says whom it is for, so give no agent too",
                          wanted->param);
    world *w = all->sim->world;
    const value *archetypes = in_use(all)->definitions.archetypes;
    const char *who = arena_copy(&all->scratch, wanted->param, (size_t)(colon - wanted->param));
    wanted->param = world_name(w, colon + 1);
    if (value_get(archetypes, who))
        wanted->archetype = world_name(w, who);
    else
        wanted->id = agents_find(w, who);
    if (wanted->archetype || wanted->id) return true;

    suggestion hint = {.typed = who};
    VALUE_EACH (each, archetypes)
        suggestion_offer(&hint, each->name);
    EACH_SLOT (slot, w)
        suggestion_offer(&hint, w->agents.items[slot].name);
    value_fail(NULL, in->problem, "there is no archetype or agent \"%s\".", who);
    return suggestion_append(&hint, in->problem);
}

static bool set_command(void *self, const reader *in, const value *arguments) {
    variants *all = self;
    tweak wanted;
    arena_clear(&all->scratch);
    return params_read_tweak(all->sim->scripts, in, arguments, &wanted) &&
           read_whose(all, in, &wanted) && set_tweak(all, in, wanted);
}

/* ---- Saving ---- */

static const field LAYER_FIELDS[] = {
    FIELD(layer, slot, FIELD_INT, .min = NO_SLOT, .max = MOST_AGENTS - 1, .fallback = NO_SLOT),
    FIELD(layer, archetype, FIELD_NAME),
    FIELD(layer, spawned, FIELD_BYTES),
    FIELD(layer, set, FIELD_BYTES),
    END_OF_FIELDS,
};

static const field VARIANTS_FIELDS[] = {
    ARRAY_FIELD(variants, shared, LAYER_FIELDS),
    ARRAY_FIELD(variants, own, LAYER_FIELDS),
    END_OF_FIELDS,
};

void variants_save(const variants *all, writer *out) {
    if (all->shared.count + all->own.count > 0)
        record_write(out, VARIANTS_SYSTEM.name, VARIANTS_FIELDS, all);
}

static bool load(void *self, const reader *in, const value *saved) {
    variants *all = self;
    if (!saved) return true;
    if (!record_read(in, saved, VARIANTS_FIELDS, all)) return false;
    ARRAY_EACH (const layer, each, &all->own)
        if (each->slot == NO_SLOT || !each->archetype)
            return value_fail(saved, in->problem, "an agent's numbers are incomplete");
    if (!compile(all, in->problem)) return false;
    install(all);
    return true;
}

static const command_type COMMANDS[] = {{"set_param", set_command}, {NULL, NULL}};

const system_type VARIANTS_SYSTEM = {
    .name = "variants",
    .load = load,
    .accepts = accepts,
    .agent_revised = agent_revised,
    .commands = COMMANDS,
};

/* ---- For tools ---- */

static const tunable *plain_numbers(const variants *all, agent_id id) {
    name archetype = world_agent(all->sim->world, id)->archetype;
    return numbers_of(all,
                      in_use(all))[value_index(in_use(all)->definitions.archetypes, archetype)];
}

static const tunable *numbers_now(variants *all, agent_id id) {
    const world *w = all->sim->world;
    int index = world_agent(w, id)->archetype_index;
    if (all->shown && all->shown_index == index) return all->shown;
    problem none;
    arena_clear(&all->shown_pool);
    definitions defined = defined_by(all, in_use(all), &all->shown_pool, &none);
    defined.archetypes = w->rules->archetype_list;
    all->shown_index = index;
    return all->shown = numbers_list(&all->sim->systems, &defined, index)[index];
}

static size_t group_size(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot ? (size_t)(dot - path) : 0;
}

static bool is_in_group(const tunable *number, const char *section, size_t size) {
    return group_size(number->path) == size && strncmp(number->path, section, size) == 0;
}

const char *variants_group(variants *all, agent_id id, int index) {
    const tunable *list = plain_numbers(all, id);
    for (const tunable *each = list; each; each = each->next) {
        const tunable *first = list;
        size_t size = group_size(each->path);
        while (!is_in_group(first, each->path, size))
            first = first->next;
        if (first != each || index-- != 0) continue;
        arena_clear(&all->scratch);
        return arena_copy(&all->scratch, each->path, size);
    }
    return NULL;
}

/* The comment at the end of the line of defaults.lua that sets it, if it has one. */
static const char *comment_on(variants *all, const char *path) {
    const value *v = value_get(in_use(all)->definitions.modules, "defaults");
    for (size_t size; v && *path; path += size + (path[size] == '.')) {
        size = strcspn(path, ".");
        v = value_get(v, arena_copy(&all->scratch, path, size));
    }
    const value *file = v && v->file ? value_get(in_use(all)->files, v->file) : NULL;
    const char *line = value_is(file, VALUE_STRING) ? file->text : NULL;
    for (int i = 1; line && i < v->line; i++)
        line = strchr(line, '\n') ? strchr(line, '\n') + 1 : NULL;
    const char *comment =
        line ? strstr(arena_copy(&all->scratch, line, strcspn(line, "\r\n")), ", -- ") : NULL;
    return comment ? comment + strlen(", -- ") : "";
}

bool variants_describe(variants *all, agent_id id, const char *section, int index,
                       skulk_param *out) {
    const tunable *number = plain_numbers(all, id);
    while (number && (!is_in_group(number, section, strlen(section)) || index-- != 0))
        number = number->next;
    const tunable *now = number ? numbers_find(numbers_now(all, id), number->path) : NULL;
    if (!now) return false;
    arena_clear(&all->scratch);
    name archetype = world_agent(all->sim->world, id)->archetype;
    layer own = layer_for(all, slot_of(id), archetype);
    definitions defined = defined_by(all, in_use(all), &all->scratch, NULL);
    *out = numbers_describe(
        number, now,
        tuning_for(all, in_use(all), &defined, value_get(defined.archetypes, archetype), &own));
    if (!*out->doc) out->doc = comment_on(all, number->path);
    return true;
}

const value *variants_tuning(const variants *all, arena *pool) {
    const value *whole = NULL;
    ARRAY_EACH (const layer, each, &all->shared) {
        VALUE_EACH (given, each->archetype ? decoded(pool, &each->set) : NULL) {
            size_t size = group_size(given->name);
            value *leaf = value_merge(pool, given, NULL);
            leaf->name += size + (size > 0);
            whole = params_with_tuned(pool, whole, each->archetype,
                                      arena_copy(pool, given->name, size), leaf);
        }
    }
    return whole;
}
