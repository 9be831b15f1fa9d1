#include "import/storey_marks.h"

#include "base/letters.h"
#include "grid/grid.h"

#include <ctype.h>
#include <stdlib.h>

static const double HIGHEST_NUMBER = 1000, HIGHEST_Z = 1e5;

/* ---- Marks ---- */

/* The number that goes with a word, as in "Floor 2", "walls_floor_-1" or "2nd floor"; or NaN. */
static double number_beside(const char *text, const char *word) {
    size_t size = strlen(word);
    for (const char *at = text; *at; at++) {
        if (caseless_order_up_to(at, word, size) != 0) continue;
        const char *after = at + size + strspn(at + size, " _");
        bool is_signed = *after == '-' && after > at + size;
        if (isdigit((unsigned char)after[*after == '-']))
            return (double)strtol(after + (*after == '-' && !is_signed), NULL, 10);
        char *end;
        long first = strtol(text, &end, 10);
        if (end > text && strspn(end, "stndrh") == 2 && end + 2 + strspn(end + 2, " _") == at)
            return (double)first;
    }
    return NAN;
}

static storey_mark read_mark(const plan *p, const value *source, const char *called,
                             properties list, bool holds_layers) {
    storey_mark m = {source, holds_layers ? called : "", .z = NAN, .is_certain = true};
    if (properties_number(p->job, list, "storey", -HIGHEST_NUMBER, HIGHEST_NUMBER, &m.number))
        return m;
    bool mapped;
    m.number = vocabulary_storey(&p->words, called, &mapped);
    if (mapped) return m;
    double hinted = isnan(m.number) ? number_beside(called, "floor") : m.number;
    m.number = number_beside(called, "storey");
    m.is_certain = !isnan(m.number);
    if (!m.is_certain && holds_layers) m.number = hinted;
    return m;
}

static int add_mark(plan *p, storey_mark m, properties list) {
    property *height = properties_find(list, "z");
    if (height && tree_as_number(height->given, &m.z) && fabs(m.z) <= HIGHEST_Z)
        height->used = true;
    else
        m.z = NAN;
    if (isnan(m.number) && isnan(m.z)) return 0;
    array_push(&p->job->memory, &p->marks, m);
    return p->marks.count;
}

int storey_mark_layer(plan *p, const value *source, const char *called, properties list,
                      bool holds_layers, int outer) {
    storey_mark m = read_mark(p, source, called, list, holds_layers);
    bool outer_is_certain = outer && p->marks.items[outer - 1].is_certain;
    if (outer && !m.is_certain && (outer_is_certain || isnan(m.number))) return outer;
    return add_mark(p, m, list);
}

int storey_mark_level(plan *p, const value *source, const char *called, properties list,
                      double depth) {
    storey_mark m = read_mark(p, source, called, list, true);
    if (!m.is_certain) m.number = depth;
    m.is_certain = true;
    return add_mark(p, m, list);
}

bool storey_is_stated(const plan *p, const char *called, properties list) {
    return read_mark(p, NULL, called, list, false).is_certain;
}

/* ---- From marks to storeys ---- */

static plan_storey *find_storey(const plan *p, double number, double z) {
    ARRAY_EACH (plan_storey, each, &p->storeys)
        if (isnan(number) ? each->z == z : each->number == number) return each;
    return NULL;
}

static void add_storey(plan *p, const storey_mark *m) {
    plan_storey *known = find_storey(p, m->number, m->z);
    if (!known) {
        if (p->storeys.count == MOST_STOREYS)
            job_refuse(p->job, m->source, "this makes more storeys than the limit of %d",
                       MOST_STOREYS);
        array_push(&p->job->memory, &p->storeys,
                   (plan_storey){m->source, m->name, m->number, .z = m->z});
        return;
    }
    if (fabs(known->z - m->z) > 0)
        job_refuse(p->job, m->source,
                   "this gives storey %g a z of %g, but another layer gives it %g. Give it once.",
                   m->number, m->z, known->z);
    if (isnan(known->z)) known->z = m->z;
    if (!*known->name) known->name = m->name;
}

static int by_number(const void *left, const void *right) {
    const plan_storey *a = left, *b = right;
    return (a->number > b->number) - (a->number < b->number);
}

static int by_height(const void *left, const void *right) {
    const plan_storey *a = left, *b = right;
    return (a->z > b->z) - (a->z < b->z);
}

/* The lowest whose number is not negative is at 0, so that floors may count from 0 or from 1. Each
 * other is a storey's height from its neighbour on that side. */
static void give_heights(plan *p) {
    plan_storey *all = p->storeys.items;
    int count = p->storeys.count, ground = 0;
    double height = p->words.storey_height;
    array_sort(&p->storeys, by_number);
    while (ground < count - 1 && all[ground].number < 0)
        ground++;
    if (isnan(all[ground].z)) all[ground].z = min_of(all[ground].number, 0) * height;
    for (int i = ground + 1; i < count; i++)
        if (isnan(all[i].z)) all[i].z = all[i - 1].z + (all[i].number - all[i - 1].number) * height;
    for (int i = ground - 1; i >= 0; i--)
        if (isnan(all[i].z)) all[i].z = all[i + 1].z - (all[i + 1].number - all[i].number) * height;
    for (int i = 1; i < count; i++)
        if (all[i].z <= all[i - 1].z)
            job_refuse(p->job, all[i].source,
                       "storey %g has a z of %g, but storey %g, below it, has %g. Give it a "
                       "greater \"z\".",
                       all[i].number, all[i].z, all[i - 1].number, all[i - 1].z);
}

