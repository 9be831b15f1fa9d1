/* The stock scripts, in a library that was built with SKULK_EMBED_SCRIPTS. */
#ifndef SKULK_SCRIPT_EMBEDDED_H
#define SKULK_SCRIPT_EMBEDDED_H

/* The script folder that stands for them. */
#define EMBEDDED_FOLDER "<stock>"

/* Walks over their paths, such as "skills/patrol.lua": start from NULL, and stop at NULL. */
const char *embedded_next(const char *path);

/* `path` is one that embedded_next() gave. */
const char *embedded_text(const char *path);

#endif
