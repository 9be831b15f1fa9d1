#include "source/edit.h"

#include "base/lua_text.h"

#include <string.h>

enum { WIDEST_LINE = 100 };
#define INDENT "  "

static const char *text_of(const source_edit *edit) {
    return (const char *)edit->text->bytes;
}

static bool find(const source_edit *edit, address where, written_table *out) {
    return layout_find(text_of(edit), edit->text->size, edit->tree, where, out);
}

/* ---- Lines ---- */

static bool is_break(char c) {
    return c == '\n' || c == '\r';
}

static size_t line_start(const source_edit *edit, size_t at) {
    while (at > 0 && !is_break(text_of(edit)[at - 1]))
        at--;
    return at;
}

static size_t line_end(const source_edit *edit, size_t at) {
    while (at < edit->text->size && !is_break(text_of(edit)[at]))
        at++;
    return at;
}

static size_t past_spaces(const source_edit *edit, size_t at) {
    while (at < edit->text->size && (text_of(edit)[at] == ' ' || text_of(edit)[at] == '\t'))
        at++;
    return at;
}

static bool starts_line(const source_edit *edit, size_t at) {
    return past_spaces(edit, line_start(edit, at)) == at;
}

/* Whether all that follows on its line is a comment which ends there, or nothing. */
static bool ends_line(const source_edit *edit, size_t at) {
    const char *rest = text_of(edit) + past_spaces(edit, at);
    size_t size = line_end(edit, at) - past_spaces(edit, at);
    return size == 0 ||
           (size >= 2 && rest[0] == '-' && rest[1] == '-' && (size == 2 || rest[2] != '['));
}

static const char *joined(const source_edit *edit, const char *first, const char *second) {
    writer both = {.memory = edit->scratch->memory};
    write_format(&both, "%s%s", first, second);
    const char *kept = arena_copy(edit->scratch, both.bytes, both.size);
    writer_free(&both);
    return kept;
}

static const char *part(const source_edit *edit, size_t from, size_t to) {
    return arena_copy(edit->scratch, text_of(edit) + from, to - from);
}

const char *source_line_break(const source_edit *edit) {
    size_t first_end = line_end(edit, 0);
    return first_end < edit->text->size && text_of(edit)[first_end] == '\r' ? "\r\n" : "\n";
}

/* A line break, and the indentation of the line that holds `at`. */
static const char *new_line_like(const source_edit *edit, size_t at) {
    size_t start = line_start(edit, at);
    return joined(edit, source_line_break(edit), part(edit, start, past_spaces(edit, start)));
}

static void splice(const source_edit *edit, size_t from, size_t to, const char *added) {
    writer *text = edit->text;
    size_t size = strlen(added), rest = text->size - to;
    writer_claim(text, size);
    memmove(text->bytes + from + size, text->bytes + to, rest);
    memcpy(text->bytes + from, added, size); // NOLINT(bugprone-not-null-terminated-result)
    text->size = from + size + rest;
}

/* The comments among some tokens, each with a new line after it. */
static const char *comments_in(const source_edit *edit, size_t from, size_t to) {
    const char *kept = "", *text = text_of(edit);
    for (token_reader in = tokens_begin(text + from, to - from); in.current.kind != TOKEN_END;) {
        const char *gap = in.at;
        tokens_take(&in);
        const char *end = in.current.start;
        while (gap < end && (unsigned char)*gap <= ' ')
            gap++;
        while (end > gap && (unsigned char)end[-1] <= ' ')
            end--;
        if (gap == end) continue;
        kept = joined(edit, kept, part(edit, (size_t)(gap - text), (size_t)(end - text)));
        kept = joined(edit, kept, new_line_like(edit, from));
    }
    return kept;
}

/* ---- Tidying ---- */

static void break_before(const source_edit *edit, size_t at, const char *new_line) {
    size_t from = at;
    while (text_of(edit)[from - 1] == ' ')
        from--;
    splice(edit, from, at, new_line);
}

/* Gives a constructor a line for each field. It goes backward, so that the offsets stay good. */
static void unfold(const source_edit *edit, const written_table *table) {
    written_field *fields = ARENA_NEW(edit->scratch, written_field, table->fields);
    token_reader in = tokens_begin(text_of(edit) + table->open, table->close + 1 - table->open);
    token key;
    tokens_take(&in);
    for (int i = 0; i < table->fields; i++)
        layout_next_field(&in, text_of(edit), &key, &fields[i]);
    const char *outer = new_line_like(edit, table->open), *inner = joined(edit, outer, INDENT);
    break_before(edit, table->close, outer);
    for (int i = table->fields - 1; i >= 0; i--) {
        if (fields[i].after == fields[i].end) splice(edit, fields[i].end, fields[i].end, ",");
        break_before(edit, fields[i].start, inner);
    }
}

static void unfold_if_long(const source_edit *edit, const written_table *table) {
    if (table->close < line_end(edit, table->open) &&
        table->close + 2 - line_start(edit, table->open) > WIDEST_LINE)
        unfold(edit, table);
}

/* Each constructor on the way to an address, from the outside in. */
static bool tidy(const source_edit *edit, address where) {
    written_table table;
    address outer = where;
    for (outer.count = 1; outer.count <= where.count && find(edit, outer, &table); outer.count++)
        unfold_if_long(edit, &table);
    return true;
}

/* ---- Changes ---- */

