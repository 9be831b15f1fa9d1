/* The table of the things that a level can hold. */
#ifndef SKULK_WORLD_ENTITY_KINDS_H
#define SKULK_WORLD_ENTITY_KINDS_H

#include "base/record.h"
#include "skulk/tools.h"

/* A key whose value names something that the scripts define. */
typedef struct entity_choice {
    const char *key;
    const char *modules[2]; /* the files or folders that may define it */
    const char *what;       /* what to call one that is missing; NULL if a system checks that */
} entity_choice;

/* How near agents must be able to get. One that is buried in a wall then gets a warning. */
typedef enum entity_access { ACCESS_NONE, ACCESS_REACHED, ACCESS_STOOD_ON } entity_access;

enum { MOST_CHOICES = 4 };

/* Reading, checking, saving, drawing, converting, importing and the editor all go by this. Groups
 * and paths are named, and have shapes of their own. A link has a `from` and a `to`. Any other kind
 * is a list of records with an x and a y, which can be turned if they have a `facing`. */
typedef struct entity_kind {
    const char *key;  /* in a level */
    const char *word; /* for one of them: in messages, in the editor, and in Tiled and LDtk */
    field list;       /* its array in `entities`, and in a save. With no key, just its fields. */
    entity_choice choices[MOST_CHOICES]; /* the first says what it is, and the editor offers it */
    entity_access access;
    unsigned layer; /* where it is drawn, as a marker; or 0 */
    skulk_style style;
    int color;               /* 0xRRGGBB, in place of the style's; or 0 */
    const char *hint;        /* for its tool in the editor */
    const char *imported_as; /* in Tiled and LDtk, if `word` means something else there */
} entity_kind;

/* By skulk_piece_kind. */
extern const entity_kind ENTITY_KINDS[], *const ENTITY_KINDS_END;

#define EACH_KIND_FROM(kind, first)                                                                \
    for (const entity_kind *kind = ENTITY_KINDS + (first); kind < ENTITY_KINDS_END; kind++)
#define EACH_ENTITY_KIND(kind) EACH_KIND_FROM (kind, SKULK_PIECE_GROUP)

/* Each is NULL if the kind has no such key. */
const field *entity_field(const entity_kind *kind, const char *key);
const entity_choice *entity_choice_for(const entity_kind *kind, const char *key);

#endif
