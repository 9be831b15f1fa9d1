#include "import/properties.h"

#include "base/letters.h"
#include "world/entity_kinds.h"

#include <math.h>

enum { DEEPEST_MEMBER = 8 };

property *properties_add(const vocabulary *words, properties *to, const char *key,
                         const value *given, property_rank rank) {
    job *j = words->job;
    const value *renamed = tree_find(words->renamed, key);
    if (renamed) key = renamed->text;
    char dotted[NAME_LONGEST + 1] = {0};
    for (size_t size = 0; *key && size < NAME_LONGEST; size++) {
        bool doubled = key[0] == '_' && key[1] == '_';
        dotted[size] = doubled ? '.' : *key;
        key += doubled ? 2 : 1;
    }
    property **link = &to->first;
    for (; *link; link = &(*link)->next) {
        job_spend(j, given, 1);
        if (caseless_order((*link)->given->name, dotted) == 0) return *link;
    }
    *link = JOB_NEW(j, property, 1);
    **link = (property){tree_copy(j, names_intern(&j->names, dotted), given), .rank = rank};
    return *link;
}

void properties_drop_empty(properties *list) {
    for (property **link = &list->first; *link;) {
        const value *given = (*link)->given;
        if (given->type == VALUE_STRING && given->size == 0)
            *link = (*link)->next;
        else
            link = &(*link)->next;
    }
}

property *properties_find(properties list, const char *key) {
    PROPERTY_EACH (each, list)
        if (caseless_order(each->given->name, key) == 0) return each;
    return NULL;
}

const value *properties_take(properties list, const char *key) {
    property *found = properties_find(list, key);
    if (found) found->used = true;
    return found ? found->given : NULL;
}

void properties_report(job *j, properties list) {
    PROPERTY_EACH (each, list) {
        bool truth;
        bool is_blank = each->rank == RANK_CLASS && tree_as_truth(each->given, &truth) && !truth;
        if (!each->used && !is_blank)
            job_tally(j, (skulk_finding){"property", each->given->name, NULL, 1});
    }
}

static void pass_over(job *j, const value *given, const char *why) {
    job_warn(j, given, "the property \"%s\" was ignored: %s", given->name ? given->name : "", why);
}

static void pass_over_unknown(job *j, const value *given, const suggestion *hint) {
    problem why;
    problem_set(&why, NULL, 0, "there is no \"%s\".", hint->typed);
    suggestion_append(hint, &why);
    pass_over(j, given, why.message);
}

bool property_number(job *j, const value *given, double min, double max, double *out) {
    if (!given) return false;
    if (tree_as_number(given, out) && *out >= min && *out <= max) return true;
    pass_over(j, given, job_format(j, "it must be a number from %g to %g", min, max));
    return false;
}

bool properties_number(job *j, properties list, const char *key, double min, double max,
                       double *out) {
    property *found = properties_find(list, key);
    return found && (found->used = property_number(j, found->given, min, max, out));
}

const value *property_items(job *j, const value *given) {
    if (!given) return NULL;
    table items = table_new(j, given, given->name);
    VALUE_EACH (item, given)
        table_add_copy(j, &items, given->name, item);
    if (value_is_numeric(given)) table_add_copy(j, &items, given->name, given);
    for (const char *text = tree_text(given); *text; text += *text == ',') {
        text += strspn(text, " \t\r\n");
        size_t size = strcspn(text, ","), trimmed = size;
        while (trimmed > 0 && strchr(" \t\r\n", text[trimmed - 1]))
            trimmed--;
        table_add_text(j, &items, given->name, arena_copy(&j->pool, text, trimmed));
        text += size;
    }
    return items.self;
}

/* ---- Dotted names ---- */

/* What follows "prefix." in a name, or NULL. */
static const char *member_of(const char *dotted, const char *prefix) {
    size_t size = strlen(prefix);
    return caseless_order_up_to(dotted, prefix, size) == 0 && dotted[size] == '.'
               ? dotted + size + 1
               : NULL;
}

static name first_part(job *j, const char *dotted) {
    return job_format(j, "%.*s", (int)strcspn(dotted, "."), dotted);
}

