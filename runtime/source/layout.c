#include "source/layout.h"

#include <string.h>

static const value *step_into(const value *table, address_step step) {
    if (step.key) return value_get(table, step.key);
    VALUE_EACH (entry, table)
        if (!entry->name && step.index-- == 0) return entry;
    return NULL;
}

const value *address_follow(const value *tree, address wanted) {
    for (int i = 0; i < wanted.count; i++)
        tree = step_into(tree, wanted.steps[i]);
    return tree;
}

static bool spells(token t, const char *text, size_t size) {
    return t.size == size && memcmp(t.text, text, size) == 0;
}

/* A list item's is TOKEN_END. */
static token take_key(token_reader *in) {
    token_reader ahead = *in;
    bool bracketed = tokens_accept(&ahead, "[");
    token key = tokens_take(&ahead);
    if (bracketed ? !tokens_accept(&ahead, "]") : key.kind != TOKEN_WORD)
        return (token){.kind = TOKEN_END};
    if (!tokens_accept(&ahead, "=")) return (token){.kind = TOKEN_END};
    *in = ahead;
    return key;
}

static bool ends_field(token t) {
    return token_is(t, ",") || token_is(t, ";") || token_is(t, "}");
}

bool layout_next_field(token_reader *in, const char *text, token *key, written_field *out) {
    if (in->current.kind == TOKEN_END || token_is(in->current, "}")) return false;
    int depth = in->depth;
    out->start = (size_t)(in->current.start - text);
    *key = take_key(in);
    out->value = out->end = (size_t)(in->current.start - text);
    while (in->current.kind != TOKEN_END && (in->depth > depth || !ends_field(in->current))) {
        out->end = (size_t)(in->at - text);
        tokens_take(in);
    }
    out->after = out->end;
    if (token_is(in->current, "}")) return true;
    out->after = (size_t)(in->at - text);
    tokens_take(in);
    return true;
}

/* Leaves the reader at what a local was set to, if nothing else can have touched it. */
static bool find_local(const char *text, size_t size, token called, token_reader *out) {
    int mentions = 0;
    bool declared = false;
    for (token_reader in = tokens_begin(text, size); in.current.kind != TOKEN_END;) {
        token before = tokens_take(&in);
        if (in.current.kind != TOKEN_WORD || !spells(in.current, called.text, called.size))
            continue;
        token_reader ahead = in;
        tokens_take(&ahead);
        if (tokens_accept(&ahead, "<") && tokens_accept(&ahead, "const"))
            tokens_accept(&ahead, ">");
        bool assigned = tokens_accept(&ahead, "=");
        if (assigned && in.depth > 0 && (token_is(before, "{") || token_is(before, ","))) continue;
        mentions++;
        if (!assigned || !token_is(before, "local") || in.depth > 0) continue;
        declared = true;
        *out = ahead;
    }
    return declared && mentions == 2;
}

/* Whether one token or constructor is the whole of an expression. */
static bool stands_alone(token_reader in) {
    int depth = in.depth;
    do
        tokens_take(&in);
    while (in.depth > depth && in.current.kind != TOKEN_END);
    token next = in.current;
    if (next.kind == TOKEN_WORD) return !token_is(next, "and") && !token_is(next, "or");
    return next.kind == TOKEN_END || ends_field(next);
}

static bool resolve(const char *text, size_t size, token_reader *in) {
    if (!stands_alone(*in)) return false;
    return in->current.kind != TOKEN_WORD ||
           (find_local(text, size, in->current, in) && stands_alone(*in));
}

bool layout_value(const char *text, size_t size, written_field field, token_reader *out) {
    *out = tokens_begin(text + field.value, size - field.value);
    return resolve(text, size, out);
}

bool layout_returned(const char *text, size_t size, token_reader *out) {
    for (*out = tokens_begin(text, size); out->current.kind != TOKEN_END;) {
        bool outermost = out->depth == 0;
        if (token_is(tokens_take(out), "return") && outermost) return resolve(text, size, out);
    }
    return false;
}

static void read_table(token_reader in, const char *text, address_step wanted, written_table *out) {
    *out = (written_table){.open = (size_t)(tokens_take(&in).start - text)};
    token key;
    for (written_field each, last = {0}; layout_next_field(&in, text, &key, &each); last = each) {
        bool is_item = key.kind == TOKEN_END;
        bool wanted_one = wanted.key ? !is_item && spells(key, wanted.key, strlen(wanted.key))
                                     : is_item && out->items == wanted.index;
        if (wanted_one) out->field = each;
        if (wanted_one || !out->found) out->previous = wanted_one ? last : each;
        out->found |= wanted_one;
        out->items += is_item;
        out->fields++;
    }
    out->close = (size_t)(in.current.start - text);
}

static int items_in(const value *table) {
    int count = 0;
    VALUE_EACH (entry, table)
        count += !entry->name;
    return count;
}

bool layout_find(const char *text, size_t size, const value *tree, address wanted,
                 written_table *out) {
    token_reader in;
    if (!layout_returned(text, size, &in)) return false;
    for (int i = 0; token_is(in.current, "{"); i++) {
        read_table(in, text, wanted.steps[i], out);
        const value *next = step_into(tree, wanted.steps[i]);
        /* Otherwise a call has given several items, or a key is worked out. */
        if (out->items != items_in(tree) || (next && !out->found)) return false;
        if (i == wanted.count - 1) return true;
        if (!out->found || !layout_value(text, size, out->field, &in)) return false;
        tree = next;
    }
    return false;
}
