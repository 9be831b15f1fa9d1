/* The text is read side by side with the tree. The first reading follows the `return`, and notes
 * which variables stand for which values. Further readings follow what is assigned to those. */
#include "source/text.h"

#include "base/letters.h"
#include "source/tokens.h"

#include <string.h>

enum {
    MOST_VARIABLES = 200, /* Lua's own limit on locals */
    MOST_READINGS = 8,

    /* A table is a linked list, so finding every key of a huge one would take quadratic time. */
    SEARCH_STEPS = 20 * 1000 * 1000
};

typedef struct variable {
    token name;
    value *holds;
} variable;

typedef struct locator {
    token_reader in;
    variable variables[MOST_VARIABLES];
    int variable_count;
    int64_t steps_left;
} locator;

static value *variable_named(const locator *l, token name) {
    for (const variable *v = l->variables; v < l->variables + l->variable_count; v++)
        if (v->name.size == name.size && memcmp(v->name.text, name.text, name.size) == 0)
            return v->holds;
    return NULL;
}

static bool has_lines_inside(const value *v) {
    return v->type == VALUE_TABLE || (v->type == VALUE_STRING && memchr(v->text, '\n', v->size));
}

static void note_variable(locator *l, token name, value *holds) {
    if (l->variable_count < MOST_VARIABLES && has_lines_inside(holds) && !variable_named(l, name))
        l->variables[l->variable_count++] = (variable){name, holds};
}

static bool is_list_item(const value *entry) {
    return !entry->name && !entry->key;
}

/* -1 unless the token is a short run of decimal digits. */
static int64_t whole_number(token t) {
    int64_t number = 0;
    for (size_t i = 0; i < t.size; i++) {
        if (i > 9 || t.text[i] < '0' || t.text[i] > '9') return -1;
        number = number * 10 + (t.text[i] - '0');
    }
    return number;
}

static bool has_name(const value *entry, token name) {
    return entry->name && length_up_to(entry->name, name.size + 1) == name.size &&
           memcmp(entry->name, name.text, name.size) == 0;
}

static value *first_entry_of(value *table) {
    return value_is(table, VALUE_TABLE) ? table->first : NULL;
}

static value *entry_numbered(locator *l, value *table, int64_t number) {
    int64_t items = 0;
    for (value *entry = first_entry_of(table); entry && l->steps_left-- > 0; entry = entry->next) {
        if (is_list_item(entry) && ++items == number) return entry;
        if (value_is(entry->key, VALUE_INTEGER) && entry->key->integer == number) return entry;
    }
    return NULL;
}

static value *entry_named(locator *l, value *table, token name) {
    for (value *entry = first_entry_of(table); entry && l->steps_left-- > 0; entry = entry->next)
        if (has_name(entry, name)) return entry;
    return NULL;
}

static void skip_to_depth(token_reader *in, int depth) {
    while (in->depth > depth && in->current.kind != TOKEN_END)
        tokens_take(in);
}

/* Reads `[key]`. NULL unless the key is a plain number or string that the table has. */
static value *read_index(locator *l, value *table) {
    int depth = l->in.depth;
    tokens_take(&l->in);
    token key = tokens_take(&l->in);
    bool is_plain = token_is(l->in.current, "]");
    skip_to_depth(&l->in, depth);
    if (is_plain && key.kind == TOKEN_STRING) return entry_named(l, table, key);
    if (is_plain && key.kind == TOKEN_NUMBER) return entry_numbered(l, table, whole_number(key));
    return NULL;
}

/* Reads any run of `.name`, `:name` and `[key]`, and gives what it leads to, or NULL. */
static value *read_path(locator *l, value *from) {
    for (;;) {
        if (token_is(l->in.current, "["))
            from = read_index(l, from);
        else if (tokens_accept(&l->in, ".") || tokens_accept(&l->in, ":"))
            from = entry_named(l, from, tokens_take(&l->in));
        else
            return from;
    }
}

static void read_constructor(locator *l, value *table);

/* Reads as much of an expression as says something about `v`. */
static void read_expression(locator *l, value *v) {
    token first = l->in.current;
    if (first.kind == TOKEN_STRING && has_lines_inside(v)) v->line = first.line;
    if (first.kind == TOKEN_WORD && !token_is(first, "function")) {
        tokens_take(&l->in);
        const char *after_name = l->in.current.text;
        read_path(l, NULL);
        /* A call such as `guard { ... }` most likely returns much the table that it is given. */
        tokens_accept(&l->in, "(");
        if (l->in.current.text == after_name && !token_is(l->in.current, "{"))
            note_variable(l, first, v);
    }
    if (v->type == VALUE_TABLE && token_is(l->in.current, "{")) read_constructor(l, v);
}

