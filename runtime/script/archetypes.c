#include "script/archetypes.h"

#include "script/params.h"

#include <string.h>

const char *const MERGING_KEYS[] = {"extends", "insert",      "difficulty", "params",
                                    "data",    "imported_as", NULL};

/* An archetype on the way up to its ancestors. */
typedef struct descendant {
    const struct descendant *child;
    const value *archetype;
} descendant;

typedef struct insertion {
    name skill, before, after;
} insertion;

static const field INSERTION_FIELDS[] = {
    FIELD(insertion, skill, FIELD_NAME, .required = true),
    FIELD(insertion, before, FIELD_NAME),
    FIELD(insertion, after, FIELD_NAME),
    END_OF_FIELDS,
};

static bool is_text(const value *v, const char *text) {
    return text && value_is(v, VALUE_STRING) && strcmp(v->text, text) == 0;
}

/* `archetype` with one more skill; with neither `before` nor `after`, at the top. */
static const value *insert_skill(const definitions *defined, const value *archetype,
                                 const value *request) {
    arena *pool = defined->pool;
    insertion wanted;
    if (!record_read(&defined->in, request, INSERTION_FIELDS, &wanted)) return NULL;
    if (wanted.before && wanted.after)
        return value_fail(request, defined->in.problem, "give before or after, not both"), NULL;
    value *added = value_merge(pool, NULL, value_get(request, "skill"));
    added->name = NULL;

    value *skills = value_new_table(pool, "skills");
    suggestion hint = {.typed = wanted.before ? wanted.before : wanted.after};
    bool placed = !hint.typed;
    if (placed) value_append(skills, added);
    VALUE_EACH (entry, value_get(archetype, "skills")) {
        bool here = !placed && is_text(entry, hint.typed);
        if (here && wanted.before) value_append(skills, added);
        value_append(skills, value_merge(pool, NULL, entry));
        if (here && wanted.after) value_append(skills, added);
        placed |= here;
        if (!placed && entry->type == VALUE_STRING) suggestion_offer(&hint, entry->text);
    }
    if (!placed) {
        value_fail(request, defined->in.problem, "the list of skills has no \"%s\".", hint.typed);
        return suggestion_append(&hint, defined->in.problem), NULL;
    }
    value *change = value_new_table(pool, NULL);
    value_append(change, skills);
    return value_merge(pool, archetype, change);
}

/* `layer` over `under`. An empty list of skills or monitors replaces, like any other list. */
static const value *add_layer(const definitions *defined, const value *under, const value *layer) {
    if (!expect_map(&defined->in, layer)) return NULL;
    const value *whole = value_merge(defined->pool, under, layer);
    const value *insert = value_get(layer, "insert");
    if (insert && !value_is_list(insert)) return insert_skill(defined, whole, insert);
    VALUE_EACH (request, insert)
        if (whole) whole = insert_skill(defined, whole, request);
    return whole;
}

static void append_line_of_descent(const descendant *from, const value *top, problem *out) {
    if (from->archetype != top) append_line_of_descent(from->child, top, out);
    problem_append(out, "%s -> ", from->archetype->name);
}

static const value *with_ancestors(const definitions *defined, const descendant *self) {
    const reader *in = &defined->in;
    const value *extends = value_get(self->archetype, "extends");
    if (!extends)
        return add_layer(defined, value_get(defined->modules, "defaults"), self->archetype);

    name parent_name = NULL;
    if (!field_read(in, extends, NAME_ITEMS, (void *)&parent_name)) return NULL;
    descendant parent = {
        self, definitions_find(defined, "archetypes", "archetype", parent_name, extends)};
    if (!parent.archetype) return NULL;
    int generations = 0;
    for (const descendant *each = self; each; each = each->child) {
        if (++generations > DEEPEST_DATA)
            return value_fail(extends, in->problem, "archetypes extend more than %d deep",
                              DEEPEST_DATA),
                   NULL;
        if (each->archetype != parent.archetype) continue;
        value_fail(extends, in->problem, "these archetypes extend each other in a cycle: ");
        append_line_of_descent(self, parent.archetype, in->problem);
        return problem_append(in->problem, "%s", parent_name), NULL;
    }
    const value *inherited = with_ancestors(defined, &parent);
    return inherited ? add_layer(defined, inherited, self->archetype) : NULL;
}

static const value *with_difficulty(const definitions *defined, const value *archetype,
                                    const value *declared, const char *difficulty) {
    const reader *in = &defined->in;
    const value *known = value_get(value_get(defined->modules, "settings"), "difficulties");
    const value *overrides = value_get(archetype, "difficulty");
    if (!expect_map(in, overrides) ||
        !params_check(in, defined, declared, value_get(archetype, "params")))
        return NULL;
    VALUE_EACH (entry, overrides)
        if (!value_find(known, "difficulty", entry->name, entry, in->problem) ||
            !params_check(in, defined, declared, value_get(entry, "params")))
            return NULL;
    return add_layer(defined, archetype, value_get(overrides, difficulty));
}

const value *archetypes_merge(const definitions *defined, const value *declared,
                              const char *difficulty) {
    value *all = value_new_table(defined->pool, "archetypes");
    if (!expect_map(&defined->in, value_get(defined->modules, "defaults"))) return NULL;
    VALUE_EACH (archetype, value_get(defined->modules, "archetypes")) {
        const value *whole = with_ancestors(defined, &(descendant){NULL, archetype});
        if (whole) whole = with_difficulty(defined, whole, declared, difficulty);
        if (!whole) return NULL;
        value *named = value_merge(defined->pool, NULL, whole);
        named->name = archetype->name;
        named->file = archetype->file;
        named->line = archetype->line;
        value_append(all, named);
    }
    return all;
}
