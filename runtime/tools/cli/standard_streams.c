#include "tools/cli/standard_streams.h"

#include "tools/cli/program.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

void streams_begin(void) {
    /* A closed one's number would go to the next file to be opened. Printing still fails. */
    for (int number = STDIN_FILENO; number <= STDERR_FILENO; number++)
        if (fcntl(number, F_GETFD) < 0) open("/dev/null", O_RDONLY);
    /* So that results and messages keep their order when both go to one file. */
    setvbuf(stdout, NULL, _IOLBF, 0);
}

/* A terminal or /dev/null keeps nothing, so nothing there can be spoiled. */
static bool leads_to(int stream, const char *path) {
    struct stat open, named;
    return path && fstat(stream, &open) == 0 && stat(path, &named) == 0 && !S_ISCHR(open.st_mode) &&
           open.st_dev == named.st_dev && open.st_ino == named.st_ino;
}

bool streams_avoid(const char *file, const options *given, skulk_error *error) {
    bool is_stdout = leads_to(STDOUT_FILENO, file), taken = given->json || stdout == stderr;
    if (leads_to(STDERR_FILENO, file) || (is_stdout && taken))
        return complain(error, "%.300s: other output goes there too. Name another file.", file);
    if (is_stdout) stdout = stderr;
    return true;
}

bool streams_prepare(const options *given, skulk_error *error) {
    /* To die of printing would cost the end of a recording, or a level's unsaved edits. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    return streams_avoid(given->record, given, error) &&
           streams_avoid(given->screenshot, given, error);
}

bool streams_end(void) {
    if (fflush(stdout) == 0 && !ferror(stdout)) return true;
    fputs("skulk: cannot write to standard output. Is it closed, or is the disk full?\n", stderr);
    return false;
}
