#include "tools/report/page.h"

#include "skulk/tools.h"
#include "tools/cli/program.h"

#include <stdio.h>
#include <stdlib.h>

/* The files in page/ are built into the program, so a report needs nothing to be installed. */
#define TEXT_OF(name, file) SYS_TEXT_OF(name, "runtime/tools/report/page/" file)

TEXT_OF(PAGE_FRAME, "frame.html");
TEXT_OF(PAGE_STYLE, "style.css");
TEXT_OF(PAGE_ELEMENTS, "elements.js");
TEXT_OF(PAGE_CHARTS, "charts.js");
TEXT_OF(PAGE_MAPS, "maps.js");
TEXT_OF(PAGE_SKILLS, "skills.js");
TEXT_OF(PAGE_MOMENTS, "moments.js");
TEXT_OF(PAGE_TACTICS, "tactics.js");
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

static void write_parts(const json_t *data, FILE *out) {
    fprintf(out, "%s<style>\n%s</style>\n<script type=\"application/json\" id=\"data\">",
            PAGE_FRAME, PAGE_STYLE);
    json_dump_callback(data, write_escaped, out, REPORT_STYLE);
    fprintf(out, "</script>\n<script>\n%s%s%s%s%s%s%s%s</script>\n", PAGE_ELEMENTS, PAGE_CHARTS,
            PAGE_MAPS, PAGE_SKILLS, PAGE_MOMENTS, PAGE_TACTICS, PAGE_OVERVIEW, PAGE_MAIN);
}

bool page_write(const json_t *data, const char *path, skulk_error *error) {
    sys_gathering page;
    bool begun = sys_gathering_begin(&page);
    if (begun) write_parts(data, page.file);
    skulk_target target = {path, "a report", .signature = SIGNATURE};
    bool written = begun && sys_gathering_end(&page)
                       ? skulk_output_write(target, page.text, page.size, error)
                       : complain(error, "skulk: out of memory.");
    free(page.text);
    return written;
}
