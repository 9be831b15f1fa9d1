/* A plugin that has no extension to give. */
#include <skulk/extend.h>

SKULK_API const skulk_extension *skulk_plugin(void) {
    return NULL;
}
