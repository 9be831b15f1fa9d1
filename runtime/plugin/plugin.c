#include "plugin/plugin.h"

#include "tools/os/sys.h"

typedef const skulk_extension *plugin_entry(void);

static bool refuse(skulk_error *error, const char *file, const char *what, const char *cause) {
    snprintf(error->message, sizeof error->message, "%.300s: %s%.500s.", file, what, cause);
    return false;
}

bool plugin_load(const char *file, const skulk_extension **extensions, int *count,
                 skulk_error *error) {
    skulk_error why;
    void *library = sys_load_library(file, &why);
    if (!library)
        return refuse(error, file,
                      skulk_path_kind_of(file) == SKULK_PATH_NONE ? "cannot open the plugin: "
                                                                  : "cannot load the plugin: ",
                      why.message);
    plugin_entry *entry = (plugin_entry *)sys_find_function(library, "skulk_plugin");
    if (!entry) {
        sys_unload_library(library);
        return refuse(error, file, "this is not a plugin. It must export ",
                      "const skulk_extension *skulk_plugin(void)");
    }
    const skulk_extension *extension = entry();
    if (!extension)
        return refuse(error, file, "skulk_plugin() gave NULL. It must give ", "an extension");
    for (int i = 0; i < *count; i++)
        if (extensions[i] == extension) return true;
    extensions[(*count)++] = extension;
    return true;
}
