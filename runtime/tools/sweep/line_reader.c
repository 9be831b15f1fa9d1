#include "tools/sweep/line_reader.h"

#include "tools/cli/program.h"
#include "tools/sweep/line.h"
#include "tools/sweep/line_check.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

/* Only what a sweep could have begun to write counts, since a resumed sweep cuts it off. */
static bool is_half_written(const char *text, size_t size, const json_error_t *syntax) {
    size_t start = strlen(LINE_START);
    if (json_error_code(syntax) == json_error_end_of_input_expected) return false;
    return text[size - 1] != '\n' && memcmp(text, LINE_START, size < start ? size : start) == 0;
}

static json_t *parse(line_reader *reader, const char *text, size_t size) {
    json_error_t syntax;
    skulk_error cause = {""};
    json_t *line = json_loadb(text, size, JSON_REJECT_DUPLICATES, &syntax);
    if (line && line_check(line, &cause)) return line;
    if (!line)
        complain(&cause,
                 "this is not a line of results: %s. `skulk sweep` writes one object of "
                 "UTF-8 JSON a line, ended by a line feed.",
                 syntax.text);
    reader->cut_short = !line && is_half_written(text, size, &syntax);
    if (!reader->cut_short)
        complain(&reader->why, "%.300s:%ld: %s", reader->path, reader->number, cause.message);
    json_decref(line);
    return NULL;
}

json_t *line_reader_next(line_reader *reader) {
    char *text = NULL;
    size_t room = 0, mark = strlen(BYTE_ORDER_MARK);
    json_t *line = NULL;
    for (int64_t size; !line && (size = sys_read_line(&text, &room, reader->file)) > 0;) {
        reader->number++;
        /* On any line, since files may have been joined. */
        size_t skipped = strncmp(text, BYTE_ORDER_MARK, mark) == 0 ? mark : 0;
        skipped += strspn(text + skipped, " \t\r\n");
        if (skipped < (size_t)size && !(line = parse(reader, text + skipped, size - skipped)))
            break;
        reader->whole += size;
        reader->unended = text[size - 1] != '\n';
    }
    if (ferror(reader->file))
        complain(&reader->why, "%.300s: cannot read it: %s.", reader->path, strerror(errno));
    free(text);
    return line;
}
