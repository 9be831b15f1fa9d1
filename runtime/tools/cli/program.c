#include "tools/cli/program.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

exit_status exit_status_for(skulk_status status) {
    if (status == SKULK_OK) return EXIT_FINE;
    return status == SKULK_BAD_ARGUMENT || status == SKULK_BAD_FILE ? EXIT_BAD_INPUT : EXIT_FAULTS;
}

exit_status graver(exit_status a, exit_status b) {
    return a > b ? a : b;
}

bool complain(skulk_error *error, const char *format, ...) {
    size_t used = strlen(error->message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message + used, sizeof error->message - used, format, arguments);
    va_end(arguments);
    return false;
}

void *resize(void *block, int count, size_t item_size) {
    void *resized = realloc(block, (size_t)count * item_size);
    if (resized) return resized;
    fputs("skulk: out of memory.\n", stderr);
    exit(EXIT_FAULTS);
}

char *copy_text(const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(resize(NULL, 1, size), text, size);
}
