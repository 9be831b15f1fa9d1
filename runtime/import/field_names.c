#include "import/field_names.h"

#include "base/letters.h"

static void list_members(field_names *known, name dotted, const value *standard) {
    array_push(&known->job->memory, &known->params, dotted);
    VALUE_EACH (member, standard)
        if (member->name)
            list_members(known, job_format(known->job, "%s.%s", dotted, member->name), member);
}

static void list_params(field_names *known) {
    job *j = known->job;
    for (const param_folder *in = PARAM_FOLDER; in < PARAM_FOLDER + PARAM_FOLDERS; in++) {
        VALUE_EACH (module, value_get(j->from->modules, in->folder)) {
            VALUE_EACH (param, value_get(module, "params")) {
                if (!module->name || !param->name) continue;
                list_members(known, job_format(j, "%s%s.%s", in->prefix, module->name, param->name),
                             param_default(param));
            }
        }
    }
}

/* The first `size` bytes of a name, as LDtk would save them. */
static name as_saved(job *j, const char *dotted, size_t size) {
    char saved[NAME_LONGEST + 1] = {0};
    size_t used = 0;
    for (const char *c = dotted; c < dotted + size && used < NAME_LONGEST; c++) {
        bool gap = strchr("._/- ", *c) != NULL;
        if (!gap || used == 0 || saved[used - 1] != '_') saved[used++] = gap ? '_' : *c;
    }
    return names_intern(&j->names, saved);
}

/* What follows "prefix_" in a field's name, or NULL. */
static const char *after(const char *typed, const char *prefix) {
    size_t size = strlen(prefix);
    bool starts =
        caseless_order_up_to(typed, prefix, size) == 0 && typed[size] == '_' && typed[size + 1];
    return starts ? typed + size + 1 : NULL;
}

/* The ways to read one field. */
typedef struct readings {
    name first, second;
    suggestion hint; /* the params that it may have been meant for */
} readings;

static void add_reading(readings *found, name dotted) {
    if (!found->first)
        found->first = dotted;
    else if (dotted != found->first)
        found->second = dotted;
}

static void read_as_param(field_names *known, const value *given, const char *typed,
                          readings *found) {
    job *j = known->job;
    if (known->params.count == 0) list_params(known);
    job_spend(j, given, 100 * (int64_t)known->params.count);
    ARRAY_EACH (const name, dotted, &known->params) {
        name saved = as_saved(j, *dotted, strlen(*dotted));
        if (caseless_order(saved, typed) == 0)
            add_reading(found, *dotted);
        else if (after(typed, as_saved(j, *dotted, strcspn(*dotted, "."))) ||
                 within_a_slip(typed, saved))
            suggestion_offer(&found->hint, saved);
    }
}

static name dotted_name(field_names *known, const value *given, const entity_kind *kind) {
    job *j = known->job;
    readings found = {.hint.typed = given->name};
    for (const field *rule = kind->list.fields; rule->key; rule++) {
        if (!field_has_members(rule, entity_choice_for(kind, rule->key))) continue;
        const char *rest = after(given->name, rule->key);
        if (!field_is_params(rule) && rest)
            add_reading(&found, job_format(j, "%s.%s", rule->key, rest));
        if (!field_is_params(rule)) continue;
        if (rest) found.hint.typed = rest;
        read_as_param(known, given, found.hint.typed, &found);
    }
    if (found.second) {
        job_warn(j, given,
                 "the field \"%s\" was ignored: it could be \"%s\" or \"%s\". Say which in a "
                 "mapping file: return { properties = { %s = \"%s\" } }",
                 given->name, found.first, found.second, given->name, found.first);
    } else if (!found.first && found.hint.offered > 0) {
        problem advice = {0};
        suggestion_append(&found.hint, &advice);
        job_warn(j, given, "the field \"%s\" was ignored: there is no such param.%s", given->name,
                 advice.message);
    }
    return found.first && !found.second ? found.first : given->name;
}

void field_names_restore(field_names *known, properties list, const entity_kind *kind) {
    job *j = known->job;
    PROPERTY_EACH (each, list) {
        if (each->used || strchr(each->given->name, '.')) continue;
        name key = job_format(j, "%s\n%s", kind->key, each->given->name);
        int index = name_map_get(&known->by_field, key);
        if (index < 0) {
            name dotted = dotted_name(known, each->given, kind);
            name_map_set(&j->memory, &known->by_field, key, index = known->dotted.count);
            array_push(&j->memory, &known->dotted, dotted);
        }
        each->given->name = known->dotted.items[index];
    }
}