static bool set_member(job *j, table into, const char *dotted, const value *given) {
    for (int depth = 0; depth < DEEPEST_MEMBER; depth++) {
        name key = first_part(j, dotted);
        value *found = NULL;
        job_spend(j, given, into.self->count);
        for (value *entry = into.self->first; entry; entry = entry->next) {
            into.last = entry;
            if (entry->name == key) found = entry;
        }
        dotted += strlen(key);
        if (!*dotted && !found) {
            table_add_copy(j, &into, key, given);
            return true;
        }
        if (!found) found = table_add(&into, table_new(j, given, key).self);
        if (!*dotted++ || !value_is_map(found)) break;
        into = (table){found, NULL};
    }
    pass_over(j, given, "its name clashes with another, or has too many dots");
    return false;
}

const param_folder PARAM_FOLDER[PARAM_FOLDERS] = {
    {"skills", ""}, {"behaviors", ""}, {"bots", "bots/"}, {"selectors", "selectors/"}};

const value *param_default(const value *declared) {
    const value *standard = value_get(declared, "default");
    return standard ? standard : declared;
}

/* The skill, behavior, bot or selector whose param a property sets, and the rest of its name. */
static const value *module_of(job *j, const value *given, const char **id, const char **rest) {
    const char *dotted = member_of(given->name, "params");
    if (!dotted) dotted = given->name;
    if (!strchr(dotted, '.')) return NULL;
    name first = first_part(j, dotted);
    *rest = dotted + strlen(first) + 1;
    for (const param_folder *in = PARAM_FOLDER; in < PARAM_FOLDER + PARAM_FOLDERS; in++) {
        size_t prefix = strlen(in->prefix);
        if (caseless_order_up_to(first, in->prefix, prefix) != 0) continue;
        const value *module = tree_find(value_get(j->from->modules, in->folder), first + prefix);
        if (!module) continue;
        *id = job_format(j, "%s%s", in->prefix, module->name);
        return module;
    }
    return NULL;
}

static double limit(const value *declared, const char *key, double fallback) {
    const value *found = value_get(declared, key);
    return value_is_numeric(found) ? value_number(found) : fallback;
}

/* The value as the type that the param has; or NULL, with a warning. */
static const value *fit_param(job *j, const value *declared, const value *given, bool is_member) {
    const value *standard = param_default(declared);
    table spare = table_new(j, given, NULL);
    double number;
    bool truth;
    if (is_member) {
        if (standard->type == VALUE_TABLE) return given;
    } else if (value_is_numeric(standard)) {
        bool fits = property_number(j, given, limit(declared, "min", -INFINITY),
                                    limit(declared, "max", INFINITY), &number);
        return fits ? table_add_number(j, &spare, NULL, number) : NULL;
    } else if (standard->type == VALUE_BOOL && tree_as_truth(given, &truth)) {
        return table_add_truth(j, &spare, NULL, truth);
    } else if (standard->type == given->type) {
        return given;
    }
    pass_over(j, given, job_format(j, "that param is %s", value_type_name(standard->type)));
    return NULL;
}

static bool set_param(job *j, table params, const value *given) {
    const char *id, *rest;
    const value *module = module_of(j, given, &id, &rest);
    if (!module) return false;
    suggestion hint = {.typed = first_part(j, rest)};
    const value *declared = tree_find(value_get(module, "params"), hint.typed);
    if (!declared) {
        VALUE_EACH (entry, value_get(module, "params"))
            if (entry->name) suggestion_offer(&hint, entry->name);
        pass_over_unknown(j, given, &hint);
        return false;
    }
    rest += strlen(hint.typed);
    const value *fitted = fit_param(j, declared, given, *rest != '\0');
    return fitted &&
           set_member(j, params, job_format(j, "%s.%s%s", id, declared->name, rest), fitted);
}

bool field_is_params(const field *format) {
    return strcmp(format->key, "params") == 0;
}

bool field_has_members(const field *format, const entity_choice *choice) {
    return format->kind == FIELD_TABLE || (format->kind == FIELD_VALUE && !choice);
}

