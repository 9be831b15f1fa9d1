#include "sim/numbers.h"

#include "base/curve.h"

#include <stdio.h>
#include <string.h>

static const char *const PART_SUFFIXES[NUMBER_PARTS] = {"", "_scale", "_stretch"};
static const field MULTIPLIERS[NUMBER_PARTS] = {
    [PART_SCALE] = {.kind = FIELD_NUMBER, .min = 0, .max = 100},
    [PART_STRETCH] = {.kind = FIELD_NUMBER, .min = 0.01, .max = 100}};

static const char *joined(arena *pool, const char *path, const char *key, const char *suffix) {
    size_t size = strlen(path) + strlen(key) + strlen(suffix) + 2;
    char *whole = arena_alloc(pool, size);
    snprintf(whole, size, "%s%s%s%s", path, *path && *key ? "." : "", key, suffix);
    return whole;
}

static value *emptied(arena *pool, const value *table) {
    value *copy = value_merge(pool, table, NULL);
    copy->first = NULL;
    copy->count = 0;
    return copy;
}

/* ---- Finding them ---- */

typedef struct listing_job {
    arena *pool;
    tunable **first, **last; /* by archetype */
} listing_job;

/* A copy in which each table tells where it is: its `file` is its path, and its `line` is minus one
 * for the first archetype, minus two for the second, and so on. */
static value *labelled(arena *pool, const value *v, const char *path, int index) {
    if (!value_is_map(v)) return value_merge(pool, v, NULL);
    value *copy = emptied(pool, v);
    copy->file = path;
    copy->line = -1 - index;
    VALUE_EACH (entry, v) {
        bool nameable = value_is_map(entry) && !strchr(entry->name, '.');
        value_append(copy, nameable
                               ? labelled(pool, entry, joined(pool, path, entry->name, ""), index)
                               : value_merge(pool, entry, NULL));
    }
    return copy;
}

static void list_fields(listing_job *job, int index, const char *path, const field *fields,
                        const char *record) {
    for (const field *format = fields; format->key; format++) {
        field_kind kind = format->kind;
        if (kind == FIELD_RECORD)
            list_fields(job, index, joined(job->pool, path, format->key, ""), format->fields,
                        record + format->offset);
        int parts = kind == FIELD_CURVE
                        ? NUMBER_PARTS
                        : kind == FIELD_NUMBER || kind == FIELD_INT || kind == FIELD_BOOL;
        for (int part = 0; part < parts; part++) {
            tunable *added = ARENA_NEW(job->pool, tunable, 1);
            *added = (tunable){joined(job->pool, path, format->key, PART_SUFFIXES[part]),
                               part == PART_WHOLE ? *format : MULTIPLIERS[part],
                               record + format->offset, (number_part)part, NULL};
            *(job->last[index] ? &job->last[index]->next : &job->first[index]) = added;
            job->last[index] = added;
        }
    }
}

static void note(void *context, const value *owner, const char *section, const field *fields,
                 const void *record) {
    listing_job *job = context;
    if (owner->line < 0)
        list_fields(job, -1 - owner->line,
                    joined(job->pool, owner->file, section ? section : "", ""), fields, record);
}

const tunable *const *numbers_list(const system_list *systems, const definitions *scripts,
                                   int only) {
    arena *pool = scripts->pool;
    int count = value_count(scripts->archetypes), index = 0;
    listing_job job = {pool, ARENA_NEW(pool, tunable *, count), ARENA_NEW(pool, tunable *, count)};
    value *all = value_new_table(pool, NULL);
    VALUE_EACH (archetype, scripts->archetypes) {
        value_append(all, only < 0 || index == only ? labelled(pool, archetype, "", index)
                                                    : value_merge(pool, archetype, NULL));
        index++;
    }
    definitions probe = *scripts;
    probe.archetypes = all;
    probe.note = note;
    probe.note_context = &job;
    ARRAY_EACH (const system_entry, each, systems)
        if (numbers_reach(each->type)) each->type->compile(each->self, &probe);
    return (const tunable *const *)job.first;
}

const tunable *numbers_find(const tunable *list, const char *path) {
    while (list && strcmp(list->path, path) != 0)
        list = list->next;
    return list;
}

/* ---- Checking ---- */

/* How much of `typed` is whole words that `path` begins with too, with their dots. */
static size_t shared_words(const char *typed, const char *path) {
    size_t shared = 0;
    for (size_t i = 0; path[i] && (typed[i] == path[i] || !typed[i]); i++) {
        if (!typed[i]) return path[i] == '.' ? i + 1 : shared;
        if (path[i] == '.') shared = i + 1;
    }
    return shared;
}