static void add_first_field(const source_edit *edit, const written_table *table,
                            const char *field) {
    const char *outer = new_line_like(edit, table->open);
    bool bare = past_spaces(edit, table->open + 1) == table->close;
    const char *line = joined(edit, joined(edit, outer, INDENT), joined(edit, field, ","));
    if (bare)
        splice(edit, table->open + 1, table->close, joined(edit, line, outer));
    else if (ends_line(edit, table->open + 1))
        splice(edit, line_end(edit, table->open), line_end(edit, table->open), line);
    else
        splice(edit, table->open + 1, table->open + 1, joined(edit, field, ","));
}

static void add_field_after(const source_edit *edit, written_field before, const char *field) {
    if (!starts_line(edit, before.start) || !ends_line(edit, before.after)) {
        splice(edit, before.end, before.end, joined(edit, ", ", field));
        return;
    }
    size_t end = line_end(edit, before.after);
    splice(edit, end, end,
           joined(edit, new_line_like(edit, before.start), joined(edit, field, ",")));
    if (before.after == before.end) splice(edit, before.end, before.end, ",");
}

static const char *keyed(const source_edit *edit, const char *key, const char *lua) {
    writer text = {.memory = edit->scratch->memory};
    write_lua_key(&text, key);
    const char *kept = arena_copy(edit->scratch, text.bytes, text.size);
    writer_free(&text);
    return joined(edit, kept, lua);
}

static bool make_table_for(const source_edit *edit, address where) {
    where.count--;
    return where.count == 0 || address_follow(edit->tree, where) || source_set(edit, where, "{}");
}

bool source_set(const source_edit *edit, address where, const char *lua) {
    written_table table;
    if (!make_table_for(edit, where) || !find(edit, where, &table)) return false;
    const char *key = where.steps[where.count - 1].key;
    written_field old = table.field;
    if (table.found)
        splice(edit, old.value, old.end, joined(edit, comments_in(edit, old.value, old.end), lua));
    else if (table.fields > 0)
        add_field_after(edit, table.previous, keyed(edit, key, lua));
    else
        add_first_field(edit, &table, keyed(edit, key, lua));
    return tidy(edit, where);
}

bool source_insert(const source_edit *edit, address where, const char *lua) {
    written_table table;
    address before = where;
    before.steps[where.count - 1].index--;
    if (!make_table_for(edit, where) || !find(edit, before, &table)) return false;
    if (table.fields == 0)
        add_first_field(edit, &table, lua);
    else
        add_field_after(edit, table.found ? table.field : table.previous, lua);
    /* The tree does not know of the new item, so the constructor is measured again by itself. */
    token_reader in = tokens_begin(text_of(edit) + table.open, edit->text->size - table.open);
    token key;
    tokens_take(&in);
    table.fields = 0;
    for (written_field each; layout_next_field(&in, text_of(edit), &key, &each);)
        table.fields++;
    table.close = (size_t)(in.current.start - text_of(edit));
    unfold_if_long(edit, &table);
    return true;
}

bool source_remove(const source_edit *edit, address where) {
    written_table table;
    if (!address_follow(edit->tree, where)) return true;
    if (!find(edit, where, &table)) return false;
    written_field gone = table.field;
    const char *comments = comments_in(edit, gone.start, gone.after);
    size_t from = gone.start, to = past_spaces(edit, gone.after);
    bool last_on_line = to == line_end(edit, to);
    if (starts_line(edit, from) && last_on_line) {
        to += text_of(edit)[to] == '\r';
        to = past_spaces(edit, to + 1);
        if (!*comments) from = line_start(edit, from), to = line_start(edit, to);
    } else if (gone.after == gone.end && !*comments && table.previous.after > 0 &&
               past_spaces(edit, table.previous.after) == gone.start) {
        from = table.previous.end;
        to = gone.end;
    }
    splice(edit, from, to, comments);
    return true;
}

bool source_rename(const source_edit *edit, address where, const char *key) {
    written_table table;
    if (!find(edit, where, &table)) return false;
    written_field old = table.field;
    splice(edit, old.start, old.value,
           joined(edit, comments_in(edit, old.start, old.value + 1), keyed(edit, key, "")));
    return true;
}

const char *source_expression(const source_edit *edit, address where) {
    written_table table;
    if (!find(edit, where, &table) || !table.found) return NULL;
    return part(edit, table.field.value, table.field.end);
}

static bool find_string(const source_edit *edit, address where, token_reader *out) {
    written_table table;
    return find(edit, where, &table) && table.found &&
           layout_value(text_of(edit), edit->text->size, table.field, out) &&
           out->current.kind == TOKEN_STRING;
}

bool source_long_string(const source_edit *edit, address where, char **start, size_t *size) {
    token_reader in;
    if (!find_string(edit, where, &in) || *in.current.start != '[') return false;
    *start = (char *)edit->text->bytes + (in.current.text - text_of(edit));
    *size = in.current.size;
    return true;
}

bool source_set_lines(const source_edit *edit, address where, const char *lines) {
    token_reader in;
    if (!find_string(edit, where, &in)) return false;
    size_t start = (size_t)(in.current.text - text_of(edit)), end = start + in.current.size;
    if (*in.current.start == '[') {
        splice(edit, start, starts_line(edit, end) ? line_start(edit, end) : end, lines);
        return true;
    }
    const char *opening = joined(edit, "[[", source_line_break(edit));
    splice(edit, start - 1, end + 1, joined(edit, opening, joined(edit, lines, "]]")));
    return true;
}
