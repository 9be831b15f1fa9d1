#include "skulk/import.h"

const skulk_importer *skulk_standard_importer(void) {
    return NULL;
}