#define EACH_TUNABLE(each, lists, count)                                                           \
    for (int list = 0; list < (count); list++)                                                     \
        for (const tunable *each = (lists)[list]; each; each = each->next)

/* Offers the words that could have stood in place of the first that is wrong. */
static bool fail_unknown(const reader *in, const tunable *const *lists, int count,
                         const value *given) {
    const char *typed = given->name;
    size_t right = 0;
    EACH_TUNABLE(each, lists, count) {
        if (shared_words(typed, each->path) > right) right = shared_words(typed, each->path);
    }
    arena pool = {.memory = in->memory};
    const char *rest = right > strlen(typed) ? "" : typed + right;
    suggestion hint = {.typed = arena_copy(&pool, rest, strcspn(rest, "."))};
    value *offered = value_new_table(&pool, NULL);
    EACH_TUNABLE(each, lists, count) {
        if (shared_words(typed, each->path) < right) continue;
        const char *word = arena_copy(&pool, each->path + right, strcspn(each->path + right, "."));
        if (value_get(offered, word)) continue;
        value_append(offered, value_new_table(&pool, word));
        suggestion_offer(&hint, word);
    }
    if (hint.nearest && hint.distance == 0) hint.nearest = NULL; /* a number has nothing in it */
    value_fail(given, in->problem, "there is no param \"%s\".", typed);
    if (*rest && suggestion_is_near(&hint))
        problem_append(in->problem, " Did you mean \"%.*s%s%s\"?", (int)right, typed, hint.nearest,
                       rest + strlen(hint.typed));
    else if (right > 0)
        problem_append(in->problem, " \"%.*s\" has: %s", (int)right - 1, typed, hint.known);
    else
        suggestion_append(&hint, in->problem);
    arena_free(&pool);
    return false;
}

static bool fits(const reader *in, const tunable *number, const value *given) {
    union {
        bool truth;
        int whole;
        double number;
        curve points;
    } read;
    return field_read(in, given, &number->format, &read);
}

bool numbers_check(const reader *in, const tunable *const *lists, int count, const value *given) {
    for (int i = 0; i < count; i++) {
        const tunable *found = numbers_find(lists[i], given->name);
        if (found) return fits(in, found, given);
    }
    return fail_unknown(in, lists, count, given);
}

bool numbers_suggest(const tunable *const *lists, int count, const char *typed, problem *out) {
    size_t size = strlen(typed);
    EACH_TUNABLE(each, lists, count) {
        const char *end = each->path + strlen(each->path);
        bool ends_so =
            strlen(each->path) > size && *(end - size - 1) == '.' && strcmp(end - size, typed) == 0;
        if (!ends_so && !within_a_slip(typed, each->path)) continue;
        problem_set(out, NULL, 0, "there is no param \"%s\". Did you mean \"%s\"?", typed,
                    each->path);
        return true;
    }
    return false;
}

/* ---- Tunings ---- */

const value *numbers_with(arena *pool, const value *tuning, const char *path, const value *given) {
    value *all = value_new_table(pool, NULL), *added = value_merge(pool, given, NULL);
    if (added) added->name = path;
    VALUE_EACH (entry, tuning) {
        int order = entry->name ? strcmp(entry->name, path) : 0;
        if (added && order > 0) {
            value_append(all, added);
            added = NULL;
        }
        if (order != 0) value_append(all, value_merge(pool, entry, NULL));
    }
    if (added) value_append(all, added);
    return all->count > 0 ? all : NULL;
}

static const value *with_leaves(arena *pool, const value *tuning, const char *path,
                                const value *v) {
    if (!value_is_map(v)) return numbers_with(pool, tuning, path, v);
    VALUE_EACH (entry, v)
        tuning = with_leaves(pool, tuning, joined(pool, path, entry->name, ""), entry);
    return tuning;
}

const value *numbers_among(const definitions *scripts, const value *declared,
                           const value *overrides) {
    const value *tuning = NULL;
    VALUE_EACH (section, overrides) {
        if (!section->name || !definitions_has_section(scripts, section->name)) continue;
        const value *module = value_get(declared, section->name);
        value *own = value_is_map(section) ? emptied(scripts->pool, section) : NULL;
        VALUE_EACH (entry, own ? section : NULL)
            if (!value_get(module, entry->name))
                value_append(own, value_merge(scripts->pool, entry, NULL));
        tuning = with_leaves(scripts->pool, tuning, section->name, own ? own : section);
    }
    return tuning;
}

/* ---- Applying them ---- */

