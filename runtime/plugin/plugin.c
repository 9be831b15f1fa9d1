#include "plugin/plugin.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool refuse(skulk_error *error, const char *file, const char *what, const char *cause) {
    snprintf(error->message, sizeof error->message, "%.300s: %s%.500s.", file, what, cause);
    return false;
}

/* The loader's message, less the path that it starts with. */
static const char *loader_error(const char *path) {
    const char *message = dlerror();
    size_t length = strlen(path);
    return strncmp(message, path, length) == 0 && message[length] == ':' ? message + length + 2
                                                                         : message;
}

bool plugin_load(const char *file, const skulk_extension **extensions, int *count,
                 skulk_error *error) {
    /* Given a bare name, dlopen would search the system's libraries. */
    char path[PATH_MAX];
    if (!realpath(file, path))
        return refuse(error, file, "cannot open the plugin: ", strerror(errno));
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library) return refuse(error, file, "cannot load the plugin: ", loader_error(path));

    union {
        void *symbol;
        const skulk_extension *(*call)(void);
    } entry = {dlsym(library, "skulk_plugin")};
    if (!entry.symbol) {
        dlclose(library);
        return refuse(error, file, "this is not a plugin. It must export ",
                      "const skulk_extension *skulk_plugin(void)");
    }
    const skulk_extension *extension = entry.call();
    if (!extension)
        return refuse(error, file, "skulk_plugin() gave NULL. It must give ", "an extension");
    for (int i = 0; i < *count; i++)
        if (extensions[i] == extension) return true;
    extensions[(*count)++] = extension;
    return true;
}
