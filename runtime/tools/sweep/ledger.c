#include "tools/sweep/ledger.h"

#include "tools/cli/json.h"
#include "tools/cli/program.h"
#include "tools/os/sys.h"
#include "tools/sweep/line.h"
#include "tools/sweep/line_reader.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static void count(ledger *book, const json_t *line) {
    book->runs++;
    book->troubled += strcmp(json_text_at(line, "status"), "ok") != 0;
    book->glitches += (int)json_array_size(json_object_get(line, "glitches"));
    book->has_map |= json_object_get(line, "map") != NULL;
}

static bool varies_the_same_params(const json_t *varied, const plan *all, skulk_error *error) {
    bool same = json_object_size(varied) == json_object_size(all->values);
    const char *param;
    json_t *list;
    json_object_foreach(all->values, param, list) same &= json_object_get(varied, param) != NULL;
    return same || complain(error, "it did not vary the same params");
}

static bool take_up(ledger *book, const json_t *line, const plan *all, const json_t *heading,
                    skulk_error *error) {
    const json_t *varied = json_object_get(line, "varied");
    if (!line_matches(line, heading, error) || !varies_the_same_params(varied, all, error))
        return false;
    int run = plan_find(all, (uint64_t)json_number_at(line, "seed"), varied);
    if (run >= 0) book->done[run] = true;
    count(book, line);
    return true;
}

static bool resume(ledger *book, line_reader *reader, const plan *all, const json_t *heading,
                   skulk_error *error) {
    for (json_t *line; (line = line_reader_next(reader));) {
        skulk_error cause = {""};
        bool belongs = take_up(book, line, all, heading, &cause);
        json_decref(line);
        if (!belongs)
            return complain(error,
                            "%.300s:%ld: this run is of another sweep: %s. Name a new file "
                            "with --out, or delete this one.",
                            reader->path, reader->number, cause.message);
    }
    if (*reader->why.message) return complain(error, "%s", reader->why.message);
    if (reader->cut_short && !skulk_output_cut(&book->file, reader->whole, error)) return false;
    return !reader->unended || skulk_output_append(&book->file, "\n", 1, error);
}

bool ledger_open(ledger *book, const char *path, const plan *all, const json_t *heading,
                 skulk_error *error) {
    *book = (ledger){.done = resize(NULL, all->count, sizeof(bool))};
    memset(book->done, 0, all->count * sizeof(bool));
    book->made = !skulk_path_is_taken(path);
    if (!skulk_output_resume(&book->file, path, "a file of results", error)) return false;
    if (book->file.size == 0) return true;
    line_reader reader = {.file = sys_open_to_read(path), .path = path};
    if (!reader.file) return complain(error, "%.300s: cannot be read: %s", path, strerror(errno));
    bool resumed = resume(book, &reader, all, heading, error);
    fclose(reader.file);
    return resumed;
}

bool ledger_add(ledger *book, const json_t *line, skulk_error *error) {
    size_t size = json_dumpb(line, NULL, 0, LINE_STYLE);
    char *text = resize(NULL, 1, size + 1);
    json_dumpb(line, text, size, LINE_STYLE);
    text[size] = '\n';
    bool added = skulk_output_append(&book->file, text, size + 1, error);
    free(text);
    if (added) count(book, line);
    return added;
}

bool ledger_close(ledger *book, skulk_error *error) {
    free(book->done);
    bool in_vain = book->made && book->file.open && book->file.size == 0;
    bool closed = skulk_output_close(&book->file, error);
    if (in_vain && closed) sys_remove(book->file.path);
    return closed;
}
