#include "import/document.h"
#include "import/tile_data.h"

#include <expat.h>
#include <stdlib.h>

enum { PIECE = 1 << 16, MOST_ATTRIBUTES = 256 };

/* How an element joins its parent in Tiled's JSON. */
typedef enum joining {
    LISTED,  /* as an item of the list `key` */
    KEYED,   /* as the table `key` */
    MERGED,  /* its attributes and children are the parent's */
    MARK,    /* as `key` = true */
    POINTS,  /* as the list of its points */
    CELL,    /* as one more number in the parent's text */
    PICTURE, /* as the parent's size */
} joining;

typedef struct rule {
    const char *element, *parent; /* a NULL parent is any */
    joining how;
    const char *key;
    const char *type;     /* what JSON says that it is */
    const char *text_key; /* where its text goes */
} rule;

/* The first that fits applies. Any other element is passed over. */
static const rule RULES[] = {
    {"tile", "tileset", LISTED, .key = "tiles"},
    {"tile", .how = CELL},
    {"tileset", "template", KEYED, .key = "tileset"},
    {"tileset", .key = "tilesets"},
    {"tileoffset", .how = KEYED, .key = "tileoffset"},
    {"image", "tile", .how = PICTURE},
    {"objectgroup", "tile", KEYED, .key = "objectgroup"},
    {"objectgroup", .key = "layers", .type = "objectgroup"},
    {"layer", .key = "layers", .type = "tilelayer"},
    {"imagelayer", .key = "layers", .type = "imagelayer"},
    {"group", .key = "layers", .type = "group"},
    {"data", "layer", MERGED, .text_key = "data"},
    {"chunk", .key = "chunks", .text_key = "data"},
    {"object", "template", KEYED, .key = "object"},
    {"object", .key = "objects"},
    {"polygon", .how = POINTS, .key = "polygon"},
    {"polyline", .how = POINTS, .key = "polyline"},
    {"ellipse", .how = MARK, .key = "ellipse"},
    {"capsule", .how = MARK, .key = "capsule"},
    {"point", .how = MARK, .key = "point"},
    {"text", .how = MARK, .key = "text"},
    {"properties", .how = MERGED},
    {"property", .key = "properties", .text_key = "value"},
    {"objecttype", .key = "types"},
    {"item", .key = "items", .text_key = "value"},
};

enum { MOST_LISTS = 9 }; /* the different keys of LISTED rules */

typedef struct node {
    table entries;
    table lists[MOST_LISTS];
} node;

typedef struct frame {
    const char *element, *text_key;
    node own, *target; /* which differ for a merged element */
} frame;

typedef struct parser {
    job *job;
    XML_Parser expat;
    value here;
    frame *open;
    int depth, skipped_depth;
    writer text;
    int text_line;
    int64_t commas;
    job_ending ending;
} parser;

static const value *locate(parser *p) {
    p->here.line = (int)XML_GetCurrentLineNumber(p->expat);
    return &p->here;
}

static const rule *rule_for(const char *element, const char *parent) {
    for (const rule *r = RULES; r < RULES + COUNT_OF(RULES); r++)
        if (strcmp(r->element, element) == 0 && (!r->parent || strcmp(r->parent, parent) == 0))
            return r;
    return NULL;
}

static const char *attribute(const char **attributes, const char *key, const char *fallback) {
    for (; *attributes; attributes += 2)
        if (strcmp(attributes[0], key) == 0) return attributes[1];
    return fallback;
}

static void add_text(parser *p, table *to, const char *key, const char *text) {
    const char *copy = arena_copy(&p->job->pool, text, strlen(text));
    table_add_text(p->job, to, names_intern(&p->job->names, key), copy)->line = p->here.line;
}

static table *list_of(parser *p, node *parent, const char *key) {
    table *list = parent->lists;
    while (list->self && strcmp(list->self->name, key) != 0)
        list++;
    if (!list->self) {
        *list = table_new(p->job, &p->here, key);
        table_add(&parent->entries, list->self);
    }
    return list;
}

static void add_points(parser *p, table *to, const char *key, const char *text) {
    table points = table_new(p->job, &p->here, key);
    table_add(to, points.self);
    for (char *end; *(text += strspn(text, " ")); text = end) {
        table point = table_new(p->job, &p->here, NULL);
        table_add(&points, point.self);
        table_add_number(p->job, &point, "x", strtod(text, &end));
        bool paired = end > text && *end == ',';
        if (paired) table_add_number(p->job, &point, "y", strtod(text = end + 1, &end));
        if (!paired || end == text)
            job_refuse(p->job, &p->here, "points must be pairs, such as \"0,0 16,32\"");
    }
}

static void add_picture(parser *p, table *tile, const char **attributes) {
    const char *width = attribute(attributes, "width", NULL);
    const char *height = attribute(attributes, "height", NULL);
    if (width) add_text(p, tile, "imagewidth", width);
    if (height) add_text(p, tile, "imageheight", height);
}

static void take_text(parser *p, const char *text, int size) {
    if (p->skipped_depth > 0 || !p->open[p->depth - 1].text_key) return;
    if (p->text.size == 0) p->text_line = locate(p)->line;
    for (int i = 0; i < size; i++)
        p->commas += text[i] == ',';
    tile_data_check_count(p->job, &p->here, p->commas);
    write_raw(&p->text, text, (size_t)size);
}

static void add_cell(parser *p, const char *gid) {
    take_text(p, gid, (int)strlen(gid));
    take_text(p, ",", 1);
}

