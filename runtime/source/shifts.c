#include "source/shifts.h"

#include "base/lua_text.h"
#include "source/typed.h"

#include <math.h>
#include <string.h>

static int by_number(const void *left, const void *right) {
    uintptr_t a = (uintptr_t)((const number_shift *)left)->number;
    uintptr_t b = (uintptr_t)((const number_shift *)right)->number;
    return (a > b) - (a < b);
}

static int by_start(const void *left, const void *right) {
    size_t a = ((const number_shift *)left)->start, b = ((const number_shift *)right)->start;
    return (a > b) - (a < b);
}

static void locate(const source_edit *edit, token_reader in, const value *table,
                   number_shifts *all) {
    const char *text = (const char *)edit->text->bytes;
    const value *item = value_item_from(value_first(table));
    token key;
    if (!tokens_accept(&in, "{")) return;
    for (written_field each; layout_next_field(&in, text, &key, &each);) {
        const value *entry = item;
        if (key.kind != TOKEN_END)
            entry = value_get(table, arena_copy(edit->scratch, key.text, key.size));
        else if (item)
            item = value_item_from(item->next);
        number_shift *found = bsearch(&(number_shift){.number = entry}, all->items,
                                      (size_t)all->count, sizeof *all->items, by_number);
        token_reader inside;
        if (found) found->start = each.value, found->end = each.end;
        if (value_count(entry) > 0 && layout_value(text, edit->text->size, each, &inside))
            locate(edit, inside, entry, all);
    }
}

/* Whether it has an operator that binds less tightly than a sum. */
static bool needs_brackets(const char *lua) {
    for (token_reader in = tokens_begin(lua, strlen(lua)); in.current.kind != TOKEN_END;) {
        token next = tokens_take(&in);
        if (token_is(next, "and") || token_is(next, "or") ||
            (next.kind == TOKEN_SYMBOL && strchr("|&~<>", *next.text)))
            return true;
    }
    return false;
}

static void write_shifted(writer *out, const char *old, const number_shift *shift) {
    bool bracketed = needs_brackets(old);
    if (typed_is_number(old)) /* rounded, so that 0.3 - 3 * 0.1 is 0 */
        write_format(out, "%.15g",
                     round((value_number(shift->number) + shift->by) * 1e9) / 1e9 + 0.0);
    else
        write_format(out, "%s%s%s %c %.10g", bracketed ? "(" : "", old, bracketed ? ")" : "",
                     shift->by < 0 ? '-' : '+', fabs(shift->by));
}

bool source_shift(const source_edit *edit, number_shifts *all) {
    const char *text = (const char *)edit->text->bytes;
    token_reader in;
    if (all->count == 0) return true;
    if (!layout_returned(text, edit->text->size, &in)) return false;
    array_sort(all, by_number);
    locate(edit, in, edit->tree, all);
    array_sort(all, by_start);
    if (all->items[0].end == 0) return false;

    writer shifted = {.memory = edit->text->memory};
    size_t copied = 0;
    ARRAY_EACH (const number_shift, each, all) {
        write_raw(&shifted, text + copied, each->start - copied);
        write_shifted(&shifted,
                      arena_copy(edit->scratch, text + each->start, each->end - each->start), each);
        copied = each->end;
    }
    write_raw(&shifted, text + copied, edit->text->size - copied);
    writer_free(edit->text);
    *edit->text = shifted;
    return true;
}
