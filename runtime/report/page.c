#include "report/page.h"

#include "cli/program.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The files in page/ are built into the program, so a report needs nothing to be installed. */
#define TEXT_OF(name, file)                                                                        \
    __asm__(".pushsection .rodata\n" #name ": .incbin \"runtime/report/page/" file "\"\n"          \
            ".byte 0\n.popsection");                                                               \
    extern const char name[] __attribute__((visibility("hidden")))

TEXT_OF(PAGE_FRAME, "frame.html");
TEXT_OF(PAGE_STYLE, "style.css");
TEXT_OF(PAGE_ELEMENTS, "elements.js");
TEXT_OF(PAGE_CHARTS, "charts.js");
TEXT_OF(PAGE_MAPS, "maps.js");
TEXT_OF(PAGE_SKILLS, "skills.js");
TEXT_OF(PAGE_MOMENTS, "moments.js");
TEXT_OF(PAGE_OVERVIEW, "overview.js");
TEXT_OF(PAGE_MAIN, "main.js");

/* How frame.html starts, and nobody else's page does. */
static const char SIGNATURE[] = "<!DOCTYPE html>\n<!-- skulk report -->";

/* JSON has a '<' only inside strings. With none left, no name can end the element that holds it. */
static int write_escaped(const char *json, size_t size, void *out) {
    for (size_t i = 0; i < size; i++)
        if ((json[i] == '<' ? fputs("\\u003c", out) : fputc(json[i], out)) == EOF) return -1;
    return 0;
}

static bool write_parts(const json_t *data, FILE *out) {
    fprintf(out, "%s<style>\n%s</style>\n<script type=\"application/json\" id=\"data\">",
            PAGE_FRAME, PAGE_STYLE);
    json_dump_callback(data, write_escaped, out, REPORT_STYLE);
    fprintf(out, "</script>\n<script>\n%s%s%s%s%s%s%s</script>\n", PAGE_ELEMENTS, PAGE_CHARTS,
            PAGE_MAPS, PAGE_SKILLS, PAGE_MOMENTS, PAGE_OVERVIEW, PAGE_MAIN);
    bool written = !ferror(out);
    return fclose(out) == 0 && written;
}

/* A slip such as `--out *.jsonl` must not cost a night's results. */
static bool may_replace(const char *path) {
    struct stat facts;
    if (stat(path, &facts) != 0) return true;
    FILE *file = S_ISREG(facts.st_mode) ? fopen(path, "rb") : NULL;
    if (!file) return false;
    char start[sizeof SIGNATURE - 1];
    size_t size = fread(start, 1, sizeof start, file);
    fclose(file);
    return memcmp(start, SIGNATURE, size) == 0;
}

bool page_write(const json_t *data, const char *path, skulk_error *error) {
    if (!may_replace(path))
        return complain(error,
                        "%.300s: is not a report, and is never overwritten. Name another file "
                        "with --out.",
                        path);
    char draft[PATH_MAX + 32];
    snprintf(draft, sizeof draft, "%s.%ld.part", path, (long)getpid());
    FILE *out = fopen(draft, "wbx");
    if (out && write_parts(data, out) && rename(draft, path) == 0) return true;
    complain(error, "%.300s: cannot write it: %s.", path, strerror(errno));
    if (out) remove(draft);
    return false;
}