static void copy_members(job *j, properties list, const field *rule, table *out) {
    table members = table_new(j, out->self, rule->key);
    PROPERTY_EACH (each, list) {
        const char *rest = member_of(each->given->name, rule->key);
        if (field_is_params(rule))
            each->used |= set_param(j, members, each->given);
        else if (rest)
            each->used |= set_member(j, members, rest, each->given);
    }
    if (members.self->count > 0) table_add(out, members.self);
}

/* ---- Single fields ---- */

/* A field that takes any value may also be "none", which gives false. */
static void copy_choice(job *j, const value *given, const field *rule, const entity_choice *choice,
                        table *out) {
    suggestion hint = {.typed = tree_text(given)};
    bool truth;
    if (rule->kind == FIELD_VALUE &&
        (caseless_order(hint.typed, "none") == 0 || (tree_as_truth(given, &truth) && !truth))) {
        table_add_truth(j, out, rule->key, false);
        return;
    }
    const char *chosen = NULL;
    for (const char *const *word = rule->words; word && *word; word++) {
        if (caseless_order(*word, hint.typed) == 0) chosen = *word;
        suggestion_offer(&hint, *word);
    }
    for (int i = 0; choice && i < COUNT_OF(choice->modules) && choice->modules[i]; i++) {
        VALUE_EACH (entry, value_get(j->from->modules, choice->modules[i])) {
            if (!entry->name) continue;
            if (caseless_order(entry->name, hint.typed) == 0) chosen = entry->name;
            suggestion_offer(&hint, entry->name);
        }
    }
    if (chosen)
        table_add_text(j, out, rule->key, chosen);
    else
        pass_over_unknown(j, given, &hint);
}

static void copy_name(job *j, const value *given, const char *key, table *out) {
    const char *text =
        value_is_numeric(given) ? job_format(j, "%g", value_number(given)) : tree_text(given);
    if (*text && strlen(text) <= NAME_LONGEST)
        table_add_text(j, out, key, text);
    else
        pass_over(j, given, job_format(j, "it must be text of 1 to %d bytes", NAME_LONGEST));
}

static void copy_names(job *j, const value *given, const char *key, table *out) {
    table list = table_new(j, given, key);
    VALUE_EACH (item, property_items(j, given))
        copy_name(j, item, NULL, &list);
    if (list.self->count > 0) table_add(out, list.self);
}

static void copy_number(job *j, const value *given, const field *rule, table *out) {
    bool ranged = rule->min < rule->max;
    double number;
    if (property_number(j, given, ranged ? rule->min : -1e9, ranged ? rule->max : 1e9, &number))
        table_add_number(j, out, rule->key, rule->kind == FIELD_INT ? round(number) : number);
}

static bool copy_field(job *j, const value *given, const field *rule, const entity_choice *choice,
                       table *out) {
    int before = out->self->count;
    bool truth;
    if (choice || rule->kind == FIELD_ENUM)
        copy_choice(j, given, rule, choice, out);
    else if (rule->kind == FIELD_NUMBER || rule->kind == FIELD_HEIGHT || rule->kind == FIELD_INT)
        copy_number(j, given, rule, out);
    else if (rule->kind == FIELD_NAME)
        copy_name(j, given, rule->key, out);
    else if (rule->fields == NAME_ITEMS)
        copy_names(j, given, rule->key, out);
    else if (rule->kind != FIELD_BOOL && rule->kind != FIELD_VALUE)
        return false;
    else if (!tree_as_truth(given, &truth))
        pass_over(j, given, "it must be true or false");
    else if (truth == (rule->fallback != 0))
        return true;
    else
        table_add_truth(j, out, rule->key, truth);
    return out->self->count > before;
}

void properties_copy(job *j, properties list, const field *format, const entity_choice *choice,
                     table *out) {
    property *found = properties_find(list, format->key);
    if (field_has_members(format, choice) && (format->kind == FIELD_TABLE || !found))
        copy_members(j, list, format, out);
    else if (found && copy_field(j, found->given, format, choice, out))
        found->used = true;
}