/* Keeps the order of a table's entries, on which the order of what happens may depend. */
static value *with_entry(arena *pool, const value *table, const char *path, const value *leaf) {
    size_t size = strcspn(path, ".");
    const char *key = arena_copy(pool, path, size);
    const value *old = value_get(table, key);
    value *changed =
        path[size] ? with_entry(pool, old, path + size + 1, leaf) : value_merge(pool, leaf, NULL);
    changed->name = key;
    value *copy = value_is_map(table) ? emptied(pool, table) : value_new_table(pool, NULL);
    VALUE_EACH (entry, table)
        value_append(copy, entry == old ? changed : value_merge(pool, entry, NULL));
    if (!old) value_append(copy, changed);
    return copy;
}

static value *new_number(arena *pool, double number) {
    value *made = ARENA_NEW(pool, value, 1);
    *made = (value){.type = VALUE_NUMBER, .number = number};
    return made;
}

static const value *given_for(const reader *in, const tunable *number, const value *tuning) {
    const value *given = value_get(tuning, number->path);
    return given && fits(in, number, given) ? given : NULL;
}

/* One number for a whole curve keeps its points' x, since a cone of sight ends at the last. */
static const value *tuned_curve(const definitions *scripts, const tunable *whole,
                                const value *tuning) {
    const value *given = given_for(&scripts->in, whole, tuning);
    const value *scale = given_for(&scripts->in, whole->next, tuning);
    const value *stretch = given_for(&scripts->in, whole->next->next, tuning);
    curve shape = *(const curve *)whole->member;
    bool level = value_is_numeric(given) && shape.count > 0;
    if (given && !level) field_read(&scripts->in, given, &whole->format, &shape);
    if (shape.count == 0 || !(given || scale || stretch)) return NULL;

    value *points = value_new_table(scripts->pool, NULL);
    for (int i = 0; i < shape.count; i++) {
        double x = shape.points[i].x * (stretch ? value_number(stretch) : 1);
        double y =
            (level ? value_number(given) : shape.points[i].y) * (scale ? value_number(scale) : 1);
        if (whole->format.min < whole->format.max)
            y = clamp(y, whole->format.min, whole->format.max);
        value *point = value_new_table(scripts->pool, NULL);
        value_append(point, new_number(scripts->pool, x));
        value_append(point, new_number(scripts->pool, y));
        value_append(points, point);
    }
    return points;
}

value *numbers_apply(const definitions *scripts, const value *archetype, const tunable *list,
                     const value *tuning) {
    value *tuned = value_merge(scripts->pool, archetype, NULL);
    for (const tunable *each = tuning ? list : NULL; each; each = each->next) {
        if (each->part != PART_WHOLE) continue;
        const value *given = each->format.kind == FIELD_CURVE
                                 ? tuned_curve(scripts, each, tuning)
                                 : given_for(&scripts->in, each, tuning);
        if (given) tuned = with_entry(scripts->pool, tuned, each->path, given);
    }
    return tuned;
}

/* ---- For tools ---- */

/* NaN for a curve that is not level. */
static double number_in(const tunable *number) {
    const curve *shape = number->member;
    switch (number->format.kind) {
    case FIELD_BOOL: return *(const bool *)number->member;
    case FIELD_INT: return *(const int *)number->member;
    case FIELD_NUMBER: return *(const double *)number->member;
    default: break;
    }
    for (int i = 1; i < shape->count; i++)
        if (shape->points[i].y != shape->points[0].y) return NAN;
    return shape->count > 0 ? shape->points[0].y : NAN;
}

skulk_param numbers_describe(const tunable *standard, const tunable *now, const value *tuning) {
    const field *format = &standard->format;
    const char *dot = strrchr(standard->path, '.');
    bool bounded = format->min < format->max;
    skulk_param shown = {.name = dot ? dot + 1 : standard->path,
                         .doc = "",
                         .kind = format->kind == FIELD_BOOL ? SKULK_PARAM_BOOL : SKULK_PARAM_NUMBER,
                         .min = bounded ? format->min : -INFINITY,
                         .max = bounded ? format->max : INFINITY,
                         .whole = format->kind == FIELD_INT};
    const value *given = value_get(tuning, standard->path);
    if (standard->part == PART_WHOLE) {
        shown.default_value = number_in(standard);
        shown.value = format->kind == FIELD_CURVE
                          ? value_is_numeric(given) ? value_number(given) : shown.default_value
                          : number_in(now);
        if (isnan(shown.default_value)) shown.default_value = shown.value;
        if (isnan(shown.value)) shown.kind = SKULK_PARAM_OTHER;
        return shown;
    }
    shown.default_value = 1;
    shown.value = value_is_numeric(given) ? value_number(given) : 1;
    shown.doc = standard->part == PART_SCALE ? "multiplies the values of its curve"
                                             : "multiplies the distances, or speeds, of its curve";
    /* One that is written as a plain number has a slider already. */
    if (((const curve *)standard->member)->count <= 1 && !given) shown.kind = SKULK_PARAM_OTHER;
    return shown;
}
