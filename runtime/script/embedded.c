#include "script/embedded.h"

#include <string.h>

/* Each file's path and then its text, both ending in a zero. */
static const unsigned char PACK[] = {
#ifdef SKULK_EMBED_SCRIPTS
#include <skulk_scripts.inc> /* written by runtime/packaging/embed, or by embed.cmake */
#endif
    0};

const char *embedded_text(const char *path) {
    return path + strlen(path) + 1;
}

const char *embedded_next(const char *path) {
    const char *next = (const char *)PACK;
    if (path) next = embedded_text(path) + strlen(embedded_text(path)) + 1;
    return *next ? next : NULL;
}
