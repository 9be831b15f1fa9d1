#include "import/document.h"
#include "import/tile_data.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <yajl/yajl_parse.h>

/* What becomes of a table's contents. */
typedef enum treatment {
    BUILD,
    SKIP,
    QUOTE, /* a list of cells, kept as its own text */
    GATHER /* LDtk's placed tiles, each kept as a placed_tile */
} treatment;

static const struct {
    const char *key;
    treatment how;
} TREATMENTS[] = {
    {"data", QUOTE},          {"intGridCsv", QUOTE},
    {"gridTiles", GATHER},    {"autoLayerTiles", GATHER},
    {"autoRuleGroups", SKIP}, {"realEditorValues", SKIP},
    {"intGrid", SKIP},        {"__neighbours", SKIP},
    {"__tile", SKIP},         {"wangsets", SKIP},
    {"animation", SKIP},
};

typedef struct parser {
    job *job;
    yajl_handle yajl;
    const char *text;
    size_t passed; /* the bytes whose lines have been counted */
    value here;
    const char *key;
    table open[DEEPEST_DATA];
    int depth;
    const value *root;

    treatment how;
    int unbuilt_depth;
    value *cells;
    int64_t cell_count;
    placed_tile tile;
    double *wanted, *wanted_next; /* where its next numbers go */
    writer gathered;
} parser;

static const value *locate(parser *p) {
    for (size_t end = yajl_get_bytes_consumed(p->yajl); p->passed < end; p->passed++)
        p->here.line += p->text[p->passed] == '\n';
    return &p->here;
}

static value *add(parser *p, value_type type) {
    value *entry = tree_new(p->job, locate(p), p->key, type);
    p->key = NULL;
    if (p->depth > 0) return table_add(&p->open[p->depth - 1], entry);
    p->root = entry;
    return entry;
}

/* A designer's own property may have any name. */
static treatment treatment_of(const parser *p) {
    for (int i = 0; i < p->depth; i++) {
        const char *within = p->open[i].self->name ? p->open[i].self->name : "";
        if (strcmp(within, "properties") == 0 || strcmp(within, "members") == 0) return BUILD;
    }
    for (int i = 0; p->key && i < COUNT_OF(TREATMENTS); i++)
        if (strcmp(p->key, TREATMENTS[i].key) == 0) return TREATMENTS[i].how;
    return BUILD;
}

static int on_open(void *context) {
    parser *p = context;
    if (p->depth + p->unbuilt_depth == DEEPEST_DATA)
        job_refuse(p->job, locate(p), "this is nested more than %d deep", DEEPEST_DATA);
    if (p->how == BUILD) p->how = treatment_of(p);
    if (p->how == BUILD) {
        value *opened = add(p, VALUE_TABLE);
        p->open[p->depth++] = (table){opened, NULL};
    } else if (p->unbuilt_depth++ == 0 && p->how != SKIP) {
        p->cells = add(p, VALUE_STRING);
        p->cells->text = p->text + p->passed;
        p->cell_count = 0;
    }
    if (p->how == GATHER && p->unbuilt_depth == 2) p->tile = (placed_tile){NAN, NAN, -1};
    return true;
}

static int on_close(void *context) {
    parser *p = context;
    p->key = NULL;
    if (p->how == BUILD) p->depth--;
    if (p->how == GATHER && p->unbuilt_depth == 2)
        write_raw(&p->gathered, &p->tile, sizeof p->tile);
    if (p->how == BUILD || --p->unbuilt_depth > 0) return true;
    locate(p);
    if (p->how == QUOTE) p->cells->size = (size_t)(p->text + p->passed - 1 - p->cells->text);
    if (p->how == GATHER) tile_data_adopt(p->cells, &p->gathered);
    p->how = BUILD;
    return true;
}

static int on_key(void *context, const unsigned char *text, size_t size) {
    parser *p = context;
    p->wanted = size == 1 && *text == 't' ? &p->tile.id : NULL;
    p->wanted_next = NULL;
    if (size == 2 && memcmp(text, "px", 2) == 0) {
        p->wanted = &p->tile.x;
        p->wanted_next = &p->tile.y;
    }
    if (p->how == BUILD) p->key = arena_copy(&p->job->pool, text, size);
    return true;
}

static int on_null(void *context) {
    ((parser *)context)->key = NULL;
    return true;
}

static int on_truth(void *context, int truth) {
    parser *p = context;
    if (p->how == BUILD) add(p, VALUE_BOOL)->truth = truth;
    return true;
}

static double number_in(const char *text, size_t size) {
    char digits[64];
    snprintf(digits, sizeof digits, "%.*s", (int)size, text);
    return strtod(digits, NULL);
}

static int on_number(void *context, const char *text, size_t size) {
    parser *p = context;
    if (p->how == BUILD) {
        add(p, VALUE_NUMBER)->number = number_in(text, size);
    } else if (p->how == QUOTE) {
        tile_data_check_count(p->job, p->cells, ++p->cell_count);
    } else if (p->how == GATHER && p->wanted) {
        *p->wanted = number_in(text, size);
        p->wanted = p->wanted_next;
        p->wanted_next = NULL;
    }
    return true;
}

static int on_string(void *context, const unsigned char *text, size_t size) {
    parser *p = context;
    if (p->how != BUILD) return true;
    value *entry = add(p, VALUE_STRING);
    entry->text = arena_copy(&p->job->pool, text, size);
    entry->size = strlen(entry->text);
    return true;
}

/* Unlike expat, yajl may be jumped out of: all that it holds is the job's memory, and a handle is
 * never called again. It does not check for NULL, so a refused allocation has no other way out. */
static void *resize(void *owner, void *block, size_t size) {
    return memory_resize(owner, block, size);
}

static void *allocate(void *owner, size_t size) {
    return memory_resize(owner, NULL, size);
}

static void release(void *owner, void *block) {
    memory_free(owner, block);
}

static _Noreturn void refuse_syntax(parser *p) {
    const char *why = (const char *)yajl_get_error(p->yajl, false, NULL, 0);
    job_refuse(p->job, &p->here, "this is not valid JSON (%.*s). Save it again from its editor.",
               (int)strcspn(why, "\n"), why);
}

const value *json_read(job *j, const char *path, const char *text, size_t size) {
    static const yajl_callbacks CALLBACKS = {
        .yajl_null = on_null,
        .yajl_boolean = on_truth,
        .yajl_number = on_number,
        .yajl_string = on_string,
        .yajl_start_map = on_open,
        .yajl_map_key = on_key,
        .yajl_end_map = on_close,
        .yajl_start_array = on_open,
        .yajl_end_array = on_close,
    };
    parser p = {j, .text = text, .here = {.file = path, .line = 1}, .gathered.memory = &j->memory};
    p.yajl = yajl_alloc(&CALLBACKS, &(yajl_alloc_funcs){allocate, resize, release, &j->memory}, &p);
    bool parsed = yajl_parse(p.yajl, (const unsigned char *)text, size) == yajl_status_ok;
    locate(&p);
    if (!parsed || yajl_complete_parse(p.yajl) != yajl_status_ok) refuse_syntax(&p);
    yajl_free(p.yajl);
    return p.root;
}
