#include "import/tiled_properties.h"

#include <stdlib.h>

enum { DEEPEST_CLASS = 32, MOST_FLAGS = 32 };

/* A property, a member of a class or an item of a list. */
typedef struct member {
    const char *name;
    const value *about; /* its { type, propertytype }; NULL if nothing says */
    const value *given;
    property_rank rank;
} member;

typedef ARRAY(member) members;

/* From { name, type, value }, which XML spells in several ways. */
static member described(const value *entry, property_rank rank) {
    static const char *const KEYS[] = {"properties", "items", "value", "default"};
    member m = {tree_text_at(entry, "name"), entry, NULL, rank};
    for (int i = 0; !m.given && i < COUNT_OF(KEYS); i++)
        m.given = value_get(entry, KEYS[i]);
    return m;
}

static const char *custom_type(member m) {
    const char *in_map = tree_text_at(m.about, "propertytype");
    return *in_map ? in_map : tree_text_at(m.about, "propertyType");
}

static bool is_class(member m) {
    return tree_says(m.about, "type", "class") || value_get(m.about, "properties") ||
           (value_count(m.given) > 0 && value_is_map(m.given));
}

/* JSON gives a class's members as a plain map, so their types come from the class, which is
 * gathered after them. */
static void gather(job *j, members *all, const value *source, property_rank rank) {
    VALUE_EACH (entry, source) {
        member next =
            entry->name ? (member){entry->name, NULL, entry, rank} : described(entry, rank);
        member *earlier = NULL;
        job_spend(j, entry, 10 + all->count);
        ARRAY_EACH (member, each, all)
            if (strcmp(each->name, next.name) == 0) earlier = each;
        if (!earlier)
            array_push(&j->memory, all, next);
        else if (!earlier->about)
            earlier->about = next.about;
    }
}

/* An order that does not depend on which of an object and its template has what. "memory.a" comes
 * before the class "memory", and so outranks its member. */
static int compare_members(const void *a, const void *b) {
    const member *x = a, *y = b;
    if (x->rank != y->rank) return x->rank < y->rank ? -1 : 1;
    if (is_class(*x) != is_class(*y)) return is_class(*x) ? 1 : -1;
    return strcmp(x->name, y->name);
}

static void sort(members *all) {
    if (all->count > 0) qsort(all->items, (size_t)all->count, sizeof(member), compare_members);
}

static members members_of(tiled_project *project, member m, int depth) {
    job *j = project->words->job;
    if (depth == DEEPEST_CLASS)
        job_refuse(j, m.about, "classes are nested more than %d deep here. Does one hold itself?",
                   DEEPEST_CLASS);
    members all = {0};
    gather(j, &all, m.given, m.rank);
    gather(j, &all, tiled_project_members(project, custom_type(m), NULL), m.rank);
    sort(&all);
    return all;
}

/* What an enum that is saved as a number would be as text; or NULL. */
static const char *enum_text(tiled_project *project, member m, double number) {
    const value *type = tiled_project_type(project, custom_type(m));
    bool flags = tree_is_true(value_get(type, "valuesAsFlags"));
    if (!tree_says(type, "storageType", "int") || number < 0 || number > UINT32_MAX) return NULL;
    const char *text = flags ? "" : NULL;
    uint32_t index = 0, chosen = (uint32_t)number;
    VALUE_EACH (word, value_get(type, "values")) {
        if (!flags && index == chosen) return tree_text(word);
        if (flags && index < MOST_FLAGS && chosen >> index & 1)
            text =
                job_format(project->words->job, "%s%s%s", text, *text ? "," : "", tree_text(word));
        index++;
    }
    return text;
}

/* XML has only text, so the declared type says what it is. A reference to nothing is empty. */
static const value *single_value(tiled_project *project, member m, table *spare) {
    job *j = project->words->job;
    double number;
    bool truth;
    if (tree_says(m.about, "type", "bool") && tree_as_truth(m.given, &truth))
        return table_add_truth(j, spare, NULL, truth);
    if (!tree_as_number(m.given, &number))
        return m.given && !value_is_numeric(m.given) ? m.given : table_add_text(j, spare, NULL, "");
    if (tree_says(m.about, "type", "object"))
        return table_add_text(j, spare, NULL, number > 0 ? job_format(j, "#%.0f", number) : "");
    const char *word = enum_text(project, m, number);
    if (word) return table_add_text(j, spare, NULL, word);
    bool numeric = tree_says(m.about, "type", "int") || tree_says(m.about, "type", "float");
    return numeric || value_is_numeric(m.given) ? table_add_number(j, spare, NULL, number)
                                                : m.given;
}

static const value *value_of(tiled_project *project, member m, int depth) {
    job *j = project->words->job;
    table made = table_new(j, m.given ? m.given : m.about, NULL);
    if (is_class(m)) {
        members all = members_of(project, m, depth);
        ARRAY_EACH (const member, each, &all)
            table_add_copy(j, &made, each->name, value_of(project, *each, depth + 1));
        array_free(&j->memory, &all);
    } else if (tree_says(m.about, "type", "list") || value_is(m.given, VALUE_TABLE)) {
        VALUE_EACH (item, m.given) {
            member next =
                item->type == VALUE_TABLE ? described(item, m.rank) : (member){.given = item};
            table_add_copy(j, &made, NULL, value_of(project, next, depth));
        }
    } else {
        return single_value(project, m, &made);
    }
    return made.self;
}

/* Frees `all`. */
static void flatten(tiled_project *project, properties *to, const char *prefix, members all,
                    int depth) {
    job *j = project->words->job;
    ARRAY_EACH (const member, each, &all) {
        name key = job_format(j, "%s%s", prefix, each->name);
        if (is_class(*each))
            flatten(project, to, job_format(j, "%s.", key), members_of(project, *each, depth),
                    depth + 1);
        else
            properties_add(project->words, to, key, value_of(project, *each, depth), each->rank);
    }
    array_free(&j->memory, &all);
}

properties tiled_properties(tiled_project *project, property_owner owner) {
    job *j = project->words->job;
    members all = {0};
    gather(j, &all, value_get(owner.own, "properties"), RANK_OWN);
    gather(j, &all, value_get(owner.template_object, "properties"), RANK_OWN);
    gather(j, &all, value_get(owner.tile, "properties"), RANK_TILE);
    gather(j, &all, tiled_project_members(project, owner.class_name, owner.use), RANK_CLASS);
    sort(&all);
    properties flat = {0};
    flatten(project, &flat, "", all, 0);
    properties_drop_empty(&flat);
    return flat;
}
