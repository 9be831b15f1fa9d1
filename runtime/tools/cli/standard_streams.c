#include "tools/cli/standard_streams.h"

#include "tools/cli/program.h"

bool streams_avoid(const char *file, const options *given, skulk_error *error) {
    static char taken[SKULK_PATH_ROOM]; /* the output that stdout led to, if there was one */
    if (!file) return true;
    bool is_stdout = sys_leads_to(stdout, file);
    if (sys_leads_to(stderr, file) || (is_stdout && given->json) || skulk_path_is_same(taken, file))
        return complain(error, "%.300s: other output goes there too. Name another file.", file);
    if (!is_stdout) return true;
    snprintf(taken, sizeof taken, "%s", file);
    sys_send_stdout_to_stderr();
    return true;
}

bool streams_prepare(const options *given, skulk_error *error) {
    /* To die of printing would cost the end of a recording, or a level's unsaved edits. */
    sys_survive_failed_writes();
    return streams_avoid(given->record, given, error) &&
           streams_avoid(given->screenshot, given, error);
}

bool streams_end(void) {
    if (fflush(stdout) == 0 && !ferror(stdout)) return true;
    fputs("skulk: cannot write to standard output. Is it closed, or is the disk full?\n", stderr);
    return false;
}
