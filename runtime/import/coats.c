#include "import/coats.h"

#include "grid/surfaces.h"

/* Capitals are for locked doors, and "o" is a window. */
static const char LETTERS[] = "abcdefghijklmnpqrstuvwxyz0123456789";
enum { MOST_COATS = sizeof LETTERS - 1 };

/* As the standard grass has it. */
static const double GRASS_HEIGHT = 1.1;

static _Noreturn void refuse_more(const plan *p) {
    job_refuse(p->job, p->source,
               "a level can have at most %d different surfaces. Make some alike.", MOST_COATS);
}

static int number_for(plan *p, surface wanted) {
    for (int i = 0; i < p->coats.count; i++)
        if (surface_equal(p->coats.items[i], wanted)) return i + 1;
    if (p->coats.count == UINT8_MAX) refuse_more(p);
    array_push(&p->job->memory, &p->coats, wanted);
    return p->coats.count;
}

/* LDtk's tags are properties that are true. */
static const surface *named_by_tag(const plan *p, properties list) {
    PROPERTY_EACH (each, list) {
        const surface *named = vocabulary_surface(&p->words, each->given->name);
        if (named && tree_is_true(each->given)) return each->used = true, named;
    }
    return NULL;
}

int coat_of(plan *p, const char *type, const char *called, properties list, int inherited) {
    const surface *named = vocabulary_surface(&p->words, type);
    if (!named) named = vocabulary_surface(&p->words, called);
    if (!named) named = named_by_tag(p, list);
    surface base = named ? *named : inherited ? p->coats.items[inherited - 1] : PLAIN_SURFACE;
    surface own = base;
    double number;
    if (properties_number(p->job, list, "noise", 0, LOUDEST_SURFACE, &number)) own.noise = number;
    if (properties_number(p->job, list, "pace", SLOWEST_SURFACE, 1, &number)) own.pace = number;
    property *crawl = properties_find(list, "crawl");
    if (crawl && tree_as_truth(crawl->given, &own.crawl)) crawl->used = true;
    return named || !surface_equal(own, base) ? number_for(p, own) : inherited;
}

static char add_entry(plan *p, table *legend, int *used, surface ground, bool is_grass) {
    job *j = p->job;
    if (*used == MOST_COATS) refuse_more(p);
    char letter = LETTERS[(*used)++];
    table entry = table_new(j, p->source, job_format(j, "%c", letter));
    table_add(legend, entry.self);
    if (is_grass) table_add_number(j, &entry, "height", GRASS_HEIGHT);
    if (ground.noise != 1) table_add_number(j, &entry, "noise", ground.noise);
    if (ground.pace != 1) table_add_number(j, &entry, "pace", ground.pace);
    if (ground.crawl) table_add_truth(j, &entry, "crawl", true);
    return letter;
}

void coats_write(plan *p, table *legend) {
    char letters[UINT8_MAX + 1][2] = {{0}};
    int used = 0;
    ARRAY_EACH (const plan_storey, on, &p->storeys) {
        for (int i = 0; on->coats && on->cells[i]; i++) {
            bool is_grass = on->cells[i] == '"';
            if (!on->coats[i] || (!is_grass && on->cells[i] != '.')) continue;
            surface ground = p->coats.items[on->coats[i] - 1];
            if (surface_equal(ground, PLAIN_SURFACE)) continue;
            char *letter = &letters[on->coats[i]][is_grass];
            if (!*letter) *letter = add_entry(p, legend, &used, ground, is_grass);
            on->cells[i] = (facts)*letter;
        }
    }
}
