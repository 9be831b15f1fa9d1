#include "sweep/ledger.h"

#include "cli/json.h"
#include "cli/program.h"
#include "sweep/line.h"
#include "sweep/line_reader.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail(const ledger *book, skulk_error *error) {
    return complain(error, "%.300s: cannot write it: %s.", book->path, strerror(errno));
}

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

static bool resume(ledger *book, const plan *all, const json_t *heading, skulk_error *error) {
    line_reader reader = {.file = book->file, .path = book->path};
    for (json_t *line; (line = line_reader_next(&reader));) {
        skulk_error cause = {""};
        bool belongs = take_up(book, line, all, heading, &cause);
        json_decref(line);
        if (!belongs)
            return complain(error,
                            "%.300s:%ld: this run is of another sweep: %s. Name a new file "
                            "with --out, or delete this one.",
                            book->path, reader.number, cause.message);
    }
    if (*reader.why.message) return complain(error, "%s", reader.why.message);
    if (reader.cut_short && ftruncate(fileno(book->file), reader.whole) != 0)
        return fail(book, error);
    fseek(book->file, 0, SEEK_END);
    if (reader.unended) fputc('\n', book->file);
    return fflush(book->file) == 0 || fail(book, error);
}

bool ledger_open(ledger *book, const char *path, const plan *all, const json_t *heading,
                 skulk_error *error) {
    *book = (ledger){.path = path, .done = resize(NULL, all->count, sizeof(bool))};
    memset(book->done, 0, all->count * sizeof(bool));
    struct stat facts;
    if (stat(path, &facts) == 0 && !S_ISREG(facts.st_mode))
        return complain(error,
                        "%.300s: is not a plain file, which a sweep needs in order to "
                        "resume. Name one with --out.",
                        path);
    if (!(book->file = fopen(path, "a+b"))) return fail(book, error);
    /* Workers do not inherit this kind of lock, so it ends when the sweep does, however that is. */
    struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    if (fcntl(fileno(book->file), F_SETLK, &whole) != 0 && (errno == EAGAIN || errno == EACCES))
        return complain(error, "%.300s: another sweep is writing it. Name another file with --out.",
                        path);
    rewind(book->file);
    return resume(book, all, heading, error);
}

bool ledger_add(ledger *book, const json_t *line, skulk_error *error) {
    if (json_dumpf(line, book->file, LINE_STYLE) != 0 || fputc('\n', book->file) == EOF ||
        fflush(book->file) != 0)
        return fail(book, error);
    count(book, line);
    return true;
}

void ledger_close(ledger *book) {
    if (book->file) fclose(book->file);
    free(book->done);
}
