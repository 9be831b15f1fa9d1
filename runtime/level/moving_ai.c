#include "level/moving_ai.h"

#include "base/letters.h"
#include "grid/grid.h"
#include "level/lines.h"

#include <stdlib.h>
#include <string.h>

typedef struct map_file {
    const char *path;
    lines in;
    int width, height;
    problem *problem;
} map_file;

static bool advance_past_blanks(lines *in) {
    while (lines_advance(in))
        if (in->trimmed_size > 0) return true;
    return false;
}

static bool starts_with(const lines *in, const char *word) {
    return in->size >= strlen(word) && caseless_order_up_to(in->text, word, strlen(word)) == 0;
}

static bool read_side(const map_file *file, const char *word, int *side) {
    char *end;
    long number = strtol(file->in.text + strlen(word), &end, 10);
    *side = (int)number;
    return (end == file->in.text + file->in.trimmed_size && number >= 1 &&
            number <= GRID_LARGEST_SIDE) ||
           problem_set(file->problem, file->path, file->in.number,
                       "the %s must be a whole number from 1 to %d", word, GRID_LARGEST_SIDE);
}

static bool read_header(map_file *file) {
    lines *in = &file->in;
    while (advance_past_blanks(in)) {
        if (starts_with(in, "height")) {
            if (!read_side(file, "height", &file->height)) return false;
        } else if (starts_with(in, "width")) {
            if (!read_side(file, "width", &file->width)) return false;
        } else if (starts_with(in, "map") && file->width && file->height) {
            return true;
        } else if (!starts_with(in, "type")) {
            break;
        }
    }
    return problem_set(file->problem, file->path, max_int(in->number, 1),
                       "a Moving AI map starts with the lines \"type octile\", \"height N\", "
                       "\"width N\" and \"map\"");
}

/* The native character; 0 if there is none. Water stops walking, but not sight. */
static char translate(char symbol) {
    static const char THEIRS[] = ".GS@OTW", OURS[] = "...###o";
    const char *found = strchr(THEIRS, symbol);
    return found ? OURS[found - THEIRS] : '\0';
}

static bool read_row(map_file *file, int row, char *out) {
    const lines *in = &file->in;
    if (!advance_past_blanks(&file->in))
        return problem_set(file->problem, file->path, in->number,
                           "the map ends after %d rows, but its height is %d", row, file->height);
    if (in->trimmed_size != (size_t)file->width)
        return problem_set(file->problem, file->path, in->number,
                           "this row has %zu cells, but the width is %d", in->trimmed_size,
                           file->width);
    for (int x = 0; x < file->width; x++) {
        out[x] = translate(in->text[x]);
        if (!out[x])
            return problem_set(file->problem, file->path, in->number,
                               "column %d is none of the characters . G S @ O T W", x + 1);
    }
    out[file->width] = '\n';
    return true;
}

const value *moving_ai_read(arena *pool, const char *path, const char *text, size_t size,
                            problem *out) {
    size_t mark = strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    map_file file = {path, {.next = text + mark, .end = text + size}, .problem = out};
    if (!read_header(&file)) return NULL;

    size_t stride = (size_t)file.width + 1;
    char *rows = arena_alloc(pool, stride * (size_t)file.height + 1);
    for (int row = 0; row < file.height; row++)
        if (!read_row(&file, row, rows + stride * (size_t)row)) return NULL;
    if (advance_past_blanks(&file.in)) {
        problem_set(out, path, file.in.number, "there are more rows than the height of %d",
                    file.height);
        return NULL;
    }
    value *tree = value_new_table(pool, NULL), *map = ARENA_NEW(pool, value, 1);
    *map = (value){VALUE_STRING, .file = path, .name = "map", .text = rows,
                   .size = stride * (size_t)file.height};
    tree->file = path;
    value_append(tree, map);
    return tree;
}