static bool at_named_field(const token_reader *in) {
    if (in->current.kind != TOKEN_WORD) return false;
    token_reader ahead = *in;
    tokens_take(&ahead);
    return token_is(ahead.current, "=");
}

/* How far a constructor has got through its table's list items. */
typedef struct list_cursor {
    value *unseen;
    int64_t count;
} list_cursor;

/* Reads the field's key, if it has one, and gives its entry or NULL. */
static value *read_key(locator *l, value *table, list_cursor *list) {
    if (token_is(l->in.current, "[") || at_named_field(&l->in)) {
        value *entry = l->in.current.kind == TOKEN_WORD ? entry_named(l, table, tokens_take(&l->in))
                                                        : read_index(l, table);
        tokens_accept(&l->in, "=");
        return entry;
    }
    list->count++;
    while (list->unseen && !is_list_item(list->unseen))
        list->unseen = list->unseen->next;
    value *item = list->unseen;
    if (!item) return entry_numbered(l, table, list->count); /* what follows a hole has a key */
    list->unseen = item->next;
    return item;
}

static void skip_rest_of_field(token_reader *in, int depth) {
    while (in->current.kind != TOKEN_END && in->depth >= depth) {
        if (in->depth == depth && token_is(in->current, "}")) return;
        if (in->depth == depth && (tokens_accept(in, ",") || tokens_accept(in, ";"))) return;
        tokens_take(in);
    }
}

static void read_constructor(locator *l, value *table) {
    token opening = tokens_take(&l->in);
    if (table->line == 0) table->line = opening.line;
    int depth = l->in.depth;
    list_cursor list = {table->first, 0};
    while (l->in.current.kind != TOKEN_END && l->in.depth >= depth && !tokens_accept(&l->in, "}")) {
        int line = l->in.current.line;
        value *entry = read_key(l, table, &list);
        if (entry) {
            entry->line = line;
            read_expression(l, entry);
        }
        skip_rest_of_field(&l->in, depth);
    }
}

/* Reads `function M.update`, `M.start = ...` or `states <const> = ...`, if that is what is here. */
static void read_assignment(locator *l) {
    bool is_function = tokens_accept(&l->in, "function");
    token name = tokens_take(&l->in);
    value *whole = variable_named(l, name), *target = read_path(l, whole);
    if (!target) return;
    if (tokens_accept(&l->in, "<") && tokens_accept(&l->in, "const")) tokens_accept(&l->in, ">");
    if (!is_function && !tokens_accept(&l->in, "=")) return;
    if (target != whole) target->line = name.line;
    if (!is_function) read_expression(l, target);
}

static void read_statements(locator *l, value *tree) {
    while (l->in.current.kind != TOKEN_END) {
        if (l->in.depth > 0 || l->in.current.kind != TOKEN_WORD) {
            /* With several names on the left, the first value belongs to another of them. */
            if (token_is(tokens_take(&l->in), ",") && l->in.current.kind == TOKEN_WORD)
                tokens_take(&l->in);
        } else if (tokens_accept(&l->in, "return")) {
            if (tree) read_expression(l, tree);
        } else {
            read_assignment(l);
        }
    }
}

static void clear_places(value *v, const char *file) {
    v->file = file;
    v->line = 0;
    for (value *entry = first_entry_of(v); entry; entry = entry->next)
        clear_places(entry, file);
}

static void fill_missing_lines(value *v, int outer_line) {
    if (v->line == 0) v->line = outer_line;
    if (v->key) {
        v->key->file = v->file;
        v->key->line = v->line;
    }
    for (value *entry = first_entry_of(v); entry; entry = entry->next)
        fill_missing_lines(entry, v->line);
}

void source_locate(value *tree, const char *file, const char *text, size_t size) {
    if (!tree) return;
    clear_places(tree, file);
    locator l = {.steps_left = SEARCH_STEPS + 16 * (int64_t)size};
    for (int reading = 0; reading < MOST_READINGS; reading++) {
        int known = l.variable_count;
        l.in = tokens_begin(text, size);
        read_statements(&l, reading == 0 ? tree : NULL);
        if (l.variable_count == known) break;
    }
    fill_missing_lines(tree, 1);
}

int source_next_power(const char *text, size_t size, int line) {
    if (size == 0 || !memchr(text, '^', size)) return 0;
    for (token_reader in = tokens_begin(text, size); in.current.kind != TOKEN_END;) {
        token symbol = tokens_take(&in);
        if (symbol.line <= line || !token_is(symbol, "^")) continue;
        bool squares = tokens_accept(&in, "2") || tokens_accept(&in, "2.0");
        if (!squares || token_is(in.current, "^")) return symbol.line;
    }
    return 0;
}
