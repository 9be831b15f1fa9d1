/* Levels from Tiled, LDtk and 3D meshes. Link with skulk-import, and put this in a world's def:
 *
 *     def.importer = skulk_standard_importer();
 *     def.level = "maps/harbour.tmx";
 *
 * A game that ships only native levels, as `skulk convert` writes them, needs neither. */
#ifndef SKULK_IMPORT_H
#define SKULK_IMPORT_H

#include "skulk/skulk.h"

#ifdef __cplusplus
extern "C" {
#endif

SKULK_API const skulk_importer *skulk_standard_importer(void);

#ifdef __cplusplus
}
#endif

#endif