/* Storeys that have only a z are numbered from the ground. */
static void find_ground(plan *p) {
    array_sort(&p->storeys, by_height);
    plan_storey *all = p->storeys.items;
    for (p->ground = 0; p->ground < p->storeys.count - 1; p->ground++)
        if ((isnan(all[p->ground].number) ? all[p->ground].z : all[p->ground].number) >= 0) break;
    ARRAY_EACH (storey_mark, m, &p->marks)
        m->storey = (int)(find_storey(p, m->number, m->z) - all);
    for (int i = 0; i < p->storeys.count; i++)
        if (isnan(all[i].number) && !find_storey(p, i - p->ground, NAN))
            all[i].number = i - p->ground;
}

static void list_storeys(plan *p, bool has_unmarked) {
    ARRAY_EACH (const storey_mark, m, &p->marks)
        if (!isnan(m->number)) add_storey(p, m);
    if (has_unmarked) add_storey(p, &(storey_mark){p->source, "", 0, .z = NAN});
    if (p->storeys.count > 0) give_heights(p);
    ARRAY_EACH (const storey_mark, m, &p->marks)
        if (isnan(m->number)) add_storey(p, m);
    find_ground(p);
}

static void lay_flat(plan *p, bool were_hints) {
    const storey_mark *named = NULL;
    ARRAY_EACH (storey_mark, m, &p->marks) {
        m->storey = 0;
        if (!isnan(m->z)) job_tally(p->job, (skulk_finding){"property", "z", NULL, 1});
        if (!were_hints || isnan(m->number)) continue;
        if (named && named->number != m->number) {
            job_warn(p->job, m->source,
                     "\"%s\" and \"%s\" were laid flat, since no link joins them. To make them "
                     "storeys, draw a link, or give one of them a property \"storey\".",
                     named->name, m->name);
            were_hints = false;
        }
        named = m;
    }
    p->storeys.count = p->ground = 0;
    array_push(&p->job->memory, &p->storeys, (plan_storey){p->source, "", .z = 0});
}

void storeys_settle(plan *p, bool has_unmarked, bool has_links) {
    bool is_certain = has_links;
    ARRAY_EACH (const storey_mark, m, &p->marks)
        is_certain |= m->is_certain;
    if (is_certain && p->marks.count > 0) list_storeys(p, has_unmarked);
    if (!plan_has_storeys(p)) lay_flat(p, !is_certain);
}

/* ---- Things ---- */

int storey_named_by(plan *p, const value *given) {
    double number;
    bool is_number = tree_as_number(given, &number);
    problem listed = {0};
    for (int i = 0; i < p->storeys.count; i++) {
        const plan_storey *each = &p->storeys.items[i];
        if (is_number ? each->number == number
                      : *each->name && caseless_order(each->name, tree_text(given)) == 0)
            return i;
        if (!isnan(each->number))
            problem_append(&listed, "%s%g", *listed.message ? ", " : "", each->number);
    }
    job_warn(p->job, given,
             "the property \"%s\" was ignored: there is no such storey. The storeys are: %s",
             given->name, listed.message);
    return -1;
}

/* A class must give its members some default, so a `storey` there yields to a layer's. */
static int storey_of(plan *p, const thing *t) {
    property *own = properties_find(t->properties, "storey");
    int storey = own && !(own->rank == RANK_CLASS && t->mark) ? storey_named_by(p, own->given) : -1;
    if (storey < 0) return plan_storey_of(p, t->mark);
    own->used = true;
    return storey;
}

/* Its own `z` is from its floor. Painted tiles share their properties, so that one is only hidden.
 */
static void raise_own_height(job *j, thing *t, double floor) {
    property *own = properties_find(t->properties, "z");
    double z;
    if (!own || !tree_as_number(own->given, &z)) return;
    table spare = table_new(j, own->given, NULL);
    property *raised = JOB_NEW(j, property, 1);
    *raised = (property){table_add_number(j, &spare, "z", floor + z), own->rank,
                         .next = t->properties.first};
    own->used = true;
    t->properties.first = raised;
}

static void give_thing_heights(plan *p, thing *t) {
    int count = max_int(t->route.count, 1);
    double *heights = JOB_NEW(p->job, double, count);
    const value *listed = t->route.count ? properties_take(t->properties, "storeys") : NULL;
    const value *item = value_first(property_items(p->job, listed));
    for (int i = 0, storey = t->storey; i < count; i++, item = item ? item->next : NULL) {
        bool is_gap = !item || (item->type == VALUE_STRING && !item->size);
        int named = is_gap ? -1 : storey_named_by(p, item);
        if (named >= 0) storey = named;
        heights[i] = p->storeys.items[storey].z;
    }
    t->heights = heights;
    raise_own_height(p->job, t, heights[0]);
}

void storeys_place_things(plan *p) {
    if (!plan_has_storeys(p)) return;
    ARRAY_EACH (thing, t, &p->things) {
        t->storey = storey_of(p, t);
        if (t->meaning.kind > MEANS_IGNORE) give_thing_heights(p, t);
    }
}