/* An element that may have children. `parent` is NULL for the root. */
static void open_frame(parser *p, const rule *r, node *parent, const char **attributes) {
    frame *f = &p->open[p->depth++];
    bool merged = parent && r->how == MERGED;
    *f = (frame){r->element, r->text_key, .target = merged ? parent : &f->own};
    if (!merged) f->own.entries = table_new(p->job, &p->here, r->how == KEYED ? r->key : NULL);
    if (parent && r->how == KEYED) table_add(&parent->entries, f->own.entries.self);
    if (parent && r->how == LISTED) table_add(list_of(p, parent, r->key), f->own.entries.self);
    if (r->type) add_text(p, &f->target->entries, "type", r->type);
    for (; *attributes; attributes += 2)
        add_text(p, &f->target->entries, attributes[0], attributes[1]);
    if (f->target->entries.self->count > MOST_ATTRIBUTES)
        job_refuse(p->job, &p->here, "this element has too many attributes");
    p->text.size = 0;
    p->commas = 0;
}

static void open_root(parser *p, const char *element, const char **attributes) {
    name kept = names_intern(&p->job->names, element);
    open_frame(p, &(rule){kept, .how = KEYED, .type = kept}, NULL, attributes);
    const value *root = p->open[0].own.entries.self;
    if (strcmp(element, "map") == 0 && !tree_is_true(value_get(root, "infinite")))
        tile_data_check_size(p->job, root, tree_number(p->job, value_get(root, "width"), 1),
                             tree_number(p->job, value_get(root, "height"), 1));
}

static void start_element(parser *p, const char *element, const char **attributes) {
    locate(p);
    if (p->depth + p->skipped_depth == DEEPEST_DATA)
        job_refuse(p->job, &p->here, "this is nested more than %d deep", DEEPEST_DATA);
    if (p->depth == 0) {
        open_root(p, element, attributes);
        return;
    }
    node *parent = p->open[p->depth - 1].target;
    const rule *r = p->skipped_depth ? NULL : rule_for(element, p->open[p->depth - 1].element);
    if (r) {
        switch (r->how) {
        case LISTED:
        case KEYED:
        case MERGED: open_frame(p, r, parent, attributes); return;
        case MARK: table_add_truth(p->job, &parent->entries, r->key, true); break;
        case CELL: add_cell(p, attribute(attributes, "gid", "0")); break;
        case PICTURE: add_picture(p, &parent->entries, attributes); break;
        case POINTS: add_points(p, &parent->entries, r->key, attribute(attributes, "points", ""));
        }
    }
    p->skipped_depth++;
}

static void end_element(parser *p) {
    if (p->skipped_depth > 0) {
        p->skipped_depth--;
        return;
    }
    frame *f = &p->open[--p->depth];
    if (!f->text_key || p->text.size == 0) return;
    value *text = table_add_text(p->job, &f->target->entries, f->text_key, "");
    text->line = p->text_line;
    tile_data_adopt(text, &p->text);
}

/* ---- Expat's handlers ----
 *
 * Each must return: expat will not free a parser that it believes to be inside one. */

/* The start of an element, some text, or else the end of an element. */
typedef struct event {
    parser *parser;
    const char *element, **attributes, *text;
    int size;
} event;

static void take_event(void *context) {
    const event *e = context;
    if (e->element)
        start_element(e->parser, e->element, e->attributes);
    else if (e->text)
        take_text(e->parser, e->text, e->size);
    else
        end_element(e->parser);
}

/* A few more events may follow a stop. */
static void handle(event e) {
    parser *p = e.parser;
    if (p->ending) return;
    p->ending = job_try(p->job, take_event, &e);
    if (p->ending) XML_StopParser(p->expat, XML_FALSE);
}

static void on_start(void *context, const char *element, const char **attributes) {
    handle((event){context, .element = element, .attributes = attributes});
}

static void on_text(void *context, const char *text, int size) {
    handle((event){context, .text = text, .size = size});
}

static void on_end(void *context, const char *element) {
    (void)element;
    handle((event){.parser = context});
}

const value *xml_read(job *j, const char *path, const char *text, size_t size) {
    parser p = {j, .here.file = path, .text.memory = &j->memory};
    p.open = memory_alloc(&j->memory, DEEPEST_DATA * sizeof(frame));
    p.expat = XML_ParserCreate(NULL);
    if (!p.expat) job_refuse(j, &p.here, "there is not enough memory to read it");
    XML_SetUserData(p.expat, &p);
    XML_SetElementHandler(p.expat, on_start, on_end);
    XML_SetCharacterDataHandler(p.expat, on_text);

    /* Expat copies what it is given, so it is given a little at a time. */
    bool parsed = true;
    for (size_t at = 0; parsed && at < size; at += PIECE) {
        bool last = size - at <= PIECE;
        parsed =
            XML_Parse(p.expat, text + at, last ? (int)(size - at) : PIECE, last) == XML_STATUS_OK;
    }
    enum XML_Error error = XML_GetErrorCode(p.expat);
    locate(&p);
    XML_ParserFree(p.expat);
    if (p.ending) job_end(j, p.ending);
    if (!parsed)
        job_refuse(j, &p.here, "this is not valid XML (%s). Save it again from Tiled.",
                   XML_ErrorString(error));
    const value *root = p.open[0].own.entries.self;
    memory_free(&j->memory, p.open);
    writer_free(&p.text);
    return root;
}
